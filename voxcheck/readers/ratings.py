"""Tables of people's ratings, long or wide, and putting them on the cases that they rate."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any
from unicodedata import normalize

from voxcheck.core.case import Case, as_text, column_name
from voxcheck.core.errors import InputError, unknown
from voxcheck.readers.rows import read_rows
from voxcheck.readers.text import shown

RATINGS = "ratings"
"""The label of a rated case: {dimension: {rater: score}}."""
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

Record = tuple[str, dict[str, Any]]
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


def read_ratings(path: Path, tags: Collection[str] = ()) -> Table:
    """The table in a file. In a wide one, every column of numbers holds scores, except `tags`."""
    problems: list[str] = []
    records = list(_records(path, problems))
    try:
        (item, rater, score, dimension), scored = _layout(records, tags)
    except InputError as error:
        raise InputError(*problems, *error.at(shown(path)).problems) from None

    table, repeats = Table(), Counter[tuple[str, str, str]]()
    spellings: dict[str, str] = {}
    for place, row in records:
        given = {}
        for column in scored:
            try:
                if (number := read_score(row.get(column))) is not None:
                    given[column] = number
            except ValueError as error:
                problems.append(f"{place}: {column}: {error}")
        if lacking := [key for key in (item, rater, dimension) if key and key not in row]:
            problems += [f"{place}: the {key} is empty. Fill it in" for key in lacking if given]
            continue
        id_ = _text(row[item])
        if row is records[-1][1] and len(records) > 1 and _plain(id_) in _SUMMARIES[:4]:
            problems.append(f"{place}: {id_!r} looks like a summary of the other rows. Remove it")
        for column, number in given.items():
            who = _text(row[rater]) if rater else column
            who = spellings.setdefault(_plain(who), who)
            what = column if rater and column != score else UNNAMED
            what = _plain(_text(row[dimension])) if dimension else what
            by_rater = table.scores.setdefault(id_, {}).setdefault(what, {})
            repeats[id_, what, who] += 1
            mean = by_rater.get(who, number)
            by_rater[who] = round(mean + (number - mean) / repeats[id_, what, who], 12)
        if given and (how := _chosen_by(row)) and table.chosen_by.get(id_, RANDOM) == RANDOM:
            table.chosen_by[id_] = how
        own = table.tags.setdefault(id_, {})
        for column in row.keys() - {item, rater, dimension, *scored}:
            if own.setdefault(column, row[column]) != row[column]:
                table.varying.setdefault(column, f"{place}: item {id_!r}")
    if not problems and not table.scores:
        problems.append(f"{shown(path)} holds no ratings. Give it rows of item, rater and score")
    if problems:
        raise InputError(*problems)
    for own in table.tags.values():
        for column in table.varying:
            own.pop(column, None)
    return table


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


def attach_ratings(
    cases: Mapping[str, Case], source: object, folder: Path
) -> tuple[dict[str, Case], list[str]]:
    """The cases, labelled from the table that a suite in `folder` names, and any warnings."""
    if not isinstance(source, str | Path):
        raise InputError(f"{source!r:.60} is not a path. Name a table of item, rater and score")
    path = folder / Path(str(source).replace("\\", "/")).expanduser()
    table = read_ratings(path, {tag for case in cases.values() for tag in case.tags})
    scores = table.scores
    ids = {case.id: normalize("NFC", case.id) for case in cases.values()}
    known = set(ids.values())
    warnings = []
    if strays := [item for item in scores if item not in known]:
        example = unknown("case", strays[0], sorted(known - set(scores))[:200])
        if len(strays) == len(scores):
            raise InputError(f"no item in {shown(path)} is the id of a case: {example}")
        warnings.append(
            f"{len(strays)} of the {len(scores)} items in {shown(path)} are left out, since no "
            f"case has their id. The first is {strays[0]!r}"
        )

    def rated(case: Case) -> Case:
        own = {RATINGS: scores.get(ids[case.id]), CHOSEN_BY: table.chosen_by.get(ids[case.id])}
        return case.with_tags(**{label: value for label, value in own.items() if value})

    return {place: rated(case) for place, case in cases.items()}, warnings


def _chosen_by(row: Mapping[str, Any]) -> str:
    if as_text(row.get("reason", "")).strip().lower().startswith(_QUEUED):
        return "voxcheck queue"
    how = _plain(_text(row.get(CHOSEN_BY, "")))
    return "" if how in _BLANKS else how


def _records(path: Path, problems: list[str]) -> Iterator[Record]:
    for place, row in read_rows(path, known=_HEADINGS["item"]):
        if isinstance(row, InputError):
            problems += row.at(place).problems
        elif not isinstance(row, Mapping):
            problems.append(f"{place}: a rating is a mapping with an item, not {row!r:.60}")
        else:
            yield place, {_plain(k): v for k, v in row.items() if v is not None and v != ""}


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


@lru_cache(4096)
def _plain(name: str) -> str:
    """A heading, a rater or a dimension, however it was typed."""
    return column_name(normalize("NFKC", name)).rstrip(".")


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
