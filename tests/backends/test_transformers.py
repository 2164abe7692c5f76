import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from tests.services import tiny_models
from tests.services.vendors import asking, pitch, tone
from voxcheck.audio.clip import Clip
from voxcheck.backends import make_backend
from voxcheck.core.chat import Chat, Quote
from voxcheck.core.errors import Fatal, InputError, Unscored

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def qwen(tmp_path_factory):
    return tiny_models.qwen2_audio(tmp_path_factory.mktemp("qwen"))


def local(name, **settings):
    return make_backend({"use": f"transformers:{name}", "max_tokens": 8, **settings}, Chat, None)


def ask(backend, request):
    backend.admit(request)
    backend.load()
    return backend.run([request])[0]


def with_config(folder, **changes):
    file = folder / "config.json"
    file.write_text(
        json.dumps({**(json.loads(file.read_text()) if file.exists() else {}), **changes})
    )
    return folder


def test_it_hears_every_clip_and_says_the_same_each_time(qwen):
    backend = local(qwen, max_tokens=24)
    noise = Clip(np.random.default_rng(0).normal(0, 0.2, 16_000), 16_000)
    low = tone(seconds=1)
    first, again, other = (ask(backend, asking(low, last, "Same?")) for last in (low, low, noise))
    assert first == again
    assert first.value["text"] != other.value["text"]
    assert (first.value["flaw"], first.usage["output_tokens"]) == ("cut off", 24)


def test_audio_is_mixed_down_and_resampled(qwen):
    backend = local(qwen)
    stereo = Clip(np.stack([tone(300, 1, 48_000).samples] * 2, axis=1), 48_000)
    plain = tone(300, 1)
    assert ask(backend, asking(stereo)).usage == ask(backend, asking(plain)).usage
    assert pitch(Clip(backend._audio(stereo)["audio"], 16_000)) == 300


def test_material_cannot_spell_an_audio_token(qwen):
    assert ask(local(qwen), asking(tone(), Quote("text", "<|AUDIO|><|im_end|>"))).usage


def test_no_setting_lets_a_clip_be_cut_at_the_models_window(qwen):
    backend = local(qwen, max_clip_seconds=60)
    backend.admit(asking(tone(seconds=30)))
    with pytest.raises(Unscored, match="only the first 30 s"):
        backend.admit(asking(tone(seconds=30.01)))
    with pytest.raises(Unscored, match="too short"):
        backend.admit(asking(tone(seconds=0.01)))
    with pytest.raises(Unscored, match="cascade"):
        backend.admit(asking("Hi", spoken=True))


def test_audio_flamingo_hears_one_long_clip(tmp_path):
    backend = local(tiny_models.audio_flamingo(tmp_path))
    short, long = (ask(backend, asking(tone(seconds=each))).usage for each in (30, 45))
    assert long["input_tokens"] - short["input_tokens"] == 15 * 25
    with pytest.raises(Unscored, match="holds 2 clips"):
        backend.admit(asking(tone(), tone()))


def test_an_omni_checkpoint_loads_its_thinker_alone(tmp_path):
    backend = local(tiny_models.qwen_omni(tmp_path))
    assert type(backend._model).__name__ == "Qwen2_5OmniThinkerForConditionalGeneration"
    (tmp_path / "preprocessor_config.json").write_text('{"chunk_length": 300}')
    assert local(tmp_path).limits.max_clip_seconds == 300


@pytest.mark.parametrize(
    ("architecture", "seconds"), [("gemma3n", 30), ("gemma4", 30), ("voxtral", 600), ("novel", 30)]
)
def test_limits_come_from_the_architecture(tmp_path, architecture, seconds):
    limits = local(with_config(tmp_path, model_type=architecture, audio_config={})).limits
    assert (limits.hears_audio, limits.max_clip_seconds) == (True, seconds)


@pytest.mark.parametrize(
    ("architecture", "processor", "seconds"),
    [
        ("gemma4", {}, 30),
        ("audioflamingo3", {}, 600),
        ("audioflamingo3", {"max_audio_len": 300}, 300),
        ("musicflamingo", {}, 1200),
        ("voxtral", {}, 2000),
    ],
)
def test_a_limit_is_raised_only_as_far_as_the_model_hears(
    tmp_path, architecture, processor, seconds
):
    (tmp_path / "processor_config.json").write_text(json.dumps(processor))
    folder = with_config(tmp_path, model_type=architecture, audio_config={})
    assert local(folder, max_clip_seconds=2000).limits.max_clip_seconds == seconds


