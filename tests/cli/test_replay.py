import pytest
import yaml

from tests.calls import RATE, staged
from voxcheck import Clip
from voxcheck.cli import main

WORST = {"percentile": 100}
ANSWERS = {"unanswered_rate": {"max": 0}}


@pytest.fixture
def here(project, monkeypatch):
    monkeypatch.chdir(project.path)
    monkeypatch.setattr("voxcheck.cli.replay.lacking", lambda extra: ["torch"])
    monkeypatch.setattr("voxcheck.tasks.timing.judge._whisper", lambda: None)
    return project


def replayed(project, *arguments):
    assert main(["replay", *arguments, "--out", "r.vox.yaml", "--model", "python:a:b"]) == 0
    return yaml.safe_load((project.path / "r.vox.yaml").read_text())


# Each: the agent's speech, the caller's, each step with its `after`, and the gates.
CALLS = {
    "it talks on": (
        [(0, 1.5), (4.5, 10), (11, 12)], [(2, 4), (5.5, 7.5)],
        [("say", None), ("interrupt", 1)], {"time_to_yield": WORST | {"max": 1}},
    ),
    "late in a long turn": (
        [(3, 12)], [(0.5, 2.5), (10.5, 12.5)],
        [("say", None), ("interrupt", 6)], {"time_to_yield": WORST | {"max": 1}},
    ),
    "interrupted twice": (
        [(3, 12), (13, 14)], [(0.5, 2.5), (4, 5.5), (9, 10.5)],
        [("say", None), ("interrupt", 1), ("say", None)], {"time_to_yield": WORST | {"max": 1}},
    ),
    "it is slow, and the caller hesitates": (
        [(8, 10)], [(0.5, 2), (3.5, 5)],
        [("say", None)], {"response_latency": WORST | {"max": 2}},
    ),
    "it stops for a backchannel": (
        [(3, 5.3), (7, 9)], [(0.5, 2.5), (5, 5.4)],
        [("say", None), ("backchannel", 2)], {"backchannel_stop_rate": {"max": 0}},
    ),
    "it jumps into a pause": (
        [(3, 3.8), (6.5, 8)], [(0.5, 2.5), (3.3, 6)], [("say", None)], {"cut_in_rate": {"max": 0}},
    ),
    "a goodbye": (
        [(3, 5)], [(0.5, 2.5), (5.5, 6.2)], [("say", None), ("say", None), ("hang_up", None)], {},
    ),
}  # fmt: skip


@pytest.mark.parametrize(("agent", "caller", "steps", "gates"), CALLS.values(), ids=CALLS)
def test_a_recording_becomes_steps_and_the_gates_that_it_fails(here, agent, caller, steps, gates):
    here.audio("call.wav", staged(agent, caller))
    suite = replayed(here, "call.wav", "--agent-channel", "left")
    script = suite["cases"][0]["script"]
    assert [next(iter(step)) for step in script] == [kind for kind, _ in steps]
    assert [step.get("after") for step in script] == pytest.approx([s for _, s in steps], abs=0.08)
    assert suite["tasks"]["timing"]["gates"] == ANSWERS | gates


def test_the_steps_hold_the_callers_own_samples(here):
    audio = staged([(0, 1), (4.5, 6)], [(2, 4)])
    here.audio("agent.wav", audio[:, 0])
    here.audio("caller.wav", audio[RATE:, 1])
    suite = replayed(here, "caller.wav", "--agent", "agent.wav", "--offset=-1")
    step = Clip.from_file(here.path / suite["cases"][0]["script"][0]["audio"])
    assert step.samples.tobytes() in Clip.from_file(here.path / "caller.wav").samples.tobytes()
    assert (step.seconds, suite["caller"]) == (pytest.approx(2.3, abs=0.1), {"greeting": 10})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("call.wav", "give either --agent-channel"),
        ("gone.wav --agent-channel 0", "gone.wav"),
        ("mono.wav --agent-channel 0", "mono mix"),
        ("call.wav --agent-channel 0 --out taken.vox.yaml", "--overwrite"),
        ("call.wav --agent-channel 0 --out a.yaml", "would not collect"),
        ("call.wav --agent-channel 0 --like taken.vox.yaml", "has no `model`"),
        ("call.wav --agent-channel 0 --like taken.vox.yaml --out a/b.vox.yaml", "beside it"),
        ("call.wav --case a", "is no run"),
        (".", "run.json"),
    ],
)
def test_what_cannot_be_replayed_is_explained(here, capsys, arguments, cause):
    here.audio("call.wav", staged([(3, 5)], [(0.5, 2.5)]))
    here.audio("mono.wav")
    here.write("taken.vox.yaml", "cases: a.csv")
    assert main(["replay", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert [file.name for file in here.path.rglob("*.yaml")] == ["taken.vox.yaml"]
