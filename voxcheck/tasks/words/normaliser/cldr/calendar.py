"""Dates and times of day."""

import re
from functools import cache

from babel.dates import tokenize_pattern

from voxcheck.tasks.words.normaliser.cldr.language import Language, rule
from voxcheck.tasks.words.normaliser.cldr.quantities import END, bare, between
from voxcheck.tasks.words.normaliser.cldr.units import Symbols
from voxcheck.tasks.words.normaliser.lattice import either, loosely
from voxcheck.tasks.words.normaliser.rule import Match, any_of

_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])"
_YEAR = r"(?:,? (?P<year>[12]\d{3})(?!\d|[.,]\d))?"
_LATE = ("afternoon", "evening")
_HOUR = r"(?<!\d[.:])(?P<hour>2[0-4]|[01]?\d)"


@cache
def _months(language: Language) -> Symbols[int]:
    names = language.locale.months
    return Symbols(
        (name, month)
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for month, name in names[context][width].items()
        for name in (name, name[:3] if width == "abbreviated" else name)
        if name.rstrip(".").isalpha() and not language.is_unspaced
    )


@rule(
    lambda language: (
        rf"{_DAY}(?P<dot>\.)? ?(?P<link>de )?"
        rf"(?P<month>{_months(language).form}){END}\.?{_YEAR}"
    )
)
def day_first(match: Match, language: Language) -> str | None:
    return _named_date(match, language, must_rank=bool(match["dot"]))


@rule(
    lambda language: (
        rf"(?P<month>{_months(language).form})\.? {_DAY}(?!\d|[:.,/]\d)"
        # In "im Mai 20 kg" the number is no day.
        rf"(?! ?(?:{language.units.measures.form}|{language.units.currencies.form}){END}){_YEAR}"
    )
)
def month_first(match: Match, language: Language) -> str | None:
    return _named_date(match, language, must_rank=False)


def _named_date(match: Match, language: Language, must_rank: bool) -> str | None:
    if (month := _months(language).get(match["month"])) is None:
        return None
    date = _date(language, int(match["day"]), month, match["year"], must_rank)
    # "Mar" is also the sea, and "3. Mai" may be the end of one sentence and the start of another.
    words = re.findall(r"\d+|[^\d\s.,]+", match[0])
    as_written = (bare(word, language) if word.isdigit() else language.word(word) for word in words)
    return either(date, None if must_rank else " ".join(as_written))


@rule(r"(\d{4}|\d\d?)([-/.·])(\d\d?)\2(\d{4}|\d\d?)(?!\d|[-/.]\d)")
def date_in_digits(match: Match, language: Language) -> str | None:
    first, mark, second, third = match.groups()
    year_leads = language.locale.date_formats["short"].pattern.startswith("y")
    if len(first) == 4 or (year_leads and len(third) < 4):
        year, orders = first, [(third, second)]
    else:
        year, orders = third, [(first, second), (second, first)][:: _day_order(language)]
    if len(year) == 1 or not (dates := _dates(language, orders, year)):
        return None
    in_turn = f" [{language.symbol(mark)}] ".join(
        either(bare(part, language), language.numerals.cardinal(int(part)))
        for part in (first, second, third)
    )
    return either(dates[0], loosely(in_turn))


@rule(r"(?<!\d[-/.])(\d{4}|\d\d?)([-/.])(\d{4}|\d\d?)(?!\d|[-/.,:]\d)")
def short_date(match: Match, language: Language) -> str | None:
    """A month with a day or with a year, which may as well be a decimal, a fraction or a range."""
    first, mark, second = match.groups()
    month, year = sorted((first, second), key=len)
    if len(year) == 4:
        is_date = len(month) == 2 and 1 <= int(month) <= 12 and year[0] in "12"
        dates = [_date(language, None, int(month), year)] if is_date else []
    else:
        orders = [(first, second), (second, first)][:: _day_order(language)]
        dates = _dates(language, orders, None)[:1] if mark != "-" or first[0] == "0" else []
    if not dates or mark != "-":
        return loosely(*dates)
    in_turn = f"{bare(first, language)} {between(language)} {bare(second, language)}"
    return either(in_turn, loosely(*dates))


@rule(lambda language: rf"(\d{{1,4}}) ?({any_of(language.extra['date_words']) or '(?!)'}){END}")
def part_of_date(match: Match, language: Language) -> str:
    """A number with the word for its part of a date: "08号", or a Russian year."""
    digits, words = match[1], language.say(language.extra["date_words"][match[2].lower()])
    count = _year(digits, language) if len(digits) == 4 else bare(digits, language)
    return f"{either(count, language.numerals.cardinal(int(digits)))} {words}"


