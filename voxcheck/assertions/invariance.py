"""Changes to a case that should mean nothing to a judge, and whether its answer moved."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from pathlib import Path

import numpy as np
import soxr

from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case
from voxcheck.core.degrading import changed
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.files import write_whole
from voxcheck.engine.run.judging import Take
from voxcheck.faults.line import encoded

__tracebackhide__ = True

CONTAINERS: Mapping[str, tuple[str, str, float | None]] = {
    "wav": ("WAV", "PCM_16", None),
    "flac": ("FLAC", "PCM_24", None),
    "ogg": ("OGG", "VORBIS", 0.0),
    "mp3": ("MP3", "MPEG_LAYER_III", 0.0),
}
"""The lossy ones are at their best quality."""
_LOSSY = ("ogg", "mp3")
"""Even so, they may really take the top off the band."""
_MP3_RATES = (8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000)
_CANDIDATES = "candidates"
_ALL_ORDERS_UP_TO = 3


@dataclass(frozen=True)
class Other:
    """The same case, put another way."""

    how: str
    case: Case
    moves: tuple[str, ...] = ()
    """The values that ought to change."""
    order: Sequence[int] = ()
    """Each candidate's first number."""


Others = Callable[[Case], Iterator[Other]]


def gains(case: Case, decibels: Sequence[float]) -> Iterator[Other]:
    peaks: list[float] = []

    def measured(clip: Clip, side: int) -> Clip:
        peaks.append(float(np.abs(clip.samples).max()))
        return clip

    changed(case, measured)
    room = -20 * math.log10(max(peaks, default=0) or 1)
    levels = dict.fromkeys(min(level, max(math.floor(room * 10) / 10, 0)) for level in decibels)
    if not any(levels):
        raise InputError("no gain would change this audio without clipping it. Give one below 0")
    for level in filter(None, levels):
        louder = changed(case, partial(_scaled, factor=10 ** (level / 20)))
        yield Other(f"at {level:+g} dB gain", louder, moves=("loudness",))


def files(case: Case, containers: Sequence[str], folder: Path) -> Iterator[Other]:
    if not containers:
        raise InputError(f"name at least one container: {', '.join(CONTAINERS)}")
    for name in containers:
        if name not in CONTAINERS:
            raise InputError(unknown("container", name, CONTAINERS))
        # The store knows audio by its samples. The tag has a user's function asked again anyway.
        saved = changed(case, partial(_saved, name=name, folder=folder)).with_tags(container=name)
        yield Other(f"in a .{name} file", saved, moves=("bandwidth",) if name in _LOSSY else ())


def require_candidates(case: Case) -> None:
    if not case.tags.get(_CANDIDATES):
        raise InputError("the case has no candidates to put in another order. Give it some")


def unnamed(case: Case) -> Case:
    """Names would give a ranking to be right or wrong about, and here only a change matters."""
    given = case.tags[_CANDIDATES]
    return case.with_tags(candidates=list(given.values() if isinstance(given, Mapping) else given))


def orders(case: Case) -> Iterator[Other]:
    """All of them, or with many candidates the reverse and each candidate first."""
    offered = case.tags[_CANDIDATES]
    listed = tuple(range(1, len(offered) + 1))
    some = [listed[::-1], *(listed[at:] + listed[:at] for at in range(1, len(listed)))]
    for order in list(permutations(listed))[1:] if len(listed) <= _ALL_ORDERS_UP_TO else some:
        shuffled = case.with_tags(candidates=[offered[number - 1] for number in order])
        yield Other(f"with the candidates in the order {list(order)}", shuffled, order=order)


def difference(first: Take, again: Take, other: Other, tolerance: float) -> str | None:
    """`tolerance` is absolute for values below 1, and relative for larger ones."""
    was, now = first.score, again.score
    if "ranking" in was.evidence:
        ranking = [other.order[n - 1] if other.order else n for n in now.evidence["ranking"]]
        if ranking != was.evidence["ranking"]:
            return f"it ranked them {was.evidence['ranking']}, and now {ranking}"
    if bool(was.model_miss) != bool(now.model_miss):
        return f'it was "{was.model_miss or "no miss"}", and is now "{now.model_miss or "no miss"}"'
    turns = [sorted({mark.turn for mark in score.marks if mark.turn}) for score in (was, now)]
    if turns[0] != turns[1]:
        return f"it marked turns {turns[0]}, and now {turns[1]}"
    for name in (name for name in {**was.values, **now.values} if name not in other.moves):
        before, after = was.values.get(name, math.nan), now.values.get(name, math.nan)
        if not abs(after - before) <= tolerance * max(1, abs(before)):
            return f"{name} was {before:.4g}, and is now {after:.4g}"
    return None


def _scaled(clip: Clip, side: int, factor: float) -> Clip:
    return Clip(clip.samples * factor, clip.rate)


def _saved(clip: Clip, side: int, name: str, folder: Path) -> Clip:
    path = folder / "containers" / f"{clip.digest[:32]}.{name}"
    if name == "mp3" and clip.rate not in _MP3_RATES:
        clip = Clip(soxr.resample(clip.samples, clip.rate, _MP3_RATES[-1]), _MP3_RATES[-1])
    write_whole(path, encoded(clip, *CONTAINERS[name]), replace=False)
    return Clip.from_file(path)
