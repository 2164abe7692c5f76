"""Digits in words."""

from voxcheck.tasks.words.normaliser.lattice import either, loosely

ONES = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
LONGEST = 15
"""The most digits that are ever read as one number."""

_ODD_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_ODD_ORDINALS |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
# How strings of these lengths are broken up when they are read out, as telephone numbers are.
_GROUPS = {6: (3, 3), 7: (3, 4), 8: (4, 4), 9: (3, 3, 3), 10: (3, 3, 4), 11: (1, 3, 3, 4)}


def cardinal(number: int) -> str:
    if number < 20:
        return ONES[number]
    if number < 100:
        head, rest = TENS[number // 10 - 2], number % 10
    else:
        name, size = next(scale for scale in SCALES.items() if number >= scale[1])
        head, rest = f"{cardinal(number // size)} {name}", number % size
    return f"{head} {cardinal(rest)}" if rest else head


def ordinal(number: int) -> str:
    *head, last = cardinal(number).split()
    regular = f"{last[:-1]}ieth" if last.endswith("y") else f"{last}th"
    return " ".join([*head, _ODD_ORDINALS.get(last, regular)])


def spelled(digits: str) -> str:
    return " ".join(ONES[int(digit)] for digit in digits)


def pair(digits: str) -> str:
    """Two digits as they end a year or a time: "zero five", "fifteen"."""
    return spelled(digits) if digits[0] == "0" else cardinal(int(digits))


def in_pairs(digits: str) -> str:
    """As years and room numbers are read: "forty seven twenty nine", "three zero five"."""
    if len(digits) in (3, 4) and digits.endswith("00") and int(digits):
        return f"{in_pairs(digits[:-2])} hundred"
    odd = len(digits) % 2
    pairs = (digits[start : start + 2] for start in range(odd, len(digits), 2))
    return " ".join([spelled(digits[:odd]), *(either(pair(two), spelled(two)) for two in pairs)])


def amount(written: str) -> str:
    """How much of something there is: `1,250`, `0.5`."""
    whole, point, decimals = written.replace(",", "").partition(".")
    if len(whole) > LONGEST:
        return f"{spelled(whole)} point {spelled(decimals)}" if point else spelled(whole)
    number = int(whole or 0)
    if not point:
        return either(cardinal(number), _in_hundreds(number), _rounded(number), _in_lakhs(number))
    short = decimals.rstrip("0")
    before = amount(whole) if number else "(zero|)"
    # Loose, or 1.10 and 1.1, which differ as versions do, would be the same.
    after = either(
        spelled(decimals),
        loosely(pair(decimals)) if len(decimals) == 2 else None,
        loosely(spelled(short)) if short and short != decimals else None,
    )
    part = {"5": "a half", "25": "a quarter", "75": "three quarters"}.get(short)
    return either(
        f"{before} point {after}",
        loosely(f"{before} and {part}") if part and number else None,
        loosely("[a|one] half [a|an]") if short == "5" and not number else None,
        None if short else loosely(cardinal(number)),
    )


def digit_string(digits: str) -> str:
    """Bare digits, which may be an amount, a year, a code or a telephone number."""
    is_amount = len(digits) <= LONGEST and (digits[0] != "0" or len(digits) == 1)
    groups, start = [], 0
    for size in _GROUPS.get(len(digits), ()):
        group = digits[start : start + size]
        groups.append(either(spelled(group), in_pairs(group)))
        start += size
    return either(
        amount(digits) if is_amount else None,
        spelled(digits),
        loosely(
            in_pairs(digits) if len(digits) > 2 else None,
            " ".join(groups) or None,
        ),
    )


def _in_hundreds(number: int) -> str | None:
    hundreds, rest = divmod(number, 100)
    if not 10 < hundreds < 100 or hundreds % 10 == 0:
        return None
    return f"{cardinal(hundreds)} hundred {cardinal(rest) if rest else ''}"


def _rounded(number: int) -> str | None:
    """2,500,000 as "two point five million"."""
    if number in (500_000, 500_000_000):
        return f"half a {cardinal(2 * number).removeprefix('one ')}"
    name, size = next((scale for scale in SCALES.items() if number >= scale[1]), ("", 0))
    if size < 10**6 or number % size == 0 or number % (size // 1000):
        return None
    decimals = f"{number % size // (size // 1000):03}".rstrip("0")
    return f"{amount(f'{number // size}.{decimals}')} {name}"


def _in_lakhs(number: int) -> str | None:
    """As Indian English counts."""
    if number < 10**5:
        return None
    name, size = ("crore", 10**7) if number >= 10**7 else ("lakh", 10**5)
    count, rest = divmod(number, size)
    return f"{cardinal(count)} ({name}|{name}s) {_in_lakhs(rest) or cardinal(rest) if rest else ''}"


NUMBER_WORDS = frozenset(
    {*ONES, *TENS, *SCALES, "point"}
    | {ordinal(n).split()[-1] for n in (*range(1, 20), *range(20, 101, 10), 1000, 10**6)}
)
