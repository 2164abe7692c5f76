"""Numbers, ordinals, fractions, money and measures."""

import re
from decimal import Decimal
from functools import cache

from voxcheck.tasks.words.normaliser.cldr.language import Language, rule
from voxcheck.tasks.words.normaliser.cldr.numerals import LONGEST
from voxcheck.tasks.words.normaliser.cldr.units import Currency
from voxcheck.tasks.words.normaliser.lattice import either, loosely
from voxcheck.tasks.words.normaliser.rule import Match
from voxcheck.tasks.words.normaliser.scripts import SPACED_LETTER, unaccented

END = rf"(?!(?<={SPACED_LETTER}){SPACED_LETTER})"
"""The end of a word or of a symbol."""
_FRACTION = r"(?:\d{1,3}[ -])?\d{1,4} ?/ ?\d{1,7}(?![\d/]|[.,]\d)"


@cache
def _number(language: Language) -> str:
    """A mark parts thousands if it is not the language's decimal mark, or if it comes twice."""
    marks = "." if language.is_unspaced else ".,"
    grouped = [
        rf"(?<!\d[{'.' if mark == ' ' else mark}])"
        rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}}){{{1 + (mark == language.decimal_mark)},}}"
        rf"(?!\d{'' if mark == ' ' else rf'|[{mark}][0-9]'})(?:[{marks}]\d+)?"
        for mark in ".,' "
    ]
    lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}(?!\d)(?:\.\d+)?"
    # In 1,2,3 and in 10.0.0.1 no mark is a decimal one.
    plain = rf"(?<!\d[{marks}])\d+[{marks}]\d+(?!\d|[{marks}]\d)|\d+"
    return f"(?:{'|'.join([*grouped, lakhs, plain])})"


def _parts(written: str, language: Language) -> tuple[str, str]:
    """The digits before and after the decimal mark."""
    *groups, last = re.split(r"\D", written)
    marks = re.findall(r"\D", written)
    if not marks or marks[-1] in " '" or marks.count(marks[-1]) > 1:
        return "".join([*groups, last]), ""
    in_threes = len(marks) == 1 and re.fullmatch(r"[1-9]\d{0,2}\D\d{3}", written)
    if in_threes and marks[0] != language.decimal_mark:
        return groups[0] + last, ""
    return "".join(groups), last


def _amount(written: str, language: Language) -> str:
    """How much of something there is."""
    if "/" in written:
        return _fraction(written, language)
    numerals, (whole, decimals) = language.numerals, _parts(written, language)
    before = numerals.whole(whole)
    if len(whole) > LONGEST:
        return f"{before} {language.point} {numerals.spelled(decimals)}" if decimals else before
    if not decimals:
        return either(before, numerals.in_hundreds(int(whole)))
    short = decimals.rstrip("0")
    after = [numerals.spelled(decimals), loosely(numerals.spelled(short)) if short else None]
    if not language.is_unspaced:  # in Chinese, 8.15 read as a whole would be a time of day
        groups = numerals.in_groups(decimals) if len(decimals) > 3 else []
        after += [loosely(numerals.whole(decimals), numerals.in_pairs(decimals), *groups)]
    point = language.point
    if re.search(r"\.\d+$", written) and "." in language.extra["symbols"]:
        point = either(point, language.symbol("."))
    halves = _and_a_half(whole, language) if short == "5" else []
    return either(
        f"{before} {point} {either(*after)}",
        _as_tenths(before, decimals, language),
        # "Dos y media" is also 2:30.
        *([loosely(*halves)] if language.extra.get("half_after") else halves),
        # 3,000 may have been meant for thousands.
        None if short or len(decimals) == 3 else loosely(before),
    )


def _as_tenths(whole: str, decimals: str, language: Language) -> str | None:
    if len(decimals) > 6:
        return None
    top, bottom = language.numerals.cardinal(int(decimals)), 10 ** len(decimals)
    template = language.extra.get("decimal")
    return language.fill(template, whole=whole, top=top, bottom=language.numerals.ordinal(bottom))


def _and_a_half(whole: str, language: Language) -> list[str | None]:
    halves, count = language.extra["halves"], language.numerals.whole(whole)
    usual = language.fill(halves.get("other"), whole=count) if int(whole) else None
    return [language.fill(halves.get(str(int(whole)))), usual]


