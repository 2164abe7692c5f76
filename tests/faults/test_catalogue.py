"""Each fault is measured here by other means than the judges that are meant to find it."""

import numpy as np
import pytest

from tests.calls import ready
from tests.project import tone
from tests.tasks.signal.speech import RATE, quiet, speech
from voxcheck import Channel, Clip
from voxcheck.audio.speech import find_speech
from voxcheck.faults import FAULTS, NotApplicable, plant
from voxcheck.faults.catalogue import moved

SPEECH = speech()
CALL = Clip.from_file(ready("parcel")["audio"])
AUDITED = [name for name, fault in FAULTS.items() if fault.ladder]


def semitones(clip):
    """The pitch of the loud frames, from the peak of their autocorrelation."""
    frames = np.lib.stride_tricks.sliding_window_view(clip.mono(RATE), 640)[::160]
    frames = frames[frames.std(axis=1) > 0.5 * frames.std(axis=1).max()]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 2048)) ** 1.2)[:, 24:200]
    return 12 * np.log2(RATE / (24 + likeness.argmax(axis=1)))


def sides(clip):
    return [side.spans for side in find_speech(clip.excerpt(channel=0), clip.excerpt(channel=1))]


@pytest.mark.parametrize("name", AUDITED)
def test_a_fault_repeats_with_its_seed_and_lies_where_it_says(name):
    fault = FAULTS[name]
    source, donor = CALL if fault.needs == "call" else SPEECH, Clip(tone(), RATE)
    made, again = (plant(source, name, 3, strength=fault.usual, donor=donor) for _ in range(2))
    assert made.clip == again.clip != source
    assert 0 <= made.start <= made.end <= made.clip.seconds
    assert fault.usual in fault.ladder
    assert moved(source.seconds, made.edits) == pytest.approx(made.clip.seconds, abs=1e-3)


@pytest.mark.parametrize("name", AUDITED)
def test_silence_and_a_mere_blip_never_raise_anything_else(name):
    with pytest.raises(NotApplicable, match="silent"):
        plant(Clip(quiet(1), RATE), name, 0)
    for samples in (tone(seconds=0.02), tone(seconds=0.1), np.stack([tone(), tone(300)], axis=1)):
        try:
            made = plant(Clip(samples, RATE), name, 0)
        except NotApplicable:
            continue
        assert np.isfinite(made.clip.samples).all()


@pytest.mark.parametrize(
    ("name", "clip", "why"),
    [
        ("dropped_word", Clip(tone(seconds=2), RATE), "no words"),
        ("slow_answer", SPEECH, "not a call"),
        ("talk_over", Clip(np.stack([SPEECH.samples] * 2, axis=1), RATE), "not a call"),
        ("long_tail", CALL, "no turn"),
        ("lost_top_band", Clip(speech(8000).mono(RATE), RATE), "no sound above 4000"),
        ("monotone", Clip(tone(seconds=2), RATE), "flat already|no voiced"),
        ("voice_change", Clip(SPEECH.samples[:RATE], RATE), "too short|no gap"),
    ],
)
def test_a_fault_that_would_not_be_there_says_why(name, clip, why):
    with pytest.raises(NotApplicable, match=why):
        plant(clip, name, 0)


@pytest.mark.parametrize(
    ("name", "stretch", "shift"),
    [
        ("too_fast", 1 / 1.15, 0),
        ("too_slow", 1 / 0.85, 0),
        ("wrong_rate", 0.5, 12),
        ("pitch_shift", 1, 3),
        ("other_voice", 1, -9),
    ],
)
def test_pace_and_pitch_move_apart_from_each_other(name, stretch, shift):
    made = plant(SPEECH, name, 0).clip
    assert made.seconds == pytest.approx(SPEECH.seconds * stretch, abs=0.001)
    assert np.median(semitones(made)) - np.median(semitones(SPEECH)) == pytest.approx(shift, abs=1)


def test_a_monotone_has_little_of_the_pitch_range_left():
    def spread(clip):
        return np.ptp(np.percentile(semitones(clip), [25, 75]))

    assert spread(plant(SPEECH, "monotone", 0).clip) < spread(SPEECH) / 4


def test_words_are_dropped_and_repeated_whole():
    dropped, repeated = (plant(SPEECH, name, 0) for name in ("dropped_word", "repeated_word"))
    assert 0.2 < SPEECH.seconds - dropped.clip.seconds < 0.9
    start, end = round(repeated.start * RATE), round(repeated.end * RATE)
    first, second = np.split(repeated.clip.samples[2 * start - end : end], 2)
    assert np.corrcoef(first, second)[0, 1] > 0.99


def test_overflow_flips_the_sign_of_the_highest_samples_alone():
    made, source = plant(SPEECH, "wrap_around", 0, strength=3).clip.samples, SPEECH.samples
    over = np.abs(source) > np.abs(source).max() / 10 ** (3 / 20)
    assert np.array_equal(made * source < 0, over)


def test_a_fault_in_a_call_keeps_the_callers_words_and_their_place():
    made = plant(CALL, "too_slow", 0, strength=0.7)
    assert made.clip.seconds > CALL.seconds + 1
    before, after = sides(CALL)[1], sides(made.clip)[1]
    assert [span.seconds for span in after] == pytest.approx([s.seconds for s in before], abs=0.06)


def test_an_agents_answer_moves_by_the_strength():
    def first_wait(name, strength):
        agent, caller = sides(plant(CALL, name, 0, strength=strength).clip)
        return agent[0].start - caller[0].end

    agent, caller = sides(CALL)
    assert first_wait("slow_answer", 2) == pytest.approx(
        agent[0].start - caller[0].end + 2, abs=0.05
    )
    assert first_wait("talk_over", 0.3) == pytest.approx(-0.3, abs=0.05)


def test_a_fault_is_a_channel_condition_too():
    assert Channel(long_pause=3).apply(SPEECH).seconds == pytest.approx(SPEECH.seconds + 3)
    assert Channel(slow_answer=1).apply(SPEECH).missed == ["slow_answer"]
