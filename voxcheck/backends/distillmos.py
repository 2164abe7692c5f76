"""`distillmos`: Distill-MOS (Stahl and Gamper 2025), run by Microsoft's package of that name."""

import builtins
import math
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from statistics import fmean
from types import ModuleType
from typing import Any

import numpy as np

from voxcheck.audio.codec import Samples
from voxcheck.backends.pretrained import Pretrained
from voxcheck.core.errors import Fatal, InputError
from voxcheck.core.requests import Appraise, Reply

_RATE = 16000
_PACKAGES = ("distillmos", "xls_r_sqa")
_REMEDY = (
    'In a clone of voxcheck, run: pip install ".[local]" && '
    "pip install --no-deps distillmos xls-r-sqa"
)


class DistillMOS(Pretrained):
    serves = (Appraise,)

    def check(self) -> None:
        if self.name:
            raise InputError(f"distillmos has only one model, so remove ':{self.name}'")

    def run(self, requests: Sequence[Appraise]) -> list[Reply]:
        return [Reply({"mos": self._appraise(request.clip.mono(_RATE))}) for request in requests]

    def _appraise(self, samples: Samples) -> float:
        """The mean over the package's own windows. It would hold them all in memory at once."""
        import torch

        module, network = self._parts
        device = next(network.parameters()).device
        spare = max(len(samples) - module.SEQ_LEN, 0)
        starts = np.linspace(0, 1, math.ceil(spare / module.MAX_HOP_LEN) + 1) * spare
        windows = (samples[int(start) :][: module.SEQ_LEN] for start in starts)
        with torch.inference_mode():
            return fmean(network(torch.tensor(w, device=device)[None]).item() for w in windows)

    @cached_property
    def _package(self) -> Path:
        found = [find_spec(name) for name in _PACKAGES]
        if not (all(found) and found[0] and found[0].origin):
            raise Fatal(f"distillmos needs the packages distillmos and xls-r-sqa. {_REMEDY}")
        return Path(found[0].origin).parent

    @cached_property
    def _weights(self) -> list[Path]:
        return sorted(self._package.glob("weights/*.pt"))

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        source, device = self._package / "sqa.py", self.torch_device()
        with self.loading(_REMEDY):
            module = _without_torchaudio(source)
            return module, module.ConvTransformerSQAModel().to(device).eval()


def _without_torchaudio(source: Path) -> ModuleType:
    """The package's module, kept quiet. Only its command line uses the torchaudio that it imports.

    torchaudio does not load beside every torch, and a stand-in in `sys.modules` would reach the
    models that other threads are loading. So the module gets built-ins of its own.
    """

    def imported(name: str, *arguments: Any) -> Any:
        return None if name == "torchaudio" else __import__(name, *arguments)

    spec = spec_from_file_location("distillmos.sqa", source)
    assert spec is not None
    assert spec.loader is not None
    module = module_from_spec(spec)
    own = {"__import__": imported, "print": lambda *words: None}
    vars(module)["__builtins__"] = vars(builtins) | own
    spec.loader.exec_module(module)
    return module
