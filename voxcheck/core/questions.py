"""What a task asks people on a rating page. The page shows it without knowing the task."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

_MOST_STEPS = 10


@dataclass(frozen=True)
class ScaleQuestion:
    """Its answers become the cases' `ratings` on the dimension `name`."""

    name: str
    text: str
    low: float = 1
    high: float = 5
    anchors: Mapping[float, str] = field(default_factory=dict)
    """What some points of the scale mean."""

    @property
    def choices(self) -> dict[float, str]:
        """Whole numbers on a short scale, and otherwise eleven even steps."""
        span = self.high - self.low
        steps = int(span) if 1 < span <= _MOST_STEPS and span == int(span) else _MOST_STEPS
        points = (round(self.low + n * span / steps, 6) for n in range(steps + 1))
        return {point: self.anchors.get(point, "") for point in points}


@dataclass(frozen=True)
class LabelQuestion:
    """Its answers become the cases' label in the column `name`."""

    name: str
    text: str
    choices: Mapping[str, str]
    """Each label with its meaning, those of sound cases first."""

    def label(self, answers: Iterable[str]) -> str:
        """The median of several raters' answers, so the majority decides whether a case is sound.

        A tie goes to the worse label. Leaving disputed cases out would flatter the judge.
        """
        ordered = sorted(answers, key=list(self.choices).index)
        return ordered[len(ordered) // 2]


Question = ScaleQuestion | LabelQuestion
