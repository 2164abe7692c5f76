"""A speech-to-speech model that becomes an agent by the suite's instructions and tools."""

import json
from abc import ABC
from collections.abc import Callable, Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

from pydantic import Field

from voxcheck.backends.chat.account import Account
from voxcheck.backends.chat.secrets import public_sockets, socket_secrets
from voxcheck.backends.tools import Toolset
from voxcheck.core.errors import InputError, Unscored, unknown
from voxcheck.live.transport import PORT, Dial, Transport


class HostedAgent(Transport, Account, ABC):
    operational = Transport.operational | Account.operational
    schemes = ("http", "https", "ws", "wss")

    instructions: str | None = None
    """The system prompt, for cases that have no `instructions` column."""
    voice: str | None = None
    """The vendor's name for the model's voice."""
    greets: bool = False
    """Whether the model is asked to speak first."""
    tools: Toolset = ()
    """The tools that the model may call, each with a `result` or a `function`."""
    session: dict[str, Any] = Field(default={})
    """More of the session's settings, under the vendor's own names."""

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
            tools = {tool.name: tool for tool in self.tools}
            own = dial.case.structure("tool_results") or {}
            if name in own:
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
