"""A gate's verdicts: its measurement, its judge's qualification and its baseline, put together."""

import math

from voxcheck.core.gate import Gate
from voxcheck.core.metric import Metric
from voxcheck.core.run import GateRecord, QualificationRecord
from voxcheck.engine.config import RunConfig
from voxcheck.engine.gates.baselines import NO_BASELINE, versions
from voxcheck.engine.gates.comparison import Refused, Scored
from voxcheck.engine.gates.corrected import Correction, correct
from voxcheck.engine.gates.observations import Observations, with_partners
from voxcheck.engine.gates.qualification import JudgeStatus, Qualifier
from voxcheck.engine.gates.regression import Earlier, Regressions
from voxcheck.engine.gates.scope import Compute
from voxcheck.engine.gates.verdicts import (
    LEADS,
    Decision,
    Estimate,
    against_baseline,
    against_limits,
    against_naive,
    gravest,
    leads,
    tipped_by_unscored,
    underpowered,
    unmeasured,
)
from voxcheck.engine.jobs import GateCheck, Job, Measure, Records, Slice
from voxcheck.readers.runs import SavedRun


class GateEvaluator:
    def __init__(
        self, measure: Measure, compute: Compute, baseline: SavedRun | None, config: RunConfig
    ) -> None:
        self.qualifier = Qualifier(measure, compute, self._verdict, config.release)
        self._regressions = Regressions(measure, baseline, config.accept_baseline)
        self._measure = measure
        self._release = config.release

    async def decide(
        self, job: Job, check: GateCheck, known: JudgeStatus | None = None
    ) -> tuple[list[GateRecord], QualificationRecord | None]:
        """`known` is the status of the judges, where tests have used their own."""
        records, done, gates = await self._measure(job, {}), None, []
        if check.metric.rests_on_judge:
            done = await self.qualifier.qualify(job, versions(records.values()))
        earlier: Earlier | Refused | None = None
        if check.gate.max_regression is not None:
            try:
                earlier = await self._regressions.earlier(job, check, records)
            except Refused as refusal:
                earlier = refusal
        for part in check.slices:
            status = None
            # A corrected gate rests on its labels, and holds however wrong the judge is.
            if part.metric.rests_on_judge and not check.gate.corrected:
                own = [records[case.id] for case in part.cases]
                status = known or await self.qualifier.status(job, done, part.metric, own)
            gates.append(self._verdict(job, check, part, records, earlier, status))
            if done and gates[-1].qualified and gates[-1].qualified_by == job.qualified_by:
                gates[-1].warnings += done.warnings(check.gate, part.metric)
        return gates, done.record(job) if done else None

    def _verdict(
        self,
        job: Job,
        check: GateCheck,
        part: Slice,
        records: Records,
        earlier: Earlier | Refused | None = None,
        status: JudgeStatus | None = None,
    ) -> GateRecord:
        gate, metric = check.gate, part.metric
        scored = with_partners(metric, part.cases, records)
        observed = Observations.of(metric, scored)

        def estimated(observed: Observations, scored: Scored) -> Estimate:
            task = job.judging.task
            return correct(task, observed, scored) if gate.corrected else Estimate.of(observed)

        estimate = estimated(observed, scored)
        record = _unjudged_record(job, check, part, observed, estimate)
        if isinstance(estimate, Correction):
            record.labels, record.notes = estimate.labels, estimate.note.splitlines()
        others = {each.name: Observations.of(each, scored).value() for each in metric.shown_with}
        record.beside = {name: value for name, value in others.items() if math.isfinite(value)}

        def on(
            scored: Scored, observed: Observations, estimate: Estimate, record: GateRecord
        ) -> Decision:
            decisions = against_naive(observed) if gate.beat_naive else []
            if gate.max_regression is not None:
                decisions += self._regression(job, check, part, scored, observed, earlier, record)
            if gate.has_limit or not decisions:
                decisions.insert(
                    0, underpowered(gate, observed) or against_limits(gate, observed, estimate)
                )
            return gravest(decisions + self._misleading(job, gate, metric, record))

        # That a model crashed is known without any judge; all else is the judge's word.
        if (decision := unmeasured(gate, observed, estimate)) is None:
            _annotate(record, observed, scored)
            decision = on(scored, observed, estimate, record)
            if decision.verdict == "fail" and (lost := {lead.id for lead in observed.unscored}):
                rest = Observations.of(metric, known := [s for s in scored if s[0].id not in lost])
                without = on(known, rest, estimated(rest, known), record.model_copy(deep=True))
                if without.verdict != "fail":
                    decision = tipped_by_unscored(observed)
            if status and status.to_fail and decision.verdict == "fail":
                status = status.to_fail
            if (
                status
                and status.objection
                and (status.qualified is False or decision.verdict == "pass")
            ):
                decision = Decision("inconclusive", status.objection)
        judges = status.model_dump(exclude={"objection", "to_fail"}) if status else {}
        return record.model_copy(update=judges | vars(decision))

    def _regression(
        self,
        job: Job,
        check: GateCheck,
        part: Slice,
        scored: Scored,
        observed: Observations,
        earlier: Earlier | Refused | None,
        record: GateRecord,
    ) -> list[Decision]:
        if earlier is None:
            if self._release or not check.gate.has_limit:
                return [Decision("inconclusive", NO_BASELINE)]
            record.warnings.append(NO_BASELINE)
            return []
        try:
            if isinstance(earlier, Refused):
                raise earlier
            compared = earlier.compare(job, check, part, scored)
        except Refused as refusal:
            return [Decision("inconclusive", f"the baseline is refused: {refusal}")]
        record.regression = compared.change
        record.max_regression = check.gate.allowed_regression(part.metric, compared.change.baseline)
        record.warnings += earlier.warnings
        decision = against_baseline(check.gate, observed, compared.change)
        if decision.verdict != "pass" and compared.worsened:
            record.worst = compared.worsened[:LEADS]
        return [decision]

    def _misleading(
        self, job: Job, gate: Gate, metric: Metric, record: GateRecord
    ) -> list[Decision]:
        """A blocking gate whose pass would say less than it seems to."""
        if gate.advisory:
            return []
        reasons = []
        blocking = {check.metric.name for check in job.checks if not check.gate.advisory}
        if metric.gated_with not in (None, *blocking):
            reasons.append(
                f"{metric.name} misleads on its own. Add a blocking gate on {metric.gated_with}"
            )
        record.cannot_fail = bool(why := gate.why_cannot_fail(metric))
        if slip := gate.wrong_unit(metric):
            (reasons if self._release else record.warnings).append(slip)
        elif why:
            record.warnings.append(why)
        return [Decision("inconclusive", reason) for reason in reasons]


def _annotate(record: GateRecord, observed: Observations, scored: Scored) -> None:
    """Add what stands beside a measured value."""
    metric = observed.metric
    for name, estimator in metric.naive.items():
        value = estimator.value(observed.arrays()[0])
        record.naive[name] = value if math.isfinite(value) else None
    if metric.remark and (note := metric.remark([(c, r.values) for c, r in scored if not r.fault])):
        record.notes.append(note)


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
        dimension=part.metric.dimension,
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
