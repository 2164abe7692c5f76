"""Numbers in a language's own words, in every gender and case."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import pairwise, product, zip_longest
from typing import Literal

from unicode_rbnf import RbnfEngine
from unicode_rbnf.engine import RbnfError, RbnfSpecialRule, TextRulePart

from voxcheck.tasks.words.normaliser.lattice import either, loosely

LONGEST = 18
"""The most digits that are ever read as one number."""

Kind = Literal["cardinal", "ordinal", "year"]
Spell = Callable[[int], str]

_INDIC = ("as", "bn", "gu", "ml", "mr", "or", "pa", "te", "ur")
"""Large languages for which CLDR has no rules. The library's Kannada numbers are faulty."""
_PARSED = ("da", "de", "es", "fr", "it", "nl", "pt")
"""Those that text2num reads."""
_LONGEST_GROUPED = 12
_NEIGHBOURS = (12, 23, 34, 35, 45, 56, 67, 78, 89)
_SOFT_HYPHEN = "\u00ad"


class Numerals:
    """Where a number has no words, as in a language without support, it stays in digits."""

    def __init__(
        self,
        code: str,
        words: Callable[[str], str],
        variants: Sequence[Sequence[str]] = (),
        digit_names: Sequence[str] = (),
    ) -> None:
        self._code, self._words, self._variants = code, words, variants
        self._digit_names = digit_names
        # With those of its regions, since a Belgian voice says "septante" for any French script.
        self._engines = [
            RbnfEngine.for_language(name)
            for name in RbnfEngine.get_supported_languages()
            if name.partition("_")[0] == code
        ]
        self._spellers: dict[Kind, list[Spell]] = {"cardinal": [], "ordinal": [], "year": []}
        for engine in self._engines:
            for name in sorted(engine.rulesets, key=lambda name: name != "spellout-numbering"):
                if not engine.rulesets[name].is_private and (kind := _kind(name)):
                    self._spellers[kind].append(_by_rules(engine, name))
        if code in _INDIC:
            from indic_numtowords import num2words

            self._spellers["cardinal"].append(lambda number: num2words(number, lang=code))
        self.forms = lru_cache(maxsize=4096)(self._forms)

    def cardinal(self, number: int) -> str:
        return either(*self.forms(number, "cardinal") or [str(number)])

    def ordinal(self, number: int) -> str | None:
        return either(*forms) if (forms := self.forms(number, "ordinal")) else None

    def in_hundreds(self, number: int) -> str | None:
        """As a year is read, where that differs: "neunzehnhundertvierundachtzig"."""
        forms = self.forms(number, "year") if 1000 < number < 10_000 else ()
        return loosely(*(form for form in forms if form not in self.forms(number, "cardinal")))

    def spelled(self, digits: str) -> str:
        return " ".join(self._digits[int(digit)] for digit in digits)

    def whole(self, digits: str) -> str:
        """As one number, after any leading zeros."""
        rest = digits.lstrip("0")
        if not rest or len(rest) > LONGEST:
            return self.spelled(digits) if len(digits) > 1 else self.cardinal(0)
        return f"{self.spelled(digits[: -len(rest)])} {self.cardinal(int(rest))}".strip()

    def in_pairs(self, digits: str) -> str | None:
        """Unless two pairs would be heard as their sum, as 60 10 is in French."""
        if len(digits) > LONGEST:
            return None
        pairs = re.findall(r"\d\d?", digits)
        for one, other in pairwise(pairs):
            run = self._letters(int(one)) + self._letters(int(other))
            if "0" not in (one[0], other[0]) and run == self._letters(int(one) + int(other)):
                return None
        return " ".join(either(self.whole(pair), self.spelled(pair)) for pair in pairs)

    def in_groups(self, digits: str) -> list[str]:
        """In twos and threes, as decimals are read.

        Only the last of them may have a zero in it, since 200 5 would be heard as 205.
        """
        if len(digits) > _LONGEST_GROUPED:
            return []
        ways = [self.whole(digits)] if len(digits) <= 3 else []
        for size in range(1, min(4, len(digits))):
            if re.fullmatch("0|[1-9]{2,3}", digits[:size]):
                rest = self.in_groups(digits[size:])
                ways += [f"{self.whole(digits[:size])} {either(*rest)}"] if rest else []
        return ways

    def run_together(self, low: int, high: int) -> str | None:
        """Neighbours that share all but one word, as Chinese says "三四百" for 300 to 400."""
        changed = [int(a + b) for a, b in zip(str(low), str(high), strict=False) if a != b]
        if len(str(low)) != len(str(high)) or len(changed) != 1 or changed[0] not in _NEIGHBOURS:
            return None
        ways = []
        for one, other in product(self.forms(low, "cardinal"), self.forms(high, "cardinal")):
            words = list(zip_longest(*(re.findall(r"\(.*?\)|\S+", form) for form in (one, other))))
            if sum(a != b for a, b in words) == 1 and all(words[-1]):
                ways.append(" ".join(a if a == b else f"{a} {b}" for a, b in words))
        return loosely(*ways)

    def respelled(self, words: str) -> str | None:
        """CLDR's spelling of a number that is written in another, or "" if it is no number."""
        if self._code not in _PARSED:
            return ""
        from text_to_num import text2num

        try:
            number = text2num(words, self._code)
        except ValueError:
            return ""
        if self._words(words).startswith(self._letters(0)):
            return ""  # each zero of "Komma null null eins" counts
        forms = self.forms(number, "cardinal")
        # "Un" for "une" is a wrong word, not a spelling, and "Millionen" alone is not one million.
        usual = self._words(words).replace(" ", "") in (form.replace(" ", "") for form in forms)
        if usual or (number == 10**6 and " " not in words):
            return None
        return forms[0] if number < 10**9 else None  # countries disagree about a billion

    def sign(self, rule: RbnfSpecialRule) -> list[str]:
        """The words for a decimal point, or for minus."""
        rulesets = (ruleset for engine in self._engines for ruleset in engine.rulesets.values())
        rules = (each.special_rules.get(rule) for each in rulesets if _kind(each.name))
        parts = (part for each in rules if each for part in each.parts)
        found = (self._words(part.text) for part in parts if isinstance(part, TextRulePart))
        return [words for words in found if words]

    @cached_property
    def dots_ordinals(self) -> bool:
        """Whether "3." may be "third", as it is wherever CLDR gives ordinals no letters."""
        rulesets = (engine.rulesets for engine in self._engines[:1])
        written = (each[name] for each in rulesets for name in each if "digits-ordinal" in name)
        parts = (p for each in written for rule in each.numeric_rules.values() for p in rule.parts)
        marks = "".join(part.text for part in parts if isinstance(part, TextRulePart))
        return self._code not in ("ca", "es", "fr", "it", "pt") and not marks.strip(".")

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The words that numbers are made of. "One" is left out, since it is often an article."""
        numbers = (*range(100), *range(100, 1000, 100), *(2 * 10**n for n in range(3, 10)), 10**6)
        words = (self._letters(number, " ").split() for number in numbers)
        return frozenset().union(*words) - set(self.forms(1, "cardinal"))

    @cached_property
    def _digits(self) -> list[str]:
        names = [[self._letters(digit, " ")] for digit in range(10)]
        for digit, name in (entry.split(" ", 1) for entry in self._digit_names):
            names[int(digit)] += map(self._words, name.split("|"))
        if len(names[1]) == 1:  # it takes the gender of what follows
            names[1] = [self.cardinal(1)]
        return [either(*each) for each in names]

    def _letters(self, number: int, space: str = "") -> str:
        return (self.forms(number, "cardinal") or [str(number)])[0].replace(" ", space)

    def _forms(self, number: int, kind: Kind) -> tuple[str, ...]:
        size = len(str(number))
        if size > LONGEST:
            return ()
        written = [spell(number) for spell in self._spellers[kind] if _is_sound(spell, size)]
        if size in (3, 4) and str(number)[0] == "1":
            written += self._without_one(written)
        forms = list(dict.fromkeys(filter(None, map(self._words, written))))
        for old, new in self._variants:
            forms += [varied for form in forms if (varied := re.sub(old, new, form)) != form]
        return tuple(forms)

    def _without_one(self, forms: Sequence[str]) -> Iterator[str]:
        """As "hundert" is for "einhundert"."""
        for form in list(forms):
            first, *rest = re.split(f"[ {_SOFT_HYPHEN}]", form, maxsplit=1)
            if self._words(first) in self.forms(1, "cardinal"):
                yield from rest


def _kind(ruleset: str) -> Kind | None:
    if not ruleset.startswith("spellout") or ruleset.endswith(("days", "latn")):
        return None
    return "ordinal" if "ordinal" in ruleset else "year" if "year" in ruleset else "cardinal"


def _by_rules(engine: RbnfEngine, ruleset: str) -> Spell:
    def spell(number: int) -> str:
        with suppress(RbnfError):
            return "".join(engine.iter_format_number(number, ruleset))
        return ""

    return spell


@cache
def _is_sound(spell: Spell, size: int) -> bool:
    """Whether it tells apart numbers of up to so many digits.

    unicode-rbnf misreads a few of CLDR's rules: it gives 20 and 20,000 the same words in Irish.
    """
    spelled = [words for each in range(1, size + 1) for words in _samples(spell, each)]
    return len(set(spelled)) == len(spelled)


@cache
def _samples(spell: Spell, size: int) -> list[str]:
    unit = 10 ** (size - 1)
    numbers = {first * unit + rest for first in (1, 2, 3) for rest in (0, 1, 10, unit // 10)}
    spelled = (spell(number) for number in numbers if len(str(number)) == size)
    return [re.sub(rf"[\s{_SOFT_HYPHEN}-]", "", words) for words in spelled if words]
