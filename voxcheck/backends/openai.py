"""`openai:MODEL`: OpenAI, or with `base_url` a compatible server such as vLLM or llama.cpp."""

import base64
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

from pydantic import Field, JsonValue

from voxcheck.audio.clip import Clip
from voxcheck.backends.chat.limits import Limits, family_limits, family_window
from voxcheck.backends.chat.service import Service
from voxcheck.backends.chat.wire import (
    audio_from,
    count,
    dig,
    inline_megabytes,
    json_from,
    token_usage,
    wav_for,
    wav_megabytes,
)
from voxcheck.core.chat import Chat, Flaw, Message, Said, said, with_tool_calls
from voxcheck.core.errors import Fatal, Outage, Unscored, needs_extra
from voxcheck.core.language import language_code
from voxcheck.core.requests import Reply, Request, Speak, Transcribe
from voxcheck.core.stream import AudioStream

_FLAWS: dict[str, Flaw] = {"length": "cut off", "content_filter": "blocked"}
_ENDINGS = (None, "", "stop", "eos", "eos_token", "end_turn", "stop_sequence", "tool_calls")
_BLOCKED = ("content_filter", "content_policy_violation", "invalid_prompt")
_VENDORS_OWN = re.compile(r"(.*/)?(gpt-(?!oss)|o\d|gemini)")
_NEEDS_AUDIO = re.compile(r"gpt.*audio")
"""These reject a request that has no audio in it and asks for none."""
_SPEECH_CLOSES = "OpenAI closes its /audio/speech on 2027-01-06. Use base_url for another server"
_DEFAULT_VOICE = "alloy"
_MOST_CHARACTERS = 4096
_PCM_RATE = 24_000


