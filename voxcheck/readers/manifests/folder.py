"""A bare folder: each audio file is a case, and a text file of the same name is its script.

LibriSpeech keeps a chapter's scripts together instead, in SPEAKER-CHAPTER.trans.txt.
"""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from voxcheck.audio.containers import ENDINGS
from voxcheck.core.errors import InputError
from voxcheck.core.suite import MOST_ROWS
from voxcheck.readers.manifests.entries import converted, grouped_by_speaker
from voxcheck.readers.rows import Row
from voxcheck.readers.text import read_text, shown, too_many_rows

_SCRIPTS = (".txt", ".TXT", ".normalized.txt", ".lab")
_NOT_DATA = ("__MACOSX", "__pycache__", "node_modules", "site-packages", "voxcheck-out")


def read_folder(folder: Path, encoding: str | None = None) -> list[Row]:
    """Without any audio, the text files are cases for a model to speak."""
    files = list(files_in(folder, ENDINGS)) or list(files_in(folder, (".txt",)))
    if not files:
        raise InputError(f"{shown(folder)} has no cases: no audio and no .txt file. Name a list")
    chapter = cache(_chapter)
    stems = Counter(file.with_suffix("") for file in files)

    def case(file: Path) -> dict[str, object]:
        within = file.relative_to(folder)
        name = within if stems[file.with_suffix("")] > 1 else within.with_suffix("")
        if re.search("[\ud800-\udfff]", id_ := name.as_posix()):
            raise InputError("its name is not in this system's encoding. Rename it")
        spoken = chapter(_chapter_file(file), encoding).get(file.stem)
        return {
            "id": unicodedata.normalize("NFC", id_),
            "audio": None if file.suffix.lower() == ".txt" else file.absolute(),
            "text": _own_script(file, encoding) or spoken,
            "speaker": spoken and file.stem.partition("-")[0],
            "folder": within.parts[0] if len(within.parts) > 1 else None,
        }

    return grouped_by_speaker(converted(((shown(file), file) for file in files), case, Path))


def script_beside(file: Path) -> str | None:
    return _own_script(file, None) or _chapter(_chapter_file(file), None).get(file.stem)


def _chapter_file(file: Path) -> Path:
    return file.with_name(f"{file.stem.rpartition('-')[0]}.trans.txt")


def _chapter(file: Path, encoding: str | None) -> dict[str, str]:
    lines = read_text(file, encoding=encoding).split("\n") if file.is_file() else []
    return {words[0]: " ".join(words[1:]) for words in map(str.split, lines) if words[1:]}


def _own_script(file: Path, encoding: str | None) -> str | None:
    names = (f"{stem}{ending}" for stem in (file.stem, file.name) for ending in _SCRIPTS)
    script = next(filter(os.path.isfile, map(file.with_name, names)), None)
    return (
        None if script is None else " ".join(read_text(script, encoding=encoding).split()) or None
    )


def files_in(folder: Path, endings: tuple[str, ...]) -> Iterator[Path]:
    """In order, at any depth, apart from hidden ones."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{shown(Path(error.filename))} cannot be read: {error.strerror}")

    count, seen = 0, set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:  # a link may lead in a circle
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f not in _NOT_DATA)
        found = sorted(n for n in names if n.lower().endswith(endings) and not n.startswith("."))
        if (count := count + len(found)) > MOST_ROWS:
            raise too_many_rows(shown(folder))
        yield from (Path(parent, name) for name in found)
