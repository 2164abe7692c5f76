"""The keyless judge, on synthesised calls that are damaged here."""

from dataclasses import replace

import numpy as np
import pytest
import soxr

from tests.calls import staged
from tests.engine.harness import measure, plan
from tests.project import ROOT
from voxcheck import Call, Case, Clip, Turn
from voxcheck.core.backend import Backend
from voxcheck.core.cutting import cut
from voxcheck.core.errors import InputError
from voxcheck.core.requests import Reply, Transcribe
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks.rubric.measured import AUDIO, ENTITIES, INTERRUPTIONS, PACE, SPEECH, Measured
from voxcheck.tasks.rubric.task import Rubric

CALLS, RATE, TASK = ROOT / "fixtures/calls", 16000, Rubric()
SCRIPT = "It left this morning and is on its way north. It will reach you on Friday at 9."


class Hears(Backend):
    serves = (Transcribe,)

    def run(self, requests):
        return [Reply(self.name) for _ in requests]


@pytest.fixture
def sides():
    """The agent's and the caller's. The caller cuts in at 3.77 s, and the agent stops at 4.12 s."""
    return Clip.from_file(CALLS / "parcel.flac").samples.T.copy()


def call(agent, caller, text=None):
    both = Call(agent=Clip(agent, RATE), caller=Clip(caller, RATE), text=text)
    return cut(Case("a", role="agent", call=both))


def score(case, heard=None):
    judge = Measured(transcriber=heard and Hears(name=heard))
    return TASK.score(case, with_calls(lambda calls: judge.answer(case, TASK, calls)))


def test_a_clean_call_scores_well_and_the_rest_is_declined(sides):
    found = score(call(*sides))
    assert found.values == pytest.approx({SPEECH: 5, INTERRUPTIONS: 5, PACE: 5, AUDIO: 5}, abs=0.7)
    assert "text and entities" in found.declined[ENTITIES]
    assert "no measurement serves it" in found.declined["prosody_naturalness"]


def test_a_gate_on_a_declined_dimension_is_inconclusive(tmp_path, sides):
    task = {"gates": {"prosody_naturalness": {"min": 1}, AUDIO: {"min": 4}}}
    run = measure(tmp_path, cases=[call(*sides)], tasks={"rubric": task})
    assert [gate.verdict for gate in run.gates] == ["inconclusive", "pass"]
    assert "no measurement serves it" in run.gates[0].reason


def test_scores_fall_as_noise_rises(sides):
    hiss = np.random.default_rng(0).standard_normal(sides.shape[1])
    found = [score(call(sides[0] + gain * hiss, sides[1])).values for gain in (0, 0.02, 0.1)]
    for name in (AUDIO, SPEECH, INTERRUPTIONS):
        clean, hissing, drowned = (each[name] for each in found)
        assert clean > hissing > drowned
        assert drowned < 2


@pytest.mark.parametrize("defect", ["clipping", "dead_air", "round_trip"])
def test_a_defect_lowers_audio_clarity_and_is_marked(defect):
    whole = Call(audio=Clip.from_file(CALLS / f"table-{defect}.flac"), agent_channel=1)
    found = score(cut(Case("a", role="agent", call=whole)))
    assert found.values[AUDIO] <= 3
    assert {(mark.label, mark.channel) for mark in found.marks} >= {(defect, 1)}


def test_a_call_drowned_in_noise_is_scored_and_not_declined():
    for name in ("parcel", "table", "refund", "taxi"):
        audio = Clip.from_file(CALLS / f"{name}-noise.ogg")
        whole = Call(audio=audio, agent_channel=int(name in ("table", "taxi")))
        found = score(cut(Case("a", role="agent", call=whole))).values
        assert max(found[AUDIO], found[SPEECH], found[INTERRUPTIONS]) < 1.5


