"""Tables of people's ratings: long, wide, or saved from a rating page."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unicodedata import normalize

from voxcheck.core.case import as_text
from voxcheck.core.errors import InputError, blamed
from voxcheck.core.run import OfTask
from voxcheck.readers import rating_exports
from voxcheck.readers.rating_exports import FORMAT_COLUMN, RATED_AUDIO, Record, plain_name
from voxcheck.readers.rows import ENDINGS, ending, read_rows
from voxcheck.readers.text import shown

UNNAMED = "score"
"""The dimension of a table that names none."""
CHOSEN_BY, RANDOM = "chosen_by", "random"
"""The column that says how a case came to be labelled, and the value that `corrected` takes."""

_HEADINGS = {
    "item": ("item", "item_id", "id", "case", "case_id", "call", "call_id", "session_id"),
    "rater": ("rater", "rater_id", "annotator", "listener"),
    "score": ("score", "rating"),
    "dimension": ("dimension",),
}
_NEVER_SCORES = ("defect", "baseline", "group", CHOSEN_BY)
_QUEUED = ("low clarity", "overlooked defect", "not scored", "spot check")
"""How the column `reason` begins in a table that `voxcheck queue` wrote."""
_SUMMARIES = ("total", "sum", "mean", "average", "avg", "median", "sd", "std", "count", "n")
"""What a spreadsheet calls the rows and columns that it adds to the ratings."""
_BLANKS = ("", "-", "na", "n/a", "#n/a", "nan", "null", "none")
# A form's export may keep the words of the option, as in "4 - Good".
_SCORE = re.compile(
    r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)(?:\s*[-\u2013:=(]\s*[^\W\d]\D*)?"
)

ByRater = dict[str, float]


@dataclass
class Table:
    """Ratings by item, dimension and rater. A rater's repeats of an item count as their mean."""

    scores: dict[str, dict[str, ByRater]] = field(default_factory=dict)
    tags: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Each item's other columns, where all its rows agree on them."""
    varying: dict[str, str] = field(default_factory=dict)
    """Each column in which the rows of some item differ, with the first place where they do."""
    chosen_by: dict[str, str] = field(default_factory=dict)
    """How each item came to be rated, where its rows say. It is random only if none says else."""
    labels: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)
    """Like `scores`, for the questions that an export answers with a label."""
    audio: dict[str, set[str]] = field(default_factory=dict)
    """The fingerprints of what was rated of each item, where an export gives them."""


class RatingFiles:
    """Files whose ratings are pooled, such as one from each rater. A folder stands for its own."""

    def __init__(self, paths: Sequence[Path], text_encoding: str | None = None) -> None:
        self.name = ", ".join(shown(path) for path in paths)
        self.exported: list[Record] = []
        """The rows that rating pages wrote."""
        self._tables: dict[Path, list[Record]] = {}
        self._problems: list[str] = []
        for file in dict.fromkeys(file for path in paths for file in _files(path)):
            records = list(_records(file, text_encoding, self._problems))
            if any(FORMAT_COLUMN in row for _, row in records):
                rating_exports.check_format(records)
                self.exported += records
            else:
                self._tables[file] = records

    @property
    def are_from_pages(self) -> bool:
        """An earlier release's page wrote a plain table, which is known by its columns."""
        return all(
            [*row][:4] == ["item", "rater", "dimension", "score"]
            and row.get(CHOSEN_BY, "report") == "report"
            for _, row in self._plain_rows
        )

    def has_rater(self, name: str) -> bool:
        rows = [*self.exported, *self._plain_rows]
        return any(plain_name(_text(row.get("rater", ""))) == plain_name(name) for _, row in rows)

    @property
    def _plain_rows(self) -> list[Record]:
        return [record for each in self._tables.values() for record in each]

    def table(self, tags: Collection[str] = (), task: OfTask | None = None) -> Table:
        """In a wide table, every column of numbers holds scores, except `tags`.

        Of exports, it takes the rows that apply to `task`, which may be none.
        """
        pool = _Pool(list(self._problems))
        for file, records in self._tables.items():
            try:
                layout = _layout(records, tags)
            except InputError as error:
                raise InputError(*pool.problems, *error.at(shown(file)).problems) from None
            pool.add(records, *layout)
        with blamed(self.name):
            pool.add_exported(rating_exports.select(self.exported, task))
        if not (pool.problems or pool.table.scores or self.exported):
            raise InputError(f"{self.name} holds no ratings. Give it rows of item, rater and score")
        return pool.finished()


