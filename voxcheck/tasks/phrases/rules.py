"""What must or must not be said, as a suite writes it."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator
from rapidfuzz.distance import Indel

from voxcheck.core.case import as_text
from voxcheck.core.errors import blamed, unknown
from voxcheck.core.settings import Number, Settings
from voxcheck.tasks.phrases.builtins import BUILTINS, Place
from voxcheck.tasks.words.entities import mentions
from voxcheck.tasks.words.normaliser.reading import Reading


class Phrase(Settings):
    """One of `words`, `regex` and `builtin`."""

    words: str | None = None
    """Whole words, compared after text normalisation."""
    regex: str | None = None
    """A regular expression, searched for in the raw transcript and ignoring case."""
    builtin: str | None = None
    """A built-in pattern for personal data, such as `card_number`."""

    @model_validator(mode="after")
    def _can_be_found(self) -> Self:
        if sum(each is not None for each in (self.words, self.regex, self.builtin)) != 1:
            raise ValueError("give each rule one of words, regex and builtin")
        if self.words is not None and not any(map(str.isalnum, self.words)):
            raise ValueError(f"{self.words!r} has no words to listen for. Give it some")
        if self.builtin is not None and self.builtin not in BUILTINS:
            raise ValueError(unknown("builtin", self.builtin, BUILTINS))
        try:
            if self.regex is not None and re.search(self.regex, ""):
                raise ValueError(f"the regex {self.regex!r} matches even silence. Narrow it")
        except re.error as error:
            raise ValueError(f"{self.regex!r} is no regular expression: {error}") from None
        return self

    def places(self, said: Reading, read: Callable[[str], Reading], heard: bool) -> list[Place]:
        """The characters of each mention, in order."""
        if self.words is not None and (sought := read(self.words)).pieces:
            return sorted(set(mentions(sought, said)))
        # These see the markup too, so that a rule can forbid it.
        if self.builtin is not None:
            found = list(BUILTINS[self.builtin](said.source, heard))
        else:
            regex = self.regex or re.escape(self.words or "")  # words such as [laughs]
            found = [match.span() for match in re.finditer(regex, said.source, re.IGNORECASE)]
        return found if said.source == said.text else [_in_text(each, said) for each in found]

    def __str__(self) -> str:
        # What a built-in has found is private, so it is never quoted.
        if self.builtin:
            return f"a{'n' * (self.builtin[0] == 'e')} {self.builtin.replace('_', ' ')}"
        return f"/{self.regex}/" if self.words is None else f'"{self.words}"'


class PhraseRule(Phrase):
    """`before` and `within` narrow the part of the dialogue in which the phrase is sought."""

    before: Phrase | None = None
    """Count only what comes before the first mention of this other phrase."""
    within: Annotated[Number, Field(gt=0)] | None = None
    """Count only what starts within this many seconds of the beginning."""

    @field_validator("before", mode="before")
    @classmethod
    def _read_before(cls, before: Any) -> Any:
        return before if before is None else Phrase.parse(_as_mapping(before))


def _in_text(place: Place, said: Reading) -> Place:
    """A place in the source, counted in only those characters that are said."""
    kept = Indel.editops(said.source, said.text).as_matching_blocks()
    start, end = (sum(min(max(at - each.a, 0), each.size) for each in kept) for at in place)
    return start, end


def read_rules(column: str, value: Any) -> list[PhraseRule]:
    """From a list, one rule, or in a table's cell `one phrase | another`."""
    if isinstance(value, str):
        value = [words.strip() for words in value.split("|") if words.strip()]
    listed = value if isinstance(value, list | tuple) else [] if value is None else [value]
    with blamed(column):
        return [PhraseRule.parse(_as_mapping(each)) for each in listed]


def _as_mapping(rule: Any) -> Any:
    return rule if isinstance(rule, Mapping | list | None) else {"words": as_text(rule)}
