"""The harder forms in which a judge meets speech. It is fitted and measured on all of them."""

from collections.abc import Callable

import numpy as np

from voxcheck.audio.clip import Clip


def cropped(clip: Clip, seconds: float) -> Clip:
    """The middle of the clip."""
    samples, size = clip.mono(), round(seconds * clip.rate)
    return Clip(samples[max(0, len(samples) - size) // 2 :][:size], clip.rate)


def narrowband(clip: Clip) -> Clip:
    return Clip(clip.mono(8000), 8000)


def telephone(clip: Clip) -> Clip:
    """8 kHz, 300 to 3,400 Hz, and 8-bit mu-law."""
    from scipy.signal import butter, sosfilt

    band = sosfilt(butter(4, [300, 3400], "bandpass", fs=8000, output="sos"), clip.mono(8000))
    band /= max(1.0, np.abs(band).max())
    steps = np.rint(127 * np.log1p(255 * np.abs(band)) / np.log(256))
    return Clip(np.sign(band) * np.expm1(steps / 127 * np.log(256)) / 255, 8000)


CONDITIONS: dict[str, Callable[[Clip], Clip]] = {
    "as recorded": lambda clip: clip,
    "8 kHz": narrowband,
    "telephone": telephone,
    "1.5 s": lambda clip: cropped(clip, 1.5),
    "0.8 s": lambda clip: cropped(clip, 0.8),
}
SHORT = ("1.5 s", "0.8 s")
"""These shorten turns. A reference stays whole."""
