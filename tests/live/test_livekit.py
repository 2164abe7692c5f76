"""Against a stand-in for LiveKit's console mode. `make call AGENT=livekit` runs the real one."""

import sys

import pytest

from tests.live import calling
from tests.live.calling import INTERRUPT, SAY, events, logged, measured

CONSOLE = """
import asyncio, sys
import agents
from livekit.protocol.agent_pb.agent_session import AgentSessionMessage as Message

async def main():
    assert sys.argv[1:4] == ["-m", "livekit.agents", "console"]
    reader, writer = await asyncio.open_connection(*sys.argv[-1].split(":"))
    ear = agents.Ear(48000)

    def send(**fields):
        data = Message(**fields).SerializeToString()
        writer.write(len(data).to_bytes(4) + data)

    while True:
        size = int.from_bytes(await reader.readexactly(4))
        message = Message.FromString(await reader.readexactly(size))
        if message.WhichOneof("message") != "audio_input":
            agents.log(got=message.WhichOneof("message"))
        elif (action := await ear.hear(agents.from_pcm(message.audio_input.data))) == "stop":
            send(audio_playback_clear={})
        elif action:
            call = {"name": "book", "arguments": '{"guests": 5}', "call_id": "1"}
            output = {"call_id": "1", "output": "ok"}
            done = {"function_calls": [call], "function_call_outputs": [output]}
            send(event={"function_tools_executed": done})
            data = agents.pcm(agents.speech(48000, 1.5))
            send(audio_output={"data": data, "sample_rate": 48000, "num_channels": 1})
            send(audio_playback_flush={})

asyncio.run(main())
"""


def test_console_mode(project):
    project.write("agent.py", "")
    project.write("python", f"#!{sys.executable}\n{CONSOLE}").chmod(0o755)
    model = {"use": "livekit:agent.py", "python": "./python"}
    calling.write(project, model, {"one": {"script": [SAY, INTERRUPT]}})
    case = calling.run(project).passed().case("one")
    assert measured(case, "response_latency") == pytest.approx([0.5, 0.5], abs=0.12)
    assert measured(case, "time_to_yield") == pytest.approx([0.3], abs=0.12)
    assert events(case, "tool_call")[0]["data"] == {"arguments": {"guests": 5}, "result": "ok"}
    # Of its two answers, only the second was played to its end.
    assert logged(case) == [{"got": "audio_playback_finished"}]
    assert calling.processes_in(project.path) == {}
