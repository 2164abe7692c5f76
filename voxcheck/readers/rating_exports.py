"""The CSV files that rating pages save. Each row says which audio of which task it rates."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from pathlib import PurePath
from typing import Any
from unicodedata import normalize

from voxcheck.core.case import Case, as_text, column_name
from voxcheck.core.errors import InputError
from voxcheck.core.run import CaseRecord, OfTask, variant_name

FORMAT_COLUMN, FORMAT = "voxcheck_format", 1
RATED_AUDIO = "rated_audio"
"""The column, of an export and then of a case, with the fingerprint of what was rated."""
OPINION = "score"
"""What the report asks about a task that has no question of its own."""
OTHER_AUDIO = (
    "its ratings are of other audio than this run has. Rate this run with `voxcheck rate`, or "
    "give the model a `version`, so that its output is cached"
)

Record = tuple[str, dict[str, Any]]
"""A row, after its place."""


def fingerprint(case: CaseRecord) -> str:
    """A hash of what a rater hears and reads, which is the same in every task of a suite."""
    audio = [*(side.audio for side in case.sides), *(turn.audio for turn in case.turns)]
    digests = sorted({each.digest for each in audio if each and each.digest})
    unspoken = [] if case.sides else [turn.text for turn in case.turns if not turn.audio]
    content = json.dumps([digests, unspoken, case.tags.get("transcript")])
    # With a letter first, no spreadsheet takes it for a number.
    return "h" + hashlib.sha256(content.encode()).hexdigest()[:12]


def rates_other_audio(case: Case, record: CaseRecord) -> bool:
    """Whether a case's ratings were given to something else than the run has for it."""
    return (rated := case.tags.get(RATED_AUDIO)) is not None and rated != fingerprint(record)


def variant_cell(variant: Mapping[str, Any], keys: Iterable[str]) -> str:
    """An export names only the swept keys that change the audio, so judges share ratings."""
    return variant_name({key: variant[key] for key in sorted(keys)})


def check_format(records: Sequence[Record]) -> None:
    for place, row in records:
        # A data frame that has been saved again has 1.0.
        found = _cell(row, FORMAT_COLUMN).removesuffix(".0")
        if found.isdecimal() and int(found) > FORMAT:
            raise InputError(
                f"{place}: these ratings have format {found}, and this release reads "
                f"format {FORMAT}. Upgrade voxcheck"
            )


def values_of(records: Sequence[Record], column: str) -> list[str]:
    return sorted({_cell(row, column) for _, row in records} - {""})


def select(records: Sequence[Record], task: OfTask | None) -> list[Record]:
    """The rows that apply to one variant of a task, with each rater's latest answer alone."""
    if task is not None:
        records = _of_variant(_of_task(_of_suite(records, task.suite), task.task), task.variant)
    for column in ["suite"] if task and task.variant else ["suite", "variant"]:
        if len(several := values_of(records, column)) > 1:
            raise InputError(
                f"the ratings are of several {column}s ({'; '.join(several):.200}), and it is "
                "unclear which is meant. Keep the rows of one"
            )
    latest = {}
    for place, row in sorted(records, key=lambda record: _cell(record[1], "rated_at")):
        who_and_what = (plain_name(_cell(row, column)) for column in ("rater", "dimension"))
        latest[normalize("NFC", _cell(row, "item")), *who_and_what] = place, row
    return list(latest.values())


@lru_cache(4096)
def plain_name(name: str) -> str:
    """A heading, a rater or a dimension, however it was typed."""
    return column_name(normalize("NFKC", name)).rstrip(".")


def _of_suite(records: Sequence[Record], suite: str) -> Sequence[Record]:
    """By less than the whole path if need be, so that a suite file can be moved or renamed."""
    named = [r for r in records if PurePath(_cell(r[1], "suite")).name == PurePath(suite).name]
    return [r for r in named if _cell(r[1], "suite") == suite] or named or records


def _of_task(records: Sequence[Record], task: str) -> list[Record]:
    """A dimension means the same in any task. A label does not: two criteria both ask `met`."""
    own = [record for record in records if _cell(record[1], "task") == task]
    return own or [r for r in records if "score" in r[1] and r[1].get("dimension") != OPINION]


def _of_variant(records: list[Record], variant: Mapping[str, Any]) -> list[Record]:
    subsets = (keys for size in range(len(variant) + 1) for keys in combinations(variant, size))
    names = {variant_cell(variant, keys) for keys in subsets}
    return [record for record in records if not variant or _cell(record[1], "variant") in names]


def _cell(row: Mapping[str, Any], column: str) -> str:
    return as_text(row.get(column, "")).strip()
