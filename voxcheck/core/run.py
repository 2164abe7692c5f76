"""The saved record of a run, from which every report is made."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from voxcheck.core.case import Case, Turn, spelt
from voxcheck.core.metric import Use
from voxcheck.core.score import Fault, Mark
from voxcheck.core.timeline import CallEvent

FORMAT = 1
HIDDEN = "(hidden)"
"""What a record has in place of a secret."""

Verdict = Literal["pass", "fail", "inconclusive"]
Outcome = Literal["hit", "miss", "unscored"]


def variant_name(*values: Mapping[str, Any]) -> str:
    pairs = {key: spelt(value) for each in values for key, value in each.items()}
    return ", ".join(f"{key}={value}" for key, value in pairs.items())


class Record(BaseModel):
    def model_dump_json(self, **options: Any) -> str:
        """Half a surrogate pair, from a cut-off emoji or an odd file name, is written as `?`."""
        try:
            return super().model_dump_json(**options)
        except ValueError:
            text = json.dumps(self.model_dump(), ensure_ascii=False, default=list)
            mended = self.model_validate(json.loads(text.encode(errors="replace")))
            return BaseModel.model_dump_json(mended, **options)


class OfTask(Record):
    """A record that belongs to one variant of one task."""

    suite: str
    task: str
    variant: dict[str, Any]

    @property
    def key(self) -> str:
        """The same for every record of that variant."""
        return json.dumps([self.suite, self.task, self.variant], sort_keys=True)


# A run has several of these two for each case, and a pydantic model takes ten times the memory.
@dataclass(frozen=True, kw_only=True, slots=True)
class AudioRecord:
    digest: str | None = None
    """None if the audio could not be read."""
    seconds: float | None = None
    path: str | None = None
    """A recording's path from pytest's root folder."""
    kept: str | None = None
    """The path, from the run's own folder, of audio that exists nowhere else."""
    channel: int | None = None
    start: float | None = None
    end: float | None = None
    """With `start`, the audio is only this part of the file, whose digest `digest` is. Without
    `channel` it is the mean of the file's channels."""

    def file(self, root: Path, run_folder: Path) -> Path | None:
        if self.kept is not None:
            return run_folder / self.kept
        return None if self.path is None else root / self.path


@dataclass(frozen=True, kw_only=True, slots=True)
class TurnRecord:
    role: str | None = None
    text: str | None = None
    audio: AudioRecord | None = None
    start: float | None = None
    end: float | None = None
    """Its seconds on a call's clock."""
    brief: bool = False


class SideRecord(BaseModel):
    """One lane of a call. It begins at 0 s, so a file that starts late has a `start` below 0."""

    role: str
    channel: int
    """The number that marks know it by."""
    audio: AudioRecord


class TakeRecord(BaseModel):
    """A take other than the worst."""

    cause: str | None
    """Why it missed. None for a hit."""
    turns: list[TurnRecord]
    sides: list[SideRecord]
    marks: list[Mark]
    timeline: list[CallEvent]


