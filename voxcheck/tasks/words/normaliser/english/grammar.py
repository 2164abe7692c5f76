"""Cutting an English text into pieces. The first rule that fits wins."""

from collections.abc import Iterator

from voxcheck.tasks.words.normaliser.english import calendar, prose, quantities
from voxcheck.tasks.words.normaliser.lattice import Piece
from voxcheck.tasks.words.normaliser.rule import Rule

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
    calendar.month_and_hyphen,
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
    prose.note,
    prose.minus,
    prose.hyphen,
    prose.dot,
    prose.colon,
    prose.dialling_prefix,
    prose.key,
    prose.power,
    prose.symbol,
)


def pieces(text: str) -> Iterator[Piece]:
    position = 0
    while position < len(text):
        piece = _piece_at(text, position)
        if piece and piece.pattern:
            yield piece
        position = piece.end if piece else position + 1


def _rules_at(character: str) -> tuple[Rule, ...]:
    if character == " ":
        return ()
    if character.isdecimal():
        return _AT_DIGIT
    return _AT_LETTER if character.isalnum() else _AT_MARK


def _piece_at(text: str, position: int) -> Piece | None:
    for rule in _rules_at(text[position]):
        if (match := rule.form.match(text, position)) and (said := rule.read(match)) is not None:
            # Only words run together: gate B1 is not "gate bone".
            return Piece(said, position, match.end(), match[0].replace("'", "").isalpha())
    return None
