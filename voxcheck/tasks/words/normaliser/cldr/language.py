"""All the words and conventions of one language that the rules draw on."""

import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from babel.core import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from unicode_rbnf.engine import RbnfSpecialRule

from voxcheck.core.language import language_code
from voxcheck.tasks.words.normaliser.cldr.numerals import Numerals
from voxcheck.tasks.words.normaliser.cldr.units import Units
from voxcheck.tasks.words.normaliser.lattice import either, loosely, words_in
from voxcheck.tasks.words.normaliser.rule import Match
from voxcheck.tasks.words.normaliser.scripts import WORD, fold, tidy

_TOKEN = re.compile(rf"(\{{\w+\}}|~\(|[()\[\]|])|(\d+)|{WORD}")
_WORD = re.compile(WORD)
_VOWELS = "aeiouyıäöаеёиоуыэюяйьіαοηεा"  # noqa: RUF001
_LONGEST_ENDING = 4
_SAME_RULES = {"nb": "no", "tl": "fil", "iw": "he", "in": "id"}


class Language:
    def __init__(self, name: str) -> None:
        self.code = _SAME_RULES.get(code := language_code(name), code)
        self.locale = _locale(self.code, name)
        default, own = _supplement()["default"], _supplement().get(self.code, {})
        self.extra: dict[str, Any] = default | own
        """What CLDR lacks: see supplement.toml."""
        for table in ("symbols", "unit_symbols"):
            self.extra[table] = default[table] | own.get(table, {})
        self.numerals = Numerals(
            self.code, self.words, self.extra["variants"], self.extra["digit_names"]
        )
        self.say = cache(self._say)
        self.units = Units(self.locale, self._inflected, self.extra)
        self.decimal_mark = "," if get_decimal_symbol(self.locale) == "," else "."
        self.is_unspaced = self.code in ("zh", "ja", "th", "lo", "km", "my")
        self.declines = self.code in default["declining"].split()

    def words(self, text: str) -> str:
        """Plain text as a pattern."""
        words = _WORD.findall(self.in_one_script(tidy(text)))
        return " ".join(fold(word, self.code).replace("'", "") for word in words)

    def in_one_script(self, text: str) -> str:
        """Traditional Chinese characters as simplified ones, each in its place."""
        return "".join(map(_simplified, text)) if self.code == "zh" else text

    def fill(self, template: str | None, **parts: str | None) -> str | None:
        """A phrase of the supplement with patterns in its {places}, if it has all of them."""
        if template is None or None in (parts.get(n) for n in re.findall(r"\{(\w+)\}", template)):
            return None
        return self.say(template).format(**parts)

    def symbol(self, mark: str) -> str:
        """One that has no known name stays as it is, and so agrees only with itself."""
        names = self.extra["symbols"].get(mark)
        signs = {",": RbnfSpecialRule.IMPROPER_FRACTION, "-": RbnfSpecialRule.NEGATIVE_NUMBER}
        found = self.numerals.sign(signs[mark]) if mark in signs else []
        found += [self.and_] if mark == "&" and self.and_ else []
        found += [self.say(names)] if names else []
        return either(*found) if found else mark

    def optional(self, key: str) -> str:
        return f"[{self.say(self.extra[key])}]" if key in self.extra else ""

    @cached_property
    def point(self) -> str:
        return self.symbol(",")

    @cached_property
    def and_(self) -> str:
        pair = self.locale.list_patterns["standard"].get("2", "")
        return self.words(re.sub(r"\{\d\}", "", pair))

    def stem(self, word: str) -> str | None:
        """A token that a declined unit shares with its symbol: "километрах" with "км"."""
        if not self.declines or word in self.numerals.vocabulary:
            return None
        starts = (word[: len(word) - cut] for cut in range(_LONGEST_ENDING + 1))
        return next((f"{start}-" for start in starts if start in self._stems), None)

    @cached_property
    def _stems(self) -> set[str]:
        plain = Units(self.locale, self.say, self.extra)
        names = [name for unit in set(plain.measures.values()) for name in plain.names(unit)]
        names += [self.say(n) for code in plain.common_currencies for n in plain.nouns(code)]
        stems = {word.rstrip(_VOWELS) for word in words_in(" ".join(names))}
        # Of a plural and its singular, the shorter is the stem.
        stems = {stem for stem in stems if len(stem) >= 3}
        return {stem for stem in stems if not {stem[:-1], stem[:-2]} & stems}

    def _inflected(self, phrase: str) -> str:
        def declined(match: Match) -> str:
            return either(match[0], self.stem(match[0]))

        return _WORD.sub(declined, self.say(phrase)) if self.declines else self.say(phrase)

    def _say(self, phrase: str) -> str:
        """A phrase of CLDR or of the supplement as a pattern. It keeps its choices and {places}."""
        said = (
            match[1]
            or (self.numerals.cardinal(int(match[2])) if match[2] else self.words(match[0]))
            for match in _TOKEN.finditer(tidy(phrase))
        )
        pattern = " ".join(said)
        return f"({pattern})" if "|" in pattern and "{0}" not in pattern else pattern

    def word(self, written: str) -> str:
        """A word of the text, with what it may stand for."""
        said = fold(written, self.code)
        full = self._abbreviations.get(said)
        return either(said, said.replace("'", ""), full, loosely(self.stem(said)))

    @cached_property
    def _abbreviations(self) -> dict[str, str]:
        listed = self.extra["abbreviations"].items()
        return {self.words(form): self.say(full) for form, full in listed}

    @cached_property
    def calendar_names(self) -> dict[str, str]:
        """Months and days of the week, by their abbreviations."""
        return {
            short.lower().rstrip("."): self.say(names["format"]["wide"][key])
            for names in (self.locale.days, self.locale.months)
            for key, short in names["format"]["abbreviated"].items()
        }

    def abbreviation(self, written: str) -> str | None:
        return self._abbreviations.get(self.words(written))


Read = Callable[[Match, Language], str | None]


class LocalRule:
    """A rule whose written form depends on the language."""

    def __init__(self, form: Callable[[Language], str], read: Read) -> None:
        self.form, self.read = form, read


def rule(form: str | Callable[[Language], str]) -> Callable[[Read], LocalRule]:
    return lambda read: LocalRule((lambda _: form) if isinstance(form, str) else form, read)


def _locale(code: str, name: str) -> Locale:
    """The region counts, since Mexico and Switzerland write decimals with a point."""
    region = re.split("[-_]", name.strip())[1:] if code != "zh" else []
    for parts in ([code, *region], [code]):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse("_".join(parts))
    return Locale("root")


@cache
def _supplement() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("supplement.toml").read_text(encoding="utf-8"))


@cache
def _simplified(character: str) -> str:
    simplified: str = _converter().convert(character) if character.isalpha() else character
    return simplified if len(simplified) == 1 else character


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("tw2s")
