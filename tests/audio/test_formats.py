import os
import random
import sys
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest

from tests.audio.encoded import RATE, chunk, flac_claiming, saved, speechlike, through_av, wav
from voxcheck import Clip
from voxcheck.audio.codec import AudioError

PCM = speechlike()
CLEAN = Clip(PCM, RATE)
TAGS = chunk(b"LIST", b"INFO" + chunk(b"ISFT", b"a recorder"))
ID3 = b"ID3\x04\0\0\0\0\0\x14" + bytes(20)
WHOLE = {
    **{kind: lambda k=kind: saved(PCM, k) for kind in ("WAV", "WAVEX", "RF64", "W64", "FLAC")},
    **{kind: lambda k=kind: saved(PCM, k) for kind in ("AIFF", "AU", "NIST", "MP3", "OGG")},
    "Opus": lambda: saved(PCM, "OGG", "OPUS"),
    "M4A": lambda: through_av(PCM, "mp4", "aac"),
    "AAC": lambda: through_av(PCM, "adts", "aac"),
    "WebM": lambda: through_av(PCM, "webm", "libopus"),
    "G.722": lambda: through_av(PCM, "wav", "g722"),
}


def likeness(clip):
    """The correlation with the original, after whatever delay the encoder added."""
    heard = np.pad(clip.mono(RATE), (0, RATE))
    lag = np.argmax(np.correlate(heard[:6000], CLEAN.samples[:4000]))
    return np.corrcoef(heard[lag : lag + RATE], CLEAN.samples)[0, 1]


def refusal(data, *raw):
    with pytest.raises(AudioError) as error:
        Clip.from_bytes(data, *raw)
    return str(error.value)


@pytest.mark.parametrize("kind", WHOLE)
def test_content_decides_and_not_the_ending(tmp_path, kind):
    (tmp_path / "a.raw").write_bytes(WHOLE[kind]())
    clip = Clip.from_file(tmp_path / "a.raw")
    assert clip.seconds == pytest.approx(1, abs=0.1 if kind == "AAC" else 0)
    assert likeness(clip) > 0.98


