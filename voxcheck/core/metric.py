"""A number that sums up a task's scores."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from voxcheck.core.case import Case
from voxcheck.core.errors import InputError
from voxcheck.stats.estimators import Estimator, Mean, Percentile, Rate

Use = Literal["model", "judge"]
Row = tuple[float, ...]
"""A row that is shorter than another case's is filled up with NaN."""
Observed = Sequence[tuple[Case, Mapping[str, float]]]
"""Scored cases, each with its values."""
PARTNER = "partner."
Vouching = tuple[tuple[str, ...], ...]
FLAGGING: Vouching = (("recall",), ("false_alarm_rate",))
"""A judge that flags can miss a fault, or raise a false alarm."""


def flagging_or(*either: str) -> Vouching:
    """`FLAGGING`, where these judge metrics try both ways of being wrong at once."""
    return tuple((*names, *either) for names in FLAGGING)


def value(name: str) -> Callable[[Case, Mapping[str, float]], Row]:
    """An `observe` that takes one of a score's values as it is."""
    return lambda case, values: (values[name],)


@dataclass(frozen=True, kw_only=True)
class Statistic:
    """What one case contributes, and how the contributions are combined."""

    name: str
    """What a gate calls it."""
    about: str
    """Its meaning in a few words, for reports and `voxcheck list`."""
    observe: Callable[[Case, Mapping[str, float]], Row | list[Row]]
    """A case's row from its score's `values`, or a list with a row for each of its events. A
    KeyError means that the judge gave no such number."""
    estimator: Estimator = Rate()  # noqa: RUF009  (frozen)
    """How the rows of all cases become one value with an interval."""
    better: Literal["higher", "lower"] | None = "higher"
    """Which direction is an improvement, if either is."""
    range: tuple[float, float] = (0.0, 1.0)
    """Its lowest and highest possible values."""
    unit: Literal["share", "seconds", "Hz"] | None = None
    """For telling a limit that was meant in another unit. A range of 0 to 1 is a share anyway."""
    worst: Callable[[Case], Row] | None = None
    """The row for a case with no score. Without one, such a case is left out, and counted."""
    change: Callable[[float, float], str] | None = None
    """Names a move from one value to another, as in "15% faster". Such a metric is relative: a
    `max_regression` that is written as a percentage is a share of the baseline's value."""

    @property
    def best(self) -> float:
        """The value of a flawless model or judge; NaN if there is none."""
        return {"lower": self.range[0], "higher": self.range[1], None: math.nan}[self.better]

    def rows(self, case: Case, values: Mapping[str, float]) -> list[Row]:
        observed = self.observe(case, values)
        return observed if isinstance(observed, list) else [observed]


@dataclass(frozen=True, kw_only=True)
class Population:
    """Which cases a metric is taken over, and how they are sliced and paired."""

    counts: Callable[[Case], bool] = lambda case: True
    """Whether a case bears on it at all, as only flawed cases bear on recall."""
    needs: str = "at least one case"
    """What it takes to be defined, for the error when it is not."""
    spans: Callable[[Case, str], bool] = lambda case, column: False
    """Whether a case stands in every slice of a column, as a control does."""
    balanced_over: str | None = None
    """A column whose values weigh equally. Sliced by that column, the metric is a plain rate."""
    dimension: str | None = None
    """A task with several dimensions declares a metric of the same name for each."""
    partner: Callable[[Case], str | None] | None = None
    """The id of the case that one is held against. Its values are observed as `partner.NAME`."""
    worst_take: bool = False
    """Whether only the worst of a model's repeats counts."""


