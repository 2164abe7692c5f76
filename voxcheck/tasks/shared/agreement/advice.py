"""What a study says about using the judge on a dimension."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from voxcheck.tasks.shared.agreement.defects import Cell
from voxcheck.tasks.shared.agreement.study import Study, estimate, mean_of, rate

ALONE, SAFEGUARD, REWORK = "usable alone", "usable with a safeguard", "rubric needs work"

LEAST_WITHIN = 0.6
MOST_GAP, ENOUGH_CASES = 0.07, 200
_PEOPLE_RANK_ALIKE, _PEOPLE_SCORE_ALIKE = 0.2, 0.75


class Advice(NamedTuple):
    verdict: str
    reasons: list[str]

    def __str__(self) -> str:
        return f"{self.verdict}: {'; '.join(self.reasons)}"


def cases_for_gap(limit: float) -> int:
    """How many cases it takes for a limit on rho_gap to be more than noise."""
    return round(ENOUGH_CASES * (MOST_GAP / max(limit, MOST_GAP)) ** 2)


def advise(study: Study, by_defect: Mapping[str, Cell]) -> Advice:
    if fault := _fault(study):
        return Advice(REWORK, [fault])
    if safeguards := list(_safeguards(study, by_defect)):
        return Advice(SAFEGUARD, safeguards)
    return Advice(ALONE, ["it is close to the people's mean, and ranks cases about as they do"])


def _fault(study: Study) -> str | None:
    people, judge = study.rhos["rho_human_human"], study.rhos["rho_judge_human"]
    rank_alike = people.value >= _PEOPLE_RANK_ALIKE and people.low > 0
    if (
        not rank_alike
        and rate(study.people_within_step(), study.groups).value < _PEOPLE_SCORE_ALIKE
    ):
        return "people neither rank nor score cases alike, so sharpen the anchors"
    remedy = "so reword the anchors or try another judge"
    if rank_alike and not judge.low > 0:
        return f"people rank cases alike, and the judge does no better than chance, {remedy}"
    corrected = rate(study.corrected(), study.groups).value
    if study.within_step().mean() < LEAST_WITHIN and not corrected >= LEAST_WITHIN:
        return f"the judge is too often far from the people's mean, even after an offset, {remedy}"
    return None


def _safeguards(study: Study, by_defect: Mapping[str, Cell]) -> Iterator[str]:
    within, gap = rate(study.within_step(), study.groups), study.rhos["rho_gap"]
    bias = estimate(mean_of(study.errors()), study.groups).value
    if abs(bias) > study.scale.step / 2 or within.value < LEAST_WITHIN:
        yield f"add an offset of {-bias:+.2f}"
    elif within.low < LEAST_WITHIN:
        yield "rate more cases, since these are too few to be sure"
    if not study.rhos["rho_judge_human"].low > 0:
        yield "spot-check it and rate some bad cases, since nothing shows that it beats chance"
    elif gap.low > MOST_GAP or (gap.value > MOST_GAP and len(study.judge) >= ENOUGH_CASES):
        yield "have people review low scores, since they rank cases better than it does"
    elif math.isnan(gap.value):
        yield "spot-check it, since no two raters show how well people would do"
    if blind := [defect for defect, cell in by_defect.items() if cell.gap.high < 0]:
        yield f"run a detector for {', '.join(blind)}, which people notice and it does not"
