"""A speech-to-speech model that becomes an agent by the suite's instructions and tools."""

import json
from abc import ABC
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, ValidationInfo, field_validator

from voxcheck.backends import make_backend
from voxcheck.backends.chat.account import Account
from voxcheck.backends.chat.secrets import public_sockets, socket_secrets
from voxcheck.backends.function import Function
from voxcheck.core.errors import InputError, Unscored, unknown
from voxcheck.core.settings import Settings, folder_of
from voxcheck.live.transport import PORT, Dial, Transport


class Tool(Settings):
    """What the model may call, and what it gets back."""

    name: str
    description: str = ""
    parameters: dict[str, JsonValue] = Field(default={"type": "object", "properties": {}})
    """The JSON Schema of its arguments."""
    result: JsonValue = None
    function: Function | None = None
    """In place of `result`: a function that takes the arguments by name."""

    @field_validator("function", mode="before")
    @classmethod
    def _make_function(cls, spec: Any, info: ValidationInfo) -> Any:
        return make_function(spec, folder_of(info))

    @property
    def declared(self) -> dict[str, Any]:
        return {"name": self.name, "description": self.description, "parameters": self.parameters}


def make_function(spec: Any, folder: Any) -> Any:
    if isinstance(spec, str) and not spec.startswith(("python:", "fixture:")):
        spec = f"python:{spec}"
    return spec if isinstance(spec, Function | None) else make_backend(spec, None, folder)


class HostedAgent(Transport, Account, ABC):
    operational = Transport.operational | Account.operational
    schemes = ("http", "https", "ws", "wss")

    instructions: str | None = None
    """For the cases that have no `instructions` column."""
    voice: str | None = None
    greets: bool = False
    """Whether the model is asked to speak first."""
    tools: tuple[Tool, ...] = ()
    session: dict[str, Any] = Field(default={})
    """More of the session's settings, under the vendor's own names."""

    @field_validator("tools", mode="before")
    @classmethod
    def _read_tools(cls, tools: Any, info: ValidationInfo) -> Any:
        if isinstance(tools, Mapping):
            tools = [{"name": name, **(tool or {})} for name, tool in tools.items()]
        if not isinstance(tools, list | tuple):
            raise ValueError("write them as [{name, description, parameters, result}]")
        # As the vendors write them, they may have a `type`.
        plain = (
            {k: v for k, v in t.items() if k != "type"} if isinstance(t, Mapping) else t
            for t in tools
        )
        return tuple(Tool.parse(tool, folder_of(info)) for tool in plain)

    @property
    def url(self) -> str | None:
        return (url := super().url) and self.with_port(url, 1)

    @property
    def label(self) -> str:
        return public_sockets(super().label)

    def check(self) -> None:
        super().check()
        if not self.name.strip():
            raise InputError(f"{self.label!r} names no model. Write {self.label}:MODEL")
        if PORT in (super().url or "") and not self.start:
            raise InputError(f"{PORT} is the port that `start` is given. Add start, or a port")
        if len({tool.name for tool in self.tools}) < len(self.tools):
            raise InputError("two tools have one name. Rename one")

    def address(self) -> tuple[str, int] | None:
        url = urlsplit(self.url or "")
        return (url.hostname, url.port) if url.hostname and url.port else None

    def secrets(self) -> Iterable[str]:
        return (*super().secrets(), self.given_key(), *socket_secrets(self.url or ""))

    def instructions_for(self, dial: Dial) -> str | None:
        own = dial.case.column("instructions")
        return self.instructions if own is None else str(own)

    def answers(self, dial: Dial) -> Mapping[str, Callable[..., Any]]:
        def result(name: str, arguments: Any) -> dict[str, Any]:
            """A mistake of the model's is told to it, as a real back end would."""
            tools, own = {tool.name: tool for tool in self.tools}, dial.case.column("tool_results")
            with suppress(ValueError):  # a table's cell holds JSON
                own = json.loads(own) if isinstance(own, str) else own
            if isinstance(own, Mapping) and name in own:
                return {"result": own[name]}
            if name not in tools:
                return {"result": {"error": unknown("tool", name, tools)}}
            if (function := tools[name].function) is None:
                return {"result": tools[name].result}
            try:
                found = function.with_arguments(arguments, dial.case)
                return {"result": json.loads(json.dumps(found, default=str))}
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"
                raise Unscored(f"the tool {function.label} broke: {cause}") from None

        return {**dial.answers, "tool": result}


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    result = {name: value for name, value in base.items() if value is not None}
    for name, value in changes.items():
        within = isinstance(value, Mapping) and isinstance(result.get(name), Mapping)
        result[name] = merged(result[name], value) if within else value
    return result
