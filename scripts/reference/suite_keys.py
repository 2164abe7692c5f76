"""Every key that a suite file can hold, from the schema and the settings' own classes."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from scripts.reference.markdown import code, link, sentence, table
from voxcheck.backends.chat.account import Account
from voxcheck.backends.chat.limits import ChatModel
from voxcheck.backends.chat.service import Service
from voxcheck.backends.local import LocalModel
from voxcheck.cli import catalogue
from voxcheck.cli.schema import suite_schema
from voxcheck.core.backend import Backend
from voxcheck.core.gate import Gate
from voxcheck.core.mode import mode_class
from voxcheck.core.registry import registered
from voxcheck.core.settings import Settings
from voxcheck.core.task import Task
from voxcheck.engine.plan.specs import ENTRY_KEYS
from voxcheck.live.caller import Caller
from voxcheck.live.hosted import HostedAgent
from voxcheck.live.transport import Transport
from voxcheck.readers.manifests.case_list import CaseList

_FAMILIES: dict[Any, str] = {
    Backend: "Every back end",
    LocalModel: "Local models",
    ChatModel: "Chat models",
    Account: "Credentials",
    Service: "Hosted models",
    Transport: "Live agents",
    HostedAgent: "Hosted live agents",
}
"""The settings that several back ends share are listed once, under these headings."""
_NOT_TYPED = ("backend", "function", "name")
"""Fields that voxcheck fills in from a spec such as `kind:name`."""


def page() -> Iterator[str]:
    schema, tasks = suite_schema(), catalogue.tasks([])
    yield "# Suite keys"
    yield (
        "These are all the keys of a `*.vox.yaml` file. [Suites](suites.md) shows how they fit "
        "together, and `voxcheck list NAME` prints the settings of one task or back end."
    )
    parts = ("Suite", "Case lists", "Task entries", "Gates", "Modes", "Caller", "Back ends")
    yield " · ".join(map(link, parts))
    yield "Tasks: " + " · ".join(map(link, tasks))
    yield "## Suite"
    yield _keys(schema["properties"])
    yield "## Case lists"
    yield "Write `cases:` as a mapping to say how the list is read. See [formats](formats.md)."
    yield _settings(CaseList)
    yield "## Task entries"
    yield "Each entry under `tasks:` takes these keys, and the settings of its task."
    entry = schema["definitions"]["task.words"]["properties"]
    yield _keys({key: entry[key] for key in ENTRY_KEYS})
    yield "## Gates"
    yield "Each entry under `gates:` takes these keys. See [gates](gates.md)."
    yield _settings(Gate)
    yield "## Modes"
    yield "A mode with settings is written as `mode: {use: reply, system_prompt: Be brief.}`."
    for name in sorted(registered("modes")):
        yield f"### {name}"
        yield sentence(catalogue.summary(mode_class(name)))
        yield _settings(mode_class(name), without=["caller"])
    yield "## Caller"
    yield "The suite's `caller` is who rings the agent in a [live call](live.md)."
    yield _settings(Caller)
    backends = catalogue.backends([])
    for name, task in tasks.items():
        yield from _task(name, task, backends)
    yield from _backends(backends)


def task_page(name: str) -> str:
    return f"../tasks/{name.replace('_', '-')}.md"


def _task(name: str, task: type[Task], backends: Mapping[str, type[Backend]]) -> Iterator[str]:
    yield f"## {name}"
    default = f" The default judge is `{task.default_judge}`." if task.default_judge else ""
    yield (
        f"{sentence(catalogue.summary(task))}{default} See [its page]({task_page(name)}) and "
        f"[its metrics](metrics.md#{name})."
    )
    yield _settings(task)
    if columns := dict.fromkeys([*task.columns, *task.labels]):
        yield f"It reads these columns of a case: {code(columns)}."
    judges = [(judge, [kind]) for kind, judge in task.named_judges.items()] + [
        (judge, [kind for kind, backend in backends.items() if _can_judge(backend, judge.asks)])
        for judge in task.backend_judges
    ]
    takers: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for judge, kinds in judges:
        for row in _rows(judge):
            takers[row].update(kinds)
    yield table(
        ["Key of the `judge`", "Default", "Meaning", "For"],
        ([*row, code(sorted(kinds))] for row, kinds in takers.items()),
    )


def _can_judge(backend: type[Backend], request: type) -> bool:
    """As `make_judge` has it: a user's function always answers the whole question."""
    return request.__name__ == "Assess" if backend.takes_case else request in backend.serves


def _backends(backends: Mapping[str, type[Backend]]) -> Iterator[str]:
    yield "## Back ends"
    yield (
        "A back end runs a model or a judge. Write it as `kind:name`, or with settings as "
        '`{use: "kind:name", timeout: 30}`. Any model or judge can also have `repeats: N`, to be '
        "run N times on each case. See [models](models.md)."
    )
    yield " · ".join(map(link, backends))
    for family, heading in _FAMILIES.items():
        yield f"### {heading}"
        yield _settings(family, without=_inherited(family))
    for kind, backend in backends.items():
        yield f"### {kind}"
        shared = (heading for family, heading in _FAMILIES.items() if issubclass(backend, family))
        also = ", ".join(link(heading.lower()) for heading in shared)
        yield f"{sentence(catalogue.summary(backend))} It takes the settings of {also}."
        yield _settings(backend, without=_inherited(backend))


def _inherited(backend: type[Backend]) -> list[str]:
    """The fields that a family's table has already given, with the same default."""
    return [
        name
        for family in _FAMILIES
        if family is not backend and issubclass(backend, family)
        for name, field in family.model_fields.items()
        if _default(field) == _default(backend.model_fields[name])
    ]


def _keys(properties: Mapping[str, Any]) -> str:
    rows = ([f"`{key}`", sentence(each.get("description"))] for key, each in properties.items())
    return table(["Key", "Meaning"], rows)


def _settings(settings: type[Settings], without: Iterable[str] = ()) -> str:
    return table(["Key", "Default", "Meaning"], _rows(settings, without))


def _rows(settings: type[Settings], without: Iterable[str] = ()) -> Iterator[tuple[str, ...]]:
    notes, left_out = catalogue.field_notes(settings), {*without, *_NOT_TYPED}
    for name, field in settings.model_fields.items():
        if name not in left_out and not name.endswith("_revision"):
            about = sentence(notes.get(name))
            yield f"`{name}`", _default(field), about + _choices(field, about)


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "Required"
    default = field.get_default(call_default_factory=True)
    if isinstance(default, bool | int | float):
        return f"`{json.dumps(default)}`"
    if isinstance(default, str | Path):
        return f"`{default}`" if default else ""
    is_listed = isinstance(default, list | tuple) and all(isinstance(x, str | int) for x in default)
    return f"`[{', '.join(map(str, default))}]`" if default and is_listed else ""


def _choices(field: FieldInfo, about: str) -> str:
    """The values that it takes, unless its description names them all."""
    kinds = (field.annotation, *get_args(field.annotation))
    choices = [str(c) for kind in kinds if get_origin(kind) is Literal for c in get_args(kind)]
    return "" if all(c.lower() in about.lower() for c in choices) else f" One of {code(choices)}."
