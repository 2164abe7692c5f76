"""`realtime:MODEL`: OpenAI's Realtime API, or with `base_url` a server that speaks it."""

import json
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from voxcheck.audio.codec import Samples
from voxcheck.backends.chat.wire import count, dig, token_usage
from voxcheck.backends.tools import read_tool_call
from voxcheck.core.call import AGENT, CALLER
from voxcheck.core.errors import Unscored
from voxcheck.live import sockets
from voxcheck.live.hosted import HostedAgent, merged
from voxcheck.live.line import CallLine, Connection, as_pcm, from_pcm, malformed
from voxcheck.live.reports import tool_result
from voxcheck.live.transport import CONNECT_SECONDS, Dial, on_own_machine

_RATE = 24_000
_PCM = {"type": "audio/pcm", "rate": _RATE}
_SETUP = "voxcheck_session"
_TRANSCRIPTS = {
    "conversation.item.input_audio_transcription.completed": CALLER,
    "response.output_audio_transcript.done": AGENT,
    "response.audio_transcript.done": AGENT,
}


class Realtime(HostedAgent):
    """A Realtime model with the suite's instructions and tools. The server detects the turns."""

    modules = ("openai", "openai.resources.realtime", "websockets.asyncio.client")
    domain = "openai.com"
    key_variables = ("OPENAI_API_KEY",)

    def url_variable(self) -> str:
        return "OPENAI_BASE_URL"

    @property
    def url(self) -> str | None:
        """A server that has one model can be named by its address alone."""
        url = self.with_port(self.name, 1) if "://" in self.name else super().url
        if url is None:
            return None
        parts = urlsplit(url)  # the SDK adds this part of the path again
        return parts._replace(path=parts.path.rstrip("/").removesuffix("/realtime")).geturl()

    @property
    def _variables(self) -> tuple[str, ...]:
        trusted = self.api_key_env or self.at_vendor or "://" not in self.name
        return super()._variables if trusted else ()

    def shaping_settings(self) -> dict[str, Any]:
        return super().shaping_settings() | {"name": self.label.partition(":")[2]}

    def connection(self, dial: Dial) -> Connection:
        session = {
            "type": "realtime",
            "output_modalities": ["audio"],
            "instructions": self.instructions_for(dial),
            "audio": {
                "input": {"format": _PCM, "turn_detection": {"type": "server_vad"}},
                "output": {"format": _PCM} | ({"voice": self.voice} if self.voice else {}),
            },
            "tools": [{"type": "function", **tool.declared} for tool in self.tools] or None,
        }
        return RealtimeSession(
            rate=_RATE,
            sees_tools=True,
            url=self.url or "https://api.openai.com/v1",
            key=self.key(),
            at_vendor=self.at_vendor,
            model=None if "://" in self.name else self.name,
            session=merged(session, self.session),
            greets=self.greets,
        )


