"""Words, letters and the marks between them."""

import re

from voxcheck.core.language import is_likely_english
from voxcheck.tasks.words.normaliser import marks
from voxcheck.tasks.words.normaliser.english import abbreviations
from voxcheck.tasks.words.normaliser.english.numerals import ONES, SCALES, TENS, cardinal, ordinal
from voxcheck.tasks.words.normaliser.english.spelling import respellings
from voxcheck.tasks.words.normaliser.lattice import either, loosely
from voxcheck.tasks.words.normaliser.rule import LETTER, WORD_END, Match, any_of, rule
from voxcheck.tasks.words.normaliser.scripts import WORD, fold, unaccented

_COUNT = any_of([*ONES, *TENS])
_SCALE = any_of(list(SCALES))
_AFTER_NUMBER = re.compile(rf"(\d|\b(?:{_COUNT}|{_SCALE}|point|oh|o|double|triple))\W*$", re.I)
_BEFORE_NUMBER = re.compile(rf"\W*(\d|(?:{_COUNT}|point|oh|o|double|triple)\b)", re.I)
_AFTER_SCALE = re.compile(rf"(\b(?:{_SCALE})|00)[ ,-]+$", re.I)
_BEFORE_SCALE = re.compile(rf"[ -](?:{_SCALE})(th)?\b", re.I)
_BEFORE_COUNT = re.compile(rf"[ -](\d|{_COUNT}|first|second|third|fif|nin|twe|thirt|fort)", re.I)
_LOANS = {"cafe", "cliche", "facade", "fiance", "fiancee", "naive", "resume", "jalapeno", "entree"}
_ZEROS = {"oh", "o", "nought", "naught", "nil", "aught"}
_DIGIT_WORDS = {name: name for name in ONES[:10]} | dict.fromkeys(("oh", "o"), "zero")
_DIGIT_WORDS |= {str(digit): ONES[digit] for digit in range(10)}


@rule(WORD)
def word(match: Match) -> str:
    written, said = match[0], fold(match[0])
    text, end = match.string, match.end()
    before = text[max(0, match.start() - 14) : match.start()]
    others = [
        *respellings(said),
        abbreviations.CAPITALISED.get(written),
        "zero" if said in _ZEROS else None,
        _roman(written, before),
        _unaccented(said, text),
    ]
    return either(
        said,
        abbreviations.ANYWHERE.get(said),
        # A code may be grouped either way, as AB C or as A BC.
        " ".join(said) if written.isupper() and said.isalpha() and len(said) <= 6 else None,
        _within_number(said, before, text[end : end + 14]),
        *(pattern if "'" in said else loosely(pattern) for pattern in others),
    )


def _within_number(said: str, before: str, after: str) -> str | None:
    """What a word also means among numbers, in the plainest words for it."""
    if said in _ZEROS and (_AFTER_NUMBER.search(before) or _BEFORE_NUMBER.match(after)):
        return "zero"
    if said == "a" and _BEFORE_SCALE.match(after):
        return "one"
    if said == "and" and _AFTER_SCALE.search(before) and _BEFORE_COUNT.match(after):
        return ""
    if said.removesuffix("th") in SCALES and not _AFTER_NUMBER.search(before):
        return f"one {said}"
    if said in abbreviations.BEFORE_NUMBERS:
        dotted = after.startswith(".") or said != "no"
        if re.match(r"\.? ?\d", after) or (dotted and _BEFORE_NUMBER.match(after)):
            return abbreviations.BEFORE_NUMBERS[said]
    return None


def _roman(written: str, before: str) -> str | None:
    number = marks.roman(written, before)
    return f"({cardinal(number)}|[the] {ordinal(number)})" if number else None


def _unaccented(said: str, text: str) -> str | None:
    """English may drop an accent. In other languages that makes another word."""
    if said.isascii():
        return None
    bare = unaccented(said)
    return bare if bare.isascii() and (bare in _LOANS or is_likely_english(text)) else None


@rule(rf"(double|triple|treble)[ -]({any_of(_DIGIT_WORDS)}|[a-z])(?!\w)")
def repeated(match: Match) -> str:
    times, what = match[1].lower(), match[2].lower()
    said = either(_DIGIT_WORDS.get(what), what if len(what) == 1 and what.isalpha() else None)
    return either(f"{times} {said}", " ".join([said] * (2 if times == "double" else 3)))


@rule(rf"[a-z](?:\.[a-z])+{WORD_END}")
def initials(match: Match) -> str:
    letters = match[0].lower().replace(".", "")
    return either(
        " [dot] ".join(letters),
        letters,
        abbreviations.DOTTED.get(letters),
        abbreviations.CAPITALISED.get(match[0].replace(".", "")),
    )


@rule(rf"w/(o{WORD_END})?(?!{LETTER})")
def with_or_without(match: Match) -> str:
    return "without" if match[1] else "with"


@rule(marks.NOTE)
def note(match: Match) -> str:
    return f"[{fold(match[1]).replace('_', ' ')}]"


@rule(marks.MINUS)
def minus(match: Match) -> str:
    return "(minus|negative)"


@rule(r"(?<=[\w%.])-(?=\S)|(?<=[\w%.] )-(?= [\d$£€])|(?<=\d )-(?=\d)")
def hyphen(match: Match) -> str | None:
    text = match.string
    if re.match(r" ?[\d$£€]", text[match.end() : match.end() + 2]):
        return "[dash|hyphen|~(to|through|minus)]"
    before, after = text[: match.start()][-3:], text[match.end() :][:3]
    if before.istitle() and after.istitle():
        return "[dash|hyphen|~(to|through)]"
    return "[dash|hyphen]" if re.search(r"\d|\b\w\b|[A-Z]{2}", f"{before} {after}") else None


@rule(r"(?<=\w)\.(?=\w)|(?<=\s)\.(?=[a-z])")
def dot(match: Match) -> str:
    return "[dot]"


@rule(r"(?<=\d):(?=\d)|:(?=//)")
def colon(match: Match) -> str:
    return "[to|colon]"


@rule(marks.DIALLING_PREFIX)
def dialling_prefix(match: Match) -> str:
    return "(plus|)"


@rule(marks.KEY)
def key(match: Match) -> str:
    name = abbreviations.KEYS[match[0]]
    return {"said": name, "optional": f"[{name}]", "silent": ""}[marks.key_use(match)]


@rule(marks.POWER)
def power(match: Match) -> str:
    power = int(match[1])
    usual = f"to the (power [of] {cardinal(power)}|{ordinal(power)} [power])"
    return either({2: "squared", 3: "cubed"}.get(power), usual)


@rule(rf"([_/~\\])\1{{2,}}|__|~~|{any_of(abbreviations.SYMBOLS)}")
def symbol(match: Match) -> str:
    """A row of the same mark is only a line drawn in the text."""
    return abbreviations.SYMBOLS.get(match[0], "")