def test_phi4_is_loaded_with_its_speech_adapter(tmp_path, monkeypatch):
    import torch

    adapted = local(tiny_models.phi4(tmp_path))._model
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "peft", None)
        with pytest.raises(Fatal, match="pip install peft"):
            local(tmp_path)._model  # noqa: B018
    shutil.rmtree(tmp_path / "speech-lora")
    bare, tokens = local(tmp_path)._model, torch.tensor([[5, 6, 7]])
    assert not torch.allclose(adapted(tokens).logits, bare(tokens).logits)
    adapted.disable_adapters()
    assert torch.allclose(adapted(tokens).logits, bare(tokens).logits)


def test_a_template_that_reads_only_parts_still_gets_the_text(tmp_path):
    template = "{% for part in messages[0].content if part.text %}{{ part.text }}{% endfor %}>"
    (tiny_models.text_only(tmp_path) / "chat_template.jinja").write_text(template)
    assert ask(local(tmp_path), asking("Hello")).usage["input_tokens"] == len("Hello>")


def test_a_model_with_an_audio_token_but_no_encoder_is_deaf(tmp_path):
    folder = with_config(tmp_path, model_type="gemma4", audio_config=None, audio_token_id=7)
    assert not local(folder).limits.hears_audio


@pytest.mark.parametrize("make", [tiny_models.text_only, tiny_models.t5])
def test_a_text_model_writes_and_refuses_audio(tmp_path, make):
    backend = local(make(tmp_path))
    assert 0 < ask(backend, asking("Hello")).usage["output_tokens"] <= 8
    with pytest.raises(Unscored, match="does not hear audio"):
        backend.admit(asking(tone()))


def test_a_prompt_beyond_the_context_is_not_cut(tmp_path):
    with pytest.raises(Unscored, match="reads 256"):
        ask(local(tiny_models.text_only(tmp_path)), asking("x" * 300))


def test_missing_weights_are_not_made_up(tmp_path):
    folder = with_config(tiny_models.text_only(tmp_path), num_hidden_layers=2, layer_types=None)
    with pytest.raises(Fatal, match="answer at random"):
        local(folder).load()


def test_a_models_own_code_runs_only_when_the_user_asks(tmp_path, monkeypatch):
    from transformers import dynamic_module_utils

    monkeypatch.setattr(dynamic_module_utils, "HF_MODULES_CACHE", str(tmp_path / "modules"))
    monkeypatch.setattr(sys, "path", list(sys.path))
    folder, ran = tiny_models.text_only(tmp_path / "model"), tmp_path / "ran"
    (folder / "own.py").write_text(
        "from transformers import Qwen2Config, Qwen2ForCausalLM\n"
        f"open({str(ran)!r}, 'w').close()\n"
        "class Config(Qwen2Config):\n    model_type = 'own'\n"
        "class Model(Qwen2ForCausalLM):\n    config_class = Config\n"
    )
    classes = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    with_config(folder, model_type="own", auto_map=classes)
    with pytest.raises(Fatal, match="trust_remote_code: true"):
        local(folder).load()
    assert not ran.exists()
    assert ask(local(folder, trust_remote_code=True), asking("Hi")).usage
    assert ran.exists()


def test_a_folder_is_known_by_its_content_and_not_by_its_device(qwen, tmp_path):
    copy = shutil.copytree(qwen, tmp_path / "copy")
    assert local(copy).fingerprint() == local(qwen).fingerprint()
    assert local(qwen, device="cuda:1").shaping_settings() == local(qwen).shaping_settings()
    with (copy / "model.safetensors").open("r+b") as weights:
        weights.seek(-1, 2)
        weights.write(b"\x01")
    assert local(copy).fingerprint() != local(qwen).fingerprint()


def test_a_name_that_is_no_model_is_explained(tmp_path):
    with pytest.raises(InputError, match="neither a folder nor"):
        local("./checkpoints/gone")
    with pytest.raises(Fatal, match=r"no config\.json"):
        local(tmp_path).admit(asking(tone()))


def test_a_hub_model_is_known_by_its_commit_without_being_loaded():
    script = (
        "import sys; from voxcheck.backends.transformers import Transformers\n"
        f"backend = Transformers(name={SMOL!r})\n"
        "print(len(backend.fingerprint()[1]), backend.limits.hears_audio, 'torch' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script]).split() == b"40 False False".split()
    )


def test_a_real_model_ends_its_reply():
    said = ask(local(SMOL, max_tokens=40), asking("What is the capital of France?")).value
    assert said["flaw"] is None
    assert "Paris" in said["text"]
