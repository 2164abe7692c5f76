"""One dimension's rated cases, and every figure of agreement that can be had from them."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np

from voxcheck.core.case import Case
from voxcheck.core.metric import Observed, Row
from voxcheck.stats import agreement
from voxcheck.stats.agreement import Panel
from voxcheck.stats.bootstrap import Codes, Floats, percentile_interval, resample
from voxcheck.stats.estimators import Rate, padded
from voxcheck.stats.ranks import Statistic, ratio, spearman
from voxcheck.tasks.shared.agreement.labels import ratings_of
from voxcheck.tasks.shared.agreement.scale import Scale


class IntervalEstimate(NamedTuple):
    """A value with its 95% interval. NaN is undefined."""

    value: float
    low: float = math.nan
    high: float = math.nan

    @classmethod
    def around(cls, value: float, drawn: Floats, groups: Codes) -> "IntervalEstimate":
        """With the bootstrap's interval, widened to hold the value where draws are biased."""
        low, high = percentile_interval(drawn, int(groups.max()) + 1)
        if math.isnan(value + low):
            return cls(value)
        return cls(value, min(low, value), max(high, value))

    def absolute(self) -> "IntervalEstimate":
        ends = abs(self.low), abs(self.high)
        return IntervalEstimate(
            abs(self.value), 0.0 if self.low < 0 < self.high else min(ends), max(ends)
        )


@lru_cache(4096)
def code(name: str) -> float:
    """A number that stands for a name in a row. A float holds 48 bits exactly."""
    return float(int.from_bytes(hashlib.sha256(ascii(name).encode()).digest()[:6]))


def group_code(case: Case) -> float:
    return code(f"case {case.id}" if case.group is None else f"group {case.group}")


def numbered(codes: Floats | Codes) -> Codes:
    """From 0 in order of appearance, as the engine numbers groups, so that the draws are alike."""
    _, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def rated_row(case: Case, dimension: str, judge: float) -> Row:
    """(judge, group, rater, score, rater, score, ...)."""
    ratings = ratings_of(case, dimension).items()
    return judge, group_code(case), *(n for rater, score in ratings for n in (code(rater), score))


def estimate(statistic: Statistic, groups: Codes) -> IntervalEstimate:
    if not len(groups) or math.isnan(value := float(statistic(np.ones((1, len(groups))))[0])):
        return IntervalEstimate(math.nan)
    return IntervalEstimate.around(value, resample(statistic, groups), groups)


def rate(hits: Floats, groups: Codes) -> IntervalEstimate:
    """The share of hits among the cases that are not NaN."""
    if not (known := ~np.isnan(hits)).any():
        return IntervalEstimate(math.nan)
    rows = hits[known, None]
    return IntervalEstimate(float(rows.mean()), *Rate().interval(rows, numbered(groups[known])))


def mean_of(numbers: Floats) -> Statistic:
    """Over the cases that are not NaN."""
    known = ~np.isnan(numbers) * 1.0
    return lambda weights: ratio(weights @ np.nan_to_num(numbers), weights @ known)


@dataclass(frozen=True, eq=False)
class Study:
    """Its methods give a number for each case, or a statistic of the cases' weights."""

    judge: Floats
    """NaN where the judge's answer was unreadable."""
    panel: Panel
    groups: Codes
    scale: Scale

    @classmethod
    def of_rows(cls, rows: Floats, scale: Scale) -> Self:
        cases, places = np.nonzero(~np.isnan(rows[:, 2::2]))
        panel = Panel(cases, numbered(rows[cases, 2 + 2 * places]), rows[cases, 3 + 2 * places])
        return cls(rows[:, 0], panel, numbered(rows[:, 1]), scale)

    @classmethod
    def of(cls, rated: Observed, dimension: str, scale: Scale) -> Self:
        rows = [rated_row(case, dimension, values[dimension]) for case, values in rated]
        return cls.of_rows(padded(rows), scale)

    @property
    def always_top(self) -> Self:
        """The same study of a judge that gives every case the highest score."""
        return replace(self, judge=np.full(len(self.judge), float(self.scale.high)))

    def errors(self) -> Floats:
        return self.judge - self.panel.means

    def within_1(self) -> Floats:
        return agreement.within(self.judge, self.panel.means)

    def within_step(self) -> Floats:
        return agreement.within(self.judge, self.panel.means, self.scale.step)

    def by_chance(self, distance: float) -> Statistic:
        """How often the judge's own scores would be this near, if they were shuffled."""
        people = self.panel.means
        return agreement.chance_between(self.judge, people - distance, people + distance)

    def people_within_step(self) -> Floats:
        spreads = self.panel.spreads
        return np.where(np.isnan(spreads), np.nan, spreads <= self.scale.step + agreement.SLACK)

    def rho_judge_human(self) -> Statistic:
        return agreement.rho_with(self.judge, self.panel)

    def rho_human_human(self) -> Statistic:
        return agreement.rho_among(self.panel)

    def rho_gap(self) -> Statistic:
        people, judge = self.rho_human_human(), self.rho_judge_human()
        return lambda weights: people(weights) - judge(weights)

    def rho_judge_mean(self) -> Statistic:
        return spearman(self.judge, self.panel.means)

    def alpha(self) -> Statistic:
        return agreement.ordinal_alpha(self.panel)

    def rater_spread(self) -> Statistic:
        means = agreement.rater_means(self.panel)
        if not self.panel.raters.any():
            return lambda weights: np.full(len(weights), np.nan)
        return lambda weights: np.asarray(
            np.nanmax(each := means(weights), axis=1) - np.nanmin(each, axis=1)
        )

    def corrected(self) -> Floats:
        """Whether each case is within a step after an offset that was fitted without its group."""
        offsets = agreement.held_out_offsets(self.errors(), self.groups, self._once)[0]
        moved = np.clip(self.judge + offsets, self.scale.low, self.scale.high)
        hits = agreement.within(moved, self.panel.means, self.scale.step)
        return np.where(np.isnan(offsets), np.nan, hits)

    @cached_property
    def rhos(self) -> dict[str, IntervalEstimate]:
        """The two mean correlations and their gap, from one set of draws."""
        judge, people = self.rho_judge_human(), self.rho_human_human()

        def all_three(weights: Floats) -> Floats:
            one, other = judge(weights), people(weights)
            return np.column_stack([one, other, other - one])

        names = ("rho_judge_human", "rho_human_human", "rho_gap")
        return dict(zip(names, self.estimates(all_three), strict=True))

    @property
    def overlap(self) -> float:
        """1 if the intervals of the two mean correlations meet, 0 if not, NaN without both."""
        judge, people = self.rhos["rho_judge_human"], self.rhos["rho_human_human"]
        if math.isnan(judge.low + people.low):
            return math.nan
        return float(judge.low <= people.high and people.low <= judge.high)

    def estimates(self, statistics: Statistic) -> list[IntervalEstimate]:
        """For a statistic that has several columns."""
        values, drawn = statistics(self._once)[0].tolist(), resample(statistics, self.groups).T
        return [
            IntervalEstimate.around(v, d, self.groups) for v, d in zip(values, drawn, strict=True)
        ]

    @property
    def _once(self) -> Floats:
        return np.ones((1, len(self.judge)))


Each = Callable[[Study], Floats]
Whole = Callable[[Study], Statistic]
