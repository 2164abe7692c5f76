"""What the speaker embedders that take one clip at a time share."""

import math
from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from voxcheck.audio.activity import without_pauses
from voxcheck.audio.codec import Samples
from voxcheck.backends.pretrained import Pretrained
from voxcheck.core.requests import Embed, Reply

RATE = 16000
_SHORTEST = RATE // 2
"""Their convolutions need some length, so less speech than this is repeated."""
_LONGEST = 20 * RATE
"""Longer speech is embedded in equal parts, to bound the memory that it takes."""


class Embedder(Pretrained):
    """Clips are not batched, since padding would make a vector depend on its neighbours."""

    serves = (Embed,)

    @abstractmethod
    def embed(self, speech: Samples) -> Samples:
        """The vector for mono speech at `RATE`."""

    def run(self, requests: Sequence[Embed]) -> list[Reply]:
        return [self._reply(without_pauses(each.clip.mono(RATE), RATE)) for each in requests]

    def _reply(self, speech: Samples) -> Reply:
        padded = np.resize(speech, max(len(speech), _SHORTEST))
        parts = np.array_split(padded, math.ceil(len(padded) / _LONGEST))
        vector = np.mean([self.embed(part) for part in parts], axis=0)
        return Reply({"vector": vector.tolist(), "seconds": len(speech) / RATE})
