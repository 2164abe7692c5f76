"""`python:module:function` as an agent: an async function from audio frames to audio frames."""

import asyncio
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pydantic import PrivateAttr

from voxcheck.audio.codec import Samples
from voxcheck.backends.function import Function
from voxcheck.core.errors import Crash, Fatal, InputError, Unscored
from voxcheck.core.threads import run_async
from voxcheck.live import host, sockets
from voxcheck.live.agent_process import LOOPBACK
from voxcheck.live.line import CallLine, Connection, as_pcm, from_pcm
from voxcheck.live.reports import note_report
from voxcheck.live.transport import PORT, Dial, Transport

_OWN = ("sample_rate", "reports_tools", "ready_within")
_HOST = "from voxcheck.live.host import main; main()"


class FunctionAgent(Transport):
    """A function that is named runs in a process of its own, so judges cannot slow it down."""

    agent: Function
    """The function that acts as the agent."""
    sample_rate: int = 16_000
    """The rate in Hz of the caller's frames, and of any bare samples that the agent yields."""
    reports_tools: bool = False
    """Whether the agent reports each of its tool calls, so that no report means no call."""
    _port: int = PrivateAttr(0)

    @classmethod
    def of(cls, model: Function) -> Self:
        extra = model.model_extra or {}
        own = {name: extra[name] for name in _OWN if name in extra}
        agent = model.without(own)
        settings = {"agent": agent, "concurrency": model.concurrency or 1, "timeout": model.timeout}
        if model.luggage() is not None:
            hosting = [sys.executable, "-P", "-c", _HOST, PORT, model.name]
            settings |= {"start": hosting, "ready": host.READY}
        made = cls.parse(settings | own, model.folder)
        if made.sample_rate not in range(8000, 48_001, 50):
            raise InputError(f"sample_rate is {made.sample_rate}. Give one such as 16000")
        return made

    @property
    def label(self) -> str:
        return self.agent.label

    def identity(self) -> Any:
        return [self.agent.identity(), self.sample_rate, self.reports_tools]

    def load(self) -> None:
        if not self.start:
            self.agent.load()

    @contextmanager
    def running(self, scratch: Path) -> Iterator[None]:
        with ExitStack() as stack:
            if not self.start:
                server = run_async(host.listen(lambda settings: self.agent, 0))
                stack.callback(server.get_loop().call_soon_threadsafe, server.close)
                self._port = server.sockets[0].getsockname()[1]
            stack.enter_context(super().running(scratch))
            yield

    def connection(self, dial: Dial) -> Connection:
        hello = {
            "id": dial.case.id,
            "tags": dict(dial.case.tags),
            "settings": self.agent.model_extra,
            "rate": self.sample_rate,
        }
        return FunctionCall(
            rate=self.sample_rate,
            sees_tools=self.reports_tools,
            port=int(self.with_port(PORT, self._port)),
            hello=json.dumps(hello, default=str),
        )


@dataclass(kw_only=True)
class FunctionCall(Connection):
    """Lines of JSON, as `host` reads and writes them."""

    port: int
    hello: str
    _reader: Any = None
    _writer: Any = None

    async def open(self, line: CallLine) -> None:
        try:
            streams = await asyncio.open_connection(LOOPBACK, self.port, limit=host.LONGEST_LINE)
        except OSError as error:
            raise Unscored(f"the line is dead: {error}") from None
        self._reader, self._writer = streams
        self._writer.write(f"{self.hello}\n".encode())
        if cause := json.loads(await self._reader.readline() or "{}").get("fatal"):
            raise Fatal(cause)

    async def send(self, frame: Samples) -> None:
        self._writer.write(f"{sockets.as_base64(as_pcm(frame))}\n".encode())
        await self._writer.drain()

    async def listen(self, line: CallLine) -> None:
        while True:
            try:
                message = json.loads(await self._reader.readline())
            except (ValueError, ConnectionError):
                raise Unscored("the connection was dropped") from None
            if "audio" in message:
                line.play(from_pcm(sockets.read_base64(message["audio"])), message["rate"])
            elif "clear" in message:
                line.flush()
            elif "crash" in message:
                raise Crash(message["crash"])
            elif "returned" in message:
                return
            note_report(message, line)
            await line.received()

    async def close(self) -> None:
        if self._writer:
            self._writer.transport.abort()
