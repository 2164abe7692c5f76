"""`voxcheck queue RUN`: the calls that a person should still listen to."""

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import PositiveInt

from voxcheck.core.backend import Calls
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError
from voxcheck.core.files import write_whole
from voxcheck.core.run import CaseRecord, TaskRecord
from voxcheck.core.settings import LocalPath, Number, Share
from voxcheck.core.text import one_line
from voxcheck.readers.ratings import CHOSEN_BY, RANDOM
from voxcheck.readers.runs import SavedRun, read_run
from voxcheck.readers.text import shown
from voxcheck.tools.ratings.sample import all_cases, shuffled

_HEADINGS = ("item", "reason", "detail", "audio", "suite", "task")
_RANDOM_HEADINGS = ("item", CHOSEN_BY, "audio", "suite")
_CLARITY = "audio_clarity"
_HEARD_UNDER = {
    "noise": (_CLARITY, "entity_pronunciation"),
    "cut": ("speech_clarity",),
    "overdub": ("speech_clarity",),
}
"""Where a defect should lower a score, if not under audio clarity alone."""

Reason = tuple[str, str]


class Queue(Command):
    """Write the cases of a saved run that a person should review, as CSV.

    A case is queued if its audio clarity is low, if the suite's `signal` task found a defect that
    the rubric's judge overlooked, if it could not be scored, or if it is drawn for a spot check.
    """

    positional = ("saved",)

    saved: LocalPath
    """The run: its folder, or its run.json."""
    out: LocalPath | None = None
    """The file to write. By default the table is printed."""
    below: Number = 4
    """Clarity below this is low, and a defective case with no lower score was overlooked."""
    spot_check: Share = 0.1
    """The share of the other cases to draw."""
    random: PositiveInt | None = None
    """Instead, draw this many cases of each suite whatever their scores, for a `corrected` gate."""
    seed: int = 42
    """The random seed."""

    async def run(self, calls: Calls) -> int:
        saved = read_run(self.saved)
        headings: Sequence[str] = _HEADINGS
        if self.random:
            tasks = list({task.suite: task for task in saved.run.tasks}.values())
            headings, listed = _RANDOM_HEADINGS, self._random_rows
        elif tasks := [task for task in saved.run.tasks if task.kind == "rubric"]:
            listed = self._rows
        else:
            raise InputError(f"{shown(self.saved)} has no rubric task. Name a run that has one")
        rows = [row for task in tasks for row in listed(saved, task)]
        table = io.StringIO()
        writer = csv.writer(table, lineterminator="\n")
        writer.writerows([headings, *([*map(_inert, row)] for row in rows)])
        if self.out is None:
            print(table.getvalue(), end="")
        else:
            # Without the mark, spreadsheets take UTF-8 for a local code page.
            write_whole(self.out, table.getvalue().encode("utf-8-sig", "backslashreplace"))
            total = sum(task.cases for task in tasks)
            print(f"Queued {len(rows)} of {total} cases in {shown(self.out)}")
        return 0

    def _random_rows(self, saved: SavedRun, task: TaskRecord) -> Iterator[list[str]]:
        """In the order drawn, so that whoever stops early has still labelled a random sample."""
        cases = {case.id: case for case in all_cases(saved, task)}
        for item in shuffled(cases, self.seed)[: self.random]:
            yield [item, RANDOM, _audio(cases[item], saved.folder), task.suite]

    def _rows(self, saved: SavedRun, task: TaskRecord) -> Iterator[list[str]]:
        cases = all_cases(saved, task)
        found: dict[str, dict[str, None]] = {}
        for other in saved.run.tasks:
            if (other.suite, other.kind) == (task.suite, "signal"):
                for case in saved.cases_of(other):
                    found.setdefault(case.id, {}).update(dict.fromkeys(m.label for m in case.marks))
        reasons = {case.id: [*self._reasons(case, list(found.get(case.id, ())))] for case in cases}
        for item in self._drawn([item for item, own in reasons.items() if not own]):
            reasons[item].append(("spot check", ""))
        for case in cases:
            if reasons[case.id]:
                kinds, details = zip(*reasons[case.id], strict=True)
                why = "; ".join(dict.fromkeys(kinds)), "; ".join(details)
                yield [case.id, *why, _audio(case, saved.folder), task.suite, task.task]

    def _reasons(self, case: CaseRecord, defects: Sequence[str]) -> Iterator[Reason]:
        if case.fault:
            yield "not scored", case.cause or ""
            return
        if (clarity := case.values.get(_CLARITY, math.inf)) < self.below:
            yield "low clarity", f"{_CLARITY} is {clarity:.3g}"
        for defect in defects:
            names = _HEARD_UNDER.get(defect, (_CLARITY,))
            scores = {name: case.values[name] for name in names if name in case.values}
            high = [f"{name} is {s:.3g}" for name, s in scores.items() if s >= self.below]
            if high or not scores:
                judged = " and ".join(high) or "the judge gave no score that would show it"
                yield "overlooked defect", f"signal found {defect}, but {judged}"

    def _drawn(self, items: Sequence[str]) -> list[str]:
        return shuffled(items, self.seed)[: math.ceil(round(self.spot_check * len(items), 9))]


def _audio(case: CaseRecord, folder: Path) -> str:
    records = [*(side.audio for side in case.sides), *(turn.audio for turn in case.turns)]
    paths = (
        each.path or shown(folder / str(each.kept))
        for each in records
        if each and (each.path or each.kept)
    )
    return " | ".join(dict.fromkeys(paths))


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even where it splits at `;`."""
    text = one_line(cell, 2000)
    return re.sub(r"""(^|;)(?=[ "']*[-=+@])""", r"\1'", text)
