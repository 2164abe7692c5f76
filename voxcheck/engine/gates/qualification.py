"""Whether a judge may decide. Suites, plain tests and `voxcheck check` all ask here."""

import asyncio
import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from voxcheck.core.gate import Gate
from voxcheck.core.metric import Metric
from voxcheck.core.run import CaseRecord, GateRecord, QualificationRecord, Record
from voxcheck.core.text import counted
from voxcheck.engine.gates import categories, scope
from voxcheck.engine.gates.baselines import versions
from voxcheck.engine.gates.evidence import Tried, lacking, pooled, vouching
from voxcheck.engine.gates.observations import Observations, with_partners
from voxcheck.engine.gates.planted import PlantedTrial, tried_metric
from voxcheck.engine.gates.verdicts import Estimate
from voxcheck.engine.jobs import PLANTED, GateCheck, Job, Measure, Records, Scope, Slice, Versions

STALE_ANSWERS = (
    "the judge's answers were recorded before this run, so they say nothing about what the model "
    "made in it. Choose a judge that listens, or remove the model"
)


class JudgeStatus(Record):
    """What is known of a judge. All but the last two fields go into the records of its gates."""

    qualified: bool | None = None
    qualified_by: str | None = None
    unqualified: str | None = None
    unchecked: bool = False
    tried_on: str | None = None
    objection: str | None = None
    """Why its answers may not decide."""
    to_fail: "JudgeStatus | None" = None
    """Its status for a gate that fails, where it is known to be good enough only for that."""

    @classmethod
    def weakest(cls, statuses: Sequence["JudgeStatus"]) -> "JudgeStatus":
        """For a gate that rests on several judges."""
        for weak in (lambda each: each.qualified is False, lambda each: each.unchecked):
            if found := next(filter(weak, statuses), None):
                return found
        if excuses := sorted({each.unqualified for each in statuses if each.unqualified}):
            return cls(unqualified="; ".join(excuses))
        lines = "\n".join(sorted({each.tried_on for each in statuses if each.tried_on}))
        return cls(
            qualified=any(each.qualified for each in statuses) or None, tried_on=lines or None
        )

    def __str__(self) -> str:
        if self.unqualified:
            return f"unqualified: {self.unqualified}"
        return {True: "qualified", False: "not qualified", None: "not checked"}[self.qualified]


@dataclass
class Qualification:
    """How a judge did on the labelled cases that `qualified_by` names, or on planted faults."""

    job: Job
    """The cases' own: for `planted`, the one that is being judged."""
    cases: Records = field(default_factory=dict)
    tried: list[Tried] = field(default_factory=list)
    planted: dict[str, list[GateRecord]] = field(default_factory=dict)
    """By the metric that the faults move."""
    scope: Scope = field(default_factory=dict)
    mismatch: str | None = None

    def record(self, judged: Job) -> QualificationRecord:
        gates = [each.record for each in self.tried] + [*chain(*self.planted.values())]
        return QualificationRecord(
            **judged.names, qualified_by=str(judged.qualified_by), gates=gates
        )

    def objection(self, metric: Metric) -> str | None:
        """It reads on from "its qualification"."""
        if self.planted:
            if not (gates := self._planted_for(metric)):
                return f"has no fault that tries a judge of {metric.name}. Name labelled cases"
            red = [gate for gate in gates if gate.blocks]
            return _why_red(sorted(red, key=lambda gate: gate.verdict)) if red else None
        bearing = self._bearing(metric)
        if red := [each.record for each in bearing if each.record.blocks]:
            return _why_red(red)
        passed = [t for t in bearing if t.metric.tries_judge and not t.record.cannot_fail]
        if not passed:
            return f"has no blocking gate on {metric.dimension or 'it'} that could fail. Add one"
        return lacking(self.job.judging.task, metric, passed)

    def by_category(self, metric: Metric) -> dict[str, str | None]:
        """Its objection for each category that it tried. Empty if it names none."""
        task, declared = self.job.judging.task, categories.named(self.job.scope)
        if self.planted or not task.categories:
            return {}
        if not self._categories:  # its cases do not say, so what its suite declares is believed
            every = task.categories if scope.CATEGORY in self.job.scope else ()
            return dict.fromkeys(declared or every, self.objection(metric))

        def on(name: str) -> Qualification:
            own = (t for t in self.tried if t.record.slice.get(str(task.category), name) == name)
            return replace(self, tried=list(own))

        kept = (name for name in self._categories if name in declared or not declared)
        return {name: on(name).objection(metric) for name in kept}

    def line(self, source: str, metric: Metric) -> str | None:
        """What it was tried on, how it did, and where that holds."""
        if self.planted:
            gates = self._planted_for(metric)
            figures = [_figure(g.metric, g.value, g.low, g.high, g.n) for g in gates]
            cases = max((gate.groups for gate in gates), default=0)
            whose = "this suite" if source == PLANTED else source
            source = f"faults planted in {counted(cases, 'case')} of {whose}"
        else:
            figures = list(self._figures(metric))
            source = f"{source}, {counted(len(pooled(self._bearing(metric))), 'case')}"
        if not figures:
            return None
        figures.append(f"scope: {scope.describe(self.scope)}")
        return f"judge tried on {source}: {'; '.join(figures)}"

    def warnings(self, gate: Gate, metric: Metric) -> list[str]:
        """If the judge's own mistakes could be what the gate measures."""
        if self.planted:
            missed = sum(record.outcome == "miss" for record in self.cases.values())
            doubt = (
                f"the judge flags {missed} of {len(self.cases)} cases. Planted faults cannot show "
                "that it is right about those, so listen to some"
            )
            return [doubt] * (2 * missed > len(self.cases))
        task, limit = self.job.judging.task, gate.min if metric.better == "higher" else gate.max
        own = next((each for each in task.metrics() if each.name == metric.judge_error), None)
        if own is None or limit is None:
            return []
        error = self._observed(own).value()
        if not error > 0 or abs(metric.best - limit) > error:
            return []
        return [
            f"the limit {limit:g} lies within the judge's own error ({own.name} {error:.3g}), "
            "so a flawless model could fail it"
        ]

    @cached_property
    def _categories(self) -> list[str]:
        return categories.tried(self.job)

    def _bearing(self, metric: Metric) -> list[Tried]:
        own = (None, metric.dimension)
        blocking = (each for each in self.tried if not each.gate.advisory)
        return [each for each in blocking if not metric.dimension or each.metric.dimension in own]

    def _planted_for(self, metric: Metric) -> list[GateRecord]:
        moved = tried_metric(self.job.judging.task, metric, self.job.cases)
        return self.planted.get(moved.name, []) if moved else []

    def _observed(self, metric: Metric) -> Observations:
        task = self.job.judging.task
        cases = (case for case in self.job.cases if task.is_labelled(case) and metric.counts(case))
        return Observations.of(metric, with_partners(metric, cases, self.cases))

    def _figures(self, metric: Metric) -> Iterator[str]:
        """For each way of being wrong, the first gated metric that tries it."""
        bearing, shown = self._bearing(metric), {}
        for names in vouching(self.job.judging.task, metric):
            gated = ([each for each in bearing if each.metric.name == name] for name in names)
            if same := next(filter(None, gated), None):
                shown[same[0].metric.name] = same
        for name, same in shown.items():
            # A gate on a tail, or on one scenario, has adapted the metric to itself.
            offered = (each for each in self.job.judging.task.metrics() if each.name == name)
            own = next(each for each in offered if each.dimension == same[0].metric.dimension)
            estimate = Estimate.of(Observations.of(own, cases := pooled(same)))
            yield _figure(name, estimate.value, estimate.low, estimate.high, len(cases))


