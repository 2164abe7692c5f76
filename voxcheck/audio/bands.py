"""A voice's power in a few bands every 10 ms, read a block at a time so that hours of it fit."""

from collections.abc import Iterator

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voxcheck.audio.activity import FRAME_SECONDS
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import Samples

Powers = NDArray[np.float32]
"""Shaped (frames, bands). Full scale is 1."""

EDGES_HZ = (100, 300, 500, 700, 950, 1200, 1500, 1850, 2250, 2700, 3200, 3800, 5200, 7200)
TINY = 1e-12

_RATE = 16000
_HOP = round(_RATE * FRAME_SECONDS)
_WINDOW = np.hanning(2 * _HOP + 1)[:-1].astype(np.float32)
_WINDOW *= np.sqrt(1 / _HOP / np.sum(_WINDOW**2))
_BINS = [hz * len(_WINDOW) // _RATE for hz in EDGES_HZ]


def band_powers(clip: Clip) -> Powers:
    """Frame n is centred on the nth 10 ms of a mono clip."""
    from scipy.fft import rfft

    held, parts = np.zeros(_HOP // 2, np.float32), [np.zeros((0, len(_BINS) - 1), np.float32)]
    for block in resampled(clip):
        held = np.concatenate([held, block])
        if len(held) >= len(_WINDOW):
            frames = sliding_window_view(held, len(_WINDOW))[::_HOP]
            spectrum = rfft(frames * _WINDOW)[:, : _BINS[-1]]
            power = np.square(spectrum.real) + np.square(spectrum.imag)
            parts.append(np.add.reduceat(power, _BINS[:-1], axis=1))
            held = held[len(frames) * _HOP :]
    return np.concatenate(parts)


def level(power: NDArray[np.floating]) -> Powers:
    """In dB below full scale."""
    return np.asarray(10 * np.log10(power + TINY), np.float32)


def resampled(clip: Clip) -> Iterator[Samples]:
    """A mono clip at 16 kHz, in blocks."""
    stream = soxr.ResampleStream(clip.rate, _RATE, 1, quality="MQ")
    for block in clip.blocks():
        yield block if clip.rate == _RATE else stream.resample_chunk(block)
    if clip.rate != _RATE:
        yield stream.resample_chunk(np.zeros(0, np.float32), last=True)
    yield np.zeros(_HOP // 2, np.float32)
