"""Numbers, money and measures."""

import re
from decimal import Decimal

from voxcheck.tasks.words.normaliser.english.abbreviations import CAPITALISED
from voxcheck.tasks.words.normaliser.english.numerals import (
    LONGEST,
    SCALES,
    amount,
    cardinal,
    digit_string,
    in_pairs,
    ordinal,
    pair,
    spelled,
)
from voxcheck.tasks.words.normaliser.lattice import either, loosely
from voxcheck.tasks.words.normaliser.rule import LETTER, WORD_END, Match, any_of, rule, table

_AMOUNT = r"(?:(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)"
_SHORT_SCALES = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion"}
_SCALE = rf"(?:[ -]?(?P<scale>{any_of(list(SCALES))})|(?P<short>{any_of(_SHORT_SCALES)})){WORD_END}"
_RANGE_GOES_ON = re.compile(r" ?(-|to|and|or) ?[$£€¥₹]")

_CURRENCIES = table("""
    $ us$ usd: [u s|us] (dollars|dollar)|~(bucks); £ gbp: pounds|pound; € eur: euros|euro;
    ¥ jpy: yen|yuan; ₹ inr rs rs.: rupees|rupee; ₩ krw: won; chf: [swiss] (francs|franc);
    cad c$ ca$: [canadian] (dollars|dollar); aud a$ au$: [australian] (dollars|dollar)
""")
_CURRENCY_WORDS = {"dollar": "$", "pound": "£", "euro": "€", "rupee": "₹"}
_CHANGE = {"£": "(pence|penny|p)", "gbp": "(pence|penny|p)", "₹": "paise", "inr": "paise"}

# A final * marks a unit that takes an s in the plural.
_UNITS = table("""
    km: kilometer*; m: meter*|minute*; cm: centimeter*; mm: millimeter*; mi: mile*; yd yds: yard*;
    ft: feet|foot; in: inch|inches; kg kgs: kilogram*|kilo*; g: gram*; mg: milligram*;
    mcg μg: microgram*; lb lbs: pound*; oz: ounce*; l: liter*; ml: milliliter*; gal: gallon*;
    tsp: teaspoon*; tbsp: tablespoon*; h hr hrs: hour*; min mins: minute*; s sec secs: second*;
    ms: millisecond*; wk wks: week*; mo mos: month*; yr yrs: year*; mph: mile* (per|an) hour;
    km/h kmh kph: kilometer* (per|an) hour; m/s: meter* (per|a) second; mpg: mile* per gallon;
    rpm: revolution* per minute; bpm: beat* per minute; kb: kilobyte*; mb: megabyte*;
    gb: gigabyte*|gig*; tb: terabyte*; kbps: kilobit* per second; mbps: megabit* per second;
    gbps: gigabit* per second; hz: hertz; khz: kilohertz; mhz: megahertz; ghz: gigahertz;
    w: watt*; kw: kilowatt*; kwh: kilowatt hour*; v: volt*; mah: milliamp hour*; db: decibel*;
    kcal cal: calorie*|kilocalorie*; m2: square meter*; km2: square kilometer*; p: pence;
    cm2: square centimeter*; m3: cubic meter*; cm3 cc: cubic centimeter*; ha: hectare*;
    mm2: square millimeter*; km3: cubic kilometer*; ft2: square (feet|foot);
    μm: micrometer*|micron*; nm: nanometer*; hp: horsepower; mv: millivolt*; kv: kilovolt*;
    mw: megawatt*|milliwatt*; gw: gigawatt*; mwh: megawatt hour*; gwh: gigawatt hour*;
    c ¢: cent*; x: times|by; pt pts: point*|pint*; °: degree*;
    °c: [degree*] (celsius|centigrade|c)|~(degree*); °f: [degree*] (fahrenheit|f)|~(degree*)
""")


@rule(rf"(?P<sign>-)?(?P<unit>{any_of(_CURRENCIES)}) ?(?P<amount>{_AMOUNT})(?:{_SCALE})?")
def money(match: Match) -> str | None:
    if match["sign"] and match.string[: match.start()][-1:].isalnum():
        return None
    sign = "(minus|negative) " if match["sign"] else ""
    return sign + _money(match, match["unit"].lower())


@rule(
    rf"(?P<amount>{_AMOUNT})(?:{_SCALE})? ?"
    rf"(?:(?P<unit>{any_of(_CURRENCIES)})(?! ?\d)|(?P<word>{any_of(_CURRENCY_WORDS)})s?){WORD_END}"
)
def money_with_unit_last(match: Match) -> str:
    return _money(match, (match["unit"] or _CURRENCY_WORDS[match["word"].lower()]).lower())


def _money(match: Match, currency: str) -> str:
    unit, written = _CURRENCIES[currency], match["amount"]
    if _RANGE_GOES_ON.match(match.string, match.end()):
        unit = f"({unit}|)"
    if match["scale"] or match["short"]:
        return f"{_scaled(match)} {unit}"
    whole, _, cents = written.replace(",", "").partition(".")
    count = "(one|a)" if whole == "1" else amount(whole or "0")
    if not cents.strip("0"):
        return f"{count} {unit} [[and] (zero|no) cents]" if cents else f"{count} {unit}"
    cents = cents.rstrip("0").ljust(2, "0")
    if len(cents) > 2:
        return f"{amount(written)} {unit}"
    change = f"{cardinal(int(cents))} {_CHANGE.get(currency, '(cents|cent)')}"
    return either(
        f"{count} {unit} (and|) {change}" if whole.strip("0") else f"[zero {unit} [and]] {change}",
        f"{amount(written)} {unit}",
        loosely(f"{count} {unit} [and] {cardinal(int(cents))}", f"{count} [{unit}] {pair(cents)}"),
    )


