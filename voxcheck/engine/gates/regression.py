"""What a gate's `max_regression` compares with: another variant, or the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from voxcheck.core.case import Case, spelt
from voxcheck.core.run import CaseRecord
from voxcheck.engine.gates import baselines
from voxcheck.engine.gates.comparison import Comparison, Refused, Scored, compare, require_pairs
from voxcheck.engine.gates.observations import with_partners
from voxcheck.engine.gates.rescoring import rejudged, rescored
from voxcheck.engine.gates.slices import reslice
from voxcheck.engine.jobs import GateCheck, Job, Measure, Records, Slice
from voxcheck.readers.runs import SavedRun


@dataclass(frozen=True)
class Earlier:
    """The other side of one gate's comparison."""

    name: str
    records: Records
    unpaired: Sequence[Case] = ()
    """Its cases that the gate would take, and that are not the gate's own of today."""
    warnings: Sequence[str] = ()

    def compare(self, job: Job, check: GateCheck, part: Slice, now: Scored) -> Comparison:
        paired = check.gate.paired
        own = [case for case in part.cases if case.id in self.records]
        cases = own * (paired or bool(check.against)) + reslice(
            self.unpaired, check.gate, part, job
        )
        before = with_partners(part.metric, cases, self.records)
        return compare(part.metric, now, before, self.name, paired=paired)


@dataclass
class Regressions:
    measure: Measure
    baseline: SavedRun | None
    accepted: str | None
    _cases: dict[Job, tuple[Sequence[CaseRecord], list[str]]] = field(default_factory=dict)

    async def earlier(self, job: Job, check: GateCheck, now: Records) -> Earlier | None:
        """None if there is no baseline. Raises `Refused` if it may not serve."""
        if other := check.against:
            name = ", ".join(f"{key}={spelt(other.variant[key])}" for key in check.gate.against)
            return Earlier(name, await self.measure(other, {}))
        if self.baseline is None:
            return None
        if job not in self._cases:
            self._cases[job] = await self._of_baseline(self.baseline, job, list(now.values()))
        records, warnings = self._cases[job]
        whole = replace(check.slices[0], values={})
        cases = reslice([record.case() for record in records], check.gate, whole, job)
        if check.gate.paired:
            # Over the whole gate too, or a slice that has gone would never be missed.
            gone = [case for case in cases if not check.counts(case)]
            if kept := len(cases) - len(gone):  # with none, each slice says so itself
                require_pairs(kept, len(cases), "earlier cases")
            cases = gone
            if gone:
                lacking = f"{len(gone)} of the baseline's cases are gone, such as {gone[0].id!r}"
                warnings = [*warnings, lacking]
        return Earlier("the baseline", {record.id: record for record in records}, cases, warnings)

    async def _of_baseline(
        self, saved: SavedRun, job: Job, now: list[CaseRecord]
    ) -> tuple[Sequence[CaseRecord], list[str]]:
        before = baselines.earlier_task(saved, job.record, now)
        baselines.require_passed(saved.run, self.accepted)
        left_out = {c.id for c in (job.whole or job).cases} - {case.id for case in job.cases}
        records = [each for each in saved.cases_of(before) if each.id not in left_out]
        warnings = ["the baseline did not pass, and was accepted"] * (self.accepted == saved.run.id)
        changed = "voxcheck's scoring has changed, so the baseline was scored again"
        if baselines.method_changed(before, job.record):
            if not job.judging.judge.built_in_method:
                raise Refused(
                    f"it was made with another judge method or prompt. {baselines.REMEDY}"
                )
            return await rejudged(job, saved, records, now, self.measure), [*warnings, changed]
        if baselines.scoring_changed(before, job.record):
            return rescored(job.judging.task, saved, records, now), [*warnings, changed]
        return records, warnings
