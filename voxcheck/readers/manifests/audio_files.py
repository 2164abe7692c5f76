"""From what a case list says of a recording to a Clip."""

import os
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from pathlib import Path, PureWindowsPath
from typing import Any, Self

from voxcheck.audio.clip import Clip
from voxcheck.audio.containers import ENDINGS
from voxcheck.audio.containers.raw import IMPLIED, Raw
from voxcheck.core.case import as_text
from voxcheck.core.errors import InputError
from voxcheck.core.settings import read_number
from voxcheck.readers.manifests.entries import mappings
from voxcheck.readers.rows import Row

RAW_COLUMNS = ("sample_rate", "encoding", "channels")
_SUBFOLDERS = ("wavs/", "", "wav/", "audio/", "clips/", "flac/")
_USUAL_ENDINGS = (".wav", ".flac", ".mp3", ".ogg", ".opus", ".m4a")
_SAMPLED_NAMES = 10
_URL = re.compile(r"[a-z][a-z0-9+]+://")


@dataclass(frozen=True)
class AudioFiles:
    folders: tuple[Path, ...]
    """What paths count from: the first that has the file, or else the first."""
    sample_rate: Any = None
    encoding: Any = None
    channels: Any = None
    _named: dict[tuple[str, str], Clip] = field(default_factory=dict, repr=False)
    """One Clip for each file, so that a long recording is hashed once for all of its parts."""

    def for_row(self, row: Any) -> Self:
        """With what the row's own columns say of audio that has no header."""
        if not isinstance(row, Mapping) or row.keys().isdisjoint(RAW_COLUMNS):
            return self
        return replace(self, **{key: row[key] for key in RAW_COLUMNS if row.get(key)})

    def clip(self, value: Any) -> Clip | None:
        if isinstance(value, Clip):
            return value
        if value is None or value == "":
            return None
        if not isinstance(value, str | os.PathLike):
            raise InputError(f"{value!r:.60} is not the path of an audio file")
        key = os.fspath(value).strip(), f"{self.sample_rate} {self.encoding} {self.channels}"
        if key not in self._named:
            self._named[key] = self._new_clip(key[0])
        return self._named[key]

    def _new_clip(self, text: str) -> Clip:
        refuse_command(text)
        if _URL.match(text):
            raise InputError(f"{text!r:.80} is a URL, and nothing is fetched. Download the file")
        name = _located(text, self.folders)
        return Clip.from_file(name, *(() if self.sample_rate is None else self._raw(Path(name))))

    def part(self, value: Any, start: Any, length: Any, channel: int | None = None) -> Clip:
        """`length` seconds from `start`, or all the rest if that is None."""
        if (clip := self.clip(value)) is None:
            raise InputError("it names no audio file. Give it one")
        try:
            first = read_number(start)
            last = None if length is None else round(first + read_number(length), 9)
        except ValueError:
            first, last = -1, None
        if first < 0 or (last is not None and last <= first):
            raise InputError(
                f"{length!r:.20} seconds from {start!r:.20} are no part of a recording. "
                "Give a start of 0 or more and a length above 0"
            )
        return clip.excerpt(first, last, channel)

    def _raw(self, path: Path) -> Raw | tuple[()]:
        # A rate alone makes nothing raw: many lists note one, and a damaged WAV must stay an error.
        encoding = self.encoding or IMPLIED.get(path.suffix.lower())
        if not encoding:
            return ()
        try:
            rate, channels = read_number(self.sample_rate), read_number(self.channels or 1)
            return Raw.stated(int(rate), as_text(encoding), int(channels))
        except ValueError as error:
            if path.suffix.lower() not in IMPLIED:
                return ()  # the column describes files that have headers, as "mp3" would
            raise InputError(f"raw audio: {error}") from None


def is_audio(name: str) -> bool:
    return name.lower().endswith(ENDINGS)


def with_files_found(rows: list[Row], files: AudioFiles) -> list[Row]:
    """Corpora list their audio by bare names, and keep it in `wavs/` or the like."""
    for column in ("audio", "reference"):
        cases = [row for row in mappings(rows) if isinstance(row.get(column), str)]
        path_of = _finder([row[column] for row in cases[:_SAMPLED_NAMES]], files.folders)
        for row in cases:
            row[column] = path_of(row[column])
    return rows


def _finder(names: list[str], folders: tuple[Path, ...]) -> Callable[[str], str]:
    """One rule for a whole list, so that a missing file is not taken from some other folder."""

    def found(path_of: Callable[[str], str]) -> int:
        return sum(map(os.path.isfile, (_located(path_of(name), folders[:1]) for name in names)))

    rules = product((_flat, _nested), _SUBFOLDERS, _USUAL_ENDINGS)
    if found(best := max((partial(rule, *where) for rule, *where in rules), key=found)):
        return best
    return partial(_flat, "wavs/" if (folders[0] / "wavs").is_dir() else "", ".wav")


def _flat(subfolder: str, ending: str, name: str) -> str:
    file = name if is_audio(name) else name + ending
    return file if re.search(r"[/\\]", name) else subfolder + file


def _nested(subfolder: str, ending: str, name: str) -> str:
    """LibriSpeech, LibriTTS and MLS keep SPEAKER-CHAPTER-N in SPEAKER/CHAPTER/."""
    return subfolder + "/".join([*re.split("[-_]", name)[:2], _flat("", ending, name)])


def refuse_command(text: str) -> None:
    if text.endswith("|") or text.startswith(("|", "pipe:")):
        raise InputError(
            f"{text!r:.80} is a command, and commands are never run. "
            "Run it yourself, and name the file that it makes"
        )


def locate(path: str | os.PathLike[str], folders: tuple[Path, ...]) -> Path:
    """The file that was meant, though the list was written on another system."""
    return Path(_located(os.fspath(path).strip(), folders))


def _located(path: str, folders: tuple[Path, ...]) -> str:
    text = os.path.expanduser(path.replace("\\", "/"))  # noqa: PTH111
    if "\0" in text:
        raise InputError(f"{text!r:.80} is not a file name. Correct it")
    if len(folders) == 1 and text.isascii():
        return os.path.join(folders[0], text)  # noqa: PTH118  (for speed)
    # macOS keeps an accent apart from its letter, and other systems join them.
    spellings = [text, *(unicodedata.normalize(form, text) for form in ("NFC", "NFD"))]
    tried = [os.path.join(folder, each) for folder in folders for each in dict.fromkeys(spellings)]  # noqa: PTH118
    if len(folders) > 1 and re.match("/|[A-Za-z]:", text):
        # From another machine, so its last parts are sought under the first folder.
        parts = PureWindowsPath(text).parts
        tried += [str(folders[0].joinpath(*parts[n:])) for n in range(1, len(parts))]
    return next(filter(os.path.exists, tried), tried[0])
