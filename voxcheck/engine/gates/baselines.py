"""Comparing a job's cases with an earlier run's, or with another variant's."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from voxcheck.core.case import Case
from voxcheck.core.metric import Metric
from voxcheck.core.run import CaseRecord, Lead, Regression, TaskRecord
from voxcheck.engine.gates.observations import Observations
from voxcheck.readers.runs import SavedRun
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


def earlier_cases(saved: SavedRun, task: TaskRecord, now: Iterable[CaseRecord]) -> list[CaseRecord]:
    """The baseline's cases for the same task, provided that they were measured in the same way."""
    if saved.run.partial:
        raise Refused("it is a partial run. Use a run in which every gate ran")
    if (before := _same_task(saved, task)) is None:
        raise Refused(f"it has no task {task.suite}::{task.task} with these swept settings")
    cases = saved.cases_of(before)
    remedy = "Run the last release again with this suite"
    if (before.kind, before.judge) != (task.kind, task.judge):
        raise Refused(f"it was made with another judge, {before.judge}. {remedy}")
    for noun, old, new in (
        ("judge setting", before.judge_settings, task.judge_settings),
        ("setting", before.settings, task.settings),
    ):
        if changed := _changed(old, new):
            what = "judge method or prompt" if changed == "method" else f"{noun}: {changed}"
            raise Refused(f"it was made with another {what}. {remedy}")
    old_versions, new_versions = versions(cases), versions(now)
    for label in old_versions.keys() & new_versions.keys():
        if old_versions[label] != new_versions[label]:
            was = ", ".join(sorted(old_versions[label])) or "unknown"
            raise Refused(f"it was made with another version of the judge {label}, {was}. {remedy}")
    return cases


def earlier_case(saved: SavedRun, task: TaskRecord, id_: str) -> CaseRecord | None:
    before = _same_task(saved, task)
    return None if before is None else saved.case(before, id_)


def _same_task(saved: SavedRun, task: TaskRecord) -> TaskRecord | None:
    same = [t for t in saved.run.tasks if (t.task, t.variant) == (task.task, task.variant)]
    # By less than the whole path if need be, so that a suite file can be moved or renamed.
    named = [each for each in same if Path(each.suite).name == Path(task.suite).name]
    same = [each for each in named if each.suite == task.suite] or named or same
    return same[0] if len(same) == 1 else None


def versions(records: Iterable[CaseRecord]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for record in records:
        for label, served in record.judged_by.items():
            found.setdefault(label, set()).update(served)
    return found


def compare(metric: Metric, now: Scored, before: Scored, name: str, *, paired: bool) -> Comparison:
    # An unscored case counts as the worst, which in a baseline would flatter what came after.
    lost = {lead.id for lead in Observations.of(metric, before).unscored}
    usable = {case.id: (case, record) for case, record in before if case.id not in lost}
    if not paired:
        if len(usable) < LEAST_PAIRED * len(before) or not usable:
            raise Refused(f"only {len(usable)} of its {len(before)} cases were scored")
        new, old = Observations.of(metric, now), Observations.of(metric, usable.values())
    else:
        pairs = [(c, r) for c, r in now if c.id in usable and usable[c.id][1].input == r.input]
        if len(pairs) < LEAST_PAIRED * len(now):
            raise Refused(
                f"it pairs only {len(pairs)} of {len(now)} cases by id and input, under "
                f"{LEAST_PAIRED:.0%}. Run the last release on these cases, or set `paired: false`"
            )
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


def _changed(old: Mapping[str, object], new: Mapping[str, object]) -> str | None:
    """The first setting that differs. One that a later release added does not count."""
    for name in old.keys() & new.keys():
        was, now = old[name], new[name]
        if isinstance(was, dict) and isinstance(now, dict) and "use" in was:
            if changed := _changed(was, now):
                return changed
        elif was != now:
            return name if name == "method" else f"{name} was {was!r:.60}"
    return None
