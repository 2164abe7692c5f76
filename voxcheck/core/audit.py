"""The saved record of an audit: which planted faults each suite's gates caught."""

from typing import Any, Literal

from pydantic import Field

from voxcheck.core.run import CallCounts, Record

FORMAT = 1


class Suggestion(Record):
    """A task entry and a gate that passed on the clean cases, and failed on the broken ones."""

    name: str
    """One that the suite does not have yet."""
    task: str
    entry: dict[str, Any]
    metric: str
    limits: dict[str, float]


class Example(Record):
    """One broken case. `source` and `broken` are names of audio files, or else are text."""

    case: str
    source: str
    broken: str
    is_audio: bool = True
    start: float | None = None


class FaultRecord(Record):
    """One fault in one suite."""

    suite: str
    fault: str
    outcome: Literal["caught", "missed", "not applicable"]
    caught: bool | None = None
    """None if it does not apply."""
    gates: list[str] = Field(default_factory=list)
    """Those that turned red, as `task::gate`."""
    strength: float
    mildest: float | None = None
    """The mildest strength that was caught. For a miss, it is above the usual one."""
    cases: int = 0
    """The size of the sample."""
    broken: int = 0
    """How many of those it applies to."""
    share: float | None = None
    """The share of the sample that was broken when the first gate failed."""
    note: str = ""
    advice: Suggestion | None = None
    yaml: str | None = None
    """The advice, as lines to put under the suite's `tasks`."""
    example: Example | None = None


class Audit(Record):
    """`audit.json`."""

    format: int = FORMAT
    voxcheck: str
    seed: int
    faults: list[FaultRecord]
    required: list[str]
    problems: list[str]
    """What fails the audit."""
    warnings: list[str]
    calls: dict[str, CallCounts]
