"""The figures of a study as estimators, so that a gate and `voxcheck agree` cannot differ."""

import math
from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from voxcheck.stats.bootstrap import Codes, Floats
from voxcheck.stats.estimators import Estimator
from voxcheck.stats.ranks import Statistic
from voxcheck.tasks.shared.agreement.scale import Scale
from voxcheck.tasks.shared.agreement.study import (
    Each,
    IntervalEstimate,
    Study,
    Whole,
    estimate,
    mean_of,
    rate,
)

RANDOM = "random"
"""The naive judge that deals the real judge's scores out to the cases blindly."""


def always(scale: Scale) -> str:
    """The name of the naive judge that gives every case the highest score."""
    return f"always_{scale.high:g}"


@dataclass(frozen=True)
class OfStudy(Estimator):
    """Takes the rows that `rated_row` makes."""

    scale: Scale

    @abstractmethod
    def statistic(self, study: Study) -> Statistic: ...

    def estimate(self, study: Study) -> IntervalEstimate:
        return estimate(self.statistic(study), study.groups)

    def values(self, rows: Floats, weights: Floats) -> Floats:
        return self.statistic(Study.of_rows(rows, self.scale))(weights)

    def interval(self, rows: Floats, groups: Codes) -> tuple[float, float]:
        return self.estimate(Study.of_rows(rows, self.scale))[1:]


@dataclass(frozen=True)
class Pooled(OfStudy):
    """A figure that no single case has, such as a correlation."""

    has_tail = False

    whole: Whole

    def statistic(self, study: Study) -> Statistic:
        return self.whole(study)


@dataclass(frozen=True)
class Fixed(OfStudy):
    """A naive judge's figure that is the same whatever the cases."""

    fixed: float

    def statistic(self, study: Study) -> Statistic:
        return lambda weights: self.values(study.judge, weights)

    def values(self, rows: Floats, weights: Floats) -> Floats:
        return np.full(len(weights), float(self.fixed))

    def estimate(self, study: Study) -> IntervalEstimate:
        return IntervalEstimate(self.fixed, self.fixed, self.fixed)


@dataclass(frozen=True)
class Rho(OfStudy):
    """One of the figures in `Study.rhos`, which are costly and so drawn together."""

    has_tail = False

    whole: Whole
    absolute: bool = False

    def statistic(self, study: Study) -> Statistic:
        signed = self.whole(study)
        return (lambda weights: np.abs(signed(weights))) if self.absolute else signed

    def estimate(self, study: Study) -> IntervalEstimate:
        signed = study.rhos[self.whole.__name__]
        return signed.absolute() if self.absolute else signed


@dataclass(frozen=True)
class Average(OfStudy):
    each: Each

    def statistic(self, study: Study) -> Statistic:
        return mean_of(self.each(study))

    def per_case(self, rows: Floats) -> Floats:
        return self.each(Study.of_rows(rows, self.scale))


@dataclass(frozen=True)
class Share(Average):
    def estimate(self, study: Study) -> IntervalEstimate:
        return rate(self.each(study), study.groups)


@dataclass(frozen=True)
class PooledShare(Share):
    """A share of cases, none of which can be judged without the others."""

    has_tail = False


@dataclass(frozen=True)
class Figure:
    about: str
    estimator: OfStudy
    range: tuple[float, float]
    better: Literal["higher", "lower"] | None = "higher"
    naive: dict[str, OfStudy] = field(default_factory=dict)
    of_judge: bool = True
    """False if it is about the people alone."""
    needs: str = "a case with ratings on this dimension"


def figures(scale: Scale) -> dict[str, Figure]:
    """Where a step is not a point, as from 0 to 100, some are about a quarter of the scale."""
    step, step_words = (
        ("1", "a point") if scale.step == 1 else ("quarter", "a quarter of the scale")
    )
    share, rho, points = (0.0, 1.0), (-1.0, 1.0), (-scale.span, scale.span)
    varied = "3 cases on which neither the judge nor a rater is constant"
    two_raters = "two raters who share 3 cases, and are not constant on them"
    undefined, zero = Fixed(scale, math.nan), Fixed(scale, 0)
    people_rho = Rho(scale, Study.rho_human_human)
    bias = Average(scale, Study.errors)

    def naive(top: OfStudy, random: OfStudy) -> dict[str, OfStudy]:
        return {always(scale): top, RANDOM: random}

    def within(words: str, each: Each, distance: float) -> Figure:
        top = Share(scale, lambda study: each(study.always_top))
        return Figure(
            f"the share of cases in which the judge is within {words} of the people's mean",
            Share(scale, each),
            share,
            naive=naive(top, Pooled(scale, lambda study: study.by_chance(distance))),
        )

    return {
        "within_1": within("a point", Study.within_1, 1),
        f"within_{step}": within(step_words, Study.within_step, scale.step),
        "bias": Figure(
            "the judge's mean less the people's",
            bias,
            points,
            better=None,
            naive=naive(Average(scale, lambda study: study.always_top.errors()), bias),
        ),
        "rho_judge_human": Figure(
            "the mean of the judge's Spearman correlations with each rater",
            Rho(scale, Study.rho_judge_human),
            rho,
            naive=naive(undefined, zero),
            needs=varied,
        ),
        "rho_human_human": Figure(
            "the mean of the Spearman correlations between pairs of raters",
            people_rho,
            rho,
            of_judge=False,
            needs=two_raters,
        ),
        "rho_gap": Figure(
            "rho_human_human less rho_judge_human",
            Rho(scale, Study.rho_gap),
            (-2, 2),
            better="lower",
            naive=naive(undefined, people_rho),
            needs=f"{two_raters}, and a judge that is not constant",
        ),
        "abs_rho_gap": Figure(
            "rho_gap without its sign",
            Rho(scale, Study.rho_gap, absolute=True),
            (0, 2),
            better="lower",
            naive=naive(undefined, Rho(scale, Study.rho_human_human, absolute=True)),
            needs=f"{two_raters}, and a judge that is not constant",
        ),
        "rho_judge_mean": Figure(
            "the Spearman correlation of the judge with the people's mean",
            Pooled(scale, Study.rho_judge_mean),
            rho,
            naive=naive(undefined, zero),
            needs="cases on which neither the judge nor the people's mean is constant",
        ),
        f"corrected_within_{step}": Figure(
            f"within_{step} after an offset that is fitted on the other groups",
            PooledShare(scale, Study.corrected),
            share,
            needs="rated cases in two groups",
        ),
        "alpha": Figure(
            "Krippendorff's ordinal alpha among the people",
            Pooled(scale, Study.alpha),
            rho,
            of_judge=False,
            needs="cases with two raters, and more than one score among them",
        ),
        f"people_within_{step}": Figure(
            f"the share of cases whose ratings all lie within {step_words} of each other",
            PooledShare(scale, Study.people_within_step),
            share,
            of_judge=False,
            needs="a case with two raters",
        ),
        "rater_spread": Figure(
            "the most generous rater's mean less the harshest's",
            Pooled(scale, Study.rater_spread),
            (0, scale.span),
            better="lower",
            of_judge=False,
            needs="two raters",
        ),
        "people_mean": Figure(
            "the mean of the people's means",
            Average(scale, lambda study: study.panel.means),
            (scale.low, scale.high),
            of_judge=False,
        ),
    }
