"""When each side of a call speaks, told apart from its noise and from the other side's bleed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.activity import FRAME_SECONDS, SILENCE_DB
from voxcheck.audio.background import Bleed, loud_level, noise_floor
from voxcheck.audio.bands import EDGES_HZ, TINY, Powers, band_powers, level
from voxcheck.audio.clip import Clip

REVISION = 1
"""Raise it with any change that moves a span, so that older baselines are refused."""

_OVER_NOISE, _OVER_BLEED = 1.5, 5.0
"""How many times the background's power a band must have to count at all."""
FAINT, CLEAR = 0.2, 0.8
"""Mean dB over that, across the bands: to carry speech on, and to show that it is speech."""
FAINT_DB, _CLEAR_DB = 35, 18
"""The same two steps, as dB below the speaker's loud syllables."""
_OTHER_SIDE_DB = 35
"""Nobody on a call speaks this far below the other side."""
CLEAR_FRAMES = 6
CLOSURE = 0.1
"""Seconds. A consonant may part a word by so much."""
_SHORTEST_PAUSE = 0.2
_VOWEL_BANDS = slice(EDGES_HZ.index(300), EDGES_HZ.index(2250))
_DIP_DB = 2.0
_FEWEST_SYLLABLES = 8


class Span(NamedTuple):
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start


@dataclass(frozen=True)
class Speech:
    spans: list[Span]
    syllables: int
    """Counted as peaks of loudness, so those that run together are one."""

    @property
    def rate(self) -> float | None:
        """Syllables a second, pauses aside. None if there are too few to tell."""
        enough = self.syllables >= _FEWEST_SYLLABLES
        return self.syllables / sum(span.seconds for span in self.spans) if enough else None


@dataclass(frozen=True)
class SidePower:
    """One side of a call every 10 ms, and what of it is noise and bleed."""

    power: Powers
    background: Powers

    @cached_property
    def over(self) -> Powers:
        """Mean dB over the background, across the bands."""
        from scipy.ndimage import convolve1d

        ratios = convolve1d(self.power / self.background, np.full(3, 1 / 3), axis=0)
        return np.asarray(np.maximum(level(ratios), 0).mean(axis=1))

    @cached_property
    def own(self) -> Powers:
        return np.asarray(np.maximum(self.power - self.background, 0))

    @cached_property
    def levels(self) -> Powers:
        return level(self.own.sum(axis=1))


def find_speech(one: Clip, other: Clip) -> tuple[Speech, Speech]:
    """The speech in each of two mono clips that share a clock."""
    sides, loudest = side_powers(one, other)
    first, second = (by_energy(side, loudest) for side in sides)
    return first, second


def side_powers(one: Clip, other: Clip) -> tuple[list[SidePower], float]:
    """Both sides, and the level of the louder one's loud syllables."""
    frames = int(max(one.seconds, other.seconds) / FRAME_SECONDS) + 1
    powers, floors = zip(*(_heard(clip, frames) for clip in (one, other)), strict=True)
    backgrounds = [_OVER_NOISE * floor + TINY for floor in floors]
    voices = [
        np.maximum(power - floor, floor / 2) for power, floor in zip(powers, floors, strict=True)
    ]
    bleeds = [Bleed.between(voices[1 - side], voices[side]) for side in (0, 1)]
    for side, bleed in enumerate(bleeds):
        back = bleeds[1 - side]
        # A voice also resembles its own leak, but a true leak loses something there and back.
        if bleed and (bleed.gain_db < -6 or (back and bleed.gain_db + back.gain_db < -20)):
            backgrounds[side] += _OVER_BLEED * bleed.of(voices[1 - side])
    loudest = max(loud_level(level(voice.sum(axis=1))) for voice in voices)
    return [SidePower(*side) for side in zip(powers, backgrounds, strict=True)], loudest


def joined(spans: Iterable[Span], pause: float) -> list[Span]:
    """In order, and as one wherever less than `pause` seconds lie between them."""
    whole: list[Span] = []
    for span in sorted(spans):
        if whole and round(span.start - whole[-1].end, 6) < pause:
            before = whole.pop()
            span = Span(before.start, max(before.end, span.end))
        whole.append(span)
    return whole


def _heard(clip: Clip, frames: int) -> tuple[Powers, Powers]:
    """Power and noise floor. The silence around a file that starts late is no part of its noise."""
    power = band_powers(clip)[:frames]
    late = round(max(0, -clip.origin.start) / FRAME_SECONDS) + 1 if clip.origin else 0
    floor = noise_floor(power[late:]) if late < len(power) else power[:0]
    floor = np.concatenate([floor[:1]] * late + [floor])
    return _padded(power, frames), _padded(floor, frames)


def _padded(power: Powers, frames: int) -> Powers:
    return np.pad(power, ((0, frames - len(power)), (0, 0)))


def by_energy(side: SidePower, loudest: float) -> Speech:
    over, levels = side.over, side.levels
    loud = loud_level(levels[over > CLEAR])
    faint = (over > FAINT) & (levels > loud - FAINT_DB)
    least = max(loud - _CLEAR_DB, loudest - _OTHER_SIDE_DB, SILENCE_DB)
    clear = np.cumsum(np.append(0, (over > CLEAR) & (levels > least)))
    spans = [
        span
        for span in joined(spans_of(faint), CLOSURE)
        if clear[frame_at(span.end)] - clear[frame_at(span.start)] >= CLEAR_FRAMES
    ]
    return with_syllables(spans, side, loud)


def with_syllables(spans: list[Span], side: SidePower, loud: float) -> Speech:
    spans, peaks = joined(spans, _SHORTEST_PAUSE), _syllables(side.own, loud)
    return Speech(spans, sum(int(peaks[frame_at(a) : frame_at(b)].sum()) for a, b in spans))


def spans_of(active: NDArray[np.bool_]) -> list[Span]:
    edges = np.flatnonzero(np.diff(active, prepend=False, append=False)).reshape(-1, 2)
    return [Span(*pair) for pair in (edges * FRAME_SECONDS).round(2).tolist()]


def frame_at(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


def _syllables(power: Powers, loud: float) -> NDArray[np.bool_]:
    """The frames in which a vowel peaks, with a dip on either side."""
    from scipy.signal import find_peaks

    levels = level(np.convolve(power[:, _VOWEL_BANDS].sum(axis=1), np.hanning(7) / 3)[3:-3])
    peaks = np.zeros(len(levels), dtype=bool)
    # A steady tone is one long plateau, of which scipy would warn.
    found, _ = find_peaks(
        levels, height=loud - 25, prominence=_DIP_DB, distance=8, wlen=60, plateau_size=(1, 30)
    )
    peaks[found] = True
    return peaks