class CaseRecord(OfTask):
    """A line of `cases.jsonl`: one case under one variant of one task."""

    id: str
    outcome: Outcome
    cause: str | None
    fault: Fault | None = None
    use: Use = "model"
    """Whose miss a miss is."""
    node: str = ""
    """The pytest id that reruns it."""
    counted_by: str | None = None
    """The only metric whose gate speaks for this miss."""
    group: str | None = None
    role: str | None = None
    """Whose turns were judged."""
    tags: dict[str, Any] = Field(default_factory=dict)
    turns: list[TurnRecord] = Field(default_factory=list)
    baseline_turns: list[TurnRecord] = Field(default_factory=list)
    baseline_sides: list[SideRecord] = Field(default_factory=list)
    """These two are the same case in the baseline, with audio and text where those differ."""
    baseline_values: dict[str, float] = Field(default_factory=dict)
    """Its `values` there, if either of them is given."""
    sides: list[SideRecord] = Field(default_factory=list)
    timeline: list[CallEvent] = Field(default_factory=list)
    log: str | None = None
    """These two are a live call's."""
    reference: AudioRecord | None = None
    clips: dict[str, AudioRecord] = Field(default_factory=dict)
    """The audio in its other columns, under names such as `candidates 2`."""
    answer: Any = None
    values: dict[str, float] = Field(default_factory=dict)
    declined: dict[str, str] = Field(default_factory=dict)
    badness: float = 0.0
    marks: list[Mark] = Field(default_factory=list)
    evidence: dict[str, Any] = Field(default_factory=dict)
    other_takes: list[dict[str, float]] = Field(default_factory=list)
    """With a model's `repeats`, the values of the takes other than this, the worst."""
    other_answers: list[Any] = Field(default_factory=list)
    takes: list[TakeRecord] = Field(default_factory=list)
    """Those other takes in full, if some takes hit and some did not."""
    judged: bool = True
    input: str | None = None
    """A hash of what the model was given, by which a baseline's cases are paired."""
    material: dict[str, str] = Field(default_factory=dict)
    """Its stated language, its bandwidth and the like, where a qualification's scope matters."""
    judged_by: dict[str, list[str]] = Field(default_factory=dict)
    """For each back end that the judge asked, the versions that answered."""

    def model_post_init(self, context: Any, /) -> None:
        # pydantic's note of which fields were given is half of a record's memory, and is not used.
        object.__setattr__(self, "__pydantic_fields_set__", _CASE_FIELDS)

    def case(self) -> Case:
        """The case as a metric needs it, without its audio."""
        turns = tuple(Turn(role=t.role, text=t.text, brief=t.brief) for t in self.turns)
        return Case(self.id, turns, group=self.group, role=self.role, tags=self.tags)

    def line(self) -> str:
        """As JSON in ASCII, so that no reader takes a character of a transcript for a line end."""
        return self.model_dump_json(ensure_ascii=True)


_CASE_FIELDS = set(CaseRecord.model_fields)


class Lead(BaseModel):
    """A case to look at first."""

    id: str
    why: str
    node: str


class Regression(BaseModel):
    """A comparison with a baseline. `value` is how much worse it got, so less than 0 is better."""

    against: str
    baseline: float
    value: float
    low: float | None
    high: float | None
    pairs: int | None
    """None if the samples were compared as wholes."""


class GateRecord(OfTask):
    """The verdict of one gate on one slice of one variant."""

    gate: str
    metric: str
    slice: dict[str, str]
    dimension: str | None = None
    value: float | None = None
    low: float | None = None
    high: float | None = None
    n: int = 0
    """The cases that bear on it, whether or not they were scored."""
    groups: int = 0
    beside: dict[str, float] = Field(default_factory=dict)
    """Other metrics on the same cases, by which to read `value`."""
    unscored: int = 0
    failed: int = 0
    min: float | None = None
    max: float | None = None
    max_regression: float | None = None
    regression: Regression | None = None
    confident: bool = False
    corrected: bool = False
    labels: int = 0
    """The labelled cases by which `value`, `low` and `high` are corrected."""
    every_take: bool = False
    beat_naive: bool = False
    advisory: bool = False
    percentile: float | None = None
    share_above: float | None = None
    share_below: float | None = None
    allow_unscored: float = 0.0
    allow_failed: float = 0.0
    cannot_fail: bool = False
    """Whether even the metric's worst value meets its limits."""
    verdict: Verdict
    reason: str
    use: Use = "model"
    unchecked: bool = False
    """Whether it rests on a judge that nobody checked or excused."""
    qualified: bool | None = None
    qualified_by: str | None = None
    unqualified: str | None = None
    """The suite's reason for going without a qualification."""
    tried_on: str | None = None
    """One line on its judge's qualification: the cases, the figures and the scope."""
    warnings: list[str] = Field(default_factory=list)
    naive: dict[str, float | None] = Field(default_factory=dict)
    """The values of judges that do not listen."""
    notes: list[str] = Field(default_factory=list)
    worst: list[Lead] = Field(default_factory=list)
    node: str = ""

    @property
    def blocks(self) -> bool:
        return self.verdict != "pass" and not self.advisory


