"""Pictures as data. A task describes them, and the report draws them without knowing the task."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from voxcheck.core.run import CaseRecord

_MOST_POINTS = 100

Variants = Mapping[str, Sequence[CaseRecord]]
"""A task's cases under each variant's name, which is empty where nothing is swept."""


@dataclass(frozen=True)
class Point:
    x: float
    y: float | None = None
    label: str = ""
    low: float | None = None
    high: float | None = None
    """The 95% interval: of `y` on a plane, and of `x` otherwise."""
    marked: bool = False


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[Point]
    joined: bool = False
    steps: bool = False
    """Whether each `y` holds until the next `x`, as in a cumulative distribution."""


@dataclass(frozen=True, kw_only=True)
class Chart:
    """`rows` is a forest plot, with a row for each label; `shares` stacks each label's series into
    one bar; `plane` places points by `x` and `y`."""

    kind: Literal["rows", "shares", "plane"]
    title: str
    series: Sequence[Series]
    x_label: str = ""
    y_label: str = ""
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Difference:
    """Runs of words as (expected, heard), which are equal where the two texts agree."""

    title: str
    runs: Sequence[tuple[str, str]]
    kind: Literal["difference"] = "difference"


Exhibit = Chart | Difference


def cumulative(name: str, values: Iterable[tuple[float, str]]) -> Series:
    """The share of values at or below each. A value comes with a label for its point."""
    ordered = sorted(values)
    steps = {x: Point(x, rank / len(ordered), label) for rank, (x, label) in enumerate(ordered, 1)}
    points = list(steps.values())
    thinned = [*points[: -1 : len(points) // _MOST_POINTS + 1], *points[-1:]]
    return Series(name, thinned, joined=True, steps=True)


def distribution(
    title: str, x_label: str, variants: Variants, value: Callable[[Mapping[str, float]], float]
) -> Iterator[Chart]:
    """The share of cases at or below each value. Cases that lack the value are left out."""
    series = []
    for name, cases in variants.items():
        values = []
        for case in cases:
            with suppress(KeyError, ZeroDivisionError):
                values.append((value(case.values), case.id))
        if len((steps := cumulative(name, values)).points) > 1:
            series.append(steps)
    if series:
        below = "share of cases at or below"
        yield Chart(
            kind="plane", title=title, series=series, x_label=x_label, y_label=below, y_range=(0, 1)
        )
