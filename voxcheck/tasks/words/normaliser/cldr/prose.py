"""Words, and the marks between them."""

import re

from voxcheck.tasks.words.normaliser import marks
from voxcheck.tasks.words.normaliser.cldr.language import Language, rule
from voxcheck.tasks.words.normaliser.cldr.quantities import END, between
from voxcheck.tasks.words.normaliser.lattice import either, loosely
from voxcheck.tasks.words.normaliser.rule import Match
from voxcheck.tasks.words.normaliser.scripts import SPACED_LETTER, WORD

_NEXT_WORD = re.compile(rf"[ -]{SPACED_LETTER}+")


@rule(WORD)
def word(match: Match, language: Language) -> str:
    written, numerals = match[0], language.numerals
    before = match.string[max(0, match.start() - 20) : match.start()]
    is_dotted = match.string[match.end() : match.end() + 1] == "."
    # French writes a century as XIXe.
    roman = marks.roman(re.sub("(?<=[IVX])(e|er|ème)$", "", written), before)
    return either(
        language.word(written),
        language.calendar_names.get(written.lower()) if is_dotted else None,
        loosely(numerals.cardinal(roman), numerals.ordinal(roman)) if roman else None,
    )


def spelled_number(text: str, start: int, language: Language) -> tuple[str, int] | None:
    """The longest number in words that starts here, with its end. Spellings of it are many."""
    first = re.compile(f"{SPACED_LETTER}+").match(text, start)
    found, failures, end = None, 0, first.end() if first else None
    # One word may be passed over, since no number ends in "y" or "und".
    while end and failures < (2 if found else 1) and end - start < 200:
        usual = language.numerals.respelled(text[start:end])
        failures = failures + 1 if usual == "" else 0
        if not failures and text[end : end + 1] != "'":
            found = either(language.words(text[start:end]), usual), end
        end = (more := _NEXT_WORD.match(text, end)) and more.end()
    return found


@rule(rf"{SPACED_LETTER}{{1,4}}\. ?{SPACED_LETTER}{{1,3}}{END}|n\.?°")
def abbreviation(match: Match, language: Language) -> str | None:
    """One with dots in it, such as "z. B."."""
    full = language.abbreviation(match[0].replace("°", " o"))
    return full and either(full, language.words(match[0]))


@rule(marks.MINUS)
def minus(match: Match, language: Language) -> str:
    return language.symbol("-")


@rule(
    rf"(?!{marks.MINUS})(?<=[\w%.°$£¥€])(?:-(?=\S)| - (?=\d))"
    r"|(?<=\d )-(?= ?\d)|(?<=[\d%]) ?~ ?(?=\d)"
)
def hyphen(match: Match, language: Language) -> str | None:
    text = match.string
    around = text[max(0, match.start() - 2) : match.end() + 2]
    if re.match(r" ?[\d$£¥€]", text[match.end() : match.end() + 2]):
        return between(language)
    dash = language.fill(language.extra["symbols"].get("dash"))
    return f"[{dash}]" if dash and not re.fullmatch(r"\D\D-\D\D", around) else None


@rule(r"(?<=\w)[.:_/\\](?=\w)|(?<=\d),(?=\d)|[:/](?=/)|(?<=/)/|(?<=\s)(?:/(?= ?\w)|\.(?=[a-z]))")
def separator(match: Match, language: Language) -> str | None:
    text, name = match.string, language.symbol(match[0])
    around = text[max(0, match.start() - 2) : match.end() + 2]
    # Or version 1.2.3 would agree with 123. A telephone number has two digits between its dots.
    if match[0] == "." and re.search(r"\d\.\d", around) and not re.match(r"\d\d\.\d\d", around):
        return name
    return None if name == match[0] else f"[{name}]"


@rule(r"(?<![^ (-])\.(?=\d)")
def leading_point(match: Match, language: Language) -> str:
    return either(language.point, language.symbol("."))


@rule(marks.KEY)
def key(match: Match, language: Language) -> str:
    name = language.symbol(match[0])
    return {"said": name, "optional": f"[{name}]", "silent": ""}[marks.key_use(match)]


@rule(marks.DIALLING_PREFIX)
def dialling_prefix(match: Match, language: Language) -> str:
    return f"({language.symbol('+')}|)"


@rule(marks.POWER)
def power(match: Match, language: Language) -> str:
    usual = f"{language.symbol('^')} {language.numerals.whole(match[1])}"
    return either(language.fill(language.extra["symbols"].get(match[0])), usual)


@rule(marks.NOTE)
def note(match: Match, language: Language) -> str:
    return f"[{language.words(match[1])}]"


@rule(r"[<>]=|[%‰°&@+=×÷±§<>≤≥$£¥\u20a0-\u20bf]")  # noqa: RUF001
def symbol(match: Match, language: Language) -> str:
    mark, units = {"<=": "≤", ">=": "≥"}.get(match[0], match[0]), language.units
    if currency := units.currency(mark):
        return currency.names
    unit = units.measures.get(mark)
    return either(*units.names(unit) or [mark]) if unit else language.symbol(mark)
