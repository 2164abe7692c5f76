"""A Pipecat bot that answers Twilio Media Streams, with local models and no key.

Silero hears when the caller speaks and Piper answers, each turn with the next of a few fixed lines.
Run it as `python pipecat_bot.py PORT`. With BARGE_IN=off it talks on when it is interrupted.
"""

import json
import os
import sys
from itertools import cycle
from pathlib import Path

import uvicorn
from fastapi import FastAPI, WebSocket
from huggingface_hub import hf_hub_download
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import TTSSpeakFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.audio.vad_processor import VADProcessor
from pipecat.serializers.twilio import TwilioFrameSerializer
from pipecat.services.piper.tts import PiperTTSService
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams, FastAPIWebsocketTransport
from pipecat.turns.user_start import VADUserTurnStartStrategy
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_processor import UserTurnProcessor
from pipecat.turns.user_turn_strategies import UserTurnStrategies
from pipecat.workers.runner import WorkerRunner

VOICE = "en_US-ljspeech-medium"
GREETING = "Hello, this is the Harbour Grill."
ANSWERS = (
    "Certainly, we have a table by the window at seven and one on the terrace at half past eight.",
    "Of course, I have changed that for you.",
)
VOICE_FILES = [
    Path(hf_hub_download("rhasspy/piper-voices", f"en/en_US/ljspeech/medium/{VOICE}{ending}"))
    for ending in (".onnx", ".onnx.json")
]

app = FastAPI()


@app.websocket("/ws")
async def answer(socket: WebSocket) -> None:
    await socket.accept()
    await socket.receive_text()
    start = json.loads(await socket.receive_text())
    # Left on, auto_hang_up would call Twilio's REST API.
    serializer = TwilioFrameSerializer(
        start["streamSid"], params=TwilioFrameSerializer.InputParams(auto_hang_up=False)
    )
    transport = FastAPIWebsocketTransport(
        socket,
        FastAPIWebsocketParams(
            audio_in_enabled=True, audio_out_enabled=True, serializer=serializer
        ),
    )
    barge_in = os.environ.get("BARGE_IN") != "off"
    turns = UserTurnProcessor(
        user_turn_strategies=UserTurnStrategies(
            start=[VADUserTurnStartStrategy(enable_interruptions=barge_in)],
            stop=[
                SpeechTimeoutUserTurnStopStrategy(
                    user_speech_timeout=0.4, wait_for_transcript=False
                )
            ],
        )
    )
    voice = PiperTTSService(
        download_dir=VOICE_FILES[0].parent, settings=PiperTTSService.Settings(voice=VOICE)
    )
    hearing = VADProcessor(vad_analyzer=SileroVADAnalyzer())
    worker = PipelineWorker(
        Pipeline([transport.input(), hearing, turns, voice, transport.output()]),
        params=PipelineParams(audio_in_sample_rate=8000, audio_out_sample_rate=8000),
        enable_rtvi=False,
    )
    answers = cycle(ANSWERS)

    @transport.event_handler("on_client_connected")
    async def greet(*_: object) -> None:
        await worker.queue_frame(TTSSpeakFrame(GREETING))

    @turns.event_handler("on_user_turn_stopped")
    async def reply(*_: object) -> None:
        await worker.queue_frame(TTSSpeakFrame(next(answers)))

    @transport.event_handler("on_client_disconnected")
    async def hang_up(*_: object) -> None:
        await worker.cancel()

    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    await runner.run()


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]))
