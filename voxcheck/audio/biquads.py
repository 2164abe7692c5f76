"""A chain of biquads as matrix products, 32 samples at a time.

SciPy's `sosfilt` works on one sample at a time. With it, loudness takes half as long again, and
importing it takes most of a second.
"""

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.codec import Samples

_ROW = 32
_ROWS = 128
"""In one product. With more, BLAS would start threads that cost more than they save."""


class Biquads:
    """`sections` are rows of `b0 b1 b2 1 a1 a2`, as for `sosfilt`. The filter starts at rest."""

    def __init__(self, sections: NDArray[np.float64]) -> None:
        # The filter is linear, so its response to each input and each state alone describes it.
        units = np.eye(_ROW + 2 * len(sections))
        states, outputs = units[_ROW:].copy(), []
        for x in units[:_ROW]:
            for (b0, b1, b2, _, a1, a2), z in zip(
                sections, np.split(states, len(sections)), strict=True
            ):
                y = b0 * x + z[0]
                z[:], x = (b1 * x - a1 * y + z[1], b2 * x - a2 * y), y
            outputs.append(x)
        self._from_input, self._from_state = np.split(
            np.stack(outputs, axis=1, dtype=np.float32), [_ROW]
        )
        self._to_state, self._decay = np.float32(states.T[:_ROW]), states.T[_ROW:]

    def __call__(self, samples: Samples, offset: float = 0.0) -> Samples:
        """The filtered `samples - offset`."""
        rows = np.zeros((-(-len(samples) // (_ROWS * _ROW)), _ROWS, _ROW), np.float32)
        np.subtract(samples, offset, out=rows.reshape(-1)[: len(samples)])
        # The state before each row is a sum over all earlier rows. Each pass doubles its reach.
        added = (rows @ self._to_state).reshape(-1, len(self._decay))
        states = np.vstack([np.zeros(len(self._decay)), added[:-1]])
        reach, decay = 1, self._decay
        while reach < len(states) and np.abs(decay).max() > 1e-9:
            states[reach:] += states[:-reach] @ decay
            reach, decay = 2 * reach, decay @ decay
        filtered = rows @ self._from_input
        filtered += np.float32(states).reshape(len(rows), _ROWS, -1) @ self._from_state
        return np.asarray(filtered.reshape(-1)[: len(samples)])
