"""Dates and times of day."""

import re

from voxcheck.tasks.words.normaliser.english import quantities
from voxcheck.tasks.words.normaliser.english.numerals import (
    cardinal,
    digit_string,
    in_pairs,
    ordinal,
    pair,
)
from voxcheck.tasks.words.normaliser.lattice import either, loosely
from voxcheck.tasks.words.normaliser.rule import WORD_END, Match, any_of, rule

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
_MONTH_NUMBERS = {"sept": 9} | {
    form: number for number, name in enumerate(MONTHS, 1) for form in (name, name[:3])
}
_MONTH = rf"(?P<month>{any_of(list(_MONTH_NUMBERS))}){WORD_END}"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_UNTIL = (
    r"(?:(?: ?- ?| (?P<link>to|through|and|or) )"
    r"(?:the )?(?P<until>3[01]|[12]\d|[1-9])(?:st|nd|rd|th)?)?"
)
_DAYS = rf"{_DAY}{_UNTIL}(?![\w%]|[:.,/-]\d| ?[ap]\.?m\b)"
_ENDS_IN_DATE = re.compile(rf"\b{_MONTH}\.?( \S+)?,? $", re.IGNORECASE)
_HALF_OF_DAY = rf"(?P<half>[ap])(?:\. ?| )?m{WORD_END}"
_HALVES = {
    "a": "(a m|am|~(in the morning))",
    "p": "(p m|pm|~(in the afternoon|in the evening|at night))",
}


@rule(rf"{_MONTH}\.? (?:the )?{_DAYS}")
def month_first(match: Match) -> str:
    return _named_date(match, day_first=False)


@rule(rf"(?:the )?{_DAYS} (?:of )?{_MONTH}")
def day_first(match: Match) -> str:
    return _named_date(match, day_first=True)


@rule(rf"{_MONTH}-{_DAY}(?:-(?P<year>[12]\d{{3}}))?(?![\w%]|[:.,/-]\d)")
def month_and_hyphen(match: Match) -> str:
    """Jan-15-2020. Without a year, the 15 may be one."""
    month = _MONTH_NUMBERS[match["month"].lower()]
    date = _date(month, int(match["day"]), day_first=False)
    if match["year"]:
        return f"{date} {_year(match['year'])}"
    as_written = f"{match['month'].lower()} [dash] {digit_string(match['day'])}"
    return either(date, as_written)


def _named_date(match: Match, day_first: bool) -> str:
    month, day = _MONTH_NUMBERS[match["month"].lower()], int(match["day"])
    return _date(month, day, day_first, _until(match))


def _until(match: Match) -> str:
    if not match["until"]:
        return ""
    day = int(match["until"])
    link = (match["link"] or "(to|through)").lower()
    return f"{link} [the] ({ordinal(day)}|{cardinal(day)})"


@rule(r"[12]\d{3}(?!\w|[.,]\d)")
def year_of_date(match: Match) -> str | None:
    before = match.string[max(0, match.start() - 20) : match.start()]
    return _year(match[0]) if _ENDS_IN_DATE.search(before) else None


@rule(r"(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)(?!\d|[-/.]\d)")
def date_in_digits(match: Match) -> str | None:
    first, mark, second, third = match.groups()
    if len(first) == 4:
        year, orders = first, [(int(second), int(third))]
    elif len(third) == 4 or (len(third) == 2 and mark == "/"):
        year, orders = third, [(int(first), int(second)), (int(second), int(first))]
    else:
        return None
    dates = {_date(m, d, False): None for m, d in orders if 1 <= m <= 12 and 1 <= d <= 31}
    if not dates:
        return None
    said = f"{either(*dates)} {_year(year)}"
    between = {"/": " [slash] ", "-": " [dash] ", ".": " [dot|point] "}[mark]
    in_turn = between.join(
        _year(part) if part is year else either(cardinal(int(part)), pair(part))
        for part in (first, second, third)
    )
    # 3/5/2024 is in March or in May, but it is not 5/3/2024.
    return either(said, in_turn) if len(dates) == 1 else either(in_turn, loosely(said))


@rule(r"(\d\d?)/(\d{4}|\d\d?)(?![\d/]|\.\d)")
def short_date(match: Match) -> str | None:
    """A month with a day or a year, if it is not a fraction."""
    first, second = int(match[1]), int(match[2])
    orders = ((first, second), (second, first))
    dates = [_date(m, d, False) for m, d in orders if 1 <= m <= 12 and 1 <= d <= 31]
    if 1 <= first <= 12 and len(match[2]) > 1:
        dates.append(f"{MONTHS[first - 1]} [of] {_year(match[2])}")
    as_fraction = quantities.fraction.form.match(match.string, match.start())
    in_turn = f"{digit_string(match[1])} [slash] {digit_string(match[2])}"
    return either(
        quantities.fraction.read(as_fraction) if as_fraction else in_turn, loosely(*dates)
    )