@pytest.mark.parametrize(
    "subtype",
    [
        *("PCM_U8", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW", "ALAW"),
        *("IMA_ADPCM", "MS_ADPCM", "GSM610", "G721_32", "NMS_ADPCM_32"),
    ],
)
def test_every_wav_encoding_is_read(subtype):
    assert likeness(Clip.from_bytes(saved(CLEAN.samples, subtype=subtype))) > 0.98


@pytest.mark.parametrize("bits", [40, 48, 64])
def test_pcm_wider_than_32_bits_is_read(bits):
    wide = np.pad(PCM.view(np.uint8).reshape(-1, 2), ((0, 0), (bits // 8 - 2, 0)))
    assert Clip.from_bytes(wav(wide.tobytes(), bits=bits)) == CLEAN


@pytest.mark.parametrize("seed", range(150))
def test_no_header_of_a_stream_loses_or_adds_a_sample(seed):
    pick = random.Random(seed)
    channels = pick.choice([1, 2, 3])
    samples = speechlike(pick.randrange(2000, 9000), channels, seed)
    placeholder = pick.choice([0, 0xFFFF_FFFF, 0x7FFF_FFFF, 0x7FFF_F000, 0xFFFF_FFDB])
    size = pick.choice([None, placeholder, placeholder, "first chunk"])
    cuts = sorted(pick.sample(range(200, len(samples), 200), pick.choice([0, 0, 1, 5])))
    extra = [b"", TAGS, chunk(b"JUNK", bytes(27)), chunk(b"bext", b"data")]
    data = b"".join(
        wav(
            part.tobytes(),
            size=100 * channels if size == "first chunk" else size,
            riff=pick.choice([None, 0, 36, placeholder]),
            before=pick.choice(extra),
            after=pick.choice(extra if size is None else extra[:2]),
            channels=channels,
        )
        for part in np.split(samples, cuts)
    )
    assert Clip.from_bytes(data) == Clip(samples, RATE)


@pytest.mark.parametrize("size", [10**9, 2 * 10**9, 2**30, 2**30 - 1, 10**9 - 36, 2 * 10**8])
def test_a_large_round_size_is_a_placeholder(size):
    assert Clip.from_bytes(wav(PCM.tobytes(), size=size, riff=size + 36)) == CLEAN
    assert "truncated" in refusal(wav(PCM.tobytes(), size=size + 12_345))


@pytest.mark.parametrize("after", [b"TAG" + b"x" * 125, ID3, bytes(500), b"\r\n", TAGS[:-5]])
def test_what_follows_the_audio_is_not_heard(after):
    assert Clip.from_bytes(wav(PCM.tobytes()) + after) == CLEAN


@pytest.mark.parametrize("kind", ["MP3", "OGG", "Opus"])
def test_joined_files_are_read_to_the_end(kind):
    one = (ID3 if kind == "MP3" else b"") + WHOLE[kind]()
    assert Clip.from_bytes(one * 3) == Clip(np.tile(Clip.from_bytes(one).samples, 3), RATE)


def test_files_of_different_rates_are_not_joined():
    for kind in ("WAV", "MP3"):
        assert "it joins" in refusal(saved(PCM, kind) + saved(PCM, kind, rate=8000))


def test_an_mp3_of_varying_rate_and_unstated_length_is_read_to_the_end():
    noise = np.random.default_rng(0).normal(0, 0.2, RATE // 2)
    data = saved(np.r_[noise, np.zeros(3 * RATE), CLEAN.samples], "MP3")
    untagged = data[data.index(data[:2], data.index(b"LAME") + 40) :]
    assert Clip.from_bytes(untagged).seconds == pytest.approx(4.5, abs=0.15)


def test_a_flac_stream_of_unstated_length_is_read():
    assert Clip.from_bytes(flac_claiming(WHOLE["FLAC"](), 0)) == CLEAN


@pytest.mark.parametrize("kind", WHOLE)
def test_a_file_cut_anywhere_is_named_as_truncated(kind):
    data = WHOLE[kind]()
    for share in (0.31, 0.53, 0.77, 0.97):
        assert "truncated" in refusal(data[: int(share * len(data))])


@pytest.mark.parametrize("kind", WHOLE)
def test_a_damaged_header_gives_audio_or_an_audio_error(kind):
    data, pick = WHOLE[kind](), random.Random(kind)
    for _ in range(40):
        damaged = bytearray(data[: pick.choice([None, pick.randrange(200)])])
        for at in pick.sample(range(min(90, len(damaged))), min(3, len(damaged))):
            damaged[at] = pick.choice([0, 255, pick.randrange(256)])
        with suppress(AudioError):
            assert Clip.from_bytes(damaged).frames > 0


@pytest.mark.parametrize("raw", [(), (8000, "mulaw")])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (wav(b""), "it is empty"),
        (wav(b"", after=TAGS), "it is empty"),
        (wav(b"")[:30], "it is truncated"),
        (b"<!DOCTYPE html><title>502 Bad Gateway</title>", "HTML or XML page.*'502 Bad Gateway'"),
        (b'{"error": {"message": "no quota"}}', "not audio but JSON.*no quota"),
        (b"Internal Server Error", "not audio but text"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"#EXTM3U\n#EXTINF:1, a\nother.wav\n", "not audio but text"),
    ],
)
def test_what_is_not_audio_is_named(data, cause, raw):
    with pytest.raises(AudioError, match=cause):
        Clip.from_bytes(data, *raw)


def test_raw_audio_needs_its_rate_and_a_header_overrules_it():
    assert "state its sample_rate" in refusal(PCM.tobytes())
    assert "unknown encoding 'mp7'" in refusal(PCM.tobytes(), RATE, "mp7")
    assert Clip.from_bytes(PCM.tobytes(), RATE) == CLEAN
    assert Clip.from_bytes(WHOLE["WAV"](), 8000, "mulaw") == CLEAN
    for name, subtype in (("μ-law", "ULAW"), ("g711_alaw", "ALAW"), ("gsm", "GSM610")):
        assert likeness(Clip.from_bytes(saved(PCM, "RAW", subtype), RATE, name)) > 0.98


def test_raw_audio_that_begins_like_an_mp3_frame_is_not_taken_for_one():
    data = b"\xff\xfb\x90\x64" + PCM.tobytes()
    assert Clip.from_bytes(data, RATE).frames == RATE + 2
    assert "no header" in refusal(data)


def test_without_the_av_extra_the_error_says_how_to_get_it(monkeypatch):
    data = WHOLE["M4A"]()
    monkeypatch.setitem(sys.modules, "av", None)
    assert "M4A or MP4, which needs the 'av' extra" in refusal(data)


@pytest.mark.parametrize(
    ("head", "size", "cause"),
    [
        (wav(b"", size=10**9, rate=8000), 10**9 + 44, "17.4 hours, and the limit is 8"),
        (wav(b"", size=0), 5 * 10**9, "5.0 GB, and the limit is 4"),
        (wav(PCM.tobytes(), channels=500), None, "500 channels"),
        (wav(PCM.tobytes(), rate=10**7), None, "10,000,000 Hz"),
        (flac_claiming(WHOLE["FLAC"](), 2**35), None, "hours, and the limit"),
    ],
    ids=["hours", "bytes", "channels", "rate", "claimed"],
)
def test_limits_are_met_before_memory_is_spent(tmp_path, head, size, cause):
    (file := tmp_path / "a.wav").write_bytes(head)
    os.truncate(file, size or len(head))
    tracemalloc.start()
    with pytest.raises(AudioError, match=cause):
        Clip.from_file(file).digest  # noqa: B018
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6


def test_a_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.wav")
    with pytest.raises(AudioError, match="folder or a device"):
        Clip.from_file(tmp_path / "a.wav").seconds  # noqa: B018


@pytest.mark.parametrize("kind", ["WAV", "MP3", "OGG", "M4A"])
def test_a_long_file_reads_in_blocks_as_it_does_whole(tmp_path, monkeypatch, kind):
    data = WHOLE[kind]() * (1 if kind == "M4A" else 3)
    (tmp_path / "a").write_bytes(data)
    monkeypatch.setattr("voxcheck.audio.clip._LONG_SAMPLES", 1000)
    whole, long = Clip.from_bytes(data), Clip.from_file(tmp_path / "a")
    assert long == whole
    assert np.allclose(long.excerpt(0.5, 2.5).samples, whole.excerpt(0.5, 2.5).samples, atol=1e-3)


def test_an_odd_number_of_gsm_blocks_gains_no_block_of_noise():
    assert Clip.from_bytes(saved(PCM[:960], subtype="GSM610", rate=8000)).frames == 960


def test_amr_is_read():
    clip = Clip.from_bytes(b"#!AMR\n" + (b"\x3c" + bytes(31)) * 50)
    assert (clip.rate, clip.seconds) == (8000, 1)