@dataclass(kw_only=True)
class RealtimeSession(Connection):
    url: str
    key: str
    at_vendor: bool
    model: str | None
    session: dict[str, Any]
    greets: bool
    _socket: Any = None
    _item: Any = None
    _item_seconds: float = 0.0
    """The item whose audio came last, and how much of it has come."""
    _cut: Any = None
    """The item that the caller has interrupted. What still comes of it is dropped."""
    _called: set[Any] = field(default_factory=set)
    _responding: bool = False
    _open_tools: int = 0
    _has_results: bool = False

    async def open(self, line: CallLine) -> None:
        import openai

        url = urlsplit(self.url)
        # Left alone, the SDK would send any server what the environment holds for OpenAI.
        private: Any = {} if self.at_vendor else {"organization": "", "project": ""}
        client = openai.AsyncOpenAI(
            api_key=self.key,
            websocket_base_url=url._replace(
                scheme=url.scheme.replace("http", "ws"), query=""
            ).geturl(),
            base_url=url._replace(scheme=url.scheme.replace("ws", "http"), query="").geturl(),
            **private,
        )
        options: Any = sockets.OPTIONS | {
            "open_timeout": CONNECT_SECONDS,
            "proxy": None if on_own_machine(url.hostname) else True,
        }
        with sockets.connecting():
            self._socket = await client.realtime.connect(
                model=self.model or openai.omit,
                extra_query=dict(parse_qsl(url.query)),
                websocket_connection_options=options,
            ).enter()
        self._post(line, "session.update", session=self.session, event_id=_SETUP)
        if self.greets:
            self._post(line, "response.create")

    async def send(self, frame: Samples) -> None:
        await self._send("input_audio_buffer.append", audio=sockets.as_base64(as_pcm(frame)))

    async def listen(self, line: CallLine) -> None:
        from websockets.exceptions import ConnectionClosed

        try:
            while True:
                # Unparsed, since the SDK's types take longer than a frame has, and check nothing.
                self._take(sockets.read_json(await self._socket.recv_bytes()), line)
                await line.received()
        except ConnectionClosed as closed:
            code, reason = sockets.closing_code(closed)
        if code not in sockets.NORMAL_CLOSURES:
            raise Unscored(f"the service ended the call: {code} {reason}".strip())

    async def close(self) -> None:
        if self._socket:
            await self._socket.close()

    async def _send(self, kind: str, **fields: Any) -> None:
        await self._socket.send_raw(json.dumps({"type": kind, **fields}))

    def _post(self, line: CallLine, kind: str, **fields: Any) -> None:
        line.post(partial(self._send, kind, **fields))

    def _take(self, event: dict[str, Any], line: CallLine) -> None:
        match kind := event.get("type"):
            case "response.output_audio.delta" | "response.audio.delta":
                self._play(event, line)
            case "input_audio_buffer.speech_started":
                self._interrupt(line)
            case "response.created":
                self._responding = True
            case "response.function_call_arguments.done" if event.get("name"):
                self._call_tool(event, line)
            case "response.output_item.done" if dig(event, "item", "type") == "function_call":
                self._call_tool(event["item"], line)
            case "response.done":
                self._finish(event.get("response"), line)
            case "error":
                self._note_error(event.get("error"), line)
            case str() if kind in _TRANSCRIPTS and event.get("transcript"):
                line.note("transcript", str(event["transcript"]), role=_TRANSCRIPTS[kind])
            case str():
                pass
            case _:
                raise malformed("it has no type")

    def _play(self, event: dict[str, Any], line: CallLine) -> None:
        if len(data := sockets.read_base64(event.get("delta"))) % 2:
            raise malformed("its audio is not 16-bit samples")
        if (item := event.get("item_id")) != self._item:
            self._item, self._item_seconds = item, 0.0
        if item is None or item != self._cut:
            line.play(from_pcm(data), _RATE)
            self._item_seconds += len(data) / 2 / _RATE

    def _interrupt(self, line: CallLine) -> None:
        """The server stops making audio, and leaves the client to stop playing it."""
        if dig(self.session, "audio", "input", "turn_detection", "interrupt_response") is False:
            return
        if (unplayed := line.agent.end - line.clock) > 0:
            line.flush()
            played = max(round(1000 * (self._item_seconds - unplayed)), 0)
            self._cut = self._item
            fields = {"item_id": self._item, "content_index": 0, "audio_end_ms": played}
            self._post(line, "conversation.item.truncate", **fields)

    def _call_tool(self, call: dict[str, Any], line: CallLine) -> None:
        async def answer(name: str, arguments: Any) -> None:
            result = await tool_result(line, name, arguments)
            output = result if isinstance(result, str) else json.dumps(result)
            item = {"type": "function_call_output", "call_id": call_id, "output": output}
            self._post(line, "conversation.item.create", item=item)
            self._open_tools, self._has_results = self._open_tools - 1, True
            self._go_on(line)

        if (call_id := str(call.get("call_id"))) not in self._called:
            self._called.add(call_id)
            self._open_tools += 1
            line.start(answer(**read_tool_call({**call, "name": str(call.get("name"))})))

    def _go_on(self, line: CallLine) -> None:
        """A server refuses a new response while one is in progress."""
        if self._has_results and not (self._responding or self._open_tools):
            self._has_results = False
            self._post(line, "response.create")

    def _finish(self, response: Any, line: CallLine) -> None:
        self._responding, usage = False, dig(response, "usage")
        line.usage.update(
            token_usage(
                count(usage, "input_tokens"),
                count(usage, "input_token_details", "audio_tokens"),
                count(usage, "output_tokens"),
                count(usage, "output_token_details", "audio_tokens"),
            )
        )
        if dig(response, "status") == "failed":
            cause = dig(response, "status_details", "error", "message") or "no cause was given"
            raise Unscored(f"the service failed to respond: {cause}")
        for item in dig(response, "output") or []:
            if dig(item, "type") == "function_call":
                self._call_tool(item, line)
        self._go_on(line)

    def _note_error(self, error: Any, line: CallLine) -> None:
        message = str(dig(error, "message") or error)
        line.note("error", message)
        # Others, such as about a truncation, leave the session as it was meant to be.
        of_setup = dig(error, "event_id") == _SETUP or str(dig(error, "param")).startswith(
            "session"
        )
        if (
            of_setup
            or dig(error, "type") != "invalid_request_error"
            or "key" in str(dig(error, "code"))
        ):
            raise Unscored(f"the service reported an error: {message}")
