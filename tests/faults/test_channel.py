import numpy as np
import pytest

from tests.project import ROOT
from voxcheck import Channel, Clip
from voxcheck.audio.defects import DEFECTS

RATE = 16000
SPEECH = Clip.from_file(ROOT / "fixtures/signal/01-none.flac")


def tone(hertz, seconds=1.0):
    return 0.2 * np.sin(2 * np.pi * hertz * np.arange(int(seconds * RATE)) / RATE)


def decibels(samples):
    return 10 * np.log10(np.mean(np.square(samples, dtype=float)) + 1e-20)


def through(samples, **conditions):
    return Channel(**conditions).apply(Clip(samples, RATE))


def test_noise_is_measured_against_speech_and_not_its_pauses():
    padded = np.append(tone(440), np.zeros(3 * RATE))
    added = through(padded, noise=10).samples - padded
    assert decibels(tone(440)) - decibels(added) == pytest.approx(10, abs=0.1)
    milder = through(padded, noise=30).samples - padded
    assert np.allclose(milder * 10, added, atol=1e-5)


def test_gain_clips_at_full_scale():
    assert decibels(through(tone(440), gain=-6).samples) == pytest.approx(decibels(tone(440)) - 6)
    assert through(tone(440), gain=30).samples.max() == 1


@pytest.mark.parametrize(("hertz", "passes"), [(100, False), (1000, True), (3850, False)])
def test_the_telephone_band(hertz, passes):
    heard = through(tone(hertz), telephone=True)
    loss = decibels(tone(hertz)) - decibels(heard.samples)
    assert (heard.rate, heard.seconds) == (8000, 1)
    assert loss < 0.1 if passes else loss > 25


def test_mu_law_has_eight_bits():
    heard = through(tone(441), mu_law=True).samples
    assert len(set(heard.tolist())) < 256
    assert 30 < decibels(tone(441)) - decibels(heard - tone(441)) < 45


def test_opus_is_worse_at_a_lower_rate():
    heard = [Channel(opus=rate).apply(SPEECH).samples for rate in (6, 48)]
    errors = [decibels(each[: SPEECH.frames - 2] - SPEECH.samples[:-2]) for each in heard]
    assert errors[0] > errors[1] + 6


def test_packet_loss_loses_its_share_and_more_loses_the_same():
    def lost(share):
        packets = through(tone(440, 2), packet_loss=share).samples.reshape(100, -1)
        return set(np.flatnonzero(~packets.any(axis=1)))

    assert len(lost("7%")) == 7
    assert lost(0.07) < lost(0.2)


def test_reverberation_decays_by_60_db_in_its_time():
    tail = through(np.eye(1, 100)[0], reverberation=0.6).samples[1:]
    assert decibels(tail[:1600]) - decibels(tail[4800:6400]) == pytest.approx(30, abs=1)


def test_speed():
    assert through(tone(440), speed=1.25).seconds == pytest.approx(0.8)


@pytest.mark.parametrize("name", DEFECTS)
def test_each_defect_strikes_the_same_way_every_time(name):
    channel = Channel(**{name: DEFECTS[name].paper[0]})
    assert channel.apply(SPEECH) == channel.apply(SPEECH) != SPEECH
    assert channel.apply(SPEECH).missed == []


def test_every_spelling_gives_the_same_channel():
    stated = [
        "noise=10,telephone",
        "telephone=true, noise: 10dB",
        {"telephone": True, "noise": 10.0},
    ]
    assert {Channel.parse(each) for each in stated} == {Channel(noise=10, telephone=True)}
    assert str(Channel.parse(stated[1])) == "10 dB noise, the telephone band"
    assert Channel.parse("clean").apply(SPEECH) == Channel(telephone=False).apply(SPEECH) == SPEECH


@pytest.mark.parametrize(
    ("stated", "problem"),
    [
        ("reverb=1", "Did you mean 'reverberation'"),
        ("noise", "noise has no severity"),
        ({"packet_loss": 5}, "from 0 to 1"),
        ({"noise": float("nan")}, "from -30 to 80"),
        ({"telephone": 3}, "Write true"),
        ("noise=1,noise=2", "twice"),
        (10, "is not a channel"),
    ],
)
def test_mistakes(stated, problem):
    with pytest.raises(ValueError, match=problem):
        Channel.parse(stated)
