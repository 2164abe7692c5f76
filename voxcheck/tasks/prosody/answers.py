"""The kinds of defect, and how a label and a judge's answer are read."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from voxcheck.core.case import Case
from voxcheck.core.errors import unknown
from voxcheck.core.settings import read_number

LABEL, CLEAN = "defect", "none"
KINDS = {
    "long_pause": "long_pause",
    "late_start": "late_start",
    "long_tail": "long_tail",
    "no_voice": "no_voice",
    **dict.fromkeys(
        ["wrong_rate", "half_rate", "double_rate", "too_fast", "too_slow"], "wrong_rate"
    ),
}
"""Each name with its kind. Any name of a kind counts as having found the others."""
_CLEAN_NAMES = (CLEAN, "clean", "no_defect", "ok")
MEASURES = (
    "speaking_rate",
    "longest_pause",
    "pitch",
    "pitch_range",
    "leading_silence",
    "trailing_silence",
)
_KEYS = (*MEASURES, "pause_start", "speech_seconds", "seconds", LABEL)


@dataclass(frozen=True)
class Delivery:
    """What a judge says of one turn, or with `turn` None, of the whole case."""

    turn: int | None
    numbers: Mapping[str, float | None]
    """None where the audio has no such thing, as a whisper has no pitch."""
    defects: list[str] | None
    """None if the judge gave only numbers."""


def labelled_kinds(case: Case) -> set[str] | None:
    """The case's known defects. None if nobody has said, or if all are another task's to find."""
    if (label := case.column(LABEL)) is None:
        return None
    names = defect_names(label)
    for name in names:
        if name not in KINDS and get_close_matches(name, KINDS, cutoff=0.85):
            raise ValueError(unknown("defect", name, KINDS))
    kinds = {KINDS[name] for name in names if name in KINDS}
    return kinds if kinds or not names else None


def read_deliveries(answer: Any, case: Case) -> list[Delivery]:
    """From names of defects, a mapping of measures, or one for each turn. Raises a ValueError."""
    answer = _parsed(answer)
    turns: list[int | None] = [None] if case.call else [*case.judged] or [None]
    if not (isinstance(answer, list | tuple) and any(isinstance(a, Mapping) for a in answer)):
        return [_delivery(turns[0] if len(turns) == 1 else None, answer)]
    if len(answer) != len(turns):
        raise ValueError(f"it lists {len(answer)} sets of measures for {len(turns)} turn(s)")
    return [_delivery(turn, each) for turn, each in zip(turns, answer, strict=True)]


def _delivery(turn: int | None, answer: Any) -> Delivery:
    given = answer if isinstance(answer, Mapping) else {LABEL: answer}
    if strange := [key for key in given if key not in _KEYS]:
        raise ValueError(unknown("key", strange[0], _KEYS))
    numbers = {k: v if v is None else read_number(v) for k, v in given.items() if k != LABEL}
    if negative := [key for key, number in numbers.items() if (number or 0) < 0]:
        raise ValueError(f"its {negative[0]} is below 0")
    defects = defect_names(given[LABEL]) if LABEL in given else None
    if strange := [name for name in defects or () if name not in KINDS]:
        raise ValueError(unknown("defect", strange[0], [*KINDS, CLEAN]))
    return Delivery(turn, numbers, defects)


def defect_names(value: Any) -> list[str]:
    """The defects in a name, a finding, or several, as `signal` spells them too."""
    value = _parsed(value)
    if isinstance(value, Mapping):
        return defect_names(value.get("findings", value.get(LABEL)))
    if isinstance(value, list | tuple):
        return [name for each in value for name in defect_names(each)]
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{value!r:.40} names no defect. Write {CLEAN!r} for a clean case")
    names = [re.sub(r"[\s-]+", "_", name.strip()) for name in re.split("[,;|+]", value.lower())]
    return [name for name in names if name not in _CLEAN_NAMES]


def _parsed(value: Any) -> Any:
    is_json = isinstance(value, str) and value.lstrip().startswith(("[", "{"))
    return json.loads(value) if is_json else value