@dataclass
class Qualifier:
    measure: Measure
    compute: scope.Compute
    verdict: Callable[[Job, GateCheck, Slice, Records], GateRecord]
    release: bool
    _done: dict[tuple[Job, str], "asyncio.Task[Qualification]"] = field(default_factory=dict)

    async def qualify(
        self, job: Job, answered: Mapping[str, Collection[str]]
    ) -> Qualification | None:
        """Once for each version of a service that has answered, since each is another judge."""
        if job.qualified_by == PLANTED:
            return await self._once(job.tried, (job.whole or job).tried, answered, planted=True)
        return (
            None
            if job.qualification is None
            else await self._once(job, job.qualification, answered)
        )

    async def status(
        self,
        job: Job,
        done: Qualification | None,
        metric: Metric | None,
        records: Sequence[CaseRecord],
        *,
        model: bool = False,
    ) -> JudgeStatus:
        """On these cases. With no `metric`, it is for the task's own rule of what misses.

        `model` says that a model made the case, where the job itself has none.
        """
        scored = [record for record in records if not record.fault]
        if job.judging.fixed or (scored and not any(record.judged for record in scored)):
            return JudgeStatus()
        if self.release and (model or job.model) and not job.judging.judge.listens:
            return JudgeStatus(qualified=False, objection=STALE_ANSWERS)
        if done is None:
            status = JudgeStatus(unqualified=job.unqualified, unchecked=job.unqualified is None)
            if status.unchecked and self.release:
                status.objection = (
                    "judge not checked. Add qualified_by to the task (planted, builtin:NAME or a "
                    "labelled suite), or `unqualified: REASON` to go without"
                )
            return status
        metrics = [metric] if metric else job.deciding_metrics()
        source = str(job.qualified_by)
        status = JudgeStatus.weakest(
            [await self._status(job, done, source, m, records) for m in metrics]
        )
        status.qualified_by = job.qualified_by
        missed = sum(record.outcome == "miss" for record in done.cases.values())
        if done.planted and metric and status.objection and job.qualification and missed:
            # Faults hide in cases that are bad already. A judge that does well on the built-in
            # set may then blame the model, but still cannot pass it.
            built_in = await self._once(job, job.qualification, versions(records))
            other = await self._status(job, built_in, job.qualification.suite, metric, records)
            status.to_fail = other if other.qualified else None
        return status

    async def _status(
        self, job: Job, done: Qualification, source: str, metric: Metric, on: Sequence[CaseRecord]
    ) -> JudgeStatus:
        task, shown = job.judging.task, done
        if not (done.planted or vouching(task, metric)) and done.job.qualified_by == PLANTED:
            shown = await self._once(job, done.job, versions(on), planted=True)
        holds, coverage = (
            dict(done.scope),
            categories.Coverage.of(job, on, done.by_category(metric)),
        )
        if coverage.objections:
            why = coverage.objection(job.judging.judge.instead)
            holds.pop(scope.CATEGORY, None)
        else:
            why = shown.objection(metric)
        if not why and not done.planted:
            detect = scope.ANY not in done.scope.get(scope.LANGUAGE, [scope.ANY])
            cases = await scope.materials(on, self.compute, detect=detect)
            if why := scope.outside(holds, cases):
                why += (
                    ". Try the judge on such cases, with labels of your own in qualified_by: FILE"
                )
        if why and not done.planted and job.judging.judge.listens and "failed: " not in why:
            why += f", or write qualified_by: {PLANTED}" * bool(
                tried_metric(task, metric, job.cases)
            )
        why = done.mismatch or (why and f"its qualification {source} {why}")
        holds |= {scope.CATEGORY: tuple(coverage.passed)} if coverage.passed else {}
        line = replace(shown, scope=holds).line(source, metric)
        if line and task.categories and coverage.unchecked:
            line += f"; categories that nobody checked: {', '.join(coverage.unchecked)}"
        return JudgeStatus(
            qualified=not why,
            qualified_by=source,
            tried_on=line,
            objection=why and f"the judge {job.judging.label} is not qualified: {why}",
        )

    async def _once(
        self, job: Job, own: Job, answered: Mapping[str, Collection[str]], *, planted: bool = False
    ) -> Qualification:
        served = {label: sorted(each) for label, each in sorted(answered.items())}

        async def run() -> Qualification:
            result = Qualification(own)
            add = self._add_planted if planted else self._add_labelled
            for index in range(max([1, *map(len, served.values())])):
                wanted = {label: v[index % len(v)] if v else None for label, v in served.items()}
                await add(result, job, wanted)
            return result

        if (key := (own, f"{served} {planted}")) not in self._done:
            self._done[key] = asyncio.ensure_future(run())
        return await self._done[key]

    async def _add_planted(self, result: Qualification, job: Job, wanted: Versions) -> None:
        own, task = result.job, job.judging.task
        result.cases, metrics = await self.measure(own, {}), job.deciding_metrics()
        if own.qualifies:  # of a labelled set, the sound cases, for what its labels cannot show
            sound = next(each for each in task.metrics() if each.name == "false_alarm_rate").counts
            result.cases = {case.id: result.cases[case.id] for case in own.cases if sound(case)}
            metrics = [each for each in metrics if not vouching(task, each)]
        kinds = await scope.materials([*result.cases.values()], self.compute, detect=True)
        result.scope = scope.scope_of(kinds, {}, fewest=1)
        moved = {m.name: m for each in metrics if (m := tried_metric(task, each, own.cases))}
        trial = PlantedTrial(own, self.measure, wanted)
        for name, metric in moved.items():
            result.planted.setdefault(name, []).extend(
                await trial.gates(metric, result.cases, kinds)
            )

    async def _add_labelled(self, result: Qualification, job: Job, wanted: Versions) -> None:
        own = result.job
        result.cases = await (
            self.measure(job, {}) if own.cases is job.cases else self.measure(own, wanted)
        )
        for check in own.checks:
            for part in check.slices:
                record = self.verdict(own, check, part, result.cases)
                cases = with_partners(part.metric, part.cases, result.cases)
                result.tried.append(Tried(check.gate, part.metric, record, cases))
        blocking = [
            each for each in result.tried if each.metric.tries_judge and not each.gate.advisory
        ]
        labelled = [record for _, record in pooled(blocking)]
        kinds = await scope.materials(
            labelled, self.compute, detect=scope.LANGUAGE not in own.scope
        )
        result.scope = scope.scope_of(kinds, own.scope)
        for label, tried in versions(labelled).items():
            if (version := wanted.get(label)) and tried != {version}:
                result.mismatch = (
                    f"version {version} of {label} judged these cases, but its qualification "
                    f"was answered by {', '.join(sorted(tried)) or 'an unknown version'}. "
                    "Give the judge a new `version`, so that both are asked afresh"
                )


def _why_red(red: Sequence[GateRecord]) -> str:
    names = [", ".join([g.gate, *(f"{k}={v}" for k, v in g.slice.items())]) for g in red]
    return (
        f"({names[0]}) "
        + ("failed" if red[0].verdict == "fail" else "was inconclusive")
        + f": {red[0].reason.removeprefix('the judge is worse than the limit: ')}"
        + f". Nor did it pass ({'), ('.join(names[1:])})" * (len(red) > 1)
    )


def _figure(name: str, value: float | None, low: float | None, high: float | None, n: int) -> str:
    if value is None or math.isnan(value):
        return f"{name} not measured"
    return f"{name} {value:.2f} ({low:.2f} to {high:.2f}) of {n}"
