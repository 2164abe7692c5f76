"""A back end that reaches a live agent, and the request for one call to it."""

import os
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field, PrivateAttr

from voxcheck.audio.clip import Clip
from voxcheck.backends.chat.secrets import Scrubber, environment_secrets, public_sockets
from voxcheck.core.backend import Backend
from voxcheck.core.case import Case
from voxcheck.core.errors import Fatal, InputError, Unscored, needs_extra
from voxcheck.core.requests import Reply, Request
from voxcheck.core.text import one_line
from voxcheck.core.threads import cancellation
from voxcheck.live.agent_process import AgentProcess, is_listening
from voxcheck.live.caller import Patience
from voxcheck.live.keeper import POLL_SECONDS
from voxcheck.live.line import Connection
from voxcheck.live.processes import LINES, Order
from voxcheck.live.script import LONGEST_CALL, ScriptStep

PORT = "{port}"
CONNECT_SECONDS = 10.0
_OWN_MACHINE = ("127.0.0.1", "localhost", "::1")
_MOST_WARMED = 16
_LAST_LINES_SECONDS = 0.2
"""What an agent prints as its caller hangs up belongs in that call's log."""


@dataclass(frozen=True)
class Dial(Request):
    """Place one call. The reply has its `audio`, `timeline` and `log`, and any `fault`."""

    repeatable = False

    case: Case
    steps: tuple[ScriptStep, ...]
    patience: Patience
    background: Clip | None = None
    answers: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    """For what the line may ask during the call. They are no part of its key."""

    def is_answered(self, value: Any) -> bool:
        return False  # so no later run takes a stored call for a live one


