"""Under `--vox-audit` a suite is collected as one test for each fault."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import pytest

from voxcheck.assertions import Missed, NotMeasured
from voxcheck.core.errors import Unscored
from voxcheck.engine.audit.auditor import AUDITED, Auditor
from voxcheck.engine.jobs import Job
from voxcheck.engine.plan.planner import plan_suite
from voxcheck.plugin.items import VoxItem
from voxcheck.plugin.messages import ItemResult
from voxcheck.plugin.state import RUN
from voxcheck.plugin.worker import Worker
from voxcheck.reports.audit import advice_yaml

EVERY_FAULT = "all"


def audit_items(parent: pytest.Collector, worker: Worker, jobs: list[Job]) -> Iterator[pytest.Item]:
    """None for a suite that only tries judges."""
    if all(
        job.tries_judge and not any(c.metric.use == "model" for c in job.checks) for job in jobs
    ):
        return
    name, options = jobs[0].suite, parent.config.stash[RUN].options
    suite = worker.suites[name]

    def plan(tasks: Mapping[str, Any]) -> list[Job]:
        return plan_suite(
            replace(suite, tasks=tasks), parent.path, name, worker.specs.overrides
        ).jobs

    auditor = Auditor(
        jobs=jobs,
        entries=suite.tasks,
        plan=plan,
        runner=lambda: worker.runner,
        size=options.audit_sample,
        seed=options.audit_seed,
    )
    for fault in AUDITED:
        yield FaultItem.from_parent(parent, worker=worker, auditor=auditor, fault=fault)


class FaultItem(VoxItem):
    noun = "audit"

    def __init__(self, *, auditor: Auditor, fault: str, **arguments: Any) -> None:
        # It stands for the whole suite, so it has no variant in its name.
        job = replace(auditor.jobs[0], variant={}, checks=[])
        super().__init__(job=job, label=fault, **arguments)
        self.auditor, self.fault = auditor, fault

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, 0, self.name

    def decide(self) -> None:
        for job in self.auditor.jobs:
            self.worker.resolve(self, job)
        try:
            record = self.auditor.audit(AUDITED[self.fault])
        except Unscored as error:
            raise NotMeasured(str(error)) from None
        record.yaml = advice_yaml([record]) or None
        self.result = ItemResult(fault=record, warnings=list(self.auditor.warnings()))
        self.user_properties += [("outcome", record.outcome), ("gates", ", ".join(record.gates))]
        if record.outcome == "not applicable":
            pytest.skip(record.note)
        if record.outcome == "missed":
            if {self.fault, EVERY_FAULT} & set(self.config.stash[RUN].options.audit_require):
                wording = AUDITED[self.fault].describe(record.strength)
                raise Missed(f"{self.fault} must be caught, but no gate fails with {wording}")
            self.status = "missed"
