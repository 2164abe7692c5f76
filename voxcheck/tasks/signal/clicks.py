"""Clicks are samples that the sound on either side of them does not predict.

Mouths click too, but what passes through air and a microphone takes time to build and rings
afterwards. A digital fault starts and ends within a sample, at any sample rate.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.codec import Samples
from voxcheck.audio.frames import frames_around

Rows = NDArray[np.float64]

_ORDER = 10
_REACH_MS = 24
"""Longer than a pitch period, so that a glottal pulse is compared with its neighbours."""
_MOST_A_SECOND = 2
_MENDED_DB = 4


class Spike(NamedTuple):
    """A sudden event that may be a click. Its contrasts are in dB."""

    seconds: float
    swing: float
    """Its size from trough to crest, against full scale."""
    sharp: float
    """How far it rises within two samples, and falls within two: the lesser."""
    point: float
    """The same within one sample, and in one place: an impulse, or a step."""
    brief: float
    """How far it stands above the milliseconds on each side."""
    alone: float
    """How far it stands above the pitch periods on each side."""

    def is_instant(self, loud: float, slack: float) -> bool:
        """`loud` is the level of the loud syllables, and `slack` the dB taken off the limits."""
        size = self.swing - loud
        # Close to the microphone, a small mouth click is nearly as sharp as a burst.
        burst = self.sharp > (16 if size > 0 else 19) - slack / 2
        return size > -18 and (burst or self.point > 13.5 - slack)

    def is_smeared(self, loud: float, slack: float) -> bool:
        """After a resampler or a codec, only a larger click can be told from a mouth's."""
        size = self.swing - loud
        brief = size > 2 and self.alone > 10 and self.brief > 23.5 - slack
        return brief or (size > 8 and self.alone > 25 - slack)


