"""All that a validation finds on one dimension: figures, strata, defects and advice."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from voxcheck.core.case import Case, as_text
from voxcheck.core.metric import PARTNER, Observed
from voxcheck.stats.agreement import rater_means
from voxcheck.stats.proportions import holm
from voxcheck.tasks.shared.agreement import labels
from voxcheck.tasks.shared.agreement.advice import Advice, advise
from voxcheck.tasks.shared.agreement.defects import Cell, RandomRecall, cells, pooled
from voxcheck.tasks.shared.agreement.figures import RANDOM, Share, always, figures
from voxcheck.tasks.shared.agreement.scale import Scale
from voxcheck.tasks.shared.agreement.strata import StratumDifference
from voxcheck.tasks.shared.agreement.study import (
    IntervalEstimate,
    Study,
    estimate,
    group_code,
    mean_of,
    numbered,
)

Estimates = dict[str, IntervalEstimate]
NATURAL = f"{labels.NATURAL}=true"
_IN_STRATA = ("within_1", "within_quarter", "bias", "rho_judge_mean", "people_mean")
"""A stratum is too small for correlations rater by rater."""


@dataclass(frozen=True, eq=False)
class Findings:
    """A naive judge's figures have its name added, as in `bias_random`."""

    name: str
    scale: Scale
    observed: Observed
    """Every case, rated or not, with the judge's score under `name` if it gave one."""
    by: Sequence[str] = ()
    between: Sequence[str] = ()
    """Two values of the first column in `by`."""

    @cached_property
    def rated(self) -> Observed:
        return [(case, values) for case, values in self._by_people if self.name in values]

    @property
    def unscored(self) -> int:
        """How many cases people rated and the judge did not."""
        return len(self._by_people) - len(self.rated)

    @cached_property
    def study(self) -> Study:
        return self._study(self.rated)

    @cached_property
    def overall(self) -> Estimates:
        found = self._figures(self._by_people, list(figures(self.scale)))
        bias = found["bias"]
        return found | {
            "offset": IntervalEstimate(-bias.value, -bias.high, -bias.low),
            "rho_overlap": IntervalEstimate(self.study.overlap),
        }

    @cached_property
    def raters(self) -> Estimates:
        names = (rater for case, _ in self.rated for rater in labels.ratings_of(case, self.name))
        means = self.study.estimates(rater_means(self.study.panel))
        return dict(zip(dict.fromkeys(names), means, strict=True))

    @cached_property
    def strata(self) -> dict[str, Estimates]:
        """By `column=value`. The natural cases are listed if some have a planted defect."""
        members = defaultdict(list)
        planted = any(labels.is_defective(case) for case, _ in self.rated)
        means = self._study(self._by_people).panel.means
        for (case, values), mean in zip(self._by_people, means, strict=True):
            strata = [f"{column}={stratum(case, column)}" for column in self.by]
            strata += [NATURAL] if planted and not labels.is_defective(case) else []
            for name in dict.fromkeys([*strata, f"region={self.scale.region(mean)}"]):
                members[name].append((case, values))
        every = list(figures(self.scale))
        return {
            name: self._figures(
                members[name],
                every if name == NATURAL else [each for each in every if each in _IN_STRATA],
            )
            for name in sorted(members)
            if any(self.name in values for _, values in members[name])
        }

    @cached_property
    def differences(self) -> Estimates:
        """The mean of one stratum less that of the other, by the judge and by the people."""
        if not self.between:
            return {}
        strata = [stratum(case, self.by[0]) for case, _ in self.rated]
        kept = np.isin(strata, self.between)
        second = (np.array(strata) == self.between[1])[kept]
        groups = numbered(np.array([group_code(case) for case, _ in self.rated])[kept])

        def difference(scores: np.ndarray) -> IntervalEstimate:
            rows = np.column_stack([scores[kept], second])
            return estimate(lambda weights: StratumDifference().values(rows, weights), groups)

        judge, people = self.study.judge, self.study.panel.means
        return {"difference": difference(judge), "people_difference": difference(people)}

    @cached_property
    def cells(self) -> dict[str, Cell]:
        return cells(self.observed, self.name, self.scale)

    @property
    def advice(self) -> Advice:
        return advise(self.study, self.cells)

    def recall(self, cell: Cell) -> Estimates:
        found = {
            "defect_recall": cell.judge,
            f"defect_recall_{always(self.scale)}": IntervalEstimate(0.0, 0.0, 0.0),
            f"defect_recall_{RANDOM}": estimate(
                RandomRecall(self.scale.step).statistic(cell.rows), cell.groups
            ),
            "defect_recall_people": cell.people,
            "defect_recall_gap": cell.gap,
            "defect_n": IntervalEstimate(len(cell.rows)),
        }
        return found | {
            "mcnemar_p": IntervalEstimate(cell.p_value if len(cell.pairs) else math.nan)
        }

    def flat(
        self, corrected: Mapping[tuple[str, str], float]
    ) -> Iterator[tuple[str, IntervalEstimate]]:
        """Every figure under one name, with its stratum, rater or defect in brackets."""
        yield from self.overall.items()
        yield "unscored", IntervalEstimate(self.unscored)
        yield from self.differences.items()
        if self.cells:
            yield from self.recall(pooled(self.cells)).items()
        parts = self.strata | {f"rater={r}": {"rater_mean": m} for r, m in self.raters.items()}
        for defect, cell in self.cells.items():
            after_holm = {
                "mcnemar_p_holm": IntervalEstimate(corrected.get((self.name, defect), math.nan))
            }
            part = parts.get(name := f"defect={defect}", {})
            parts[name] = part | self.recall(cell) | after_holm
        for part_name, found in parts.items():
            yield from ((f"{figure}[{part_name}]", each) for figure, each in found.items())

    @cached_property
    def _by_people(self) -> Observed:
        return [each for each in self.observed if labels.ratings_of(each[0], self.name)]

    def _study(self, cases: Observed) -> Study:
        with_gaps = [(case, {self.name: own.get(self.name, math.nan)}) for case, own in cases]
        return Study.of(with_gaps, self.name, self.scale)

    def _figures(self, cases: Observed, names: Sequence[str]) -> Estimates:
        """As in a gate, an unscored case is a miss in a share, and counts in what people gave."""
        found, known = {}, figures(self.scale)
        scored = [each for each in cases if self.name in each[1]]
        study = self.study if len(scored) == len(self.rated) else self._study(scored)
        whole = study if len(scored) == len(cases) else self._study(cases)
        # Some naive figures are other figures, as a shuffled judge's bias is the judge's.
        measure = cache(lambda estimator, on: estimator.estimate(on))
        for name in names:
            figure = known[name]
            on = whole if type(figure.estimator) is Share or not figure.of_judge else study
            found[name] = measure(figure.estimator, on)
            found |= {f"{name}_{judge}": measure(n, on) for judge, n in figure.naive.items()}
        mean = estimate(mean_of(study.judge), study.groups)
        return found | {"judge_mean": mean, "n": IntervalEstimate(len(study.judge))}


def with_baselines(cases: Sequence[Case], values: Mapping[str, Mapping[str, float]]) -> Observed:
    """Each case with its values and its baseline's, as a gate would observe them."""

    def theirs(case: Case) -> dict[str, float]:
        return {PARTNER + n: v for n, v in values.get(labels.baseline_of(case) or "", {}).items()}

    return [(case, {**values[case.id], **theirs(case)}) for case in cases]


def stratum(case: Case, column: str) -> str:
    value = case.column(column)
    return "(none)" if value is None else as_text(value)


def after_holm(dimensions: Sequence[Findings]) -> dict[tuple[str, str], float]:
    """McNemar's p for each (dimension, defect), corrected for there being so many."""
    tested = {
        (each.name, defect): cell.p_value
        for each in dimensions
        for defect, cell in each.cells.items()
        if len(cell.pairs)
    }
    return dict(zip(tested, holm(list(tested.values())), strict=True))
