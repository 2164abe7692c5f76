"""Clipping shows as more samples at one height than the samples just beneath would predict.

Full scale plays no part: clipped audio may have been turned down since, and peak-normalised audio
touches full scale without being clipped.
"""

import math
from statistics import median

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.codec import Samples
from voxcheck.audio.spectrum import BIN_HZ, spectrogram
from voxcheck.tasks.signal.ceiling import blurred_ceiling

Indices = NDArray[np.intp]

USUAL_CHANCE = 0.004
_EVIDENCE = 5.5
_SYLLABLE_SECONDS = 0.25
_LINE_CEILINGS = (32124 / 32768, 32256 / 32768)
"""The largest values of G.711, in mu-law and A-law."""
_LINE_OVERLOAD = 0.005
"""A telephone line overloads on loud syllables. Up to this share of samples is its normal sound."""


def clipped_samples(
    samples: Samples,
    rate: int,
    chance: float,
    spectrum: NDArray[np.floating] | None = None,
    start: int = 0,
) -> Indices:
    """Where the waveform is flattened. `chance` is how often clean audio may be taken for that.

    `spectrum` is its power by bin, if that is at hand, and `start` its place in a recording.
    """
    heights = np.abs(samples)
    peak = float(heights.max())
    places = np.flatnonzero(heights > 0.4 * peak)
    tall = heights[places]
    if not len(tall):
        return places
    if peak in _LINE_CEILINGS and np.sum(tall == peak) < _LINE_OVERLOAD * len(samples):
        return places[:0]
    step = _step(heights, tall)
    flat = places[_at_ceiling(tall, step, chance)]
    # Audio that was normalised a sentence at a time reaches its ceiling once in each.
    if len(flat) > 1 and np.diff(flat).min() < _SYLLABLE_SECONDS * rate:
        return flat
    if step > 0.04 * peak:  # so few levels that each is a heap
        return places[:0]
    if spectrum is None:
        spectrum = spectrogram(samples, rate).sum(axis=0)
    evidence, ceiling = blurred_ceiling(samples[-start % (rate // BIN_HZ) :], rate, spectrum)
    # In clean speech, each point of evidence is about four times rarer than the one before.
    if evidence < _EVIDENCE + math.log(USUAL_CHANCE / chance, 4):
        return places[:0]
    blurred = places[tall >= min(ceiling, 0.97 * peak)]
    return places[:0] if _is_tone(samples, rate, blurred) else blurred


def _step(heights: Samples, tall: Samples) -> float:
    """The quantisation step near the peak, whatever gain followed it."""
    gaps = np.diff(np.unique(tall))
    # Few values lie far apart however fine the step, so look further down for it.
    if not (len(gaps) > 200 or (len(gaps) and len(tall) > 3 * len(gaps))):
        gaps = np.diff(np.unique(heights[heights > 0.1 * tall.max()]))
    return float(gaps.min()) if len(gaps) else 0.0


def _at_ceiling(tall: Samples, step: float, chance: float) -> NDArray[np.bool_]:
    from scipy.special import gammainc

    levels, counts = np.unique(tall, return_counts=True)
    peak = float(levels[-1])
    # Exact ties first. The wider band allows for dither and for rounding that differs by sign.
    for steps, allowed in ((1, chance), (4, chance / 50)):
        if steps > 1 and steps * step > 0.01 * peak:
            break
        edge = peak - (steps - 0.5) * step
        on_top = levels >= edge
        hits, beneath = int(counts[on_top].sum()), counts[~on_top]
        near = beneath[levels[~on_top] > 0.85 * peak].sum()
        expected = (near + 1) * steps * step / (0.15 * peak)
        # A mu-law vocoder's levels are far apart, though its 16-bit file's are not. Ties show it.
        next_few = np.repeat(levels[~on_top][-40:], beneath[-40:])[-40:]
        expected = max(expected, (np.sum(np.diff(next_few) == 0) - 2) / 20)
        # In a tone, a loop or a coarse codec, every level is met many times.
        repeats = median(beneath[-5:].tolist()) if len(beneath) else 1.0
        if repeats > 1:
            expected = max(expected, 4 * repeats * on_top.sum())
        if hits > 1 and gammainc(hits - 1, expected) < allowed:  # the Poisson tail
            # The ceiling of the other sign may have been rounded one fine step lower.
            return np.asarray(tall >= edge - (step if step < 0.001 * peak else 0))
    return np.zeros(len(tall), dtype=bool)


def _is_tone(samples: Samples, rate: int, places: Indices) -> bool:
    """A beep lingers near its crests as well."""
    power = spectrogram(samples, rate)
    if not len(power):
        return True
    struck = power[np.minimum(places * len(power) // len(samples), len(power) - 1)[::10]]
    purity = np.sort(struck, axis=1)[:, -4:].sum(axis=1) / (struck.sum(axis=1) + 1e-20)
    return bool(np.median(purity) > 0.99)
