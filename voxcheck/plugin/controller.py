"""The process that owns the run: it gathers what the tests measured, and sets the exit status."""

import time
from collections import deque
from typing import TYPE_CHECKING, Any

import pytest

from voxcheck.plugin.state import ERROR, RESULT, STATUS, Gathered, RunState

if TYPE_CHECKING:
    from voxcheck.core.run import Run

_ORDERLY = set(pytest.ExitCode) - {pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR}


class Controller:
    def __init__(self, config: pytest.Config, state: RunState) -> None:
        self._config = config
        self._state = state
        self._gathered = Gathered(time.time(), deque(), [], broken=set(), ran=set(), uncollected={})
        self._run: Run | None = None

    @property
    def passed(self) -> bool:
        return self._run is not None and self._run.verdict == "pass"

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self._gathered.uncollected[report.nodeid] = report.outcome

    @pytest.hookimpl(trylast=True)
    def pytest_collection_finish(self) -> None:
        if not self._is_ours():
            self._state.unfinished.undo()
        elif not self._state.options.release:  # which has been guarded from its start
            from voxcheck.plugin.exits import forbid_clean_exit

            forbid_clean_exit(self._config)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and (not report.skipped or hasattr(report, "wasxfail")):
            self._gathered.ran.add(report.nodeid)
        # Taken off the report, which pytest keeps until the end.
        if result := vars(report).pop(RESULT, None):
            self._gathered.results.append(result)
        elif report.failed:
            self._gathered.broken.add(report.nodeid)

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> Any:
        status = getattr(report, STATUS, None)
        if status == ERROR:
            return (ERROR, "E", "ERROR") if report.failed else None
        if status and report.passed:
            return status, status[0], (status.upper(), {"yellow": True})
        return None

    def pytest_internalerror(self) -> None:
        # xdist can exit 0 after one of these.
        self._gathered.problems.append("pytest met an internal error, so results may be missing")

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        if excinfo.type is KeyboardInterrupt or excinfo.errisinstance(pytest.exit.Exception):
            self._gathered.problems.append(
                "the run was interrupted. Run it again to resume from the cache"
            )

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        state = self._state
        if self._config.option.collectonly or not self._is_ours():
            if session.exitstatus in _ORDERLY:
                state.unfinished.undo()
            return
        from voxcheck.plugin.closing import close_run

        self._run = close_run(self._config, state, self._gathered)
        quiet = (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
        if state.options.shard and not self._run.problems:
            # Its record is no pass, but its job has succeeded, even if no case fell to it.
            if session.exitstatus in quiet:
                session.exitstatus = pytest.ExitCode.OK
        elif self._run.verdict != "pass" and session.exitstatus in quiet:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def _is_ours(self) -> bool:
        """Whether the run was meant to measure anything, and so leaves a record."""
        if self._state.options.release or self._state.scratch.exists():
            return True
        if not (failed := [n for n, how in self._gathered.uncollected.items() if how == "failed"]):
            return False
        from voxcheck.plugin.uncollected import has_voice_tests

        root = self._config.rootpath
        return any(has_voice_tests(root / node.partition("::")[0], root) for node in failed)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._run is None:
            return
        from voxcheck.reports.terminal import summary

        terminalreporter.section("voxcheck")
        verbose = self._config.get_verbosity() > 0
        out, missed = self._state.options.out, len(terminalreporter.stats.get("missed", ()))
        for text, colour in summary(self._run, out, verbose=verbose, missed=missed):
            terminalreporter.line(text, **({colour: True} if colour else {}))
