"""`voxcheck schema`."""

import json
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BeforeValidator

from voxcheck.cli import catalogue
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError
from voxcheck.core.gate import Gate
from voxcheck.core.registry import registered
from voxcheck.core.settings import Settings, read_number
from voxcheck.core.task import Task
from voxcheck.engine.gates.scope import FACETS
from voxcheck.engine.gates.slices import COMMON_METRICS
from voxcheck.live.caller import Caller
from voxcheck.readers.manifests.case_list import CaseList

Json = dict[str, Any]

_NUMBER = {"type": ["number", "string"], "pattern": r"^\s*[-+]?[0-9.,]+([eE][-+]?[0-9]+)?\s*%?\s*$"}
_SHAPES: dict[Any, Json] = {
    NoneType: {"type": "null"},
    bool: {"enum": [True, False, "yes", "no"]},
    int: {"type": "integer"},
    float: _NUMBER,
    str: {"type": ["string", "number"]},
}
_RATINGS = {"type": ["string", "array", "object"]}
_ENTRY = {
    "task": ({"type": "string"}, "Which task it is. Default: the entry's name."),
    "judge": (
        {"$ref": "#/definitions/spec"},
        "What scores each case, as kind:name or {use: ...}. Default: the task's own.",
    ),
    "qualified_by": (
        {"type": "string"},
        "How the judge is checked: on faults `planted` in these cases, on a built-in set "
        "(`builtin:NAME`), on your labelled suite (`FILE` or `FILE::TASK`), or against `ratings`.",
    ),
    "scope": (
        {"type": "object", "propertyNames": {"enum": list(FACETS)}},
        "Where these cases qualify a judge: their language, bandwidth, speech and category. With "
        "`qualified_by`, `category` names the only categories that the judge must qualify for.",
    ),
    "unqualified": (
        {"type": "string"},
        "Lets a release use an unchecked judge. Give the reason, which reports show.",
    ),
    "sweep": (
        {"type": "object", "additionalProperties": {"type": "array", "minItems": 1}},
        "A list of values for each of some settings. The task runs once for each combination.",
    ),
    "ratings": (_RATINGS, "People's ratings, in place of the suite's."),
}


class Schema(Command):
    """Print the JSON Schema of suite files, for editors. It covers every installed task."""

    async def run(self, calls: Calls) -> int:
        print(json.dumps(suite_schema(), indent=1))
        return 0


def suite_schema() -> Json:
    problems: list[str] = []
    tasks, backends = catalogue.tasks(problems), catalogue.backends(problems)
    if problems:
        raise InputError(*problems)
    by_kind = [
        {"if": {"properties": {"task": {"const": name}}}, "then": _reference(f"task.{name}")}
        for name in tasks
    ]
    renamed = {"type": "object", "required": ["task"], "allOf": by_kind}
    named = {
        name: {
            "description": catalogue.summary(task),
            "if": {"type": "object", "required": ["task"]},
            "then": _reference("renamed"),
            "else": _reference(f"task.{name}"),
        }
        for name, task in tasks.items()
    }
    rows = {"type": "array", "minItems": 1, "items": {"type": "object"}}
    modes = sorted(registered("modes"))
    keys = {
        "cases": (
            {"anyOf": [{"type": "string"}, _object(CaseList), rows]},
            "The test cases: the path of a case list or a folder, a mapping that also says how "
            "to read it, or a list of cases.",
        ),
        "model": (
            _reference("spec"),
            "The model under test, as kind:name or {use: ...}. Leave it out to test recordings.",
        ),
        "mode": (
            {"anyOf": [{"enum": modes}, {"type": "object", "required": ["use"]}]},
            "How the model is run: `speak` (TTS), `transcribe` (ASR), `reply` (an assistant) or "
            "`call` (a live agent). Default: inferred from the model and the tasks.",
        ),
        "caller": (_object(Caller), "The voice and behaviour of the caller in live calls."),
        "role": (
            {"type": "string"},
            "Whose turns are spoken and judged. Default: the agent's in a call, and otherwise "
            "everyone's.",
        ),
        "agent_channel": (
            {"anyOf": [{"type": "integer", "minimum": 0}, {"enum": ["left", "right"]}]},
            "Treat each recording as a call with the agent on this channel: 0, 1, left or right.",
        ),
        "ratings": (
            _RATINGS,
            "People's ratings of some of the cases: a table, a folder of them, a list, or "
            "{path: ..., text_encoding: ...}.",
        ),
        "tasks": (
            {
                "type": "object",
                "minProperties": 1,
                "properties": named,
                "additionalProperties": _reference("renamed"),
            },
            "What to measure: one entry for each task, with its judge and gates.",
        ),
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A voxcheck suite",
        "type": "object",
        "required": ["cases", "tasks"],
        "additionalProperties": False,
        "properties": _described(keys),
        "definitions": {
            "gate": _object(Gate),
            "spec": _spec(list(backends)),
            "renamed": renamed,
            **{f"task.{name}": _task(task) for name, task in tasks.items()},
        },
    }


def _spec(kinds: list[str]) -> Json:
    use = {"type": "string", "description": "kind:name", "examples": [*kinds, "recorded"]}
    common = _object(Backend)["properties"] | {"use": use, "repeats": {"type": "integer"}}
    return {"anyOf": [use, {"type": "object", "required": ["use"], "properties": common}]}


def _task(task: type[Task]) -> Json:
    # Draft 7 ignores whatever stands beside a $ref.
    named = {
        metric.name: {"description": metric.about, "allOf": [_reference("gate")]}
        for metric in (*catalogue.metrics(task), *COMMON_METRICS)
    }
    gates = {"type": "object", "properties": named, "additionalProperties": _reference("gate")}
    own = _object(task)
    own["properties"] |= _described(
        {**_ENTRY, "gates": (gates, "Thresholds on the task's metrics.")}
    )
    # A sweep may supply a setting that has no default.
    return {**own, "type": ["object", "null"], "required": []}


def _object(settings: type[Settings]) -> Json:
    notes, properties = catalogue.field_notes(settings), {}
    # What is read before it is validated can take forms that its type does not show.
    validators = settings.__pydantic_decorators__.field_validators.values()
    read_first = {name for v in validators if v.info.mode != "after" for name in v.info.fields}
    for name, field in settings.model_fields.items():
        shapes = [] if name in read_first else list(_shapes(field.rebuild_annotation()))
        shape = (
            {}
            if not shapes or {} in shapes
            else shapes[0]
            if len(shapes) == 1
            else {"anyOf": shapes}
        )
        default = {"default": field.default} if isinstance(field.default, str | int | float) else {}
        properties[name] = shape | default | ({"description": notes[name]} if name in notes else {})
    return {
        "type": "object",
        "properties": properties,
        "required": [name for name, field in settings.model_fields.items() if field.is_required()],
        "additionalProperties": False,
    }


def _shapes(kind: Any) -> Iterator[Json]:
    """The forms that a value may take. An empty one stands for any."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        readers = {each.func for each in arguments if isinstance(each, BeforeValidator)}
        yield from [{}] if readers - {read_number} else _shapes(arguments[0])
    elif origin in (Union, UnionType):
        yield from (shape for each in arguments for shape in _shapes(each))
    else:
        yield {"enum": list(arguments)} if origin is Literal else _SHAPES.get(kind, {})


def _described(keys: dict[str, tuple[Any, str]]) -> Json:
    return {key: {"description": about, "allOf": [shape]} for key, (shape, about) in keys.items()}


def _reference(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}
