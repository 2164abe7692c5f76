"""A suite that has been read and checked: what to measure, with what, against which limits."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from voxcheck.backends.function import Function
from voxcheck.core.backend import Backend
from voxcheck.core.case import Case, spelt
from voxcheck.core.gate import Gate
from voxcheck.core.metric import Metric, Use
from voxcheck.core.mode import Mode
from voxcheck.core.run import CaseRecord, TaskRecord
from voxcheck.core.settings import Settings
from voxcheck.core.task import Judge, Task
from voxcheck.core.text import printable
from voxcheck.engine.store.encoding import described, digest

Versions = Mapping[str, str | None]
"""For each service, the version whose answers are wanted; None if it does not say."""
Records = Mapping[str, CaseRecord]
Measure = Callable[["Job", Versions], Awaitable[Records]]
Scope = Mapping[str, tuple[str, ...]]
"""For each facet, such as `language`, the values that a qualification vouches for."""
PLANTED = "planted"


@dataclass(frozen=True, eq=False)
class Slice:
    """The cases on which a gate gives one verdict."""

    values: Mapping[str, str]
    metric: Metric
    cases: tuple[Case, ...]


@dataclass(frozen=True, eq=False)
class GateCheck:
    """A gate on one variant."""

    name: str
    gate: Gate
    slices: tuple[Slice, ...]
    unlabelled: int = 0
    """Cases left out because a judge cannot be tried on them."""
    against: "Job | None" = None
    """The variant that stands in for the baseline."""
    on_curve: bool = False
    """Whether it only reports a metric that a gate holds at another channel condition."""

    @property
    def metric(self) -> Metric:
        return self.slices[0].metric

    def covers(self, case: Case, record: CaseRecord) -> bool:
        """Whether its verdict speaks for a miss on this case."""
        metric = self.metric
        relevant = metric.tries_judge if record.use == "judge" else metric.rests_on_judge
        shows = record.counted_by in (None, metric.name) and metric.counts_misses
        return (
            relevant and shows and (self.on_curve or not self.gate.advisory) and self.counts(case)
        )

    def counts(self, case: Case) -> bool:
        return case.id in self._ids

    @cached_property
    def _ids(self) -> set[str]:
        return {case.id for part in self.slices for case in part.cases}


@dataclass(frozen=True, eq=False)
class Model:
    backend: Backend
    mode: Mode
    repeats: int = 1


@dataclass(frozen=True, eq=False, kw_only=True)
class Judging:
    """A task with its settings and its judge: the thing that a qualification vouches for."""

    kind: str
    task: Task
    judge: Judge
    label: str
    repeats: int = 1
    fixed: bool = False
    """Whether the model's output is itself the answer, so that no judge can be wrong about it."""

    @property
    def runs_model(self) -> bool:
        """Whether it is a user's task that overrides `produce`, and so shares no output."""
        return type(self.task).produce is not Task.produce

    @cached_property
    def tried(self) -> "Judging":
        """The judge as its qualification tries it, which may be on another task."""
        if (other := self.task.qualified_as()) is None:
            return self
        return replace(self, kind=other[0], task=other[1])


