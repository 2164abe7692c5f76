"""Where a recording holds sound, judged by energy alone."""

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import Samples

FRAME_SECONDS = 0.01
SILENCE_DB = -60.0
"""A frame quieter than this, in dB below full scale, is silent."""


def frame_levels(samples: Samples, rate: int) -> NDArray[np.float64]:
    """The level of each whole 10 ms frame of mono audio, in dB below full scale."""
    size = round(rate * FRAME_SECONDS)
    frames = samples[: len(samples) // size * size].reshape(-1, size)
    # Variance rather than mean square: a constant offset makes no sound.
    return np.asarray(10 * np.log10(frames.var(axis=1).astype(np.float64) + 1e-12))


def is_silent(clip: Clip) -> bool:
    """Whether no channel holds anything that could be heard."""
    channels = clip.samples.reshape(len(clip.samples), -1).T
    return not any((frame_levels(channel, clip.rate) > SILENCE_DB).any() for channel in channels)


def without_pauses(samples: Samples, rate: int) -> Samples:
    """Mono audio with its silences cut down to short margins around the speech."""
    levels = frame_levels(samples, rate)
    if not len(levels):
        return samples[:0]
    kept = np.repeat(near_speech(levels), round(rate * FRAME_SECONDS))
    return samples[: len(kept)][kept]


def near_speech(levels: NDArray[np.float64]) -> NDArray[np.bool_]:
    """For each frame, whether it is speech or in a short margin around it."""
    floor, loud = np.percentile(levels, [5, 98])
    # Clear of the room's noise, but never so high that steady speech without a pause is lost.
    threshold = max(loud - 35, min(floor + 8, loud - 15), SILENCE_DB - 10)
    margin = 6
    return np.convolve(levels > threshold, np.ones(2 * margin + 1))[margin:-margin] > 0
