from functools import cache

import numpy as np
import pytest
import yaml

from tests.project import ROOT
from voxcheck.audio.clip import Clip
from voxcheck.core.call import Call
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import InputError, Unreadable
from voxcheck.faults.channel import Channel
from voxcheck.tasks.prosody.judge import measure
from voxcheck.tasks.prosody.pace import written_syllables
from voxcheck.tasks.prosody.task import Prosody

RATE = 16000
CLEAN = sorted((ROOT / "fixtures" / "quality").glob("*clean.ogg"))
TIME = np.arange(3 * RATE) / RATE
NOISE = np.random.default_rng(0).normal(size=len(TIME))
FILLS = {
    "silence": 0 * TIME,
    "hiss": NOISE / 10,
    "breath": np.convolve(NOISE, np.ones(5) / 20, "same") * (1 + np.sin(9 * TIME)),
    "hum": np.sin(2 * np.pi * 100 * TIME) / 7,
    "buzz": (130 * TIME % 1 - 0.5) / 3,
}


@cache
def speech(number=0):
    return Clip.from_file(CLEAN[number]).mono(RATE)


def clip(*parts, rate=RATE):
    return Clip(np.concatenate(parts), rate)


def score(*clips, text=None, **settings):
    case = Case("one", tuple(Turn(audio=each, text=text) for each in clips))
    return Prosody(**settings).score(case, measure(case))


def labels(scored):
    return [mark.label for mark in scored.marks]


def answered(answer, **tags):
    task = Prosody()
    return task.score(task.prepare(Case("one", (Turn(text="Hi"),), tags=tags)), answer)


@pytest.mark.parametrize("fill", FILLS)
def test_each_long_silence_is_marked_whatever_fills_it(fill):
    fill, words = FILLS[fill], speech()
    scored = score(clip(words), clip(fill, words, fill, words, fill))
    said = len(words) / RATE
    assert labels(scored) == ["late_start", "long_pause", "long_tail"]
    assert {mark.turn for mark in scored.marks} == {2}
    expected = [(n * (3 + said), n * (3 + said) + 3) for n in range(3)]
    assert np.allclose([(m.start, m.end) for m in scored.marks], expected, atol=0.35)


def test_the_limits_are_settings():
    paused = clip(speech(), FILLS["silence"][:RATE], speech())
    assert not score(paused).model_miss
    assert "long pause at" in score(paused, max_pause=0.8).model_miss
    assert labels(score(paused, max_speaking_rate=2)) == ["too_fast"]
    with pytest.raises(InputError, match="min_speaking_rate is not below"):
        Prosody.parse({"min_speaking_rate": 12})


