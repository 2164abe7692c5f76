"""One suite against one fault: whether it is caught, from which strength, and in how many cases."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from voxcheck.core.audit import FaultRecord
from voxcheck.core.backend import backends_in
from voxcheck.core.case import Case
from voxcheck.core.errors import Unscored
from voxcheck.core.run import GateRecord
from voxcheck.engine.audit.advice import Adviser
from voxcheck.engine.audit.examples import example
from voxcheck.engine.audit.sample import Mixtures, audited, choose, hosted, label, narrowed
from voxcheck.engine.jobs import Job
from voxcheck.engine.planting import Planting
from voxcheck.engine.requests.causes import explain
from voxcheck.engine.run.runner import Runner
from voxcheck.faults import FAULTS, Fault, NotApplicable

AUDITED = {name: fault for name, fault in FAULTS.items() if fault.ladder}


@dataclass
class _Result:
    """What one task's gates made of one planting."""

    failed: list[str] = field(default_factory=list)
    fewest: int = 0
    """How many cases were broken when the first failed."""
    inconclusive: list[GateRecord] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Auditor:
    jobs: Sequence[Job]
    entries: Mapping[str, Any]
    """The suite's `tasks`, as they are written."""
    plan: Callable[[Mapping[str, Any]], Sequence[Job]]
    """Plans the suite with other entries."""
    runner: Callable[[], Runner]
    size: int
    seed: int
    _verdicts: dict[Job, list[GateRecord]] = field(default_factory=dict)

    @cached_property
    def ids(self) -> list[str]:
        return choose(self.jobs, self.size, self.seed)

    def hosted_requests(self, faults: Sequence[str]) -> Iterator[tuple[str, int]]:
        """Each service with the most that it is asked, at a request for each judged turn."""
        plantings = sum(len(AUDITED[name].ladder) for name in faults)
        models: dict[str, int] = {}
        for job in self.jobs:
            turns = sum(max(1, len(case.judged)) for case in narrowed(job, self.ids).cases)
            takes = turns * (job.model.repeats if job.model else 1)
            models |= dict.fromkeys(hosted(job.model and job.model.backend), takes)
            qualifying = len(job.qualification.cases) if job.qualification else 0
            for judge in hosted(job.judging.judge):
                yield judge, (takes * (1 + plantings) + qualifying) * job.judging.repeats
        yield from models.items()

    def audit(self, fault: Fault) -> FaultRecord:
        """Raises `Unscored` if the sample has no output to break."""
        planting = self._planting(fault, fault.usual)
        broken, why = self._applicable(planting)
        record = FaultRecord(
            suite=self.jobs[0].suite,
            fault=fault.name,
            outcome="not applicable",
            strength=fault.usual,
            cases=len(self.ids),
            broken=len(broken),
        )
        if not broken:
            return record.model_copy(update={"note": why})
        try:
            return self._audited(record, planting, broken)
        finally:
            self._mixtures.forget()

    def warnings(self) -> Iterator[str]:
        for job in self.jobs:
            for gate in self._clean(job):
                if gate.verdict != "pass":
                    name = f"{job.suite}::{label(job, gate.gate, gate.slice)}"
                    cases = "the clean sample" if len(self.ids) < len(job.cases) else "clean cases"
                    yield f"{name} catches nothing. On {cases} it is {gate.verdict}: {gate.reason}"

    def _audited(self, record: FaultRecord, planting: Planting, broken: list[str]) -> FaultRecord:
        fault, results = planting.fault, dict[Job, _Result]()
        for job in self._cheapest_first(fault):
            # What is caught already is not worth a whole pass of a model that is not meant for it.
            fewest = min((each.fewest for each in results.values() if each.failed), default=None)
            spared = _is_costly(job) and fault.name not in job.judging.task.catches
            cases = broken[:fewest] if spared else broken
            results[job] = self._follow(job, planting, cases, whole=not _is_costly(job))
        caught = {job: result for job, result in results.items() if result.failed}
        record.caught, record.outcome = bool(caught), "caught" if caught else "missed"
        if caught:
            record.gates = [name for result in caught.values() for name in result.failed]
            record.share = round(min(each.fewest for each in caught.values()) / len(self.ids), 4)
            record.mildest = self._mildest(fault, list(caught))
            return record
        stronger = fault.ladder[fault.ladder.index(fault.usual) + 1 :]
        record.mildest = next((s for s in stronger if self._catching(fault, s, [*results])), None)
        record.advice, record.note = self._adviser.advise(planting, broken)
        if doubts := [(job, g) for job, each in results.items() for g in each.inconclusive]:
            job, gate = doubts[0]
            record.note = f"{label(job, gate.gate)} only turns inconclusive: {gate.reason}"
        record.example = example(planting, self._finished[broken[0]], self.runner().config)
        return record

    def _mildest(self, fault: Fault, jobs: list[Job]) -> float:
        mildest = fault.usual
        for strength in reversed(fault.ladder[: fault.ladder.index(mildest)]):
            if not (jobs := self._catching(fault, strength, jobs)):
                break
            mildest = strength
        return mildest

    def _catching(self, fault: Fault, strength: float, jobs: list[Job]) -> list[Job]:
        """The first of the jobs that catches it at this strength, and those after it."""
        planting = self._planting(fault, strength)
        broken = self._applicable(planting)[0]
        for at, job in enumerate(jobs):
            if self._follow(job, planting, broken, whole=False).failed:
                return jobs[at:]
        return []

    def _follow(self, job: Job, planting: Planting, broken: list[str], *, whole: bool) -> _Result:
        """Break 1, 2, 4 and more cases, until a gate fails or with `whole` until all are broken."""
        green = {(g.gate, str(g.slice)) for g in self._clean(job) if g.verdict == "pass"}

        def at(count: int) -> _Result:
            gates = self._mixtures.gates(job, planting, broken[:count]) if green else []
            gates = [g for g in gates if g.blocks and (g.gate, str(g.slice)) in green]
            failed = [label(job, g.gate) for g in gates if g.verdict == "fail"]
            if self._mixtures.failing_cases(job, planting, broken[:count]):
                failed.append(label(job, "case"))
            return _Result(failed, count, [g for g in gates if g.verdict == "inconclusive"])

        result, passed = _Result(), 0
        while passed < len(broken) and not result.failed:
            result = at(min(len(broken), 2 * passed or 1))
            passed = passed if result.failed else result.fewest
        if result.failed:
            between = range(passed + 1, result.fewest)
            result.fewest = between.start + bisect_left(
                between, True, key=lambda n: bool(at(n).failed)
            )
            result.failed += at(len(broken)).failed if whole else []
            result.failed = list(dict.fromkeys(result.failed))
        return result

    def _cheapest_first(self, fault: Fault) -> list[Job]:
        jobs = (job for job in self.jobs if any(audited(job)) or not job.tries_judge)
        return sorted(jobs, key=lambda j: (_is_costly(j), fault.name not in j.judging.task.catches))

    def _clean(self, job: Job) -> list[GateRecord]:
        if job not in self._verdicts:
            self._verdicts[job] = self._mixtures.gates(job)
        return self._verdicts[job]

    def _planting(self, fault: Fault, strength: float) -> Planting:
        model = self._source.model
        transcribed = model is not None and not model.mode.makes_audio
        return Planting(fault, strength, self.seed, [*self._finished.values()][-1], transcribed)

    def _applicable(self, planting: Planting) -> tuple[list[str], str]:
        """The cases that it can be planted in, and why it cannot be in the others."""
        ids, why = [], ""
        for id_, case in self._finished.items():
            try:
                planting.plant(case)
                ids.append(id_)
            except NotApplicable as error:
                why = str(error)
        return ids, why

    @cached_property
    def _source(self) -> Job:
        return next((job for job in self.jobs if job.model), self.jobs[0])

    @cached_property
    def _finished(self) -> dict[str, Case]:
        job = narrowed(self._source, self.ids)
        made = dict(zip((case.id for case in job.cases), self.runner().finished(job), strict=True))
        finished = {id_: case for id_ in self.ids if isinstance(case := made[id_], Case)}
        if not finished and isinstance(error := made[self.ids[0]], BaseException):
            raise Unscored(f"no case has an output to break. {self.ids[0]}: {explain(error)}")
        return finished

    @cached_property
    def _mixtures(self) -> Mixtures:
        return Mixtures(self.runner(), self.ids)

    @cached_property
    def _adviser(self) -> Adviser:
        return Adviser(self._source, self.entries, self.plan, self._mixtures)


def _is_costly(job: Job) -> bool:
    """Whether its judge runs a model of ours, or asks a service."""
    return any(not backend.takes_case for backend in backends_in([job.judging.judge]))