@dataclass(frozen=True, kw_only=True)
class JudgeRole:
    """Whether a metric rests on the judge or evaluates it. Qualification goes by this."""

    use: Use = "model"
    """Whether it measures the model under test or the judge."""
    labelled: bool = True
    """False for a judge metric that needs no labels, and so cannot qualify a judge."""
    judged: bool = True
    """False if it does not rest on the judge's answer, and so needs no qualification."""
    judge_error: str | None = None
    """The judge metric that says how far from its best a flawless model would measure."""
    tried_by: str | None = None
    """A judge metric that a qualification must gate, or it says nothing about this one."""
    vouched_by: Vouching | None = None
    """For each way that a judge can be wrong about it, the judge metrics that try that.

    A qualification must gate one of each. If it is empty, only planted faults vouch for it. If it
    is unset, it is `FLAGGING` in a task that has those metrics, and any judge metric otherwise.
    """
    is_flawed: Callable[[Case], bool] | None = None
    """For a judge metric over flawed and sound cases: which is which. It needs some of each."""
    over_constant: float | Callable[[Observed], tuple[float, float]] | None = None
    """For a judge metric: what the best constant answer gets, or else a function that gives the
    judge's lead over that answer, and the least that the lead could be."""

    @property
    def tries_judge(self) -> bool:
        """Whether it holds the judge's answers against labels."""
        return self.use == "judge" and self.labelled

    @property
    def rests_on_judge(self) -> bool:
        return self.use == "model" and self.judged


@dataclass(frozen=True, kw_only=True)
class Caveats:
    """What keeps a metric's value from being misread."""

    gated_with: str | None = None
    """A metric without which it misleads. Unless that has a blocking gate too, it cannot pass."""
    counts_misses: bool = True
    """False if a case could miss and leave it at its best. Its gate then excuses no miss."""
    shown_with: tuple["Metric", ...] = ()
    """Metrics whose values on the same cases are shown beside its own, such as a chance level."""
    naive: Mapping[str, Estimator] = field(default_factory=dict)
    """What judges that do not listen would get from the same rows, each under its name."""
    fewest_cases: Callable[[float], int] | None = None
    """How many cases it takes for a `max` to be more than noise. Fewer are inconclusive."""
    remark: Callable[[Observed], str] | None = None
    """What a reader should know beside its value, on one line or as a small table."""


@dataclass(frozen=True, kw_only=True)
class Metric(Caveats, JudgeRole, Population, Statistic):
    """A number over many cases, which a gate can set a threshold on.

    It takes the fields of its four bases as keywords. Most metrics need only those of `Statistic`.
    """

    @classmethod
    def rate(cls, name: str, about: str, of: str, **fields: Any) -> "Metric":
        """The share of cases whose value `of` is true. A case with no score counts against it."""
        worst = (float(fields.get("better") == "lower"),)
        return cls(name=name, about=about, observe=value(of), worst=lambda case: worst, **fields)

    @classmethod
    def mean(cls, name: str, about: str, of: str | None = None, **fields: Any) -> "Metric":
        """The mean of each case's value `of`, which by default has the metric's own name."""
        return cls(name=name, about=about, observe=value(of or name), estimator=Mean(), **fields)

    def percentile(self, percent: float) -> "Metric":
        """A percentile of its value for each case."""
        return self._of_each_case(float, Percentile(percent))

    def share(self, threshold: float, *, above: bool) -> "Metric":
        """The share of cases whose value lies beyond a threshold."""
        wanted = self.better == ("higher" if above else "lower")
        beyond = self._of_each_case(lambda v: v > threshold if above else v < threshold, Rate())
        return replace(
            beyond,
            range=(0.0, 1.0),
            unit=None,
            change=None,
            better="higher" if wanted else "lower",
            worst=lambda case: (float(not wanted),),
        )

    def _of_each_case(self, read: Callable[[float], float], estimator: Estimator) -> "Metric":
        if not self.estimator.has_tail:
            raise InputError(
                f"{self.name} is not a number for each case, so it has no tail. "
                "Remove percentile, share_above and share_below"
            )

        def alone(row: Row) -> Row:
            own = float(self.estimator.per_case(np.array([row], dtype=float))[0])
            return (own if math.isnan(own) else float(read(own)),)

        worst = self.worst
        return replace(
            self,
            observe=lambda case, values: [alone(row) for row in self.rows(case, values)],
            worst=worst and (lambda case: alone(worst(case))),
            estimator=estimator,
            judge_error=None,
            naive={},
            shown_with=(),
        )
