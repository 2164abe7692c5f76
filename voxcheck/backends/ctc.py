"""`ctc`, or `ctc:MODEL`: forced alignment of a script with a character-level CTC model."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

import numpy as np

from voxcheck.audio.codec import Samples
from voxcheck.backends.alignment import align, is_spelt, spell
from voxcheck.backends.pretrained import Pretrained
from voxcheck.backends.weights import Weights
from voxcheck.core.errors import Fatal, Unscored
from voxcheck.core.requests import Align, Reply

_DEFAULT = "facebook/wav2vec2-base-960h"
_RATE = 16000
# Attention costs the square of the length, so long audio is heard in windows that overlap.
_WINDOW, _CONTEXT = 16 * _RATE, 2 * _RATE


class CTC(Pretrained):
    """MODEL is a model of the wav2vec 2.0 family that writes letters: a hub name or a folder.

    It replies {"words": [{"word", "start", "end", "misfit"}, ...]}, as `align` describes.
    """

    serves = (Align,)

    dtype: Literal["float32", "float16", "bfloat16"] = "float32"
    """`bfloat16` is faster on processors with instructions for it, and far slower on others."""

    def run(self, requests: Sequence[Align]) -> list[Reply]:
        return [Reply({"words": self._align(request)}) for request in requests]

    def _align(self, request: Align) -> list[dict[str, Any]]:
        model, processor = self._parts
        vocabulary = processor.tokenizer.get_vocab()
        words = spell(request.text, vocabulary)
        if not any(is_spelt(letters) for _, letters in words):
            # Nothing to look for, as in a bare number or another alphabet.
            return []
        return align(
            self._scores(request.clip.mono(_RATE)),
            words,
            blank=model.config.pad_token_id,
            space=vocabulary.get(processor.tokenizer.word_delimiter_token),
            frame_seconds=model.config.inputs_to_logits_ratio / _RATE,
        )

    def _scores(self, samples: Samples) -> Samples:
        import torch

        model, processor = self._parts
        hop = model.config.inputs_to_logits_ratio
        if len(samples) < 2 * hop:
            raise Unscored("the audio is too short to hold a word")
        scores = []
        for start in range(0, len(samples), _WINDOW):
            first = max(0, start - _CONTEXT)
            heard = samples[first : start + _WINDOW + _CONTEXT]
            values = processor(audio=heard, sampling_rate=_RATE, return_tensors="pt").input_values
            with torch.inference_mode():
                logits = model(values.to(model.device, model.dtype)).logits[0]
            kept = logits[(start - first) // hop :][: _WINDOW // hop]
            scores.append(kept.float().log_softmax(-1).cpu().numpy())
        return np.concatenate(scores)

    @cached_property
    def _weights(self) -> Weights:
        return Weights.of(self, self.name or _DEFAULT)

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        classes = "AutoModelForCTC", "Wav2Vec2Processor"
        remedy = "Name a wav2vec 2.0 model that writes letters"
        model, processor, lacking = self._from_transformers(
            self._weights, classes, self.dtype, remedy
        )
        if any(key.startswith("lm_head") for key in lacking):
            raise Fatal(f"{self.label} was never trained to write letters. Name one that was")
        return model, processor
