"""What a real line holds besides two people who take turns."""

import numpy as np
import pytest

from tests.calls import RATE, call_of, staged
from tests.engine.harness import measure
from voxcheck import Call, Case, Clip
from voxcheck.tasks.timing.meaning import meaning_of

GATES = {"response_latency": {"max": 1}, "unanswered_rate": {"max": 0}}
TIMES = np.arange(6 * RATE) / RATE
AGENT, CALLER = [(3, 5), (9, 11), (15, 17)], [(0.5, 2.5), (6, 8.5), (12, 14.5)]


def timed(folder, call, **judge):
    task = {"judge": {"use": "activity", "transcriber": None, **judge}, "gates": GATES}
    return measure(folder, cases=[Case("c", call=call)], tasks={"timing": task})


def tones(hertz, on, off):
    return 0.1 * (TIMES % (on + off) < on) * sum(np.sin(2 * np.pi * f * TIMES) for f in hertz)


def music():
    notes = 220 * 2 ** (np.array([0, 4, 7, 12, 9, 5, 2, 7] * 2)[(TIMES * 2).astype(int)] / 12)
    chord = sum(np.sin(2 * np.pi * notes * each * TIMES) / each for each in (1, 1.5, 2, 3))
    return 0.06 * chord * np.exp(-2 * (TIMES % 0.5))


@pytest.mark.parametrize(
    ("sound", "name", "vad"),
    [
        (tones((440, 480), 2, 4), "ringing", "energy"),
        (tones((425,), 1, 4), "ringing", "silero"),
        (tones((480, 620), 0.5, 0.5), "a busy tone", "energy"),
        (music(), "hold music", "silero"),
    ],
    ids=["ringing", "european ringing", "busy", "music"],
)
def test_a_sound_that_is_no_speech_is_no_answer(tmp_path, sound, name, vad):
    audio = staged(AGENT[:1], CALLER[:2], seconds=15.5)
    audio[9 * RATE : 15 * RATE, 0] = sound
    run = timed(tmp_path, call_of(audio), vad=vad)
    assert run.gate("unanswered_rate").verdict == "fail"
    assert run.case("c").cause.endswith(f"of {name}")


def test_a_telephone_in_the_callers_room_is_no_caller(tmp_path):
    audio = staged(AGENT, CALLER)
    warble = np.sin(2 * np.pi * np.cumsum(np.where(TIMES * 16 % 1 < 0.5, 1000, 1300)) / RATE)
    audio[round(9.3 * RATE) :, 1][: 3 * RATE // 2] += 0.05 * warble[: 3 * RATE // 2]
    assert timed(tmp_path, call_of(audio), vad="energy").case("c").outcome == "miss"
    assert timed(tmp_path, call_of(audio), vad="silero").case("c").outcome == "hit"


@pytest.mark.parametrize(
    ("word", "stops", "cause"),
    [
        ("Stop.", True, None),
        ("Stop.", False, "the agent talks on"),
        ("Mm-hm.", True, "a backchannel stops the agent"),
        ("Mm-hm.", False, None),
    ],
)
def test_a_short_word_counts_by_what_it_means(tmp_path, word, stops, cause):
    agent = [(3, 4.8), (5.8, 8)] if stops else [(3, 8)]
    call = call_of(staged(agent, [(0.5, 2.5), (4.4, 4.9)]))
    found = timed(tmp_path, call, transcriber=lambda audio: word).case("c").cause
    assert cause in found if cause else found is None


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Uh-huh, okay.", "backchannel"),
        ("Sí, claro", "backchannel"),
        ("Yes, but", "turn"),
        ("Tuesday", "other words"),
        ("Home", "other words"),
        (" ...", None),
    ],
)
def test_meanings(text, meaning):
    assert meaning_of(text) == meaning


def test_a_quiet_interruption_is_timed(tmp_path):
    audio = staged([(3, 9)], [(0.5, 2.5), (5, 7)])
    audio[4 * RATE :, 1] /= 15
    assert "the agent talks on for 4." in timed(tmp_path, call_of(audio)).case("c").cause


def test_an_agent_that_jumps_into_a_pause_has_cut_in_and_is_not_slow(tmp_path):
    run = timed(tmp_path, call_of(staged([(3, 3.8), (6.5, 8)], [(0.5, 2.5), (3.3, 6)])))
    assert run.case("c").evidence["lapses"] == [run.case("c").cause]
    assert "the agent cuts in" in run.case("c").cause
    assert run.gate("response_latency").value == pytest.approx(0.5, abs=0.05)


def shifted(audio):
    audio[:, 0] = np.roll(audio[:, 0], -round(1.8 * RATE))
    return call_of(audio)


def without_silence(audio):
    return Call(agent=Clip(audio[audio[:, 0] != 0, 0], RATE), caller=Clip(audio[:, 1], RATE))


@pytest.mark.parametrize(
    ("recorder", "cause"), [(shifted, "timings are impossible"), (without_silence, "unlike length")]
)
def test_a_faulty_recorder_cannot_make_latency_pass(tmp_path, recorder, cause):
    assert (
        timed(tmp_path, call_of(staged(AGENT, CALLER))).gate("response_latency").verdict == "pass"
    )
    run = timed(tmp_path, recorder(staged(AGENT, CALLER)))
    assert run.gate("response_latency").verdict == "inconclusive"
    assert cause in run.case("c").evidence["recording"]
