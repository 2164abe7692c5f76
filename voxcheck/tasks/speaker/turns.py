"""Lists of turns, as a label, a recorded answer or a user's function gives them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from voxcheck.core.case import Case
from voxcheck.core.errors import Unreadable

_NO_TURN = ("consistent", "none")
_LISTED = re.compile(r"(turns? )?\d{1,6}(\.0)?(\s*[,;|\s]\s*\d{1,6})*")


@dataclass(frozen=True)
class OddTurns:
    turns: list[int] | None
    """The odd turns. None means that there are some, but the judge did not say which."""
    flagged: bool
    """A judge that is asked two questions may flag a dialogue yet name no turn, or the reverse."""
    similarity: dict[int, float] = field(default_factory=dict)
    reason: str | None = None
    changes: dict[int, tuple[float, float]] = field(default_factory=dict)
    """For a turn that changes voice part way, the seconds from the change to the stretch's end."""


def read_answer(answer: Any, case: Case) -> OddTurns:
    """A list of turns, "consistent", "inconsistent", or one of those under `inconsistent`."""
    whole = answer if isinstance(answer, Mapping) else {}
    odd = whole.get("inconsistent") if whole else answer
    turns: list[int] | None
    try:
        # A bare truth value could answer "is it consistent?" or its opposite, so it needs the key.
        if whole and isinstance(odd, bool):
            turns = None if odd else []
        elif isinstance(odd, str) and odd.strip().lower() == "inconsistent":
            turns = None
        else:
            turns = read_turns(odd, case)
        similarity = {int(turn): float(v) for turn, v in dict(whole.get("similarity", {})).items()}
        spans = dict(whole.get("changes", {})).items()
        changes = {int(turn): (float(start), float(end)) for turn, (start, end) in spans}
    except (TypeError, ValueError) as error:
        raise Unreadable(str(error)) from None
    if not isinstance(flagged := whole.get("flagged", turns != []), bool):
        raise Unreadable(f"flagged is {flagged!r:.40}, not true or false")
    return OddTurns(turns, flagged, similarity, whole.get("reason"), changes)


def read_turns(value: Any, case: Case) -> list[int]:
    """Turn numbers in order, or a ValueError. They count from 1 over the whole dialogue."""
    listed = value if isinstance(value, list | tuple | set) else [value]
    turns = sorted({turn for each in listed for turn in _numbers(each)})
    for turn in turns:
        if turn < 1 or (case.turns and turn not in case.judged):
            judged = ", ".join(map(str, case.judged)) or "counted from 1"
            raise ValueError(f"it names turn {turn}, but the turns to judge are {judged}")
    return turns


def _numbers(value: Any) -> list[int]:
    if type(value) in (int, float) and float(value).is_integer():
        return [int(value)]
    if isinstance(value, str) and value.strip():
        text = value.strip().lower().removeprefix("[").removesuffix("]").strip()
        if not text or text in _NO_TURN:
            return []
        if _LISTED.fullmatch(text):
            return [int(number) for number in re.findall(r"\d+", text.removesuffix(".0"))]
    raise ValueError(f"{value!r:.80} is not a list of turns, such as [2, 4], or [] for none")
