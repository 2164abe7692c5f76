"""The named normalisers: which rules each applies, and in what order."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Final, Literal

from voxcheck.tasks.words.normaliser import calendar, prose, quantities, whisper
from voxcheck.tasks.words.normaliser.lattice import Piece
from voxcheck.tasks.words.normaliser.rule import Rule
from voxcheck.tasks.words.normaliser.scripts import WORD, fold, tidy

Normaliser = Literal["spoken", "plain", "whisper"]
REVISION: Final = 2
"""Raise it with any change that can move a score, so that older baselines are scored again."""

_AT_DIGIT = (
    calendar.date_in_digits,
    calendar.short_date,
    calendar.duration,
    calendar.day_first,
    calendar.time_of_day,
    calendar.year_of_date,
    quantities.money_with_unit_last,
    quantities.scaled,
    quantities.rank,
    quantities.decade,
    quantities.height,
    quantities.fraction,
    quantities.dotted,
    quantities.spaced_thousands,
    calendar.time_or_decimal,
    quantities.number,
)
_AT_LETTER = (
    calendar.month_first,
    calendar.day_first,
    quantities.money,
    prose.initials,
    quantities.unit,
    prose.repeated,
    prose.with_or_without,
    prose.word,
)
_AT_MARK = (
    quantities.money,
    quantities.unit,
    quantities.number,
    prose.markup,
    prose.direction,
    prose.minus,
    prose.hyphen,
    prose.dot,
    prose.colon,
    prose.dialling_prefix,
    prose.symbol,
)
_AS_WRITTEN = Rule(
    re.compile(rf"{WORD}|\d+(?:[.,:/]\d+)*|[%$£€¥₹&@+=]"), lambda match: fold(match[0])
)


@dataclass(frozen=True)
class Reading:
    """A text, cut into pieces that each know how they may be said."""

    text: str
    pieces: tuple[Piece, ...]
    joins: bool
    """Whether words may be run together, as "health care" is in "healthcare"."""
    literal: bool = False
    """Whether each piece is one word, with no other reading."""


@lru_cache(maxsize=256)
def read(text: str, normaliser: Normaliser = "spoken", language: str | None = None) -> Reading:
    if normaliser == "whisper":
        text = whisper.normalise(text, language)
        words = (Piece(word[0], *word.span()) for word in re.finditer(r"\S+", text))
        return Reading(text, tuple(words), joins=False, literal=True)
    text, spoken = tidy(text), normaliser == "spoken"
    pieces, position = [], 0
    while position < len(text):
        piece = _piece_at(text, position, _rules_at(text[position]) if spoken else (_AS_WRITTEN,))
        if piece and piece.pattern:
            pieces.append(piece)
        position = piece.end if piece else position + 1
    return Reading(text, tuple(pieces), joins=spoken)


def _rules_at(character: str) -> tuple[Rule, ...]:
    if character == " ":
        return ()
    if character.isdecimal():
        return _AT_DIGIT
    return _AT_LETTER if character.isalnum() else _AT_MARK


def _piece_at(text: str, position: int, rules: tuple[Rule, ...]) -> Piece | None:
    for rule in rules:
        if (match := rule.form.match(text, position)) and (said := rule.read(match)) is not None:
            return Piece(said, position, match.end())
    return None
