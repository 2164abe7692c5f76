"""The readings of a text, as a graph whose paths are sequences of words.

Rules write readings as patterns. `(a|b c)` is either, `[a]` may be left out, and `~(a)` is loose:
it matches only a reading that is not. So 3.30 and 330 may each be heard as "three thirty", without
being taken for each other.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

_PATTERN_TOKEN = re.compile(r"~?\(|[)\[\]|]|[^\s()\[\]|~]+")


class Piece(NamedTuple):
    """Characters `start` to `end` of a text, and the pattern of their readings."""

    pattern: str
    start: int
    end: int
    joins: bool = False
    """Whether its words may be run together with others, as "health care" is in "healthcare"."""


class Arc(NamedTuple):
    """One word, and the words that may follow it. Nothing follows the end of the text."""

    word: str
    then: "Sequence[Arc]"
    piece: int
    """The piece that it reads, by its index."""
    loose: bool = False
    joins: bool = False
    detours: int = 0
    """How often it leaves the first of several choices, which is the likeliest."""


@dataclass(frozen=True)
class _Choice:
    options: tuple[tuple["str | _Choice", ...], ...]
    loose: bool


def words_in(pattern: str) -> set[str]:
    return {token for token in _PATTERN_TOKEN.findall(pattern) if token[0] not in "~()[]|"}


def build(pieces: Sequence[Piece], span: range) -> list[Arc]:
    """The arcs that begin the pieces in `span`."""
    arcs = [Arc("", (), span.stop)]
    for index in reversed(span):
        arcs = _arcs(_parse(pieces[index].pattern), arcs, index, False, pieces[index].joins)
    return arcs


def _arcs(
    parts: Sequence[str | _Choice], then: list[Arc], index: int, loose: bool, joins: bool
) -> list[Arc]:
    for part in reversed(parts):
        if isinstance(part, str):
            then = [Arc(part, then, index, loose, joins and not loose)]
            continue
        then = [
            arc._replace(detours=arc.detours + 1) if rank else arc
            for rank, option in enumerate(part.options)
            for arc in _arcs(option, then, index, loose or part.loose, joins)
        ]
    return then


@lru_cache(maxsize=8192)
def _parse(pattern: str) -> tuple[str | _Choice, ...]:
    return _options(iter(_PATTERN_TOKEN.findall(pattern)))[0]


def _options(tokens: Iterator[str]) -> tuple[tuple[str | _Choice, ...], ...]:
    options: list[list[str | _Choice]] = [[]]
    for token in tokens:
        if token in (")", "]"):
            break
        if token == "|":
            options.append([])
        elif token in ("(", "~("):
            options[-1].append(_Choice(_options(tokens), loose=token == "~("))
        elif token == "[":
            options[-1].append(_Choice(((), *_options(tokens)), loose=False))
        else:
            options[-1].append(token)
    return tuple(map(tuple, options))


def either(*patterns: str | None) -> str:
    """A choice between those of the patterns that are not None, the likeliest first."""
    options = list(dict.fromkeys(pattern for pattern in patterns if pattern is not None))
    return options[0] if len(options) == 1 else f"({'|'.join(options)})"


def loosely(*patterns: str | None) -> str | None:
    options = [pattern for pattern in patterns if pattern is not None]
    return f"~({'|'.join(options)})" if options else None
