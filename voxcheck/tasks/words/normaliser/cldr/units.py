"""How a language writes and says its units, its currencies and its millions."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from babel import localedata
from babel.core import Locale, get_global
from babel.numbers import get_territory_currencies

from voxcheck.tasks.words.normaliser.lattice import either, loosely
from voxcheck.tasks.words.normaliser.rule import any_of

T = TypeVar("T")

_ENGLISH = Locale("en")
_SIGNS = "$£¥€₡₦₧₩₪₫₭₮₱₲₴₸₹₺₼₽₾฿"
# Their symbols are ordinary words or letters in some language, or other units' symbols.
_RARE = re.compile(
    "-person|-jp|graphics-(em|dot)|duration-(century|decade|quarter|night)|acceleration-g|angle-(rev|arc)"
    "|length-(rin|sun|ken|shaku|point)|volume-(sai|shaku|cup|drop|pinch|dram)|mass-(fun|stone|grain)"
    "|concentr-(item|part$|karat)|area-cho|speed-(light|beaufort)|temperature-generic"
)
_DAYS = re.compile("duration-(day|week|month|year)")
"""One letter for these is more likely another unit: in Russian, "л" is a litre before a year."""


class Symbols(Generic[T]):
    """What written forms stand for. Case counts only where it tells two apart, as in mW and MW."""

    def __init__(self, meanings: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[str, T] = {}
        for form, meaning in meanings:
            self._meanings.setdefault(_key(form), meaning)
        self._meanings.pop("", None)
        for form, meaning in list(self._meanings.items()):
            if len(form) > 1 or form in "LVW":  # "5 a 10" has no amperes in it
                self._meanings.setdefault(form.lower(), meaning)
        forms = any_of(list({form.lower() for form in self._meanings}))
        self.form = re.sub("°(?=[a-z])", "° ?", forms).replace(r"\ ", r"\.? ?") or "(?!)"
        """A regular expression for any of them."""
        self._meanings = {re.sub("[ .]", "", f): m for f, m in reversed(self._meanings.items())}

    def get(self, written: str) -> T | None:
        written = re.sub("[ .]", "", written)
        return self._meanings.get(written) or self._meanings.get(written.lower())

    def values(self) -> Iterable[T]:
        return self._meanings.values()


@dataclass(frozen=True)
class Currency:
    names: str
    change: str | None
    """Its hundredth part."""


@dataclass(frozen=True)
class Multiplier:
    value: int
    names: str


class Units:
    """`say` turns a phrase into a pattern, and `extra` is the language's supplement."""

    def __init__(self, locale: Locale, say: Callable[[str], str], extra: Mapping[str, Any]) -> None:
        self._locale, self._say, self._extra = locale, say, extra

    @cached_property
    def measures(self) -> Symbols[str]:
        """Each symbol's unit, such as `length-meter`. The language's own symbols come first."""
        return Symbols(
            [
                *((form, unit) for form, unit in self._extra["unit_symbols"].items()),
                *(
                    (pattern.replace("{0}", ""), unit)
                    for locale in (self._locale, Locale("root"), _ENGLISH)
                    for unit in _unit_patterns(locale)
                    if not _RARE.search(unit)
                    for pattern in _patterns(locale, unit, "short")
                    if not (_DAYS.match(unit) and re.fullmatch(r"\{0\}\s?\w\.?", pattern))
                ),
            ]
        )

    def measured(self, amount: str, unit: str) -> str | None:
        """An amount of a unit, whose name comes first in some languages."""
        around: dict[str, list[str]] = {}
        for template in self.templates(unit):
            before, _, after = template.partition("{0}")
            around.setdefault(before, []).append(after)
        said = [f"{before} {amount} {either(*after)}" for before, after in around.items()]
        return either(*said) if said else None

    def templates(self, unit: str) -> list[str]:
        named = (p for p in _patterns(self._locale, unit, "long") if any(map(str.isalpha, p)))
        return [*map(self._say, [*named, *self._extra["units"].get(unit, ())])]

    def names(self, unit: str) -> list[str]:
        return [template.replace("{0}", "").strip() for template in self.templates(unit)]

    def per(self, unit: str) -> str | None:
        """For "/km" after another unit."""
        own = _unit_patterns(self._locale).get(unit, {}).get("long", {}).get("per", "")
        word = self._locale._data["compound_unit_patterns"]["per"]["long"]["compound"]
        per = self._say(self._extra.get("per") or re.sub(r"\{\d\}", "", word))
        said = [f"{per} {name}" for name in self.names(unit) if per]
        said += [self._say(own.replace("{0}", ""))] if own and "/" not in own else []
        return either(*said) if said else None

    @cached_property
    def scales(self) -> Symbols[Multiplier]:
        """Words such as "Millionen" and "Mio."."""
        values: dict[str, int] = {}
        names: dict[int, list[str]] = {}
        for width in ("long", "short"):
            for plural in self._locale.compact_decimal_formats.get(width, {}).values():
                for magnitude, form in plural.items():
                    if found := re.fullmatch(r"(0+)\s?([^0;]+)", form.pattern.replace("'", "")):
                        value = int(magnitude) // 10 ** (len(found[1]) - 1)
                        values.setdefault(found[2], value)
                        if width == "long" or value not in names:
                            names.setdefault(value, []).append(self._say(found[2]))
        return Symbols((form, Multiplier(n, either(*names[n]))) for form, n in values.items())

    @cached_property
    def currencies(self) -> Symbols[str]:
        """Each sign, code or name, with the code of the currency that it most likely is."""
        symbols = [*self._locale.currency_symbols.items(), *_ENGLISH.currency_symbols.items()]
        return Symbols(
            [
                *self._extra["currency_symbols"].items(),
                *((symbol, code) for code, symbol in symbols),
                *((code, code) for code in map(str, _ENGLISH.currencies)),
                *((sign, code) for sign in _SIGNS for code in _named_by(sign)),
                *((code + symbol[-1], code) for code, symbol in symbols if symbol[-1] in _SIGNS),
                *self._regional_symbols(),
                *((noun, code) for code in self.common_currencies for noun in self.nouns(code)),
            ]
        )

    def _regional_symbols(self) -> Iterator[tuple[str, str]]:
        """What the language's other countries write, such as Guatemala's Q. Units come first."""
        for territory in get_global("territory_currencies"):
            if localedata.exists(name := f"{self._locale.language}_{territory}"):
                symbols = Locale.parse(name).currency_symbols
                for code in get_territory_currencies(territory):
                    if code in symbols and not self.measures.get(symbols[code].upper()):
                        yield from ((symbols[code], code), (symbols[code].lower(), code))

    @cached_property
    def common_currencies(self) -> list[str]:
        likely = get_global("likely_subtags").get(self._locale.language, "")
        territory = self._locale.territory or likely.rpartition("_")[2]
        own = get_territory_currencies(territory)
        return [*own, "USD", "EUR", "GBP", "JPY", "CNY", "CHF", "INR", "MXN", "RUB"]

    def currency(self, written: str) -> Currency | None:
        if (code := self.currencies.get(written)) is None:
            return None
        nouns = [*map(self._say, self.nouns(code))]
        others = self._extra["currencies"].get(code)
        full = [*map(self._say, self._full_names(code)), others and self._say(others)]
        if self._say(written) in nouns:
            names = either(self._say(written), *nouns, *full)
        elif written in _SIGNS:
            also = self._extra["currencies"].get(written)
            names = either(*nouns, *full, also and loosely(self._say(also)))
        else:  # US$ and C$ are both dollars, but not each other
            names = either(*full, loosely(*nouns), self._say(written) or None)
        change = self._extra["change"].get(_noun(code)) or self._extra["change"].get("other")
        return Currency(names, change and self._say(change))

    def nouns(self, code: str) -> list[str]:
        """The "Dollar" of "US-Dollar": the word that most other dollars have in their names."""
        kin = [name for each in _by_noun().get(_noun(code), ()) for name in self._full_names(each)]
        if self._locale.language in ("zh", "ja"):  # which write a name as one word
            return [*dict.fromkeys(_shared_end(name, kin) for name in self._full_names(code))]
        counts = Counter(start for name in kin for start in set(map(_start, _split(name))))
        names = [_split(name)[:: self._order] for name in self._full_names(code)]
        alone = len(_by_noun().get(_noun(code), ())) < 2
        nouns = (max(words, key=lambda word: alone or counts[_start(word)]) for words in names)
        return list(dict.fromkeys(nouns))

    @cached_property
    def _order(self) -> int:
        """1 where a currency's noun comes before its country, and -1 where it comes after."""
        one, other = (_split(self._full_names(code)[0]) for code in ("CAD", "AUD"))
        return 1 if one[0] == other[0] else -1

    def _full_names(self, code: str) -> list[str]:
        plurals = self._locale._data["currency_names_plural"].get(code, {})
        names = [*plurals.values(), self._locale.currencies.get(code, code)]
        return list(dict.fromkeys(re.sub(r" ?[(\uff08].*", "", name) for name in names))