def _date(month: int, day: int, day_first: bool, until: str = "") -> str:
    name = f"({MONTHS[month - 1]}|~({MONTHS[month - 1][:3]}))"
    said = f"({ordinal(day)}|{cardinal(day)}) {until}"
    orders = [f"{name} [the] {said}", f"[the] {said} (of|) {name}"]
    return either(*(reversed(orders) if day_first else orders))


def _year(digits: str) -> str:
    if len(digits) == 2:
        return either(pair(digits), _year(f"20{digits}"), _year(f"19{digits}"))
    return either(in_pairs(digits), digit_string(digits))


@rule(
    r"(?P<hour>2[0-4]|[01]?\d)(?:(?P<mark>[:.]?)(?P<minute>[0-5]\d))?(?!\d|[:.]\d)"
    rf"(?: ?{_HALF_OF_DAY}| (?P<oclock>o'? ?clock))?"
)
def time_of_day(match: Match) -> str | None:
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    half = (match["half"] or "").lower()
    if not (half or match["oclock"] or match["mark"] == ":"):
        return None
    if half:
        noon = {"a": "[twelve] midnight", "p": "[twelve] (noon|midday)"}[half]
        return either(
            f"{_clock(hour % 12 or 12, minute)} {_HALVES[half]}",
            f"{_clock_24(hour, minute)} {_HALVES[half]}" if hour > 12 else None,
            noon if (hour, minute) == (12, 0) else None,
        )
    if match["oclock"]:
        return f"{cardinal(hour)} {pair(match['minute']) if minute else ''} oclock"
    return _time(match["hour"], minute)


@rule(r"(2[0-3]|[01]?\d)\.([0-5]\d)(?![\w%]|\.\d)")
def time_or_decimal(match: Match) -> str | None:
    as_number = quantities.number.form.match(match.string, match.start())
    assert as_number is not None
    return either(quantities.number.read(as_number), loosely(_time(match[1], int(match[2]))))


def _time(written_hour: str, minute: int) -> str:
    hour = int(written_hour)
    on_24_hours = hour > 12 or written_hour[0] == "0"
    half = _HALVES["p" if 12 <= hour < 24 else "a"]
    on_dial = _clock(hour % 12 or 12, minute)
    named = {0: "midnight", 12: "[twelve] (noon|midday)", 24: "midnight"}.get(hour)
    return either(
        on_dial if 1 <= hour <= 12 else None,
        _clock_24(hour, minute) if on_24_hours or hour == 12 else None,
        f"{on_dial} {half}" if on_24_hours else None,
        None if minute else named,
        # Only in words: "half past three" may be 15:30, but 3:30 is another time.
        loosely(_by_the_hour(hour % 12 or 12, minute)) if hour > 12 else None,
    )


def _clock(hour: int, minute: int) -> str:
    if not minute:
        return f"{cardinal(hour)} [oclock]"
    return either(f"{cardinal(hour)} {pair(f'{minute:02}')}", loosely(_by_the_hour(hour, minute)))


def _by_the_hour(hour: int, minute: int) -> str:
    if not minute:
        return f"{cardinal(hour)} ~(oclock)"
    count = min(minute, 60 - minute)
    name = {15: "[a] quarter", 30: "half"}.get(count)
    said = either(name, f"{cardinal(count)} [minutes|minute]")
    if minute <= 30:
        return f"{said} (past|after) {cardinal(hour)}"
    return f"{said} (to|till|before|of) {cardinal(hour % 12 + 1)}"


def _clock_24(hour: int, minute: int) -> str:
    hours = f"[zero] {cardinal(hour)}" if hour < 10 else cardinal(hour)
    minutes = pair(f"{minute:02}") if minute else "(hundred|zero zero|oclock)"
    return f"{hours} {minutes} [hours]"


@rule(r"(\d\d?):([0-5]\d):([0-5]\d)(?!\d)")
def duration(match: Match) -> str:
    counted = [
        f"{cardinal(int(count))} ({unit}s|{unit})"
        for count, unit in zip(match.groups(), ("hour", "minute", "second"), strict=True)
        if int(count)
    ]
    seconds = f"{_time(match[1], int(match[2]))} [and] {cardinal(int(match[3]))} seconds"
    in_turn = f"{digit_string(match[1])} {pair(match[2])} {pair(match[3])}"
    return either(in_turn, " [and] ".join(counted) or None, seconds if int(match[1]) < 25 else None)
