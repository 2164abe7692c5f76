"""Writes a Whisper model that transformers saved in CTranslate2's 8-bit form, without torch.

python -m voxcheck.backends.whisper.export SOURCE TARGET
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from tokenizers import Tokenizer, decoders, models

from voxcheck.backends.checkpoints import read_checkpoint
from voxcheck.backends.whisper.conversion import weight_files

Tensors = dict[str, NDArray[np.float32]]

_TIMESTAMP_SECONDS = 0.02


def export(source: Path, target: Path) -> None:
    config = _json(source / "config.json")
    if config.get("model_type") != "whisper":
        raise ValueError(f"its model_type is {config.get('model_type')!r}")
    tensors = {
        name.removeprefix("model."): tensor
        for file in weight_files(lambda name: source / name if (source / name).exists() else None)
        for name, tensor in read_checkpoint(file).items()
    }
    sizes = (
        f"{side}_{n}" for side in ("encoder", "decoder") for n in ("layers", "attention_heads")
    )
    spec = WhisperSpec(*(config[size] for size in sizes))
    _set_weights(spec, tensors)
    if config.get("scale_embedding"):
        spec.decoder.scale_embeddings = config["d_model"] ** 0.5

    tokenizer = _tokenizer(source)
    vocabulary = tokenizer.get_vocab()
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    stamps = range(config["vocab_size"] - len(tokens))
    spec.register_vocabulary(tokens + [f"<|{n * _TIMESTAMP_SECONDS:.2f}|>" for n in stamps])
    if (generation := source / "generation_config.json").exists():
        config |= _json(generation)
    spec.config.suppress_ids = config.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = config.get("begin_suppress_tokens") or []
    # The languages' tokens lie between these two.
    first, last = vocabulary["<|startoftranscript|>"], vocabulary["<|translate|>"]
    spec.config.lang_ids = list(range(first + 1, last))

    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir()
    spec.save(str(target))
    tokenizer.save(str(target / "tokenizer.json"))


def _set_weights(spec: Any, tensors: Tensors) -> None:
    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = tensors[f"{name}.weight"], tensors[f"{name}.bias"]

    def linear(part: Any, *names: str) -> None:
        """Several are stacked into one. The keys' projection has no bias."""
        weights = {name: tensors[f"{name}.weight"] for name in names}
        biases = [tensors.get(f"{n}.bias", np.zeros(len(w), "f")) for n, w in weights.items()]
        part.weight, part.bias = np.concatenate([*weights.values()]), np.concatenate(biases)

    def attention(part: Any, name: str, stacks: tuple[str, ...]) -> None:
        norm(part.layer_norm, f"{name}_layer_norm")
        for layer, letters in zip(part.linear, stacks, strict=False):
            linear(layer, *(f"{name}.{letter}_proj" for letter in letters))
        linear(part.linear[-1], f"{name}.out_proj")

    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.position_encodings.encodings = tensors[f"{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", ("qkv",))
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", ("q", "kv"))
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = embeddings = tensors["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = tensors.get("proj_out.weight", embeddings)


def _tokenizer(source: Path) -> Any:
    if (source / "tokenizer.json").exists():
        return Tokenizer.from_file(str(source / "tokenizer.json"))
    # Many fine-tuned models have only these two files. Decoding needs no merges.
    tokenizer = Tokenizer(models.BPE(_json(source / "vocab.json"), []))
    added = _json(source / "added_tokens.json")
    tokenizer.add_special_tokens(sorted(added, key=added.__getitem__))
    tokenizer.decoder = decoders.ByteLevel()
    return tokenizer


def _json(file: Path) -> Any:
    return json.loads(file.read_bytes())


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
