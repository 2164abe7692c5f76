"""What every process of a run knows from the start."""

from collections import deque
from pathlib import Path
from typing import NamedTuple, Self

import pytest

from voxcheck.plugin.unfinished import Unfinished
from voxcheck.readers.options import Options


class RunState(NamedTuple):
    options: Options
    id: str
    is_worker: bool
    """Whether this is one of xdist's workers."""
    unfinished: Unfinished
    other_yaml: list[Path]
    """Files that pytest passed by, of which one may be a misnamed suite."""

    @property
    def folder(self) -> Path:
        return self.options.out / "runs" / self.id

    @property
    def scratch(self) -> Path:
        return self.folder / "scratch"


class Gathered(NamedTuple):
    """What the controller gathers while the tests run."""

    started: float
    results: deque[str]
    problems: list[str]
    broken: set[str]
    """Nodes that failed without a word of why. Some are not ours."""
    ran: set[str]
    """Nodes whose test was called, and was not skipped."""
    uncollected: dict[str, str]
    """Modules and folders that failed or were skipped at collection, and which it was."""


class LatePlugin:
    """One that is registered when it is first needed, so that other projects never pay for it."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config

    @classmethod
    def of(cls, config: pytest.Config) -> Self:
        plugin: Self | None = config.pluginmanager.get_plugin(name := f"voxcheck-{cls.__name__}")
        if plugin is None:
            config.pluginmanager.register(plugin := cls(config), name)
        return plugin


RUN = pytest.StashKey[RunState]()
RESULT, STATUS = "voxcheck_result", "voxcheck_status"
"""Attributes of a test's report: what it measured, as one JSON string, and how to show it."""
ERROR = "error"
"""The status of a plain test that failed for want of an answer."""
SUFFIXES = (".vox.yaml", ".vox.yml")
MARKER = "vox_cases"
CONTEXT = "_voxcheck_context"
"""The fixture that every plain voice test uses, directly or not."""
