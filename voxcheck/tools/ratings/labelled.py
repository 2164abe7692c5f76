"""A judge against the labels that people chose on a rating page."""

from dataclasses import dataclass

from voxcheck.core.case import Case
from voxcheck.core.questions import LabelQuestion
from voxcheck.core.run import CaseRecord, TaskRecord
from voxcheck.core.task import Task
from voxcheck.engine.gates.observations import Observations
from voxcheck.engine.gates.rescoring import saved_case
from voxcheck.engine.gates.verdicts import Estimate
from voxcheck.readers.rating_exports import rates_other_audio
from voxcheck.readers.ratings import Table, item_of, with_ratings
from voxcheck.readers.runs import SavedRun
from voxcheck.tasks.shared.agreement.study import IntervalEstimate


@dataclass(frozen=True)
class LabelFindings:
    """The task's own judge metrics, as its gates would measure them on these labels."""

    name: str
    figures: dict[str, tuple[IntervalEstimate, int]]
    """Each metric that these cases bear on, with how many do."""
    rated: int
    unscored: int
    raters: int
    disputed: int | None
    """The cases on which raters differ. None if no case has two."""


def label_findings(
    saved: SavedRun, variant: TaskRecord, task: Task, question: LabelQuestion, table: Table
) -> LabelFindings | None:
    """None if nobody answered the question about these cases."""
    scored, panels = [], []
    for record in saved.cases_of(variant):
        if answers := table.labels.get(item_of(record.id), {}).get(question.name):
            case = with_ratings(saved_case(saved, record, record.role), table, task)
            scored.append(_scored_again(task, task.prepare(case), record))
            panels.append(answers)
    if not scored:
        return None
    figures = {}
    for metric in (each for each in task.metrics() if each.tries_judge):
        if own := [(case, record) for case, record in scored if metric.counts(case)]:
            found = Estimate.of(Observations.of(metric, own))
            figures[metric.name] = IntervalEstimate(found.value, found.low, found.high), len(own)
    shared = [set(answers.values()) for answers in panels if len(answers) > 1]
    return LabelFindings(
        name=question.name,
        figures=figures,
        rated=len(scored),
        unscored=sum(bool(record.fault) or rates_other_audio(c, record) for c, record in scored),
        raters=len({rater for answers in panels for rater in answers}),
        disputed=sum(len(answers) > 1 for answers in shared) if shared else None,
    )


def _scored_again(task: Task, case: Case, record: CaseRecord) -> tuple[Case, CaseRecord]:
    """Some of a score's values depend on the case's labels, which the run did not have."""
    if record.fault:
        return case, record
    values = {name: float(v) for name, v in task.score(case, record.answer).values.items()}
    return case, record.model_copy(update={"values": values, "other_takes": []})
