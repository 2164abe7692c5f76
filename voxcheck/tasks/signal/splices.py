"""Cuts and overdubs: a seam in the sound, best of all where the script stops fitting it.

Neither is enough alone. Plosives look like seams, and an accent fits a script badly throughout.
"""

import json
import math
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from voxcheck.audio.codec import Samples
from voxcheck.audio.track import Track
from voxcheck.core.errors import Unscored
from voxcheck.tasks.signal.findings import Finding
from voxcheck.tasks.signal.seams import HOP, RATE, Table, levelled, seam_features

Word = Mapping[str, Any]
FIT_FILE = Path(__file__).with_name("splice_fit.json")
FORMAT = 1

_PIECE_SECONDS = 20
_EDGE_HOPS, _APART_HOPS = 10, 6
_SEAMS_A_SECOND = 2.5
_OVERDUB_SECONDS = (0.08, 0.32)
_NEAR_SECONDS, _NEIGHBOURHOOD_SECONDS = 0.12, 5.0
_FITTED_SECONDS = 8.0
"""Thresholds hold up to this much audio. More has more chances to mislead, so they rise."""


@dataclass(frozen=True)
class SpliceModel:
    """Constants from `benchmarks/fit_splices.py`. The last row of each layer is its offset."""

    hidden: Table
    output: Table
    weights: Mapping[str, Sequence[float]]
    """For the `clues` of a seam: `scripted` with a script, and `bare` without."""
    thresholds: Mapping[str, float]

    def seam_odds(self, features: Table) -> Table:
        """The log odds of a seam, from each row of `seam_features`."""
        hidden = np.maximum(features @ self.hidden[:-1] + self.hidden[-1], 0)
        return np.asarray(hidden @ self.output[:-1] + self.output[-1])


@dataclass(frozen=True, order=True)
class Seam:
    seconds: float
    odds: float


@cache
def fitted() -> SpliceModel:
    saved = json.loads(FIT_FILE.read_text())
    if saved["format"] != FORMAT:
        raise Unscored(f"{FIT_FILE} is in another format. Reinstall voxcheck")
    hidden, output = (np.array(saved[layer], dtype=np.float32) for layer in ("hidden", "output"))
    return SpliceModel(hidden, output, saved["weights"], saved["thresholds"])


def find_splices(
    samples: Samples | Track,
    rate: int,
    words: Sequence[Word] | None,
    case_seconds: float,
    margin: float,
) -> list[Finding]:
    """`words` is an aligner's reply; `case_seconds` is all the audio that the case has."""
    fit, method = fitted(), "scripted" if words else "bare"
    threshold = fit.thresholds[method] + margin + math.log(max(1, case_seconds / _FITTED_SECONDS))
    seams = find_seams(samples, rate, fit)
    scores = [np.dot(clues(seam, seams, words), fit.weights[method]) for seam in seams]
    kept: list[Seam] = []
    for index in np.argsort(scores)[::-1][: np.sum(np.greater(scores, threshold))]:
        if all(abs(seams[index].seconds - seam.seconds) > _OVERDUB_SECONDS[1] for seam in kept):
            kept.append(seams[index])
    return [_finding(seam, seams, words) for seam in sorted(kept)]


def find_seams(samples: Samples | Track, rate: int, fit: SpliceModel) -> list[Seam]:
    """The likeliest few in each second, in order of time. Most are no seam at all."""
    seams = []
    for start in range(0, len(samples), _PIECE_SECONDS * rate):
        first = max(0, start - rate)
        piece = samples[first : start + (_PIECE_SECONDS + 1) * rate]
        piece = soxr.resample(np.ascontiguousarray(piece), rate, RATE) if rate != RATE else piece
        if len(piece) < 4 * _EDGE_HOPS * HOP:
            continue
        odds = fit.seam_odds(seam_features(levelled(piece)))
        highest = sliding_window_view(np.pad(odds, _APART_HOPS), 2 * _APART_HOPS + 1).max(axis=1)
        peaks = np.flatnonzero((odds == highest)[_EDGE_HOPS:-_EDGE_HOPS]) + _EDGE_HOPS
        best = peaks[np.argsort(-odds[peaks])][: 4 + round(_SEAMS_A_SECOND * len(piece) / RATE)]
        found = (Seam(first / rate + hop * HOP / RATE, float(odds[hop])) for hop in sorted(best))
        seams += [seam for seam in found if 0 <= seam.seconds - start / rate < _PIECE_SECONDS]
    return seams


def clues(seam: Seam, seams: Sequence[Seam], words: Sequence[Word] | None) -> list[float]:
    """What speaks for or against a splice here, to be weighed by the fitted `weights`."""
    rivals = [s.odds for s in _around(seam, seams, _OVERDUB_SECONDS[1], _NEIGHBOURHOOD_SECONDS)]
    acoustic = [seam.odds, float(np.mean(sorted([-6, -6, *rivals])[-2:]))]
    if not words:
        return acoustic
    gaps = _gaps(seam, words)
    near = gaps <= max(_NEAR_SECONDS, gaps.min())
    here = [word["misfit"] or 0 for word in compress(words, near)]
    others = compress(words, ~near & (gaps < _NEIGHBOURHOOD_SECONDS))
    spelt = [word for word in others if word["misfit"] is not None]
    # How badly this speaker fits anyway, for each letter.
    usual = (sum(w["misfit"] for w in spelt) + 2) / (sum(len(w["word"]) for w in spelt) + 5)
    misfit, accent = math.log1p(sum(here)), math.log(usual + 0.1)
    return [*acoustic, misfit, accent, misfit * accent, float(gaps.min() > 0.15)]


def _around(seam: Seam, seams: Sequence[Seam], least: float, most: float) -> list[Seam]:
    first, last = (bisect(seams, Seam(seam.seconds + side * most, 0)) for side in (-1, 1))
    return [other for other in seams[first:last] if abs(other.seconds - seam.seconds) >= least]


def _gaps(seam: Seam, words: Sequence[Word]) -> Table:
    """Seconds from the seam to each word."""
    return np.array([max(0, w["start"] - seam.seconds, seam.seconds - w["end"]) for w in words])


def _finding(seam: Seam, seams: Sequence[Seam], words: Sequence[Word] | None) -> Finding:
    """An overdub has a second seam."""
    detail = f"near {words[int(_gaps(seam, words).argmin())]['word']!r}" if words else "no script"
    partner = max(
        _around(seam, seams, *_OVERDUB_SECONDS), key=lambda other: other.odds, default=None
    )
    if partner is None or partner.odds < 0.5:
        return Finding("cut", seam.seconds, seam.seconds, detail)
    start, end = sorted((seam.seconds, partner.seconds))
    return Finding("overdub", start, end, detail)
