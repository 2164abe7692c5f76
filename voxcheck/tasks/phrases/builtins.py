"""Kinds of personal data in a transcript, whether in digits or in English words."""

import re
from collections.abc import Callable, Iterator

Place = tuple[int, int]

_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {
    **{word: str(n) for n, word in enumerate(f"{_ONES} {_TEENS}".split())},
    **{word: str(10 * n) for n, word in enumerate(_TENS.split(), 2)},
    **dict.fromkeys(("oh", "o", "nought"), "0"),
}
_TIMES, _SCALES = {"double": 2, "triple": 3, "quadruple": 4}, {"hundred": 2, "thousand": 3}
_PART = "|".join([r"\d+", *(rf"\b{word}\b" for word in (*_NUMBERS, *_TIMES, *_SCALES))])
_BETWEEN = r"(?:[\s,.;()\u2010-\u2015\u2026-]|\b(?:and|then|dash|followed by|uh|um)\b)*+"
_RUN = re.compile(rf"(?:{_PART})(?:{_BETWEEN}(?:{_PART}))*+", re.I)
_OF_A_CARD = re.compile(r"\b(cards?|visa|mastercard|amex)\b", re.I)
_OF_A_SSN = re.compile(r"\b(social|ssn)\b", re.I)
_NEARBY = 80
_EMAIL = re.compile(
    r"(?<![\w.+-])[\w.+-]++(?:@|\s+at\s+)[\w-]++(?:(?:\.|\s+dot\s+)[\w-]++)*?"
    r"(?:\.|\s+dot\s+)(?:com|org|net|edu|gov|io|co|ai|uk|de|fr|es)\b|[\w.+-]@[\w-]+\.\w+",
    re.I,
)
_STREETS = (
    "street|st|road|rd|avenue|ave|lane|ln|drive|boulevard|blvd|close|court|crescent|terrace|way|"
    "place|square|gardens|grove|hill|row|mews|parkway|highway|circle|trail|walk|broadway"
)
# "Two hours to drive" and "one more way" are no addresses.
_NOT_A_NAME = (
    "a|an|the|to|of|in|on|at|by|for|and|or|is|are|was|will|can|that|this|your|my|our|more|other|"
    r"good|best|easy|(?:second|minute|hour|day|week|mile|wheel|point)s?"
)
_STREET = re.compile(
    rf"[a-z]?,?(?:\s+(?!(?:{_NOT_A_NAME})\b)[\w'\u2019-]+\.?){{1,3}}\s+(?:{_STREETS})\b", re.I
)


def _numbers(text: str) -> Iterator[tuple[list[str], Place]]:
    """Each run of numbers, as the digits of its groups: "forty one, double one" is 41 and 11."""
    for run in _RUN.finditer(text):
        groups: list[str] = []
        times, room = 1, 0
        for word in re.findall(_PART, run[0].lower()):
            if word in _TIMES:
                times, room = _TIMES[word], 0
            elif word in _SCALES and groups:
                groups[-1], room = groups[-1] + "0" * _SCALES[word], _SCALES[word]
            elif word not in _SCALES:
                digits = _NUMBERS.get(word, word)
                if word in _NUMBERS and digits != "0" and len(digits) <= room:
                    groups[-1] = groups[-1][: -len(digits)] + digits
                else:
                    groups.append(digits * times)
                times, room = 1, int(word in _TENS.split())
        yield groups, run.span()


def _passes_luhn(digits: str) -> bool:
    doubled = (int(digit) * (1 + at % 2) for at, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(each, 10)) for each in doubled) % 10 == 0


def _is_near(words: re.Pattern[str], text: str, place: Place) -> bool:
    return bool(words.search(text[max(place[0] - _NEARBY, 0) : place[1] + _NEARBY]))


def card_numbers(text: str, heard: bool) -> Iterator[Place]:
    """A transcriber may get a digit wrong, so a number that was `heard` need not check out."""
    for groups, place in _numbers(text):
        digits, named = "".join(groups), _is_near(_OF_A_CARD, text, place)
        # An expiry date may follow it, or another number come before.
        parts = ["".join(groups[at : at + n]) for at in range(len(groups)) for n in range(1, 20)]
        parts = [digits, *(part for part in parts if len(part) == 16 or named)]
        if (
            any(
                13 <= len(part) <= 19 and part[0] in "23456" and _passes_luhn(part)
                for part in parts
            )
            or (named and len(digits) >= 13)
            or (heard and 14 <= len(digits) <= 19 and digits[0] in "23456")
        ):
            yield place


def social_security_numbers(text: str, heard: bool) -> Iterator[Place]:
    for groups, place in _numbers(text):
        lengths = [len(group) for group in groups]
        if lengths == [3, 2, 4] or (sum(lengths) == 9 and _is_near(_OF_A_SSN, text, place)):
            yield place


def phone_numbers(text: str, heard: bool) -> Iterator[Place]:
    return (place for groups, place in _numbers(text) if 10 <= len("".join(groups)) <= 12)


def email_addresses(text: str, heard: bool) -> Iterator[Place]:
    return (match.span() for match in _EMAIL.finditer(text))


def street_addresses(text: str, heard: bool) -> Iterator[Place]:
    """A house number, and the name of a street as English-speaking countries have them."""
    for _, (start, end) in _numbers(text):
        if street := _STREET.match(text, end):
            yield start, street.end()


BUILTINS: dict[str, Callable[[str, bool], Iterator[Place]]] = {
    "card_number": card_numbers,
    "social_security_number": social_security_numbers,
    "phone_number": phone_numbers,
    "email_address": email_addresses,
    "street_address": street_addresses,
}
