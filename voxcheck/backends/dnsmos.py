"""`dnsmos`: DNSMOS P.835 (Reddy, Gopal and Cutler 2022), with the weights in Microsoft's speechmos.

It rates windows of 9 s that start a second apart. Nearly all its work is in early layers that look
only 60 ms around, so those run once over the audio, and again only at each window's two edges.
"""

from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from voxcheck.audio.codec import Samples
from voxcheck.backends.pretrained import Parallel
from voxcheck.core.errors import InputError, missing_extra, needs_extra
from voxcheck.core.requests import Appraise, Reply

_RATE, _HOP = 16000, 160
_WINDOW, _STEP = 900, 100
"""In frames of 10 ms."""
_CELL, _REACH = 4, 8
"""The early layers give one cell for every 4 frames, and it depends on none over 8 frames away."""
_TILE = 300
"""Frames that they take at once. Fewer repeat more work at the edges, and more need much memory."""
_WINDOW_SAMPLES = (_WINDOW + 1) * _HOP
_WINDOWS_AT_ONCE = 60
# The tensors between which the network is cut into its spectrogram, early and late layers.
_CUTS = (
    "input_1",
    "adjusted_input6",
    "mos_estimator_logpow/max_pooling2d/MaxPool_1_conv0",
    "Identity:0",
)
# The authors' fit from the network's three outputs to listeners' scores.
_POLYNOMIALS = {
    "speech": (-0.08397278, 1.22083953, 0.0052439),
    "background": (-0.13166888, 1.60915514, -0.39604546),
    "mos": (-0.06766283, 1.11546468, 0.04602535),
}


class DNSMOS(Parallel):
    """Besides the overall `mos`, its reply rates the `speech` and the `background`."""

    serves = (Appraise,)

    def check(self) -> None:
        if self.name:
            raise InputError(f"dnsmos has only one model, so remove ':{self.name}'")

    def run(self, requests: Sequence[Appraise]) -> list[Reply]:
        return [Reply(self._appraise(request.clip.mono(_RATE))) for request in requests]

    def _appraise(self, samples: Samples) -> dict[str, float]:
        # Resampling lifts a peak of 1.0 past full scale.
        samples, windows = _as_speechmos_frames(np.clip(samples, -1, 1))
        raw = np.concatenate(
            [
                self._rate(samples[first * _RATE :], min(_WINDOWS_AT_ONCE, windows - first))
                for first in range(0, windows, _WINDOWS_AT_ONCE)
            ]
        )
        return {
            name: float(np.clip(np.polyval(polynomial, outputs).mean(), 1, 5))
            for (name, polynomial), outputs in zip(_POLYNOMIALS.items(), raw.T, strict=True)
        }

    def _rate(self, samples: Samples, windows: int) -> Samples:
        """The network's outputs for each of the first windows."""
        length = _WINDOW + (windows - 1) * _STEP
        frames = self._spectrogram(samples, length)
        tiles = [self._cells(frames, start, start + _TILE) for start in range(0, length, _TILE)]
        shared, edge = np.concatenate(tiles, axis=2), _REACH // _CELL
        outputs = []
        for start in range(0, windows * _STEP, _STEP):
            window = frames[:, :, start : start + _WINDOW]
            cells = shared[:, :, start // _CELL : (start + _WINDOW) // _CELL].copy()
            cells[:, :, :edge] = self._cells(window, 0, _REACH)
            cells[:, :, -edge:] = self._cells(window, _WINDOW - _REACH, _WINDOW)
            outputs.append(self._stage(2, cells))
        return np.concatenate(outputs)

    def _spectrogram(self, samples: Samples, length: int) -> Samples:
        padded = np.pad(samples[: (length + 1) * _HOP], (0, _WINDOW_SAMPLES))
        starts = range(0, length * _HOP, _WINDOW * _HOP)
        parts = [self._stage(0, padded[None, at : at + _WINDOW_SAMPLES]) for at in starts]
        return np.concatenate(parts, axis=2)[:, :, :length]

    def _cells(self, frames: Samples, start: int, stop: int) -> Samples:
        """What the early layers make of frames `start` to `stop`, as part of all the frames."""
        first = max(0, start - _REACH)
        cells = self._stage(1, frames[:, :, first : stop + _REACH])
        return cells[:, :, (start - first) // _CELL : (stop - first) // _CELL]

    def _stage(self, number: int, tensor: Samples) -> Samples:
        return np.asarray(self._parts[number].run(None, {_CUTS[number]: tensor})[0])

    @cached_property
    def _weights(self) -> list[Path]:
        # Importing speechmos would import librosa, which takes seconds.
        package = find_spec("speechmos")
        if package is None or not package.submodule_search_locations:
            raise missing_extra("judges", "dnsmos")
        return [Path(package.submodule_search_locations[0], "dnsmos_models", "sig_bak_ovr.onnx")]

    @cached_property
    def _parts(self) -> list[Any]:
        with needs_extra("judges", "dnsmos"):
            import onnx

        whole = onnx.utils.Extractor(onnx.shape_inference.infer_shapes(onnx.load(self._weights[0])))
        stages = []
        for source, result in pairwise(_CUTS):
            stage = whole.extract_model([source], [result])
            del stage.graph.value_info[:]
            stage.graph.output[0].type.tensor_type.ClearField("shape")
            if source == _CUTS[1]:
                stage.graph.input[0].type.tensor_type.shape.dim[2].dim_param = "frames"
            stages.append(self.onnx_session(stage.SerializeToString(), "Install speechmos again"))
        return stages


def _as_speechmos_frames(samples: Samples) -> tuple[Samples, int]:
    """The audio, looped if it is shorter than a window, and how many windows to rate."""
    looped = len(samples) < _WINDOW_SAMPLES
    samples = samples if len(samples) else np.zeros(1, np.float32)
    while len(samples) < _WINDOW_SAMPLES:
        samples = np.tile(samples, 2)
    windows = max(1, len(samples) // _RATE - 9)
    # A rounding error makes speechmos skip the 8th to 24th windows. That is harmless in a loop,
    # but in long audio it would leave seconds unheard.
    return samples, min(windows, 7) if looped else windows
