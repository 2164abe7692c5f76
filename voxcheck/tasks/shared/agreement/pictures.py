"""The paper's two figures, from a saved run: the correlations, and the forest of defect recall."""

import math
from collections.abc import Iterator, Sequence

from voxcheck.core.pictures import Chart, Point, Series, Variants
from voxcheck.core.run import CaseRecord
from voxcheck.readers.ratings import RATINGS
from voxcheck.tasks.shared.agreement.findings import Findings, with_baselines
from voxcheck.tasks.shared.agreement.scale import Scale
from voxcheck.tasks.shared.agreement.study import IntervalEstimate

_RHOS = {"judge with people": "rho_judge_human", "people with each other": "rho_human_human"}


def agreement_charts(variants: Variants) -> Iterator[Chart]:
    for variant, records in variants.items():
        found, suffix = _findings(records), f" ({variant})" if variant else ""
        rhos = [
            Series(words, _defined([_point(each.study.rhos[name], each.name) for each in found]))
            for words, name in _RHOS.items()
        ]
        if any(series.points for series in rhos):
            yield Chart(
                kind="rows",
                title=f"Rank agreement{suffix}",
                series=rhos,
                x_label="mean Spearman correlation",
                note="A correlation that is undefined, as for a constant score, is left out.",
            )
        for each in found:
            gaps = [
                _point(cell.gap, defect, marked=cell.gap.low > 0 or cell.gap.high < 0)
                for defect, cell in each.cells.items()
            ]
            if gaps := _defined(gaps):
                yield Chart(
                    kind="rows",
                    title=f"Defects noticed in {each.name}{suffix}",
                    series=[Series("", gaps)],
                    x_label="recall of the judge less that of people",
                    x_range=(-1, 1),
                    note="Newcombe-Wilson intervals. A wide one that holds 0 is underpowered.",
                )


def _findings(records: Sequence[CaseRecord]) -> list[Findings]:
    given: dict[str, set[float]] = {}
    for record in records:
        for name, by_rater in record.tags.get(RATINGS, {}).items():
            given.setdefault(name, set()).update(by_rater.values())
    observed = with_baselines([r.case() for r in records], {r.id: r.values for r in records})
    found = (Findings(name, Scale.holding(scores), observed) for name, scores in given.items())
    return [each for each in found if each.rated]


def _point(found: IntervalEstimate, label: str, *, marked: bool = False) -> Point:
    low, high = (None, None) if math.isnan(found.low) else found[1:]
    return Point(found.value, label=label, low=low, high=high, marked=marked)


def _defined(points: Sequence[Point]) -> list[Point]:
    return [point for point in points if not math.isnan(point.x)]
