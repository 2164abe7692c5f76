"""`twilio:ws://...`: an agent built for Twilio Media Streams. voxcheck acts as Twilio."""

import hmac
import io
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import soundfile

from voxcheck.audio.codec import Samples
from voxcheck.backends.chat.account import is_address
from voxcheck.backends.chat.secrets import SECRET_NAME, public_sockets, socket_secrets
from voxcheck.backends.chat.wire import dig
from voxcheck.core.case import as_text
from voxcheck.core.errors import Crash, InputError
from voxcheck.live import sockets
from voxcheck.live.line import FRAME, CallLine, Connection, malformed
from voxcheck.live.reports import note_report
from voxcheck.live.transport import CONNECT_SECONDS, PORT, Dial, Transport, expanded, on_own_machine

_RATE = 8000
_MU_LAW: dict[str, Any] = {"format": "RAW", "subtype": "ULAW", "samplerate": _RATE}


class Twilio(Transport):
    """An agent that answers Twilio Media Streams at this address."""

    modules = ("websockets.asyncio.client",)

    parameters: dict[str, Any] = {}  # noqa: RUF012  (pydantic copies it)
    """The stream's `customParameters`. A case's `parameters` column adds to them."""
    auth_token_env: str | None = None
    """The environment variable with a token for `X-Twilio-Signature`, if the agent checks it."""
    reports_tools: bool = False
    """Whether the agent reports each of its tool calls, so that no report means no call."""

    @property
    def label(self) -> str:
        return f"twilio:{public_sockets(self.name)}"

    def shaping_settings(self) -> dict[str, Any]:
        return super().shaping_settings() | {"name": public_sockets(self.name)}

    def check(self) -> None:
        super().check()
        if PORT in self.name and not self.start:
            raise InputError(f"{PORT} is the port that `start` is given. Add start, or a port")
        if "${" not in self.name and not is_address(self.with_port(self.name, 1), ("ws", "wss")):
            raise InputError("it names no WebSocket. Write twilio:ws://HOST:PORT/PATH")

    def address(self) -> tuple[str, int]:
        url = urlsplit(self._url)
        return url.hostname or "", url.port or (443 if url.scheme == "wss" else 80)

    def secrets(self) -> Iterable[str]:
        named = (v for name, v in self._parameters({}).items() if SECRET_NAME.search(name))
        return (*super().secrets(), *socket_secrets(self._url), *named)

    def connection(self, dial: Dial) -> Connection:
        headers = {}
        if self.auth_token_env:
            token = expanded(f"${{{self.auth_token_env}}}").encode()
            signature = hmac.digest(token, self._url.encode(), "sha1")
            headers["X-Twilio-Signature"] = sockets.as_base64(signature)
        return MediaStream(
            rate=_RATE,
            sends_keys=True,
            sees_tools=self.reports_tools,
            url=self._url,
            headers=headers,
            parameters=self._parameters(dial.case.structure("parameters") or {}),
        )

    @property
    def _url(self) -> str:
        return self.with_port(expanded(self.name))

    def _parameters(self, own: Mapping[str, Any]) -> dict[str, str]:
        """Twilio passes each as text."""
        suites = {name: expanded(as_text(value)) for name, value in self.parameters.items()}
        return suites | {name: as_text(value) for name, value in own.items()}


def _sid(prefix: str) -> str:
    return prefix + os.urandom(16).hex()


@dataclass(kw_only=True)
class MediaStream(Connection):
    url: str
    headers: dict[str, str]
    parameters: dict[str, str]
    _stream: str = field(default_factory=lambda: _sid("MZ"))
    _ids: dict[str, str] = field(
        default_factory=lambda: {"accountSid": _sid("AC"), "callSid": _sid("CA")}
    )
    _socket: Any = None
    _sequence: int = 0
    _chunk: int = 0

    async def open(self, line: CallLine) -> None:
        from websockets.asyncio.client import connect

        connecting: Any = connect(
            self.url,
            additional_headers=self.headers,
            open_timeout=CONNECT_SECONDS,
            ping_interval=None,
            proxy=None if on_own_machine(urlsplit(self.url).hostname) else True,
            **sockets.OPTIONS,
        )
        # A redirect would take the call, and its signature, to a host that the suite never named.
        connecting.process_redirect = lambda error: error
        with sockets.connecting():
            self._socket = await connecting
        connected = {"event": "connected", "protocol": "Call", "version": "1.0.0"}
        start = {
            **self._ids,
            "streamSid": self._stream,
            "tracks": ["inbound"],
            "customParameters": self.parameters,
            "mediaFormat": {"encoding": "audio/x-mulaw", "sampleRate": _RATE, "channels": 1},
        }
        line.post(partial(self._socket.send, json.dumps(connected)))
        line.post(partial(self._send, "start", start))

    async def send(self, frame: Samples) -> None:
        soundfile.write(data := io.BytesIO(), frame.clip(-1, 32767 / 32768), **_MU_LAW)
        self._chunk += 1
        media = {
            "track": "inbound",
            "chunk": str(self._chunk),
            "timestamp": str(round((self._chunk - 1) * FRAME * 1000)),
            "payload": sockets.as_base64(data.getvalue()),
        }
        await self._send("media", media)

    async def press(self, key: str) -> None:
        await self._send("dtmf", {"track": "inbound_track", "digit": key})

    async def listen(self, line: CallLine) -> None:
        from websockets.exceptions import ConnectionClosed

        try:
            while True:
                self._take(await self._socket.recv(), line)
                await line.received()
        except ConnectionClosed as closed:
            code, reason = sockets.closing_code(closed)
        if code not in sockets.NORMAL_CLOSURES:
            raise Crash(f"it hung up with an error: {code} {reason}".strip())

    async def close(self) -> None:
        if self._socket:
            with suppress(Exception):
                await self._send("stop", self._ids)
            await self._socket.close()

    async def _send(self, event: str, body: Mapping[str, Any]) -> None:
        self._sequence += 1
        message = {"sequenceNumber": str(self._sequence), event: body, "streamSid": self._stream}
        await self._socket.send(json.dumps({"event": event, **message}))

    def _take(self, text: str | bytes, line: CallLine) -> None:
        if isinstance(text, bytes):
            raise malformed("it is binary, and Twilio takes only JSON text")
        message = sockets.read_json(text)
        if (event := message.get("event")) not in ("media", "mark", "clear"):
            raise malformed(f"its event is {event!r:.40}, and Twilio takes media, mark and clear")
        if message.get("streamSid") != self._stream:
            raise malformed(f"its {event} lacks this call's streamSid, so Twilio would drop it")
        if event == "clear":
            line.flush()
        elif event == "mark":
            if not isinstance(name := dig(message, "mark", "name"), str):
                raise malformed("its mark has no name")
            line.agent.when_played(lambda: line.post(partial(self._send, "mark", {"name": name})))
            with suppress(ValueError):  # most names are only names
                note_report(json.loads(name), line)
        elif data := sockets.read_base64(dig(message, "media", "payload")):
            if data[:4] == b"RIFF" and data[8:12] == b"WAVE":
                raise malformed("its audio has a WAV header, and Twilio takes bare mu-law")
            samples, _ = soundfile.read(io.BytesIO(data), channels=1, dtype="float32", **_MU_LAW)
            line.play(samples, _RATE)
