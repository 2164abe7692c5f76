"""The `vox_cases` marker: an ordinary test for each case, and a gate on the share that pass."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pytest

from voxcheck.core.case import Case
from voxcheck.core.degrading import channels_of
from voxcheck.core.errors import InputError, blamed
from voxcheck.core.gate import Gate
from voxcheck.core.run import GateRecord
from voxcheck.core.suite import Suite
from voxcheck.engine.gates.qualification import JudgeStatus
from voxcheck.engine.gates.slices import make_checks
from voxcheck.engine.jobs import Job, Judging
from voxcheck.plugin import _pytest_compat as compat
from voxcheck.plugin.items import GateItem
from voxcheck.plugin.messages import ItemResult, Outcome
from voxcheck.plugin.state import MARKER
from voxcheck.plugin.worker import Worker
from voxcheck.readers.cases import read_suite_cases
from voxcheck.tasks import task_class
from voxcheck.tasks.judges import Recorded

_CASE, _METRIC, _KIND = "case", "pass_rate", "criterion"
_OF_THE_TESTS = (MARKER, "parametrize", "usefixtures", "xfail", "hypothesis")
"""Marks that a gate does not take over from its tests."""


@dataclass(eq=False, kw_only=True)
class FunctionJob(Job):
    """A test function as a task whose criterion is that the test passes."""

    function: str
    """Its node, without parameters."""
    nodes: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, item: pytest.Function, suite: str) -> "FunctionJob":
        function = item.nodeid.removesuffix(item.name) + item.originalname
        task = task_class(_KIND).parse({_KIND: "the test passes"})
        return cls(
            suite=suite,
            name=function.partition("::")[2],
            variant={},
            judging=Judging(kind=_KIND, task=task, judge=Recorded(), label="pytest"),
            model=None,
            cases=(),
            function=function,
        )

    def item_name(self, noun: str, name: str) -> str:
        return f"{noun}[gate-{name}]"

    def node(self, noun: str, name: str) -> str:
        return self.item_name(self.function, name) if noun == "gate" else self.nodes[name]


class PassRateItem(GateItem):
    """Its tests have all run by the time that it does: those that were not selected, unseen."""

    def __init__(self, *, tests: Sequence[pytest.Function], **arguments: Any) -> None:
        # Under the function's name, so that naming the function selects it too.
        self.noun = tests[0].originalname
        super().__init__(fixtureinfo=compat.fixture_info(None), **arguments)
        self.tests = dict(zip(tests, self.job.cases, strict=True))
        for mark in tests[0].own_markers:
            if mark.name not in _OF_THE_TESTS and all(mark in t.own_markers for t in tests):
                compat.add_mark(self, mark)

    def reportinfo(self) -> Any:
        return *next(iter(self.tests)).reportinfo()[:2], self.name

    def judge(self) -> tuple[list[GateRecord], ItemResult]:
        result, judges = ItemResult(), []
        for test in self.tests:
            outcome = Outcome.model_validate_json(self.worker.outcome_file(test).read_bytes())
            self.worker.runner.adopt(self.job, outcome.record)
            result.add_measured(outcome.result)
            judges += outcome.judges
        # The test is no judge to be qualified, so the gate rests on those that it used.
        return self.worker.runner.gate(self.job, self.check, JudgeStatus.weakest(judges))[0], result


def read_marker(mark: pytest.Mark, metafunc: pytest.Metafunc) -> list[Case]:
    if _CASE not in metafunc.fixturenames:
        raise InputError(f"the test has no argument named {_CASE!r}. Add one")
    suite, _ = _arguments(mark)
    if "voice_model" in metafunc.fixturenames:
        # A corpus is then read as text to be spoken, as it is for a suite that has a model.
        suite = replace(suite, model="voice_model")
    cases = read_suite_cases(suite, metafunc.definition.path)
    for place, case in cases.items():
        with blamed(place):
            channels_of(case, {})
    return list(cases.values())


def make_gate(mark: pytest.Mark, tests: Sequence[pytest.Function]) -> PassRateItem | None:
    if (gate := _arguments(mark)[1]) is None:
        return None
    first = tests[0]
    worker = Worker.of(first.config)
    job = FunctionJob.of(first, worker.name_of(first.path))
    job.cases = tuple(map(_case_of, tests))
    job.nodes = {case.id: test.nodeid for case, test in zip(job.cases, tests, strict=True)}
    if job.node("gate", _METRIC) in job.nodes.values():
        raise InputError(f"the case id gate-{_METRIC} is the gate's own. Rename the case")
    job.checks = [check := make_checks(_METRIC, gate, [job])[job]]
    worker.adopt(job, first.path)
    assert first.parent is not None
    return PassRateItem.from_parent(first.parent, worker=worker, job=job, check=check, tests=tests)


def _arguments(mark: pytest.Mark) -> tuple[Suite, Gate | None]:
    def vox_cases(
        cases: Any, *, pass_rate: Any = None, role: str | None = None, agent_channel: Any = None
    ) -> tuple[Suite, Gate | None]:
        suite = Suite(cases=cases, tasks={}, role=role, agent_channel=agent_channel)
        return suite, None if pass_rate is None else _gate(pass_rate)

    try:
        inspect.signature(vox_cases).bind(*mark.args, **mark.kwargs)
    except TypeError as error:
        raise InputError(f"{error}. It takes cases, pass_rate, role and agent_channel") from None
    return vox_cases(*mark.args, **mark.kwargs)


def _gate(stated: Any) -> Gate:
    with blamed(_METRIC):
        gate = Gate.parse(stated if isinstance(stated, Gate | Mapping) else {"min": stated})
    if gate.metric not in (None, _METRIC):
        raise InputError(f"{_METRIC}: tests have no other metric. Remove `metric`")
    return gate


def _case_of(test: pytest.Function) -> Case:
    """Other parameters are columns too, and a case's tests under them are not independent."""
    others: dict[str, Any] = dict(test.callspec.params)
    case: Case = others.pop(_CASE)
    if not others:
        return case
    return replace(case, id=test.callspec.id, group=case.group or case.id).with_tags(**others)