def bare(written: str, language: Language) -> str:
    """Digits alone, which may be an amount, a year, a code or a telephone number."""
    numerals, groups = language.numerals, re.findall(r"\d+", written)
    if "/" in written or _parts(written, language)[1]:
        return _amount(written, language)
    digits, in_turn = "".join(groups), None
    # One digit before a space would be heard as so many hundreds: 2 100 is not 200.
    if len(groups) > 1 and len(groups[0]) > 1:
        in_turn = " ".join(either(numerals.whole(g), numerals.spelled(g)) for g in groups)
    paired = len(digits) >= 4 and not language.is_unspaced
    # "七八" is also "seven or eight", and 7~8 is not 78.
    is_vague = "approximates" in language.extra and re.fullmatch(r"[1-9]{2}", digits)
    return either(
        _amount(digits, language),
        loosely(numerals.spelled(digits)) if is_vague else numerals.spelled(digits),
        loosely(in_turn, numerals.in_pairs(digits) if paired else None),
    )


def between(language: Language) -> str:
    """A hyphen between numbers, which may part a code, a range or a subtraction."""
    return f"[{_hyphen(language)}]"


def _hyphen(language: Language) -> str:
    dash, to = language.fill(language.extra["symbols"].get("dash")), language.extra["to"]
    return either(dash, loosely(language.say(to) or None, language.symbol("-")))


def _roughly(low: str, high: str, language: Language) -> str | None:
    """A range that is said without a word for "to". Its end may be shortened, as in 15-6."""
    if "approximates" not in language.extra or not re.fullmatch(
        r"([1-9]\d{0,8} ?){2}", f"{low} {high}"
    ):
        return None
    return language.numerals.run_together(int(low), int(low[: -len(high)] + high))


@rule(r"(?<!\d[-.:/])(\d+)(?:-| ?~ ?)(\d+)(?!\d|[-.:/]\d)")
def approximation(match: Match, language: Language) -> str | None:
    if (roughly := _roughly(match[1], match[2], language)) is None:
        return None
    low, high, to = bare(match[1], language), bare(match[2], language), language.extra["to"]
    link = either(language.say(to), _hyphen(language))
    return either(f"{low} {link} {high}", roughly, loosely(f"{low} {high}"))


@rule(_number)
def number(match: Match, language: Language) -> str:
    written, after = match[0], match.string[match.end() : match.end() + 12]
    numerals, ordinal = language.numerals, None
    if written.isdigit() and len(written) <= 7:
        dotted = numerals.dots_ordinals and re.match(r"\.(?!\d)", after)
        if dotted or (len(written) == 4 and language.declines and _is_year(after, language)):
            ordinal = loosely(numerals.ordinal(int(written)))
    return either(bare(written, language), ordinal)


def _is_year(after: str, language: Language) -> bool:
    """In Russian and Polish, "in 2024" takes an ordinal."""
    word = language.words(after).partition(" ")[0]
    names = (name.lstrip("( ") for name in language.units.names("duration-year"))
    return bool(word) and any(name.startswith(word[:3]) for name in names)


@rule(lambda language: rf"({_number(language)})(\.?°|[.-]?{SPACED_LETTER}{{1,5}}){END}")
def rank(match: Match, language: Language) -> str | None:
    """1er, 2.ª, 3te or 5-й: whichever of the number's forms have that ending."""
    whole, decimals = _parts(match[1], language)
    if decimals or len(whole) > LONGEST:
        return None
    numerals, ending = language.numerals, unaccented(language.words(match[2]))
    if match[2].endswith("°"):  # which is what becomes of º, and what people type for it
        ordinal = numerals.ordinal(int(whole))
        return ordinal if match[2] == ".°" else loosely(ordinal)
    forms = [*numerals.forms(int(whole), "ordinal"), *numerals.forms(int(whole), "cardinal")]
    # A Russian ending may skip letters: 5-му and 5-ому are the same.
    said = [form for form in forms if unaccented(form).endswith(ending)]
    as_written = f"{bare(match[1], language)} {language.word(match[2].lstrip('.-'))}"
    return either(*said, as_written) if said else None


@rule(_FRACTION)
def fraction(match: Match, language: Language) -> str:
    return _fraction(match[0], language)


