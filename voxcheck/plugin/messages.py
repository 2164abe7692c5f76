"""What the processes that run tests tell the controller. With xdist, it collects nothing itself."""

from collections import defaultdict
from pathlib import Path

from pydantic import Field

from voxcheck.core.audit import FaultRecord
from voxcheck.core.run import (
    CallCounts,
    CaseRecord,
    GateRecord,
    QualificationRecord,
    Record,
    TaskRecord,
)
from voxcheck.engine.gates.qualification import JudgeStatus


class ItemResult(Record):
    """What one test measured."""

    cases: dict[str, str] = Field(default_factory=dict)
    """Lines of `cases.jsonl` that this process has not yet sent, by node."""
    gates: list[GateRecord] = Field(default_factory=list)
    qualifications: dict[str, QualificationRecord] = Field(default_factory=dict)
    """The qualifications that were needed, by the key of their task."""
    left_to: list[str] = Field(default_factory=list)
    """The gates to which a case that was no hit has left its verdict."""
    failed_as: str | None = None
    """The outcome of a case that failed its own test."""
    failed_case: str | None = None
    """Its node, if it is a suite's."""
    uncovered: list[str] = Field(default_factory=list)
    """A gate's cases that were no hit, and whose verdict is left to their own tests."""
    test: str | None = None
    """The node, if it is a plain test."""
    excused: bool = False
    """Whether an expected failure ended it before it had measured anything."""
    assertions: dict[str, str] = Field(default_factory=dict)
    """Lines of `cases.jsonl` for what plain tests put to judges, under keys that order them."""
    tasks: dict[str, TaskRecord] = Field(default_factory=dict)
    """The tasks of those lines, which are not known at collection."""
    fault: FaultRecord | None = None
    """In an audit, the one that this test planted."""
    warnings: list[str] = Field(default_factory=list)

    def add_measured(self, other: "ItemResult") -> None:
        self.assertions |= other.assertions
        self.tasks |= other.tasks
        self.qualifications |= other.qualifications


class Outcome(Record):
    """What a plain test leaves for its gate, which may run on another worker."""

    record: CaseRecord
    result: ItemResult
    judges: list[JudgeStatus]


class Collected(Record):
    """Everything that could have run, selected or not."""

    files: list[str]
    tasks: list[TaskRecord]
    gates: list[str]
    cases: list[str]
    tests: list[str] = Field(default_factory=list)
    overrides: set[str] = Field(default_factory=set)
    """Those of `--vox-model` and `--vox-judge TASK` that apply to a suite."""
    misnamed: list[str] = Field(default_factory=list)
    """Files that look like suites, and that pytest did not take for any."""
    baseline: str | None = None
    work: str = ""
    """A hash of what is measured and how, which all shards of a run must agree on."""
    problems: list[str]
    warnings: list[str]


class CallSummary(Record):
    """What one process asked of the back ends."""

    calls: dict[str, CallCounts]
    reused: dict[str, set[str]]
    overrides: set[str]
    warnings: list[str]


def read_summaries(scratch: Path) -> list[CallSummary]:
    return [
        CallSummary.model_validate_json(file.read_bytes()) for file in scratch.glob("summary-*")
    ]


def merged_calls(summaries: list[CallSummary]) -> dict[str, CallCounts]:
    calls: dict[str, CallCounts] = defaultdict(CallCounts)
    for summary in summaries:
        for label, counts in summary.calls.items():
            calls[label].merge(counts)
    for label, counts in calls.items():
        counts.stored = len({key for summary in summaries for key in summary.reused.get(label, ())})
    return dict(sorted(calls.items()))