@rule(rf"(\d{{1,4}})(?:年(?:(\d\d?)月(?:(\d\d?)[日号])?)?)? ?(b\.?c(?:\.?e)?|a\.?d|c\.?e){END}")
def era_last(match: Match, language: Language) -> str | None:
    """AD or BC after a Chinese or Japanese date, whose own word for it is said first."""
    if language.code not in ("zh", "ja"):
        return None
    year, month, day, era = match.groups()
    name = language.words(language.locale.eras["wide"][int(era[0] not in "bB")])
    if month and not 1 <= int(month) <= 12:
        return None
    rest = _date(language, int(day) if day else None, int(month), None) if month else ""
    count, letters = bare(year, language), language.words(era)
    date = f"{count} 年 {rest}"
    return either(f"{name} {date}", f"{date if '年' in match[0] else count} {letters}")


def _day_order(language: Language) -> int:
    """1 where the day is written before the month, and -1 where it is written after."""
    pattern = language.locale.date_formats["short"].pattern
    return 1 if pattern.find("d") < pattern.find("M") else -1


def _dates(language: Language, orders: list[tuple[str, str]], year: str | None) -> list[str]:
    valid = [(int(d), int(m)) for d, m in orders if 1 <= int(d) <= 31 and 1 <= int(m) <= 12]
    return [_date(language, day, month, year) for day, month in valid]


def _date(
    language: Language, day: int | None, month: int, year: str | None, must_rank: bool = False
) -> str:
    """In the order of the language's long date, and with its words: "d 'de' MMMM 'de' y"."""
    numerals, names = language.numerals, language.locale.months
    tokens = tokenize_pattern(language.locale.date_formats["long"].pattern)
    by_number = ("field", ("M", 4)) not in tokens
    named = [language.say(names[context]["wide"][month]) for context in ("format", "stand-alone")]
    ranked = numerals.ordinal(month) if numerals.dots_ordinals else None
    fields = {
        "M": numerals.cardinal(month) if by_number else either(*named, loosely(ranked)),
        "d": None if day is None else _day(day, must_rank, language),
        "y": year and _year(year, language),
    }
    said, field = [], None
    for kind, value in tokens:
        if kind == "field":
            said.append((field := fields.get(value[0])) or "")
        elif field and (words := language.words(str(value))):
            words = language.say(language.extra["date_words"].get(words, words))
            said.append(words if by_number else f"[{words}]")
    return " ".join(said)


def _day(day: int, must_rank: bool, language: Language) -> str:
    cardinal, ordinal = language.numerals.cardinal(day), language.numerals.ordinal(day)
    if ordinal and language.numerals.dots_ordinals and not language.is_unspaced:
        return ordinal if must_rank else either(ordinal, cardinal)
    return either(cardinal, ordinal if day == 1 or language.declines else None)


def _year(digits: str, language: Language) -> str:
    years = [digits] if len(digits) == 4 else [digits, f"20{digits}", f"19{digits}"]
    ranked = language.numerals.ordinal(int(years[len(years) > 1])) if language.declines else None
    return either(*(bare(year, language) for year in years), ranked)


def _hours(language: Language) -> list[str]:
    """The words for o'clock: "Uhr", "heures"."""
    pattern = getattr(language.locale.datetime_skeletons.get("H"), "pattern", "")
    written = "".join(str(text) for kind, text in tokenize_pattern(pattern) if kind == "chars")
    own = [language.fill(language.extra.get("oclock")), language.words(written)]
    counted = [] if language.is_unspaced else language.units.names("duration-hour")
    return [words for words in (*own, *counted) if words and words != "h"]


def _time(language: Language) -> str:
    hours = any_of(["h", "hs", "hrs", *(word for word in _hours(language) if word.isalpha())])
    return (
        rf"{_HOUR}(?:(?P<mark>[:.]| ?h ?)(?P<minute>[0-5]\d)(?:(?::|m| min )(?P<second>[0-5]\d))?)?"
        rf"(?!\d|[:.,]\d)(?: ?(?P<named>{hours}|min|m|seg|s){END})?"
        rf"(?: ?(?P<half>[ap])\.? ?m{END})?"
    )


@rule(_time)
def time_of_day(match: Match, language: Language) -> str | None:
    mark, named, half = (match["mark"] or "").strip(), match["named"], match["half"]
    is_unit = named and named.lower() in ("min", "m", "seg", "s")
    if not (mark or half or named == "h") or (is_unit and mark.lower() != "h"):
        return None
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half.lower() == "p")
    said = _clock(hour, minute, match["second"], language, half)
    return said if mark == ":" or (mark and named) or mark.lower() == "h" or half else loosely(said)


@rule(
    lambda language: (
        rf"(?P<article>{language.extra.get('hour_articles', '(?!)')}) {_time(language)}"
    )
)
def time_with_article(match: Match, language: Language) -> str | None:
    """The article follows the hour that is said: "la 1:45" is "las dos menos cuarto"."""
    said = time_of_day.read(match, language)
    if said is None or said.startswith("~("):
        return None
    to_next = int(match["minute"] or 0) > 30
    may_change = to_next or int(match["hour"]) in (0, 13)
    others = language.say(language.extra["hour_articles"]) if may_change else None
    # "Diez para las doce" has its article inside.
    article = either(language.word(match["article"]), others, "" if to_next else None)
    return f"{article} {said}"