@dataclass(eq=False, kw_only=True)
class Job:
    """One variant of one task of a suite."""

    suite: str
    name: str
    variant: Mapping[str, Any]
    judging: Judging
    model: Model | None
    cases: tuple[Case, ...]
    inputs: dict[str, Case] = field(default_factory=dict)
    """By id, what the model is given where that is not this task's own reading of the case."""
    checks: list[GateCheck] = field(default_factory=list)
    qualified_by: str | None = None
    qualification: "Job | None" = None
    """This job's judge, on the cases and gates that `qualified_by` names.

    With `planted` it is the task's built-in set, which can tell a bad model from a bad judge.
    """
    scope: Scope = field(default_factory=dict)
    """What its entry declares. In a qualification, the rest follows from its cases. In a job that
    is qualified, `category` names the categories that its gates mean."""
    qualifies: str | None = None
    """In a qualification, the job that it serves."""
    unqualified: str | None = None
    timed: bool = False
    """Whether the suite gates the model's speed, so that no stored output will do."""
    planting: Callable[[Case], Case] | None = None
    """Breaks each finished case before any channel and the judge."""
    whole: "Job | None" = None
    """If it is a sample, the job that it was drawn from."""

    def use(self, case: Case) -> Use:
        """Whether this case tests the model or the judge."""
        only_judge = bool(self.checks) and all(check.metric.use == "judge" for check in self.checks)
        labelled = self.judging.task.is_labelled(case)
        return "judge" if self.tries_judge and (labelled or only_judge) else "model"

    @cached_property
    def tries_judge(self) -> bool:
        on_judge = any(check.metric.tries_judge for check in self.checks)
        judges_model = any(check.metric.use == "model" for check in self.checks)
        return on_judge or not (judges_model or self.model)

    @cached_property
    def tried(self) -> "Job":
        """Its own cases under the task on which its judge is tried."""
        if (judging := self.judging.tried) is self.judging:
            return self
        cases = tuple(map(judging.task.prepare, self.cases))
        inputs = {case.id: self.inputs.get(case.id, case) for case in self.cases}
        return replace(self, judging=judging, cases=cases, inputs=inputs, checks=[])

    def covering(self, case: Case, record: CaseRecord) -> list[GateCheck]:
        """The gates to which a case that was no hit may leave its verdict."""
        if case.must_pass:
            return []
        if all(check.gate.advisory for check in self.checks):  # the task is only to be reported
            return self.checks
        return [check for check in self.checks if check.covers(case, record)]

    def deciding_metrics(self) -> list[Metric]:
        """Those that rest on the judge: the gated ones, or else the first on each dimension."""
        gated = (part.metric for check in self.checks for part in check.slices)
        if named := {(each.name, each.dimension): each for each in gated if each.rests_on_judge}:
            return list(named.values())
        offered = [each for each in self.judging.task.metrics() if each.rests_on_judge]
        flagging = [each for each in offered if each.judge_error and each.vouched_by != ()]
        return list({each.dimension: each for each in reversed(flagging or offered)}.values())

    def with_judge(self, judge: Judge) -> None:
        """Use this judge, in the form that the gates need, here and in the qualification."""
        gated = [(part.metric, part.cases) for check in self.checks for part in check.slices]
        self.judging = replace(self.judging, judge=judge.for_gates(gated))
        if self.qualification:
            self.qualification.judging = self.judging.tried

    def item_name(self, noun: str, name: str) -> str:
        """`case[greeting]`, or `gate[wer-judge=whisper:base]` in a sweep."""
        text = "-".join([name, *(f"{key}={spelt(v)}" for key, v in self.variant.items())])
        # Backslashes are doubled as pytest doubles them, since Allure reads ids as escaped text.
        return noun + "[" + printable(text.replace("\\", "\\\\")) + "]"

    def node(self, noun: str, name: str) -> str:
        return f"{self.suite}::{self.name}::{self.item_name(noun, name)}"

    @property
    def names(self) -> dict[str, Any]:
        """What each of its records begins with."""
        return {"suite": self.suite, "task": self.name, "variant": dict(self.variant)}

    @cached_property
    def record(self) -> TaskRecord:
        judging, model = self.judging, self.model
        method, backend = (
            judging.judge.method(judging.task),
            getattr(judging.judge, "backend", None),
        )
        return TaskRecord(
            **self.names,
            kind=judging.kind,
            settings=described(judging.task),
            model=model.backend.label if model else None,
            model_settings={**described(model.backend), "repeats": model.repeats}
            if model
            else None,
            mode=model.mode.name if model else None,
            judge=judging.label,
            judge_settings={
                **described(judging.judge),
                "repeats": judging.repeats,
                "method": None if method is None else digest(method)[:12],
            },
            judge_code=backend.code() if isinstance(backend, Function) else None,
            at_default=[*_at_default(judging.task), *_at_default(judging.judge)],
            cases=len(self.cases),
        )


def _at_default(settings: Settings) -> list[str]:
    fields = type(settings).model_fields.items()
    return [
        name
        for name, each in fields
        if getattr(settings, name) == each.get_default(call_default_factory=True)
        or (name not in settings.model_fields_set and not each.is_required())
    ]
