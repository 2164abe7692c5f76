"""Stretches of speech that are said twice in a row, found by sound alone, in any language."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import Samples

# Every channel carries the telephone's band, so the search is the same at any sample rate.
_RATE, _HOP = 8000, 80
_BAND_STARTS = (*range(2, 20, 2), 20, 23, 26, 29, 32, 36, 40, 45, 50, 56, 63)
"""In bins of 50 Hz."""
_TOP_BIN, _CEPSTRA = 72, 13
_QUIET_DB, _FLOOR_DB = 40, 55
"""Below the loud frames."""
_FRAME_SECONDS = _HOP / _RATE
_BLOCK, _OVERLAP = 15, 3
"""Seconds. Long audio is searched in blocks, so that an hour of it fits in memory."""
_MOST_COPIES, _MOST_ALIKE = 4, 2
"""In a block. Music is full of repeats, and each costs a second hearing."""

_COPY_LAGS = np.arange(6, 151)
"""In frames of 10 ms."""
_COPY_MOVES_ALIKE = 0.4
_COPY_CORRELATION, _CHANCE_FRAMES = 0.7, 1.7
"""A short vowel can match the next by chance, so the bar rises by this over the frames compared."""
_TONE_SHARE = 0.9

_LAGS = np.arange(4, 51)
"""In frames of 20 ms, pauses aside."""
_ALIKE, _WARP_COST, _GAP_COST, _LENGTH_POWER = 0.35, 0.1, 0.2, 0.4
_LEAST_SCORE = 0.45
"""About one clean sentence in 20 has a stretch above this, and each costs a second hearing."""


@dataclass(frozen=True)
class Repeat:
    """Seconds at which the first saying starts, the second starts, and the second ends."""

    start: float
    again: float
    end: float
    is_copy: bool
    """The waveform itself repeats, which no speaker can do. Otherwise the two only sound alike."""


def find_repeats(clip: Clip) -> list[Repeat]:
    """In order, and without overlaps."""
    samples = clip.mono(_RATE)
    candidates = []
    for start in range(0, max(1, math.ceil(len(samples) / _RATE) - _OVERLAP), _BLOCK - _OVERLAP):
        block = samples[start * _RATE : (start + _BLOCK) * _RATE]
        if len(block) > 4 * _COPY_LAGS[0] * _HOP:
            bands, levels = _log_bands(block)
            candidates += [
                Repeat(start + each.start, start + each.again, start + each.end, each.is_copy)
                for each in (*_copies(block, bands, levels), *_alike(bands, levels))
            ]
    found: list[Repeat] = []
    for each in sorted(candidates, key=lambda each: not each.is_copy):
        if all(each.end <= other.start or other.end <= each.start for other in found):
            found.append(each)
    return sorted(found, key=lambda each: each.start)


def _log_bands(samples: Samples) -> tuple[Samples, Samples]:
    """For each 10 ms, the log power in each band, and the level in dB below the loud frames."""
    frames = sliding_window_view(np.pad(samples, _HOP), 2 * _HOP)[::_HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(2 * _HOP).astype(np.float32))) ** 2
    bands = np.add.reduceat(power[:, :_TOP_BIN], _BAND_STARTS, axis=1)
    levels = 10 * np.log10(bands.sum(axis=1) + 1e-12)
    loud = np.percentile(levels, 98)
    return np.log(bands + 10 ** ((loud - _FLOOR_DB) / 10)).astype(np.float32), levels - loud


def _likeness(vectors: Samples, lags: NDArray[np.int_]) -> Samples:
    """(frames, lags): the product of each vector with the one so many frames later."""
    later = sliding_window_view(np.pad(vectors, ((0, lags[-1]), (0, 0))), len(lags), axis=0)
    return np.asarray(np.einsum("tf,tfl->tl", vectors, later[lags[0] :][: len(vectors)]))


def _peaks(
    scores: NDArray[np.floating], lags: NDArray[np.int_], least: float
) -> list[tuple[int, int]]:
    """The (frame, column) of each peak of (frames, lags), best first."""
    best, columns, peaks = scores.max(axis=1), scores.argmax(axis=1), []
    while best[frame := int(best.argmax())] > least:
        peaks.append((frame, int(columns[frame])))
        lag = lags[columns[frame]]
        best[max(0, frame - lag) : frame + lag] = -np.inf
    return peaks


def _copies(samples: Samples, bands: Samples, levels: Samples) -> list[Repeat]:
    """A held vowel resembles itself too, so it is the spectrum's movements that must match."""
    moves = 2 * np.gradient(bands, axis=0)
    moves /= np.linalg.norm(moves, axis=1, keepdims=True) + 0.5
    # A pause between the two copies is no evidence either way.
    weights = ((levels + _QUIET_DB) / 15).clip(0, 1)
    sums = np.cumsum(np.pad(_likeness(moves, _COPY_LAGS) * weights[:, None], ((1, 0), (0, 0))), 0)
    heard = np.append(0, np.cumsum(weights))
    ends = np.minimum(np.arange(len(bands))[:, None] + _COPY_LAGS, len(bands))
    scores = (np.take_along_axis(sums, ends, 0) - sums[:-1]) / (heard[ends] - heard[:-1, None] + 3)
    found = []
    for frame, column in _peaks(scores * (ends < len(bands)), _COPY_LAGS, _COPY_MOVES_ALIKE)[
        :_MOST_COPIES
    ]:
        lag = int(_COPY_LAGS[column])
        if length := _copied_length(samples[frame * _HOP : (frame + 2 * lag + 1) * _HOP], lag):
            start = frame * _FRAME_SECONDS
            # What follows the second copy stands where the pause after the first did.
            sounding = np.flatnonzero(weights[frame : frame + lag])[-1] + 1
            end = start + length + int(sounding) * _FRAME_SECONDS
            found.append(Repeat(start, start + length, end, is_copy=True))
    return found


