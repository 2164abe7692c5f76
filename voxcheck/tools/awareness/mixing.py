"""Laying a background under a request, at a stated level."""

import numpy as np

from voxcheck.audio.codec import Samples
from voxcheck.audio.loudness import block_powers, loudness

RATE = 16000
_LEAD, _TAIL, _FADE = RATE, RATE // 2, RATE // 50
"""The background is heard alone before and after the words."""


def mix(speech: Samples, background: Samples | None, below_db: float, start: float) -> Samples:
    """The speech, with a background whose loudness is `below_db` under its own.

    `start`, from 0 to 1, picks where in the background to begin. Speech without a background is
    padded alike, so that a clip's length says nothing of its cue.
    """
    mixed = np.pad(speech, (_LEAD, _TAIL))
    if background is not None:
        bed = _excerpt(background, len(mixed), start)
        mixed = mixed + bed * 10 ** ((_level(speech) - below_db - _level(bed)) / 20)
    return np.asarray(mixed * min(1, 0.99 / np.abs(mixed).max()), dtype=np.float32)


def _excerpt(background: Samples, length: int, start: float) -> Samples:
    """It is looped if it is short, and begins where there is something to hear."""
    size = np.abs(background - background.mean())
    loud = np.flatnonzero(size >= size.max() / 4)
    roomy = loud[loud <= max(len(background) - length, loud[0])]
    first = max(0, roomy[int(start * len(roomy))] - 2 * _FADE)
    bed = background.take(np.arange(first, first + length), mode="wrap")
    edges = np.minimum(np.arange(length), np.arange(length)[::-1])
    return np.asarray(bed * np.minimum(1, edges / _FADE), dtype=np.float32)


def _level(samples: Samples) -> float:
    """In LUFS. It is measured at full scale, since quiet audio can fall below the meter's gate."""
    peak = float(np.abs(samples).max())
    return loudness(block_powers([samples / peak], RATE)) + 20 * float(np.log10(peak))
