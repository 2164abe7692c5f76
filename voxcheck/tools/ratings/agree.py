"""`voxcheck agree RATINGS...`."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from voxcheck.core.backend import Calls
from voxcheck.core.case import Case, as_text, column_name
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.files import RUN_FILE
from voxcheck.core.metric import Observed
from voxcheck.core.settings import LocalPath, Number
from voxcheck.core.text import one_line
from voxcheck.readers.cases import read_cases
from voxcheck.readers.rating_exports import OTHER_AUDIO
from voxcheck.readers.ratings import RATINGS, RatingFiles, Table, label_questions, read_ratings
from voxcheck.readers.runs import read_run
from voxcheck.readers.text import shown
from voxcheck.tasks.shared.agreement.findings import Findings, stratum, with_baselines
from voxcheck.tasks.shared.agreement.labels import baseline_of
from voxcheck.tasks.shared.agreement.metrics import people_values
from voxcheck.tasks.shared.agreement.scale import Scale
from voxcheck.tools.ratings.judged import JudgedTask, Scores, Tags, judged_tasks, rated_run
from voxcheck.tools.ratings.labelled import LabelFindings, label_findings
from voxcheck.tools.ratings.saved_tasks import task_name
from voxcheck.tools.ratings.tables import Results, as_data, as_lines


class Agree(Command):
    """Measure a judge against people's ratings, and advise on each dimension.

    RATINGS are the files that a rating page saved, which are held against the run that was rated.
    Or they are tables of item, rater, score and optionally dimension, long or wide, in which
    --judge is a rater. It gates nothing: a suite with `ratings:` does that.
    """

    positional = ("ratings",)

    ratings: list[LocalPath] = Field(min_length=1)
    """The files, or a folder of them."""
    judge: str | None = None
    """The rater that is the judge, or a task of the run. A rating page's files need none."""
    scores: LocalPath | None = None
    """Where the judge's scores are, if not in RATINGS: another table, or a saved run."""
    cases: LocalPath | None = None
    """A case list, whose columns are added to the items."""
    ignore: list[str] = Field(default_factory=list)
    """Raters that are not people, such as another judge."""
    by: list[str] = Field(default_factory=list)
    """Columns to report each value of."""
    between: list[str] = Field(default_factory=list)
    """Two values of the first --by column, for the difference between their means."""
    scale: list[Number] = Field(default_factory=list)
    """The lowest and the highest score. By default the task's, or a usual scale that fits."""
    text_encoding: str | None = None
    """The encoding of the tables, such as cp1251, if it cannot be detected."""
    as_json: bool = Field(default=False, alias="json")
    """Print {"dimensions": {NAME: {METRIC: {"value", "low", "high"}}}}."""

    @field_validator("ratings", mode="before")
    @classmethod
    def _as_list(cls, given: Any) -> Any:
        return [given] if isinstance(given, str | Path) else given

    @model_validator(mode="after")
    def _pairs_are_pairs(self) -> Self:
        if self.between and not (self.by and len(self.between) == len(set(self.between)) == 2):
            raise ValueError("--between takes two values of a column. Name that column with --by")
        if self.scale and not (len(self.scale) == 2 and self.scale[0] < self.scale[1]):
            raise ValueError("--scale takes the lowest score and then the highest, such as 0 100")
        return self

    async def run(self, calls: Calls) -> int:
        results = self.results()
        if self.as_json:
            print(json.dumps(as_data(results), indent=2, allow_nan=False))
        else:
            print("\n".join(as_lines(results)))
        return 0

    def findings(self) -> list[Findings]:
        """Those on scores, of all tasks together."""
        return [one for own in self.results().values() for one in own if isinstance(one, Findings)]

    def results(self) -> Results:
        files = RatingFiles(self.ratings, self.text_encoding)
        if (path := self._run(files)) is not None:
            saved = read_run(path)
            if self.scores is None:
                print(f"The judge's answers are from {shown(path)}", file=sys.stderr)
            tasks = judged_tasks(saved, files, self.judge)
            results = {task_name(each.variant): [*self._of_task(files, each)] for each in tasks}
        else:
            results = {"": [*self._of_tables(files)]}
        if not any(results.values()):
            judge = "the judge" if self.judge is None else repr(self.judge)
            raise InputError(
                f"no item has a score from {judge} and from a person on the same dimension. "
                "Check that both use the same ids and dimensions"
            )
        return {title: found for title, found in results.items() if found}

    def _run(self, files: RatingFiles) -> Path | None:
        """The saved run that has the judge's answers, unless a table has them."""
        if self.scores is not None:
            return self.scores if self.scores.is_dir() or self.scores.name == RUN_FILE else None
        if not files.are_from_pages or (self.judge and files.has_rater(self.judge)):
            return None
        if (path := rated_run(files)) is None and files.exported:
            raise InputError(
                f"{files.name} has only people's ratings, and the output folder has no run with "
                "the judge's. Name the run that was rated with --scores"
            )
        return path

    def _of_tables(self, files: RatingFiles) -> Iterator[Findings]:
        if self.judge is None:
            raise InputError(
                "name the rater that is the judge with --judge, or a run with --scores"
            )
        table = files.table([*map(column_name, self.by)])
        other = read_ratings(self.scores, (), self.text_encoding) if self.scores else None
        scores = _take(other or table, self.judge)
        self._drop_ignored(files, table)
        if not (scales := self._scales(table, {})):
            raise InputError(f"{files.name} has no rater but the judge. Add people's rows")
        cases = self._cases(table, {**table.scores, **scores}, other.tags if other else {})
        return self._compared(cases, scores, scales)

    def _of_task(self, files: RatingFiles, of: JudgedTask) -> Iterator[Findings | LabelFindings]:
        table = files.table([*map(column_name, self.by)], of.variant)
        self._drop_ignored(files, table)
        if stale := of.stale(table):
            if len(stale) == len(table.audio):
                raise InputError(f"{task_name(of.variant)}: {OTHER_AUDIO}")
            _warn(f"{stale[0]!r} and {len(stale) - 1} more count as unscored: {OTHER_AUDIO}")
        for question in label_questions(of.task):
            assert of.task is not None
            if found := label_findings(of.saved, of.variant, of.task, question, table):
                yield found
        # An export may also rate the dimensions of the suite's other tasks.
        scores, scales = of.scores(table), self._scales(table, of.scales)
        if files.exported:
            judged = {*of.scales, *(name for own in scores.values() for name in own)}
            scales = {name: scale for name, scale in scales.items() if name in judged}
        if scales:
            if strays := [item for item in table.scores if item not in scores]:
                _warn(f"{len(strays)} items are left out, as no case has their id: {strays[0]!r}")
            yield from self._compared(self._cases(table, scores, of.tags), scores, scales)

    def _compared(
        self, cases: list[Case], scores: Scores, scales: Mapping[str, Scale]
    ) -> Iterator[Findings]:
        observed = _observed(cases, scores, scales)
        for name, scale in scales.items():
            if (found := Findings(name, scale, observed, self.by, self.between)).rated:
                yield found
            else:
                _warn(f"{name} is left out: the judge scored none of its rated items")

    def _drop_ignored(self, files: RatingFiles, table: Table) -> None:
        """A rater of an export need not have rated every task."""
        for rater in self.ignore:
            with suppress(InputError) if files.has_rater(rater) else nullcontext():
                _take(table, rater)
            for by_rater in (each for own in table.labels.values() for each in own.values()):
                for name in [name for name in by_rater if column_name(name) == column_name(rater)]:
                    del by_rater[name]

    def _scales(self, table: Table, known: Mapping[str, Scale]) -> dict[str, Scale]:
        given: dict[str, set[float]] = {}
        for by_dimension in table.scores.values():
            for name, by_rater in by_dimension.items():
                given.setdefault(name, set()).update(by_rater.values())
        given = {name: scores for name, scores in given.items() if scores}
        if not self.scale:
            return {name: known.get(name) or Scale.holding(own) for name, own in given.items()}
        scale = Scale(*self.scale)
        if outside := [s for scores in given.values() for s in scores if s not in scale]:
            raise InputError(f"a person gave {outside[0]:g}, outside --scale {scale}. Correct one")
        return dict.fromkeys(given, scale)

    def _cases(self, table: Table, items: Iterable[str], more: Tags) -> list[Case]:
        source = {"path": self.cases, "text_encoding": self.text_encoding}
        listed = {} if self.cases is None else read_cases(source, self.cases)
        known = {case.id: {**case.tags, "group": case.group} for case in listed.values()}
        cases = []
        for item in items:
            sources = (each.get(item, {}).items() for each in (more, known, table.tags))
            tags = {name: value for pairs in sources for name, value in pairs if value is not None}
            group = tags.pop("group", None)
            case = Case(item, tags={**tags, RATINGS: table.scores.get(item, {})})
            cases.append(case if group is None else replace(case, group=as_text(group)))
        self._check_columns(table, cases)
        return cases

    def _check_columns(self, table: Table, cases: list[Case]) -> None:
        for column in (*map(column_name, self.by), "defect", "baseline", "group"):
            if place := table.varying.get(column):
                raise InputError(f"{place} has a second value of {column}. Give each item one")
        for column in self.by:
            if all(case.column(column) is None for case in cases):
                columns = {tag for case in cases for tag in case.tags} - {RATINGS}
                raise InputError(f"--by: {unknown('column', column, columns)}")
        present = {stratum(case, column) for case in cases for column in self.by[:1]}
        if absent := [value for value in self.between if value not in present]:
            raise InputError(f"--between: {unknown('value', absent[0], sorted(present)[:200])}")


def _take(table: Table, rater: str) -> Scores:
    """A rater's scores, which are taken out of the table."""
    panels = [(i, d, p) for i, own in table.scores.items() for d, p in own.items()]
    names = {column_name(name): name for name in {n for *_, panel in panels for n in panel}}
    if (name := names.get(column_name(rater))) is None:
        raise InputError(unknown("rater", rater, sorted(names.values())[:200]))
    scores: Scores = {}
    for item, dimension, panel in panels:
        if name in panel:
            scores.setdefault(item, {})[dimension] = panel.pop(name)
    return scores


def _observed(cases: list[Case], scores: Scores, scales: Mapping[str, Scale]) -> Observed:
    values = {c.id: scores.get(c.id, {}) | people_values(c, scales) for c in cases}
    for case in cases:
        if (baseline := baseline_of(case)) and baseline not in scores:
            _warn(
                f"{case.id!r} is left out of defect recall: its baseline {baseline!r} has no score"
            )
    return with_baselines(cases, values)


def _warn(warning: str) -> None:
    print(f"warning: {one_line(warning)}", file=sys.stderr)