class QualificationRecord(OfTask):
    """The trial of the judge of one variant of one task."""

    qualified_by: str
    gates: list[GateRecord]


class TaskRecord(OfTask):
    """What was measured with what, for one variant of one task."""

    kind: str
    settings: dict[str, Any]
    model: str | None
    model_settings: dict[str, Any] | None
    mode: str | None = None
    judge: str
    judge_settings: dict[str, Any]
    judge_code: str | None = None
    """A hash of the code that a user's function can reach."""
    at_default: list[str] = Field(default_factory=list)
    """The settings of the task and its judge that have their default values."""
    cases: int

    @property
    def model_name(self) -> str | None:
        """With its version, its checkpoint and whatever else is set."""
        unset = {"use": self.model, "name": (self.model or "").partition(":")[2], "repeats": 1}
        settings = (self.model_settings or {}).items()
        stated = {k: v for k, v in settings if v not in (None, {}, [], unset.get(k))}
        return f"{self.model} ({variant_name(stated)})" if stated else self.model


class CallCounts(BaseModel):
    """What one back end was asked."""

    made: int = 0
    stored: int = 0
    """Answers that an earlier run had left in the store."""
    failed: int = 0
    lasting: bool = True
    """Whether its answers outlive the run."""
    usage: dict[str, float] = Field(default_factory=dict)
    """Tokens and the like, over the calls made in this run."""
    cost: float | None = None
    events: dict[str, int] = Field(default_factory=dict)
    """Retries, repairs and the like."""

    def record(self, usage: Mapping[str, float], cost: float | None, calls: int = 1) -> None:
        self.made += calls
        for name, count in usage.items():
            self.usage[name] = self.usage.get(name, 0) + count
        if cost is not None:
            self.cost = (self.cost or 0) + cost

    def add(self, event: str, times: int = 1) -> None:
        self.events[event] = self.events.get(event, 0) + times

    def merge(self, other: "CallCounts") -> None:
        self.record(other.usage, other.cost, other.made)
        self.failed += other.failed
        self.lasting &= other.lasting
        for event, times in other.events.items():
            self.add(event, times)


class Run(Record):
    """`run.json`. Its cases are in `cases.jsonl` beside it."""

    format: int = FORMAT
    id: str
    voxcheck: str
    started: str
    seconds: float
    verdict: Verdict
    release: bool
    partial: bool
    """Whether some of the collected cases or gates did not run."""
    folder: str
    """Where this run's audio is kept, from the folder that holds this file."""
    root: str = "."
    """What the paths of recordings count from, itself counted from the run's own folder."""
    shard: str | None = None
    """Such as `2/4`. A shard only fills the store, so its verdict is never a pass."""
    audio: bool = True
    """False if all audio is to stay out of its reports."""
    rerun_flags: list[str] = Field(default_factory=list)
    baseline: str | None = None
    """The id of the run that it was compared with."""
    baseline_started: str | None = None
    baseline_models: list[str] = Field(default_factory=list)
    problems: list[str]
    """What failed the run, other than gates."""
    failed_cases: list[str] | None = None
    """The nodes of the cases that failed on their own. None in a run of an earlier release."""
    warnings: list[str]
    flips: list[str] = Field(default_factory=list)
    """The verdicts on a model that change with the judge."""
    gates: list[GateRecord]
    qualifications: list[QualificationRecord]
    tasks: list[TaskRecord]
    cases: int
    """How many lines `cases.jsonl` has."""
    calls: dict[str, CallCounts]
