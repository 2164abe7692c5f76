"""Prediction-powered inference: a judge's values on all cases, corrected by labels on a few.

The estimate is that of PPI++ (Angelopoulos, Duchi and Zrnic 2023), for a ratio of totals. Its
normal interval is too narrow for few labels or rare outcomes, so the interval here is wider.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from voxcheck.stats.bootstrap import TAIL, Codes, Floats

Outcomes = Literal["mean", "rate", "count"]
"""A score on a scale, hits out of so many, or errors of which a case may have any number."""


@dataclass(frozen=True)
class PartlyLabelled:
    """Rows of (total, out of how many), one a case. A mean's rows are (number, 1)."""

    judged: Floats
    true: Floats
    """NaN where a case has no label."""
    groups: Codes
    outcomes: Outcomes
    range: tuple[float, float]

    @property
    def labelled(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.true[:, 0])

    def estimate(self, *, use_judge: bool = True) -> tuple[float, float, float]:
        """The value and its 95% interval. It needs labels in at least three groups."""
        from scipy import special  # slow to import, and only gates need it

        known, sizes = self.labelled, self.judged[:, 1]
        totals, weights = self.true[known].T
        weight, groups = weights.sum(), self.groups[known]
        # How far each case lies from the judge's overall value. Over all cases it sums to 0.
        excess = use_judge * (self.judged[:, 0] - sizes * self.judged[:, 0].sum() / sizes.sum())
        x, y = (each - weights * each.sum() / weight for each in (excess[known], totals))
        # The slope is the power tuning. One imagined case on which the judge is right keeps it
        # defined: labels that hold no flagged case must not overrule all the judge's flags.
        prior = np.mean(excess**2) + 1e-12
        spread = x @ x + prior
        slope = float(np.clip((x @ y + prior) / spread, 0, 1))
        value = (totals.sum() - slope * excess[known].sum()) / weight

        # Each group's influence on the value, through its labels and through the judge's values.
        residuals = y - slope * x
        leverage = np.bincount(groups, weights / weight + x**2 / spread)[groups]
        influence = slope * excess * sizes[known].sum() / sizes.sum()
        influence[known] += (
            residuals
            * (1 - excess[known].sum() * x / spread)
            / np.sqrt(np.maximum(1 - leverage, 0.1))
        )
        influence = np.bincount(self.groups, influence) / weight

        count = len(np.unique(groups))
        t = float(special.stdtrit(count - 1 - use_judge, 1 - TAIL))
        least, most = self.range
        value = float(np.clip(value, least, most))
        ends = []
        for sign, end in ((-1, least), (1, most)):
            if self.outcomes == "mean":
                # Labels that all agree could have missed cases that are a quarter of the scale off.
                floor = (1 - TAIL ** (1 / len(totals))) * (most - least) / 4
                reach = max(_reach(sign * influence, 0, t), floor if np.isfinite(floor) else 0)
            else:
                # As in the exact binomial interval, the next label is assumed to be the worst.
                if self.outcomes == "rate":
                    unseen = np.max(sign * (end - value - slope * excess / np.maximum(sizes, 1)))
                    unseen *= (weight / len(totals) + weight / count) / 2
                else:
                    suspected = np.max(sign * (1 - slope) * excess)
                    unseen = max(np.max(sign * residuals), suspected, 1)
                reach = _reach(sign * influence, unseen / (weight + weight / count), t)
            ends.append(float(np.clip(value + sign * reach, least, most)))
        return value, ends[0], ends[1]


def _reach(influence: Floats, unseen: float, t: float) -> float:
    """How far above the value its bound lies, if each group's weight is drawn as an exponential.

    That is the Bayesian bootstrap, here from three moments, by Wilson and Hilferty's formula.
    """
    terms = np.append(influence, unseen)
    if not (error := float(np.sqrt(terms @ terms))):
        return 0.0
    # Skew may only widen it: with few labels, its sign is often wrong.
    skew = max(float(np.sum((terms / error) ** 3)) / 3, 0)
    z = t - skew
    return unseen + error * (z + skew * z**2 + skew**2 * z**3 / 3)
