"""How far raters agree with each other and with a judge, under any weighting of the cases."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from voxcheck.stats.bootstrap import SEED, Codes, Floats
from voxcheck.stats.ranks import Statistic, in_batches, mean_spearman, midranks, ratio, summing

FEWEST_SHARED = 3
"""Two raters with fewer cases in common have no correlation: two points always give 1 or -1."""
SLACK = 1e-9
"""A mean of 13/3 lies exactly 1 from one of 10/3, however the divisions round."""
_SAMPLED_PAIRS, _SAMPLED_POINTS = 300, 30_000


@dataclass(frozen=True, eq=False)
class Panel:
    """Who gave which case what. Not every rater need rate every case, but none rates one twice."""

    cases: Codes
    """In rising order. Every case has a rating."""
    raters: Codes
    scores: Floats

    @classmethod
    def of(cls, table: Floats) -> Self:
        """From a (cases, raters) table with NaN where there is no rating."""
        cases, raters = np.nonzero(~np.isnan(table))
        return cls(cases, raters, table[cases, raters])

    @property
    def size(self) -> int:
        return int(self.cases[-1]) + 1

    @cached_property
    def means(self) -> Floats:
        """Each case's mean, rounded so that equal means tie whatever order they were added in."""
        return np.round(np.bincount(self.cases, self.scores) / np.bincount(self.cases), 12)

    @cached_property
    def spreads(self) -> Floats:
        """Each case's highest rating less its lowest; NaN if it has only one."""
        _, starts, counts = np.unique(self.cases, return_index=True, return_counts=True)
        highest, lowest = (end.reduceat(self.scores, starts) for end in (np.maximum, np.minimum))
        return np.where(counts > 1, highest - lowest, np.nan)

    @cached_property
    def pairs(self) -> tuple[Codes, Codes]:
        """Every two ratings of the same case, by their index, the lower-numbered rater's first."""
        distances = range(1, int(np.bincount(self.cases).max()))
        starts = [np.flatnonzero(self.cases[:-d] == self.cases[d:]) for d in distances]
        one = np.concatenate([np.zeros(0, np.intp), *starts])
        other = one + np.repeat(np.array(distances, np.intp), [len(each) for each in starts])
        ordered = self.raters[one] < self.raters[other]
        return np.where(ordered, one, other), np.where(ordered, other, one)


def rho_among(panel: Panel) -> Statistic:
    """The mean, over pairs of raters, of Spearman's correlation on the cases that both rated.

    The value is that of all pairs. With many raters, its draws are made on a sample of the pairs.
    """
    one, other = panel.pairs
    pair = panel.raters[one] * (panel.raters.max() + 1) + panel.raters[other]
    cases, x, y = panel.cases[one], panel.scores[one], panel.scores[other]
    exact, shared = _mean_rho(pair, cases, x, y, panel.size), np.bincount(pair)
    # Pairs grow as the square of the raters, and a sample of them moves with the cases as all do.
    order = np.random.default_rng(SEED).permutation(np.flatnonzero(shared >= FEWEST_SHARED))
    enough = max(_SAMPLED_PAIRS, int(np.searchsorted(np.cumsum(shared[order]), _SAMPLED_POINTS)))
    if enough >= len(order):
        return exact
    kept = np.isin(pair, order[:enough])
    sample = _mean_rho(pair[kept], cases[kept], x[kept], y[kept], panel.size)
    once = np.ones((1, panel.size))
    offset = exact(once) - sample(once)
    if np.isnan(offset[0]):
        return exact
    return lambda weights: exact(weights) if len(weights) == 1 else sample(weights) + offset


def rho_with(judge: Floats, panel: Panel) -> Statistic:
    """The mean, over raters, of Spearman's correlation with the judge's score for each case."""
    return _mean_rho(panel.raters, panel.cases, judge[panel.cases], panel.scores, panel.size)


def ordinal_alpha(panel: Panel) -> Statistic:
    """Krippendorff's alpha with the ordinal distance. For two categories it equals the nominal."""
    one, other = panel.pairs
    if not len(one):
        return lambda weights: np.full(len(weights), np.nan)
    values, levels = np.unique(panel.scores, return_inverse=True)
    kinds, kind = np.unique(levels[one] * len(values) + levels[other], return_inverse=True)
    first, second = np.divmod(kinds, len(values))
    counts = np.bincount(panel.cases)
    paired = counts[panel.cases] > 1
    to_levels = summing(levels[paired], panel.cases[paired], panel.size)
    to_kinds = summing(kind, panel.cases[one], panel.size, 1 / (counts[panel.cases[one]] - 1))

    def alpha(weights: Floats) -> Floats:
        # The ordinal distance between two values is the gap between their midranks.
        tied = to_levels @ weights.T
        total = tied.sum(axis=0)
        ranks = midranks(tied) - total / 2
        seen = (to_kinds @ weights.T * (ranks[first] - ranks[second]) ** 2).sum(axis=0)
        return 1 - ratio((total - 1) * seen, total * (tied * ranks**2).sum(axis=0))

    return in_batches(alpha, len(kinds))


def within(one: Floats, other: Floats, distance: float = 1) -> Floats:
    """1 for each case whose two numbers lie no further apart than this, and otherwise 0."""
    return np.asarray(np.abs(one - other) <= distance + SLACK, dtype=np.float64)


def chance_between(scores: Floats, lows: Floats, highs: Floats) -> Statistic:
    """How often a case's bounds would hold a score that was picked blindly from all of them."""
    order = np.argsort(scores)
    first = np.searchsorted(scores[order], lows - SLACK, side="left")
    last = np.searchsorted(scores[order], highs + SLACK, side="right")

    def chance(weights: Floats) -> Floats:
        below = np.pad(np.cumsum(weights[:, order], axis=1), ((0, 0), (1, 0)))
        held = (weights * (below[:, last] - below[:, first])).sum(axis=1)
        return ratio(held, weights.sum(axis=1) ** 2)

    return in_batches(chance, len(scores))


def rater_means(panel: Panel) -> Statistic:
    """A column for each rater."""
    counts = summing(panel.raters, panel.cases, panel.size)
    sums = summing(panel.raters, panel.cases, panel.size, panel.scores)
    return lambda weights: ratio(sums @ weights.T, counts @ weights.T).T


def held_out_offsets(errors: Floats, groups: Codes, weights: Floats) -> Floats:
    """For each draw and case, the offset that cancels the mean error of all the other groups."""
    by_group = summing(groups)
    sums, counts = (by_group @ (weights * errors).T).T, (by_group @ weights.T).T
    others = (each.sum(axis=1, keepdims=True) - each for each in (sums, counts))
    return -ratio(*others)[:, groups]


def _mean_rho(series: Codes, cases: Codes, x: Floats, y: Floats, size: int) -> Statistic:
    _, codes, counts = np.unique(series, return_inverse=True, return_counts=True)
    kept = counts[codes] >= FEWEST_SHARED
    return mean_spearman(series[kept], cases[kept], x[kept], y[kept], size)
