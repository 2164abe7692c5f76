"""Fetching Whisper's weights and converting them, once, for CTranslate2."""

import hashlib
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from voxcheck.backends.weights import Weights, cached, run_module
from voxcheck.core.errors import Fatal


def converted(weights: Weights) -> Path:
    """A folder that CTranslate2 can load."""
    if weights.commit is None and (Path(weights.source) / "model.bin").exists():
        return Path(weights.source)
    name = hashlib.sha256(weights.fingerprint().encode()).hexdigest()[:24]
    return cached(f"whisper-int8/{name}", partial(_convert, weights))


def weight_files(find: Callable[[str], Path | None]) -> list[Path]:
    """The file that transformers would load, or all its shards. Empty if there is none."""
    for name in ("model.safetensors", "pytorch_model.bin"):
        if whole := find(name):
            return [whole]
        if index := find(f"{name}.index.json"):
            shards = sorted(set(json.loads(index.read_bytes())["weight_map"].values()))
            return [find(shard) or index.with_name(shard) for shard in shards]
    return []


def _convert(weights: Weights, target: Path) -> None:
    def failure(cause: str) -> Fatal:
        return Fatal(
            f"{weights.source} could not be converted ({cause}). "
            "Check the network, and that it is a Whisper model saved by transformers"
        )

    if not (config := weights.file("config.json")) or not weight_files(weights.file):
        raise failure("it lacks config.json, or both model.safetensors and pytorch_model.bin")
    weights.file("generation_config.json")
    if not weights.file("tokenizer.json"):
        weights.file("vocab.json")
        weights.file("added_tokens.json")
    # In a process of its own, so that the full-size weights do not stay in memory.
    if cause := run_module("voxcheck.backends.whisper.export", config.parent, target):
        raise failure(cause)
