"""The difference between two strata, such as calls with and without a codec."""

from dataclasses import dataclass

from voxcheck.stats.bootstrap import Floats
from voxcheck.stats.estimators import Estimator
from voxcheck.stats.ranks import ratio


@dataclass(frozen=True)
class StratumDifference(Estimator):
    """Rows of (number, stratum): the mean of stratum 0 less that of stratum 1.

    A group that has cases in both, as a call and its degraded copy do, is drawn as one.
    """

    has_tail = False

    def values(self, rows: Floats, weights: Floats) -> Floats:
        first, second = (
            ratio(weights @ (members * rows[:, 0]), weights @ members)
            for members in (1 - rows[:, 1], rows[:, 1])
        )
        return first - second