@pytest.mark.parametrize("number", [0, 1])
@pytest.mark.parametrize(("rate", "name"), [(RATE // 2, "half_rate"), (RATE * 2, "double_rate")])
def test_a_wrong_rate_in_the_header_is_named(number, rate, name):
    assert name in labels(score(clip(speech(number), rate=rate)))


@pytest.mark.parametrize("text", [None, "ta " * 12], ids=["heard", "scripted"])
def test_pace_pitch_and_range_move_apart(text):
    def measures(**fault):
        clips = [Channel(**fault).apply(clip(speech(n)), 0) for n in range(4)]
        scored = score(*clips, text=text)
        assert not scored.model_miss
        return np.array([scored.values[n] for n in ("speaking_rate", "pitch", "pitch_range")])

    usual = measures()
    assert (measures(too_fast=1.15) / usual)[:2] == pytest.approx([1.15, 1], abs=0.04)
    assert (measures(pitch_shift=3) / usual)[:2] == pytest.approx([1, 2**0.25], abs=0.04)
    assert (measures(monotone=1) / usual)[2] < 0.3


@pytest.mark.parametrize(
    ("text", "syllables"),
    [("Hola, buenos días", 5), ("Доброе утро", 4), ("你好世界", 4), ("[sigh] <b>it's</b> 12", 4)],
)
def test_a_script_is_counted_in_any_alphabet(text, syllables):
    assert written_syllables(text) == syllables


def test_a_script_that_is_not_what_was_said_is_set_aside():
    assert score(clip(speech()), text="Hi").values == score(clip(speech())).values


@pytest.mark.parametrize("samples", [*FILLS.values(), NOISE[:3], NOISE[:4000] / 9])
def test_a_clip_without_a_voice_misses(samples):
    assert labels(score(clip(samples))) == ["no_voice"]


def test_a_whisper_has_a_pace_but_no_pitch():
    from scipy.signal import istft, stft

    sizes = np.abs(stft(speech(), nperseg=64)[2])
    phases = np.random.default_rng(0).uniform(0, 2 * np.pi, sizes.shape)
    smooth = np.apply_along_axis(np.convolve, 1, sizes, np.ones(12) / 12, "same")
    scored = score(clip(istft(smooth * np.exp(1j * phases), nperseg=64)[1]))
    assert labels(scored) == ["no_voice"]
    assert "pitch" not in scored.values
    assert 2 < scored.values["speaking_rate"] < 8


def test_quiet_speech_and_a_single_word_are_measured():
    loud, quiet = score(clip(speech())), score(clip(speech() / 20))
    assert quiet.values["pitch"] == pytest.approx(loud.values["pitch"], rel=0.02)
    word = score(clip(speech(1)[: RATE // 2], FILLS["silence"][:RATE]))
    assert not word.model_miss
    assert word.values["pitch"] > 0


def test_in_a_call_only_a_gap_that_nobody_fills_is_a_pause_and_it_is_no_miss():
    gap, answer = FILLS["silence"], speech(1)
    agent = clip(gap, speech(), gap, 0 * answer, gap, speech(2), gap, speech(4), gap)
    caller = clip(gap, 0 * speech(), gap, answer, gap)
    case = Prosody().prepare(Case("call", call=Call(agent=agent, caller=caller)))
    scored = Prosody().score(case, measure(case))
    assert not scored.model_miss
    assert scored.values["longest_pause"] == pytest.approx(3.2, abs=0.3)
    assert "leading_silence" not in scored.values


def test_another_judge_may_give_names_or_numbers():
    assert answered("Long pause", defect="long_pause").values == {"defective": 1, "found": 1}
    assert answered('{"longest_pause": 3}').model_miss == "long pause (3.00 s, over 2 s)"
    assert answered([], defect="long_tail").judge_miss.startswith("it missed the long tail")
    assert answered("too_fast", defect="clean").values["false_alarm"]
    # Nothing was said about pauses, so it is not known to be free of them.
    assert answered({"pitch": 120}).values == {"pitch": 120}


@pytest.mark.parametrize("answer", [None, "", 3, "clipping", {"pich": 1}, {"pitch": -1}, [{}, {}]])
def test_anything_else_is_unreadable(answer):
    with pytest.raises(Unreadable):
        answered(answer)


def test_signals_labels_are_neither_clean_nor_missed_but_a_typo_is_refused():
    assert answered("long_pause", defect="dead_air").values == {"defective": 1}
    assert answered("long_pause", defect="noise, long_pause").values["found"]
    with pytest.raises(InputError, match="Did you mean 'long_pause'"):
        answered("none", defect="long_puase")


def test_a_release_that_is_faster_and_higher_is_red_and_named(project):
    def run(degrade, *arguments, out):
        for number in range(10):
            made = Channel(**degrade).apply(clip(speech(number)), 0)
            project.audio(f"{out}-audio/{number}.wav", made.samples)
        project.audio(f"{out}-audio/10.wav", FILLS["hiss"][:RATE])
        model = f"--vox-model=folder:{out}-audio"
        return project.run(model, f"--vox-out={out}", *arguments, out=out)

    gates = yaml.safe_load("""
        speaking_rate: {min: 2, max_regression: 8%}
        pitch: {min: 50, max_regression: 8%}
        longest_pause: {max: 2}
    """)
    project.suite(
        cases=[{"id": str(number), "text": "[unscripted]"} for number in range(11)],
        model="folder:old-audio",
        tasks={"prosody": {"gates": gates}},
    )
    old = run({}, out="old").passed()
    assert "1 of 11 cases have no pitch and are left out, such as 10" in old.output
    assert "1 of 11 cases have no voiced speech" in old.gate("longest_pause")["notes"][0]
    new = run({"too_fast": 1.15, "pitch_shift": 3}, "--vox-baseline=old", out="new")
    new.failed("% faster than", " semitones higher than")
