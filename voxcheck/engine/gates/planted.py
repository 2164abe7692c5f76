"""`qualified_by: planted`: a judge tried on the suite's own cases, each against its own source."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from voxcheck.core.case import Case
from voxcheck.core.metric import Metric
from voxcheck.core.run import CaseRecord, GateRecord, Lead
from voxcheck.core.task import Task
from voxcheck.engine.gates.evidence import FEWEST_CASES
from voxcheck.engine.gates.scope import Materials
from voxcheck.engine.jobs import Job, Measure, Records, Versions
from voxcheck.engine.planting import Planting, seeded_order
from voxcheck.faults import FAULTS
from voxcheck.faults.signal import INAUDIBLE
from voxcheck.stats.estimators import padded
from voxcheck.stats.proportions import wilson

LEAST_RECALL, MOST_FALSE_ALARMS = 0.75, 0.2
"""With ten cases or more, a judge that meets both is surely better than any constant answer."""
_FAULTY, _HARMLESS = 12, 10
"""The copies to judge for a metric. A judge that guesses passes on them once in 250 times."""
_GRADUAL = ("too_fast", "too_slow", "pitch_shift")
_MOST_TRIES = 3
"""Times the number wanted. A fault may not apply, or be lost among those of a bad source."""
_SHARE, _OF_A_SCALE, _SECONDS, _RELATIVE = 0.01, 0.05, 0.25, 0.1
"""The least change that counts: in a share, on a scale, in seconds, and in anything else."""


@dataclass
class Tally:
    """What a judge made of the copies of one kind, for one metric."""

    hits: list[Lead] = field(default_factory=list)
    """Those that it found worse than their source."""
    rest: list[Lead] = field(default_factory=list)
    unscored: list[Lead] = field(default_factory=list)
    hidden: int = 0
    """Faults that it could not show, since it had flagged the source already."""

    def __len__(self) -> int:
        return len(self.hits) + len(self.rest)


def tried_metric(task: Task, metric: Metric, cases: Sequence[Case]) -> Metric | None:
    """The metric itself if some fault moves it, or else one that rests on the same answers."""
    own = (each for each in task.metrics() if each.dimension == metric.dimension)
    kin = [each for each in own if each.rests_on_judge and each.vouched_by == metric.vouched_by]
    kin = [each for each in kin if each.name == metric.name or metric.vouched_by]
    moved = (each for each in kin if any(task.faults_for(each.name, case) for case in cases))
    return max(moved, key=lambda each: each.name == metric.name, default=None)


@dataclass
class PlantedTrial:
    job: Job
    measure: Measure
    wanted: Versions
    _copies: dict[tuple[str, str], CaseRecord | None] = field(default_factory=dict)
    """By fault and case. None where the fault does not apply."""

    async def gates(self, metric: Metric, sources: Records, kinds: Materials) -> list[GateRecord]:
        """The judge's recall and its false alarms."""
        task, cases = self.job.judging.task, self._ordered(sources, kinds)
        faults = {case.id: task.faults_for(metric.name, case) for case in cases}
        # Every case gets one fault before any gets a second, and neighbours get different ones.
        faulty = [
            (own[(at + turn) % len(own)], case)
            for turn in range(max(map(len, faults.values()), default=0))
            for at, case in enumerate(cases)
            if turn < len(own := faults[case.id])
        ]
        harmless = [(INAUDIBLE.name, case) for case in cases]
        found, alarms = await asyncio.gather(
            self._tally(metric, sources, faulty, _FAULTY),
            self._tally(metric, sources, harmless, _HARMLESS),
        )
        return [self._gate("recall", metric, found), self._gate("false_alarm_rate", metric, alarms)]

    def _ordered(self, sources: Records, kinds: Materials) -> list[Case]:
        """Languages and channels take turns, so that a few foreign cases are tried too."""
        strata, cases = defaultdict(list), {case.id: case for case in self.job.cases}
        for id_ in seeded_order((id_ for id_, each in sources.items() if not each.fault), 0):
            strata[str(sorted(kinds[id_].items()))].append(cases[id_])
        return [case for case in chain(*zip_longest(*strata.values())) if case]

    async def _tally(
        self, metric: Metric, sources: Records, trials: list[tuple[str, Case]], enough: int
    ) -> Tally:
        tally, at = Tally(), 0
        trials = trials[: _MOST_TRIES * enough]
        while len(tally) < enough and at < len(trials) and not tally.unscored:
            batch = trials[at : (at := at + enough - len(tally))]
            await self._judge(batch)
            for fault, case in batch:
                if (copy := self._copies[fault, case.id]) is not None:
                    _count(tally, metric, fault, case, sources[case.id], copy)
        return tally

    async def _judge(self, trials: Sequence[tuple[str, Case]]) -> None:
        async def each(name: str, cases: tuple[Case, ...]) -> None:
            fault = FAULTS.get(name, INAUDIBLE)
            # Pace and pitch differ by a few percent between hearings, so theirs is a large change.
            planting = Planting(fault, fault.ladder[-1] if name in _GRADUAL else fault.usual)
            copies = await self.measure(
                replace(self.job, cases=cases, planting=planting), self.wanted
            )
            planting.made.clear()
            for id_, copy in copies.items():
                self._copies[name, id_] = None if id_ in planting.spared else copy

        new = [(fault, case) for fault, case in trials if (fault, case.id) not in self._copies]
        by_fault = {name: tuple(case for fault, case in new if fault == name) for name, _ in new}
        await asyncio.gather(*(each(name, cases) for name, cases in by_fault.items()))

    def _gate(self, name: str, metric: Metric, tally: Tally) -> GateRecord:
        is_recall, count = name == "recall", len(tally)
        cases = len({lead.id for lead in (*tally.hits, *tally.rest)})
        value = len(tally.hits) / count if count else None
        low, high = wilson(len(tally.hits), count) if count else (None, None)
        record = GateRecord(
            **self.job.names,
            gate=name,
            metric=name,
            slice={"for": metric.name},
            value=value,
            low=low,
            high=high,
            n=count,
            groups=cases,
            unscored=len(tally.unscored),
            min=LEAST_RECALL if is_recall else None,
            max=None if is_recall else MOST_FALSE_ALARMS,
            verdict="inconclusive",
            reason="",
            use="judge",
            worst=(wrong := tally.rest if is_recall else tally.hits)[:5],
        )
        if tally.unscored:
            record.reason = f"could not measure {tally.unscored[0].id!r}: {tally.unscored[0].why}"
        elif tally.hidden > count:
            record.reason = (
                f"it had flagged the sources of {tally.hidden} planted faults already, and found "
                "them no worse, so a bad model cannot be told from a judge that flags everything. "
                "Listen to the misses, or try the judge on cases that are known to be good"
            )
        elif value is not None and count >= FEWEST_CASES and not _within(record, value):
            did = (
                "missed {} of {} planted faults"
                if is_recall
                else "found {} of {} inaudible changes worse"
            )
            kinds = ", ".join(dict.fromkeys(lead.why for lead in wrong)) * is_recall
            record.verdict = "fail"
            record.reason = did.format(len(wrong), count) + (kinds and f" ({kinds})")
            record.reason = f"it {record.reason}. Choose another judge or other settings"
        elif cases < FEWEST_CASES:
            record.reason = (
                f"only {cases} of the suite's cases could be tried, and it takes {FEWEST_CASES} to "
                f"tell a good judge from a lucky one. Add {FEWEST_CASES - cases} more"
            )
        else:
            record.verdict, record.reason = "pass", f"{name} {value:.3g} is within the limit"
        return record


