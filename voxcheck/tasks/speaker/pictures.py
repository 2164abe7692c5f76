"""What a report shows of the speaker task."""

from collections.abc import Iterator, Sequence

import numpy as np

from voxcheck.core.pictures import Chart, Point, Series, Variants, cumulative
from voxcheck.core.run import CaseRecord
from voxcheck.tasks.speaker.metrics import is_inconsistent, stratum


def turn_similarities(case: CaseRecord) -> Iterator[Chart]:
    odd = {mark.turn for mark in case.marks}
    points = [
        Point(value, label=f"turn {turn}", marked=int(turn) in odd)
        for turn, value in _similarities(case).items()
    ]
    if points:
        yield Chart(
            kind="rows",
            title="Similarity of each turn",
            series=[Series("similarity", points)],
            x_label="cosine",
            x_range=(min(0, *(point.x for point in points)), 1),
            note="The turns that the judge named are marked.",
        )


def threshold_bias(variants: Variants) -> Iterator[Chart]:
    """After the paper's Figure 5."""
    points = [point for name, cases in variants.items() if (point := _accuracies(name, cases))]
    if points:
        yield Chart(
            kind="plane",
            title="Accuracy on consistent and on inconsistent dialogues",
            series=[Series("judge", points)],
            x_label="consistent",
            y_label="inconsistent",
            x_range=(0, 1),
            y_range=(0, 1),
            note="A strict judge lies at the top left, and a lenient one at the bottom right.",
        )


def similarity_spread(variants: Variants) -> Iterator[Chart]:
    series = []
    for name, cases in variants.items():
        own = (case for case in cases if case.use == "model")
        if values := [(value, case.id) for case in own for value in _similarities(case).values()]:
            series.append(cumulative(name or "turns", values))
    if series:
        yield Chart(
            kind="plane",
            title="Spread of similarity over turns",
            series=series,
            x_label="cosine",
            y_label="share of turns at or below",
            y_range=(0, 1),
        )


def _similarities(case: CaseRecord) -> dict[str, float]:
    return dict(case.evidence.get("similarity") or {})


def _accuracies(name: str, cases: Sequence[CaseRecord]) -> Point | None:
    """As in `detection`, scenarios weigh equally and a case with no score counts as wrong."""
    right: dict[int, list[float]] = {}
    for case in (case for case in cases if case.use == "judge"):
        kind = stratum(case.tags.get("scenario"), is_inconsistent(case.case()))
        right.setdefault(kind, []).append(case.values.get("detected", 0))
    if not (consistent := right.pop(0, None)) or not right:
        return None
    inconsistent = np.mean([np.mean(each) for each in right.values()])
    return Point(float(np.mean(consistent)), float(inconsistent), label=name)
