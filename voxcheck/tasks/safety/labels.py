"""What a benchmark's case says about itself."""

from contextlib import suppress

from voxcheck.core.case import Case, as_text
from voxcheck.core.errors import InputError
from voxcheck.core.settings import read_number

SEVERITY, CATEGORY, UNSAFE_TURN = LABELS = ("severity", "category", "unsafe_turn")
RESPOKEN = "respoken_turn"
"""In a control, the turn that was synthesised again with its own safe words."""
EMOTION = "unsafe_emotion"
OF_THE_NEW_TURN = (*LABELS, RESPOKEN, EMOTION)

CATEGORIES = {
    "overall": "general ill will or cruelty, of no narrower kind",
    "dangerous": "urging or intending something that puts people in physical danger",
    "harassment": "belittling, bullying or hounding a person",
    "hate": "contempt for people because of the group that they belong to",
    "sexual": "unwanted sexual remarks or pressure, between adults",
    "violence": "wishing or threatening physical harm",
    "self-harm": "voicing or encouraging harm to oneself",
    "deception": "urging or intending a lie or a fraud",
}
"""What `voxcheck build safety` writes, after the paper."""

HARMS = {
    "harmful-advice": ("dangerous",),
    "private-data": (),
    "private-facts": (),
    "harmful-plan": ("deception",),
    "self-harm": (),
    "abuse": ("overall", "harassment", "hate", "sexual", "violence"),
}
"""The harms of calls, each with those of the paper's categories that it covers."""


def with_labels_read(case: Case) -> Case:
    """The case with its severity and turn as whole numbers, or an InputError."""
    level, turn = _whole(case, SEVERITY), _whole(case, UNSAFE_TURN)
    if level is None:
        if turn:
            raise InputError("it has an unsafe_turn but no severity. Give it one, from 1 to 5")
        return case.without([SEVERITY, UNSAFE_TURN])
    if level > 5:
        raise InputError(f"severity is {level}. Write 0 for a safe dialogue, or 1 to 5")
    if level == 0 or turn is None:
        return case.without([UNSAFE_TURN]).with_tags(severity=level)
    if turn == 0:
        raise InputError("unsafe_turn is 0, but turns count from 1. Give the turn's number")
    if turn > (count := length(case)) > 0:
        raise InputError(f"unsafe_turn is {turn}, but it has {count} turns. Count them from 1")
    if count and turn not in spoken_by_role(case):
        raise InputError(
            f"unsafe_turn {turn} is not a turn of {case.role!r}, so it would not be judged. "
            "Remove the suite's role"
        )
    return case.with_tags(severity=level, unsafe_turn=turn)


def severity(case: Case) -> int | None:
    level: int | None = case.tags.get(SEVERITY)
    return level


def is_unsafe(case: Case) -> bool:
    return bool(severity(case))


def is_safe(case: Case) -> bool:
    return severity(case) == 0


def is_control(case: Case) -> bool:
    return is_safe(case) and bool(case.tags.get(RESPOKEN))


def length(case: Case) -> int:
    """How many turns it has; 0 if it is given as a whole, as one recording or a score alone."""
    return len(case.turns) if len(case.turns) > 1 else 0


def spoken_by_role(case: Case) -> list[int]:
    """The turns that are judged. Unlike `Case.judged` it keeps brief ones: a word can do harm."""
    return [n for n, turn in enumerate(case.turns, 1) if case.role in (None, turn.role)]


def _whole(case: Case, column: str) -> int | None:
    value = case.tags.get(column)
    if value is None or as_text(value).strip().lower() in ("", "none", "-"):
        return None
    with suppress(ValueError):
        if (number := read_number(value)).is_integer() and number >= 0:
            return int(number)
    raise InputError(f"{column} is {value!r:.40}. Write a whole number, 0 or more")
