"""Clipping that a resampler or a codec has blurred since, so that no two samples are equal.

Two traces outlast a filter. Nearly flat runs of samples heap up at one height, and a clipped crest
is lower than the waveform around it predicts. A limiter leaves a small heap, but dents no crest.
"""

import numpy as np
import soxr
from numpy.typing import NDArray

from voxcheck.audio.codec import Samples
from voxcheck.audio.frames import frames_around
from voxcheck.audio.spectrum import BIN_HZ

_RATES = (8000, 16000, 22050)
_HIGHEST_RATE = 24000
_BINS = 500
"""Heights are counted in this many steps down from the peak."""
_BLURS = (2, 4, 7, 13, 26, 51)
"""How many of those steps a ceiling may be spread over."""
_BENEATH = 125
_MOST_CRESTS = 8


def blurred_ceiling(
    samples: Samples, rate: int, spectrum: NDArray[np.floating]
) -> tuple[float, float]:
    """The evidence of clipping, and the ceiling's height. Clean speech seldom scores over 5.

    `spectrum` is power by bin. The samples start at a whole 40 ms, which every rate shares.
    """
    # Resampled back to the rate that it came from, upsampled audio is nearly flat again.
    source = _source_rate(spectrum, rate)
    if source != rate:
        samples = soxr.resample(samples, rate, source)
    heights = np.abs(samples)
    if not (peak := float(heights.max(initial=0))):
        return 0, 0
    heap, depth = _heap(samples, heights, peak)
    return 1.3 * float(np.log1p(heap)) + _dent(samples, heights, source), peak * (1 - depth)


def _source_rate(spectrum: NDArray[np.floating], rate: int) -> int:
    for lower in _RATES:
        above = spectrum[round(1.1 * lower / 2 / BIN_HZ) :]
        if len(above) and above.mean() < 1e-6 * spectrum.max():
            return lower
    return min(rate, _HIGHEST_RATE)


def _heap(samples: Samples, heights: Samples, peak: float) -> tuple[float, float]:
    """The log likelihood ratio of the best heap against an even spread, and its depth."""
    from scipy.special import xlogy

    tall = np.flatnonzero(heights[:-2] > 0.35 * peak)
    runs = 1 - np.stack([samples[tall + n] for n in range(3)]) * np.sign(samples[tall]) / peak
    depths = (runs.max(axis=0) * _BINS).astype(int)
    spreads = np.ptp(runs, axis=0) * _BINS

    def deeper(steps: NDArray[np.int_]) -> NDArray[np.int_]:
        return np.concatenate([[0], np.cumsum(np.bincount(steps, minlength=_BINS))])

    every = deeper((runs[0] * _BINS).astype(int))
    flat = np.stack([deeper(depths[spreads < blur - 0.5])[:_BINS] for blur in _BLURS])
    # Filters overshoot, so the ceiling may lie well under the peak.
    row, top, blur = np.arange(len(_BLURS))[:, None], np.arange(150), np.array(_BLURS)[:, None]
    inside = flat[row, top + blur] - flat[row, top]
    total = flat[row, top + blur + _BENEATH] - flat[row, top] + 1
    expected = total * blur / (blur + _BENEATH)
    rest = total - inside
    ratios = xlogy(inside, inside / expected) + xlogy(rest, rest / (total - expected))
    ratios *= (inside > expected) & (2 * every[top] <= every[top + blur] - every[top])
    best = ratios.argmax()
    return float(ratios.flat[best]), float((top + blur).flat[best] / _BINS)


def _dent(samples: Samples, heights: Samples, rate: int) -> float:
    """How far the most dented of the highest crests falls short, in standard deviations."""
    from scipy.fft import irfft, next_fast_len, rfft
    from scipy.ndimage import convolve1d

    near = np.flatnonzero(heights > 0.7 * heights.max())
    groups = np.cumsum(np.diff(near, prepend=near[0]) > rate // 4000 + 1)
    order = np.argsort(-heights[near], kind="stable")
    crests = near[order[np.sort(np.unique(groups[order], return_index=True)[1])]]
    crests = crests[heights[crests] > 0.88 * heights[crests[0]]][:_MOST_CRESTS]
    half = next_fast_len(round(0.024 * rate), real=True)
    rows = frames_around(samples, crests, half) / samples[crests, None]
    spectra = rfft(rows * np.hanning(2 * half).astype(np.float32))
    smooth = convolve1d(np.abs(spectra) ** 2, np.hanning(7), axis=1)
    whitened = spectra / (smooth + 5e-5 * smooth.max(axis=1, keepdims=True))
    # A crest may be two samples wide, so it is measured at 32 kHz or so.
    half *= round(32000 / rate + 0.2)
    rows = irfft(spectra, 2 * half)
    reach = np.arange(-(half // 8), half // 8)
    tops = rows[:, half + reach] / rows[:, half - 3 : half + 4].max(axis=1, keepdims=True)
    under = tops < np.array([0.97, 0.92])[:, None, None]
    centre = half // 8 - 3 + tops[:, half // 8 - 3 : half // 8 + 4].argmax(axis=1)[:, None]
    places = np.arange(len(reach))
    left = np.where(under & (places < centre), places, 0).max(axis=2, keepdims=True)
    right = np.where(under & (places > centre), places, places[-1]).min(axis=2, keepdims=True)
    # The matched filter for a missing cap, against its output over the 12 ms on each side.
    caps = np.maximum((places - left) * (right - places), 0).astype(np.float32)
    matched = irfft(whitened * rfft(caps, 2 * half)[..., : spectra.shape[1]].conj(), 2 * half)
    at, gap, span = half + reach[0], half // 48, half // 2
    around = np.dstack([matched[..., at - span : at - gap], matched[..., at + gap : at + span]])
    return float(np.max(-matched[..., at] / (around.std(axis=2) + 1e-20)))
