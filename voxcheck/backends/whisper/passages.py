"""Cutting audio into passages that Whisper can be trusted with.

It hears 30 s at most, skips sentences well before that, and often stops at a long pause.
"""

import numpy as np

from voxcheck.audio.activity import FRAME_SECONDS, SILENCE_DB, frame_levels, without_pauses
from voxcheck.audio.codec import Samples
from voxcheck.audio.mel import HOP, RATE

_LONGEST = 12 * RATE
_CUT_BETWEEN = (3 * RATE, 10 * RATE)
_LONG_PAUSE, _MARGIN = round(2 / FRAME_SECONDS), round(0.5 / FRAME_SECONDS)
_PAUSE_DB = 20
"""A frame this far below the loudest may be a pause, or a quiet voice. So it is never dropped."""


def passages(samples: Samples) -> list[Samples]:
    """All of 16 kHz audio in order, less the silence around each passage."""
    levels = frame_levels(samples, RATE)
    loud = np.flatnonzero(levels > levels.max(initial=SILENCE_DB) - _PAUSE_DB)
    gaps = zip(loud, np.diff(loud), strict=False)
    pauses = [start + gap for start, gap in gaps if gap > _LONG_PAUSE]
    found = []
    for rest in map(_trimmed, np.split(samples, [_pause_before(samples, end) for end in pauses])):
        while len(rest) > _LONGEST:
            cut = _pause_between(rest, *_CUT_BETWEEN)
            found.append(_trimmed(rest[:cut]))
            rest = _trimmed(rest[cut:])
        found.append(rest)
    return [passage for passage in found if len(passage)]


def halves(passage: Samples) -> tuple[Samples, Samples]:
    cut = _pause_between(passage, len(passage) // 4, 3 * len(passage) // 4)
    return passage[:cut], passage[cut:]


def sounding_seconds(passage: Samples) -> float:
    """Its length without the pauses."""
    return len(without_pauses(passage, RATE)) / RATE


def _trimmed(samples: Samples) -> Samples:
    audible = np.flatnonzero(frame_levels(samples, RATE) > SILENCE_DB)
    if not len(audible):
        return samples[:0]
    return samples[max(0, audible[0] - _MARGIN) * HOP : (audible[-1] + _MARGIN) * HOP]


def _pause_before(samples: Samples, frame: int) -> int:
    return _pause_between(samples, (frame - _LONG_PAUSE + _MARGIN) * HOP, (frame - _MARGIN) * HOP)


def _pause_between(samples: Samples, start: int, stop: int) -> int:
    """The middle of the quietest 0.3 s, which is longer than any gap within a word."""
    width = round(0.3 / FRAME_SECONDS)
    levels = np.convolve(frame_levels(samples[start:stop], RATE), np.ones(width), "valid")
    return int(start + (levels.argmin() + width // 2) * HOP)
