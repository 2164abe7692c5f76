"""`ecapa`, or `ecapa:MODEL`: ECAPA-TDNN (Desplanques et al. 2020), in SpeechBrain."""

from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from voxcheck.audio.codec import Samples
from voxcheck.backends.embedder import Embedder
from voxcheck.backends.weights import hub_file
from voxcheck.core.errors import Fatal, missing_extra

_DEFAULT = "speechbrain/spkrec-ecapa-voxceleb"
_FILES = ("hyperparams.yaml", "embedding_model.ckpt")


class ECAPA(Embedder):
    """MODEL is a hub name or a folder. Its hyperparams.yaml can run code, so it must be trusted."""

    def embed(self, speech: Samples) -> Samples:
        import torch

        features, normalise, network = self._parts
        device = next(network.parameters()).device
        whole = torch.ones(1, device=device)
        with torch.inference_mode():
            frames = features(torch.tensor(speech, device=device)[None])
            return np.asarray(network(normalise(frames, whole), whole).flatten().cpu())

    @cached_property
    def _weights(self) -> list[Path]:
        if self.reads_files:
            return [self.folder / self.name / file for file in _FILES]
        return [hub_file(self.name or _DEFAULT, file) for file in _FILES]

    @cached_property
    def _parts(self) -> list[Any]:
        if find_spec("speechbrain") is None:
            raise missing_extra("ecapa", "ecapa")
        try:
            import speechbrain  # noqa: F401
            import torch
            from hyperpyyaml import load_hyperpyyaml
        except (ImportError, OSError) as error:
            raise Fatal(
                f"speechbrain cannot be imported: {error!s:.200}. "
                "It needs a torchaudio of the same build, CPU or CUDA, as your torch"
            ) from None

        device = self.torch_device()
        settings, weights = self._weights
        # SpeechBrain's own loader would fetch the weights from the hub even for a local copy,
        # since the published settings name the repository.
        with self.loading(f"Check that its files are laid out as in {_DEFAULT}"):
            built = load_hyperpyyaml(settings.read_text(encoding="utf-8"))["modules"]
            state = torch.load(weights, map_location="cpu", weights_only=True)
            built["embedding_model"].load_state_dict(state)
            names = "compute_features", "mean_var_norm", "embedding_model"
            return [built[name].to(device).eval() for name in names]
