import numpy as np
import pytest

from tests.calls import call_of, staged
from voxcheck import Case, Suite
from voxcheck.core.errors import InputError
from voxcheck.core.timeline import CallEvent
from voxcheck.engine.plan.planner import plan_suite
from voxcheck.live.playout import Playout
from voxcheck.live.script import ScriptStep, read_script
from voxcheck.readers.yaml_file import parse_yaml
from voxcheck.tasks.timing.task import Timing


@pytest.mark.parametrize(
    ("typed", "step"),
    [
        ("[Hello]", ScriptStep("say", "Hello")),
        ("[{say: No}]", ScriptStep("say", "No")),
        ("[{say: 42}]", ScriptStep("say", "42")),
        ("[{interrupt: Stop}]", ScriptStep("interrupt", "Stop", seconds=1)),
        ("[{backchannel: Mm, after: 0}]", ScriptStep("backchannel", "Mm", seconds=0)),
        ("[{press: 012}]", ScriptStep("press", "012")),
        ("[{press: 1}]", ScriptStep("press", "1")),
        ("[{press: '1 2 #'}]", ScriptStep("press", "12#")),
        ("[{wait: 2.5s}]", ScriptStep("wait", seconds=2.5)),
        ("[{hang_up: yes}]", ScriptStep("hang_up")),
        ("""'[{"say": "In a cell"}]'""", ScriptStep("say", "In a cell")),
    ],
)
def test_steps_are_read_as_they_are_typed(typed, step):
    case = Case("a", tags={"script": parse_yaml(typed, "script")})
    assert read_script(case.structure("script")) == (step,)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Hello", "Write a list of steps"),
        ("[]", "Write a list of steps"),
        ("[{sya: Hi}]", "step 1: unknown key 'sya'. Did you mean 'say'"),
        ("[{say: Sorry, five}]", "Put quotes around words that hold a comma"),
        ("[Hi, {say: Hi, press: 1}]", "step 2: it has both say and press"),
        ("[{say: Hi, after: 1}]", "say takes no `after`"),
        ("[{say: ''}]", "neither words nor audio"),
        ("[{press: one}]", "Give keys from 0-9"),
        ("[{wait: 1500}]", "Give seconds, from 0 to 300"),
        ("[{hang_up: true}, Hi]", "Make hang_up the last step"),
        ("[{hang_up: false}]", "Write true"),
    ],
)
def test_a_bad_script_names_the_step_and_the_remedy(typed, message):
    with pytest.raises(InputError, match=message):
        read_script(parse_yaml(typed, "script"))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"caller": None}, "step 1 has no audio, and nobody to speak it"),
        ({"caller": {"voice": "whisper:base"}}, "'whisper' cannot speak"),
        ({"caller": {"chanel": "telephone"}}, "Did you mean 'channel'"),
        ({"caller": {"channel": "phone"}}, "Did you mean 'telephone'"),
        ({"mode": "speak"}, "only the mode `call` has a `caller`"),
        ({"model": "piper:en_US-john-medium"}, "takes no calls"),
        ({"model": "twilio:http://me:hunter22@localhost"}, "names no WebSocket"),
        ({"model": "twilio:ws://localhost:{port}"}, "Add start"),
        ({"model": "livekit:absent.py"}, "is not a file"),
        ({"cases": [{"id": "a", "text": "Hello"}]}, "it has no script"),
    ],
)
def test_a_bad_suite_is_refused_at_collection(tmp_path, changes, message):
    suite = {
        "model": "twilio:ws://localhost:1/ws",
        "caller": {"voice": "piper:en_US-john-medium"},
        "cases": [{"id": "a", "script": ["Hello"]}],
        "tasks": {"timing": None},
    }
    with pytest.raises(InputError, match=message) as error:
        plan_suite(Suite(**suite | changes), tmp_path / "a.vox.yaml", "a")
    assert "hunter22" not in str(error.value)


def test_audio_is_played_when_it_arrives_or_when_its_turn_comes():
    playout, sound, played = Playout(10), np.ones(800, np.float32), []
    playout.add(sound, 8000, now=1.0)
    playout.add(sound, 8000, now=1.01)
    playout.when_played(lambda: played.append("second"))
    playout.add(sound, 8000, now=1.23)  # late by less than a jitter buffer hides
    playout.add(sound, 8000, now=2.0)
    playout.hear(1.16, 1.18)
    assert played == []
    playout.hear(1.18, 1.2)
    assert played == ["second"]
    assert playout.flush(now=2.05) == pytest.approx(0.05)
    edges = np.flatnonzero(np.diff(playout.heard(0, 3), prepend=0)) / 8000
    assert edges.tolist() == [1.0, 1.3, 2.0, 2.05]


def scored(agent, steps, seconds, **line):
    caller = [(start, end) for kind, start, end in steps if kind not in ("wait", "thinking")]
    timeline = (CallEvent("connected", 0, data={"lag": 0, **line}), *(CallEvent(*s) for s in steps))
    call = call_of(staged(agent, caller, seconds))
    case = Case("a", call=type(call)(audio=call.audio, agent_channel=0, timeline=timeline))
    return Timing().score(case, {"agent": agent, "caller": caller})


def test_the_script_says_what_is_an_interruption_whatever_its_length():
    steps = [("interrupt", 1, 1.25), ("backchannel", 3, 4.2)]
    score = scored([(0, 1.3), (2, 6)], steps, 7)
    assert [(e["kind"], e["seconds"]) for e in score.evidence["events"] if e["start"] < 4] == [
        ("talk_over", 0.25),
        ("yield", 0.3),
        ("response", 0.75),
        ("silence", 0.7),
        ("backchannel", 1.2),
    ]


def test_a_scripted_wait_is_not_the_agents_silence():
    score = scored([(2.5, 4), (13.5, 15)], [("say", 1, 2), ("wait", 4.2, 12), ("say", 12, 13)], 16)
    assert (score.model_miss, score.values["longest_silence"]) == (None, 0.5)


def test_a_turn_is_unanswered_once_the_caller_has_given_up():
    score = scored([(2.5, 4)], [("say", 1, 2), ("say", 5, 5.5)], 7.5, answer_within=2)
    assert score.model_miss == "at 5.5 s the caller goes unanswered for 2.00 s"


@pytest.mark.parametrize("line", [{"rig_error": 0.15}, {"rig_fault": "the line lagged"}])
def test_a_rig_that_fails_its_own_call_qualifies_no_times(line):
    score = scored([(2.5, 4)], [("say", 1, 2)], 5, **line)
    assert (score.fault, score.cause[:24]) == ("unmeasured", "the rig is not qualified")
