"""Suites as pytest's collectors: a file or a Python object, with a node for each task."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from voxcheck.core.errors import InputError, blamed
from voxcheck.core.suite import Suite
from voxcheck.engine.jobs import Job
from voxcheck.plugin import _pytest_compat as compat
from voxcheck.plugin.hooks import ItemHooks
from voxcheck.plugin.items import CaseItem, GateItem
from voxcheck.plugin.resolver import find_fixture, waiting
from voxcheck.plugin.state import RUN
from voxcheck.plugin.worker import Worker
from voxcheck.readers.suites import Place, read_suite


class SuiteFile(pytest.File):
    def collect(self) -> Iterator[compat.Node]:
        return _tasks(self, lambda: read_suite(self.path))


class SuiteObject(pytest.Collector):
    """A `Suite` in a test module."""

    def __init__(self, *, suite: Suite, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._suite = suite

    def collect(self) -> Iterator[compat.Node]:
        _, colons, within = self.nodeid.partition("::")
        return _tasks(self, lambda: self._suite, colons + within)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name


class TaskNode(pytest.Collector):
    def __init__(self, *, jobs: list[Job], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._jobs = jobs
        declare_marker(self.config, jobs[0].judging.kind)
        self.add_marker(jobs[0].judging.kind)

    def collect(self) -> Iterator[pytest.Item]:
        worker = Worker.of(self.config)
        # Its items all need the same fixtures, and finding those is most of the cost of one.
        fixtures = None
        for job in self._jobs:
            for case in job.cases:
                item = CaseItem.from_parent(
                    self, worker=worker, job=job, case=case, fixtureinfo=fixtures
                )
                fixtures = compat.fixture_info(item)
                yield item
        for job in self._jobs:
            for check in job.checks:
                yield GateItem.from_parent(self, worker=worker, job=job, check=check)


def declare_marker(config: pytest.Config, kind: str) -> None:
    line = f"{kind}: the cases and gates of voxcheck's {kind} task."
    if line not in config.getini("markers"):
        config.addinivalue_line("markers", line)


def _tasks(
    parent: pytest.Collector, read: Callable[[], Suite], within: str = ""
) -> Iterator[compat.Node]:
    worker = ItemHooks.of(parent.config).worker
    try:
        jobs = worker.plan(read, parent.path, within)
        with blamed(Place(parent.path)):
            for backend in (backend for job in jobs for backend in waiting(job)):
                find_fixture(backend, parent)
    except InputError as error:
        raise worker.refusal(error) from None
    if parent.config.stash[RUN].options.audit:
        from voxcheck.plugin.audit_items import audit_items

        yield from audit_items(parent, worker, jobs)
        return
    for name in dict.fromkeys(job.name for job in jobs):
        yield TaskNode.from_parent(parent, name=name, jobs=[j for j in jobs if j.name == name])
