"""Cutting a text into pieces, with the rules in one language's words."""

import re
from collections.abc import Iterator
from functools import cache, cached_property

from voxcheck.tasks.words.normaliser.cldr import calendar, prose, quantities
from voxcheck.tasks.words.normaliser.cldr.language import Language
from voxcheck.tasks.words.normaliser.lattice import Piece, either

_AT_DIGIT = (
    quantities.number,
    quantities.fraction,
    quantities.scaled,
    quantities.measure,
    quantities.money,
    quantities.rank,
    quantities.approximation,
    calendar.time_of_day,
    calendar.day_first,
    calendar.date_in_digits,
    calendar.short_date,
    calendar.part_of_date,
    calendar.era_last,
)
_AT_LETTER = (
    prose.word,
    prose.abbreviation,
    quantities.money_with_unit_first,
    calendar.month_first,
    calendar.time_with_article,
)
_AT_MARK = (
    quantities.money_with_unit_first,
    quantities.percent_first,
    quantities.per_unit,
    prose.minus,
    prose.hyphen,
    prose.separator,
    prose.leading_point,
    prose.key,
    prose.dialling_prefix,
    prose.power,
    prose.note,
    prose.symbol,
)


class Grammar:
    def __init__(self, name: str) -> None:
        self.language = Language(name)
        self._forms = {
            rule: re.compile(rule.form(self.language), re.IGNORECASE)
            for rule in (*_AT_DIGIT, *_AT_LETTER, *_AT_MARK)
        }

    @cached_property
    def number_words(self) -> frozenset[str]:
        """The words that lengthen a number. "And" and "one" do so only together: "et un"."""
        numerals, and_ = self.language.numerals, self.language.and_
        ones = {f"{and_} {one}" for one in numerals.forms(1, "cardinal")}
        return numerals.vocabulary - {and_} | ones

    def pieces(self, text: str) -> Iterator[Piece]:
        """The rules that take the most text win. If several do, the piece has all their readings.

        So 2.30 is a decimal, a time and a date, until "Uhr" follows it.
        """
        text, position = self.language.in_one_script(text), 0
        while position < len(text):
            found = list(self._readings(text, position))
            # A piece with only loose readings would not agree even with itself.
            ends = (end for pattern, end in found if not pattern.startswith("~("))
            end = max(ends, default=position + 1)
            said = [pattern for pattern, stop in found if stop == end]
            if any(said):
                yield Piece(either(*said), position, end, joins=True)
            position = end

    def _readings(self, text: str, position: int) -> Iterator[tuple[str, int]]:
        first = text[position]
        for rule in _AT_DIGIT if first.isdecimal() else _AT_LETTER if first.isalnum() else _AT_MARK:
            match = self._forms[rule].match(text, position)
            if match and (said := rule.read(match, self.language)) is not None:
                yield said, match.end()
        if first.isalpha() and (number := prose.spelled_number(text, position, self.language)):
            yield number


grammar = cache(Grammar)
