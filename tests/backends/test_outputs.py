"""What synthesisers and assistants really return."""

import io
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from tests.services.vendors import pcm, tone
from voxcheck import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.backends.outputs import as_reply, as_speech
from voxcheck.core import stream
from voxcheck.core.errors import Crash

CLIP = tone(seconds=0.6)
SAMPLES, RATE, WAV = CLIP.samples, CLIP.rate, CLIP.to_wav()


def parts(count):
    return np.split(SAMPLES, count)


def written(samples=SAMPLES, kind="WAV"):
    soundfile.write(file := io.BytesIO(), samples, RATE, format=kind, subtype="PCM_16")
    return file


def reused_buffer():
    buffer = np.empty(len(SAMPLES) // 4, np.float32)
    for part in parts(4):
        buffer[:] = part
        yield buffer, RATE


async def later():
    for part in parts(3):
        yield part


FORMS = {
    "transformers": lambda: {"audio": SAMPLES[None], "sampling_rate": RATE},
    "datasets": lambda: {"array": SAMPLES, "path": "gone.wav", "sampling_rate": RATE},
    "nested": lambda: {"audio": {"bytes": WAV, "path": None}, "text": "Hi"},
    "a list of one": lambda: [{"wav": SAMPLES.tolist(), "sample_rate": np.int64(RATE)}],
    "piper": lambda: (SimpleNamespace(audio_float_array=p, sample_rate=RATE) for p in parts(2)),
    "gradio": lambda: (RATE, SAMPLES),
    "a file just written": written,
    "a response": lambda: SimpleNamespace(read=lambda: WAV),
    "two equal chunks": lambda: (parts(2), RATE),
    "equal chunks": lambda: (parts(6), RATE),
    "many equal chunks": lambda: {"audio": parts(100), "sr": RATE},
    "chunks as lists": lambda: ([part.tolist() for part in parts(2)], RATE),
    "unequal chunks": lambda: ([SAMPLES[:5], SAMPLES[5:5], SAMPLES[5:]], RATE),
    "two pairs": lambda: [(part, RATE) for part in parts(2)],
    "two clips": lambda: [Clip(part, RATE) for part in parts(2)],
    "a generator and its rate": lambda: (iter(parts(3)), RATE),
    "an async one": lambda: (later(), RATE),
    "one buffer": reused_buffer,
    "a file in parts": lambda: [WAV[:10], WAV[10:333], WAV[333:]],
    "a file for each chunk": lambda: [written(part, "FLAC").getvalue() for part in parts(3)],
    "bare samples": lambda: [(pcm(CLIP)[:101], RATE), (pcm(CLIP)[101:], RATE)],
}


@pytest.mark.parametrize("form", FORMS)
def test_it_is_the_same_clip(form):
    assert as_speech(FORMS[form]()).value == CLIP
    assert as_reply(FORMS[form]()).value["audio"] == CLIP


def test_a_tensor_and_a_list_of_them():
    import torch

    tensors = [torch.tensor(part, requires_grad=True)[None] for part in parts(2)]
    assert (
        as_speech((tensors, RATE)).value == as_speech((torch.cat(tensors, 1), RATE)).value == CLIP
    )


def test_channels_stay_channels_in_an_array_or_a_list_of_frames():
    stereo = np.stack([SAMPLES, -SAMPLES])
    for samples in (stereo, stereo.T, stereo.T.tolist(), np.split(stereo.T, 2)):
        assert as_speech((samples, RATE)).value == Clip(stereo, RATE)


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (None, "it returned nothing"),
        (parts(2), "a ndarray without a sample rate"),
        ({"audio": SAMPLES}, "without a sample rate"),
        ({"speach": SAMPLES}, r"a mapping with the keys \['speach'\]"),
        ([CLIP, tone(rate=8000)], "changes from 16000 Hz in 1 channel.* to 8000 Hz"),
        (iter(()), "no samples"),
        (b"", "no samples"),
        ((SAMPLES, 0), "0 is not a sample rate"),
    ],
)
def test_what_is_not_audio_says_why(output, message):
    with pytest.raises((Crash, AudioError), match=message):
        as_speech(output)


def test_a_stream_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(stream, "_MOST_BYTES", 10**6)
    with pytest.raises(Crash, match="without ending"):
        as_speech(iter(lambda: CLIP, None))


@pytest.mark.parametrize("output", ["a.wav", iter(["a.", "wav"]), {"text": "a.wav"}])
def test_an_assistants_text_is_never_a_file(output):
    said = as_reply(output).value
    assert (said["text"], said["audio"]) == ("a.wav", None)
