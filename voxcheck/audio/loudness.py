"""Integrated loudness as ITU-R BS.1770 defines it, for mono and two-channel audio."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voxcheck.audio.biquads import Biquads
from voxcheck.audio.codec import Samples
from voxcheck.audio.track import Track

SILENT_LUFS = -70.0
"""The standard's absolute gate, and so the least that can be measured."""

_STEP_SECONDS, _STEPS_A_BLOCK = 0.1, 4
_STEPS_AT_ONCE = 200
_OFFSET_DB = -0.691


def block_powers(channels: Sequence[Samples | Track], rate: int) -> NDArray[np.float64]:
    """The K-weighted power of each 400 ms block, over all channels. Less audio is one block."""
    edges = (
        np.arange(len(channels[0]) // (_STEP_SECONDS * rate) + 1) * _STEP_SECONDS * rate
    ).round()
    if short := len(edges) <= _STEPS_A_BLOCK:
        edges = np.array([0, len(channels[0])])
    steps = np.sum([_step_powers(channel, rate, edges.astype(int)) for channel in channels], axis=0)
    return np.asarray(steps if short else sliding_window_view(steps, _STEPS_A_BLOCK).mean(axis=1))


def loudness(blocks: NDArray[np.float64]) -> float:
    """LUFS, from the `block_powers` of one recording or of several laid end to end."""
    heard = blocks[blocks > 10 ** ((SILENT_LUFS - _OFFSET_DB) / 10)]
    if not len(heard):
        return SILENT_LUFS
    return float(_OFFSET_DB + 10 * np.log10(heard[heard > heard.mean() / 10].mean()))


def _step_powers(
    channel: Samples | Track, rate: int, edges: NDArray[np.int_]
) -> NDArray[np.float64]:
    energies = []
    # A constant offset would reach the filter as a step, and so as a click.
    offset = channel[: 10 * rate].mean()
    for first in range(0, len(edges) - 1, _STEPS_AT_ONCE):
        part = edges[first : first + _STEPS_AT_ONCE + 1]
        start = edges[max(0, first - 1)]  # the filter forgets within one step
        weighted = _k_weighting(rate)(channel[start : part[-1]], offset)
        energies.append(np.add.reduceat(np.square(weighted, out=weighted), part[:-1] - start))
    return np.asarray(np.concatenate(energies) / np.diff(edges))


@cache
def _k_weighting(rate: int) -> Biquads:
    """A 4 dB shelf from 1.5 kHz and a high-pass at 38 Hz, as biquads for any sample rate."""
    gain, turn = 10 ** (4 / 40), 2 * np.pi * min(1500 / rate, 0.45)
    cos, slope = np.cos(turn), np.sqrt(2 * gain) * np.sin(turn)
    more, less = gain + 1, gain - 1
    shelf = [
        gain * (more + less * cos + slope),
        gain * -2 * (less + more * cos),
        gain * (more + less * cos - slope),
        more - less * cos + slope,
        2 * (less - more * cos),
        more - less * cos - slope,
    ]
    cos, sin = np.cos(2 * np.pi * 38 / rate), np.sin(2 * np.pi * 38 / rate)
    high_pass = [(1 + cos) / 2, -1 - cos, (1 + cos) / 2, 1 + sin, -2 * cos, 1 - sin]
    sections = np.array([shelf, high_pass])
    return Biquads(sections / sections[:, 3:4])
