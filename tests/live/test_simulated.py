"""A chat model as the caller, and what the agent did in its call."""

import time

import pytest
import yaml

from tests.live import calling
from tests.live.calling import SAY, events, measured
from tests.services.vendors import OPENAI

HELPERS = """
import agents

def voice(text):
    return agents.speech(16000, side=1), 16000

def state(case):
    return {"guests": 2}
"""
BOOKS = {"seconds": 1, "reports": [{"tool_call": {"name": "book"}}, {"transcript": "Booked <b>"}]}


def test_a_simulated_call_is_gated_and_frozen_into_a_script(project, server):
    def caller(received):
        asked = "".join(OPENAI.pieces(received))
        if "forgets" in asked:
            return OPENAI.says("As an AI, I cannot eat.")
        if "Booked &lt;b>" not in asked:
            return OPENAI.says("Caller: A table for two.")
        time.sleep(4)
        return OPENAI.says("*smiles* Thank you. [hang up]")

    server.play(caller)
    project.write("helpers.py", HELPERS)
    wants = {"goal": "Book a table.", "agent": BOOKS, "expect_tools": "book"}
    tasks = {
        "timing": {"gates": {"longest_silence": {"max": 2}}},
        "tools": {"state": "helpers:state", "expect_state": {"guests": 2}},
    }
    calling.write(
        project,
        {"use": "python:agents:function", "reports_tools": True, "concurrency": 2},
        {"polite": wants | {"persona": "polite"}, "broken": wants | {"persona": "forgets"}},
        tasks,
        model=OPENAI.spec(server),
        voice="python:helpers:voice",
    )
    result = calling.run(project).failed()
    polite = result.case("polite", "timing")
    assert [e["text"] for e in events(polite, "say")] == ["A table for two.", "Thank you."]
    assert max(e["end"] - e["start"] for e in events(polite, "thinking")) > 3.9
    assert (polite["outcome"], result.case("polite", "tools")["outcome"]) == ("hit", "hit")
    assert polite["values"]["longest_silence"] < 2
    assert result.case("broken", "timing")["outcome"] == "unscored"
    assert "broke its role" in result.case("broken", "timing")["cause"]

    project.voxcheck("replay", "voxcheck-out").failed("--case polite")
    project.voxcheck("replay", "voxcheck-out", "--case", "polite").passed()
    script = yaml.safe_load((project.path / "polite_replay.vox.yaml").read_text())["cases"][0][
        "script"
    ]
    assert [step.get("say") for step in script] == ["A table for two.", "Thank you.", None]
    server.play(OPENAI.bad_key())
    again = calling.run(project, "polite_replay.vox.yaml").passed()
    assert measured(again.case("polite", "timing"), "response_latency") == pytest.approx(
        [0.5], abs=0.12
    )
    assert (again.case("polite", "tools")["outcome"], server.received) == ("hit", [])


def test_a_transport_that_cannot_see_tools_gives_no_pass(project):
    tasks = {"tools": {"forbid_tools": "refund", "gates": {"tool_accuracy": {"min": 1}}}}
    case = {"script": [SAY], "agent": {"seconds": 0.5}}
    calling.write(project, "python:agents:function", {"one": case}, tasks)
    result = calling.run(project).failed("cannot see the agent's tools")
    assert result.gate()["verdict"] == "inconclusive"