@dataclass
class _Pool:
    """A table that is being filled."""

    problems: list[str]
    table: Table = field(default_factory=Table)
    repeats: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    spellings: dict[str, str] = field(default_factory=dict)

    def add(self, records: list[Record], headings: tuple[str, ...], scored: list[str]) -> None:
        item, rater, score, dimension = headings
        for place, row in records:
            given = self._numbers(place, row, scored)
            if not self._has(place, row, (item, rater, dimension), needed=bool(given)):
                continue
            id_ = _text(row[item])
            if row is records[-1][1] and len(records) > 1 and plain_name(id_) in _SUMMARIES[:4]:
                self.problems.append(
                    f"{place}: {id_!r} looks like a summary of the other rows. Remove it"
                )
            for column, number in given.items():
                what = column if rater and column != score else UNNAMED
                what = plain_name(_text(row[dimension])) if dimension else what
                self._score(id_, what, _text(row[rater]) if rater else column, number)
            if given:
                self._note_choice(id_, row)
            own = self.table.tags.setdefault(id_, {})
            for column in row.keys() - {item, rater, dimension, *scored}:
                if own.setdefault(column, row[column]) != row[column]:
                    self.table.varying.setdefault(column, f"{place}: item {id_!r}")

    def add_exported(self, records: list[Record]) -> None:
        for place, row in records:
            number = self._numbers(place, row, ["score"]).get("score")
            answered = number is not None or "label" in row
            if not (answered and self._has(place, row, ("item", "rater", "dimension"))):
                continue
            id_, what, who = (
                _text(row["item"]),
                plain_name(_text(row["dimension"])),
                _text(row["rater"]),
            )
            if number is None:
                by_rater = self.table.labels.setdefault(id_, {}).setdefault(what, {})
                by_rater[self._rater(who)] = _text(row["label"])
            else:
                self._score(id_, what, who, number)
            self._note_choice(id_, row)
            if RATED_AUDIO in row:
                self.table.audio.setdefault(id_, set()).add(_text(row[RATED_AUDIO]))

    def finished(self) -> Table:
        if self.problems:
            raise InputError(*self.problems)
        for own in self.table.tags.values():
            for column in self.table.varying:
                own.pop(column, None)
        return self.table

    def _numbers(self, place: str, row: Mapping[str, Any], scored: list[str]) -> dict[str, float]:
        given = {}
        for column in scored:
            try:
                if (number := read_score(row.get(column))) is not None:
                    given[column] = number
            except ValueError as error:
                self.problems.append(f"{place}: {column}: {error}")
        return given

    def _has(
        self, place: str, row: Mapping[str, Any], keys: Iterable[str], *, needed: bool = True
    ) -> bool:
        lacking = [key for key in keys if key and key not in row]
        self.problems += [f"{place}: the {key} is empty. Fill it in" for key in lacking if needed]
        return not lacking

    def _rater(self, name: str) -> str:
        return self.spellings.setdefault(plain_name(name), name)

    def _score(self, item: str, dimension: str, rater: str, number: float) -> None:
        by_rater = self.table.scores.setdefault(item, {}).setdefault(dimension, {})
        key = item, dimension, (who := self._rater(rater))
        self.repeats[key] += 1
        mean = by_rater.get(who, number)
        by_rater[who] = round(mean + (number - mean) / self.repeats[key], 12)

    def _note_choice(self, item: str, row: Mapping[str, Any]) -> None:
        if (how := _chosen_by(row)) and self.table.chosen_by.get(item, RANDOM) == RANDOM:
            self.table.chosen_by[item] = how


