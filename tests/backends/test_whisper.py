import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.project import RATE, ROOT, tone
from voxcheck.audio.clip import Clip
from voxcheck.backends.weights import Weights
from voxcheck.backends.whisper import Whisper
from voxcheck.backends.whisper.conversion import converted
from voxcheck.backends.whisper.decoding import log_mel
from voxcheck.backends.whisper.passages import passages
from voxcheck.core.errors import Fatal, InputError, Unscored
from voxcheck.core.requests import Transcribe
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks.words.diff import TranscriptDiff
from voxcheck.tasks.words.normaliser.reading import read

FOLDER = ROOT / "fixtures" / "words"
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text().splitlines()]
PAUSE = np.zeros(RATE // 4, np.float32)
BASE = Whisper()


def audio(case):
    return Clip.from_file(FOLDER / case["audio"]).samples


def hear(samples, backend=BASE, language=None):
    return backend.run([Transcribe(Clip(samples, RATE), language)])[0].value


def error_rate(script, transcript):
    return TranscriptDiff.of({(1,): script}, {(1,): transcript}, read).rate


def test_audio_over_30_seconds_is_heard_whole():
    samples = np.concatenate([part for case in CASES[:16] for part in (audio(case), PAUSE)])
    assert len(samples) > 40 * RATE
    assert error_rate(" ".join(case["text"] for case in CASES[:16]), hear(samples)) < 0.05


def test_speech_after_a_long_silence_is_heard():
    samples = np.concatenate([audio(CASES[0]), np.zeros(40 * RATE), audio(CASES[2])])
    assert error_rate(f"{CASES[0]['text']} {CASES[2]['text']}", hear(samples)) == 0


def test_a_sentence_said_three_times_is_written_three_times():
    assert hear(np.tile(np.concatenate([audio(CASES[1]), PAUSE]), 3)).count("look that up") == 3


@pytest.mark.parametrize(
    "samples",
    [
        np.zeros(RATE),
        np.zeros(20),
        tone(seconds=3),
        np.random.default_rng(1).normal(0, 0.1, 3 * RATE),
    ],
    ids=["silence", "an instant", "tone", "noise"],
)
def test_no_speech_gives_no_words(samples):
    assert hear(samples) == ""


def test_passages_are_short_and_lose_no_sound():
    samples = np.random.default_rng(0).normal(0, 0.1, 95 * RATE).astype("f")
    samples[30 * RATE : 40 * RATE] *= 0.05
    parts = passages(samples)
    assert max(map(len, parts)) <= 12 * RATE
    assert np.array_equal(np.concatenate(parts), samples)


def test_a_transcript_does_not_depend_on_its_batch():
    requests = [Transcribe(Clip(audio(case), RATE)) for case in CASES[:3]]
    together = Whisper(name="tiny", batch_size=3).run(requests)
    assert together == Whisper(name="tiny").run(requests)
    assert "good morning" in together[0].value.lower()


def test_the_spectrogram_is_the_one_that_whisper_was_trained_on():
    from transformers import WhisperFeatureExtractor

    theirs = WhisperFeatureExtractor()(audio(CASES[0]), sampling_rate=RATE)["input_features"][0]
    assert np.abs(log_mel(audio(CASES[0]), 80, 3000) - theirs).max() < 1e-3


def test_a_language_is_a_code_with_or_without_a_region():
    assert "Good morning" in hear(audio(CASES[0]), language="en-GB")
    with pytest.raises(Unscored, match="unknown language code 'english'"):
        hear(audio(CASES[0]), language="english")


def test_stored_answers_need_neither_the_model_nor_the_network(tmp_path, monkeypatch):
    def ask(**settings):
        request = Transcribe(Clip(audio(CASES[0]), RATE))
        return with_calls(
            lambda calls: calls.ask(Whisper(name="tiny", **settings), request), tmp_path
        )

    first = ask()
    monkeypatch.setattr(Whisper, "load", None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    assert ask(device="cpu", batch_size=4).value == first.value


def test_a_converted_folder_is_used_as_it_is(tmp_path):
    (tmp_path / "mine").symlink_to(converted(Weights.on_hub("openai/whisper-tiny")))
    backend = Whisper.parse({"name": "mine", "full_window": True}, tmp_path)
    assert "good morning" in hear(audio(CASES[0]), backend).lower()


def test_weights_are_converted_once_and_a_failure_leaves_nothing(tmp_path, monkeypatch):
    (tmp_path / "model").mkdir()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    weights, log = Weights(str(tmp_path / "model")), tmp_path / "log"
    start = f"import os, sys, time; os.mkdir(sys.argv[3]); open({str(log)!r}, 'a').write('x'); "
    monkeypatch.setattr(
        "voxcheck.backends.whisper.conversion._CONVERT", start + "sys.exit('broken')"
    )
    with pytest.raises(Fatal, match=r"could not be converted \(broken\)"):
        converted(weights)
    monkeypatch.setattr("voxcheck.backends.whisper.conversion._CONVERT", start + "time.sleep(0.3)")
    with ThreadPoolExecutor() as pool:
        (folder,) = set(pool.map(converted, [weights] * 3))
    assert log.read_text() == "xx"
    assert [path for path in folder.parent.iterdir() if path.is_dir()] == [folder]


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"name": "smal"}, "Did you mean 'small'"),
        ({"name": "./models/mine"}, "does not exist"),
    ],
)
def test_a_mistake_is_noticed_before_anything_loads(settings, problem):
    with pytest.raises(InputError, match=problem):
        Whisper(**settings).check()
