"""Cases and gates as tests. They show verdicts; the engine decides them."""

import shlex
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from voxcheck.assertions import Missed, NotMeasured
from voxcheck.core.case import Case
from voxcheck.core.run import GateRecord
from voxcheck.core.shard import Shard
from voxcheck.core.text import printable
from voxcheck.engine.jobs import GateCheck, Job
from voxcheck.plugin import _pytest_compat as compat
from voxcheck.plugin.flags import repeated_flags
from voxcheck.plugin.messages import ItemResult
from voxcheck.plugin.state import RUN
from voxcheck.plugin.worker import Worker
from voxcheck.readers.text import shown
from voxcheck.reports.failures import case_failure, gate_failure
from voxcheck.reports.text import bracketed, limits


def allure_of(config: pytest.Config) -> ModuleType | None:
    """Our part of Allure's report, if one is being recorded."""
    recording = getattr(config.option, "allure_report_dir", None)
    return import_module("voxcheck.plugin.allure") if recording else None


class VoxItem(pytest.Function):
    """A real Function, because fixtures, xdist and Allure all expect one."""

    noun: str

    def __init__(self, *, worker: Worker, job: Job, label: str, **arguments: Any) -> None:
        def test() -> None:
            worker.resolve(self, job)
            self.decide()

        name = job.item_name(self.noun, label)
        spec = compat.call_spec(name[len(self.noun) + 1 : -1])
        super().__init__(name, callobj=test, callspec=spec, originalname=self.noun, **arguments)
        self.worker = worker
        self.job = job
        self.result: ItemResult | None = None
        self.status: str | None = None
        """The word to show in place of PASSED."""

    def decide(self) -> None:
        raise NotImplementedError

    def is_in(self, shard: Shard) -> bool:
        return False

    def rerun_command(self, node: str) -> str:
        file, colons, rest = node.partition("::")
        target = shown(self.config.rootpath / file) + colons + rest
        return shlex.join(["pytest", target, *repeated_flags(self.config)])

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.job.name}::{self.name}"

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException]) -> Any:  # type: ignore[override]
        if isinstance(excinfo.value, Missed | NotMeasured):
            return str(excinfo.value)
        return super().repr_failure(excinfo)


class CaseItem(VoxItem):
    noun = "case"
    _marker = pytest.mark.vox_case

    def __init__(self, *, case: Case, **arguments: Any) -> None:
        super().__init__(label=case.id, **arguments)
        self.add_marker(self._marker)
        self.case = case
        self.position = 0
        """Its place among the selected cases."""

    def is_in(self, shard: Shard) -> bool:
        return shard.holds(self.case.id)

    def decide(self) -> None:
        job, worker = self.job, self.worker
        worker.look_ahead(job, self.position)
        record = worker.runner.case(job, self.case)
        self.result = ItemResult(cases=worker.unsent([record]))
        if allure := allure_of(self.config):
            allure.describe_case(self.config, job, record)
        if record.outcome == "hit":
            return
        self.user_properties += [("outcome", record.outcome), ("cause", record.cause)]
        # A judge that is right 95% of the time must be able to pass, so a gate has the last word.
        covering = [
            job.node("gate", check.name)
            for check in job.covering(self.case, record)
            if worker.is_selected(check)
        ]
        if covering:
            self.result.left_to = [] if self.config.stash[RUN].options.shard else covering
            self.status = "missed" if record.outcome == "miss" else "unscored"
            return
        self.result.failed_as, self.result.failed_case = record.outcome, record.node
        folders = self.config.rootpath, self.config.stash[RUN].folder
        text = case_failure(record, self.case.must_pass, self.rerun_command, folders)
        raise Missed(text) if record.outcome == "miss" else NotMeasured(text)


class GateItem(VoxItem):
    noun = "gate"

    def __init__(self, *, check: GateCheck, **arguments: Any) -> None:
        super().__init__(label=check.name, **arguments)
        self.add_marker(pytest.mark.vox_gate)
        self.check = check

    def judge(self) -> tuple[list[GateRecord], ItemResult]:
        """The verdicts, and what else was measured on the way to them."""
        gates, done = self.worker.runner.gate(self.job, self.check)
        return gates, ItemResult(qualifications={done.key: done} if done else {})

    def decide(self) -> None:
        gates, result = self.judge()
        cases = self.worker.runner.cases(self.job)
        self.result = result.model_copy(update={"cases": self.worker.unsent(cases), "gates": gates})
        self.result.uncovered = [
            record.node
            for case, record in zip(self.job.cases, cases, strict=True)
            if record.outcome != "hit" and not self.job.covering(case, record)
        ]
        self.user_properties += [each for gate in gates for each in _properties(gate)]
        if allure := allure_of(self.config):
            allure.describe_gate(self.config, self.job, gates, cases)
        if blocking := [gate for gate in gates if gate.blocks]:
            text = gate_failure(gates, self.rerun_command)
            failed = any(gate.verdict == "fail" for gate in blocking)
            raise Missed(text) if failed else NotMeasured(text)
        if any(gate.verdict != "pass" for gate in gates):
            self.status = "advisory"


def _properties(gate: GateRecord) -> list[tuple[str, object]]:
    """For JUnit XML. A slice's values follow each name."""
    names = ("verdict", "value", "low", "high", "n", "min", "max", "max_regression", "qualified")
    values = {**{name: getattr(gate, name) for name in names}, "limit": limits(gate)}
    # pytest escapes a property's value for XML, but not its name.
    place = printable(bracketed(gate.slice))
    return [(name + place, v) for name, v in values.items() if v is not None]
