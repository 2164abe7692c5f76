"""Telling what the fields of a list with no header are, from what they hold.

`a|b|c` is id, text and normalised text in LJSpeech, and id, speaker and text in VITS.
"""

import re
from collections.abc import Sequence

from rapidfuzz.fuzz import ratio

from voxcheck.readers.manifests.audio_files import is_audio

LJSPEECH = ("id", "text", "normalized_text")
_LAYOUTS = {
    "words words": LJSPEECH,
    "name words": ("id", "speaker", "text"),  # VITS, Piper
    "words name": ("id", "text", "speaker"),  # Mellotron, StyleTTS 2
    "words seconds": ("id", "text", "duration"),
    "words words name": (*LJSPEECH, "speaker"),
    "name words words": ("id", "speaker", "text", "normalized_text"),
    "words audio words": ("id", "reference_text", "reference", "text"),  # seed-tts-eval
}
"""By the kinds of the fields after the first."""
_CSS10 = (*LJSPEECH, "duration")
_GPT_SOVITS = ("id", "speaker", "language", "text")
_F5_TEST_SET = ("reference", "reference_duration", "reference_text", "id", "duration", "text")
NAMES = frozenset({"audio", *_CSS10, *_GPT_SOVITS, *_F5_TEST_SET})

_NUMBER = re.compile(r"\d+(\.\d+)?")
_LANGUAGE = re.compile(r"[a-z]{2}([-_]\w+)?|yue", re.I)
_IDENTIFIER = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
_NAME = re.compile(r"([^\W\da-z][\w.'\u2019-]{0,20} ){0,2}[^\W\d][\w'\u2019-]{0,11}")
_SAME_WORDS, _MOST_NAME_WORDS, _SAMPLED_ROWS = 70, 3, 2000

Column = Sequence[str]


def field_names(rows: list[list[str]]) -> tuple[str, ...] | None:
    """For rows of one width. None if they could be read in more than one way."""
    first, *rest = columns = list(zip(*rows[:: 1 + len(rows) // _SAMPLED_ROWS], strict=True))
    if not rest:
        return ("audio",) if all(map(is_audio, first)) else ("text",)
    if len(rest) == 1:
        return ("text", "id") if all(map(is_audio, rest[0])) else ("id", "text")
    if len(rest) == 2 and _say_the_same(*rest):
        return LJSPEECH
    if len(rest) == 3 and _all(_LANGUAGE, rest[1]):
        return _GPT_SOVITS
    if len(rest) == 3 and _kind(rest[2], first) == "seconds" and _kind(rest[0], first) != "name":
        return _CSS10
    if len(rest) == 5 and _all(_NUMBER, columns[1]) and _all(_NUMBER, columns[4]):
        return _F5_TEST_SET
    kinds = [_kind(column, first) for column in rest]
    if "name" not in kinds and any(map(_is_prose, rest)):
        kinds = [
            "name" if _all(_IDENTIFIER, column) else kind
            for kind, column in zip(kinds, rest, strict=True)
        ]
    # "Good morning" could be a name, unless another field is surely one.
    if {"name", "seconds"} & {*kinds} and "words" not in kinds:
        kinds = ["words" if kind == "short" else kind for kind in kinds]
    return _LAYOUTS.get(" ".join(kinds))


def _kind(column: Column, first: Column) -> str:
    if all(map(is_audio, column)):
        return "audio"
    is_repeated = len(set(column)) <= len(column) / 2
    if _all(_NUMBER, column):
        if any("." in cell for cell in column):
            return "seconds"
        # `n1|42|forty-two` tests how numbers are read, but such a list names no audio files.
        return "name" if is_repeated or all(map(is_audio, first)) else "number"
    if is_repeated and all(map(_is_brief, column)):
        return "name"
    return "short" if _all(_NAME, column) or _all(_IDENTIFIER, column) else "words"


def _say_the_same(texts: Column, others: Column) -> bool:
    """One of the two may be left empty."""
    alike = (
        not (one and other) or ratio(one.lower(), other.lower()) >= _SAME_WORDS
        for one, other in zip(texts, others, strict=True)
    )
    return sum(alike) >= len(texts) / 2


def _is_brief(cell: str) -> bool:
    return len(cell.split()) <= _MOST_NAME_WORDS and not re.search(
        r"[.!?\u3002\uff01\uff1f]$", cell
    )


def _is_prose(column: Column) -> bool:
    """Phonemes, as in `HH AH L OW`, are not."""
    return any(
        re.search(r"\w{3}\W* .*\w|\w \w{3}|\w[.!?]$|[^\0-\u2fff]{3}", cell) for cell in column
    )


def _all(pattern: re.Pattern[str], column: Column) -> bool:
    return all(map(pattern.fullmatch, column))
