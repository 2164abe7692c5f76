"""The gate key `corrected`: which gates and labels it takes, and the estimate that it gives."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from voxcheck.core.case import Case, as_text
from voxcheck.core.degrading import CHANNEL
from voxcheck.core.errors import InputError
from voxcheck.core.metric import Metric, Row
from voxcheck.core.run import CaseRecord
from voxcheck.core.task import Task
from voxcheck.core.text import number
from voxcheck.engine.gates.observations import Observations
from voxcheck.engine.gates.verdicts import FEWEST_GROUPS, Estimate
from voxcheck.engine.jobs import GateCheck, Job
from voxcheck.readers.rating_exports import OTHER_AUDIO, RATED_AUDIO, rates_other_audio
from voxcheck.readers.ratings import CHOSEN_BY, RANDOM
from voxcheck.stats.correction import Outcomes, PartlyLabelled
from voxcheck.stats.estimators import Mean, Rate, Ratio
from voxcheck.stats.selection import is_selective

_DRAW = "`voxcheck rate` or `voxcheck queue RUN --random 50` draws a sample to label"


def check_correctable(job: Job, check: GateCheck) -> None:
    """Refuse, at collection, a corrected gate that no scores could make sound."""
    task, metric = job.judging.task, check.metric
    if not metric.rests_on_judge or job.judging.fixed:
        what = "measures the judge" if metric.use == "judge" else "does not rest on a judge"
        raise InputError(f"{metric.name} {what}, so there is nothing to correct. Remove corrected")
    if not isinstance(metric.estimator, Mean | Ratio):
        raise InputError(
            "only a mean, a rate or a pooled ratio can be corrected. Remove corrected, "
            "or gate a tail with share_above or share_below"
        )
    labelled = {
        case.id: case
        for part in check.slices
        for case in part.cases
        if _true_rows(task, part.metric, case) is not None
    }
    _check_same_audio(job, labelled.values())
    if not labelled:
        raise InputError(_no_labels(job, metric))
    for case in labelled.values():
        if (how := _chosen_by(case)) not in ("", RANDOM):
            raise InputError(
                f"corrected needs labels on a random sample, and case {case.id!r} was chosen by "
                f"{how!r:.40}, which would bias the estimate. Use only labels whose {CHOSEN_BY} is "
                f"{RANDOM}: {_DRAW}"
            )
    rest = [case for case in job.cases if not task.true_values(case)]
    for column in (*check.gate.by, *check.gate.where):
        somewhere = any(case.column(column) is not None for case in labelled.values())
        if rest and somewhere and all(case.column(column) is None for case in rest):
            raise InputError(
                f"only labelled cases have the column {column!r}, so a slice by it has no others "
                "to correct. Slice by a column that every case has"
            )


def _check_same_audio(job: Job, labelled: Collection[Case]) -> None:
    """Where audio is made anew, only a rating page's export says which audio was labelled."""
    # A plain test's job is a subclass, and may run a model that the engine does not see.
    is_test = type(job) is not Job
    if not (job.model or CHANNEL in job.variant or is_test):
        return
    if job.model and job.model.repeats > 1:
        raise InputError("corrected needs one take of each case to label. Remove `repeats`")
    if is_test or not labelled or not all(RATED_AUDIO in case.tags for case in labelled):
        maker = "a model" if job.model else "a swept channel" if job.variant else "a test"
        remedy = "Save them, label a random few, and gate them in a suite of recordings"
        raise InputError(
            f"corrected needs labels on the very cases that are judged, and {maker} makes them "
            f"anew. {remedy}" + ", or rate this suite's run with `voxcheck rate`" * (not is_test)
        )


@dataclass(frozen=True)
class Correction(Estimate):
    labels: int = 0
    note: str = ""


