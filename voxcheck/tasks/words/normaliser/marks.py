"""Marks that are used alike in every language: when each is said, though not what it is called."""

import re
from typing import Literal

from voxcheck.tasks.words.normaliser.rule import Match
from voxcheck.tasks.words.normaliser.scripts import SPACED_LETTER

KEY = r"[*#]"
# Not after an amount, even with its unit: 5元-10元 and 5 €-10 € are ranges.
MINUS = (
    rf"(?<![\d_%)])(?<!{SPACED_LETTER})(?<!\d[ ,\w°$£¥€])(?<!\d[ \w][\w$£¥€])"
    r"-(?=\.?\d|[$£¥€₹]|百分之)"
)
DIALLING_PREFIX = r"\+(?=\d[\d ().-]{8})"
POWER = r"(?<=\d)\^(\d{1,3})(?!\d)"
NOTE = r"\[([^\W\d_](?:[^\W\d]| ){1,40})\]"
"""Words in brackets that are no control tag, such as [Enter]. They may be said or not."""

_DIALLED = re.compile(
    r"\b(press|dial|enter|hit|tap|key|text|call|wähl|drück|marc|marqu|puls|compos|appuy|tape|digit"
    r"|prem|disque)\w*( \w+)? $",
    re.IGNORECASE,
)
_ROMAN = {
    "X" * tens + ones: 10 * tens + count
    for tens in range(4)
    for count, ones in enumerate(("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"))
}


def key_use(match: Match) -> Literal["said", "optional", "silent"]:
    """A `#` or `*` is said if it is a key of the telephone, and silent if it is left of markup."""
    text, start, end = match.string, match.start(), match.end()
    before, after = text[max(0, start - 30) : start], text[end : end + 30]
    left, right = re.search(r"[\d*#]*$", before), re.match(r"[\d*#]*", after)
    assert left is not None
    assert right is not None
    code = left[0] + match[0] + right[0]
    worded = [re.search(f"{SPACED_LETTER}$", before), re.match(SPACED_LETTER, after)]
    if re.search(r"\*\*\*|###", code) or (code in ("**", "##") and not _DIALLED.search(before)):
        return "silent"
    if match[0] == "*":
        # Beside a word or after a price, it points to a footnote.
        is_note = any(worded) or (code == "*" and re.search(r"[%.!)]$", before))
        is_note = is_note or (re.fullmatch(r"\d+\*", code) and not _DIALLED.search(before))
        return (
            ("optional" if re.search(r"(\d|\b[A-Z])$", before) else "silent") if is_note else "said"
        )
    if re.search(r"\b[A-G]$", before):
        return "said"  # C#
    # "Order #12" needs no word for it, and nor does a hashtag.
    is_label = any(worded) or (not left[0] and re.match(r" ?\d+(?![\d*#])", after))
    return "optional" if is_label and not _DIALLED.search(before) else "said"


def roman(written: str, before: str) -> int | None:
    """One letter alone is a numeral only after a name."""
    if written not in _ROMAN or not (len(written) > 1 or re.search(r"\b[A-Z]\w+ $", before)):
        return None
    return _ROMAN[written]
