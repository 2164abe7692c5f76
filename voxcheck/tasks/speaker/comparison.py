"""The evidence that a clip is not in the voice of some others, and the search for odd clips."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voxcheck.stats.bootstrap import Floats
from voxcheck.tasks.speaker.space import Space
from voxcheck.tasks.speaker.voices import Voices, unit

Masks = NDArray[np.bool_]

_SHORTEST, _LONGEST = 0.4, 8.0
"""Seconds of speech. The fit saw little outside this range, so lengths are held within it."""
_HALF_TRUSTED = 1.5
"""A clip with this many seconds of speech counts half as much as a very long one."""
_NEAREST_LIMIT = -0.7
"""A line said twice is almost identical to itself, which says no more than being very near."""
_VIEW_SHARES = (2 / 3, 1 / 3)
_USUAL_TURNS = 5
_GROUP_MARGIN = 1.0
"""Log odds. Clips from two sittings of one speaker also form groups, so a group needs more."""
_LEAST_DRIFT_TURNS = 5
_TREND_BY_CHANCE, _ODDS_A_TREND, _MOST_TREND_ODDS = 1.3, 6.0, 4.0
"""A steady trend adds to the log odds, but never so much that the voice need not have moved."""


class ClipComparison:
    """The clips of one dialogue, measured against each other in two views.

    The angle seen from among the cohort tells voices apart best, but narrows for every pair of
    voices from a corpus unlike the cohort. Plain distance does not. The judge weighs both.
    """

    def __init__(self, voices: Voices, space: Space) -> None:
        self._placed = placed = space.place(voices.vectors)
        directions = unit(placed - space.viewpoint(placed))
        self._views = np.stack([_squared_distances(directions), _squared_distances(placed)])
        seconds = voices.seconds.clip(_SHORTEST, _LONGEST)
        self._trust = seconds / (seconds + _HALF_TRUSTED)
        self._brevity = seconds**-0.5
        self._narrowness = space.narrowness(voices.vectors)

    def __len__(self) -> int:
        return len(self._trust)

    def trend(self, first: int) -> float:
        """The F ratio of a straight line through the clips from `first` on: about 1 by chance."""
        points = self._placed[first:] - self._placed[first:].mean(axis=0)
        times = np.arange(len(points)) - (len(points) - 1) / 2
        explained = ((times @ points) ** 2).sum() / (times @ times)
        return float(explained * (len(points) - 2) / ((points**2).sum() - explained + 1e-12))

    def features(self, clips: NDArray[np.intp], others: Masks, least_spread: Floats) -> Floats:
        """(views, clips, features), for each clip against those in its row of `others`."""
        shares = others * self._trust
        shares = shares / shares.sum(axis=1, keepdims=True)
        gap = np.log((self._views[:, clips] * shares).sum(axis=2) + 1e-6)
        # A turn from another sitting is far from most clips, but near to one from the same.
        nearest = np.log(np.where(others, self._views[:, clips], np.inf).min(axis=2) + 1e-6)
        pairs = np.maximum(1 - (shares**2).sum(axis=1), 1e-9)
        spread = np.log(((shares @ self._views) * shares).sum(axis=2) / pairs + 1e-6)
        # A synthesiser repeats itself more closely than any person, which must not make every
        # small difference look large.
        spread = np.maximum(spread, least_spread[:, None])
        few = 1 / others.sum(axis=1)
        columns = (
            spread * (1 - few),
            few,
            gap,
            gap * few,
            np.maximum(nearest - gap, _NEAREST_LIMIT),
            self._brevity[clips],
            shares @ self._brevity,
            shares @ self._narrowness,
            1.0,
        )
        return np.stack(np.broadcast_arrays(*columns), axis=2)


@dataclass(frozen=True)
class Scorer:
    """A logistic regression for each view, on the features of a `ClipComparison`."""

    space: Space
    weights: Floats
    least_spread: Floats
    shares: tuple[float, float] = _VIEW_SHARES
    """How much the angle counts, and how much plain distance."""

    def likeness(self, known: Voices, candidates: Voices) -> Floats:
        """The log odds that each candidate is in the voice of the known clips."""
        comparison = ClipComparison(known + candidates, self.space)
        is_known = np.arange(len(comparison)) < len(known)
        return -self._odds(comparison, np.flatnonzero(~is_known), is_known)

    def oddness(self, voices: Voices, has_reference: bool) -> Floats:
        """Log odds for each turn that it is in another voice. A reference comes first."""
        comparison = ClipComparison(voices, self.space)
        searches = [self._peel, self._grow]
        searches += [self._drift] * (len(voices) - has_reference >= _LEAST_DRIFT_TURNS)
        explanations = (search(comparison, has_reference) for search in searches)
        oddness = max(explanations, key=np.max)[has_reference:]
        # Each turn is a chance of a false alarm, so a longer dialogue needs stronger evidence.
        return oddness - math.log(max(1, len(oddness) / _USUAL_TURNS))

    def _peel(self, comparison: ClipComparison, has_reference: bool) -> Floats:
        """Set aside the turn that is least like the rest, again and again."""
        kept = np.ones(len(comparison), dtype=bool)
        oddness, weakest = np.full(len(kept), -np.inf), np.inf
        while kept.sum() > 1:
            turns = np.flatnonzero(kept)[has_reference:]
            odds = self._odds(comparison, turns, kept & (np.arange(len(kept)) != turns[:, None]))
            # Of the last two, neither is odder than the other. The earlier one set the voice.
            worst = odds.argmax() if kept.sum() > 2 else -1
            oddness[turns[worst]] = weakest = min(weakest, odds[worst])
            kept[turns[worst]] = False
        return oddness

    def _grow(self, comparison: ClipComparison, has_reference: bool) -> Floats:
        """Gather clips around the reference, nearest first. Once one is odd, so are the rest.

        Peeling misses several turns in the same wrong voice, since each vouches for the others.
        """
        everything = np.arange(len(comparison))
        start = 0
        if not has_reference:
            odds = self._odds(comparison, everything, everything != everything[:, None])
            start = int(odds.argmin())
        kept = everything == start
        oddness, strongest = np.full(len(kept), np.inf), -np.inf
        while len(rest := np.flatnonzero(~kept)):
            odds = self._odds(comparison, rest, kept) - _GROUP_MARGIN * (len(rest) > 1)
            oddness[rest[odds.argmin()]] = strongest = max(strongest, odds.min())
            kept[rest[odds.argmin()]] = True
        oddness[start] = -np.inf
        return oddness

    def _drift(self, comparison: ClipComparison, has_reference: bool) -> Floats:
        """Hold the later turns against the start alone, since the middle resembles both ends."""
        early = np.arange(len(comparison)) < max(2, math.ceil(len(comparison) / 3))
        odds = self._odds(comparison, np.flatnonzero(~early), early)
        # One odd turn at the end is no drift, and a turn has drifted only if those after it have.
        odds = np.minimum.accumulate(np.minimum(odds, odds[-2:].mean())[::-1])[::-1]
        trend = (comparison.trend(has_reference) - _TREND_BY_CHANCE) * _ODDS_A_TREND
        return np.append(np.full(early.sum(), -np.inf), odds + min(trend, _MOST_TREND_ODDS))

    def _odds(self, comparison: ClipComparison, clips: NDArray[np.intp], others: Masks) -> Floats:
        features = comparison.features(clips, np.atleast_2d(others), self.least_spread)
        return np.asarray(np.einsum("vcf,vf,v->c", features, self.weights, self.shares))


def _squared_distances(points: Floats) -> Floats:
    products = points @ points.T
    lengths = products.diagonal()
    return np.asarray((lengths[:, None] + lengths - 2 * products).clip(0))