def find_spikes(samples: Samples, rate: int, start: float, peak: float) -> list[Spike]:
    """`samples` begin `start` seconds into their recording."""
    ms = max(4, round(rate / 1000))
    places = _candidates(samples, ms, peak, 5 + _MOST_A_SECOND * len(samples) // rate)
    if not len(places):
        return []
    mid = _REACH_MS * ms
    wide = frames_around(samples, places, 80 * ms, samples.mean())
    rows = wide[:, 80 * ms - mid : 80 * ms + mid].astype(np.float64)
    rows -= np.median(rows[:, ::ms], axis=1, keepdims=True)
    taps = _predictors(rows[:, : mid - 3 * ms], rows[:, mid + 3 * ms :], peak)
    ahead = np.pad(_errors(rows, taps), ((0, 0), (_ORDER, 0)))
    behind = _errors(rows[:, mid - 3 - _ORDER : mid + 6 * ms + _ORDER][:, ::-1], taps)

    def highest(first: int, last: int | None) -> Rows:
        return np.asarray(ahead[:, first:last].max(axis=1) + 1e-4 * peak)

    def rise(errors: Rows, lead: int, within: int) -> Rows:
        so_far = np.maximum.accumulate(errors, axis=1) + 2e-4 * peak
        return np.asarray((errors[:, lead:] / so_far[:, lead - within : -within]).max(axis=1))

    top, core = highest(mid - ms, mid + ms), max(2, ms // 4)
    swing = np.ptp(rows[:, mid - core - 1 : mid + core], axis=1)
    onset, end = ahead[:, mid - 6 * ms : mid + 2], behind[:, : 6 * ms + 3]
    burst = np.minimum(rise(onset, 3 * ms, 2), rise(end, 3 * ms, 2))
    # A step in a vowel may lie within 6 ms of a glottal pulse, so it gets a closer look.
    step = np.minimum(
        rise(onset[:, 3 * ms :], 3 * ms - 3, 1), rise(end[:, 3 * ms :], 3 * ms - 1, 1)
    )
    near = np.maximum(highest(mid - 3 * ms, mid - ms), highest(mid + 3 * ms // 2, mid + 4 * ms))
    far = np.maximum(highest(0, mid - 3 * ms), highest(mid + 4 * ms, None))
    measures = np.stack([swing, burst, step, top / near, top / far], axis=1)
    measures = 20 * np.log10(measures + 1e-10)
    keep = np.flatnonzero(measures[:, 1:].max(axis=1) > 8)
    keep = keep[~_starts_or_stops(wide[keep], ms, swing[keep])]
    found = np.column_stack([start + places / rate, measures])[keep]
    return sorted(Spike(*row) for row in found.tolist())


def wrapped_samples(samples: Samples, peak: float) -> NDArray[np.intp]:
    """Where an integer overflowed: a leap across the range, which adding the range back mends."""
    steps = np.diff(samples)
    leaps = np.flatnonzero(np.abs(steps, out=steps) > 1.1 * peak)
    if not len(leaps):
        return leaps
    tall = np.abs(samples[np.abs(samples) > 0.95 * peak])
    if np.sum(tall > 0.9995 * peak) > 10 + len(tall) / 2:  # heavy clipping leaps too
        return leaps[:0]
    leaps += np.abs(samples[leaps + 1]) > np.abs(samples[leaps])
    rows = frames_around(samples, leaps[:: 1 + len(leaps) // 200], 32)
    # A loud sibilant leaps as far by itself, so there only the one sample is put back.
    one = rows.copy()
    one[:, 32] -= 2 * peak * np.sign(one[:, 32])
    both = np.stack([rows, one, np.unwrap(rows, period=2 * peak)])
    spectra = np.fft.rfft((both - both.mean(axis=2, keepdims=True)) * np.hanning(64))
    # The mean of a log spectrum is the error of the best linear prediction.
    error = 10 * np.log10(np.abs(spectra) ** 2 + 1e-5 * peak**2).mean(axis=2)
    return leaps if np.any(error[0] - error[1:].min(axis=0) > _MENDED_DB) else leaps[:0]


def _candidates(samples: Samples, ms: int, peak: float, most: int) -> NDArray[np.intp]:
    """The sharpest bends, each against the 20 ms on either side. The rest needs no closer look."""
    from scipy.ndimage import maximum_filter1d, uniform_filter1d

    if len(samples) < 3 * ms:
        return np.zeros(0, dtype=np.intp)
    bends = np.diff(samples[: (len(samples) - 2) // ms * ms + 2], 2)
    np.abs(bends, out=bends)
    # Positive floats are in the same order as their bits, and integers compare four times as fast.
    bits = bends.view(f"i{bends.itemsize}")
    tops = np.maximum.reduceat(bits, np.arange(0, len(bends), ms)).view(bends.dtype)
    around = (41 * uniform_filter1d(tops, 41) - 7 * uniform_filter1d(tops, 7)) / 34
    contrast = tops / (around + 1e-3 * peak + 1e-20)
    stands_out = (tops == maximum_filter1d(tops, 9)) & (contrast > 2.5) & (tops > 0.01 * peak)
    blocks = np.flatnonzero(stands_out)
    blocks = blocks[np.argsort(-contrast[blocks])[:most]]
    return np.asarray(blocks * ms + bends.reshape(-1, ms)[blocks].argmax(axis=1) + 2)


def _predictors(before: Rows, after: Rows, peak: float) -> Rows:
    """Linear prediction, fitted on both sides of each event and not on the event itself."""
    size = before.shape[1]
    window = np.hanning(size)
    sides = np.hstack([(side - side.mean(axis=1)[:, None]) * window for side in (before, after)])
    lags = np.stack(
        [np.einsum("ij,ij->i", sides[:, n:], sides[:, : 2 * size - n]) for n in range(_ORDER + 1)],
        axis=1,
    ) / (2 * window @ window)
    # A little white noise keeps an empty top band, or digital silence, from being boosted.
    lags[:, 0] += 1e-5 * lags[:, 0] + (3e-4 * peak) ** 2
    order = np.arange(_ORDER)
    weights = np.linalg.solve(lags[:, abs(order[:, None] - order)], lags[:, 1:, None])[..., 0]
    return np.column_stack([-weights[:, ::-1], np.ones(len(weights))])


def _errors(rows: Rows, taps: Rows) -> Rows:
    return np.abs([np.correlate(row, each) for row, each in zip(rows, taps, strict=True)])


def _starts_or_stops(wide: Samples, ms: int, swing: Rows) -> NDArray[np.bool_]:
    """A plosive, a hard onset or a barge-in flush has sound on one side of it only."""

    def level(first: int, last: int) -> Rows:
        return np.asarray(wide[:, (80 + first) * ms : (80 + last) * ms].std(axis=1))

    before, after = level(-9, -3), level(3, 9)
    stops = (before > swing / 8) & (after < before / 3) & (level(8, 80) < before / 4)
    starts = (after > swing / 8) & (before < after / 3) & (level(-80, -8) < after / 4)
    return np.asarray(stops | starts)
