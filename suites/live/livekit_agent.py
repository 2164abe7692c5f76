"""A LiveKit agent with local models and no key.

LiveKit's own VAD hears when the caller speaks and Piper answers. In place of a language model it
has a few fixed lines, and one call to a tool. With BARGE_IN=off it talks on when it is interrupted.
"""

import asyncio
import json
import os
from itertools import count

from huggingface_hub import hf_hub_download
from livekit.agents import (
    DEFAULT_API_CONNECT_OPTIONS,
    Agent,
    AgentServer,
    AgentSession,
    JobContext,
    function_tool,
    inference,
    llm,
    tts,
)
from piper import PiperVoice

GREETING = "Hello, this is the Harbour Grill."
OFFER = (
    "Certainly, we have a table by the window at seven and one on the terrace at half past eight."
)
BOOKED = "Of course, I have booked that for you."
VOICE = PiperVoice.load(
    *(
        hf_hub_download("rhasspy/piper-voices", f"en/en_US/ljspeech/medium/{name}")
        for name in ("en_US-ljspeech-medium.onnx", "en_US-ljspeech-medium.onnx.json")
    )
)


class Piper(tts.TTS):
    def __init__(self):
        super().__init__(
            capabilities=tts.TTSCapabilities(streaming=False),
            sample_rate=VOICE.config.sample_rate,
            num_channels=1,
        )

    def synthesize(self, text, *, conn_options=DEFAULT_API_CONNECT_OPTIONS):
        return Sentence(tts=self, input_text=text, conn_options=conn_options)


class Sentence(tts.ChunkedStream):
    async def _run(self, output):
        rate = VOICE.config.sample_rate
        output.initialize(request_id="", sample_rate=rate, num_channels=1, mime_type="audio/pcm")
        for chunk in await asyncio.to_thread(lambda: list(VOICE.synthesize(self.input_text))):
            output.push(chunk.audio_int16_bytes)


class FixedLines(llm.LLM):
    def __init__(self):
        super().__init__()
        self.replies = count()

    def chat(self, *, chat_ctx, tools=None, conn_options=DEFAULT_API_CONNECT_OPTIONS, **_):
        return Reply(self, chat_ctx=chat_ctx, tools=tools or [], conn_options=conn_options)


class Reply(llm.LLMStream):
    async def _run(self):
        number = next(self._llm.replies)
        delta = llm.ChoiceDelta(role="assistant", content=BOOKED if number else OFFER)
        if number == 1:
            call = llm.FunctionToolCall(
                name="book", arguments=json.dumps({"guests": 5}), call_id="1"
            )
            delta = llm.ChoiceDelta(role="assistant", tool_calls=[call])
        self._event_ch.send_nowait(llm.ChatChunk(id=str(number), delta=delta))


@function_tool
async def book(guests: int) -> str:
    """Book a table."""
    return f"booked for {guests}"


server = AgentServer(host="127.0.0.1", port=0)


@server.rtc_session()
async def answer(context: JobContext):
    session = AgentSession(
        vad=inference.VAD(),
        llm=FixedLines(),
        tts=Piper(),
        aec_warmup_duration=0,
        turn_handling={
            "turn_detection": "vad",
            "interruption": {
                "enabled": os.environ.get("BARGE_IN") != "off",
                "mode": "vad",
                "min_duration": 0.3,
                "resume_false_interruption": False,
            },
        },
    )

    await session.start(Agent(instructions="Take bookings.", tools=[book]), room=context.room)
    session.say(GREETING)
