"""Plain tests that use voxcheck, as part of the run. It is registered when the first is found."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import pytest

from voxcheck.assertions import NotMeasured
from voxcheck.core.errors import InputError
from voxcheck.core.files import write_whole
from voxcheck.core.run import CaseRecord
from voxcheck.core.score import Score
from voxcheck.core.text import one_line
from voxcheck.plugin import _pytest_compat as compat
from voxcheck.plugin.functions.case_lists import PassRateItem, make_gate, read_marker
from voxcheck.plugin.functions.recorder import VoiceTestRecorder
from voxcheck.plugin.hooks import ItemHooks
from voxcheck.plugin.items import allure_of
from voxcheck.plugin.messages import Outcome
from voxcheck.plugin.state import CONTEXT, ERROR, MARKER, RESULT, RUN, STATUS, LatePlugin

__tracebackhide__ = True

_RECORDER = pytest.StashKey[VoiceTestRecorder]()


class VoiceTests(LatePlugin):
    def __init__(self, config: pytest.Config) -> None:
        super().__init__(config)
        self._worker = ItemHooks.of(config).worker
        self._gates: dict[pytest.Item, PassRateItem | None] = {}
        self._unseen = False
        """Whether the test that is running is doing so for its gate alone."""

    def parametrize(self, mark: pytest.Mark, metafunc: pytest.Metafunc) -> None:
        with self._blamed(metafunc.definition.name):
            cases = read_marker(mark, metafunc)
        metafunc.parametrize("case", cases, ids=[case.id for case in cases])

    def collect(self, tests: Sequence[pytest.Function]) -> list[pytest.Item]:
        """Take note of one function's tests, and return their gate if they have one."""
        mark = tests[0].get_closest_marker(MARKER)
        with self._blamed(tests[0].originalname):
            gate = mark and make_gate(mark, tests)
        self._gates.update(dict.fromkeys(tests, gate))
        if mark or CONTEXT in tests[0].fixturenames:
            self._worker.tests.update(test.nodeid for test in tests)
        return [gate] if gate else []

    def recorder(self, item: pytest.Function) -> VoiceTestRecorder:
        if _RECORDER not in item.stash:
            item.stash[_RECORDER] = VoiceTestRecorder(item, self._worker, self._gates.get(item))
        return item.stash[_RECORDER]

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        if isinstance(item, PassRateItem):
            self._run_missing(item)
        with self._claim(item):
            return (yield)

    @pytest.hookimpl(tryfirst=True, specname="pytest_runtest_protocol")
    def pytest_run_unseen(self, item: pytest.Item, nextitem: pytest.Item | None) -> bool | None:
        if not self._unseen:
            return None
        if not self._worker.outcome_file(item).exists():  # another worker may have just finished
            compat.run_unreported(item, nextitem)
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None]:
        try:
            yield
        except (Exception, pytest.fail.Exception) as error:
            if not (recorder := self._recorder_of(item)) or isinstance(
                error, pytest.exit.Exception
            ):
                raise
            self._attach(recorder.failed(error))
            if not self._leave_to_gate(item, recorder, error):
                recorder.status = ERROR if isinstance(error, NotMeasured) else None
                raise
        else:
            if _RECORDER in item.stash:
                self._attach(item.stash[_RECORDER].record())

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[Any]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        expected = item.nodeid in self._worker.tests or _RECORDER in item.stash
        if not (expected and (recorder := self._recorder_of(item))):
            return report
        recorder.record()
        _note_ending(recorder, report, call)
        if report.when == "call":
            setattr(report, STATUS, recorder.status)
        if report.when == "teardown":
            del item.stash[_RECORDER]
            if recorder.gate:
                self._tell_gate(item, recorder)
            setattr(report, RESULT, recorder.result.model_dump_json(exclude_defaults=True))
        return report

    def _recorder_of(self, item: pytest.Item) -> VoiceTestRecorder | None:
        known = item in self._gates or _RECORDER in item.stash
        return self.recorder(item) if known and isinstance(item, pytest.Function) else None

    def _run_missing(self, gate: PassRateItem) -> None:
        """A gate that counted only the selected tests would pass on whichever two `-k` picked."""
        self._unseen = True
        try:
            for test in gate.tests:
                if not self._worker.outcome_file(test).exists():
                    test.ihook.pytest_runtest_protocol(item=test, nextitem=gate)
        finally:
            self._unseen = False

    def _claim(self, item: pytest.Item) -> AbstractContextManager[Any]:
        """So that a gate on another worker waits for this test, rather than run it as well."""
        if not (self._gates.get(item) and self._config.stash[RUN].is_worker):
            return nullcontext()
        from filelock import FileLock

        return FileLock(self._worker.outcome_file(item).with_suffix(".lock"))

    def _leave_to_gate(
        self, item: pytest.Item, recorder: VoiceTestRecorder, error: BaseException
    ) -> bool:
        """A mistake in the test's own code is never left to a gate."""
        gate, score = recorder.gate, recorder.score
        assert score is not None
        if gate is None or not isinstance(item, pytest.Function):
            return False
        case, check = gate.tests[item], gate.check
        if (
            not isinstance(error, AssertionError | NotMeasured | pytest.fail.Exception)
            or isinstance(error, pytest.xfail.Exception)
            or item.get_closest_marker("xfail")
            or case.must_pass
            or not (self._worker.is_selected(check) and check.counts(case))
        ):
            return False
        outcome = "unscored" if score.fault == "unmeasured" else "miss"
        item.user_properties += [("outcome", outcome), ("cause", score.cause or score.model_miss)]
        recorder.result.left_to = [gate.nodeid]
        recorder.status = "missed" if outcome == "miss" else outcome
        return True

    def _tell_gate(self, item: pytest.Item, recorder: VoiceTestRecorder) -> None:
        """A test's first outcome is the one that counts, however often it is run."""
        file = self._worker.outcome_file(item)
        write_whole(file, recorder.outcome().model_dump_json().encode(), replace=False)
        outcome = Outcome.model_validate_json(file.read_bytes())
        recorder.result.cases = {item.nodeid: outcome.record.line()}

    def _attach(self, records: list[CaseRecord]) -> None:
        if allure := allure_of(self._config):
            for record in records:
                allure.attach_audio(self._config, record)

    @contextmanager
    def _blamed(self, function: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self._worker.refusal(error.at(f"{function}: {MARKER}")) from None


def _note_ending(
    recorder: VoiceTestRecorder, report: pytest.TestReport, call: pytest.CallInfo[Any]
) -> None:
    """Whatever else kept a test from passing: a skip, a fixture, a subtest or another plugin."""
    error = call.excinfo.value if call.excinfo else None
    if recorder.score is None and not report.passed:
        what = "was skipped" if report.skipped else f"broke in its {report.when}"
        cause = one_line(f"the test {what}: {error}")
        missed = report.failed and report.when == "call"
        recorder.score = (
            Score(values={"met": 0}, model_miss=one_line(error or "the test failed"))
            if missed
            else Score(fault="unmeasured", cause=cause)
        )
    if hasattr(report, "wasxfail") and recorder.score:
        given_up = isinstance(error, pytest.xfail.Exception) and not recorder.result.assertions
        recorder.result.excused = given_up or recorder.score.fault == "unmeasured"
    # An expected failure excuses a miss, but not an answer that could not be had.
    if report.failed or isinstance(error, NotMeasured):
        assert recorder.score is not None
        recorder.result.failed_as = "unscored" if recorder.score.fault == "unmeasured" else "miss"
