import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.project import RATE, ROOT, tone
from voxcheck.audio.clip import Clip
from voxcheck.backends.weights import Weights, cached
from voxcheck.backends.whisper import Whisper
from voxcheck.backends.whisper.conversion import converted
from voxcheck.backends.whisper.decoding import log_mel
from voxcheck.backends.whisper.export import export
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


def test_a_language_is_a_code_or_a_name():
    for language in ("en-GB", "English"):
        assert "Good morning" in hear(audio(CASES[0]), language=language)
    with pytest.raises(Unscored, match="unknown language code 'elvish'"):
        hear(audio(CASES[0]), language="elvish")


@pytest.mark.parametrize(
    ("name", "repository"),
    [("large", "large-v3"), ("large-v1", "large"), ("turbo", "large-v3-turbo"), ("tiny", "tiny")],
)
def test_a_size_means_what_it_does_in_openais_package(name, repository, monkeypatch):
    monkeypatch.setattr(Weights, "on_hub", lambda source: Weights(source, "commit"))
    assert Whisper(name=name).fingerprint()[1] == f"openai/whisper-{repository}@commit"


def test_only_a_judge_trades_latency_for_throughput(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    judge, own = Whisper().as_judge(), Whisper(threads=8, batch_size=2).as_judge()
    assert [(w.at_once, w.batch_size) for w in (Whisper(), judge, own)] == [(1, 1), (4, 4), (1, 2)]
    assert judge.shaping_settings() == Whisper().shaping_settings()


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


def test_weights_are_made_once_and_a_failure_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "model").mkdir()
    (tmp_path / "model/config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(Fatal, match=r"lacks config\.json, or both model\.safetensors"):
        converted(Weights(str(tmp_path / "model")))
    (tmp_path / "model/model.safetensors").touch()
    with pytest.raises(Fatal, match=r"could not be converted \(.*model_type is 'bert'\)"):
        converted(Weights(str(tmp_path / "model")))
    made = []

    def make(folder):
        made.append(folder.mkdir())
        time.sleep(0.3)

    with ThreadPoolExecutor() as pool:
        (folder,) = set(pool.map(cached, ["whisper-int8/mine"] * 3, [make] * 3))
    assert len(made) == 1
    assert [path for path in folder.parent.iterdir() if path.is_dir()] == [folder]


def test_conversion_writes_what_ctranslate2s_own_converter_does(tmp_path):
    """From the layout of an older fine-tuned model: torch's format, and no tokenizer.json."""
    import torch
    from ctranslate2.converters import TransformersConverter
    from safetensors.torch import load_file

    tiny = Weights.on_hub("openai/whisper-tiny")
    (source := tmp_path / "source").mkdir()
    for name in ("config.json", "generation_config.json", "vocab.json", "added_tokens.json"):
        shutil.copy(tiny.file(name), source)
    torch.save(load_file(tiny.file("model.safetensors")), source / "pytorch_model.bin")
    export(source, ours := tmp_path / "ours")
    TransformersConverter(tiny.source).convert(theirs := tmp_path / "theirs", quantization="int8")

    assert (ours / "model.bin").read_bytes() == (theirs / "model.bin").read_bytes()
    one, other = (json.loads((folder / "config.json").read_bytes()) for folder in (ours, theirs))
    for key in ("suppress_ids", "suppress_ids_begin", "lang_ids"):
        assert one[key] == other[key]
    assert (ours / "vocabulary.json").read_bytes() == (theirs / "vocabulary.json").read_bytes()
    heard = hear(audio(CASES[0]), Whisper.parse({"name": "ours"}, tmp_path), "en")
    assert heard == hear(audio(CASES[0]), Whisper(name="tiny"), "en")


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
