import numpy as np
import pytest

from tests.tasks.signal.speech import RATE, call, line, quiet, speech
from voxcheck.audio.clip import Clip
from voxcheck.audio.defects import DEFECTS, damage


@pytest.mark.parametrize("defect", DEFECTS)
def test_a_seed_repeats_and_draws_one_of_the_papers_strengths(defect):
    one, again, other = (damage(speech(), defect, seed) for seed in (1, 1, 2))
    low, high = DEFECTS[defect].paper
    assert one == again
    assert one.clip != speech()
    assert low <= one.strength <= high
    assert (one.clip == other.clip) == (low == high)


@pytest.mark.parametrize("defect", ["clipping", "dead_air", "round_trip", "overdub"])
def test_it_changes_only_the_channel_and_seconds_that_it_names(defect):
    made = damage(call(), defect, 3, channel=1)
    frames, channels = np.nonzero(made.clip.samples != call().samples)
    assert set(channels) == {made.channel} == {1}
    assert frames.min() / RATE == pytest.approx(made.start, abs=0.002)
    assert frames.max() / RATE == pytest.approx(made.end, abs=0.002)


def test_clipping_and_the_round_trip_follow_their_definitions():
    samples = speech().samples
    limit = 0.85 * np.abs(samples).max()
    assert np.allclose(damage(speech(), "clipping", 0).clip.samples, samples.clip(-limit, limit))
    times = np.arange(len(samples))
    folded = np.interp(times, times[::2], samples[::2])
    folded *= samples.std() / folded.std()
    assert np.allclose(damage(speech(), "round_trip", 0).clip.samples, folded, atol=1e-4)


def test_noise_goes_on_both_channels_at_the_level_of_the_loudest_half_second():
    added = damage(call(), "noise", 0, strength=-6).clip.samples - call().samples
    loudest = np.convolve(call().samples[:, 0] ** 2, np.ones(RATE // 2), "valid").max() / (RATE / 2)
    assert 10 * np.log10(loudest / added.var(axis=0)) == pytest.approx([-6, -6], abs=0.1)


def test_a_cut_keeps_the_two_sides_of_a_call_together():
    made = damage(call(), "cut", 0, strength=0.25)
    seam = round(made.start * RATE)
    assert np.array_equal(made.clip.samples[:seam], call().samples[:seam])
    assert np.array_equal(made.clip.samples[seam + 80 :], call().samples[seam + 80 + RATE // 4 :])


@pytest.mark.parametrize("defect", ["dead_air", "cut"])
def test_a_pause_is_never_damaged(defect):
    samples = np.concatenate([line(10), quiet(12), line(10)])
    clip = Clip(samples + np.random.default_rng(0).normal(0, 1e-4, len(samples)), RATE)
    for seed in range(5):
        assert damage(clip, defect, seed, placement="random") is None
        assert not 2 < damage(clip, defect, seed, placement="speech").start < 13


@pytest.mark.parametrize("defect", DEFECTS)
def test_silence_cannot_be_damaged(defect):
    assert damage(Clip(quiet(2), RATE), defect, 0) is None
    assert damage(Clip([0.1, -0.1], RATE), defect, 0) is None


def test_telephone_audio_has_no_top_band_to_lose():
    assert damage(speech(8000), "round_trip", 0) is None


@pytest.mark.parametrize("defect", ["clipping", "dead_air", "noise", "round_trip", "cut"])
def test_damage_grows_from_the_mildest_strength(defect):
    def change(strength):
        made = damage(speech(), defect, 0, strength=strength)
        if made is None or defect == "cut":
            return made.strength if made else 0
        return np.abs(made.clip.samples - speech().samples).sum()

    assert change(DEFECTS[defect].mildest) < change(DEFECTS[defect].paper[0]) / 5


@pytest.mark.parametrize(
    ("defect", "options", "message"),
    [
        ("hiss", {}, "Choose from: clipping"),
        ("cut", {"channel": 1}, "no channel 1"),
        ("clipping", {"strength": 85}, "from 1 to 0.01"),
    ],
)
def test_bad_arguments_are_explained(defect, options, message):
    with pytest.raises(ValueError, match=message):
        damage(speech(), defect, 0, **options)


@pytest.mark.parametrize("defect", ["dead_air", "cut"])
def test_damage_that_reaches_the_end_stops_there(defect):
    clip = Clip(speech().samples[RATE // 4 :][: RATE // 2], RATE)
    made = damage(clip, defect, 0, strength=0.404, placement="random")
    assert made.end <= clip.seconds
    assert made.clip.seconds == pytest.approx(0.1 if defect == "cut" else 0.5)
