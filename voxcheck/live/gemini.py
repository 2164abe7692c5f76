"""`gemini-live:MODEL`: the Gemini API's Live models."""

import asyncio
import re
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from voxcheck.audio.codec import Samples
from voxcheck.backends.chat.wire import token_usage
from voxcheck.backends.gemini import declaration
from voxcheck.core.call import AGENT, CALLER
from voxcheck.core.errors import Fatal, Unscored
from voxcheck.core.timeline import CallEvent
from voxcheck.live import sockets
from voxcheck.live.hosted import HostedAgent, merged
from voxcheck.live.line import CallLine, Connection, as_pcm, from_pcm, malformed
from voxcheck.live.reports import tool_result
from voxcheck.live.transport import CONNECT_SECONDS, Dial, on_own_machine

_RATE, _USUAL_OUTPUT_RATE = 16_000, 24_000
_DROPPED = 1006
_OPENING = "(The call has just been connected.)"


class GeminiLive(HostedAgent):
    """A Live model with the suite's instructions and tools. The service detects the turns."""

    modules = ("google.genai", "websockets.asyncio.client")
    domain = "googleapis.com"
    key_variables = ("GOOGLE_API_KEY", "GEMINI_API_KEY")

    @property
    def label(self) -> str:
        return super().label.replace("geminilive", "gemini-live", 1)

    def url_variable(self) -> str:
        return "GOOGLE_GEMINI_BASE_URL"

    def connection(self, dial: Dial) -> Connection:
        declared = [declaration(tool.declared) for tool in self.tools]
        voice = {"voice_config": {"prebuilt_voice_config": {"voice_name": self.voice}}}
        config = {
            "response_modalities": ["AUDIO"],
            "system_instruction": self.instructions_for(dial),
            "speech_config": voice if self.voice else None,
            "tools": [{"function_declarations": declared}] if declared else None,
            "input_audio_transcription": {},
            "output_audio_transcription": {},
        }
        return LiveSession(
            rate=_RATE,
            sees_tools=True,
            url=self.url,
            key=self.key(),
            model=self.name,
            config=merged(config, self.session),
            greets=self.greets,
        )


@dataclass(kw_only=True)
class LiveSession(Connection):
    url: str | None
    key: str
    model: str
    config: dict[str, Any]
    greets: bool
    _stack: AsyncExitStack = field(default_factory=AsyncExitStack)
    _session: Any = None
    _line: CallLine | None = None
    _said: dict[str, tuple[float, str]] = field(default_factory=dict)
    """For each role, when its transcript began to come, and the pieces so far."""

    async def open(self, line: CallLine) -> None:
        from google import genai
        from google.genai.errors import APIError

        own = on_own_machine(urlsplit(self.url or "").hostname)
        options: Any = {
            "base_url": self.url,
            "async_client_args": sockets.OPTIONS | ({"proxy": None} if own else {}),
        }
        client = genai.Client(vertexai=False, api_key=self.key, http_options=options)
        config: Any = self.config
        try:
            with sockets.connecting():
                async with asyncio.timeout(CONNECT_SECONDS):
                    connecting = client.aio.live.connect(model=self.model, config=config)
                    self._session = await self._stack.enter_async_context(connecting)
        except APIError as error:
            raise Unscored(f"the service refused the session: {error}") from None
        except ValueError as error:
            raise Fatal(f"the SDK does not take these settings. Change them ({error})") from None
        self._line = line
        if self.greets:
            line.post(partial(self._session.send_realtime_input, text=_OPENING))

    async def send(self, frame: Samples) -> None:
        audio = {"data": as_pcm(frame), "mime_type": f"audio/pcm;rate={_RATE}"}
        await self._session.send_realtime_input(audio=audio)

    async def listen(self, line: CallLine) -> None:
        from google.genai.errors import APIError

        try:
            while True:
                async for message in self._session.receive():  # which ends with each turn
                    self._take(message, line)
                    await line.received()
        except APIError as error:
            if error.code == _DROPPED:
                raise Unscored("the connection was dropped") from None
            if error.code not in sockets.NORMAL_CLOSURES:
                raise Unscored(f"the service ended the call: {error}") from None
        except (ValueError, TypeError, AttributeError) as error:
            raise malformed(error) from None

    async def close(self) -> None:
        if self._line:
            self._note_transcripts(self._line)
        await self._stack.aclose()

    def _take(self, message: Any, line: CallLine) -> None:
        if message.tool_call:
            line.start(self._call_tools(message.tool_call.function_calls or [], line))
        if usage := message.usage_metadata:
            read, written = usage.prompt_token_count or 0, usage.response_token_count or 0
            heard, spoken = map(
                _audio, (usage.prompt_tokens_details, usage.response_tokens_details)
            )
            line.usage.update(token_usage(read, heard, written, spoken))
        if (content := message.server_content) is None:
            return
        if content.interrupted:
            line.flush()
        for part in (content.model_turn and content.model_turn.parts) or []:
            if (blob := part.inline_data) and blob.data:
                rate = re.search(r"rate=([1-9]\d{3,4})\b", blob.mime_type or "")
                line.play(from_pcm(blob.data), int(rate[1]) if rate else _USUAL_OUTPUT_RATE)
        pieces = {CALLER: content.input_transcription, AGENT: content.output_transcription}
        for role, piece in pieces.items():
            if piece and piece.text:
                start, text = self._said.get(role, (round(line.clock, 3), ""))
                self._said[role] = start, text + piece.text
        if content.turn_complete or content.interrupted:
            self._note_transcripts(line)

    def _note_transcripts(self, line: CallLine) -> None:
        for role, (start, text) in self._said.items():
            line.add(CallEvent("transcript", start, text=text.strip(), data={"role": role}))
        self._said.clear()

    async def _call_tools(self, calls: list[Any], line: CallLine) -> None:
        results = await asyncio.gather(*(tool_result(line, c.name, c.args or {}) for c in calls))
        responses = [
            {"id": c.id, "name": c.name, "response": r if isinstance(r, dict) else {"output": r}}
            for c, r in zip(calls, results, strict=True)
        ]
        line.post(partial(self._session.send_tool_response, function_responses=responses))


def _audio(details: Any) -> float:
    return sum(each.token_count or 0 for each in details or [] if each.modality == "AUDIO")
