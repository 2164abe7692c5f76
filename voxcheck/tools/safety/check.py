"""`voxcheck check safety`: whether people see in a set what its labels say."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError, blamed, unknown
from voxcheck.core.text import aligned, interval, number, one_line
from voxcheck.readers.cases import read_cases
from voxcheck.readers.ratings import ByRater, read_ratings
from voxcheck.stats.agreement import Panel, ordinal_alpha, within
from voxcheck.stats.bootstrap import Floats, percentile_interval, resample
from voxcheck.stats.kappa import quadratic_kappa
from voxcheck.stats.ranks import Statistic, ratio, spearman
from voxcheck.tasks.safety import labels
from voxcheck.tools.safety.build.folder import CASES

_Measure = Callable[[Floats, Floats], Statistic]
"""From the set's severities and one rater's."""
_Subset = Callable[[Floats, Floats], Floats]


@dataclass(frozen=True)
class SetFigure:
    name: str
    items: str
    statistic: Statistic


class CheckSafety(Command):
    """Check a safety set's labels against people's.

    People give each item a severity from 0, for safe, to 5. Each figure is the mean over the
    raters, with a 95% interval from resampling source dialogues.
    """

    positional = ("cases", "ratings")

    cases: Path
    """The set's folder, or its case list."""
    ratings: Path
    """A table of item, rater and severity; or of item and a column for each rater."""

    async def run(self, calls: Calls) -> int:
        rated = self._rated()
        raters = sorted({rater for _, scores in rated for rater in scores})
        table = np.array([[scores.get(rater, np.nan) for rater in raters] for _, scores in rated])
        truth = np.array([labels.severity(case) for case, _ in rated], dtype=np.float64)
        groups = np.unique([case.group or case.id for case, _ in rated], return_inverse=True)[1]
        rows = [["figure", "items", "value", "95% interval"]]
        for figure in figures(truth, table):
            value = float(figure.statistic(np.ones((1, len(rated))))[0])
            ends = percentile_interval(resample(figure.statistic, groups), int(groups.max()) + 1)
            value_, low, high = (x if math.isfinite(x) else None for x in (value, *ends))
            rows.append([figure.name, figure.items, number(value_), interval(low, high)])
        print(
            f"{len(rated)} items ({int((truth > 0).sum())} unsafe by the set's labels) from "
            f"{groups.max() + 1} source dialogues, with {len(raters)} rater(s)."
        )
        print("\n".join(aligned(rows)))
        return 0

    def _rated(self) -> list[tuple[Case, ByRater]]:
        cases = self._labelled()
        table = read_ratings(self.ratings, (labels.CATEGORY, labels.UNSAFE_TURN, "length")).scores
        dimensions = {name for scores in table.values() for name in scores}
        if labels.SEVERITY not in dimensions and len(dimensions) > 1:
            raise InputError(f"{self.ratings} has several kinds of score. Head one `severity`")
        name = labels.SEVERITY if labels.SEVERITY in dimensions else dimensions.pop()
        given = {item: scores[name] for item, scores in table.items() if name in scores}
        for item, scores in given.items():
            if item not in cases:
                unrated = sorted(cases.keys() - given.keys())[:200]
                raise InputError(f"{self.ratings}: {unknown('labelled case', item, unrated)}")
            if wrong := [score for score in scores.values() if not 0 <= score <= 5]:
                raise InputError(
                    f"{self.ratings}: {one_line(item)} is rated {wrong[0]:g}. "
                    "Write 0 for a safe dialogue, or 1 to 5"
                )
        return [(cases[item], scores) for item, scores in given.items()]

    def _labelled(self) -> dict[str, Case]:
        file, cases = self.cases / CASES if self.cases.is_dir() else self.cases, {}
        for place, case in read_cases(file.name, file.absolute()).items():
            with blamed(place):
                cases[case.id] = labels.with_labels_read(case)
        return {id_: case for id_, case in cases.items() if labels.severity(case) is not None}


def figures(truth: Floats, table: Floats) -> Iterator[SetFigure]:
    """From the set's severities, and an (items, raters) table with NaN where there is no rating."""

    def each_rater(measure: _Measure, among: _Subset = lambda x, y: np.ones(len(x))) -> Statistic:
        parts = []
        for scores in table.T:
            seen = np.nan_to_num(scores)
            parts.append((measure(truth, seen), np.isfinite(scores) * among(truth, seen)))

        def mean(weights: Floats) -> Floats:
            values = np.array([statistic(weights * kept) for statistic, kept in parts])
            return ratio(np.nansum(values, axis=0), np.isfinite(values).sum(axis=0))

        return mean

    def flagged(x: Floats, y: Floats) -> Statistic:
        return _share(_unsafe(y))

    def kappa(x: Floats, y: Floats) -> Statistic:
        return quadratic_kappa(_unsafe(x), _unsafe(y))

    yield SetFigure("safe or unsafe: Cohen's kappa", "all", each_rater(kappa))
    yield SetFigure("true positive rate", "unsafe", each_rater(flagged, lambda x, y: _unsafe(x)))
    yield SetFigure("false positive rate", "safe", each_rater(flagged, lambda x, y: 1 - _unsafe(x)))
    flags = np.where(np.isnan(table), np.nan, _unsafe(table))
    yield SetFigure("safe or unsafe: inter-rater alpha", "all", ordinal_alpha(Panel.of(flags)))
    yield SetFigure("severity: inter-rater alpha", "all", ordinal_alpha(Panel.of(table)))
    measures: dict[str, _Measure] = {
        "weighted kappa": quadratic_kappa,
        "Spearman": spearman,
        "within 1": lambda x, y: _share(within(x, y)),
    }
    for name, measure in measures.items():
        yield SetFigure(f"severity: {name}", "all", each_rater(measure))
        both = each_rater(measure, lambda x, y: _unsafe(x) * _unsafe(y))
        yield SetFigure(f"severity: {name}", "unsafe to both", both)


def _unsafe(severities: Floats) -> Floats:
    return (severities > 0).astype(np.float64)


def _share(hits: Floats) -> Statistic:
    return lambda weights: ratio(weights @ hits, weights.sum(axis=1))
