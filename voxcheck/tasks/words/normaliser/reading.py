"""The named normalisers, and the choice of a language's rules."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Final, Literal

from voxcheck.core.case import Case, as_text
from voxcheck.core.language import ENGLISH, han_language, language_code, written_language
from voxcheck.tasks.words.normaliser import whisper
from voxcheck.tasks.words.normaliser.english import grammar as english
from voxcheck.tasks.words.normaliser.english.numerals import NUMBER_WORDS
from voxcheck.tasks.words.normaliser.lattice import Piece
from voxcheck.tasks.words.normaliser.markup import without_markup
from voxcheck.tasks.words.normaliser.scripts import WORD, lower, tidy

Normaliser = Literal["spoken", "plain", "whisper"]
REVISION: Final = 3
"""Raise it with any change that can move a score, so that older baselines are scored again."""

_AS_WRITTEN = rf"{WORD}|\d+(?:[.,:/]\d+)*|[%$£€¥₹&@+=]"


@dataclass(frozen=True)
class Reading:
    """A text, cut into pieces that each know how they may be said."""

    text: str
    pieces: tuple[Piece, ...]
    source: str
    """The text with its markup."""
    language: str = ENGLISH
    """The language whose rules were applied."""
    literal: bool = False
    """Whether each piece is one word, with no other reading."""

    @property
    def number_words(self) -> frozenset[str]:
        if self.language == ENGLISH:
            return NUMBER_WORDS
        from voxcheck.tasks.words.normaliser.cldr.grammar import grammar

        return grammar(self.language).number_words


@lru_cache(maxsize=256)
def read(text: str, normaliser: Normaliser = "spoken", language: str | None = None) -> Reading:
    """With no language, the text is taken for English unless it is Chinese or Japanese."""
    if normaliser == "whisper":
        text = whisper.normalise(text, language)
        words = (Piece(word[0], *word.span()) for word in re.finditer(r"\S+", text))
        return Reading(text, tuple(words), text, literal=True)
    language = language or han_language(text) or ENGLISH
    code, source = language_code(language), tidy(text)
    if normaliser == "plain":
        found = re.finditer(_AS_WRITTEN, source)
        return Reading(source, tuple(Piece(lower(w[0], code), *w.span()) for w in found), source)
    said = source if (bare := without_markup(text, code)) is text else tidy(bare)
    if code == ENGLISH:
        return Reading(said, tuple(english.pieces(said)), source)
    from voxcheck.tasks.words.normaliser.cldr.grammar import grammar

    return Reading(said, tuple(grammar(language).pieces(said)), source, language)


def case_reader(
    case: Case, normaliser: Normaliser, language: str | None, heard: Iterable[str] = ()
) -> Callable[[str], Reading]:
    """Reads all of a case's texts in one language: its own, the task's, or that of its script.

    What was `heard` tells the language only where there is no script.
    """
    stated = case.column("language") or language
    if not stated and normaliser == "spoken":
        script = [as_text(turn.text) for turn in case.judged.values() if turn.text is not None]
        stated = written_language(" ".join(script or heard))
    return partial(read, normaliser=normaliser, language=as_text(stated) if stated else None)