@rule(rf"(?P<amount>{_AMOUNT}){_SCALE}")
def scaled(match: Match) -> str | None:
    if match["scale"]:
        return _scaled(match)
    # In a code such as R0M, the letter is only a letter.
    if match.string[match.start() - 1 : match.start()].isalpha() or not match["amount"].strip("0"):
        return None
    # Without a currency, 5m may be meters, and 12B is more likely a seat.
    letters = match["short"].lower()
    return either(f"{_number(match['amount'])} {_unit(letters)}", loosely(_scaled(match)))


def _scaled(match: Match) -> str:
    short = (match["short"] or "").lower()
    name = _SHORT_SCALES.get(short) or match["scale"].lower()
    value = Decimal(match["amount"].replace(",", "")) * SCALES[name]
    exact = value == int(value) and value < 10**LONGEST
    return either(
        f"{amount(match['amount'])} {either(name, short or None)}",
        amount(str(int(value))) if exact else None,
    )


@rule(rf"(?:(?<=\d)|(?<=\d[ -]))(?:{any_of(_UNITS)}|° [cf])(?![\w'])")
def unit(match: Match) -> str:
    # In 82 S. Church St. it is no unit.
    compass = CAPITALISED.get(match[0]) if match[0] in ("S", "W") else None
    return either(_unit(match[0].lower().replace(" ", "")), compass and loosely(compass))


def _unit(written: str) -> str:
    said = _UNITS.get(written)
    said = said and re.sub(r"(\w+)\*", r"(\1s|\1)", said)
    return either(written if written.isalpha() else None, said)


@rule(rf"(\d{{1,3}}(?:,\d{{3}}){{1,4}}|\d{{1,{LONGEST}}})(?:st|nd|rd|th){WORD_END}")
def rank(match: Match) -> str:
    said, ending = ordinal(int(match[1].replace(",", ""))), match[0][-2:].lower()
    # "21th" is a slip or a code, which may be read letter by letter.
    return said if said.endswith(ending) else either(said, f"{_number(match[1])} {ending}")


@rule(rf"(\d{{1,3}}0)'?s{WORD_END}")
def decade(match: Match) -> str:
    digits = match[1]
    in_hundreds = len(digits) == 4 and digits[1:] != "000"
    said = f"{pair(digits[:2])} {pair(digits[2:])}" if in_hundreds else cardinal(int(digits))
    said = said.replace("zero zero", "hundred")
    plural = f"{said[:-1]}ies" if said.endswith("y") else f"{said}s"
    return either(plural, f"{digit_string(digits)} {_unit('s')}")


@rule(r"(\d)'[ ]?(\d{1,2})(?:\"|'')")
def height(match: Match) -> str:
    return f"{amount(match[1])} (foot|feet) [and] {amount(match[2])} [inches|inch]"


@rule(r"(\d{1,3})/(\d{1,3})(?![\d/]|\.\d)")
def fraction(match: Match) -> str:
    top, bottom = int(match[1]), int(match[2])
    run_together = match[0] in ("24/7", "9/11") or len(match[1]) == len(match[2]) == 2
    between = "(slash|over|out of|of" + ("|)" if run_together else ")")
    plain = f"{digit_string(match[1])} {between} {digit_string(match[2])}"
    if not 0 < top < bottom or match[1][0] == "0":
        return plain
    name = {2: "half", 4: "(quarter|fourth)"}.get(bottom, ordinal(bottom).removeprefix("one "))
    several = "(quarters|fourths)" if bottom == 4 else f"{name}s"
    mixed = re.search(r"\d[ -]$", match.string[max(0, match.start() - 2) : match.start()])
    # After a whole number something must come between, or 1 1/2 would be read as "one half".
    one = "(and [one|a|an]|one|a|an)" if mixed else "(one|a|an|)"
    said = f"{one} {name}" if top == 1 else f"{'(and|)' if mixed else ''} {cardinal(top)} {several}"
    return either(f"{said} [of] [a|an]", loosely(plain) if mixed else plain)


@rule(r"\d+(?:\.\d+){2,}")
def dotted(match: Match) -> str:
    """A version or a network address, whose dots are said, or a telephone number, whose are not."""
    telephone = re.fullmatch(r"(\d\.)?\d{3}\.\d{3}\.\d{4}", match[0])
    dot = " [dot|point] " if telephone else " (point|dot) "
    return dot.join(map(digit_string, match[0].split(".")))


@rule(r"[1-9]\d{0,2}(?: \d{3}){0,3} 000(?!,?\d)")
def spaced_thousands(match: Match) -> str:
    return either(amount(match[0].replace(" ", "")), " ".join(map(digit_string, match[0].split())))


@rule(_AMOUNT)
def number(match: Match) -> str:
    if match[0] == "1" and re.match(rf" {LETTER}", match.string[match.end() : match.end() + 2]):
        return "(one|~(a|an))"
    return _number(match[0])


def _number(written: str) -> str:
    if written.isdigit():
        return digit_string(written)
    whole, point, decimals = written.replace(",", "").partition(".")
    if not point:
        return either(amount(written), loosely(spelled(whole), in_pairs(whole)))
    if not whole or len(whole) > 3:
        return amount(written)
    return either(
        amount(written),
        loosely(
            f"{digit_string(whole)} (point|dot) {spelled(decimals)}",
            f"{amount(whole)} {pair(decimals)}" if len(decimals) == 2 else None,
        ),
    )
