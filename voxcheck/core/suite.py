"""A suite as its author states it. Nothing is read or checked until it is collected."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from voxcheck.core.case import Case

MOST_ROWS = 1_000_000
Spec = str | Mapping[str, Any] | Callable[..., Any]
"""A model or judge: `"kind:name"`, `{"use": "kind:name", **settings}`, or a function."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Suite:
    """Cases, an optional model, and tasks with their judges and gates.

    The arguments are the keys of a `*.vox.yaml` file. Assign one to a name in a test module, and
    pytest collects it; its paths count from that module.
    """

    cases: str | os.PathLike[str] | Mapping[str, Any] | Iterable[Case | Mapping[str, Any]]
    tasks: Mapping[str, Mapping[str, Any] | None]
    model: Spec | None = None
    mode: str | Mapping[str, Any] | None = None
    """How the model is run: `speak`, `reply`, `transcribe` or `call`. If unset, it is inferred."""
    role: str | None = None
    agent_channel: int | str | None = None
    """Makes a call of every case that has one recording and names no channel of its own."""
    ratings: str | os.PathLike[str] | None = None
    """A table of people's ratings of some of the cases, for the tasks that take ratings."""
    caller: Mapping[str, Any] | None = None
    """Who calls a live agent: its `voice`, its `channel`, and how long it waits."""

    def __post_init__(self) -> None:
        # A generator would be spent by the first task that read it.
        if isinstance(self.cases, Iterable) and not isinstance(self.cases, str | Mapping | list):
            object.__setattr__(self, "cases", list(islice(self.cases, MOST_ROWS + 1)))
