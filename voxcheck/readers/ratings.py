"""People's ratings, and putting them on the cases that they rate."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any
from unicodedata import normalize

from voxcheck.core.case import Case
from voxcheck.core.errors import InputError, blamed, unknown
from voxcheck.core.questions import LabelQuestion
from voxcheck.core.run import OfTask
from voxcheck.core.task import Task
from voxcheck.readers.rating_exports import RATED_AUDIO
from voxcheck.readers.rating_tables import (
    CHOSEN_BY,
    RANDOM,
    UNNAMED,
    ByRater,
    RatingFiles,
    Table,
    read_score,
)

__all__ = ["CHOSEN_BY", "RANDOM", "UNNAMED", "ByRater", "RatingFiles", "Table", "read_score"]

RATINGS = "ratings"
"""The label of a rated case: {dimension: {rater: score}}."""
Cases = Mapping[str, Case]
_FORM = "Name a table of item, rater and score, a folder of them, or a list"


def read_ratings(path: Path, tags: Collection[str] = (), text_encoding: str | None = None) -> Table:
    """The table in a file. In a wide one, every column of numbers holds scores, except `tags`."""
    return RatingFiles([path], text_encoding).table(tags)


def takes_ratings(task: Task) -> bool:
    return RATINGS in task.labels or bool(label_questions(task))


def label_questions(task: Task | None) -> list[LabelQuestion]:
    return [each for each in (task.questions() if task else ()) if isinstance(each, LabelQuestion)]


def _named_files(source: object, folder: Path) -> RatingFiles:
    """What the `ratings` of a suite in `folder` names."""
    settings: Mapping[str, Any] = source if isinstance(source, Mapping) else {"path": source}
    if strange := settings.keys() - {"path", "text_encoding"}:
        raise InputError(unknown("key", strange.pop(), ["path", "text_encoding"]))
    paths = given if isinstance(given := settings.get("path"), list | tuple) else [given]
    if not paths or not all(isinstance(path, str | Path) for path in paths):
        raise InputError(f"{source!r:.60} is not a path. {_FORM}")
    files = [folder / Path(str(path).replace("\\", "/")).expanduser() for path in paths]
    return RatingFiles(files, settings.get("text_encoding"))


def attach_ratings(
    cases: Cases, source: object, folder: Path, task: Task | None = None, of: OfTask | None = None
) -> tuple[Cases, list[str]]:
    """The cases, labelled from the files that a suite in `folder` names, and any warnings.

    `of` names the task's variant. If no rating applies to it, `cases` itself is returned.
    """
    files, scored = _named_files(source, folder), task is None or RATINGS in task.labels
    if not (scored or files.exported):
        return cases, []
    table = files.table({tag for case in cases.values() for tag in case.tags}, of)
    asked = {question.name for question in label_questions(task)}
    labelled = [item for item, own in table.labels.items() if asked & own.keys()]
    items = list(dict.fromkeys([*(table.scores if scored else ()), *labelled]))
    if not items:
        return cases, []
    known, warnings = {item_of(case.id) for case in cases.values()}, []
    if strays := [item for item in items if item not in known]:
        example = unknown("case", strays[0], sorted(known - set(items))[:200])
        if len(strays) == len(items):
            raise InputError(f"no item in {files.name} is the id of a case: {example}")
        warnings.append(
            f"{len(strays)} of the {len(items)} items in {files.name} are left out, since no "
            f"case has their id. The first is {strays[0]!r}"
        )
    with blamed(files.name):
        return {place: with_ratings(case, table, task) for place, case in cases.items()}, warnings


def item_of(id_: str) -> str:
    """A case's id as a table's reader gives it."""
    return normalize("NFC", id_.strip())


def with_ratings(case: Case, table: Table, task: Task | None) -> Case:
    """People's answers take the place of the case's own labels."""
    item, given = item_of(case.id), {}
    for question in label_questions(task):
        if answers := table.labels.get(item, {}).get(question.name):
            given[question.name] = question.label(_choice(question, a) for a in answers.values())
    if task and given:
        case = case.without(set(task.labels) - {task.category}).with_tags(**given)
    if scores := (task is None or RATINGS in task.labels) and table.scores.get(item):
        case = case.with_tags(**{RATINGS: scores})
    if not (given or scores):
        return case
    audio = " ".join(sorted(table.audio.get(item, ())))
    about = {CHOSEN_BY: table.chosen_by.get(item), RATED_AUDIO: audio}
    return case.with_tags(**{column: value for column, value in about.items() if value})


def _choice(question: LabelQuestion, answer: str) -> str:
    choices = {choice.casefold(): choice for choice in question.choices}
    if (typed := answer.casefold().removesuffix(".0")) not in choices:
        raise InputError(unknown(question.name, answer, question.choices))
    return choices[typed]
