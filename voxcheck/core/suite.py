"""A suite as its author states it. Nothing is read or checked until it is collected."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from voxcheck.core.case import Case

MOST_ROWS = 1_000_000
_Path = str | os.PathLike[str]
Spec = str | Mapping[str, Any] | Callable[..., Any]
"""A model or judge: `"kind:name"`, `{"use": "kind:name", **settings}`, or a function."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Suite:
    """Cases, an optional model, and tasks with their judges and gates.

    The arguments are the keys of a `*.vox.yaml` file. Assign one to a name in a test module, and
    pytest collects it; its paths are relative to that module.
    """

    cases: str | os.PathLike[str] | Mapping[str, Any] | Iterable[Case | Mapping[str, Any]]
    """The path of a case list or a folder, or the cases themselves."""
    tasks: Mapping[str, Mapping[str, Any] | None]
    """Each task's entry: its judge, settings and gates."""
    model: Spec | None = None
    """The model under test: `"kind:name"`, a mapping with `use`, or a function."""
    mode: str | Mapping[str, Any] | None = None
    """How the model is run: `speak`, `reply`, `transcribe` or `call`. If unset, it is inferred."""
    role: str | None = None
    """Whose turns are spoken and judged."""
    agent_channel: int | str | None = None
    """Makes a call of every case that has one recording and names no channel of its own."""
    ratings: _Path | Sequence[_Path] | Mapping[str, Any] | None = None
    """People's ratings of some of the cases: a table, a folder of them, or a list."""
    caller: Mapping[str, Any] | None = None
    """Who calls a live agent: its `voice`, its `channel`, and how long it waits."""

    def __post_init__(self) -> None:
        # A generator would be spent by the first task that read it.
        if isinstance(self.cases, Iterable) and not isinstance(self.cases, str | Mapping | list):
            object.__setattr__(self, "cases", list(islice(self.cases, MOST_ROWS + 1)))
