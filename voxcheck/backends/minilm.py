"""`minilm`: sentence embeddings from all-MiniLM-L6-v2 (Reimers and Gurevych), through ONNX."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from voxcheck.backends.pretrained import Pretrained
from voxcheck.backends.weights import hub_file
from voxcheck.core.errors import InputError, needs_extra
from voxcheck.core.requests import Reply, Request

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_FILES = ("onnx/model.onnx", "tokenizer.json")
_MOST_TOKENS = 256
_TOKENS_AT_ONCE = 2048
_DECIMALS = 4


@dataclass(frozen=True)
class EmbedTexts(Request):
    """Describe what English sentences mean. The reply has a vector of length 1 for each.

    Only the first 256 word pieces of a text are read, so split a long one.
    """

    texts: tuple[str, ...]


class MiniLM(Pretrained):
    """`minilm:FOLDER` reads a local copy, which holds onnx/model.onnx and tokenizer.json."""

    serves = (EmbedTexts,)

    batch_size: int = Field(default=16, ge=1)

    def check(self) -> None:
        for file in _FILES if self.name else ():
            if not (self.folder / self.name / file).is_file():
                raise InputError(f"{self.label!r} has no {file}. Name a copy of {_REPOSITORY}")

    def run(self, requests: Sequence[EmbedTexts]) -> list[Reply]:
        vectors = self.embed([text for request in requests for text in request.texts])
        return [Reply([vectors[text] for text in request.texts]) for request in requests]

    def embed(self, texts: Sequence[str]) -> dict[str, list[float]]:
        tokenizer, session = self._parts
        # Half of a surrogate pair, which JSON can hold, would stop the tokenizer.
        tokens = {
            text: tokenizer.encode(text.encode(errors="replace").decode()).ids for text in texts
        }
        vectors: dict[str, list[float]] = {}
        # Texts of one length go together: nothing is padded, so neighbours cannot move a vector.
        for length, alike in groupby(
            sorted(tokens, key=lambda text: len(tokens[text])), key=lambda text: len(tokens[text])
        ):
            while batch := list(islice(alike, _TOKENS_AT_ONCE // length)):
                ids = np.array([tokens[text] for text in batch], dtype=np.int64)
                inputs = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                }
                pooled = session.run(None, inputs)[0].mean(axis=1, dtype=np.float64)
                pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
                vectors.update(zip(batch, pooled.round(_DECIMALS).tolist(), strict=True))
        return vectors

    @cached_property
    def _weights(self) -> list[Path]:
        if self.name:
            return [self.folder / self.name / file for file in _FILES]
        return [hub_file(_REPOSITORY, file) for file in _FILES]

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        with needs_extra("judges", "minilm"):
            from tokenizers import Tokenizer

        weights, vocabulary = self._weights
        remedy = f"Name a copy of {_REPOSITORY}"
        with self.loading(remedy):
            tokenizer = Tokenizer.from_file(str(vocabulary))
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MOST_TOKENS)
        return tokenizer, self.onnx_session(weights, remedy)
