"""What a task makes of a judge's answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Fault = Literal["model", "unreadable", "unmeasured"]
"""Why a case has no score: the model made nothing, the judge made no sense, or neither was had."""


@dataclass(frozen=True)
class Mark:
    """Where to listen: a turn, and optionally a channel and seconds within it.

    In a call, seconds without a turn are on the call's clock.
    """

    label: str
    turn: int | None = None
    channel: int | None = None
    start: float | None = None
    end: float | None = None
    normal: bool = False
    """Whether it marks something that is in order, such as a timely response."""


@dataclass(frozen=True, kw_only=True)
class Score:
    """The answer for one case with its evidence, or the reason that there is none."""

    values: Mapping[str, float] = field(default_factory=dict)
    """The counts and numbers that the task's metrics are made of."""
    model_miss: str | None = None
    """What the judge found wrong with the audio."""
    counted_by: str | None = None
    """The only metric in which that miss shows. A gate on any other does not speak for it."""
    judge_miss: str | None = None
    """Where the judge disagrees with the case's labels."""
    badness: float = 0.0
    """Orders a task's misses, worst first."""
    marks: tuple[Mark, ...] = ()
    """Where to listen. The report plays these."""
    evidence: Mapping[str, Any] = field(default_factory=dict)
    """Plain data for reports, such as each turn's similarity."""
    declined: Mapping[str, str] = field(default_factory=dict)
    """Each dimension that has no number, with the reason."""
    judged: bool = True
    """False if it was read from the case itself, so that no judge could be wrong about it."""
    fault: Fault | None = None
    cause: str | None = None
    """Explains `fault`."""
