"""`wavlm`, or `wavlm:MODEL`: WavLM (Chen et al. 2022) with an x-vector head, in transformers."""

from functools import cached_property
from typing import Any

import numpy as np

from voxcheck.audio.codec import Samples
from voxcheck.backends.embedder import RATE, Embedder
from voxcheck.backends.weights import Weights
from voxcheck.core.errors import Fatal

_DEFAULT = "microsoft/wavlm-base-plus-sv"


class WavLM(Embedder):
    """MODEL is a hub name or a folder."""

    def embed(self, speech: Samples) -> Samples:
        import torch

        model, extractor = self._parts
        values = extractor(speech, sampling_rate=RATE, return_tensors="pt").input_values
        with torch.inference_mode():
            return np.asarray(model(values.to(model.device)).embeddings[0].cpu())

    @cached_property
    def _weights(self) -> Weights:
        return Weights.of(self, self.name or _DEFAULT)

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        classes = "AutoModelForAudioXVector", "AutoFeatureExtractor"
        remedy = "Name a WavLM model for speaker verification"
        model, extractor, lacking = self._from_transformers(
            self._weights, classes, "float32", remedy
        )
        if any(key.startswith(("tdnn", "feature_extractor")) for key in lacking):
            raise Fatal(f"{self.label} has no speaker head. Name a model such as {_DEFAULT}")
        return model, extractor