def correct(
    task: Task, observed: Observations, cases: Sequence[tuple[Case, CaseRecord]]
) -> Correction:
    """The corrected estimate. Cases without a score keep the metric's worst value."""
    metric, own = observed.metric, observed.value()
    unknown = Correction(groups=len(observed.groups))
    if not math.isfinite(own):
        return unknown
    lost = {lead.id for lead in (*observed.failed, *observed.unscored)}
    scored = [(case, record) for case, record in cases if case.id not in lost]
    if stale := [case.id for case, record in scored if rates_other_audio(case, record)]:
        return replace(unknown, objection=f"could not correct by {stale[0]!r}: {OTHER_AUDIO}")
    sample = _sample(task, metric, scored)
    labelled = [case for (case, _), has in zip(scored, sample.labelled, strict=True) if has]
    note = f"the judge alone gives {number(own)}"
    unknown = replace(unknown, labels=len(labelled), note=note)
    if objection := _objection(sample, metric):
        return replace(unknown, objection=objection)

    rows = zip(observed.rows, observed.owners, strict=True)
    worst, weight = _totals(metric, [row for row, owner in rows if owner.id in lost])
    rest = float(sample.judged[:, 1].sum())
    figures, alone = sample.estimate(), sample.estimate(use_judge=False)
    value, low, high = ((figure * rest + worst) / (rest + weight) for figure in figures)
    gain = 1 - (figures[2] - figures[1]) / (alone[2] - alone[1]) if alone[2] > alone[1] else 0
    note += (
        f"; corrected by {len(labelled)} labels, with an interval {abs(gain):.0%} "
        f"{'narrower' if gain >= 0 else 'wider'} than from the labels alone"
    )
    if not all(map(_chosen_by, labelled)):
        note += f"\nthe labelled cases are assumed to be a random sample: no {CHOSEN_BY} says so"
    return replace(unknown, value=value, low=low, high=high, note=note)


def _sample(task: Task, metric: Metric, scored: list[tuple[Case, CaseRecord]]) -> PartlyLabelled:
    judged = [_totals(metric, metric.rows(case, record.values)) for case, record in scored]
    true = [_totals(metric, _true_rows(task, metric, case)) for case, _ in scored]
    codes: dict[object, int] = {}
    groups = [codes.setdefault(case.group or (case.id,), len(codes)) for case, _ in scored]
    outcomes: Outcomes = "mean"
    if isinstance(metric.estimator, Rate | Ratio):
        outcomes = "rate" if metric.range == (0, 1) else "count"
    return PartlyLabelled(
        np.array(judged, float), np.array(true, float), np.array(groups), outcomes, metric.range
    )


def _objection(sample: PartlyLabelled, metric: Metric) -> str | None:
    values = Ratio().per_case(sample.judged)
    if is_selective(values, sample.labelled, sample.groups):
        return (
            f"the labels are refused: the judge's {metric.name} on the labelled cases (mean "
            f"{values[sample.labelled].mean():.3g}) is too unlike that on the others "
            f"({values[~sample.labelled].mean():.3g}) for a random sample. {_DRAW}"
        )
    count = len(set(sample.groups[sample.true[:, 1] > 0]))
    if count >= FEWEST_GROUPS:
        return None
    noun = "cases" if len(set(sample.groups)) == len(sample.groups) else "groups"
    return (
        f"could not be sure: `corrected` needs labels on {FEWEST_GROUPS} {noun} and has them on "
        f"{count}. Label {FEWEST_GROUPS - count} more, drawn at random"
    )


def _true_rows(task: Task, metric: Metric, case: Case) -> list[Row] | None:
    try:
        return metric.rows(case, values) if (values := task.true_values(case)) else None
    except KeyError:
        return None


def _totals(metric: Metric, rows: list[Row] | None) -> tuple[float, float]:
    if rows is None:
        return math.nan, math.nan
    pooled = isinstance(metric.estimator, Ratio)
    return sum(row[0] for row in rows), sum(row[1] if pooled else 1 for row in rows)


def _chosen_by(case: Case) -> str:
    how = case.column(CHOSEN_BY)
    return "" if how is None else as_text(how).strip().lower()


def _no_labels(job: Job, metric: Metric) -> str:
    task = job.judging.task
    if not task.labels:
        return "this task has no labels to correct its judge by. Remove corrected"
    columns = " or ".join(map(repr, task.labels))
    if any(map(task.is_labelled, job.cases)):
        return (
            f"the labels ({columns}) give the true {metric.name} of none of this gate's cases. "
            "Label some of them for it, or remove corrected"
        )
    return f"corrected needs labels, and no case has any. Add {columns} to a random few: {_DRAW}"
