"""A process that collects suites and runs their items: pytest itself, or one of xdist's workers."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

import pytest

from voxcheck.core.case import Case
from voxcheck.core.errors import InputError, blamed, condensed
from voxcheck.core.files import write_whole
from voxcheck.core.run import CaseRecord
from voxcheck.core.suite import Suite
from voxcheck.core.text import one_line
from voxcheck.engine.config import RunConfig
from voxcheck.engine.jobs import GateCheck, Job
from voxcheck.engine.plan.planner import plan_suite
from voxcheck.engine.plan.specs import Overrides
from voxcheck.engine.run.context import SpecCache
from voxcheck.engine.run.runner import Runner, width
from voxcheck.engine.store.encoding import digest
from voxcheck.plugin.messages import CallSummary, Collected
from voxcheck.plugin.resolver import FixtureResolver, waiting
from voxcheck.plugin.state import RUN, LatePlugin
from voxcheck.plugin.uncollected import misnamed
from voxcheck.readers.runs import SavedRun, read_run
from voxcheck.readers.text import shown

_QUICK_CASES = 1024


class Worker(LatePlugin):
    """A plugin that is registered when the first suite or voice test is collected."""

    def __init__(self, config: pytest.Config) -> None:
        super().__init__(config)
        self._state = config.stash[RUN]
        options = self._state.options
        self._overrides = Overrides(
            model=options.model, judges=options.judges, folder=config.invocation_params.dir
        )
        self.specs = SpecCache(self._overrides)
        self.tests: set[str] = set()
        """The nodes of the plain tests that were collected, selected or not."""
        self.cases: list[tuple[Job, Case]] = []
        """Those that were selected, in their order."""
        self.selected: set[GateCheck] = set()
        self.suites: dict[str, Suite] = {}
        self._plans: dict[str, list[Job]] = {}
        self._files: list[str] = []
        self._problems: list[str] = []
        self._warnings: list[str] = []
        self._started = range(0)
        self._resolved: set[Job] = set()
        self._sent: set[str] = set()
        self._interrupted = False

    def plan(self, read: Callable[[], Suite], file: Path, within: str = "") -> list[Job]:
        """The jobs of a suite. pytest may collect a file more than once; it is planned once."""
        name = self.name_of(file) + within
        if name not in self._plans:
            self._files.append(str(file.resolve()))
            self._baseline  # noqa: B018
            self.suites[name] = read()
            plan = plan_suite(self.suites[name], file, name, self._overrides)
            self._plans[name] = plan.jobs
            self._warnings += plan.warnings
        return self._plans[name]

    def adopt(self, job: Job, file: Path) -> None:
        """Count a job that no suite holds among those that the run should gate."""
        self._baseline  # noqa: B018
        self._files.append(str(file.resolve()))
        self._plans[f"{job.suite}::{job.name}"] = [job]

    def refusal(self, error: InputError) -> pytest.Collector.CollectError:
        """Bad input as pytest shows it. The run's record has it too."""
        self._problems += error.problems[:1]
        lines = [one_line(problem, 1000) for problem in condensed(error.problems)]
        return pytest.Collector.CollectError("\n".join(lines))

    def name_of(self, file: Path) -> str:
        return Path(os.path.relpath(file, self._config.rootpath)).as_posix()

    def outcome_file(self, test: pytest.Item) -> Path:
        return self._state.scratch / "tests" / digest(test.nodeid)

    def resolver(self, item: pytest.Function) -> FixtureResolver:
        return FixtureResolver(item, self._stop)

    def resolve(self, item: pytest.Function, job: Job) -> None:
        """Set up the fixtures that the item's job needs, if it is the first of that job to run."""
        if job not in self._resolved:
            self.resolver(item).job(job)
            self._resolved.add(job)

    @cached_property
    def runner(self) -> Runner:
        state, options = self._state, self._state.options
        config = RunConfig(
            run=state.id,
            store=options.cache,
            scratch=state.scratch,
            root=self._config.rootpath,
            audio_folder=state.folder if options.audio and not options.audit else None,
            shared=state.is_worker,
            release=options.release,
            accept_baseline=options.accept_baseline,
            offline=options.offline,
            budget=options.budget,
            cluster=options.cluster,
        )
        return Runner(config, self._baseline, self.progress)

    def look_ahead(self, job: Job, position: int) -> None:
        """Start on the selected cases from this one on, so that their requests overlap."""
        reach = 2 * width(job)
        if position in self._started and position + reach // 2 < self._started.stop:
            return
        # Each change of thread empties the CPU's caches, so quick cases are done in long runs.
        # With xdist, those would mostly be other workers' cases.
        furthest = position + (reach if self._state.is_worker else _QUICK_CASES)
        for first in range(position, furthest, reach):
            ahead = self.cases[first : first + reach]
            if first > position and dict(ahead).keys() != {job}:
                return  # the next job may be timed, so the tests must catch up before it starts
            ready = _before_fixtures(ahead)
            held_up = len(ready) < len(ahead)
            self._started = range(position, first + (len(ready) if held_up else reach))
            if not self.runner.start(ready) or len(ready) < reach:
                return

    def is_selected(self, check: GateCheck) -> bool:
        """A shard leaves every gate to the run after the merge."""
        return check in self.selected or self._state.options.shard is not None

    def unsent(self, records: Iterable[CaseRecord]) -> dict[str, str]:
        lines = {record.node: record.line() for record in records if record.node not in self._sent}
        self._sent.update(lines)
        return lines

    def announce(self, sharded: list[str], has_tests: bool) -> None:
        """Tell the controller all that could run, if any of it is ours."""
        wanted = self.cases or self.selected or sharded or has_tests or self._problems
        recorded = not (self._config.option.collectonly or self._state.options.audit)
        if (wanted or self._state.options.release) and recorded:
            try:
                self._state.unfinished.mark()
                self._write("collected.json", self._collected(sharded))
            except OSError as error:
                raise pytest.UsageError(
                    f"{shown(self._state.options.out)} cannot be written: {error.strerror}. "
                    "Choose another folder with --vox-out"
                ) from None

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._interrupted = excinfo.type is KeyboardInterrupt

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        self._stop()

    def _stop(self) -> None:
        if (runner := vars(self).pop("runner", None)) is None:
            return
        runner.close(drain=not self._interrupted)
        asked, overrides = runner.dispatcher, self._overrides.used
        summary = CallSummary(
            calls=asked.counts, reused=asked.reused, overrides=overrides, warnings=asked.warnings
        )
        try:
            self._write(f"summary-{os.urandom(6).hex()}", summary)
        except OSError:
            return  # the controller will fail to save the run as well, and say so

    @cached_property
    def _baseline(self) -> SavedRun | None:
        path = self._state.options.baseline
        with blamed("--vox-baseline"):
            return None if path is None else read_run(path)

    def _collected(self, sharded: list[str]) -> Collected:
        jobs = [job for plan in self._plans.values() for job in plan]
        baseline = vars(self).get("_baseline")
        # A file that `qualified_by` names is no suite to collect.
        named = {Path(job.qualification.suite).name for job in jobs if job.qualification}
        others = {file for file in self._state.other_yaml if file.name not in named}
        return Collected(
            misnamed=[shown(file) for file in misnamed(sorted(others))],
            files=self._files,
            tasks=[job.record for job in jobs],
            gates=[job.node("gate", check.name) for job in jobs for check in job.checks],
            cases=[job.node("case", case.id) for job in jobs for case in job.cases],
            baseline=baseline and baseline.run.id,
            tests=sorted(self.tests),
            work=digest([sorted(sharded), [job.record for job in jobs]]),
            overrides=self._overrides.used,
            problems=self._problems,
            warnings=self._warnings,
        )

    def _write(self, name: str, message: Any) -> None:
        write_whole(self._state.scratch / name, message.model_dump_json().encode())

    def progress(self, text: str) -> None:
        capture = self._config.pluginmanager.get_plugin("capturemanager")
        with capture.global_and_fixture_disabled() if capture else nullcontext():
            print(f"\n[voxcheck] {one_line(text)}", end=" ", file=sys.stderr, flush=True)


def _before_fixtures(cases: list[tuple[Job, Case]]) -> list[tuple[Job, Case]]:
    """A fixture is set up by the first test that needs it, and no sooner."""
    unready = {job for job in dict(cases) if waiting(job)}
    return list(takewhile(lambda each: each[0] not in unready, cases))
