"""The `measure` task: numbers that your own function computes, such as an in-house MOS."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from operator import itemgetter
from statistics import fmean
from typing import Any, Literal, Self

from pydantic import Field, PrivateAttr, field_validator

from voxcheck.core.case import Case
from voxcheck.core.errors import InputError, Unreadable
from voxcheck.core.metric import Metric
from voxcheck.core.mode import Mode
from voxcheck.core.pictures import Chart, Variants, distribution
from voxcheck.core.questions import Question, ScaleQuestion
from voxcheck.core.score import Score
from voxcheck.core.settings import Number, Settings, read_number
from voxcheck.core.task import Task
from voxcheck.modes.speed import SPEED
from voxcheck.readers.ratings import RATINGS
from voxcheck.tasks.judges import Delegate
from voxcheck.tasks.shared.agreement import labels
from voxcheck.tasks.shared.agreement.metrics import (
    agreement_metrics,
    agreement_vouching,
    people_values,
)
from voxcheck.tasks.shared.agreement.scale import Scale

_UNNAMED = "value"
_TAKEN = {"self_agreement", *(each.name for each in (*SPEED, *agreement_metrics("", Scale())))}


class Quantity(Settings):
    """What is known of one number."""

    range: tuple[Number | None, Number | None] = (None, None)
    """`[lowest, highest]`, with null for an open end. A number outside leaves the case unscored."""
    better: Literal["higher", "lower"] | None = None
    """`higher` or `lower`. If unset, `max_regression` limits a change in either direction."""
    miss_below: Number | None = None
    """A case fails if the number of any turn is below this."""
    miss_above: Number | None = None
    """A case fails if the number of any turn is above this."""

    @field_validator("range", mode="before")
    @classmethod
    def _read_range(cls, given: Any) -> Any:
        if not isinstance(given, list | tuple) or len(given) != 2:
            raise ValueError("write it as [least, most], with null for an open end")
        low, high = (
            None if end in (None, -math.inf, math.inf) else read_number(end) for end in given
        )
        if low is not None and high is not None and low >= high:
            raise ValueError(f"{low:g} is not below {high:g}. Write the least first")
        return low, high

    @property
    def ends(self) -> tuple[float, float]:
        low, high = self.range
        return -math.inf if low is None else low, math.inf if high is None else high

    def miss(self, number: float) -> str | None:
        if self.miss_below is not None and number < self.miss_below:
            return f"{number:.4g}, below {self.miss_below:g}"
        if self.miss_above is not None and number > self.miss_above:
            return f"{number:.4g}, above {self.miss_above:g}"
        return None


class Measure(Quantity, Task):
    """The answer is a number, a mapping of names to numbers, or a list with one for each turn."""

    labels = (labels.DEFECT, labels.BASELINE, RATINGS)
    backend_judges = (Delegate,)

    numbers: dict[str, Quantity | None] = Field(default_factory=dict)
    """The names of the numbers, each with settings of its own. Default: those that gates name."""
    _names: tuple[str, ...] = PrivateAttr((_UNNAMED,))

    def for_suite(self, mode: Mode | None, gated: Sequence[str]) -> Self:
        task = super().for_suite(mode, gated)
        named = self.numbers or dict.fromkeys(name for name in gated if name not in _TAKEN)
        if taken := sorted({*_TAKEN, "speech_seconds"} & set(named)):
            raise InputError(f"{taken[0]!r} has a meaning already. Rename that number")
        task._names = tuple(named) or (_UNNAMED,)
        return task

    def metrics(self) -> Sequence[Metric]:
        own = [_mean(name, self._quantity(name)) for name in self._names]
        return own + [m for name, scale in self._scales() for m in agreement_metrics(name, scale)]

    @classmethod
    def charts(cls, variants: Variants) -> Iterable[Chart]:
        cases = (case for each in variants.values() for case in each)
        for name in dict.fromkeys(name for case in cases for name in case.evidence):
            yield from distribution(name, name, variants, itemgetter(name))

    def questions(self) -> Sequence[Question]:
        return [
            ScaleQuestion(name, f"Rate its {name.replace('_', ' ')}.", scale.low, scale.high)
            for name, scale in self._scales()
        ]

    def prepare(self, case: Case) -> Case:
        return labels.with_labels(case, dict(self._scales()))

    def blind(self, case: Case) -> Case:
        return labels.without_labels(case)

    def score(self, case: Case, answer: Any) -> Score:
        turns = [self._read(each) for each in (answer if isinstance(answer, list) else [answer])]
        if isinstance(answer, list) and (
            not turns or len(turns) != (len(case.judged) or len(turns))
        ):
            raise Unreadable(f"it lists {len(turns)} numbers for {len(case.judged)} turn(s)")
        values = {n: fmean(t[n] for t in turns) for n in turns[0] if all(n in t for t in turns)}
        own = {name: values[name] for name in self._names if name in values}
        found = ((name, self._quantity(name).miss(turn[name])) for name in own for turn in turns)
        misses = [f"{name} is {miss}" for name, miss in found if miss]
        scales = {name: scale for name, scale in self._scales() if name in own}
        disputes = (labels.disagreement(case, name, own[name], scales[name]) for name in scales)
        return Score(
            values=values | people_values(case, scales),
            declined={
                name: f"the answer has no {name!r}, only {', '.join(values) or 'other things'}"
                for name in self._names
                if name not in own
            },
            model_miss="; ".join(misses) or None,
            judge_miss="; ".join(filter(None, disputes)) or None,
            badness=len(misses),
            evidence=own,
        )

    def _read(self, answer: Any) -> dict[str, float]:
        """Numbers that no gate names are kept too, for a later run that does gate them."""
        if not isinstance(answer, Mapping):
            if len(self._names) > 1:
                raise Unreadable(f"it is one number. Return a dict of {', '.join(self._names)}")
            answer = {self._names[0]: answer}
        numbers = {}
        for name, given in answer.items():
            with suppress(ValueError):
                numbers[name] = float(given) if isinstance(given, bool) else read_number(given)
            low, high = self._quantity(name).ends
            if name in self._names and not low <= numbers.get(name, math.nan) <= high:
                raise Unreadable(f"{name} is {given!r:.60}, not a number from {low:g} to {high:g}")
        return numbers

    def _quantity(self, name: str) -> Quantity:
        stated = {
            key: value
            for key, value in self.numbers.get(name) or ()
            if value not in (None, (None, None))
        }
        return self.model_copy(update=stated) if stated else self

    def _scales(self) -> Iterator[tuple[str, Scale]]:
        """The numbers that people's ratings can be held against."""
        for name in self._names:
            quantity = self._quantity(name)
            if quantity.better != "lower" and all(map(math.isfinite, quantity.ends)):
                yield name, Scale(*quantity.ends)


def _mean(name: str, quantity: Quantity) -> Metric:
    worst = {"higher": quantity.ends[0], "lower": quantity.ends[1], None: math.nan}[quantity.better]
    is_scale = all(map(math.isfinite, quantity.ends))
    return Metric.mean(
        name,
        "the mean of a number that the function returns",
        better=quantity.better,
        range=quantity.ends,
        worst=(lambda case: (worst,)) if math.isfinite(worst) else None,
        dimension=name,
        vouched_by=agreement_vouching(Scale(*quantity.ends) if is_scale else Scale()),
    )