def _unit_patterns(locale: Locale) -> Mapping[str, Any]:
    """Babel formats one unit at a time, and has no public list of them."""
    patterns: Mapping[str, Any] = locale._data["unit_patterns"]
    return patterns


def _patterns(locale: Locale, unit: str, width: str) -> Iterator[str]:
    """Without those that imply their number, as Arabic duals do: they would fit any amount."""
    plurals = _unit_patterns(locale).get(unit, {}).get(width, {})
    return (form for plural, form in plurals.items() if plural != "per" and "{0}" in form)


def _key(form: str) -> str:
    form = unicodedata.normalize("NFKC", re.sub("[\u200e\u200f]", "", form))
    return " ".join(form.split()).rstrip(".").replace(". ", " ")


def _split(name: str) -> list[str]:
    return re.split(r"[\s-]+", name.strip())


def _shared_end(name: str, kin: Sequence[str]) -> str:
    """The "卢布" of "俄罗斯卢布": the longest ending that most of its kin have, if any."""
    ends = (name[at:] for at in range(len(name) - 1))
    return next((e for e in ends if 2 * sum(each.endswith(e) for each in kin) > len(kin)), name)


def _start(word: str) -> str:
    """Enough of a word to tell it by, whether it is singular or plural."""
    return word[:3].lower()


def _noun(code: str) -> str:
    name = re.sub(r" \(.*", "", _ENGLISH.currencies.get(code, code))
    return name.rpartition(" ")[2].lower()


@cache
def _by_noun() -> dict[str, list[str]]:
    codes: dict[str, list[str]] = {}
    for code in map(str, _ENGLISH.currencies):
        codes.setdefault(_noun(code), []).append(code)
    return codes


def _named_by(sign: str) -> list[str]:
    """The currencies of a sign that CLDR lists only for its own country, by its name in Unicode."""
    noun = unicodedata.name(sign).removesuffix(" SIGN").rpartition(" ")[2].lower()
    usual = {"ruble": "RUB", "lira": "TRY", "peso": "PHP", "colon": "CRC", "peseta": "ESP"}
    return [usual[noun]] if noun in usual else _by_noun().get(noun, [])[:1]
