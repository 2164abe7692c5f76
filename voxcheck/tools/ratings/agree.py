"""`voxcheck agree RATINGS --judge RATER`."""

import json
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from voxcheck.core.backend import Calls
from voxcheck.core.case import Case, as_text, column_name, spelt
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.files import RUN_FILE
from voxcheck.core.metric import Observed
from voxcheck.core.run import TaskRecord
from voxcheck.core.settings import LocalPath, Number
from voxcheck.core.text import one_line
from voxcheck.readers.cases import read_cases
from voxcheck.readers.ratings import RATINGS, UNNAMED, Table, read_ratings
from voxcheck.readers.runs import read_run
from voxcheck.readers.text import shown
from voxcheck.tasks.shared.agreement.findings import Findings, stratum, with_baselines
from voxcheck.tasks.shared.agreement.labels import baseline_of
from voxcheck.tasks.shared.agreement.metrics import people_values
from voxcheck.tasks.shared.agreement.scale import Scale
from voxcheck.tools.ratings.tables import as_data, as_lines

Scores = dict[str, dict[str, float]]
"""The judge's, by item and dimension."""
Tags = dict[str, dict[str, Any]]


class Agree(Command):
    """Measure a judge against people's ratings, and advise on each dimension.

    RATINGS is a long table of item, rater, score and optionally dimension, or a wide one with a
    column for each rater or each dimension. The columns `defect` and `baseline` give defect recall.
    It gates nothing: a suite with `ratings:` does that.
    """

    positional = ("ratings",)

    ratings: LocalPath
    """The table."""
    judge: str
    """The rater that is the judge. With a saved run as --scores, the name of its task."""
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
    """The lowest and the highest score. By default, the first usual scale that the people's fit."""
    as_json: bool = Field(default=False, alias="json")
    """Print {"dimensions": {NAME: {METRIC: {"value", "low", "high"}}}}."""

    @model_validator(mode="after")
    def _pairs_are_pairs(self) -> Self:
        if self.between and not (self.by and len(self.between) == len(set(self.between)) == 2):
            raise ValueError("--between takes two values of a column. Name that column with --by")
        if self.scale and not (len(self.scale) == 2 and self.scale[0] < self.scale[1]):
            raise ValueError("--scale takes the lowest score and then the highest, such as 0 100")
        return self

    async def run(self, calls: Calls) -> int:
        dimensions = self.findings()
        if self.as_json:
            print(json.dumps(as_data(dimensions), indent=2, allow_nan=False))
        else:
            print("\n".join(as_lines(dimensions)))
        return 0

    def findings(self) -> list[Findings]:
        table = read_ratings(self.ratings, [column_name(column) for column in self.by])
        scores, tags = self._judge_scores(table)
        for rater in self.ignore:
            _take(table, rater)
        scales = self._scales(table)
        cases = self._cases(table, {**table.scores, **scores}, tags)
        observed = _observed(cases, scores, scales)
        found = [Findings(n, scale, observed, self.by, self.between) for n, scale in scales.items()]
        if not any(each.rated for each in found):
            raise InputError(
                f"no item has a score from {self.judge!r} and from a person on the same dimension. "
                "Check that both use the same ids and dimensions"
            )
        for each in found:
            if not each.rated:
                _warn(f"{each.name} is left out: the judge scored none of its rated items")
        return [each for each in found if each.rated]

    def _judge_scores(self, table: Table) -> tuple[Scores, Tags]:
        if self.scores is None:
            return _take(table, self.judge), {}
        if self.scores.is_dir() or self.scores.name == RUN_FILE:
            return _from_run(self.scores, self.judge)
        other = read_ratings(self.scores)
        return _take(other, self.judge), other.tags

    def _scales(self, table: Table) -> dict[str, Scale]:
        given: dict[str, set[float]] = {}
        for by_dimension in table.scores.values():
            for name, by_rater in by_dimension.items():
                given.setdefault(name, set()).update(by_rater.values())
        given = {name: scores for name, scores in given.items() if scores}
        if not given:
            raise InputError(f"{shown(self.ratings)} has no rater but the judge. Add people's rows")
        if not self.scale:
            return {name: Scale.holding(scores) for name, scores in given.items()}
        scale = Scale(*self.scale)
        if outside := [s for scores in given.values() for s in scores if s not in scale]:
            raise InputError(f"a person gave {outside[0]:g}, outside --scale {scale}. Mend one")
        return dict.fromkeys(given, scale)

    def _cases(self, table: Table, items: Iterable[str], more: Tags) -> list[Case]:
        listed = {} if self.cases is None else read_cases(self.cases, self.cases)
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


def _from_run(path: Path, name: str) -> tuple[Scores, Tags]:
    saved = read_run(path)
    named: dict[str, list[TaskRecord]] = {}
    for task in saved.run.tasks:
        whole = "-".join([task.task, *(f"{k}={spelt(v)}" for k, v in task.variant.items())])
        for spelling in {task.task, whole, f"{task.suite}::{whole}"}:
            named.setdefault(spelling, []).append(task)
    if len(named.get(name, ())) != 1:
        choices = [spelling for spelling, tasks in named.items() if len(tasks) == 1]
        several = f"{name!r} names several tasks. Choose from: {', '.join(sorted(choices))}"
        raise InputError(several if name in named else unknown("task", name, choices))
    records = saved.cases_of(named[name][0])
    scores = {}
    for record in records:
        # A table that names no dimension rates the only one that there is.
        own = list(record.evidence.get("dimensions", ["mos"]))
        only = record.values.get(own[0]) if len(own) == 1 and not record.declined else None
        scores[record.id] = record.values | ({} if only is None else {UNNAMED: only})
    return scores, {record.id: {**record.tags, "group": record.group} for record in records}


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
