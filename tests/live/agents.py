"""Small agents whose delays are known, behind each protocol.

Run as a script, it serves one protocol: `agents.py twilio|realtime|gemini PORT [CERTIFICATE]`.
Each call's behaviour comes with the call, as parameters or instructions, and is logged to stdout.
"""

import asyncio
import base64
import io
import json
import math
import os
import ssl
import sys
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

SPEECH = Path(__file__).parents[2] / "voxcheck" / "live" / "rig.flac"
MU_LAW = {"format": "RAW", "subtype": "ULAW", "samplerate": 8000}


@cache
def speech(rate, seconds=None, side=0):
    """Speech with no pause in it, so that it is heard to stop when it is told to."""
    both, own = soundfile.read(SPEECH, dtype="float32")
    frames = both[: len(both) // 160 * 160, side].reshape(-1, 160)
    samples = soxr.resample(frames[frames.std(axis=1) > 0.015].ravel(), own, rate)
    return samples if seconds is None else np.resize(samples, round(seconds * rate))


def pcm(samples):
    return (samples * 32767).astype("<i2").tobytes()


def from_pcm(data):
    return np.frombuffer(data, "<i2") / 32768


def b64(data):
    return base64.b64encode(data).decode()


def log(**what):
    print(json.dumps(what), flush=True)


@dataclass
class Ear:
    """Hears the caller's frames, and says when to `stop` and when to `answer`."""

    rate: int
    delay: float = 0.5
    yields: float = 0.3
    """Below 0, it never does."""
    seconds: float = 1.5
    first: float = math.inf
    last: float = math.inf
    busy_until: float = 0

    @classmethod
    def of(cls, rate, given):
        return cls(
            rate, **{k: float(given[k]) for k in ("delay", "yields", "seconds") if k in given}
        )

    async def hear(self, samples):
        now, frame = time.monotonic(), len(samples) / self.rate
        if len(loud := np.flatnonzero(np.abs(samples) > 0.02)):
            if self.last == math.inf:
                self.first = now - frame + loud[0] / self.rate
            self.last = now - frame + loud[-1] / self.rate
        if self.yields >= 0 and now + frame > self.first + self.yields:
            await asyncio.sleep(self.first + self.yields - now)
            self.first, self.busy_until = math.inf, 0
            return "stop"
        if now + frame > self.last + self.delay:
            await asyncio.sleep(self.last + self.delay - now)
            self.first = self.last = math.inf
            if now > self.busy_until:
                self.busy_until = now + self.seconds
                return "answer"
        return None


async def function(frames, case, sample_rate):
    """A `python:` agent. The case's column `agent` has its behaviour."""
    given = case.tags.get("agent") or {}
    ear, mode = Ear.of(sample_rate, given), given.get("mode")
    heard = []
    if given.get("greets"):
        yield speech(sample_rate, ear.seconds)
    async for frame in frames:
        heard.append(frame.samples)
        action = await ear.hear(frame.samples)
        if action == "stop":
            yield "clear"
        elif action and mode == "raises":
            raise RuntimeError("no table")
        elif action and mode == "nonsense":
            yield {"tune": 3}
        elif action:
            for report in given.get("reports", ()):
                yield report
            yield speech(24000, ear.seconds), 24000
    log(id=case.id, quietest=float(min(np.std(frame) for frame in heard)))


async def twilio(socket):
    assert json.loads(await socket.recv())["event"] == "connected"
    start = json.loads(await socket.recv())
    given, sid = start["start"]["customParameters"], start["streamSid"]
    ear, mode, began = Ear.of(8000, given), given.get("mode"), time.monotonic()
    log(
        start=start,
        path=socket.request.path,
        signed=socket.request.headers.get("X-Twilio-Signature"),
    )

    async def send(event, **body):
        await socket.send(json.dumps({"event": event, "streamSid": sid, **body}))

    async def say(seconds, mark="said"):
        soundfile.write(data := io.BytesIO(), speech(8000, seconds), **MU_LAW)
        await send("media", media={"payload": b64(data.getvalue())})
        await send("mark", mark={"name": mark})

    if mode == "endless":
        await say(100)
    elif given.get("greets"):
        await say(ear.seconds)
    async for text in socket:
        message = json.loads(text)
        if message["event"] != "media" or message["media"]["chunk"] == "2":
            log(id=given.get("id"), at=time.monotonic() - began, clock=time.time(), **message)
        action = "answer" if message.get("dtmf", {}).get("digit") == "#" else None
        if message["event"] == "media":
            data = io.BytesIO(base64.b64decode(message["media"]["payload"]))
            action = await ear.hear(soundfile.read(data, channels=1, **MU_LAW)[0])
        if action is None or mode in ("silent", "endless"):
            continue
        if action == "stop":
            await send("clear")
        elif mode == "flood":
            for _ in range(1000):
                await say(10)
        elif mode == "chatter":
            while True:
                await send("media", media={"payload": ""})
        else:
            if "tool" in given:
                await send(
                    "mark", mark={"name": json.dumps({"tool_call": json.loads(given["tool"])})}
                )
            await say(ear.seconds)
            if mode == "malformed":
                await asyncio.sleep(0.5)
                await socket.send(given["message"].replace("SID", sid))
            elif mode == "hangs_up":
                await socket.close()
            elif mode == "drops":
                await asyncio.sleep(0.5)
                socket.transport.abort()
            elif mode == "dies":
                print("out of memory", flush=True)
                os._exit(9)


async def realtime(socket):
    async def send(kind, **fields):
        await socket.send(json.dumps({"type": kind, **fields}))

    async def say():
        item = os.urandom(4).hex()
        await send("response.created")
        for chunk in np.array_split(speech(24000, ear.seconds), 10):
            await send("response.output_audio.delta", item_id=item, delta=b64(pcm(chunk)))
        await send("response.output_audio_transcript.done", transcript="We are all ready.")
        usage = {"input_tokens": 30, "output_tokens": 20}
        await send("response.done", response={"status": "completed", "usage": usage})

    await send("session.created")
    session = json.loads(await socket.recv())["session"]
    given = json.loads(session["instructions"])
    ear, tool = Ear.of(24000, given), given.get("tool")
    log(session=session, path=socket.request.path, key=socket.request.headers["Authorization"])
    async for text in socket:
        event = json.loads(text)
        if event["type"] != "input_audio_buffer.append":
            log(**event)
            if event["type"] == "response.create":
                await say()
            continue
        action = await ear.hear(from_pcm(base64.b64decode(event["audio"])))
        if action == "stop":
            await send("input_audio_buffer.speech_started")
        elif action and given.get("mode") == "fails":
            details = {"error": {"message": "The server had an error"}}
            await send("response.done", response={"status": "failed", "status_details": details})
        elif action and tool:
            call = {"type": "function_call", "call_id": "c1", "name": tool["name"]}
            call["arguments"], tool = json.dumps(tool["arguments"]), None
            await send("response.created")
            await send("response.output_item.done", item=call)
            await send("response.done", response={"status": "completed", "output": [call]})
        elif action:
            await say()


async def gemini(socket):
    async def send(**content):
        await socket.send(json.dumps({"serverContent": content}))

    async def say():
        for chunk in np.array_split(speech(24000, ear.seconds), 10):
            audio = {"mimeType": "audio/pcm;rate=24000", "data": b64(pcm(chunk))}
            await send(modelTurn={"parts": [{"inlineData": audio}]})
        for piece in ("We are", " all ready."):
            await send(outputTranscription={"text": piece})
        await send(turnComplete=True)

    setup = json.loads(await socket.recv())["setup"]
    given = json.loads(setup["systemInstruction"]["parts"][0]["text"])
    ear, tool = Ear.of(16000, given), given.get("tool")
    log(setup=setup, key=socket.request.headers["x-goog-api-key"])
    await socket.send(json.dumps({"setupComplete": {}}))
    async for text in socket:
        ((kind, body),) = json.loads(text).items()
        if "audio" not in body:
            log(**{kind: body})
            await say()
            continue
        action = await ear.hear(from_pcm(base64.urlsafe_b64decode(body["audio"]["data"] + "==")))
        if action == "stop":
            await send(interrupted=True)
        elif action and given.get("mode") == "fails":
            await socket.close(1011, "Internal error")
        elif action and tool:
            call, tool = {"id": "c1", "name": tool["name"], "args": tool["arguments"]}, None
            await socket.send(json.dumps({"toolCall": {"functionCalls": [call]}}))
        elif action:
            await say()


async def serve(protocol, port, certificate=None):
    from websockets.asyncio.server import serve
    from websockets.exceptions import ConnectionClosed

    async def answer(socket):
        try:
            await globals()[protocol](socket)
        except ConnectionClosed:
            log(closed=True)

    context = certificate and ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    if context:
        context.load_cert_chain(certificate)
    async with serve(answer, "127.0.0.1", int(port), ssl=context, max_size=None) as server:
        print(f"serving {os.getpid()}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