def _clock(hour: int, minute: int, second: str | None, language: Language, half: str | None) -> str:
    numerals, on_dial = language.numerals, hour % 12 or 12
    periods = _periods(hour, minute, language)
    by_day = _by_day(hour, minute, second, language)
    by_dial = _by_day(on_dial, minute, second, language)
    phrases = _phrases(hour, minute, language) if not int(second or 0) else None
    if second and int(second):
        seconds = language.units.measured(numerals.whole(second), "duration-second")
        phrases = (
            said := _phrases(hour, minute, language)
        ) and f"{said} [{language.and_}] {seconds}"
    dial = either(by_dial, phrases)
    ways = [f"{dial} {periods}", f"{periods} {dial}"] if periods else []
    if half:
        letters = f"({half} m|{half}m)".lower()
        written = either(dial, by_day)
        return either(*ways, f"{written} {letters}", loosely(by_day if hour > 12 else None))
    # Without its part of the day, 2:30 is another time than 14:30, though both are "half past two".
    return either(by_day, phrases, *(ways if hour != on_dial or periods is None else []))


def _by_day(hour: int, minute: int, second: str | None, language: Language) -> str:
    """The hour and then the minute, as on a timetable."""
    numerals, units = language.numerals, language.units
    count, oclock = numerals.cardinal(hour), either(*_hours(language) or [":"])
    two = f"{minute:02}"
    minutes = either(numerals.cardinal(minute), numerals.whole(two))
    joint = f"[{language.and_}]"
    named = either(*units.names("duration-minute") or [":"])
    usual = language.fill(
        language.extra["time"],
        **{"hour": count, "oclock": oclock, "and": joint, "minute": minutes, "minutes": named},
        pair=numerals.whole(two),
    )
    assert usual is not None
    if not minute:
        usual = either(f"{count} ({oclock}|)", usual)
    said = either(
        usual, None if language.is_unspaced else loosely(f"{count} {numerals.whole(two)}")
    )
    if second is None:
        return said
    amount = either(numerals.cardinal(int(second)), numerals.whole(second))
    seconds = either(units.measured(amount, "duration-second"), loosely(numerals.whole(second)))
    return f"{said} ({joint} {seconds}{'' if int(second) else '|'})"


def _phrases(hour: int, minute: int, language: Language) -> str | None:
    """Such as "halb drei" and "tres menos cuarto"."""
    numerals, clock = language.numerals, language.extra["clock"]
    names = language.locale.day_periods["format"]

    def hours(hour: int, oclock: str = "") -> str:
        key = {0: "midnight", 12: "noon"}.get(hour % 24, "")
        named = [language.say(names[width][key]) for width in names if key in names[width]]
        count = either(*map(numerals.cardinal, (hour % 12 or 12, hour, hour % 24)))
        return either(f"{count} {oclock}", *named, language.fill(clock.get(key)))

    oclock = either(*_hours(language) or [":"])

    if not minute:
        return loosely(hours(hour)) if hour % 12 == 0 else None
    parts = {
        "hour": hours(hour),
        "next": hours(hour + 1),
        "minute": numerals.cardinal(minute),
        "left": numerals.cardinal(60 - minute),
        "minutes": f"[{either(*language.units.names('duration-minute') or [':'])}]",
        "hour_oclock": hours(hour, oclock),
        "next_oclock": hours(hour + 1, oclock),
    }
    keys = (str(minute), "past", "to" if minute > 30 else "")
    return loosely(*(language.fill(clock.get(key), **parts) for key in keys))


def _periods(hour: int, minute: int, language: Language) -> str | None:
    """The names for that part of the day. People draw the lines an hour or two from CLDR's."""
    names, now = language.locale.day_periods["format"], hour % 24 + minute / 60
    keys = []
    for key, spans in language.locale.day_period_rules.get(None, {}).items():
        # The slack must not reach the same hour of the day's other half.
        if now >= 13 if key.startswith("morning") else key.startswith(_LATE) and 6 <= now < 11:
            continue
        for span in spans:
            start = span.get("from", span.get("at", 0)) / 3600
            length = (span.get("before", span.get("at", 0)) / 3600 - start) % 24
            slack = 5 if key.startswith("morning") and now < start else 2
            keys += [key] if (now - start + slack) % 24 < length + slack + 2 else []
    widths = ("wide", "abbreviated")
    said = [language.say(names[w][key]) for key in keys for w in widths if key in names.get(w, ())]
    others = language.fill(language.extra["clock"].get("am" if now < 12 else "pm"))
    return either(*said, others) if said else others
