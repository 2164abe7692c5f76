"""Measuring and thinning a store. Only what a store wrote is touched, and runs may go on."""

import re
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from voxcheck.engine.store.disk import FORMAT

_DIGEST = re.compile(rb"[0-9a-f]{64}")
_GRACE_SECONDS = 3600
"""A run writes an answer's audio first, so audio that nothing names may be about to be named."""


class Stored(NamedTuple):
    written: float
    size: int
    path: Path


@dataclass(frozen=True)
class Contents:
    answers: list[Stored]
    """The newest first."""
    audio: list[Stored]
    rest: list[Stored]
    """Other releases' formats, and what a killed run left half written."""

    @property
    def size(self) -> int:
        return sum(file.size for file in (*self.answers, *self.audio, *self.rest))


def contents(store: Path) -> Contents:
    root = store / f"format-{FORMAT}"
    others = (file for each in _formats(store) if each != root for file in each.rglob("*"))
    return Contents(
        answers=sorted(_stored(root.glob("answers/*/[!.]*")), reverse=True),
        audio=list(_stored(root.glob("audio/[!.]*"))),
        rest=[*_stored(root.rglob(".*.part")), *_stored(others)],
    )


def prune(store: Path, days: float, most_bytes: float) -> None:
    """Keep the newest answers that are young enough and fit, with their audio."""
    now, found = time.time(), contents(store)
    audio = {file.path.stem.encode(): file for file in found.audio}
    kept: set[bytes] = set()
    dropped: set[bytes] = set()
    size = 0
    for answer in found.answers:
        with suppress(FileNotFoundError):
            named = set(_DIGEST.findall(answer.path.read_bytes())) & audio.keys()
            size += answer.size + sum(audio[digest].size for digest in named - kept)
            if now - answer.written < days * 86400 and size <= most_bytes:
                kept |= named
            else:
                dropped |= named
                answer.path.unlink()
    for digest, file in audio.items():
        if digest not in kept and (digest in dropped or now - file.written > _GRACE_SECONDS):
            file.path.unlink(missing_ok=True)
    for file in found.rest:
        if now - file.written > (_GRACE_SECONDS if file.path.suffix == ".part" else days * 86400):
            file.path.unlink(missing_ok=True)


def clear(store: Path) -> None:
    for folder in _formats(store):
        shutil.rmtree(folder)


def _formats(store: Path) -> list[Path]:
    # Someone may have named a folder of their own as the store.
    return [
        folder
        for folder in store.glob("format-*")
        if re.fullmatch(r"format-\d+", folder.name) and (folder / "answers").is_dir()
    ]


def _stored(paths: Iterable[Path]) -> Iterator[Stored]:
    for path in paths:
        with suppress(FileNotFoundError):
            if path.is_file() and path.name != ".gitignore":
                found = path.stat()
                yield Stored(found.st_mtime, found.st_size, path)
