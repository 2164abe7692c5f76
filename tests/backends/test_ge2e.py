import zipfile

import librosa
import numpy as np
import pytest

from tests.tasks.speaker.voices import line
from voxcheck.audio.clip import Clip
from voxcheck.audio.mel import mel_power
from voxcheck.backends.ge2e import GE2E
from voxcheck.core.errors import Fatal
from voxcheck.core.requests import Embed


def vectors(*clips):
    return np.array([reply.value["vector"] for reply in GE2E().run([Embed(c) for c in clips])])


def test_the_front_end_is_the_one_that_the_weights_were_trained_with():
    samples = line("l", 0).samples
    # From librosa's filters and window, which is its melspectrogram without compiling anything.
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, 200), 400)[::160]
    power = np.abs(np.fft.rfft(frames * librosa.filters.get_window("hann", 400))) ** 2
    expected = power @ librosa.filters.mel(sr=16000, n_fft=400, n_mels=40).T
    assert mel_power(samples, 40, "constant") == pytest.approx(expected, rel=1e-3, abs=1e-7)


def test_a_vector_does_not_depend_on_its_batch():
    clips = line("l", 4), line("j", "reference"), Clip(np.ones(50) / 2, 16000)
    assert vectors(*clips) == pytest.approx(np.vstack([vectors(c) for c in clips]), abs=1e-5)


def test_level_rate_channels_and_pauses_do_not_change_a_voice():
    clip = line("c", "reference")
    copy = Clip(np.c_[(np.pad(clip.mono(44100), 44100) / 10,) * 2], 44100)
    original, same, other = vectors(clip, copy, line("l", "reference"))
    assert original @ same > 0.97
    assert original @ other < 0.8


def test_weights_that_are_not_its_own_stop_it(tmp_path):
    (tmp_path / "w.pt").write_text("not weights")
    with pytest.raises(Fatal, match=r"ge2e:w\.pt cannot be loaded"):
        GE2E.parse({"name": "w.pt"}, tmp_path).load()


def test_onnxruntime_gives_the_vectors_that_torch_does(monkeypatch):
    clips = line("l", 4), line("j", "reference")
    monkeypatch.setattr(GE2E, "torch_device", lambda self: "cpu")
    by_torch = GE2E(device="cuda").run([Embed(clip) for clip in clips])
    assert vectors(*clips) == pytest.approx(
        np.array([r.value["vector"] for r in by_torch]), abs=1e-5
    )


def test_a_download_with_other_weights_is_refused(tmp_path, monkeypatch):
    def pip(*arguments):
        (folder := arguments[-2]).mkdir()
        with zipfile.ZipFile(folder / "Resemblyzer.whl", "w") as wheel:
            wheel.writestr("resemblyzer/pretrained.pt", "other weights")

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr("voxcheck.backends.ge2e.find_spec", lambda name: None)
    monkeypatch.setattr("voxcheck.backends.ge2e.run_module", pip)
    with pytest.raises(Fatal, match="wrong SHA-256"):
        GE2E().load()
    assert not list(tmp_path.rglob("*.pt"))