class Transport(Backend, ABC):
    """Subclass it with a `Connection`, and register it as any other back end."""

    serves = (Dial,)
    timed = False
    operational = Backend.operational | {"start", "ready", "ready_within"}
    modules: ClassVar[tuple[str, ...]] = ()
    """What its connection imports from the `live` extra."""

    concurrency: int | None = Field(default=1, ge=1, le=1024)
    """The most calls at once, over all workers."""
    timeout: float = Field(default=600, gt=0, le=LONGEST_CALL)
    """The longest call in seconds, up to 3,600."""
    start: str | list[str] | None = None
    """A command that starts the agent. `{port}` here and in the address becomes a free port."""
    ready: str | None = None
    """Text that the agent prints once it is ready. Default: wait for its port to open."""
    ready_within: float = Field(default=60, gt=0, le=3600)
    """Seconds to wait for the agent to be ready."""
    _agent: AgentProcess | None = PrivateAttr(None)
    _scratch: Path = PrivateAttr(default_factory=Path)

    @abstractmethod
    def connection(self, dial: Dial) -> Connection: ...

    def address(self) -> tuple[str, int] | None:
        """Where an agent that `start` has started will listen."""
        return None

    def answers(self, dial: Dial) -> Mapping[str, Callable[..., Any]]:
        return dial.answers

    def secrets(self) -> Iterable[str]:
        """What must reach no record, even if the agent prints it."""
        return environment_secrets()

    @property
    def grace(self) -> float:
        return self.ready_within + 3 * CONNECT_SECONDS

    def check(self) -> None:
        super().check()
        if self.batch_size != 1:
            raise InputError("calls are not batched. Use `concurrency` in place of batch_size")
        if self.ready and not self.start:
            raise InputError("`ready` is what the `start` command prints. Add start, or remove it")
        if self.start is not None and not "".join(self.start).strip():
            raise InputError("start is empty. Give the command that starts the agent")

    def shaping(self, request: Request) -> Any:
        assert isinstance(request, Dial)
        return replace(request, answers={})

    def load(self) -> None:
        with needs_extra("live", self.label):
            if not all(map(find_spec, self.modules)):
                raise ImportError

    @contextmanager
    def running(self, scratch: Path) -> Iterator[None]:
        self._scratch = scratch
        with ExitStack() as stack:
            if self.start:
                self._agent = AgentProcess(scratch)
                stack.enter_context(self._agent.running(self._command, self.folder))
            stack.enter_context(LINES.used())
            LINES.warm(min(self.concurrency or 1, _MOST_WARMED), [self.__module__, *self.modules])
            if self._agent:
                self._wait_until_ready(self._agent)
            yield

    def with_port(self, text: str, port: int = 0) -> str:
        return text.replace(PORT, str(self._agent.port if self._agent else port))

    def run(self, requests: Sequence[Dial]) -> list[Reply]:
        return [self.place(dial, self.connection(dial), self._agent) for dial in requests]

    def place(self, dial: Dial, connection: Connection, agent: AgentProcess | None) -> Reply:
        order = Order(connection, dial.steps, dial.patience, self.timeout, dial.background)
        printed = agent.printed if agent else 0
        try:
            made = LINES.call(order, self.answers(dial))
        except Unscored as error:
            cause = f"{error}{self._death(agent)}"
            raise type(error)(self._scrubbed(cause)) from None
        if made["fault"]:
            made["cause"] += self._death(agent)
        if state := dial.answers.get("state"):  # now, before the next call can change it
            made["timeline"].append({"kind": "state", "start": made["audio"].seconds, **state()})
        time.sleep(_LAST_LINES_SECONDS if agent else 0)
        usage, made["log"] = made.pop("usage"), agent and agent.log(printed)
        return Reply(self._scrubbed(made), usage=usage)

    def _scrubbed(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._scrubbed(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self._scrubbed(each) for each in value]
        return public_sockets(self._scrubber(value)) if isinstance(value, str) else value

    @cached_property
    def _scrubber(self) -> Scrubber:
        return Scrubber(self.secrets())

    def _death(self, agent: AgentProcess | None) -> str:
        if agent is None:
            return ""
        time.sleep(2 * POLL_SECONDS)  # for its keeper to notice
        if agent.status is None:
            return ""
        return f". The agent exited with status {agent.status}{self._last_lines(agent)}"

    def _last_lines(self, agent: AgentProcess) -> str:
        lines = self._scrubbed(agent.log()).strip().splitlines()[-3:]
        return f", and last printed: {one_line(' | '.join(lines))}" if lines else ""

    def _command(self, port: int) -> list[str]:
        assert self._agent is not None
        self._agent.port = port
        if (address := self.address()) and address[0] in _OWN_MACHINE and is_listening(*address):
            raise Fatal(
                f"port {address[1]} is in use, so the call might not reach the agent that `start` "
                f"starts. End what is listening there, or write {PORT} for the port"
            )
        words = ["/bin/sh", "-c", self.start] if isinstance(self.start, str) else self.start
        return [self.with_port(word) for word in words or ()]

    def _wait_until_ready(self, agent: AgentProcess) -> None:
        deadline, address = time.monotonic() + self.ready_within, self.address()
        while not (
            self.ready in agent.log(most=agent.printed)
            if self.ready
            else address is None or is_listening(*address)
        ):
            if agent.status is not None:
                raise Fatal(f"it was not started{self._death(agent)}")
            if time.monotonic() > deadline or cancellation().done():
                sign = f"print {self.ready!r}" if self.ready else "open its port"
                raise Fatal(
                    f"it did not {sign} within {self.ready_within:g} s{self._last_lines(agent)}. "
                    "Check `start`, or raise `ready_within`"
                )
            time.sleep(POLL_SECONDS)


def expanded(text: str) -> str:
    """With the environment's value for each `${NAME}`, so that a suite need hold no secret."""

    def value(match: re.Match[str]) -> str:
        if match[1] not in os.environ:
            raise Fatal(f"the variable {match[1]} is not set. Set it, or remove {match[0]}")
        return os.environ[match[1]]

    return re.sub(r"\$\{(\w+)\}", value, text)


def on_own_machine(host: str | None) -> bool:
    return host in _OWN_MACHINE
