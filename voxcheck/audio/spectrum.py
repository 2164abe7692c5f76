"""Power by frequency, on the same 25 Hz grid at every sample rate."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.codec import Samples
from voxcheck.audio.frames import centred_frames

BIN_HZ = 25
_BANDWIDTH_RANGE_DB = 60.0


def spectrogram(samples: Samples, rate: int) -> NDArray[np.float32]:
    """(frames, bins) for each whole 40 ms of mono audio. A frame's bins add up to its power."""
    from scipy.fft import rfft

    spectrum = rfft(frames := _windowed(samples, rate), overwrite_x=True)
    parts = spectrum.view(frames.dtype)
    np.square(parts, out=parts)
    return np.asarray(spectrum.real + spectrum.imag)


def mean_spectrum(samples: Samples, rate: int) -> NDArray[np.float64]:
    """Power by bin of a short clip. It spares a run that has no detectors the import of SciPy."""
    frames = _windowed(samples, rate)
    return np.asarray(np.sum(np.abs(np.fft.rfft(frames)) ** 2, axis=0) / max(1, len(frames)))


def bandwidth(power: NDArray[np.floating]) -> float:
    """The top of the highest 100 Hz band within 60 dB of the strongest, given power by bin."""
    width = 100 // BIN_HZ
    bands = power[1:][: (len(power) - 1) // width * width].reshape(-1, width).sum(axis=1)
    present = np.flatnonzero(bands > bands.max() * 10 ** (-_BANDWIDTH_RANGE_DB / 10))
    return float(100 * (present[-1] + 1)) if len(present) else 0.0


def decibels(power: NDArray[np.floating] | float) -> NDArray[np.floating]:
    return np.asarray(10 * np.log10(power + 1e-20))


def _windowed(samples: Samples, rate: int) -> Samples:
    size = round(rate / BIN_HZ)
    frames = centred_frames(samples, size)
    frames *= _window(size)  # in place: getting fresh memory costs as much as the transform
    return frames


@cache
def _window(size: int) -> Samples:
    window = np.hanning(size + 1)[:-1]
    return np.asarray(window * np.sqrt(2 / size / np.sum(window**2)), dtype=np.float32)
