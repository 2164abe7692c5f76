"""`classifier:NAME`: a transformers text classifier, from the hub or a folder."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from voxcheck.backends.pretrained import Pretrained
from voxcheck.backends.weights import Weights
from voxcheck.core.errors import Fatal, InputError
from voxcheck.core.requests import Classify, Reply

_MOST_TOKENS = 512


class Classifier(Pretrained):
    """A text that is longer than the model reads is classified in overlapping windows."""

    serves = (Classify,)

    def check(self) -> None:
        if not self.name.strip():
            raise InputError("'classifier' names no model. Write classifier:MODEL")

    def run(self, requests: Sequence[Classify]) -> list[Reply]:
        return [self._classify(request.text) for request in requests]

    def _classify(self, text: str) -> Reply:
        import torch

        model, tokenizer = self._parts
        config = model.config
        window = min(tokenizer.model_max_length, _MOST_TOKENS)
        # Half of a surrogate pair, which JSON can hold, would stop the tokenizer.
        windows = tokenizer(
            text.encode(errors="replace").decode(),
            truncation=True,
            max_length=window,
            stride=window // 4,
            return_overflowing_tokens=True,
        )
        exclusive = config.num_labels > 1 and config.problem_type != "multi_label_classification"
        scores = []
        for ids in windows["input_ids"]:
            with torch.inference_mode():
                logits = model(torch.tensor([ids], device=model.device)).logits[0]
            shares = (logits.softmax(0) if exclusive else logits.sigmoid()).tolist()
            scores.append({config.id2label[n]: round(each, 6) for n, each in enumerate(shares)})
        return Reply({"scores": scores, "exclusive": exclusive})

    @cached_property
    def _weights(self) -> Weights:
        return Weights.of(self, self.name)

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        classes = ("AutoModelForSequenceClassification", "AutoTokenizer")
        remedy = "Name a model that was trained to classify text"
        model, tokenizer, missing = self._from_transformers(
            self._weights, classes, "float32", remedy
        )
        if missing:
            raise Fatal(
                f"{self.label} has no weights for {min(missing)}, so it would answer at random. "
                f"{remedy}"
            )
        return model, tokenizer
