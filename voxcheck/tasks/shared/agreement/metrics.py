"""The gates that hold a judge against people and against planted defects."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from voxcheck.core.case import Case
from voxcheck.core.metric import PARTNER, Metric, Observed, Row, Vouching, flagging_or
from voxcheck.stats.constants import error_lead, rank_lead
from voxcheck.tasks.shared.agreement.advice import advise, cases_for_gap
from voxcheck.tasks.shared.agreement.defects import (
    PEOPLE,
    RandomRecall,
    RecallGap,
    cells,
    defect_row,
    pooled,
)
from voxcheck.tasks.shared.agreement.figures import RANDOM, Fixed, Share, always, figures
from voxcheck.tasks.shared.agreement.labels import (
    baseline_of,
    people_mean,
    people_means,
    ratings_of,
)
from voxcheck.tasks.shared.agreement.scale import Scale
from voxcheck.tasks.shared.agreement.study import Study, group_code, rated_row

_UNREAD = "none of the judge's answers could be read"


def people_values(case: Case, dimensions: Mapping[str, Scale]) -> dict[str, float]:
    """For a task to add to a score's values, where a defective copy of the case can see them."""
    return {PEOPLE + name: mean for name, mean in people_means(case, dimensions).items()}


def agreement_metrics(name: str, scale: Scale) -> list[Metric]:
    """For a dimension whose score a task keeps in its values under `name`."""
    return [*_against_people(name, scale), *_against_baselines(name, scale)]


def agreement_vouching(scale: Scale) -> Vouching:
    """What vouches for a mean score. `bias` does not, since errors both ways cancel in it."""
    both = [key for key, figure in figures(scale).items() if figure.of_judge and key != "bias"]
    misses, alarms = flagging_or(*both)
    return (*misses, "defect_recall", "defect_recall_gap"), alarms


def _against_people(name: str, scale: Scale) -> Iterator[Metric]:
    def study(observed: Observed) -> Study:
        return Study.of([each for each in observed if name in each[1]], name, scale)

    def advice(observed: Observed) -> str:
        if not any(name in values for _, values in observed):
            return _UNREAD
        return str(advise(study(observed), cells(observed, name, scale)))

    def about_gap(observed: Observed) -> str:
        whole = study(observed)
        judge, people, gap = (each.value for each in whole.rhos.values())
        meet = {1.0: ", intervals overlap", 0.0: ", intervals apart"}.get(whole.overlap, "")
        return f"judge {judge:.2f}, people {people:.2f}{meet}, absolute gap {abs(gap):.2f}"

    for key, figure in figures(scale).items():
        metric = Metric(
            name=key,
            about=figure.about,
            observe=lambda case, values: rated_row(case, name, values[name]),
            estimator=figure.estimator,
            use="judge",
            better=figure.better,
            range=figure.range,
            counts=lambda case: bool(ratings_of(case, name)),
            needs=figure.needs,
            dimension=name,
            naive=figure.naive,
            over_constant=partial(_over_constant, name=name, ranks="rho" in key),
        )
        if not figure.of_judge:
            yield replace(
                metric,
                observe=lambda case, values: rated_row(case, name, math.nan),
                labelled=False,
                judged=False,
            )
        elif type(figure.estimator) is Share:
            yield replace(
                metric,
                worst=lambda case: rated_row(case, name, math.nan),
                partner=baseline_of,
                remark=advice,
            )
        elif key.endswith("rho_gap"):
            yield replace(metric, fewest_cases=cases_for_gap, remark=about_gap)
        else:
            yield metric


def _over_constant(observed: Observed, name: str, ranks: bool) -> tuple[float, float]:
    """By how much nearer the people it is than their median is, or by how it orders the cases."""
    pairs = [(values[name], people_mean(case, name)) for case, values in observed if name in values]
    judge, people = np.array(pairs, float).reshape(-1, 2).T
    return rank_lead(judge, people) if ranks else error_lead(judge, people)


def _against_baselines(name: str, scale: Scale) -> Iterator[Metric]:
    def against_people(case: Case, values: Mapping[str, float]) -> Row:
        judge, people, *_ = defect_row(case, values, name, scale.step)
        if math.isnan(people):
            raise KeyError(PARTNER + PEOPLE + name)
        return judge - people, judge, people

    def remark(observed: Observed) -> str:
        if not (by_defect := cells(observed, name, scale)):
            return _UNREAD
        cell = pooled(by_defect)
        if math.isnan((gap := cell.gap).value):
            return cell.reading
        return (
            f"people {cell.people.value:.2f}, judge less people {gap.low:+.2f} to {gap.high:+.2f}, "
            f"McNemar p {cell.p_value:.2g}, {cell.reading}"
        )

    recall = Metric(
        name="defect_recall",
        about="the share of defective cases that are scored a step or more below their baseline",
        observe=lambda case, values: defect_row(case, values, name, scale.step),
        use="judge",
        worst=lambda case: (0.0, *[math.nan] * 3, group_code(case)),
        counts=lambda case: baseline_of(case) is not None,
        needs="a case with a `defect` and a `baseline`",
        dimension=name,
        partner=baseline_of,
        naive={always(scale): Fixed(scale, 0), RANDOM: RandomRecall(scale.step)},
        remark=remark,
    )
    yield recall
    yield replace(
        recall,
        name="defect_recall_gap",
        about="defect_recall less that of the people's mean",
        observe=against_people,
        estimator=RecallGap(),
        range=(-1, 1),
        worst=None,
        counts=lambda case: baseline_of(case) is not None and bool(ratings_of(case, name)),
        needs="a case with a `defect` and a `baseline`, both rated",
        naive={},
    )
