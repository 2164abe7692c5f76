"""The tools that a suite offers to a model under test, and the calls that the model makes."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, TypedDict

from pydantic import BeforeValidator, Field, JsonValue, ValidationInfo

from voxcheck.backends import make_backend
from voxcheck.backends.function import Function
from voxcheck.core.settings import Settings, folder_of

TOOL_CALLS = "tool_calls"


def _make_function(spec: Any, info: ValidationInfo) -> Any:
    if isinstance(spec, str) and not spec.startswith("python:"):
        spec = f"python:{spec}"
    return spec if isinstance(spec, Function | None) else make_backend(spec, None, folder_of(info))


UsersFunction = Annotated[Function | None, BeforeValidator(_make_function)]


class Tool(Settings):
    """What the model may call, and in a live call what it gets back."""

    name: str
    description: str = ""
    parameters: dict[str, JsonValue] = Field(default={"type": "object", "properties": {}})
    """The JSON Schema of its arguments."""
    result: JsonValue = None
    function: UsersFunction = None
    """In place of `result`: a function that takes the arguments by name."""

    @property
    def declared(self) -> dict[str, Any]:
        return {"name": self.name, "description": self.description, "parameters": self.parameters}


def _read_tools(tools: Any, info: ValidationInfo) -> tuple[Tool, ...]:
    if isinstance(tools, Mapping):
        tools = [{"name": name, **(tool or {})} for name, tool in tools.items()]
    if not isinstance(tools, list | tuple):
        raise ValueError("write them as [{name, description, parameters}]")
    made = tuple(Tool.parse(_unwrapped(tool), folder_of(info)) for tool in tools)
    if len({tool.name for tool in made}) < len(made):
        raise ValueError("two tools have one name. Rename one")
    return made


Toolset = Annotated[tuple[Tool, ...], BeforeValidator(_read_tools)]


def _unwrapped(entry: Any) -> Any:
    """OpenAI's formats give a tool or a call a `type`, and one of them nests it in `function`."""
    if not isinstance(entry, Mapping):
        return entry
    entry = entry["function"] if "name" not in entry and "function" in entry else entry
    return {k: v for k, v in entry.items() if k != "type"} if isinstance(entry, Mapping) else entry


class ToolCall(TypedDict):
    name: str
    arguments: Any


def read_tool_call(entry: Any) -> ToolCall:
    """From any of the usual forms, or a ValueError. Arguments that are not JSON stay as text."""
    entry = entry.model_dump() if hasattr(entry, "model_dump") else entry
    call = {"name": entry} if isinstance(entry, str) else _unwrapped(entry)
    if not (isinstance(call, Mapping) and isinstance(call.get("name"), str)):
        raise ValueError(f"{entry!r:.60} is not a tool call. Write it as {{name, arguments}}")
    arguments: Any = next(filter(None, map(call.get, ("arguments", "args", "input"))), {})
    with suppress(ValueError):
        arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
    return ToolCall(name=call["name"], arguments=arguments)