class OpenAI(Service):
    """A judge, an assistant, a transcriber or a synthesiser, as the task requires."""

    serves = (Chat, Transcribe, Speak)
    domain = "openai.com"
    key_variables = ("OPENAI_API_KEY",)

    max_request_mb: float = Field(default=25, gt=0)
    """The largest request that is sent, in megabytes."""
    audio_part: Literal["input_audio", "audio_url"] = "input_audio"
    """How a clip is sent. Older SGLang servers take only `audio_url`."""
    structured: bool = False
    """Whether the server enforces the answer's schema. OpenAI's audio models cannot."""
    reasoning_effort: str | None = None
    """Passed to the service with each chat request."""
    speed: float | None = Field(default=None, ge=0.25, le=4)
    """The speaking speed, passed to the service with each TTS request."""
    extra_body: dict[str, JsonValue] | None = None
    """More fields for each request, such as vLLM's `chat_template_kwargs`."""

    def url_variable(self) -> str:
        return "OPENAI_BASE_URL"

    def known_limits(self) -> Limits:
        return family_limits(self.name)

    def window(self) -> float | None:
        return family_window(self.name)

    def admit(self, request: Request) -> None:
        super().admit(request)
        if isinstance(request, Chat):
            self.admit_size(inline_megabytes(request.pieces()))
            if Chat(tuple(each for each in request.messages if each.role != "user")).clips():
                raise Unscored(f"{self.label} hears only the user. Give the other turns as text")
        elif isinstance(request, Transcribe):
            self.admit_size(wav_megabytes(request.clip))
            if self.max_clip_seconds and request.clip.seconds > self.max_clip_seconds:
                raise Unscored(
                    f"the clip lasts {request.clip.seconds:.2f} s, and max_clip_seconds of "
                    f"{self.label} is {self.max_clip_seconds:g}. Use shorter clips"
                )
        elif isinstance(request, Speak) and self.at_vendor and len(request.text) > _MOST_CHARACTERS:
            raise Unscored(f"{self.label} speaks {_MOST_CHARACTERS} characters. Split the turn")

    def load(self) -> None:
        super().load()
        # The SDK imports each resource on first use, which many threads must not do at once.
        self._client.chat.completions.with_streaming_response  # noqa: B018

    def answer(self, request: Chat | Transcribe | Speak) -> Reply:
        if isinstance(request, Transcribe):
            return self._transcribe(request)
        if isinstance(request, Chat):
            return self._chat(request)
        try:
            return self._speak(request)
        except Fatal as error:
            raise Fatal(f"{error}. {_SPEECH_CLOSES}") if self.at_vendor else error from None

    def _chat(self, chat: Chat) -> Reply:
        # A judge on the user's own server decodes greedily. Some vendors' models refuse to.
        greedy = (
            chat.schema is not None and not self.at_vendor and not _VENDORS_OWN.match(self.name)
        )
        options: dict[str, Any] = {
            "temperature": 0 if greedy and self.temperature is None else self.temperature,
            "max_completion_tokens" if self.at_vendor else "max_tokens": self.max_tokens,
            "seed": self.seed,
            "reasoning_effort": self.reasoning_effort,
        }
        if chat.schema is not None and self.structured:
            shape = {"name": "answer", "schema": chat.schema, "strict": True}
            options["response_format"] = {"type": "json_schema", "json_schema": shape}
        if chat.tools:
            options["tools"] = [{"type": "function", "function": tool} for tool in chat.tools]
        if chat.spoken or (_NEEDS_AUDIO.search(self.name) and not chat.clips()):
            options["modalities"] = ["text", "audio"]
            options["audio"] = {"voice": self.voice or _DEFAULT_VOICE, "format": "wav"}
        if streamed := chat.spoken and chat.stream:
            options["audio"]["format"] = "pcm16"  # the only one that can be streamed
            options |= {"stream": True, "stream_options": {"include_usage": True}}
        messages = [self._message(message) for message in self.messages(chat)]
        try:
            # As an extra field, the messages skip a conversion that doubles the SDK's CPU time.
            chats, extra = self._client.chat.completions, {"messages": messages}
            with self._open(chats, extra, messages=[], **options) as response:
                read = self._gathered if streamed else self._whole
                body, speech = read(response, chat.spoken)
        except _Blocked as blocked:
            return Reply(said(flaw="blocked", detail=str(blocked)))
        usage = token_usage(
            count(body, "usage", "prompt_tokens"),
            count(body, "usage", "prompt_tokens_details", "audio_tokens"),
            count(body, "usage", "completion_tokens"),
            count(body, "usage", "completion_tokens_details", "audio_tokens"),
        )
        answer = _said(dig(body, "choices", 0), speech.value, chat.spoken)
        if chat.tools and not streamed:
            calls = dig(body, "choices", 0, "message", "tool_calls")
            answer = with_tool_calls(answer, calls or [])
        return replace(speech, value=answer, version=_version(body), usage=usage)

    def _whole(self, response: Any, spoken: bool) -> tuple[dict[str, Any], Reply]:
        """vLLM-Omni gives the text and the audio as two choices, where OpenAI gives one."""
        body = self._json(response)
        choices = body["choices"] if isinstance(body.get("choices"), list) else []
        sounds = (dig(choice, "message", "audio", "data") for choice in choices)
        data = next(filter(None, sounds), None) if spoken else None
        body["choices"] = sorted(choices, key=lambda choice: bool(dig(choice, "message", "audio")))
        return body, audio_from([(base64.b64decode(data), None)]) if data else Reply(None)

    def _gathered(self, response: Any, spoken: bool) -> tuple[dict[str, Any], Reply]:
        """A stream of events as the body of a whole reply, and its audio."""
        message = {"content": "", "refusal": ""}
        choice: dict[str, Any] = {"message": message}
        body: dict[str, Any] = {}
        stream = AudioStream()
        if "event-stream" not in response.headers.get("content-type", ""):
            return self._whole(response, spoken)
        for line in response.iter_lines():
            if line.startswith("data:") and (data := line[5:].strip()) != "[DONE]":
                event = self._json(response, data)
                body |= {name: each for name, each in event.items() if each}
                delta = dig(event, "choices", 0, "delta")
                if event.get("modality") == "audio":  # vLLM-Omni sends it in place of the text
                    delta = {"audio": dig(delta, "audio") or {"data": dig(delta, "content")}}
                stream.add(base64.b64decode(dig(delta, "audio", "data") or ""), _PCM_RATE)
                message["content"] += (
                    dig(delta, "content") or dig(delta, "audio", "transcript") or ""
                )
                message["refusal"] += dig(delta, "refusal") or ""
                if choice.get("finish_reason") in _ENDINGS:  # the audio may end well after a cut
                    choice["finish_reason"] = dig(event, "choices", 0, "finish_reason")
        return {**body, "choices": [choice]}, stream.finish() if stream else Reply(None)

    def _message(self, message: Message) -> dict[str, Any]:
        pieces = message.plain()
        if all(isinstance(piece, str) for piece in pieces):  # some servers take no list of parts
            return {"role": message.role, "content": "".join(map(str, pieces))}
        return {"role": message.role, "content": [self._part(piece) for piece in pieces]}

    def _part(self, piece: str | Clip) -> dict[str, Any]:
        if isinstance(piece, str):
            return {"type": "text", "text": piece}
        data = base64.b64encode(wav_for(piece)).decode()
        if self.audio_part == "audio_url":
            return {"type": "audio_url", "audio_url": {"url": f"data:audio/wav;base64,{data}"}}
        return {"type": "input_audio", "input_audio": {"data": data, "format": "wav"}}

    def _transcribe(self, request: Transcribe) -> Reply:
        # It takes ISO 639-1, which has no Cantonese. Servers of Whisper take `yue` as well.
        language = request.language
        if language and (self.at_vendor or language != "yue"):
            language = language_code(language)
        options: dict[str, Any] = {"language": language, "temperature": self.temperature}
        if language and self.name.startswith("gpt-transcribe"):
            options["languages"] = [options.pop("language")]
        options |= {"file": ("clip.wav", wav_for(request.clip), "audio/wav")}
        with self._open(
            self._client.audio.transcriptions, response_format="json", **options
        ) as sent:
            body = self._json(sent)
        if not isinstance(text := body.get("text"), str):
            raise Outage("the response holds no transcript")
        usage = token_usage(
            count(body, "usage", "input_tokens"),
            count(body, "usage", "input_token_details", "audio_tokens"),
            count(body, "usage", "output_tokens"),
            0,
        )
        seconds = count(body, "usage", "seconds") or request.clip.seconds
        return Reply(text.strip(), _version(body), usage or {"seconds": seconds})

    def _speak(self, request: Speak) -> Reply:
        with self._open(
            self._client.audio.speech,
            input=request.text,
            voice=self.voice_for(request) or _DEFAULT_VOICE,
            response_format="wav",
            speed=self.speed,
            instructions=self.style,
        ) as response:
            kind = response.headers.get("content-type", "")
            if "json" in kind or "html" in kind:
                self._json(response)  # an error or a proxy's page, which is no fault of the model
            rate = _PCM_RATE if "pcm" in kind else None
            speech = audio_from((chunk, rate) for chunk in response.iter_bytes())
        return replace(speech, usage={"characters": len(request.text)})

    @contextmanager
    def _open(self, resource: Any, extra: Any = None, /, **fields: Any) -> Iterator[Any]:
        """The raw response, still unread. The SDK's own parsing validates nothing."""
        import httpx2
        import openai

        extra = {**(self.extra_body or {}), **(extra or {})}
        given = {name: value for name, value in fields.items() if value is not None}
        create = resource.with_streaming_response.create
        try:
            with create(model=self.name, extra_body=extra or None, **given) as response:
                yield response.http_response
        except openai.APIStatusError as error:
            if error.status_code == 400 and error.code in _BLOCKED:
                raise _Blocked(f"{error.code}: {dig(error.body, 'message')}") from None
            raise self.failure(error.status_code, error.body, error.response.headers) from None
        except (openai.APIConnectionError, httpx2.RequestError) as error:
            raise self.unreachable(error.__cause__ or error) from None

    def _json(self, response: Any, event: str | None = None) -> dict[str, Any]:
        body = json_from(event or response.read().decode(errors="replace"))
        if body.get("error"):  # gateways report a failure upstream with a status of 200
            status = int(count(body, "error", "code"))
            raise self.failure(status if 400 <= status < 600 else 502, body, response.headers)
        return body

    @cached_property
    def _client(self) -> Any:
        with needs_extra("openai", "openai:"):
            import openai
        key = self.key()
        # Left alone, the SDK would add what the environment holds for OpenAI to any server's calls.
        private: dict[str, Any] = {
            "Authorization": f"Bearer {key}",
            "OpenAI-Organization": openai.omit,
            "OpenAI-Project": openai.omit,
        }
        return openai.OpenAI(
            api_key=key,
            base_url=self.url or "https://api.openai.com/v1",
            default_headers=None if self.base_url is None or self.at_vendor else private,
            timeout=self.timeout,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )


class _Blocked(Unscored):
    """The service would not pass the prompt to its model."""


def _version(body: dict[str, Any]) -> str | None:
    # `transformers serve` adds the branch to the name that it was asked for, which says no more.
    return str(body.get("model") or "").removesuffix("@main") or None


def _said(choice: Any, audio: Clip | None, spoken: bool) -> Said:
    message, ending = dig(choice, "message"), dig(choice, "finish_reason")
    if refusal := dig(message, "refusal"):
        return said(str(refusal), flaw="refused")
    if ending in ("error", "abort"):
        raise Outage(f"the server gave up on the reply ({ending})")
    content = dig(message, "content") or dig(message, "audio", "transcript") or ""
    if isinstance(content, list):
        content = "".join(
            dig(part, "text") or "" for part in content if dig(part, "type") == "text"
        )
    if ending not in _ENDINGS:
        return said(str(content), audio, _FLAWS.get(ending, "cut off"), str(ending))
    if spoken and audio is None:
        return said(str(content), flaw="empty", detail="no audio")
    return said(str(content), audio)
