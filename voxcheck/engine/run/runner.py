"""Running jobs on a thread of their own, ahead of the tests that wait for them."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeVar

from voxcheck.core.backend import backends_in
from voxcheck.core.case import Case
from voxcheck.core.files import write_whole
from voxcheck.core.run import CaseRecord, GateRecord, QualificationRecord
from voxcheck.core.score import Score
from voxcheck.core.threads import start_loop
from voxcheck.engine.config import RunConfig
from voxcheck.engine.gates.baselines import unchanged_outputs
from voxcheck.engine.gates.evaluator import GateEvaluator
from voxcheck.engine.gates.qualification import JudgeStatus
from voxcheck.engine.jobs import GateCheck, Job, Model, Records, Versions
from voxcheck.engine.requests.client import BackendClient, Dispatcher
from voxcheck.engine.run.judging import Take, finish, measure
from voxcheck.engine.run.recording import Recorder
from voxcheck.engine.store.encoding import digest
from voxcheck.readers.runs import SavedRun

T = TypeVar("T")

_LEAST_WIDTH = 32
_QUICK_SECONDS = 0.15
_PROGRESS_SECONDS = 10.0
_DRAIN_SECONDS = 30.0


@dataclass(frozen=True)
class Judged:
    """One case that was put to a judge outside any suite, and what is known of that judge."""

    job: Job
    take: Take
    status: JudgeStatus = field(default_factory=JudgeStatus)
    qualification: QualificationRecord | None = None
    about_judge: bool = False
    """Whether the test is about the judge, so that a miss is the judge's."""