def _fraction(written: str, language: Language) -> str:
    *mixed, top, bottom = re.findall(r"\d+", written)
    numerals, extra = language.numerals, language.extra
    above, below = numerals.whole(top), numerals.whole(bottom)
    said = [f"{above} {language.symbol('/')} {below}"]
    if "0" not in (top[0], bottom[0]):
        names = _denominators(int(bottom), language)
        # After a whole number the "one" is needed, or 1 1/2 would be read as "one half".
        count = f"({above}|)" if (top, bottom) == ("1", "2") and not mixed else above
        said[:0] = [f"{count} {either(*names)}"] if names else []
        said[:0] = filter(None, [language.fill(extra.get("fraction"), top=above, bottom=below)])
    if not mixed:
        return either(*said)
    joint = either(language.and_ or None, language.fill(extra.get("mixed")), "")
    half = _and_a_half(mixed[0], language) if (top, bottom) == ("1", "2") else []
    return either(f"{bare(mixed[0], language)} {joint} {either(*said)}", *half)


def _denominators(number: int, language: Language) -> list[str]:
    """Its own name, or one that the supplement makes from its ordinal or cardinal."""
    named = language.extra["denominators"].get(str(number))
    names = [language.say(named)] if named else []
    if number > 2 and "fraction" not in language.extra:
        for kind, old, new in language.extra["denominator_endings"]:
            forms = language.numerals.forms(number, kind)
            names += [re.sub(old, new, form, count=1) for form in forms if re.search(old, form)]
            names += [unaccented(name) for name in names if kind == "cardinal"]
    return names


def _quantity(language: Language) -> str:
    amount, scales = f"(?:{_FRACTION}|{_number(language)})", language.units.scales.form
    return (
        rf"(?P<amount>{amount})(?:(?:-| - | ?~ ?)(?P<until>{amount}))?"
        rf"(?: ?(?P<scale>{scales}){END}(?:\.(?= ?\S))?)?"
    )


def _counted(match: Match, language: Language, of: str = "") -> str:
    """The amount or the range, with its scale. `of` follows millions: "dos millones de euros"."""
    amounts = [written for written in (match["amount"], match["until"]) if written]
    said = f" {language.say(language.extra['to']) or '[-]'} ".join(
        _amount(written, language) for written in amounts
    )
    if match["until"]:
        said = either(said, _roughly(match["amount"], match["until"], language))
    scale = match["scale"] and language.units.scales.get(match["scale"])
    if not scale:
        return f"{said} {of}"
    ways = [f"{said} {either(scale.names, language.words(match['scale']))}"]
    if len(amounts) == 1 and "/" not in amounts[0] and len(amounts[0]) < LONGEST:
        whole, decimals = _parts(amounts[0], language)
        value = Decimal(f"{whole}.{decimals}") * scale.value
        ways += [language.numerals.cardinal(int(value))] if value == int(value) else []
        ways += filter(None, [_half_after(amounts[0], scale.names, language)])
    return f"{either(*ways)} {of}"


def _half_after(written: str, name: str, language: Language) -> str | None:
    """Where the half follows the noun, as in "un millón y medio"."""
    if not language.extra.get("half_after"):
        return None
    if mixed := re.fullmatch(r"(\d+) (\d+/\d+)", written):
        count, part = language.numerals.whole(mixed[1]), _fraction(mixed[2], language)
        return loosely(f"{count} {name} {language.and_} {part}")
    whole, decimals = _parts(written, language)
    if "/" in written or decimals.rstrip("0") != "5":
        return None
    count = f"{language.numerals.whole(whole)} {name}"
    return loosely(language.fill(language.extra["halves"]["other"], whole=count))


@rule(_quantity)
def scaled(match: Match, language: Language) -> str | None:
    # A single letter after a bare number is more likely a seat or a unit.
    if not match["scale"] or (len(match["scale"]) == 1 and match["scale"].islower()):
        return None
    # In 1万50, Chinese says a zero for the places that are skipped. 1万5 is 15,000.
    skips = language.is_unspaced and re.match(r"\d\d", match.string[match.end() : match.end() + 2])
    return _counted(match, language, f"[{language.numerals.cardinal(0)}]" if skips else "")


@rule(lambda language: rf"{_quantity(language)} ?(?P<unit>{language.units.measures.form}){END}")
def measure(match: Match, language: Language) -> str | None:
    return _measure(match, language)


@rule(lambda language: rf"(?P<unit>%) ?{_quantity(language)}")
def percent_first(match: Match, language: Language) -> str | None:
    return _measure(match, language)


