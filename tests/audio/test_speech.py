import numpy as np
import pytest
import soxr

from fixtures.calls.stage import leaking, noisy, telephone
from tests.calls import RATE, call_of, staged
from voxcheck import Call, Clip

AGENT, CALLER = [(2.6, 7.0), (9.5, 11.4)], [(0.5, 2.0), (4.0, 4.4), (6.6, 8.9)]


def rng():
    return np.random.default_rng(0)


def assert_heard(call, agent=AGENT, caller=CALLER, within=0.06):
    for role, spans in (("agent", agent), ("caller", caller)):
        assert np.array(call.speech[role]) == pytest.approx(np.array(spans), abs=within), role


def hum(audio):
    return audio + 0.02 * np.sin(2 * np.pi * 120 * np.arange(len(audio)) / RATE)[:, None] + 0.1


LINES = {
    "clean": lambda audio: call_of(audio),
    "quiet": lambda audio: call_of(audio / 30),
    "44.1 kHz": lambda audio: call_of(soxr.resample(audio, RATE, 44100), 44100),
    "telephone": lambda audio: call_of(telephone(noisy(audio, 30, rng())), 8000),
    "noise": lambda audio: call_of(noisy(audio, 15, rng())),
    "hum and an offset": lambda audio: call_of(hum(audio)),
    "crosstalk": lambda audio: call_of(audio + 0.25 * audio[:, ::-1]),
    "a room's bleed": lambda audio: call_of(noisy(leaking(audio, 15, 0.004, rng()), 40, rng())),
    "a line's echo": lambda audio: call_of(noisy(leaking(audio, 15, 0.35, rng()), 40, rng())),
    "bleed louder than the caller": lambda audio: call_of(
        leaking(audio, 18, 0.004, rng()) * [1, 0.08]
    ),
}


@pytest.mark.parametrize("line", LINES)
def test_each_side_is_heard_when_it_speaks_and_at_no_other_time(line):
    assert_heard(LINES[line](staged(AGENT, CALLER)))


@pytest.mark.parametrize("bleed", [0, 0.1])
def test_a_steady_sound_that_starts_and_stops_is_not_taken_for_noise(bleed):
    audio = np.zeros((14 * RATE, 2))
    for channel, spans in enumerate(([(2.6, 11.0)], CALLER)):
        for start, end in spans:
            times = np.arange(round(start * RATE), round(end * RATE))
            audio[times, channel] = 0.3 * np.sin(times * (0.1 + 0.05 * channel))
    audio += bleed * audio[:, ::-1] + rng().normal(0, 0.002, audio.shape)
    assert_heard(call_of(audio), [(2.6, 11.0)], CALLER, within=0.03)


def test_noise_that_sets_in_during_a_call_is_not_speech():
    audio = staged(AGENT, CALLER, seconds=22)
    audio[13 * RATE :] += rng().normal(0, 0.004, (9 * RATE, 2))
    assert_heard(call_of(audio + rng().normal(0, 1e-4, audio.shape)))


def test_a_side_with_only_noise_a_click_and_an_echo_has_no_speech():
    audio = noisy(leaking(staged([], CALLER), 15, 0.2, rng()), 30, rng()).copy()
    audio[3 * RATE, 0] = 0.9
    assert call_of(audio).speech["agent"] == []


def test_the_silence_before_a_late_file_does_not_make_its_noise_speech():
    hiss = Clip(rng().normal(0, 0.01, 5 * RATE), RATE)
    call = Call(agent=hiss, caller=Clip(staged([], CALLER)[:, 1], RATE), offset=4)
    assert_heard(call, agent=[])


@pytest.mark.parametrize("frames", [3, 100, 2000])
def test_a_call_too_short_for_a_word_has_none(frames):
    assert call_of(np.full((frames, 2), 1e-4)).speech == {"agent": [], "caller": []}


def test_a_slowed_voice_has_a_lower_speaking_rate():
    voice = staged([(0, 5.5)], [])[:, 0]
    slow = Clip(np.pad(voice, (6 * RATE, 0)), round(0.75 * RATE))
    rates = Call(agent=slow, caller=Clip(voice, RATE)).speaking_rates
    assert 3.5 < rates["caller"] < 6.5
    assert rates["agent"] / rates["caller"] == pytest.approx(0.75, abs=0.1)
    assert list(call_of(staged([(0, 5.5)], [(6, 6.4)])).speaking_rates) == ["agent"]
