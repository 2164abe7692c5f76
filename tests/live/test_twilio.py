import base64
import hmac
import json
import os
import signal
import socket
from itertools import combinations

import numpy as np
import pytest
import soundfile

from tests.live import calling
from tests.live.calling import INTERRUPT, SAY, events, logged, measured, twilio
from tests.project import Project

SECRETS = ("tok-in-query-1", "Pa55-in-userinfo", "Ab3dEf6hIj9kLm2nOp5q", "token-for-signing")


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    """One call that has every kind of step, to an address that has every kind of secret."""
    project = Project(tmp_path_factory.mktemp("good"))
    model = twilio(parameters={"seconds": 1.6, "plan": 3}, auth_token_env="AGENT_AUTH_TOKEN")
    model["use"] = "twilio:ws://me:{1}@127.0.0.1:{{port}}/ws/{2}?t={0}".format(*SECRETS)
    aside = {"backchannel": "Mm-hm", "audio": "short.wav", "after": 0.3}
    script = [SAY, INTERRUPT, aside, {"press": "1#"}, {"wait": 1}, {"hang_up": True}]
    gates = {"response_latency": {"max": 0.8}, "time_to_yield": {"max": 0.5}}
    tasks = {"timing": {"gates": gates}, "signal": {"unqualified": "a test", "gates": {}}}
    tasks["signal"]["gates"] = {"defect_rate": {"advisory": True}}
    cases = {"all": {"script": script, "parameters": {"customer": "c-17"}}}
    calling.write(project, model, cases, tasks, qualified=True)
    project.audio("short.wav", calling.agents.speech(16000, 0.4, side=1))
    flag = f"--vox-model={json.dumps(model)}"
    return calling.run(project, "--vox-release", flag, env={"AGENT_AUTH_TOKEN": SECRETS[3]})


def test_a_call_is_timed_gated_and_qualified_by_the_rig(good):
    case = good.passed().case("all", "timing")
    assert measured(case, "response_latency")[:2] == pytest.approx([0.5, 0.5], abs=0.12)
    assert measured(case, "time_to_yield") == pytest.approx([0.3], abs=0.12)
    assert measured(case, "backchannel_stop_rate") == [1]
    assert good.gate("time_to_yield")["qualified"] is True
    assert "rig error" in good.gate("time_to_yield")["notes"][0]
    assert "rig error" in (good.out / "report.html").read_text()
    assert [counts["made"] for counts in good.run["calls"].values()] == [1, 1]
    assert good.case("all", "signal")["sides"] == case["sides"]


