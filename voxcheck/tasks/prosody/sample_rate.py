"""Whether speech is played at half or twice the sample rate that it was made at.

Pitch alone cannot tell: a man at twice the rate has a woman's. But his formants and his pace have
doubled too. A small network, fitted by benchmarks/fit_prosody.py, weighs the three in each frame.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.bands import level
from voxcheck.tasks.prosody.pace import heard_rate
from voxcheck.tasks.prosody.voice import SpokenFrames

FIT_FILE = Path(__file__).with_suffix(".json")
SPEEDS = (0.5, 1, 2)

_LAGS = (2, 5)
_DEPTH_DB = 45
_MOST_FRAMES = 3000
_MARGIN, _SHORT_MARGIN = 1.0, 5.0
"""The log odds that a wrong rate needs. The second part shrinks with the root of the frames."""


def playback_speed(frames: SpokenFrames) -> float:
    """0.5, 1 or 2, for a clip with some voiced speech."""
    rows, (hidden, output) = features(frames), _fitted()
    logits = np.maximum(rows @ hidden[:-1] + hidden[-1], 0).mean(axis=0) @ output[:-1] + output[-1]
    odds = logits - logits[SPEEDS.index(1)]
    return SPEEDS[odds.argmax()] if odds.max() > _MARGIN + _SHORT_MARGIN / len(rows) ** 0.5 else 1


def features(frames: SpokenFrames) -> NDArray[np.float32]:
    """A row for each voiced frame: the shape of its spectrum, how that moves, and its pitch."""
    at = np.flatnonzero(frames.hertz)
    at = at[:: 1 + len(at) // _MOST_FRAMES]
    total = level(frames.power[at].sum(axis=1, keepdims=True))

    def shape(lag: int) -> NDArray[np.floating]:
        power = frames.power[np.clip(at + lag, 0, len(frames.power) - 1)]
        return np.asarray(np.maximum(level(power) - total, -_DEPTH_DB) / 10)

    moves = [np.abs(shape(lag) - shape(-lag)).mean(axis=1) for lag in _LAGS]
    octaves = np.log2(frames.hertz[at] / 160)
    whole = [np.median(octaves), np.log2(heard_rate(frames) / 4), min(len(at) / 100, 1)]
    columns = [shape(0) + 2, (shape(-3) + shape(3)) / 2 - shape(0), *moves, octaves]
    return np.column_stack([*columns, np.tile(whole, (len(at), 1))]).astype(np.float32)


@cache
def _fitted() -> list[NDArray[np.float32]]:
    """The last row of each layer is its bias."""
    return [np.array(layer, dtype=np.float32) for layer in json.loads(FIT_FILE.read_text())]
