"""Whether a judge may decide. Suites, plain tests and `voxcheck check` all ask here."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from voxcheck.core.gate import Gate
from voxcheck.core.metric import Metric
from voxcheck.core.run import CaseRecord, GateRecord, QualificationRecord, Record
from voxcheck.engine.gates.baselines import versions
from voxcheck.engine.gates.observations import Observations
from voxcheck.engine.jobs import GateCheck, Job, Slice, Versions

Records = Mapping[str, CaseRecord]
Measure = Callable[[Job, Versions], Awaitable[Records]]

STALE_ANSWERS = (
    "the judge's answers were recorded before this run, so they say nothing about what the model "
    "made in it. Choose a judge that listens, or remove the model"
)


class JudgeStatus(Record):
    """What is known of a judge. All but `objection` go into the records of its gates."""

    qualified: bool | None = None
    qualified_by: str | None = None
    unqualified: str | None = None
    unchecked: bool = False
    objection: str | None = None
    """Why its answers may not decide."""

    @classmethod
    def weakest(cls, statuses: Sequence["JudgeStatus"]) -> "JudgeStatus":
        """For a gate that rests on several judges."""
        for weak in (lambda each: each.qualified is False, lambda each: each.unchecked):
            if found := next(filter(weak, statuses), None):
                return found
        if excuses := sorted({each.unqualified for each in statuses if each.unqualified}):
            return cls(unqualified="; ".join(excuses))
        return cls(qualified=any(each.qualified for each in statuses) or None)

    def __str__(self) -> str:
        if self.unqualified:
            return f"unqualified: {self.unqualified}"
        return {True: "qualified", False: "not qualified", None: "not checked"}[self.qualified]


@dataclass
class Qualification:
    """How a judge did on the cases and gates that `qualified_by` names."""

    job: Job
    cases: Records = field(default_factory=dict)
    gates: list[tuple[Metric, GateRecord]] = field(default_factory=list)
    mismatch: str | None = None

    def record(self, judged: Job) -> QualificationRecord:
        return QualificationRecord(
            **judged.names, qualified_by=str(judged.qualified_by), gates=[g for _, g in self.gates]
        )

    def objection(self, source: str | None, dimension: str | None) -> str | None:
        bearing = [
            (metric, gate)
            for metric, gate in self.gates
            if not gate.advisory and (not dimension or metric.dimension in (None, dimension))
        ]
        if not any(metric.tries_judge and not gate.cannot_fail for metric, gate in bearing):
            return f"its qualification has no blocking gate on {dimension or 'it'} that could fail"
        if not (red := [gate for _, gate in bearing if gate.blocks]):
            return None
        names = [", ".join([g.gate, *(f"{k}={v}" for k, v in g.slice.items())]) for g in red]
        return (
            f"its qualification {source} ({names[0]}) "
            + ("failed" if red[0].verdict == "fail" else "was inconclusive")
            + f": {red[0].reason.removeprefix('the judge is worse than the limit: ')}"
            + f". Nor did it pass ({'), ('.join(names[1:])})" * (len(red) > 1)
        )

    def warnings(self, gate: Gate, metric: Metric) -> list[str]:
        """If the judge's own mistakes could use up all the room that the limit leaves."""
        task, limit = self.job.judging.task, gate.min if metric.better == "higher" else gate.max
        own = next((each for each in task.metrics() if each.name == metric.judge_error), None)
        if own is None or limit is None:
            return []
        cases = (case for case in self.job.cases if task.is_labelled(case) and own.counts(case))
        error = Observations.of(own, ((case, self.cases[case.id]) for case in cases)).value()
        if not error > 0 or abs(metric.best - limit) > error:
            return []
        return [
            f"the limit {limit:g} lies within the judge's own error ({own.name} {error:.3g}), "
            "so a flawless model could fail it"
        ]


@dataclass
class Qualifier:
    measure: Measure
    verdict: Callable[[Job, GateCheck, Slice, Records], GateRecord]
    release: bool
    _done: dict[tuple[Job, str], Qualification] = field(default_factory=dict)

    async def qualify(
        self, job: Job, answered: Mapping[str, Collection[str]]
    ) -> Qualification | None:
        """Once for each version of a service that has answered, since each is another judge."""
        served = {label: sorted(each) for label, each in sorted(answered.items())}
        if job.qualification is None:
            return None
        if (key := (job.qualification, str(served))) not in self._done:
            result = Qualification(job.qualification)
            for index in range(max([1, *map(len, served.values())])):
                wanted = {label: v[index % len(v)] if v else None for label, v in served.items()}
                await self._add(result, job, wanted)
            self._done[key] = result
        return self._done[key]

    def status(
        self,
        job: Job,
        done: Qualification | None,
        dimension: str | None = None,
        *,
        model: bool = False,
    ) -> JudgeStatus:
        """`model` says that a model made the case, where the job itself has none."""
        if job.judging.fixed:
            return JudgeStatus()
        if self.release and (model or job.model) and not job.judging.judge.listens:
            return JudgeStatus(qualified=False, objection=STALE_ANSWERS)
        if done is None:
            status = JudgeStatus(unqualified=job.unqualified, unchecked=job.unqualified is None)
            if status.unchecked and self.release:
                status.objection = (
                    "judge not checked. Add qualified_by, or `unqualified: REASON` to go without"
                )
            return status
        why = done.mismatch or done.objection(job.qualified_by, dimension)
        objection = why and f"the judge {job.judging.label} is not qualified: {why}"
        return JudgeStatus(qualified=not why, qualified_by=job.qualified_by, objection=objection)

    async def _add(self, result: Qualification, job: Job, wanted: Versions) -> None:
        own = result.job
        result.cases = await (
            self.measure(job, {}) if own.cases is job.cases else self.measure(own, wanted)
        )
        for check in own.checks:
            result.gates += [
                (p.metric, self.verdict(own, check, p, result.cases)) for p in check.slices
            ]
        labelled = (each for each in result.cases.values() if each.use == "judge")
        for label, tried in versions(labelled).items():
            if (version := wanted.get(label)) and tried != {version}:
                result.mismatch = (
                    f"version {version} of {label} judged these cases, but its qualification "
                    f"was answered by {', '.join(sorted(tried)) or 'an unknown version'}. "
                    "Give the judge a new `version`, so that both are asked afresh"
                )
