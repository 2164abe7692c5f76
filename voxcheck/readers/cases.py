"""Case lists into Cases. No audio is opened."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from voxcheck.core.call import ROLES
from voxcheck.core.case import Case, Turn, as_text, column_name
from voxcheck.core.errors import MOST_PROBLEMS, InputError, blamed, unknown
from voxcheck.core.settings import read_number
from voxcheck.core.suite import Suite
from voxcheck.readers.calls import CHANNELS, read_channel, with_call
from voxcheck.readers.manifests import list_cases
from voxcheck.readers.manifests.audio_files import AudioFiles, refuse_command
from voxcheck.readers.rows import Row
from voxcheck.readers.text import shown

COLUMNS = ("id", "audio", "text", "turns", "reference", "group", "must_pass")
_TURN_KEYS = ("role", "text", "audio", "start", "end")
_YES, _NO = ("true", "yes", "y", "1", "1.0"), ("false", "no", "n", "0", "0.0")


def read_suite_cases(suite: Suite, origin: Path) -> dict[str, Case]:
    """The cases of the suite in the file `origin`, with what the suite says of all of them."""
    with blamed(shown(origin)):
        channel = read_channel("agent_channel", suite.agent_channel)
    return read_cases(suite.cases, origin, suite.role, channel, has_model=suite.model is not None)


def read_cases(
    source: Any,
    origin: Path,
    role: str | None = None,
    agent_channel: int | None = None,
    *,
    has_model: bool = False,
) -> dict[str, Case]:
    """The cases that the suite in the file `origin` names or lists, each under its place."""
    calls = agent_channel is not None
    name, rows, files, layout = list_cases(source, origin, has_model=has_model, calls=calls)
    if not rows:
        raise InputError(f"{name} has no cases, so nothing would be measured. Add some")
    try:
        return _parse_rows(rows, files, role, agent_channel)
    except InputError as error:
        if layout is None or len(error.problems) <= max(MOST_PROBLEMS, len(rows) / 2):
            raise
        raise InputError(
            f"{name}: most of its {len(rows):,} rows cannot be read, so it is probably not in the "
            f"layout that it was read as, {layout!r}. Under `cases`, state its `layout` or name "
            "its `columns`",
            *error.problems,
        ) from None


def doubtful_columns(cases: Iterable[Case], own: Iterable[str]) -> list[str]:
    """A warning for each tag that looks like a misspelling of a column with a meaning."""
    tags = {tag for case in cases for tag in case.tags}
    meaningful = [column for column in (*COLUMNS, CHANNELS[0], *own) if column not in tags]
    return [
        f"the column {tag!r} is only a tag. Did you mean {close[0]!r}?"
        for tag in sorted(tags)
        if (close := get_close_matches(tag.lower(), meaningful, n=1, cutoff=0.8))
        and abs(len(tag) - len(close[0])) < 2
    ]


def _parse_rows(
    rows: list[Row], files: AudioFiles, role: str | None, agent_channel: int | None
) -> dict[str, Case]:
    cases: dict[str, Case] = {}
    first_places: dict[str, str] = {}
    problems: list[str] = []
    for place, row in rows:
        try:
            own = files.for_row(row)
            case = _parse_row(row, own)
            case = with_call(case, own.clip, agent_channel)
            case = _with_role(case, role)
            if case.id in first_places:
                raise InputError(
                    f"duplicate case id {case.id!r}, first at {first_places[case.id]}. Rename one"
                )
        except InputError as error:
            problems += error.at(place).problems
            continue
        # Cases written on one line share a place, so the id is part of it.
        first_places[case.id], cases[f"{place}: case {case.id!r}"] = place, case
    if problems:
        raise InputError(*problems)
    return cases


def _with_role(case: Case, role: str | None) -> Case:
    if role is None:
        return case
    case = replace(case, role=(role := _role(role)))
    if case.call is not None and role not in ROLES:
        raise InputError(f"it is a call: {unknown('role', role, ROLES)}")
    if case.turns and not case.judged:
        roles = {turn.role for turn in case.turns if turn.role}
        if not roles:
            raise InputError(f"the suite's role is {role!r}, but no turn has a role. Give them one")
        raise InputError(f"no turn to judge: {unknown('role', role, roles)}")
    return case


def _parse_row(row: Any, files: AudioFiles) -> Case:
    if isinstance(row, InputError):
        raise row
    if isinstance(row, Case):
        return replace(row, id=as_text(row.id), turns=tuple(row.turns))
    if not isinstance(row, Mapping):
        raise InputError(f"a case is a mapping with an id, not {row!r:.60}")
    values: dict[str, Any] = {}
    for key, value in row.items():
        column = column_name(str(key)) if column_name(str(key)) in COLUMNS else str(key)
        if column in values:
            raise InputError(f"duplicate key {column!r}. Remove one")
        # In a tag, empty text is a value: a transcriber that heard nothing has still answered.
        if value is not None and not (column in COLUMNS and isinstance(value, str) and not value):
            values[column] = value
    if not isinstance(values.get("id"), str | int | float) or not as_text(values["id"]).strip():
        lacks = "" if values.keys() & {"text", "audio", "turns"} else ", no text and no audio"
        raise InputError(f"the case has no id{lacks}. Give it a short name under 'id'")
    if values.get("candidates") not in (None, ""):
        values["candidates"] = _candidates(values["candidates"], files)
    for column in (column for column in values if column_name(column) == "script"):
        values[column] = _script(values[column], files)
    return Case(
        id=as_text(values["id"]).strip(),
        turns=_turns(values, files),
        reference=files.clip(values.get("reference")),
        group=as_text(values["group"]) if "group" in values else None,
        must_pass="must_pass" in values and _yes_or_no("must_pass", values["must_pass"]),
        tags={column: value for column, value in values.items() if column not in COLUMNS},
    )


def _turns(values: Mapping[str, Any], files: AudioFiles) -> tuple[Turn, ...]:
    if "turns" in values:
        turns = tuple(
            _turn(number, turn, files) for number, turn in enumerate(_list(values["turns"]), 1)
        )
        if "audio" not in values and "text" not in values:
            return turns
        if turns and "text" not in values and all(turn.start is not None for turn in turns):
            # The recording of a call, which `with_call` takes out again.
            return (Turn(audio=files.clip(values["audio"])), *turns)
        raise InputError("it has turns and also audio or text. Move them into the turns")
    audio, text = _list(values.get("audio")), _list(values.get("text"))
    if len(audio) == 1 and isinstance(audio[0], str) and "|" in audio[0]:
        refuse_command(audio[0].strip())
        audio = [part.strip() for part in audio[0].split("|")]
    if audio and text and len(audio) != len(text):
        raise InputError(
            f"it has {len(audio)} audio files but {len(text)} texts. Give one of each for each turn"
        )
    count = max(len(audio), len(text))
    pairs = zip(audio or [None] * count, text or [None] * count, strict=True)
    return tuple(
        _turn(number, {"audio": path, "text": words}, files)
        for number, (path, words) in enumerate(pairs, 1)
    )


def _turn(number: int, turn: Any, files: AudioFiles) -> Turn:
    if isinstance(turn, Turn):
        return turn
    if not isinstance(turn, Mapping):
        raise InputError(f"turn {number} is {turn!r:.40}. Write it as {{role, text, audio}}")
    if strange := [key for key in turn if key not in _TURN_KEYS]:
        raise InputError(f"turn {number}: {unknown('key', strange[0], _TURN_KEYS)}")
    role, text, audio = turn.get("role"), turn.get("text"), files.clip(turn.get("audio"))
    if isinstance(text, list | Mapping):
        raise InputError(f"turn {number}: its text is not a string. Put quotes around it")
    start, end = _seconds(number, turn)
    if audio is None and start is None and (text is None or not as_text(text).strip()):
        raise InputError(f"turn {number} has neither text nor audio. Give it one, or remove it")
    return Turn(
        role=None if role is None else _role(role),
        text=None if text is None else as_text(text),
        audio=audio,
        start=start,
        end=end,
    )


def _role(value: Any) -> str:
    """Roles with a meaning may be typed in any case. Others are names, and stay as they are."""
    name = as_text(value).strip()
    return name.lower() if name.lower() in (*ROLES, "user", "assistant", "system") else name


def _seconds(number: int, turn: Mapping[str, Any]) -> tuple[float | None, float | None]:
    if turn.get("start") is None and turn.get("end") is None:
        return None, None
    with suppress(ValueError):
        start, end = read_number(turn.get("start")), read_number(turn.get("end"))
        if 0 <= start < end and turn.get("audio") is None:
            return start, end
    raise InputError(
        f"turn {number}: give start and a later end, in seconds into the call, and no audio"
    )


def _candidates(value: Any, files: AudioFiles) -> Any:
    """Audio files in a list, or by name. A table's cell holds JSON or `a.wav|b.wav`."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        value = _list(f"[{value}]")[0]
    if isinstance(value, Mapping):
        return {as_text(name): files.clip(path) for name, path in value.items()}
    joined = isinstance(value, str) and not value.startswith("[")
    return [files.clip(path) for path in (value.split("|") if joined else _list(value))]


def _script(value: Any, files: AudioFiles) -> Any:
    """A live call's steps with their audio files found. Any other `script` stays a plain tag."""
    steps: list[Any] = []
    with suppress(InputError):
        steps = _list(value)
    if not any(isinstance(step, Mapping) and step.get("audio") for step in steps):
        return value
    return [
        {**step, "audio": files.clip(step.get("audio"))} if isinstance(step, Mapping) else step
        for step in steps
    ]


def _list(value: Any) -> list[Any]:
    """A column with one value for each turn. In a table's cell, a list is written as JSON."""
    # A script may well begin "[laughs]", so only a list of strings or of objects is taken for one.
    if isinstance(value, str) and re.match(r'\[\s*["{]', value):
        try:
            value = json.loads(value)
        except json.JSONDecodeError as error:
            raise InputError(f"{value!r:.60} is not a JSON list: {error.msg}. Correct it") from None
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]


def _yes_or_no(column: str, value: Any) -> bool:
    word = as_text(value).strip().lower()
    if word not in _YES + _NO:
        raise InputError(f"{column} is {value!r:.40}. Write true or false")
    return word in _YES
