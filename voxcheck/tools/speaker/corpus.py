"""Recordings of known speakers, from any of the layouts that people keep them in."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voxcheck.audio.clip import Clip
from voxcheck.audio.containers import ENDINGS
from voxcheck.core.case import as_text
from voxcheck.core.errors import InputError, blamed
from voxcheck.readers.manifests.folder import files_in
from voxcheck.readers.rows import read_rows
from voxcheck.readers.text import read_text, shown

_GENDERS = {"f": "F", "female": "F", "woman": "F", "m": "M", "male": "M", "man": "M"}


@dataclass(frozen=True, kw_only=True)
class Utterance:
    speaker: str
    clip: Clip | None
    """A turn of a dialogue may be known only as text."""
    text: str | None = None
    gender: str | None = None
    source: str
    """The corpus. Stand-ins come from the same one, or its microphones would give them away."""
    dialogue: str | None = None

    @property
    def audio(self) -> Clip:
        """The clip of one that is known to have one."""
        assert self.clip is not None
        return self.clip


def read_corpus(path: Path) -> list[Utterance]:
    """A manifest, a folder with a manifest.csv, a LibriSpeech download or a folder per speaker."""
    if not path.exists():
        raise InputError(f"{shown(path)} does not exist. Name a folder of speakers or a manifest")
    if (path / "manifest.csv").is_file():
        path /= "manifest.csv"
    if path.is_file():
        found = list(_manifest(path))
    else:
        found = list(_librispeech(path)) or list(_folders(path))
    if len({each.speaker for each in found if each.clip is not None}) < 2:
        raise InputError(
            f"{shown(path)} has audio of fewer than two speakers. Give each speaker a folder of "
            "audio files, or list the files in a manifest with the columns path and speaker"
        )
    return found


def _manifest(path: Path) -> Iterator[Utterance]:
    for place, row in read_rows(path, known=["speaker"]):
        with blamed(place):
            if isinstance(row, InputError):
                raise row
            if not isinstance(row, Mapping):
                raise InputError("a row is a mapping with a speaker and a path")
            if "turns" not in row:
                yield _utterance(row, path)
                continue
            if not isinstance(row["turns"], list) or not all(
                isinstance(turn, Mapping) for turn in row["turns"]
            ):
                raise InputError("write turns as a list of {speaker, audio, text}")
            for turn in row["turns"]:
                yield _utterance({"dialogue": row.get("id", place), **row, **turn}, path)


def _utterance(row: Mapping[str, Any], manifest: Path) -> Utterance:
    def cell(*names: str) -> str | None:
        given = (as_text(row[name]).strip() for name in names if row.get(name) is not None)
        return next(filter(None, given), None)

    speaker, audio, gender = cell("speaker"), cell("path", "audio"), cell("gender", "sex")
    if speaker is None:
        raise InputError("it has no speaker. Say who speaks, by a name that holds across files")
    if audio is None and not (cell("text") and cell("dialogue")):
        raise InputError("it has no audio. Give its file under 'path' or 'audio'")
    return Utterance(
        speaker=speaker,
        clip=Clip.from_file(manifest.parent / audio.replace("\\", "/")) if audio else None,
        text=cell("text"),
        gender=_GENDERS.get((gender or "").lower()),
        source=cell("source", "corpus") or manifest.resolve().parent.name,
        dialogue=cell("dialogue"),
    )


def _librispeech(root: Path) -> Iterator[Utterance]:
    """SUBSET/SPEAKER/CHAPTER/ holds the audio and its transcript, and SPEAKERS.TXT the genders."""
    genders = {}
    for folder in (root, root.resolve().parent, root / "LibriSpeech"):
        if (folder / "SPEAKERS.TXT").is_file():
            rows = (line.split("|") for line in read_text(folder / "SPEAKERS.TXT").splitlines())
            genders = {r[0].strip(): _GENDERS.get(r[1].strip().lower()) for r in rows if r[1:]}
    for transcript in sorted(root.rglob("[0-9]*-*.trans.txt")):
        lines = (line.partition(" ") for line in read_text(transcript).splitlines())
        texts = {name: text.strip() for name, _, text in lines}
        speaker = transcript.name.partition("-")[0]
        for file in sorted(files_in(transcript.parent, ENDINGS)):
            yield Utterance(
                speaker=speaker,
                clip=Clip.from_file(file),
                text=texts.get(file.stem),
                gender=genders.get(speaker),
                source=transcript.resolve().parent.parent.parent.name,
            )


def _folders(root: Path) -> Iterator[Utterance]:
    for file in sorted(files_in(root, ENDINGS)):
        if file.parent != root:
            words = file.with_suffix(".txt")
            yield Utterance(
                speaker=file.relative_to(root).parts[0],
                clip=Clip.from_file(file),
                text=read_text(words).strip() or None if words.is_file() else None,
                source=root.resolve().name,
            )


def by_speaker(utterances: list[Utterance]) -> dict[str, list[int]]:
    """The places in the list of each speaker's recordings."""
    places = defaultdict(list)
    for place, utterance in enumerate(utterances):
        if utterance.clip is not None:
            places[utterance.speaker].append(place)
    return dict(sorted(places.items()))