def read_score(value: object) -> float | None:
    """A number, with a decimal point or comma; None for a blank. Anything else is a ValueError."""
    text = (
        ""
        if value is None
        else normalize("NFKC", str(value)).strip().lower().replace("\u2212", "-")
    )
    if text in _BLANKS:
        return None
    if (found := _SCORE.fullmatch(text)) and math.isfinite(n := float(found[1].replace(",", "."))):
        return n
    raise ValueError(f"{value!r:.40} is not a score. Write a number, or leave it empty")


def _files(path: Path) -> list[Path]:
    if not path.is_dir() and (path.exists() or "*" not in path.name):
        return [path]
    found = path.iterdir() if path.is_dir() else path.parent.glob(path.name)
    # A spreadsheet leaves a hidden lock file beside one that is open.
    if files := sorted(f for f in found if ending(f) in ENDINGS and f.name[0] not in ".~"):
        return files
    raise InputError(f"{shown(path)} has no table of ratings. Put the raters' files there")


def _chosen_by(row: Mapping[str, Any]) -> str:
    if as_text(row.get("reason", "")).strip().lower().startswith(_QUEUED):
        return "voxcheck queue"
    how = plain_name(_text(row.get(CHOSEN_BY, "")))
    return "" if how in _BLANKS else how


def _records(path: Path, text_encoding: str | None, problems: list[str]) -> Iterator[Record]:
    for place, row in read_rows(path, _HEADINGS["item"], text_encoding=text_encoding):
        if isinstance(row, InputError):
            problems += row.at(place).problems
        elif not isinstance(row, Mapping):
            problems.append(f"{place}: a rating is a mapping with an item, not {row!r:.60}")
        else:
            yield place, {plain_name(k): v for k, v in row.items() if v is not None and v != ""}


def _layout(records: list[Record], tags: Collection[str]) -> tuple[tuple[str, ...], list[str]]:
    """The heading of each of `_HEADINGS`, empty if there is none, and those that hold scores."""
    columns = dict.fromkeys(column for _, row in records for column in row)
    item, rater, score, dimension = (
        next((name for name in names if name in columns), "") for names in _HEADINGS.values()
    )
    if records and not item:
        raise InputError("it has no column 'item'. Add one, with case ids")
    keys = {item, rater, dimension}
    wide = [column for column in columns if column not in (*keys, *_NEVER_SCORES, *tags)]
    scored = [score] if score and rater else _numeric(records, wide)
    if len(own_scores := [column for column in scored if column not in _SUMMARIES]) > 1:
        scored = own_scores
    if (
        score
        and not rater
        and len({_key(row, item, dimension) for _, row in records}) < len(records)
    ):
        raise InputError("it repeats items, and has no column 'rater'. Add it")
    if rater and dimension and len(scored) > 1:
        raise InputError("it has raters and dimensions, but no column 'score'. Add it")
    return (item, rater, score, dimension), scored


def _key(row: Mapping[str, Any], *columns: str) -> tuple[str, ...]:
    return tuple(as_text(row.get(column)) for column in columns)


def _text(cell: Any) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    text = normalize("NFC", as_text(cell).strip())
    return text[1:] if text[:1] == "'" and re.match("'+[-=+@]", text) else text


def _numeric(records: list[Record], columns: list[str]) -> list[str]:
    """The columns of which over a third is numbers, so that a slip in one is still reported."""
    balance = Counter[str]()
    for _, row in records:
        for column in columns:
            try:
                balance[column] += 2 * (read_score(row.get(column)) is not None)
            except ValueError:
                balance[column] -= 1
    return [column for column in columns if balance[column] > 0]