def test_it_is_saved_as_two_channels_with_turns_and_a_timeline(good):
    case = good.case("all", "timing")
    audio, rate = soundfile.read(good.out / good.run["folder"] / case["sides"][0]["audio"]["kept"])
    assert (rate, audio.shape[1]) == (8000, 2)
    said = [turn["text"] for turn in case["turns"] if turn["role"] == "caller"]
    assert (said, case["turns"][1]["role"]) == ([None, "Wait", "Mm-hm", "(presses 1#)"], "agent")
    steps = [e for e in case["timeline"] if e["kind"] != "flush"]
    assert [e["kind"] for e in steps] == [
        *("connected", "say", "interrupt", "backchannel", "press", "wait", "hang_up", "ended")
    ]
    answered = steps[1]["end"] + measured(case, "response_latency")[0]
    assert steps[2]["start"] - answered == pytest.approx(0.4, abs=0.06)
    flush = next(e for e in events(case, "flush") if e["data"]["dropped"])
    after = audio[round((flush["start"] + 0.01) * rate) :][: rate // 2, 0]
    assert not np.any(after)


def test_the_agent_gets_what_twilio_would_send(good):
    first, *messages = logged(good.case("all", "timing"))
    start = first["start"]["start"]
    assert start["customParameters"] == {"seconds": "1.6", "plan": "3", "customer": "c-17"}
    assert start["mediaFormat"] == {"encoding": "audio/x-mulaw", "sampleRate": 8000, "channels": 1}
    assert (first["start"]["sequenceNumber"], start["callSid"][:2]) == ("1", "CA")
    assert len(base64.b64decode(first["signed"])) == hmac.new(b"", digestmod="sha1").digest_size
    media = messages[0]["media"]
    assert (media["chunk"], media["timestamp"]) == ("2", "20")
    assert len(base64.b64decode(media["payload"])) == 160
    assert [m["dtmf"]["digit"] for m in messages if m.get("event") == "dtmf"] == ["1", "#"]
    assert [m["event"] for m in messages if "event" in m][-1] == "stop"


def test_a_mark_comes_back_when_it_is_flushed_or_has_been_played(good):
    case = good.case("all", "timing")
    marks = [m["at"] for m in logged(case) if m.get("event") == "mark"]
    flushes = [e["start"] for e in events(case, "flush") if e["data"]["dropped"]]
    again = events(case, "backchannel")[0]["end"] + 0.5
    assert marks[:3] == pytest.approx([*flushes[:2], again + 1.6], abs=0.2)


def test_no_secret_reaches_any_artefact(good):
    files = [f for f in good.out.rglob("*") if f.is_file() and f.suffix != ".wav"]
    everything = good.output + "".join(file.read_text() for file in files)
    assert [secret for secret in SECRETS if secret in everything] == []
    assert "twilio:ws://127.0.0.1:{port}/ws/[key]" in good.run["calls"]


def media(payload, sid="SID"):
    return json.dumps({"event": "media", "streamSid": sid, "media": {"payload": payload}})


BAD = {
    "silent": ({"mode": "silent"}, "model", "silent"),
    "endless": ({"mode": "endless"}, "model", "talked for 3 s without stopping"),
    "flood": ({"mode": "flood"}, "model", "flooded the line: over 120 s"),
    "chatter": ({"mode": "chatter"}, "model", "flooded the line with"),
    "not_json": ({"mode": "malformed", "message": "{oops"}, "model", "is not a JSON object"),
    "not_base64": ({"mode": "malformed", "message": media("!?")}, "model", "is not base64"),
    "other_call": ({"mode": "malformed", "message": media("", "MZ1")}, "model", "streamSid"),
    "hangs_up": ({"mode": "hangs_up"}, "model", "hung up before step 2"),
    "drops": ({"mode": "drops"}, "unmeasured", "the connection was dropped"),
}


def test_each_way_that_a_call_goes_wrong_has_its_cause_and_keeps_its_audio(project):
    cases = {name: {"script": [SAY, SAY], "parameters": each[0]} for name, each in BAD.items()}
    late = {**INTERRUPT, "after": 2}
    cases["too_late"] = {"script": [SAY, late], "parameters": {"seconds": 0.5}}
    calling.write(project, twilio(concurrency=4), cases, longest_turn=3)
    result = calling.run(project).failed()
    for name, (_, fault, cause) in (
        BAD | {"too_late": (0, "unmeasured", "never overlapped")}
    ).items():
        case = result.case(name)
        assert (case["fault"], cause in case["cause"]) == (fault, True), case["cause"]
        assert 1 < case["sides"][0]["audio"]["seconds"] < 12
        assert (result.out / result.run["folder"] / case["sides"][0]["audio"]["kept"]).exists()
    assert result.gate()["verdict"] == "fail"
    # Nothing is tried twice.
    assert result.run["calls"]["twilio:ws://127.0.0.1:{port}/ws"]["made"] == len(cases)
    assert calling.processes_in(project.path) == {}


def test_a_dead_line_and_an_agent_that_cannot_start_are_inconclusive(project):
    cases = {"one": {"script": [SAY]}}
    with socket.socket() as closed, socket.create_server(("127.0.0.1", 0)) as taken:
        closed.bind(("127.0.0.1", 0))
        dead, used = (f"twilio:ws://127.0.0.1:{s.getsockname()[1]}" for s in (closed, taken))
        models = {
            "the line is dead": dead,
            "is in use": {"use": used, "start": "sleep 60"},
            "status 3, and last printed: no key": twilio(start="echo no key; exit 3"),
            "did not open its port within 0.5 s": twilio(start="sleep 60", ready_within=0.5),
            "status 9, and last printed": twilio(parameters={"mode": "dies"}),
        }
        for number, model in enumerate(models.values()):
            calling.write(project, model, cases)
            (project.path / "release.vox.yaml").rename(project.path / f"{number}.vox.yaml")
        result = calling.run(project).failed()
    assert [gate["verdict"] for gate in result.gates] == ["inconclusive"] * len(models)
    for cause, case in zip(models, result.cases, strict=True):
        assert cause in case["cause"]
    assert calling.processes_in(project.path) == {}


def test_concurrency_holds_across_workers_which_share_one_agent(project):
    short = {"script": [SAY, {"wait": 0.8}, {"hang_up": True}]}
    cases = {f"c{n}": short | {"parameters": {"id": n}} for n in range(4)}
    calling.write(project, twilio(), cases)
    result = calling.run(project, "-n", "2")
    spans = [[m["clock"] for m in logged(case) if "clock" in m] for case in result.cases]
    assert len(spans) == 4
    assert all(a[-1] < b[0] or b[-1] < a[0] for a, b in combinations(spans, 2))
    assert calling.processes_in(project.path) == {}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_hangs_up_and_leaves_no_process(project, how):
    # The agent's own children go too, and its log outlasts the run.
    start = f"sleep 100 & {' '.join(calling.served('twilio'))} | tee heard"
    calling.write(project, twilio(start=start), {"long": {"script": [{"wait": 200}]}})
    pytest_ = project.start()
    calling.wait_for(lambda: calling.on_the_line(project))
    pytest_.send_signal(how)
    pytest_.communicate(timeout=30)
    calling.wait_for(lambda: not calling.processes_in(project.path), 10)
    assert pytest_.returncode != 0
    if how == signal.SIGINT:
        assert '"event": "stop"' in (project.path / "heard").read_text()


def test_a_line_that_lags_leaves_the_call_unscored(project):
    calling.write(project, twilio(), {"one": {"script": [SAY]}})
    pytest_ = project.start()
    calling.wait_for(lambda: calling.on_the_line(project))
    running = calling.processes_in(project.path)
    (line,) = [pid for pid, command in running.items() if "live.processes" in command]
    os.kill(line, signal.SIGSTOP)
    calling.time.sleep(0.3)
    os.kill(line, signal.SIGCONT)
    result = project.finish(pytest_).failed("the line lagged by")
    assert (result.gate()["verdict"], result.case("one")["outcome"]) == ("inconclusive", "unscored")