def _measure(match: Match, language: Language) -> str | None:
    written, units = match["unit"], language.units
    if (unit := units.measures.get(written)) is None:
        return None
    amount = _counted(match, language, language.optional("of"))
    said = [units.measured(amount, unit)]
    if match["until"] and not match["scale"]:  # the unit may be said twice
        ends = [units.measured(_amount(match[end], language), unit) for end in ("amount", "until")]
        said += [loosely(f" {language.say(language.extra['to'])} ".join(filter(None, ends)))]
    elif not match["scale"]:
        amount = bare(match["amount"], language)
        said += [_half_after(match["amount"], either(*units.names(unit), written), language)]
    if unit in ("temperature-celsius", "temperature-fahrenheit"):
        said += [loosely(units.measured(amount, "angle-degree"))]
    if written.isalpha() or said[0] is None:
        said += [f"{amount} {language.word(written) if written.isalpha() else _as_is(written)}"]
    return either(*said)


def _as_is(symbol: str) -> str:
    return re.sub(r"[\s()\[\]|~]", "", symbol.lower())


@rule(lambda language: rf"/ ?({language.units.measures.form}){END}")
def per_unit(match: Match, language: Language) -> str | None:
    unit = language.units.measures.get(match[1])
    per = language.units.per(unit) if unit else None
    return per and either(per, f"[{language.symbol('/')}] {_as_is(language.word(match[1]))}")


@rule(lambda language: rf"{_quantity(language)} ?(?P<unit>{language.units.currencies.form}){END}")
def money(match: Match, language: Language) -> str | None:
    currency = language.units.currency(match["unit"])
    if currency is None:
        return None
    as_written = _as_written(match, language) if match["unit"].isalpha() else None
    unit = language.word(match["unit"])
    return either(_money(match, currency, language), as_written and f"{as_written} {unit}")


def _as_written(match: Match, language: Language) -> str:
    """The number, where the letters beside it turn out to be only a word or a part of a code."""
    if match["scale"] or match["until"]:
        return _counted(match, language)
    return bare(match["amount"], language)


@rule(lambda language: rf"(?P<unit>{language.units.currencies.form})\.? ?{_quantity(language)}")
def money_with_unit_first(match: Match, language: Language) -> str | None:
    written = match["unit"]
    if (currency := language.units.currency(written)) is None:
        return None
    if not written.isalpha():
        return _money(match, currency, language)
    # Many codes are also words, as "dem" is, and must not take a number from what follows it.
    # In "zwei Euro 50" the name ends an amount.
    units, before = language.units, match.string[max(0, match.start() - 2) : match.start()]
    is_code = (
        written.isupper()
        or units.currencies.get(written) in units.common_currencies
        or not re.match(r"\.|[ :/-]?[\w%°$£¥€]", match.string[match.end() : match.end() + 2])
    )
    if not (is_code and written.isascii() and len(written) <= 3) or re.search(r"\d ?$", before):
        return None
    as_written = f"{language.word(written)} {_as_written(match, language)}"
    return either(as_written, _money(match, currency, language))


def _money(match: Match, currency: Currency, language: Language) -> str:
    of, numerals, written = language.optional("of"), language.numerals, match["amount"]
    plain = f"{_counted(match, language, of)} {currency.names}"
    if match["scale"] or match["until"] or "/" in written:
        return plain
    whole, decimals = _parts(written, language)
    cents = decimals.rstrip("0").ljust(2, "0")
    if len(whole) > LONGEST or len(cents) > 2:
        return plain
    count = f"{_amount(whole, language)} {of} {currency.names}"
    if cents == "00":
        return plain if len(decimals) in (0, 3) else either(count, plain)
    joint = f"[{either(language.and_, language.fill(language.extra.get('with')))}]"
    change = currency.change and f"{numerals.cardinal(int(cents))} {currency.change}"
    if template := language.extra.get("tenths"):
        change = either(change, _in_tenths(cents, template, language))
    unnamed = None if template else f"{count} {joint} [{numerals.cardinal(0)}] "
    return either(
        change and f"({count} {joint}{'' if int(whole) else '|'}) {change}",
        plain,
        loosely(unnamed and unnamed + numerals.cardinal(int(cents))),
    )


def _in_tenths(cents: str, templates: dict[str, str], language: Language) -> str | None:
    """Chinese names each place: 1.05 is "一块零五" and 1.5 is "一块五"."""
    tenths, hundredths = (language.numerals.cardinal(int(digit)) for digit in cents)
    key = "hundredths" if cents[0] == "0" else "tenths" if cents[1] == "0" else "both"
    return language.fill(templates[key], tenths=tenths, hundredths=hundredths)
