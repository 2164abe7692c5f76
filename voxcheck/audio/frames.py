"""Short stretches of mono audio, as the rows of an array."""

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.codec import Samples


def centred_frames(samples: Samples, size: int) -> Samples:
    """Each whole frame less its mean, since a constant offset makes no sound."""
    frames = samples[: len(samples) // size * size].reshape(-1, size)
    return np.asarray(frames - np.einsum("ij->i", frames)[:, None] / size)


def frames_around(
    samples: Samples, places: NDArray[np.intp], reach: int, pad: float = 0
) -> Samples:
    """`reach` samples before each place and `reach` from it on, with `pad` beyond the ends."""
    rows = np.full((len(places), 2 * reach), pad, samples.dtype)
    for row, place in zip(rows, places.tolist(), strict=True):
        part = samples[max(0, place - reach) : place + reach]
        row[max(0, reach - place) :][: len(part)] = part
    return rows
