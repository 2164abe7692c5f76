"""Suites of live calls to the agents beside this file."""

import json
import shutil
import sys
import time
from pathlib import Path

from tests.live import agents

HERE = Path(__file__).parent
QUICK = {"greeting": 0.3, "answer_within": 2, "turn_gap": 0.6}
SAY = {"audio": "caller.wav"}
INTERRUPT = {"interrupt": "Wait", "audio": "caller.wav", "after": 0.4}
TIMED = {"timing": {"gates": {"response_latency": {"max": 1.5}}}}


def served(protocol, *more):
    return [sys.executable, str(HERE / "agents.py"), protocol, "{port}", *more]


def twilio(path="/ws", **settings):
    return {"use": f"twilio:ws://127.0.0.1:{{port}}{path}", "start": served("twilio"), **settings}


def write(project, model, cases, tasks=TIMED, /, *, qualified=False, **caller):
    project.audio("caller.wav", agents.speech(16000, side=1))
    shutil.copy(HERE / "agents.py", project.path)
    text = (project.path / "agents.py").read_text()
    project.write("agents.py", text.replace("Path(__file__)", f"Path({agents.__file__!r})"))
    if "timing" in tasks:  # loading Whisper and qualifying would take longer than the call
        timing = {"judge": {"use": "activity", "vad": "energy", "transcriber": None}}
        timing |= {} if qualified else {"unqualified": "this tests the line"}
        tasks = tasks | {"timing": timing | tasks["timing"]}
    rows = [{"id": name, **case} for name, case in cases.items()]
    project.suite(mode="call", model=model, caller=QUICK | caller, cases=rows, tasks=tasks)


def run(project, *arguments, **options):
    """Other tests share the cores, and a line that lags rightly gives no result."""
    for _ in range(3):
        result = project.run(*arguments, **options)
        causes = " ".join(case["cause"] or "" for case in result.cases)
        if "the line lagged" not in causes and "rig is not qualified" not in causes:
            break
    return result


def events(case, *kinds):
    return [event for event in case["timeline"] if event["kind"] in kinds]


def logged(case):
    return [json.loads(line) for line in case["log"].splitlines() if line.startswith("{")]


def measured(case, metric):
    values = case["values"]
    return [values[f"{metric}.{n + 1}"] for n in range(int(values[f"{metric}.count"]))]


def processes_in(folder):
    """The command lines of what is running there."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "cwd").readlink() == folder:
                found[int(process.name)] = (process / "cmdline").read_text().replace("\0", " ")
        except OSError:
            continue
    return found


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def on_the_line(project):
    logs = project.path.glob("voxcheck-out/runs/*/scratch/*/log")
    return any('"chunk": "2"' in log.read_text() for log in logs)
