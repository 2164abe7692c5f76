"""What OpenAI and Gemini send and receive, behind one interface so that a test can run on both."""

import base64
import json

import numpy as np

from tests.services.server import KEY, Response
from voxcheck.audio.clip import Clip
from voxcheck.backends import make_backend
from voxcheck.core.chat import Chat, Message


def tone(hertz=220, seconds=0.3, rate=16_000):
    wave = np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
    return Clip((wave * 8000).astype(np.int16), rate)


def pitch(clip):
    spectrum = np.abs(np.fft.rfft(clip.mono()))
    return round(spectrum.argmax() / clip.seconds)


def asking(*parts, **more):
    return Chat((Message("user", parts),), **more)


def events(*items):
    """Server-sent events from JSON bodies, with any numbers between them as pauses."""
    chunks = (f"data: {json.dumps(i)}\n\n".encode() if isinstance(i, dict) else i for i in items)
    return Response(chunks=tuple(chunks), headers={"content-type": "text/event-stream"})


def pcm(clip):
    return clip.to_wav()[44:]


class Vendor:
    def spec(self, server, **settings):
        """A dummy key and a loopback address, so that no default credentials are sought."""
        return {"use": self.use, "base_url": server.url + self.root, "api_key": KEY, **settings}

    def backend(self, server, **settings):
        return make_backend(self.spec(server, **settings), Chat, None)

    def __repr__(self):
        return self.use.partition(":")[0]


class OpenAI(Vendor):
    use, root, key_variable = "openai:gpt-audio-1.5", "/v1", "OPENAI_API_KEY"

    def says(self, text, version="served-1", ending="stop", **message):
        choice = {"message": {"role": "assistant", "content": text, **message}}
        usage = {"prompt_tokens": 100, "completion_tokens": 10}
        usage["prompt_tokens_details"] = {"audio_tokens": 60}
        return {"model": version, "choices": [{**choice, "finish_reason": ending}], "usage": usage}

    def streams(self, *items):
        """Speech from clips at 24 kHz, with any numbers between them as pauses."""
        header = tone(rate=24_000).to_wav()[:40] + b"\xff" * 4
        chunks = (pcm(item) if isinstance(item, Clip) else item for item in items)
        return Response(chunks=(header, *chunks), headers={"content-type": "audio/wav"})

    def cut_off(self, text):
        return self.says(text, ending="length")

    def blocked(self):
        return self.says(None, ending="content_filter")

    def error(self, status, message, code=None, **headers):
        return Response({"error": {"message": message, "code": code}}, status, headers)

    def bad_key(self):
        return self.error(401, f"Incorrect API key provided: {KEY}", "invalid_api_key")

    def no_quota(self):
        return self.error(429, "You exceeded your current quota", "insufficient_quota")

    def busy(self, seconds):
        return self.error(429, "Rate limit reached", **{"retry-after": seconds})

    def key_in(self, received):
        return received.headers["authorization"].removeprefix("Bearer ")

    def pieces(self, received):
        """The texts and clips of a request, in order."""
        for message in received.json["messages"]:
            content = message["content"]
            for part in [{"text": content}] if isinstance(content, str) else content:
                data = part.get("input_audio", {}).get("data")
                yield Clip.from_bytes(base64.b64decode(data)) if data else part["text"]


class Gemini(Vendor):
    use, root, key_variable = "gemini:gemini-3.8-flash", "", "GEMINI_API_KEY"

    def says(self, text, version="served-1", ending="STOP", parts=()):
        content = {"role": "model", "parts": [*parts, *([{"text": text}] if text else [])]}
        usage = {"promptTokenCount": 100, "candidatesTokenCount": 4, "thoughtsTokenCount": 6}
        usage["promptTokensDetails"] = [{"modality": "AUDIO", "tokenCount": 60}]
        candidates = [{"content": content, "finishReason": ending}]
        return {"modelVersion": version, "candidates": candidates, "usageMetadata": usage}

    def streams(self, *items):
        def event(clip):
            data = base64.b64encode(pcm(clip)).decode()
            blob = {"mimeType": "audio/L16;codec=pcm;rate=24000", "data": data}
            return self.says(None, ending=None, parts=[{"inlineData": blob}])

        return events(*(event(i) if isinstance(i, Clip) else i for i in items), self.says(None))

    def cut_off(self, text):
        return self.says(text, ending="MAX_TOKENS")

    def blocked(self):
        return {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}

    def error(self, status, message, details=(), **headers):
        error = {"code": status, "message": message, "details": list(details)}
        return Response({"error": error}, status, headers)

    def bad_key(self):
        return self.error(400, f"API key not valid: {KEY}", [{"reason": "API_KEY_INVALID"}])

    def no_quota(self):
        return self.error(429, "Quota exceeded for metric: requests, limit: 0", [_delay(5)])

    def busy(self, seconds):
        return self.error(429, "Quota exceeded, limit: 10", [_delay(seconds - 1)])

    def key_in(self, received):
        return received.headers["x-goog-api-key"]

    def pieces(self, received):
        body = received.json
        for content in [body.get("systemInstruction", {"parts": []}), *body["contents"]]:
            for part in content["parts"]:
                data = part.get("inlineData", {}).get("data")
                yield Clip.from_bytes(base64.urlsafe_b64decode(data)) if data else part["text"]


def _delay(seconds):
    return {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{seconds}s"}


OPENAI, GEMINI = OpenAI(), Gemini()
VENDORS = [OPENAI, GEMINI]
