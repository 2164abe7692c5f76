"""Whatever a test has in hand, as a case."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import Any

from voxcheck.assertions.errors import plainly
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.call import Call
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import InputError, reraised
from voxcheck.readers.cases import read_cases

__tracebackhide__ = True

Sound = Clip | str | os.PathLike[str] | bytes | tuple[Any, int]
"""A clip, a path from the test's file, encoded bytes, or `(samples, rate)`."""
Subject = Sound | Sequence[Sound | Turn] | Case | Call

ID = "case"
"""The same in every test, so that tests share answers about the same audio."""


def as_case(subject: Subject, columns: Mapping[str, Any], file: Path) -> Case:
    """`columns` are those of a case list, and `role`."""
    given = dict(columns)
    role, text, reference = (given.pop(name, None) for name in ("role", "text", "reference"))
    if isinstance(subject, Case):
        case = subject
    elif isinstance(subject, Call):
        case = Case(ID, call=subject)
    else:
        listed = subject if isinstance(subject, list | tuple) and not _is_pair(subject) else None
        parts = [subject] if listed is None else listed
        turns = (p if isinstance(p, Turn) else Turn(audio=as_clip(p, file.parent)) for p in parts)
        case = Case(ID, tuple(turns))
    if not (case.turns or case.call or case.tags):
        raise InputError("there is nothing to judge. Give a clip, or a list of at least one")
    if isinstance(offered := given.get("candidates"), list | tuple):
        given["candidates"] = [as_clip(each, file.parent) for each in offered]
    case = case.with_tags(**given)
    if reference is not None:
        case = replace(case, reference=as_clip(reference, file.parent))
    (case,) = plainly(read_cases, [case], file, role).values()
    return case if text is None else with_script(case, text)


def as_clip(sound: Any, folder: Path) -> Clip:
    if isinstance(sound, Clip):
        return sound
    if isinstance(sound, str | os.PathLike):
        return Clip.from_file(folder / sound)
    with reraised(AudioError, InputError):
        if isinstance(sound, bytes):
            return Clip.from_bytes(sound)
        if _is_pair(sound):
            return Clip(*sound)
    raise InputError(
        f"a {type(sound).__name__} is not audio. "
        "Give a Clip, a path, encoded bytes or (samples, rate)"
    )


def with_script(case: Case, text: str | Sequence[str]) -> Case:
    texts = [text] if isinstance(text, str) else list(text)
    if not all(isinstance(each, str) for each in texts):
        raise InputError(f"{text!r:.60} is not text. Give the words, or a list of texts")
    if case.call is not None and not case.turns:
        return replace(case, call=replace(case.call, text=" ".join(texts)))
    if len(texts) != len(case.judged):
        raise InputError(
            f"there are {len(case.judged)} turns to judge, so give a list of as many texts, "
            f"not {len(texts)}"
        )
    scripts = dict(zip(case.judged, texts, strict=True))
    turns = (replace(turn, text=scripts.get(n, turn.text)) for n, turn in enumerate(case.turns, 1))
    return replace(case, turns=tuple(turns))


def script_of(case: Case) -> list[str] | None:
    """None unless everything that is judged has a text."""
    texts = [turn.text for turn in case.uncut().judged.values()]
    return [text for text in texts if text] if texts and all(texts) else None


def _is_pair(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and isinstance(value[1], Real)
