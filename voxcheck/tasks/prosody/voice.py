"""Where one speaker's voice is in a clip, told apart from hiss, hum and breath of any loudness."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.activity import FRAME_SECONDS, SILENCE_DB
from voxcheck.audio.background import loud_level, noise_floor
from voxcheck.audio.bands import EDGES_HZ, Powers, band_powers, level
from voxcheck.audio.clip import Clip
from voxcheck.audio.pitch import pitch_track
from voxcheck.audio.speech import Span, joined

Mask = NDArray[np.bool_]

_WIDE_BANDS = [EDGES_HZ.index(hertz) for hertz in (100, 500, 1200, 2250, 3800)]
"""So wide that a drifting harmonic seldom leaves one."""
_STEADY_FRAMES, _STEADY_DB = 101, 2.0
"""Nobody who speaks keeps the shape of the spectrum within so many dB for so long."""
_FILLED = 0.55
"""The squared mean amplitude over the mean power. It is 0.67 for noise that swells from nothing."""
_GLIDE_SEMITONES, _GLIDING, _UNBROKEN = 0.08, 0.1, 0.95
"""A step of pitch from one frame to the next, and two shares of a second's frames."""
_VOWEL_DB, _CONSONANT_DB = 25, 35
"""How far below the loud syllables each may lie."""
_VOWEL_FRAMES, _CONSONANT_FRAMES = 3, 20
"""The shortest vowel, and how far from one a consonant may reach."""
_OVER_NOISE = 2.0


@dataclass(frozen=True)
class SpokenFrames:
    """A clip in frames of 10 ms."""

    power: Powers
    hertz: NDArray[np.float64]
    """0 outside the vowels."""
    speaking: Mask

    @classmethod
    def of(cls, clip: Clip, within: Sequence[Span] | None = None) -> Self:
        """`within` is where to look, if the rest of the clip may hold another speaker's bleed."""
        power = band_powers(clip.excerpt())
        hertz = pitch_track(clip)[: len(power)]
        return cls.found(power, hertz, within)

    @classmethod
    def found(
        cls, power: Powers, hertz: NDArray[np.float64], within: Sequence[Span] | None = None
    ) -> Self:
        from scipy.ndimage import binary_dilation, binary_opening

        levels = level(np.maximum(power - _OVER_NOISE * noise_floor(power), 0).sum(axis=1))
        sound = (levels > SILENCE_DB - 10) & ~_steady(power, hertz)
        if within is not None:
            sound &= _mask(within, len(power))
        vowels = binary_opening(sound & (hertz > 0), np.ones(_VOWEL_FRAMES, bool))
        whispered = not vowels.any()
        loud = loud_level(levels[sound if whispered else vowels])
        vowels &= levels > loud - _VOWEL_DB
        near = whispered | binary_dilation(vowels, np.ones(2 * _CONSONANT_FRAMES + 1, bool))
        return cls(power, hertz * vowels, sound & near & (levels > loud - _CONSONANT_DB))

    @property
    def spans(self) -> list[Span]:
        edges = np.flatnonzero(np.diff(self.speaking, prepend=False, append=False))
        pairs = (edges.reshape(-1, 2) * FRAME_SECONDS).round(2).tolist()
        return joined((Span(*pair) for pair in pairs), 0)


def _steady(power: Powers, hertz: NDArray[np.float64]) -> Mask:
    """The frames of any second that is filled by one sound, whatever its level does."""
    from scipy.ndimage import maximum_filter1d, uniform_filter1d

    def mean(values: NDArray[Any], frames: int = _STEADY_FRAMES) -> NDArray[np.float64]:
        return np.asarray(uniform_filter1d(values.astype(float), frames, axis=0))

    wide = np.maximum(mean(np.add.reduceat(power, _WIDE_BANDS, axis=1), 5), 0)
    total = wide.sum(axis=1, keepdims=True) + 1e-10
    shape = level(wide / total + 1e-3)
    # By amplitude, so that the floor between two breaths does not count as a change.
    weight, first, second = (mean(np.sqrt(total) * shape**n) for n in range(3))
    steady = (second / weight - (first / weight) ** 2).mean(axis=1) < _STEADY_DB**2
    # One vowel in a second of silence keeps its shape too.
    steady &= (weight**2 > _FILLED * mean(total))[:, 0]
    # So does speech under loud noise, but its voicing comes and goes, and its pitch glides.
    steps = np.abs(np.diff(12 * np.log2(hertz + 1), prepend=0))
    gliding = mean((steps > _GLIDE_SEMITONES) & (steps < 1))
    steady &= (gliding < _GLIDING) | (mean(hertz > 0) > _UNBROKEN)
    steady[: _STEADY_FRAMES // 2] = steady[-(_STEADY_FRAMES // 2) :] = False
    return np.asarray(maximum_filter1d(steady, _STEADY_FRAMES))


def _mask(spans: Sequence[Span], frames: int) -> Mask:
    mask = np.zeros(frames, dtype=bool)
    for start, end in spans:
        mask[round(start / FRAME_SECONDS) : round(end / FRAME_SECONDS)] = True
    return mask
