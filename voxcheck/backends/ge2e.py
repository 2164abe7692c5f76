"""`ge2e`: the speaker encoder of Wan et al. (2018), with the weights that Resemble AI trained."""

import math
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from voxcheck.audio.activity import without_pauses
from voxcheck.audio.codec import Samples
from voxcheck.audio.mel import FRAME, RATE, mel_power
from voxcheck.backends.pretrained import Pretrained
from voxcheck.core.errors import missing_extra
from voxcheck.core.requests import Embed, Reply

# What the weights were trained on: 40 mel bands of 25 ms every 10 ms, in windows of 1.6 s.
_BANDS, _WINDOW = 40, 160
_WINDOW_STEP = 80
_WINDOWS_AT_ONCE = 256
# The encoder reads power rather than its logarithm, so every clip is brought to the level
# that it was trained at.
_LEVEL = 10 ** (-30 / 20)


class GE2E(Pretrained):
    """`ge2e:PATH` loads other weights of the same shape."""

    serves = (Embed,)
    recipe = 2

    batch_size: int = 16

    def run(self, requests: Sequence[Embed]) -> list[Reply]:
        speech = [without_pauses(request.clip.mono(RATE), RATE) for request in requests]
        windows = [_windows(samples) for samples in speech]
        vectors = self._encode([window for clip in windows for window in clip])
        ends = np.cumsum([len(clip) for clip in windows])
        return [
            Reply({"vector": _unit(part.mean(axis=0)).tolist(), "seconds": len(samples) / RATE})
            for part, samples in zip(np.split(vectors, ends[:-1]), speech, strict=True)
        ]

    def _encode(self, windows: list[Samples]) -> Samples:
        import torch

        lstm, linear = self._parts
        vectors = []
        with torch.inference_mode():
            for start in range(0, len(windows), _WINDOWS_AT_ONCE):
                part = [torch.from_numpy(w) for w in windows[start : start + _WINDOWS_AT_ONCE]]
                padded = torch.nn.utils.rnn.pad_sequence(part, batch_first=True)
                states, _ = lstm(padded.to(linear.weight.device))
                # The network only looks back, so padding after a short window does not reach it.
                last = states[range(len(part)), [len(window) - 1 for window in part]]
                vectors.append(linear(last).relu().cpu().numpy())
        return _unit(np.concatenate(vectors))

    @cached_property
    def _weights(self) -> list[Path]:
        if self.name:
            return [self.folder / self.name]
        # Importing resemblyzer fails on current setuptools, so only its folder is looked up.
        package = find_spec("resemblyzer")
        if package is None or package.origin is None:
            raise missing_extra("local", "ge2e")
        return [Path(package.origin).with_name("pretrained.pt")]

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        (weights,), device = self._weights, self.torch_device()
        import torch

        lstm = torch.nn.LSTM(_BANDS, 256, num_layers=3, batch_first=True)
        linear = torch.nn.Linear(256, 256)
        with self.loading("Name weights that are laid out as Resemblyzer's pretrained.pt is"):
            state = torch.load(weights, map_location="cpu", weights_only=True)["model_state"]
            for prefix, layer in (("lstm", lstm), ("linear", linear)):
                layer.load_state_dict({key: state[f"{prefix}.{key}"] for key in layer.state_dict()})
        return lstm.to(device).eval(), linear.to(device).eval()


def _windows(speech: Samples) -> list[Samples]:
    if len(speech) < FRAME:
        speech = np.zeros(FRAME, dtype=np.float32)
    mel = mel_power(
        (speech - speech.mean()) * (_LEVEL / max(float(speech.std()), 1e-9)), _BANDS, "constant"
    )
    spare = max(0, len(mel) - _WINDOW)
    starts = np.linspace(0, spare, math.ceil(spare / _WINDOW_STEP) + 1).astype(int)
    return [mel[start : start + _WINDOW] for start in starts]


def _unit(vectors: Samples) -> Samples:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))
