import io
import tracemalloc

import numpy as np
import pytest
import soundfile
from scipy.signal import resample_poly

from tests.project import tone
from tests.tasks.signal.speech import RATE, call, case_of, findings, kinds, line, quiet, speech
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import encode_wav
from voxcheck.audio.defects import damage
from voxcheck.tasks.signal.judges import detect
from voxcheck.tasks.signal.task import Signal

CERTAIN = ["clipping", "dead_air", "noise", "round_trip"]


def saved(clip, subtype="PCM_16", gain=1.0):
    stream = io.BytesIO()
    samples = gain * clip.samples / max(1, np.abs(clip.samples).max())
    soundfile.write(stream, samples, clip.rate, format="WAV", subtype=subtype)
    return Clip.from_bytes(stream.getvalue())


def mp3(clip):
    stream = io.BytesIO()
    soundfile.write(stream, clip.samples, clip.rate, format="MP3")
    return Clip.from_bytes(stream.getvalue())


def trimmed(samples):
    """To the sample, at 30 dB under the peak."""
    first, last = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 32)[[0, -1]]
    return samples[first:last]


def keys():
    times = np.arange(RATE // 8) / RATE
    pairs = [(697, 1209), (770, 1336), (852, 1477), (941, 1336)]
    tones = [0.3 * np.sin(2 * np.pi * np.outer(pair, times)).sum(axis=0) for pair in pairs]
    return np.concatenate([part for each in tones for part in (each, quiet(0.1))])


def normalised(samples):
    return samples / np.abs(samples).max()


@pytest.mark.parametrize("rate", [16000, 22050, 48000])
@pytest.mark.parametrize("defect", CERTAIN)
def test_each_defect_is_found_alone_whatever_the_gain_and_format(defect, rate):
    clip = damage(speech(rate), defect, 0).clip
    assert kinds(clip) == {defect}
    assert kinds(saved(clip, gain=0.5)) == {defect}
    assert kinds(Clip(saved(clip).samples * 0.37, rate)) == {defect}


@pytest.mark.parametrize("channel", [0, 1])
@pytest.mark.parametrize("defect", ["clipping", "dead_air"])
def test_a_finding_gives_the_channel_and_seconds(defect, channel):
    made = damage(call(), defect, 0, channel=channel)
    (found,) = findings(made.clip)
    assert (found["turn"], found["channel"]) == (1, channel)
    assert (found["start"], found["end"]) == pytest.approx((made.start, made.end), abs=0.02)


CLEAN = {
    "peak-normalised": lambda: saved(Clip(normalised(speech().samples), RATE)),
    "normalised by sentence": lambda: np.concatenate(
        [normalised(line(n)) for n in (1, 10, 16, 19)]
    ),
    "looped": lambda: np.tile(speech().samples, 3),
    "digital silence": lambda: np.concatenate([quiet(1), line(10), quiet(0.5), line(1), quiet(1)]),
    "trimmed sentences": lambda: np.concatenate(
        [part for n in (1, 10, 16, 19) for part in (trimmed(line(n)), quiet(0.3))]
    ),
    "a very low floor": lambda: (
        np.r_[line(10), quiet(0.6), line(1), quiet(1)]
        + np.random.default_rng(0).normal(0, 5e-5, len(line(10)) + len(line(1)) + 25600)
    ),
    "MP3": lambda: mp3(speech()),
    "key tones": lambda: saved(Clip(np.r_[keys(), speech().samples], RATE)),
    "mu-law": lambda: saved(Clip(normalised(speech(8000).samples), 8000), "ULAW"),
    "8-bit": lambda: saved(Clip(normalised(speech().samples) * 0.9, RATE), "PCM_U8"),
    "telephone, upsampled": lambda: resample_poly(speech(8000).samples, 2, 1),
    "offset": lambda: speech().samples + 0.2,
    "beep": lambda: saved(Clip(np.concatenate([2 * tone(997), speech().samples]), RATE)),
    "one voice in stereo": lambda: np.stack([speech().samples] * 2, axis=1),
    "call": call,
    "call that ends in mid-word": lambda: call().samples[: RATE // 2 + 2 * RATE],
}


@pytest.mark.parametrize("name", CLEAN)
def test_what_only_looks_like_a_defect_is_clean(name):
    assert findings(CLEAN[name]()) == []


def test_ties_among_a_vocoders_coarse_levels_are_not_clipping():
    for gain in np.linspace(1, 2.5, 30):
        samples = gain * speech().samples / np.abs(speech().samples).max() / 2.6
        codes = np.round(np.log1p(511 * np.abs(samples)) / np.log(512) * 256)
        decoded = np.sign(samples) * np.expm1(codes / 256 * np.log(512)) / 511
        assert kinds(np.floor(decoded * 32768) / 32768) == set()


@pytest.mark.parametrize(
    ("share", "rate"), [(0.85, 24000), (0.7, 44100), (0.5, 8000), (0.2, 24000)]
)
def test_clipping_is_found_after_resampling(share, rate):
    clipped = damage(speech(), "clipping", 0, strength=share).clip
    assert kinds(Clip(clipped.mono(rate), rate)) == {"clipping"}


def test_clipping_is_found_after_mp3():
    assert kinds(mp3(damage(speech(), "clipping", 0, strength=0.7).clip)) == {"clipping"}


@pytest.mark.parametrize("rate", [8000, 48000])
@pytest.mark.parametrize("gain", [1.05, 2])
def test_overflow_is_named_and_placed(gain, rate):
    whole = (normalised(speech(rate).samples) * gain * 32767).astype(np.int32)
    over = np.flatnonzero(whole != whole.astype(np.int16)) / rate
    (found,) = findings(Clip(whole.astype(np.int16) / 32768, rate))
    assert found["defect"] == "wrap_around"
    assert (found["start"], found["end"]) == pytest.approx((over[0], over[-1]), abs=0.002)


HEADER = np.frombuffer(encode_wav(quiet(1), RATE, exact=False)[:44], "<i2") / 32768
CLICKS = {
    "impulse": lambda rest: np.r_[rest[0] + 0.15, rest[1:]],
    "header": lambda rest: np.r_[HEADER, rest],
    "offset between chunks": lambda rest: rest + 0.25 * np.exp(-np.arange(len(rest)) / 2000),
}


@pytest.mark.parametrize(
    ("name", "rate"),
    [("impulse", 8000), ("header", 8000), *((name, 24000) for name in CLICKS)],
)
def test_one_click_is_named_and_placed(name, rate):
    before, rest = np.split(speech(rate).samples, [round(2.3 * rate)])
    (found,) = findings(Clip(np.r_[before, CLICKS[name](rest)], rate))
    assert (found["defect"], found["start"]) == ("clicks", pytest.approx(2.3, abs=0.003))


def test_chunks_that_do_not_meet_are_one_finding():
    chunks = np.array_split(speech().samples, 30)
    (found,) = findings(np.concatenate([chunk[50:] for chunk in chunks]))
    assert found["defect"] == "clicks"
    assert found["end"] - found["start"] > 2


def test_a_hole_is_dead_air_though_the_noise_goes_on():
    made = damage(speech(), "dead_air", 0)
    hiss = np.random.default_rng(0).normal(0, 1e-3, made.clip.frames)
    (found,) = findings(made.clip.samples + hiss)
    assert found["defect"] == "dead_air"
    assert (found["start"], found["end"]) == pytest.approx((made.start, made.end), abs=0.02)


def test_a_hole_that_starts_in_a_pause_is_dead_air():
    onset = line(1)[np.abs(line(1)).argmax() :]
    assert kinds(np.concatenate([line(10), quiet(0.4), onset])) == {"dead_air"}


def test_one_side_of_a_call_may_stop_dead_but_a_scripted_line_may_not():
    stopped = line(1)[: np.abs(line(1)).argmax()]
    side = np.concatenate([stopped, quiet(2), line(10), quiet(2), stopped])
    assert kinds(side) == set()
    assert kinds(side, "Your parcel. Leave the key by the door.") == {"dead_air", "cut_off"}
    resumed = np.concatenate([stopped, quiet(2), line(1)[len(stopped) :]])
    assert kinds(resumed) == {"dead_air"}


def test_noise_in_part_of_a_long_recording_is_placed():
    samples = np.tile(speech().samples, 14)[: 60 * RATE].copy()
    samples[30 * RATE : 50 * RATE] += np.random.default_rng(0).normal(0, 0.05, 20 * RATE)
    assert [(f["start"], f["end"]) for f in findings(samples) if f["defect"] == "noise"] == [
        (30, 50)
    ]


@pytest.mark.parametrize(
    "samples",
    [
        quiet(2),
        quiet(2) + 0.3,
        speech().samples / 1000,
        np.r_[quiet(1), 0.9, quiet(1)],
        [0.5, -0.5],
    ],
    ids=["zeros", "offset", "faint", "click", "two samples"],
)
def test_silence_is_the_only_finding_in_silence(samples):
    assert kinds(samples) == {"silence"}


def test_speech_that_stops_at_full_voice_is_cut_off_even_when_padded():
    samples = speech().samples
    stopped = samples[: RATE + np.abs(samples[RATE:]).argmax()]
    assert kinds(stopped) == {"cut_off"}
    assert kinds(np.concatenate([stopped, quiet(1)])) == {"cut_off"}
    assert kinds(np.stack([stopped] * 2, axis=1)) == {"cut_off"}


def test_length_is_held_against_the_text():
    long = np.tile(speech().samples, 2)
    assert kinds(long, "Hello there.") == {"runaway"}
    assert kinds(long, "4729 8816 5530") == kinds(long, "今天天气很好，我们去公园散步吧") == set()  # noqa: RUF001
    assert kinds(line(10), "Leave the key by the door. " * 8) == {"cut_off"}


@pytest.mark.parametrize(
    ("defect", "setting"),
    [
        ("clipping", {"min_clipped_samples": 500}),
        ("dead_air", {"min_dead_air": 1}),
        ("noise", {"min_snr": 0}),
    ],
)
def test_a_setting_moves_a_detectors_line(defect, setting):
    assert kinds(damage(speech(), defect, 0).clip, **setting) == set()


def test_loudness_has_a_range():
    assert kinds(speech().samples / 25) == {"loudness"}
    assert kinds(speech(), min_loudness=-17, max_loudness=-15) == {"loudness"}
    assert kinds(call().samples / 25) == set()
    assert kinds(call().samples / 25, min_loudness=-40) == {"loudness"}


@pytest.mark.parametrize(("gain", "advised"), [(32768, True), (20, False)])
def test_floats_at_the_scale_of_integers_are_explained(gain, advised):
    findings = detect(case_of(Clip(speech().samples * gain, RATE)), Signal())["findings"]
    (detail,) = [each["detail"] for each in findings if each["defect"] == "loudness"]
    assert ("divide 16-bit values by 32768" in detail) == advised


def test_bandwidth_falls_when_the_top_band_is_lost_or_only_mirrored():
    def hertz(clip):
        return detect(case_of(clip), Signal())["bandwidth"]

    assert hertz(speech()) >= 7500
    assert 7500 <= hertz(speech(48000)) <= 8000
    assert 3600 <= hertz(Clip(speech(8000).mono(RATE), RATE)) <= 4000
    assert hertz(damage(speech(), "round_trip", 0).clip) == 4000


def test_a_long_call_is_never_copied_whole():
    clip = Clip(np.tile(call().samples, (50, 1)), RATE)
    findings(call())  # so that imports are not counted
    tracemalloc.start()
    try:
        assert findings(clip) == []
        assert tracemalloc.get_traced_memory()[1] < clip.samples.nbytes / 4
    finally:
        tracemalloc.stop()