def _within(gate: GateRecord, value: float) -> bool:
    return (gate.min or 0) <= value <= (gate.max or 1)


def _count(
    tally: Tally, metric: Metric, fault: str, case: Case, source: CaseRecord, copy: CaseRecord
) -> None:
    lead = Lead(id=case.id, why=fault, node=source.node)
    if math.isnan(before := _value(metric, case, source)):
        return
    if copy.fault == "unmeasured":
        tally.unscored.append(lead.model_copy(update={"why": f"{fault}: {copy.cause}"}))
        return
    harmless, after = fault == INAUDIBLE.name, _value(metric, case, copy)
    # An answer that cannot be read is a wrong one, whichever the copy was.
    if harmless if copy.fault else _is_worse(metric, fault, before, after, source, copy):
        tally.hits.append(lead)
    elif not (harmless or copy.fault) and _is_flagged(source) and _is_flagged(copy):
        tally.hidden += 1
    else:
        tally.rest.append(lead)


def _is_flagged(record: CaseRecord) -> bool:
    return record.outcome == "miss" and record.use == "model"


def _value(metric: Metric, case: Case, record: CaseRecord) -> float:
    """The mean over a model's takes. NaN if the case has none."""
    try:
        takes = (record.values, *record.other_takes)
        rows = [row for values in takes for row in metric.rows(case, values)]
    except KeyError:
        return math.nan
    return metric.estimator.value(padded(rows)) if rows and metric.counts(case) else math.nan


def _is_worse(
    metric: Metric, fault: str, before: float, after: float, source: CaseRecord, copy: CaseRecord
) -> bool:
    low, high = metric.range
    if metric.better is None:
        signs = [1, -1] if fault == INAUDIBLE.name else [-1 if FAULTS[fault].lowers else 1]
        return any(sign * (after - before) > _RELATIVE * abs(before) for sign in signs)
    sign, worst = (1, high) if metric.better == "lower" else (-1, low)
    if (low, high) == (0, 1) and before == worst:
        # It can get no worse, but it can be flagged for something more.
        known = {(mark.label, mark.turn) for mark in source.marks}
        return any((mark.label, mark.turn) not in known for mark in copy.marks)
    least = _SECONDS if metric.unit == "seconds" else _OF_A_SCALE * (high - low)
    return sign * (after - before) > (
        _SHARE if metric.unit == "share" or (low, high) == (0, 1) else least
    )
