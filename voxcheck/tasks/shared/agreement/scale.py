"""The range of a dimension's scores."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

_USUAL = ((1, 5), (0, 1), (0, 5), (1, 7), (1, 10), (0, 10), (0, 100))


@dataclass(frozen=True)
class Scale:
    """Higher is better."""

    low: float = 1
    high: float = 5

    @classmethod
    def holding(cls, scores: Collection[float]) -> Self:
        """The first of the usual scales that these scores fit, or else just their range."""
        low, high = min(scores), max(scores)
        return cls(*next(((a, b) for a, b in _USUAL if a <= low and high <= b), (low, high)))

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def step(self) -> float:
        """The least difference that matters: a point, or a quarter of a scale such as 0 to 100."""
        return 1 if 2 <= self.span <= 10 else self.span / 4

    def region(self, score: float) -> str:
        """From 1 to 5, the ceiling starts at 4 and the midrange at 2.5."""
        if score >= self.low + self.span * 3 / 4:
            return "ceiling"
        return "midrange" if score >= self.low + self.span * 3 / 8 else "below"

    def onto(self, other: "Scale", score: float) -> float:
        """The score at the same place on another scale."""
        return other.low + (score - self.low) * other.span / self.span

    def __contains__(self, score: float) -> bool:
        return self.low <= score <= self.high

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"