def test_the_ready_qualification_refuses_a_judge_that_always_says_5(tmp_path, sides):
    names = (AUDIO, SPEECH, INTERRUPTIONS, ENTITIES, "prosody_naturalness")
    task = {
        "judge": lambda case: dict.fromkeys(names, 5),
        "qualified_by": "builtin:rubric",
        "gates": {name: {"min": 4} for name in names},
    }
    run = measure(tmp_path, cases=[call(*sides)], tasks={"rubric": task})
    assert [(gate.value, gate.qualified) for gate in run.gates] == [(5, False)] * 5


def test_a_jump_in_level_between_turns_lowers_audio_clarity(sides):
    sides[0, 8 * RATE :] /= 10
    assert 2 < score(call(*sides)).values[AUDIO] < 3.5


@pytest.mark.parametrize("artefact", ["pop", "stop"])
def test_a_click_at_an_interruption_lowers_only_its_dimension(sides, artefact):
    window = slice(round(4.05 * RATE), round(4.1 * RATE))
    at = window.start + int(np.abs(sides[0, window]).argmax())
    if artefact == "pop":
        sides[0, round(4.2 * RATE)] = 0.35
    else:
        sides[0, at : 5 * RATE] = 0
    found = score(call(*sides))
    assert (found.values[INTERRUPTIONS], found.values[AUDIO]) == (3, 5)
    (mark,) = found.marks
    assert mark.start == pytest.approx(4.2 if artefact == "pop" else at / RATE, abs=0.01)


@pytest.mark.parametrize(("caller", "clarity"), [((4.4, 4.9), 5), ((4.4, 7), 2.5), ((9, 10), 2.5)])
def test_a_hole_is_no_defect_if_the_agent_has_given_way_in_it(caller, clarity):
    audio = staged([(3, 4.7), (5.5, 8)], [(0.5, 2.5), caller])
    assert score(call(*audio.T)).values[AUDIO] == pytest.approx(clarity, abs=0.3)


def test_an_agent_that_speaks_far_slower_lowers_the_adaptation(sides):
    slow = soxr.resample(sides[0], RATE, RATE * 1.8)
    assert score(call(slow, sides[1])).values[PACE] < score(call(*sides)).values[PACE] - 1.5


@pytest.mark.parametrize(
    ("heard", "entities", "speech"),
    [
        ("It left this morning and is. It will reach you on Friday at nine.", 5, 5),
        ("It left this more. It will reach you on Friday at nine.", 5, 5),
        ("It left this morning and is on its way north. It will reach you on Monday at 9.", 2, 4.9),
        ("If let these mourn in sand his one hit sway nor fit well rich ewe", 1, 1),
    ],
    ids=["interrupted", "within a word", "wrong day", "garbled"],
)
def test_a_script_is_checked_against_what_is_heard(sides, heard, entities, speech):
    found = score(call(*sides, SCRIPT).with_tags(entities=["Friday", "9"]), heard).values
    assert (found[ENTITIES], found[SPEECH]) == pytest.approx((entities, speech), abs=0.1)


def test_a_plain_clip_has_no_interruptions_and_silence_scores_worst(sides):
    clip = Case("a", (Turn(audio=Clip(sides[0, 5 * RATE : 8 * RATE], RATE)),))
    assert score(clip).values == {SPEECH: 5, AUDIO: 5}
    assert "not a call" in score(clip).declined[INTERRUPTIONS]
    silent = replace(clip, turns=(Turn(audio=Clip(np.zeros(RATE), RATE)),))
    assert score(silent).values == {SPEECH: 1, AUDIO: 1}


def test_it_transcribes_only_for_gates_that_need_it_and_checks_entities_early(tmp_path):
    def judge(metric, **tags):
        case = {"id": "a", "audio": "a.wav", "text": "Hello", **tags}
        tasks = {"rubric": {"gates": {metric: {"min": 4}}}}
        return plan(tmp_path, cases=[case], tasks=tasks).jobs[0].judging.judge

    assert judge(AUDIO).transcriber is None
    assert judge(SPEECH).transcriber.label == "whisper:base"
    with pytest.raises(InputError, match="case 'a': the entity 'Ann' is not in its text"):
        judge(ENTITIES, entities=["Ann"])
