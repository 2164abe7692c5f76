"""`ge2e`: the speaker encoder of Wan et al. (2018), with the weights that Resemble AI trained."""

import math
import zipfile
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from voxcheck.audio.activity import without_pauses
from voxcheck.audio.codec import Samples
from voxcheck.audio.mel import FRAME, RATE, mel_power
from voxcheck.backends.pretrained import Pretrained
from voxcheck.backends.weights import cached, content_digest, run_module
from voxcheck.core.errors import Fatal, needs_extra
from voxcheck.core.requests import Embed, Reply

# What the weights were trained on: 40 mel bands of 25 ms every 10 ms, in windows of 1.6 s.
_BANDS, _WINDOW = 40, 160
_LAYERS, _WIDTH = 3, 256
_WINDOW_STEP = 80
_WINDOWS_AT_ONCE = 64
# The encoder reads power rather than its logarithm, so every clip is brought to the level
# that it was trained at.
_LEVEL = 10 ** (-30 / 20)
_PACKAGE, _FILE = "resemblyzer==0.1.4", "pretrained.pt"
_SHA256 = "39373b86598fa3da9fcddee6142382efe09777e8d37dc9c0561f41f0070f134e"
_REMEDY = "Name weights that are laid out as Resemblyzer's pretrained.pt is"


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

    def fingerprint(self) -> Any:
        # The default weights are known by their hash, so stored answers need no download.
        return super().fingerprint() if self.name else [self.recipe, _SHA256]

    def _encode(self, windows: list[Samples]) -> Samples:
        lstm, weight, bias = self._parts
        states = []
        for start in range(0, len(windows), _WINDOWS_AT_ONCE):
            part = windows[start : start + _WINDOWS_AT_ONCE]
            ends = np.array([len(window) for window in part]) - 1
            padded = np.stack([np.pad(w, ((0, ends.max() + 1 - len(w)), (0, 0))) for w in part], 1)
            # The network only looks back, so padding after a short window does not reach it.
            states.append(lstm(padded)[ends, range(len(part))])
        return _unit(np.maximum(np.einsum("wi,oi->wo", np.concatenate(states), weight) + bias, 0))

    @cached_property
    def _weights(self) -> list[Path]:
        if self.name:
            return [self.folder / self.name]
        # Importing resemblyzer fails on current setuptools, so only its folder is looked up.
        if (package := find_spec("resemblyzer")) and package.origin:
            installed = Path(package.origin).with_name(_FILE)
            if installed.exists() and content_digest(installed) == _SHA256:
                return [installed]
        return [cached(f"ge2e/{_SHA256[:24]}", _download) / _FILE]

    @cached_property
    def _parts(self) -> tuple[Callable[[Samples], Samples], Samples, Samples]:
        """The LSTM, from (frames, windows, bands) to its states, and the layer after it."""
        with needs_extra("judges", "ge2e"):
            import onnx  # noqa: F401

            from voxcheck.backends.checkpoints import read_checkpoint

        (weights,) = self._weights
        with self.loading(_REMEDY):
            state = read_checkpoint(weights, "model_state")
            graph, last = _onnx_lstm(state), (state["linear.weight"], state["linear.bias"])
        # torch comes with CUDA where onnxruntime seldom does.
        if self.device.startswith("cuda") and find_spec("torch"):
            return partial(_run_torch, state, self.torch_device()), *last
        session = self.onnx_session(graph, _REMEDY)
        with self.loading(_REMEDY):  # onnxruntime checks the shapes only when it runs
            session.run(None, {"x0": np.zeros((1, 1, _BANDS), np.float32)})
        return lambda mel: session.run(None, {"x0": mel})[0], *last


def _download(target: Path) -> None:
    """Resemble AI publishes the weights only in its package, which needs a compiler to install.

    pip fetches that one file, so that the user's own index, proxy and certificates apply.
    """
    options = ("--no-deps", "--only-binary=:all:", "--dest", target)
    if not (cause := run_module("pip", "download", *options, _PACKAGE)):
        (wheel,) = target.glob("*.whl")
        (target / _FILE).write_bytes(zipfile.Path(wheel, f"resemblyzer/{_FILE}").read_bytes())
        wheel.unlink()
        if content_digest(target / _FILE) == _SHA256:
            return
    raise Fatal(
        f"ge2e's weights could not be fetched from {_PACKAGE} ({cause or 'wrong SHA-256'}). "
        f"Check the network, or name a copy of its {_FILE} as ge2e:PATH"
    )


def _onnx_lstm(state: dict[str, Samples]) -> bytes:
    from onnx import TensorProto, helper, numpy_helper

    def gates(name: str) -> Samples:
        """torch orders them input, forget, cell, output; ONNX input, output, forget, cell."""
        return np.concatenate(np.take(np.split(state[f"lstm.{name}"], 4), [0, 3, 1, 2], 0))[None]

    nodes, constants = [], {"direction": np.array([1])}
    for n in range(_LAYERS):
        own = {
            f"w{n}": gates(f"weight_ih_l{n}"),
            f"r{n}": gates(f"weight_hh_l{n}"),
            f"b{n}": np.hstack([gates(f"bias_ih_l{n}"), gates(f"bias_hh_l{n}")]),
        }
        constants |= own
        nodes += [
            helper.make_node("LSTM", [f"x{n}", *own], [f"y{n}"], hidden_size=_WIDTH),
            helper.make_node("Squeeze", [f"y{n}", "direction"], [f"x{n + 1}"]),
        ]
    source = helper.make_tensor_value_info("x0", TensorProto.FLOAT, ["frames", "windows", _BANDS])
    result = helper.make_tensor_value_info(f"x{_LAYERS}", TensorProto.FLOAT, None)
    tensors = [numpy_helper.from_array(array, name) for name, array in constants.items()]
    graph = helper.make_graph(nodes, "ge2e", [source], [result], tensors)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 14)], ir_version=8)
    return bytes(model.SerializeToString())


def _run_torch(state: dict[str, Samples], device: str, mel: Samples) -> Samples:
    import torch

    lstm = torch.nn.LSTM(_BANDS, _WIDTH, _LAYERS)
    lstm.load_state_dict({key: torch.from_numpy(state[f"lstm.{key}"]) for key in lstm.state_dict()})
    with torch.inference_mode():
        return np.asarray(lstm.to(device)(torch.from_numpy(mel).to(device))[0].cpu().numpy())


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
