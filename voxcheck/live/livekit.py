"""`livekit:AGENT.py`: a LiveKit agent in console mode, which needs no LiveKit server.

The protocol is that of LiveKit's own console. It is not documented, and may change.
"""

import asyncio
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from voxcheck.audio.codec import Samples
from voxcheck.core.call import AGENT, CALLER
from voxcheck.core.errors import Fatal, InputError, Unscored
from voxcheck.core.requests import Reply
from voxcheck.live.agent_process import LOOPBACK, AgentProcess
from voxcheck.live.keeper import POLL_SECONDS
from voxcheck.live.line import CallLine, Connection, as_pcm, from_pcm, malformed
from voxcheck.live.reports import note_tool
from voxcheck.live.transport import Dial, Transport

_RATE = 48_000
_LARGEST = 2**20
_LENGTH_BYTES = 4


class LiveKit(Transport):
    """A LiveKit agent's file. It is started for each call, as its console starts it."""

    modules = ("livekit.protocol.agent_pb.agent_session",)

    python: str | None = None
    """The interpreter that has livekit-agents. By default it is pytest's."""

    def check(self) -> None:
        super().check()
        if not (self.folder / self.name).is_file():
            raise InputError(
                f"{self.name!r} is not a file in {self.folder}. Write livekit:AGENT.py"
            )
        if self.start:
            raise InputError("the agent's file is started for each call. Remove `start`")

    def connection(self, dial: Dial) -> "Console":
        python = self.python or sys.executable
        return Console(
            rate=_RATE,
            sees_tools=True,
            command=[
                str(self.folder / python) if "/" in python else python,
                "-m",
                "livekit.agents",
            ],
            agent=self.folder / self.name,
            cwd=self.folder,
            folder=self._scratch / os.urandom(6).hex(),
            ready_within=self.ready_within,
        )

    def run(self, requests: Sequence[Dial]) -> list[Reply]:
        consoles = ((dial, self.connection(dial)) for dial in requests)
        return [self.place(dial, each, AgentProcess(each.folder)) for dial, each in consoles]


@dataclass(kw_only=True)
class Console(Connection):
    command: list[str]
    agent: Path
    cwd: Path
    folder: Path
    ready_within: float
    _stack: ExitStack = field(default_factory=ExitStack)
    _streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
    _playback: int = 0
    """Counts the flushes. Playback that was cut short is not reported as finished."""

    async def open(self, line: CallLine) -> None:
        def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            self._streams = self._streams or (reader, writer)

        server = await asyncio.start_server(accept, LOOPBACK, 0)
        self._stack.callback(server.close)
        address = f"{LOOPBACK}:{server.sockets[0].getsockname()[1]}"
        command = [*self.command, "console", str(self.agent), "--connect-addr", address]
        process = AgentProcess(self.folder)
        self._stack.enter_context(process.running(lambda port: command, self.cwd))
        for _ in range(round(self.ready_within / POLL_SECONDS * 10)):
            if self._streams:
                return
            if process.status is not None:
                raise Fatal("it did not start. Check that `python` has livekit-agents")
            await asyncio.sleep(POLL_SECONDS / 10)
        raise Fatal(f"it began no session within {self.ready_within:g} s. Raise `ready_within`")

    async def send(self, frame: Samples) -> None:
        audio = {"data": as_pcm(frame), "sample_rate": _RATE, "samples_per_channel": len(frame)}
        await self._send(audio_input=audio | {"num_channels": 1})

    async def listen(self, line: CallLine) -> None:
        from google.protobuf.message import DecodeError

        assert self._streams is not None
        read = self._streams[0].readexactly
        try:
            while True:
                if (size := int.from_bytes(await read(_LENGTH_BYTES))) > _LARGEST:
                    raise malformed(f"it claims {size:,} bytes, and the limit is {_LARGEST:,}")
                self._take(_message().FromString(await read(size)), line)
                await line.received()
        except (DecodeError, ValueError) as error:
            raise malformed(error) from None
        except asyncio.IncompleteReadError as error:
            if error.partial:
                raise Unscored("the connection was dropped") from None
        except ConnectionError:
            pass  # a socket that is closed with audio still unread is reset

    async def close(self) -> None:
        if self._streams:
            self._streams[1].transport.abort()
            await asyncio.sleep(0)
        self._stack.close()

    async def _send(self, **fields: Any) -> None:
        assert self._streams is not None
        data = _message()(**fields).SerializeToString()
        self._streams[1].write(len(data).to_bytes(_LENGTH_BYTES) + data)
        await self._streams[1].drain()

    def _take(self, message: Any, line: CallLine) -> None:
        match message.WhichOneof("message"):
            case "audio_output":
                frame = message.audio_output
                if not 8000 <= frame.sample_rate <= _RATE:
                    raise malformed(f"its audio is at {frame.sample_rate} Hz")
                samples = from_pcm(frame.data).reshape(-1, frame.num_channels or 1).mean(axis=1)
                line.play(samples, frame.sample_rate)
            case "audio_playback_flush":  # which means that the utterance is whole
                line.agent.when_played(partial(self._played, self._playback, line))
            case "audio_playback_clear":
                self._playback += 1
                line.flush()
            case "event":
                _note(message.event, line)

    def _played(self, playback: int, line: CallLine) -> None:
        if playback == self._playback:
            line.post(partial(self._send, audio_playback_finished={}))


def _message() -> Any:
    from livekit.protocol.agent_pb.agent_session import AgentSessionMessage

    return AgentSessionMessage


def _note(event: Any, line: CallLine) -> None:
    if event.HasField("user_input_transcribed") and event.user_input_transcribed.is_final:
        line.note("transcript", event.user_input_transcribed.transcript, role=CALLER)
    elif event.HasField("conversation_item_added"):
        said = event.conversation_item_added.item.message
        role = said.DESCRIPTOR.fields_by_name["role"].enum_type.values_by_number.get(said.role)
        if role and role.name == "ASSISTANT":
            line.note("transcript", " ".join(part.text for part in said.content), role=AGENT)
    elif event.HasField("function_tools_executed"):
        executed = event.function_tools_executed
        outputs = {output.call_id: output.output for output in executed.function_call_outputs}
        for call in executed.function_calls:
            result = outputs.get(call.call_id)
            note_tool(line, {"name": call.name, "arguments": call.arguments, "result": result})
    elif event.HasField("error"):
        line.note("error", event.error.message)
