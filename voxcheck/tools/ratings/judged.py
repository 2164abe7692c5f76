"""The judge's side of a comparison with people, where that is a saved run."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from voxcheck.core.errors import InputError
from voxcheck.core.files import RUN_FILE
from voxcheck.core.questions import ScaleQuestion
from voxcheck.core.run import TaskRecord
from voxcheck.core.task import Task
from voxcheck.readers.rating_exports import fingerprint, values_of
from voxcheck.readers.ratings import UNNAMED, RatingFiles, Table, item_of
from voxcheck.readers.runs import SavedRun
from voxcheck.reports.page.sections import sections
from voxcheck.tasks.shared.agreement.scale import Scale
from voxcheck.tools.ratings.saved_tasks import output_folder, task_name, tasks_named

Scores = dict[str, dict[str, float]]
"""The judge's, by item and dimension."""
Tags = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class JudgedTask:
    """One variant of one task of the run."""

    saved: SavedRun
    variant: TaskRecord
    task: Task | None

    @property
    def scales(self) -> dict[str, Scale]:
        questions = self.task.questions() if self.task else ()
        return {q.name: Scale(q.low, q.high) for q in questions if isinstance(q, ScaleQuestion)}

    @property
    def tags(self) -> Tags:
        records = self.saved.cases_of(self.variant)
        return {item_of(each.id): {**each.tags, "group": each.group} for each in records}

    def stale(self, table: Table) -> list[str]:
        """The items whose ratings were given to other audio than this run has."""
        records = (each for each in self.saved.cases_of(self.variant) if not each.fault)
        rated = ((item_of(each.id), each) for each in records if item_of(each.id) in table.audio)
        return [item for item, record in rated if table.audio[item] != {fingerprint(record)}]

    def scores(self, table: Table) -> Scores:
        scores, stale = {}, set(self.stale(table))
        for record in self.saved.cases_of(self.variant):
            values = {} if record.fault or item_of(record.id) in stale else record.values
            # A table that names no dimension rates the only one that there is.
            own = list(self.scales or record.evidence.get("dimensions", ()))
            only = values.get(own[0]) if len(own) == 1 else None
            scores[item_of(record.id)] = values | ({} if only is None else {UNNAMED: only})
        return scores


def rated_run(files: RatingFiles) -> Path | None:
    """The run that an export names if the output folder still has it, or else the latest."""
    out, runs = output_folder(), values_of(files.exported, "run")
    folders = [*(out / "runs" / PurePath(run).name for run in runs[-1:]), out]
    return next((folder for folder in folders if (folder / RUN_FILE).exists()), None)


def judged_tasks(saved: SavedRun, files: RatingFiles, name: str | None) -> Iterator[JudgedTask]:
    """An export says which tasks it rates. Any other table is held against just one."""
    tasks = saved.run.tasks if name is None else tasks_named(name, saved.run.tasks)
    if files.exported:
        suites = {PurePath(suite).name for suite in values_of(files.exported, "suite")}
        tasks = [task for task in tasks if PurePath(task.suite).name in suites] or tasks
    elif len(tasks) > 1:
        several = "the run has" if name is None else f"{name!r} names"
        choices = ", ".join(sorted(map(task_name, tasks)))
        raise InputError(f"{several} several tasks. Give --judge one of: {choices}")
    keys = {task.key for task in tasks}
    for section in sections(saved):
        for variant in (each for each in section.variants if each.key in keys):
            yield JudgedTask(saved, variant, section.task_of(variant))