class Runner:
    """Its methods block, and belong to one thread. Each case is measured once, whoever asks."""

    def __init__(
        self, config: RunConfig, baseline: SavedRun | None, progress: Callable[[str], None]
    ) -> None:
        self.config = config
        self.dispatcher = Dispatcher(config)
        self.recorder = Recorder(config, self.dispatcher.cache, baseline)
        self._passing = Recorder(replace(config, audio_folder=None), self.dispatcher.cache)
        """For cases that are in no run's record, and so need no audio kept."""
        compute = BackendClient(dispatcher=self.dispatcher).compute
        self._evaluator = GateEvaluator(self._measure_all, compute, baseline, config)
        self._baseline = baseline
        self._compared: set[Job] = set()
        """Those whose outputs have been compared with the baseline's, at their first gate."""
        self._progress = progress
        self._loop = start_loop("voxcheck")
        self._results: dict[tuple[Job, str, str], Future[CaseRecord]] = {}
        self._room: dict[Job, asyncio.Semaphore] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._done: defaultdict[Job, set[str]] = defaultdict(set)

    def start(self, cases: Iterable[tuple[Job, Case]]) -> bool:
        """Begin on cases that will be asked for soon. Returns whether they are done already."""
        # Quick ones are finished first: two busy threads spend longer trading the GIL than working.
        return not wait(self._results_of(cases, {}), _QUICK_SECONDS).not_done

    def case(self, job: Job, case: Case) -> CaseRecord:
        return self.wait(self._results_of([(job, case)], {})[0], job)

    def cases(self, job: Job) -> list[CaseRecord]:
        return [self.case(job, case) for case in job.cases]

    def gate(
        self, job: Job, check: GateCheck, judges: JudgeStatus | None = None
    ) -> tuple[list[GateRecord], QualificationRecord | None]:
        """The verdicts on all of the job's cases, selected or not."""
        decided = self.wait(self._submit(self._evaluator.decide(job, check, judges)), job)
        if self._baseline and job not in self._compared:
            self._compared.add(job)
            if same := unchanged_outputs(self._baseline, job.record, self.cases(job)):
                self.dispatcher.warnings.append(same)
        return decided

    def adopt(self, job: Job, record: CaseRecord) -> None:
        """Take a case as measured, where a test measured it."""
        result: Future[CaseRecord] = Future()
        result.set_result(record)
        self._results[job, record.id, str({})] = result

    def judge(
        self, job: Job, case: Case, *, trusted: bool = True, of_model: bool = False
    ) -> Future[Judged]:
        """Begin on one case alone. Only a judge whose answer is to be trusted has to qualify."""

        async def work() -> Judged:
            take = (await measure(job, case, self.dispatcher, {}))[0]
            if take.score.fault or not trusted:
                return Judged(job, take)
            qualifier, record = self._evaluator.qualifier, self._passing.record(job, case, [take])
            done = await qualifier.qualify(job, take.versions)
            status = await qualifier.status(job, done, None, [record], model=of_model)
            if status.objection:
                take = replace(take, score=Score(fault="unmeasured", cause=status.objection))
            return Judged(job, take, status, done.record(job) if done else None)

        return self._submit(work())

    def produce(self, model: Model, case: Case) -> Case:
        """The finished case, without judging it."""
        calls = BackendClient(dispatcher=self.dispatcher, under_test=True)
        with self._giving_up():
            return self._submit(model.mode.produce(case, model.backend, calls)).result()

    def finished(self, job: Job) -> list[Case | BaseException]:
        """Each of the job's cases with the model's output in it, or why there is none."""

        async def work() -> list[Case | BaseException]:
            each = (finish(job, case, self.dispatcher) for case in job.cases)
            return await asyncio.gather(*each, return_exceptions=True)

        return self.wait(self._submit(work()), job)

    def close(self, *, drain: bool) -> None:
        """Stop. To `drain` is to wait a little for the answers that are already on their way."""

        async def stop() -> None:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            await self.dispatcher.close()

        wait([asyncio.run_coroutine_threadsafe(stop(), self._loop)], _DRAIN_SECONDS if drain else 1)
        self.dispatcher.cancel()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._results = {}  # the report is about to need their memory

    def _submit(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(self._tracked(work), self._loop)

    def wait(self, future: Future[T], job: Job) -> T:
        with self._giving_up():
            return self._wait(future, job)

    @contextmanager
    def _giving_up(self) -> Iterator[None]:
        """If a test's time limit cuts a wait short, every later test would wait as long again."""
        try:
            yield
        except BaseException as error:
            if not isinstance(error, Exception | KeyboardInterrupt | asyncio.CancelledError):
                cause = f"was still at work when a test was stopped: {error}"
                self._loop.call_soon_threadsafe(self.dispatcher.abandon, cause)
            raise

    def _wait(self, future: Future[T], job: Job) -> T:
        while not future.done() and not wait([future], _PROGRESS_SECONDS).done:
            current = job.qualification or job
            if current not in self._room or len(self._done[current]) == len(current.cases):
                current = job
            doing = "measuring" if current is job else f"qualifying {job.judging.label}"
            calls = sum(counts.made for counts in list(self.dispatcher.counts.values()))
            self._progress(
                f"{job.suite}::{job.name}: {doing}, {len(self._done[current])} of "
                f"{len(current.cases)} cases done, {calls} calls so far"
            )
        return future.result()

    def _results_of(
        self, cases: Iterable[tuple[Job, Case]], wanted: Versions
    ) -> list[Future[CaseRecord]]:
        results, new, versions = [], [], str(wanted)
        for job, case in cases:
            if (result := self._results.get(key := (job, case.id, versions))) is None:
                mine: Future[CaseRecord] = Future()
                # Both threads come here, and `setdefault` lets only one of them start the work.
                if (result := self._results.setdefault(key, mine)) is mine:
                    new.append((mine, job, case))
            results.append(result)
        if new:  # all at once, since waking the other thread costs more than an instant judge
            self._loop.call_soon_threadsafe(self._begin, new, wanted)
        return results

    def _begin(self, new: list[tuple[Future[CaseRecord], Job, Case]], wanted: Versions) -> None:
        async def work(result: Future[CaseRecord], job: Job, case: Case) -> None:
            if job not in self._room:
                self._room[job] = asyncio.Semaphore(width(job))
            try:
                async with self._room[job]:
                    result.set_result(await self._measure(job, case, wanted))
                self._done[job].add(case.id)
            except Exception as error:
                result.set_exception(error)

        for each in new:
            self._track(work(*each))

    def _track(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        self._tasks.add(task := self._loop.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    async def _tracked(self, work: Coroutine[Any, Any, T]) -> T:
        return await self._track(work)

    async def _measure_all(self, job: Job, wanted: Versions) -> Records:
        results = self._results_of(((job, case) for case in job.cases), wanted)
        for result in results:
            if not result.done():
                await asyncio.shield(asyncio.wrap_future(result))
        return {case.id: result.result() for case, result in zip(job.cases, results, strict=True)}

    async def _measure(self, job: Job, case: Case, wanted: Versions) -> CaseRecord:
        config = self.dispatcher.config
        # Workers pass records on, so that a gate does not redo what the others have judged.
        shared = None
        if config.shared and job.planting is None:
            name = digest([job.record, job.node("case", case.id), job.qualifies, wanted])
            shared = config.scratch / "cases" / name
            if shared.exists():
                return CaseRecord.model_validate_json(shared.read_bytes())
        recorder = self._passing if job.planting else self.recorder
        record = recorder.record(job, case, await measure(job, case, self.dispatcher, wanted))
        if shared and not write_whole(shared, record.line().encode(), replace=False):
            return CaseRecord.model_validate_json(shared.read_bytes())
        return record


@cache
def width(job: Job) -> int:
    """How many cases it takes to keep the job's back ends busy. More would only cost memory."""
    backends = list(backends_in([job.judging.judge, job.model and job.model.backend]))
    wanted = (3 * each.at_once * each.batch_size for each in backends)
    return max([_LEAST_WIDTH, *wanted])
