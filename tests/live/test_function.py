import json

import pytest

from tests.live import calling
from tests.live.calling import INTERRUPT, SAY, events, logged, measured


def test_a_function_is_an_agent(project):
    reports = [{"tool_call": {"name": "book", "arguments": {"guests": 2}}}, {"transcript": "Hi"}]
    cases = {
        "good": {"script": [SAY, INTERRUPT], "agent": {"greets": True, "reports": reports}},
        "deaf": {"script": [SAY, INTERRUPT], "agent": {"yields": -1, "seconds": 2.5}},
        "raises": {"script": [SAY], "agent": {"mode": "raises"}},
        "nonsense": {"script": [SAY], "agent": {"mode": "nonsense"}},
    }
    calling.write(project, {"use": "python:agents:function", "concurrency": 4}, cases)
    result = calling.run(project).failed()
    good = result.case("good")
    assert measured(good, "response_latency") == pytest.approx([0.5, 0.5], abs=0.12)
    assert events(good, "say")[0]["start"] > 1.5  # it waited for the greeting
    assert events(good, "tool_call")[0]["data"]["arguments"] == {"guests": 2}
    assert measured(result.case("deaf"), "time_to_yield") == pytest.approx([2.1], abs=0.15)
    assert result.case("deaf")["marks"][0]["label"].startswith("slow to yield")
    assert "it raised RuntimeError: no table" in result.case("raises")["cause"]
    assert "agents.py" in result.case("raises")["log"]
    assert "malformed" in result.case("nonsense")["cause"]


def test_a_channel_degrades_the_caller_before_the_agent_hears_it(project):
    tasks = {"timing": {**calling.TIMED["timing"], "sweep": {"channel": ["clean", "noise=40"]}}}
    script = {"script": [SAY, {"wait": 1}, {"hang_up": True}]}
    calling.write(project, "python:agents:function", {"one": script, "two": script}, tasks)
    result = calling.run(project).passed()
    heard = [line["quietest"] for case in result.cases if case["log"] for line in logged(case)]
    assert min(heard) == 0
    assert 3e-4 < max(heard) < 3e-3


def test_a_second_run_calls_again_and_compares_with_the_first(project):
    model = {"use": "python:agents:function", "version": "1"}
    tasks = {"timing": {"gates": {"response_latency": {"max": 2, "max_regression": 0.2}}}}
    calling.write(project, model, {"one": {"script": [SAY], "agent": {"seconds": 0.5}}}, tasks)
    calling.run(project, "--vox-out=before", out="before").passed()
    agent = project.path / "agents.py"
    agent.write_text(agent.read_text().replace("delay: float = 0.5", "delay: float = 1.0"))
    gate = calling.run(project, "--vox-baseline=before").failed().gate()
    assert gate["regression"]["value"] == pytest.approx(0.5, abs=0.15)


def test_plain_tests_place_the_same_calls(project):
    calling.write(project, "unused", {})
    (project.path / "release.vox.yaml").unlink()
    project.write(
        "test_agent.py",
        f"""
        import agents, pytest

        @pytest.fixture
        def vox_model():
            return agents.function

        @pytest.fixture
        def vox_caller():
            return {json.dumps(calling.QUICK)}

        def test_quick(call_agent, expect):
            made = call_agent([{SAY}], agent={{"seconds": 0.5}})
            assert made.call.line["rig_error"] < 0.1
            expect(made).answers_within(0.9)

        def test_slow(call_agent, expect):
            expect(call_agent([{SAY}], agent={{"delay": 1.2, "seconds": 0.5}})).answers_within(0.9)

        def test_broken(call_agent):
            call_agent([{SAY}], agent={{"mode": "raises"}})
        """,
    )
    result = calling.run(project, "-o", "pythonpath=.").failed("2 failed, 1 passed")
    assert "it does not answer within 0.9 s" in result.case("test_slow")["cause"] + result.output
    assert "no table" in result.case("test_broken")["cause"]
    assert result.case("test_broken")["sides"][0]["audio"]["kept"]
