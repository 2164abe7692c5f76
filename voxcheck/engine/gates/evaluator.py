"""A gate's verdicts: its measurement, its judge's qualification and its baseline, put together."""

import math

from voxcheck.core.case import Case, spelt
from voxcheck.core.gate import Gate
from voxcheck.core.metric import Metric
from voxcheck.core.run import GateRecord, QualificationRecord
from voxcheck.engine.gates.baselines import (
    Comparison,
    Refused,
    Scored,
    compare,
    earlier_cases,
    versions,
)
from voxcheck.engine.gates.observations import Observations, with_partners
from voxcheck.engine.gates.qualification import JudgeStatus, Measure, Qualifier, Records
from voxcheck.engine.gates.slices import reslice
from voxcheck.engine.gates.verdicts import (
    LEADS,
    Decision,
    Estimate,
    against_baseline,
    against_limits,
    against_naive,
    gravest,
    leads,
    unmeasured,
)
from voxcheck.engine.jobs import GateCheck, Job, Slice
from voxcheck.readers.runs import SavedRun


class GateEvaluator:
    def __init__(self, measure: Measure, baseline: SavedRun | None, *, release: bool) -> None:
        self.qualifier = Qualifier(measure, self._verdict, release)
        self._measure = measure
        self._baseline = baseline
        self._release = release

    async def decide(
        self, job: Job, check: GateCheck, known: JudgeStatus | None = None
    ) -> tuple[list[GateRecord], QualificationRecord | None]:
        """`known` is the status of the judges, where tests have used their own."""
        records, done, gates = await self._measure(job, {}), None, []
        if check.metric.rests_on_judge:
            done = await self.qualifier.qualify(job, versions(records.values()))
        other = await self._measure(check.against, {}) if check.against else None
        for part in check.slices:
            status = None
            if part.metric.rests_on_judge:
                status = known or self.qualifier.status(job, done, part.metric.dimension)
            gates.append(self._verdict(job, check, part, records, other, status))
            if done and gates[-1].qualified:
                gates[-1].warnings += done.warnings(check.gate, part.metric)
        return gates, done.record(job) if done else None

    def _verdict(
        self,
        job: Job,
        check: GateCheck,
        part: Slice,
        records: Records,
        other: Records | None = None,
        status: JudgeStatus | None = None,
    ) -> GateRecord:
        gate, metric = check.gate, part.metric
        scored = with_partners(metric, part.cases, records)
        observed = Observations.of(metric, scored)
        estimate = Estimate.of(observed)
        record = _unjudged_record(job, check, part, observed, estimate)
        lacking = unmeasured(gate, observed, estimate)
        decisions = [lacking or against_limits(gate, observed, estimate)]
        if not lacking:
            _annotate(record, gate, observed, scored)
            decisions += against_naive(observed) if gate.beat_naive else []
        if gate.max_regression is not None and not lacking:
            try:
                compared = self._compare(job, check, part, scored, other)
                decisions += self._regression(gate, observed, compared, record)
            except Refused as refusal:
                decisions.append(Decision("inconclusive", f"the baseline is refused: {refusal}"))
            decisions = decisions if gate.has_limit else decisions[1:] or decisions
        decision = gravest(decisions + _unaccompanied(job, gate, metric))
        others = {each.name: Observations.of(each, scored).value() for each in metric.shown_with}
        record.beside = {name: value for name, value in others.items() if math.isfinite(value)}
        # That a model crashed is known without any judge; all else is the judge's word.
        if (
            status
            and status.objection
            and not lacking
            and (status.qualified is False or decision.verdict == "pass")
        ):
            decision = Decision("inconclusive", status.objection)
        judges = status.model_dump(exclude={"objection"}) if status else {}
        return record.model_copy(update=judges | vars(decision))

    def _compare(
        self, job: Job, check: GateCheck, part: Slice, scored: Scored, other: Records | None
    ) -> Comparison | None:
        paired = check.gate.paired
        if check.against and other is not None:
            name = ", ".join(
                f"{key}={spelt(check.against.variant[key])}" for key in check.gate.against
            )
            before = with_partners(part.metric, part.cases, other)
            return compare(part.metric, scored, before, name, paired=paired)
        if self._baseline is None:
            return None
        earlier = earlier_cases(self._baseline, job.record, (record for _, record in scored))
        by_id = {record.id: record for record in earlier}
        cases: list[Case] = [case for case, _ in scored if case.id in by_id]
        if not paired:
            cases = reslice([record.case() for record in earlier], check.gate, part, job)
        before = with_partners(part.metric, cases, by_id)
        return compare(part.metric, scored, before, "the baseline", paired=paired)

    def _regression(
        self, gate: Gate, observed: Observations, compared: Comparison | None, record: GateRecord
    ) -> list[Decision]:
        if compared is not None:
            record.regression = compared.change
            decision = against_baseline(gate, observed, compared.change)
            if decision.verdict != "pass" and compared.worsened:
                record.worst = compared.worsened[:LEADS]
            return [decision]
        unchecked = "max_regression is unchecked: there is no baseline. Give --vox-baseline RUN"
        if self._release or not gate.has_limit:
            return [Decision("inconclusive", unchecked)]
        record.warnings.append(unchecked)
        return []


def _unaccompanied(job: Job, gate: Gate, metric: Metric) -> list[Decision]:
    blocking = {check.metric.name for check in job.checks if not check.gate.advisory}
    if gate.advisory or metric.gated_with in (None, *blocking):
        return []
    reason = f"{metric.name} misleads on its own. Add a blocking gate on {metric.gated_with}"
    return [Decision("inconclusive", reason)]


def _annotate(record: GateRecord, gate: Gate, observed: Observations, scored: Scored) -> None:
    """Add what stands beside a measured value."""
    metric = observed.metric
    for name, estimator in metric.naive.items():
        value = estimator.value(observed.arrays()[0])
        record.naive[name] = value if math.isfinite(value) else None
    demands_more = gate.confident or gate.beat_naive or gate.max_regression is not None
    if metric.fewest_cases and gate.max is not None and not demands_more:
        fewest = metric.fewest_cases(gate.max)
        if observed.scored < fewest:
            record.advisory = True
            record.notes.append(f"underpowered: this limit needs about {fewest} cases")
    if metric.remark:
        record.notes.append(metric.remark([(c, r.values) for c, r in scored if not r.fault]))


def _unjudged_record(
    job: Job, check: GateCheck, part: Slice, observed: Observations, estimate: Estimate
) -> GateRecord:
    numbers = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    left_out = f"{check.unlabelled} cases have no labels, and are left out"
    return GateRecord(
        **job.names,
        gate=check.name,
        metric=part.metric.name,
        slice=dict(part.values),
        **{name: number if math.isfinite(number) else None for name, number in numbers.items()},
        n=observed.cases,
        groups=estimate.groups,
        unscored=len(observed.unscored),
        failed=len(observed.failed),
        **check.gate.model_dump(include=set(GateRecord.model_fields) - {"metric"}),
        verdict="inconclusive",
        reason="",
        use=part.metric.use,
        warnings=[left_out] if check.unlabelled and job.qualified_by is None else [],
        worst=leads(check.gate, observed, estimate),
        node=job.node("gate", check.name),
    )
