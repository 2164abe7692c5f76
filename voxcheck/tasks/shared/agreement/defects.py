"""Whether a planted defect lowers a case's score against its own clean baseline."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voxcheck.core.case import Case
from voxcheck.core.metric import PARTNER, Observed, Row
from voxcheck.stats.agreement import SLACK, chance_between
from voxcheck.stats.bootstrap import Codes, Floats
from voxcheck.stats.estimators import Estimator, Mean
from voxcheck.stats.proportions import mcnemar, newcombe
from voxcheck.stats.ranks import Statistic
from voxcheck.tasks.shared.agreement.labels import baseline_of, defect_of
from voxcheck.tasks.shared.agreement.scale import Scale
from voxcheck.tasks.shared.agreement.study import IntervalEstimate, group_code, numbered, rate

PEOPLE = "people."
"""In a score's values, what the people's mean on a dimension is kept under."""
_NARROW = 0.2
"""A difference in recall that is surely smaller than this can be called small."""


def defect_row(case: Case, values: Mapping[str, float], dimension: str, step: float) -> Row:
    """(the judge saw it, the people saw it or NaN, its score, its baseline's score, group)."""
    own, clean = values[dimension], values[PARTNER + dimension]
    people = PEOPLE + dimension
    drop = values.get(PARTNER + people, math.nan) - values.get(people, math.nan)
    by_people = math.nan if math.isnan(drop) else float(drop >= step - SLACK)
    return float(clean - own >= step - SLACK), by_people, own, clean, group_code(case)


@dataclass(frozen=True)
class RandomRecall(Estimator):
    """The recall of a judge that deals these cases' and baselines' scores out blindly."""

    step: float

    def statistic(self, rows: Floats) -> Statistic:
        scores = rows[:, 2:4].T.ravel()
        lower = np.nan_to_num(scores - self.step, nan=-np.inf)
        chance = chance_between(scores, np.full(len(scores), -np.inf), lower)
        return lambda weights: chance(np.tile(weights, 2))

    def values(self, rows: Floats, weights: Floats) -> Floats:
        return self.statistic(rows)(weights)


@dataclass(frozen=True)
class RecallGap(Mean):
    """Rows of (judge less people, judge, people), with the Newcombe-Wilson interval."""

    def interval(self, rows: Floats, groups: Codes) -> tuple[float, float]:
        return newcombe(float(rows[:, 1].sum()), float(rows[:, 2].sum()), len(rows))


@dataclass(frozen=True, eq=False)
class Cell:
    """The cases of one defect on one dimension, as rows of `defect_row`."""

    rows: Floats

    @property
    def groups(self) -> Codes:
        return numbered(self.rows[:, 4])

    @property
    def judge(self) -> IntervalEstimate:
        return rate(self.rows[:, 0], self.groups)

    @property
    def people(self) -> IntervalEstimate:
        return rate(self.rows[:, 1], self.groups)

    @cached_property
    def pairs(self) -> Floats:
        """What the judge and the people saw, where people rated both the case and its baseline."""
        return np.asarray(self.rows[~np.isnan(self.rows[:, 1]), :2])

    @property
    def gap(self) -> IntervalEstimate:
        if not (total := len(self.pairs)):
            return IntervalEstimate(math.nan)
        judge, people = self.pairs.sum(axis=0).tolist()
        return IntervalEstimate((judge - people) / total, *newcombe(judge, people, total))

    @property
    def p_value(self) -> float:
        judge, people = self.pairs.T
        return mcnemar(int(np.sum(judge > people)), int(np.sum(judge < people)))

    @property
    def reading(self) -> str:
        """An interval that holds zero shows no difference only if it is also narrow."""
        gap = self.gap
        if math.isnan(gap.value):
            return "not rated by people"
        if gap.low > 0 or gap.high < 0:
            return "the judge notices more" if gap.low > 0 else "people notice more"
        return f"within {_NARROW:g} of people" if gap.absolute().high < _NARROW else "underpowered"


def cells(observed: Observed, dimension: str, scale: Scale) -> dict[str, Cell]:
    """By defect, for the cases that the judge scored along with their baselines."""
    rows: dict[str, list[Row]] = defaultdict(list)
    for case, values in observed:
        if baseline_of(case) and dimension in values and PARTNER + dimension in values:
            rows[str(defect_of(case))].append(defect_row(case, values, dimension, scale.step))
    return {defect: Cell(np.array(rows[defect])) for defect in sorted(rows)}


def pooled(by_defect: Mapping[str, Cell]) -> Cell:
    return Cell(np.concatenate([cell.rows for cell in by_defect.values()]))
