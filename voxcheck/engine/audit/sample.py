"""A suite's jobs on a seeded sample of its cases, and their verdicts with some of those broken."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from voxcheck.core.backend import backends_in
from voxcheck.core.case import Case, spelt
from voxcheck.core.gate import Gate
from voxcheck.core.run import CaseRecord, GateRecord
from voxcheck.engine.gates.slices import make_checks
from voxcheck.engine.jobs import GateCheck, Job
from voxcheck.engine.planting import Planting, seeded_order
from voxcheck.engine.run.runner import Runner
from voxcheck.modes.speed import SPEED

_FEWEST_FOR_A_GATE = 3
_OF_SPEED = {metric.name for metric in SPEED}


def choose(jobs: Sequence[Job], size: int, seed: int) -> list[str]:
    """The ids of the sample. A gate that takes only a few cases gets some of its own."""
    order = seeded_order((case.id for case in jobs[0].cases), seed)
    chosen = order[:size]
    for check in (check for job in jobs for check in audited(job)):
        own = {case.id for part in check.slices for case in part.cases}
        chosen += [id_ for id_ in order if id_ in own][: min(size, _FEWEST_FOR_A_GATE)]
    return list(dict.fromkeys(chosen))


def audited(job: Job) -> Iterator[GateCheck]:
    """The blocking gates on what the model made."""
    for check in job.checks:
        metric = check.metric
        if metric.use == "model" and not check.gate.advisory and metric.name not in _OF_SPEED:
            yield check


def narrowed(job: Job, ids: Collection[str]) -> Job:
    def own(cases: Sequence[Case]) -> tuple[Case, ...]:
        return tuple(case for case in cases if case.id in ids)

    def narrow(check: GateCheck) -> GateCheck:
        slices = [replace(part, cases=own(part.cases)) for part in check.slices]
        return replace(check, slices=tuple([part for part in slices if part.cases] or slices[:1]))

    checks = [*map(narrow, job.checks)]
    return replace(job, cases=own(job.cases), checks=checks, timed=False, whole=job)


def hosted(settings: object) -> list[str]:
    """The services that a model or a judge asks."""
    return [backend.label for backend in backends_in([settings]) if backend.hosted]


def label(job: Job, name: str, values: Mapping[str, str] | None = None) -> str:
    pairs = ", ".join(f"{k}={spelt(v)}" for k, v in {**job.variant, **(values or {})}.items())
    return f"{job.name}::{name}" + (f" [{pairs}]" if pairs else "")


class Mixtures:
    """Each case is judged once clean, and once for each planting, however it is then mixed."""

    def __init__(self, runner: Runner, ids: Collection[str]) -> None:
        self._runner, self._ids = runner, set(ids)
        self._jobs: dict[tuple[Job, Planting | None], Job] = {}

    def records(
        self, job: Job, planting: Planting | None, ids: Collection[str]
    ) -> list[CaseRecord]:
        own = self._job(job, planting)
        cases = [case for case in own.cases if case.id in ids]
        self._runner.start((own, case) for case in cases)
        return [self._runner.case(own, case) for case in cases]

    def gates(
        self,
        job: Job,
        planting: Planting | None = None,
        broken: Collection[str] = (),
        trial: Gate | None = None,
    ) -> list[GateRecord]:
        """The verdicts of its own gates, or of one on `trial`, with the fault in these cases."""
        mixed, gates = self._mixed(job, planting, broken), []
        checks = (
            make_checks(str(trial.metric), trial, [mixed]).values() if trial else audited(mixed)
        )
        for check in checks:
            # A broken model is broken in every variant.
            against = check.against and self._mixed(check.against, planting, broken)
            # Labels describe the clean audio, so a correction by them would undo the fault.
            if check.gate.corrected and broken:
                check = replace(check, gate=check.gate.model_copy(update={"corrected": False}))
            gates += self._runner.gate(mixed, replace(check, against=against))[0]
        return gates

    def failing_cases(self, job: Job, planting: Planting, broken: Collection[str]) -> bool:
        """Whether the fault makes a case miss that must pass, or that no gate speaks for."""
        own = self._job(job, None)
        cases = [case for case in own.cases if case.id in broken]
        before, after = (self.records(job, each, broken) for each in (None, planting))
        return any(
            (was.outcome, now.outcome, now.use) == ("hit", "miss", "model")
            and not own.covering(case, now)
            for case, was, now in zip(cases, before, after, strict=True)
        )

    def forget(self) -> None:
        """Let go of the broken audio."""
        for planting in filter(None, (planting for _, planting in self._jobs)):
            planting.made.clear()
        self._jobs = {key: job for key, job in self._jobs.items() if key[1] is None}

    def _mixed(self, job: Job, planting: Planting | None, broken: Collection[str]) -> Job:
        mixed = replace(self._job(job, None))
        clean = self.records(job, None, self._ids)
        for record in (*clean, *self.records(job, planting, broken)):
            self._runner.adopt(mixed, record)
        return mixed

    def _job(self, job: Job, planting: Planting | None) -> Job:
        if (job, planting) not in self._jobs:
            clean = self._job(job, None) if planting else narrowed(job, self._ids)
            self._jobs[job, planting] = replace(clean, planting=planting)
        return self._jobs[job, planting]