def _copied_length(samples: Samples, lag: int) -> float | None:
    """The exact seconds after which the first `lag` frames come again, unless they are a tone."""
    sharp = np.zeros((2 * lag + 1) * _HOP, np.float32)
    sharp[1 : len(samples)] = samples[1:] - 0.9 * samples[:-1]
    first = sharp[: lag * _HOP]
    shift = (lag - 1) * _HOP + int(np.correlate(sharp[(lag - 1) * _HOP :], first).argmax())
    one, other = first.reshape(-1, _HOP), sharp[shift : shift + len(first)].reshape(-1, _HOP)
    most = np.linalg.norm(one, axis=1) @ np.linalg.norm(other, axis=1)
    power = np.sort(np.abs(np.fft.rfft(first)) ** 2)
    is_tone = power[-len(power) // 100 :].sum() > _TONE_SHARE * power.sum()
    matches = (one * other).sum() > (_COPY_CORRELATION + _CHANCE_FRAMES / lag) * most
    return shift / _RATE if matches and not is_tone else None


def _alike(bands: Samples, levels: Samples) -> list[Repeat]:
    """Local alignment with warping, of each stretch with the one that follows it."""
    from scipy.fft import dct
    from scipy.ndimage import uniform_filter1d

    kept = np.flatnonzero(levels > -_QUIET_DB)[::2]
    if len(kept) < 2 * _LAGS[0]:
        return []
    cepstra = uniform_filter1d(dct(bands, norm="ortho")[:, :_CEPSTRA], 5, axis=0)
    parts = cepstra[kept] - cepstra[kept].mean(axis=0), np.gradient(cepstra, axis=0)[kept]
    gains = _likeness(np.hstack([_scaled(part) for part in parts]), _LAGS) / 2 - _ALIKE
    totals, seconds = _best_paths(gains)
    # The second saying must start where the first ends.
    gaps = np.abs(seconds - np.arange(1, len(kept) + 1)[:, None])
    scores = (totals - _GAP_COST * gaps) / _LAGS**_LENGTH_POWER
    scores[seconds >= len(kept)] = -np.inf
    times = (kept * _FRAME_SECONDS).tolist()
    found = []
    for last, column in _peaks(scores, _LAGS, _LEAST_SCORE)[:_MOST_ALIKE]:
        lag, again = _LAGS[column], (last + 1 + seconds[last, column]) // 2
        start, end = times[max(0, again - lag)], times[min(last + lag, len(kept) - 1)]
        found.append(Repeat(start, (times[again - 1] + times[again]) / 2, end, is_copy=False))
    return found


def _scaled(vectors: Samples) -> Samples:
    """Of about unit length, with the weaker cepstra partly raised."""
    vectors = vectors / (vectors.std(axis=0) + 1e-6) ** 0.6
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / (lengths + 0.2 * np.median(lengths) + 1e-6))


def _best_paths(gains: NDArray[np.floating]) -> tuple[Samples, NDArray[np.int_]]:
    """The best total of a path that ends at each (frame, lag), and where its later side starts."""
    totals = np.zeros((len(gains) + 2, len(_LAGS) + 2), np.float32)
    starts = np.zeros(totals.shape, int)
    passed = np.pad(gains[:, 1:], ((1, 0), (0, 1))) / 2 - _WARP_COST
    for frame, gain in enumerate(gains):
        best, start = totals[frame + 2, 1:-1], starts[frame + 2, 1:-1]
        start[:] = frame + _LAGS
        # The later side keeps pace, or is slower, or is faster.
        for total, origin in (
            (totals[frame + 1, 1:-1], starts[frame + 1, 1:-1]),
            (totals[frame + 1, :-2] - _WARP_COST, starts[frame + 1, :-2]),
            (totals[frame, 2:] + passed[frame], starts[frame, 2:]),
        ):
            np.copyto(start, origin, where=total > best)
            np.maximum(best, total, out=best)
        best += gain
    return totals[2:, 1:-1], starts[2:, 1:-1]
