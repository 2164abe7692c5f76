"""Whether the cases that have labels could be a random draw, to judge by their values."""

import numpy as np
from numpy.typing import NDArray

from voxcheck.stats.bootstrap import SEED, Codes, Floats

_BATCHES, _BATCH, _AS_EXTREME = 100, 50, 5
"""A draw is refused if fewer than 5 of 5,000 random ones are as extreme: one in a thousand is."""


def is_selective(values: Floats, chosen: NDArray[np.bool_], groups: Codes) -> bool:
    """Whether the chosen cases lie too high, too low, too far out or too near the middle.

    A draw of groups, and then of some or all of their cases, counts as random too.
    """
    if not _is_extreme(values, chosen, np.zeros_like(groups)):
        return False
    means = np.bincount(groups, values) / np.bincount(groups)
    between = _is_extreme(means, np.bincount(groups, chosen) > 0, np.zeros(len(means), np.intp))
    return between or _is_extreme(values, chosen, groups)


def _is_extreme(values: Floats, chosen: NDArray[np.bool_], strata: Codes) -> bool:
    """A permutation test on ranks, which shuffles the cases within each stratum."""
    order = np.argsort(strata, kind="stable")
    values, chosen, strata = values[order], chosen[order], strata[order]
    _, index, ties = np.unique(values.round(9), return_inverse=True, return_counts=True)
    ranks = (np.cumsum(ties) - ties / 2)[index]
    scores = np.array([ranks, np.abs(ranks - ranks.mean())])
    for row in scores:
        row -= (np.bincount(strata, row) / np.bincount(strata))[strata]
        row /= max(row.std(), 1e-6)
    seen = np.abs(scores[:, chosen].sum(axis=1)).max()
    generator, as_extreme = np.random.default_rng(SEED), 0
    for _ in range(_BATCHES):
        drawn = np.argsort(strata + generator.random((_BATCH, len(values))))[:, chosen]
        as_extreme += np.sum(np.abs(scores[:, drawn].sum(axis=2)).max(axis=0) >= seen - 1e-6)
        if as_extreme >= _AS_EXTREME:
            return False
    return True
