"""What a caller does, step by step."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from voxcheck.audio.clip import Clip
from voxcheck.core.case import as_text
from voxcheck.core.errors import InputError, blamed, unknown
from voxcheck.core.settings import read_number

SPOKEN = ("say", "interrupt", "backchannel")
KINDS = (*SPOKEN, "press", "wait", "hang_up")
LONGEST_CALL = 3600
_MOST_STEPS = 500
_USUAL_AFTER = 1.0
_FORM = "Write a list of steps, such as [{say: Hello.}, {press: '1'}]"


@dataclass(frozen=True)
class ScriptStep:
    kind: str
    """One of `KINDS`, or `think` where a simulated caller chooses what comes next."""
    text: str | None = None
    """The words, or the keys."""
    audio: Clip | None = None
    seconds: float | None = None
    """How long to wait, or how long after the agent has begun to speak."""
    speech: tuple[float, float] | None = None
    """Where in `audio` the sound starts and ends."""


def read_script(value: Any) -> tuple[ScriptStep, ...]:
    if not isinstance(value, list | tuple) or not value:
        raise InputError(f"script is {value!r:.60}. {_FORM}")
    if len(value) > _MOST_STEPS:
        raise InputError(f"script has {len(value)} steps, and the limit is {_MOST_STEPS}. Split it")
    steps: list[ScriptStep] = []
    for number, step in enumerate(value, 1):
        with blamed(f"script, step {number}", ValueError):
            if steps and steps[-1].kind == "hang_up":
                raise ValueError("the caller has hung up before it. Make hang_up the last step")
            steps.append(_step({"say": step} if isinstance(step, str) else step))
    return tuple(steps)


def _step(given: Any) -> ScriptStep:
    if not isinstance(given, Mapping):
        raise ValueError(f"{given!r:.40} is not a step. Write it as {{say: Hello.}}")
    for key, value in given.items():
        if key not in (*KINDS, "audio", "after"):
            parted = "Put quotes around words that hold a comma. " * (value is None)
            raise ValueError(parted + unknown("key", key, (*KINDS, "audio", "after")))
    kinds = [kind for kind in KINDS if kind in given] or ["say"] * bool(given.get("audio"))
    if len(kinds) != 1:
        found = f"it has both {kinds[0]} and {kinds[1]}" if kinds else "it does nothing"
        raise ValueError(f"{found}. Give each step one of: {', '.join(KINDS)}")
    kind, audio, after = kinds[0], given.get("audio"), given.get("after")
    value = given.get(kind)
    if audio is not None and kind not in SPOKEN:
        raise ValueError(f"{kind} plays no audio. Remove it")
    if after is not None and kind not in ("interrupt", "backchannel", "hang_up"):
        raise ValueError(f"{kind} takes no `after`. Use interrupt, or put a wait before it")
    after = None if after is None else _seconds("after", after)
    if kind == "wait":
        return ScriptStep(kind, seconds=_seconds(kind, value))
    if kind == "press":
        return ScriptStep(kind, _keys(value))
    if kind == "hang_up":
        if as_text(value).lower() not in ("true", "yes", "null"):
            raise ValueError(f"hang_up is {value!r:.40}. Write true, or remove the step")
        return ScriptStep(kind, seconds=after)
    if isinstance(value, list | Mapping):
        raise ValueError(f"{kind} is not text. Put quotes around it")
    text = None if value is None or isinstance(value, bool) else as_text(value).strip() or None
    if text is None and audio is None:
        raise ValueError(f"{kind} has neither words nor audio. Give it one")
    audio = audio if audio is None or isinstance(audio, Clip) else Clip.from_file(audio)
    return ScriptStep(kind, text, audio, _USUAL_AFTER if after is None and kind != "say" else after)


def _seconds(name: str, value: Any) -> float:
    try:
        seconds = read_number(value.strip().removesuffix("s") if isinstance(value, str) else value)
    except ValueError:
        seconds = -1
    if not 0 <= seconds <= LONGEST_CALL / 12:
        raise ValueError(f"{name} is {value!r:.40}. Give seconds, from 0 to {LONGEST_CALL // 12}")
    return seconds


def _keys(value: Any) -> str:
    keys = "" if value is None else re.sub(r"[\s,-]", "", as_text(value)).upper()
    if not re.fullmatch(r"[0-9*#A-D]{1,64}", keys):
        raise ValueError(f'press is {value!r:.40}. Give keys from 0-9, * and # in quotes, as "1#"')
    return keys
