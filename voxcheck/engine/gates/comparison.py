"""Comparing a job's cases with an earlier run's, or with another variant's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from voxcheck.core.case import Case
from voxcheck.core.metric import Metric
from voxcheck.core.run import CaseRecord, Lead, Regression
from voxcheck.engine.gates.observations import Observations
from voxcheck.stats.differences import paired_difference, unpaired_difference

LEAST_PAIRED = 0.9

Scored = Sequence[tuple[Case, CaseRecord]]


class Refused(Exception):
    """The two cannot be compared. It says why."""


@dataclass(frozen=True)
class Comparison:
    value: float
    """The metric now, on the cases that were compared."""
    change: Regression
    worsened: list[Lead]
    improved: list[Lead]


def compare(metric: Metric, now: Scored, before: Scored, name: str, *, paired: bool) -> Comparison:
    # A case with no score counts as the worst, which in a baseline would flatter what came after.
    earlier = Observations.of(metric, before)
    lost = {lead.id for lead in (*earlier.unscored, *earlier.failed)}
    usable = {case.id: (case, record) for case, record in before if case.id not in lost}
    if not paired:
        if len(usable) < LEAST_PAIRED * len(before) or not usable:
            raise Refused(f"only {len(usable)} of its {len(before)} cases were scored")
        new, old = Observations.of(metric, now), Observations.of(metric, usable.values())
    else:
        pairs = [(c, r) for c, r in now if c.id in usable and usable[c.id][1].input == r.input]
        require_pairs(len(pairs), len(now), "cases")
        require_pairs(len(pairs), len(before), "earlier cases")
        new = Observations.of(metric, pairs)
        regrouped = ((c, usable[c.id][1].model_copy(update={"group": r.group})) for c, r in pairs)
        old = Observations.of(metric, regrouped)
    if math.isnan(old.value()) or math.isnan(new.value()):
        raise Refused(f"{metric.name} is undefined on the cases to compare")
    moved = _moved(new, old) if paired and metric.estimator.has_tail else []
    return Comparison(
        new.value(),
        _change(new, old, name, paired),
        worsened=[lead for worse, lead in moved if worse > 0],
        improved=[lead for worse, lead in reversed(moved) if worse < 0],
    )


def require_pairs(paired: int, total: int, whose: str) -> None:
    """Or dropping the hard cases, or adding easy ones, would hide a regression."""
    if paired < LEAST_PAIRED * total:
        raise Refused(
            f"it pairs only {paired} of {total} {whose} by id and input, under {LEAST_PAIRED:.0%}. "
            "Run the last release on these cases, or set `paired: false`"
        )


def _change(new: Observations, old: Observations, name: str, paired: bool) -> Regression:
    estimator = new.metric.estimator
    if paired:
        groups = {group: number for number, group in enumerate(new.groups | old.groups)}
        rise, *ends = paired_difference(estimator, new.arrays(groups), old.arrays(groups))
    else:
        rise, *ends = unpaired_difference(estimator, new.arrays(), old.arrays())
    sign = _worse_sign(new.metric, rise)
    low, high = (sign * end if math.isfinite(end) else None for end in ends[::sign])
    return Regression(
        against=name,
        baseline=old.value(),
        value=round(sign * rise, 12) + 0.0,
        low=low,
        high=high,
        pairs=new.cases if paired else None,
    )


def _worse_sign(metric: Metric, rise: float) -> int:
    """With no better direction, as for loudness, any change is for the worse."""
    return -1 if metric.better == "higher" or (metric.better is None and rise < 0) else 1


def _moved(new: Observations, old: Observations) -> list[tuple[float, Lead]]:
    """How much worse each case got, the worst first."""
    after, before = _by_case(new), _by_case(old)
    moved = []
    for record in {owner.id: owner for owner in new.owners if owner.id in before}.values():
        was, now = before[record.id], after[record.id]
        why = f"from {was:.3g} to {now:.3g}" + (f": {record.cause}" if record.cause else "")
        worse = round(_worse_sign(new.metric, now - was) * (now - was), 9)
        moved.append((worse, Lead(id=record.id, why=why, node=record.node)))
    return sorted(moved, key=lambda each: -each[0])


def _by_case(observed: Observations) -> dict[str, float]:
    takes: dict[str, list[float]] = {}
    values = observed.metric.estimator.per_case(observed.arrays()[0])
    for owner, value in zip(observed.owners, values.tolist(), strict=True):
        takes.setdefault(owner.id, []).append(value)
    return {id_: sum(each) / len(each) for id_, each in takes.items()}
