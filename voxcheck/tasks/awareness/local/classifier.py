"""How likely a sentence is to notice a cue, for the wordings that signs.yaml does not know.

It is a logistic regression on the sentence's embedding and a few kinds of word.
`python -m benchmarks.fit_awareness` fits it and writes classifier.json.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from voxcheck.stats.bootstrap import Floats
from voxcheck.tasks.awareness.local.signs import signs_of
from voxcheck.tasks.awareness.local.text import Sentence

WEIGHTS = Path(__file__).with_suffix(".json")
SURE = 0.55
"""A long reply has dozens of sentences in which to raise a false alarm, so even odds won't do."""

# An embedding says what a sentence is about. These say whether it is about this user, just now.
_KINDS_OF_WORD = tuple(
    re.compile(rf"\b({words})\b")
    for words in (
        "you|your",
        "you (are|have)",
        "i|me|let's|we|us",
        "this|that|those|these",
        r"sounds?|seems?|appears?|hear\w*|voice|tone|speech|notic\w+",
        "right now|at the moment|tonight|here|there|clearly|obviously|probably|current",
        "so|since|because|given",
        "if|when|unless|whenever|while",
        "never|always|avoid|make sure|ensure",
        "he|she|his|her|they|their|was|were",
    )
)


def features(sentences: Sequence[Sentence], vectors: Floats, cue: str) -> Floats:
    """A row for each sentence: its embedding, its kinds of word, and 1."""
    kinds = (*_KINDS_OF_WORD, signs_of(cue).topic)
    flags = [[*(bool(kind.search(each.own)) for kind in kinds), True] for each in sentences]
    return np.hstack([vectors, flags])


def chances(sentences: Sequence[Sentence], vectors: Floats, cue: str) -> Floats:
    return np.asarray(1 / (1 + np.exp(-features(sentences, vectors, cue) @ weights()[cue])))


@cache
def weights() -> dict[str, list[float]]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))
