"""What is known about a case apart from the judge: people's ratings, and any planted defect."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from statistics import fmean
from typing import Any

from voxcheck.core.case import Case, as_text, column_name
from voxcheck.core.errors import InputError, blamed, unknown
from voxcheck.readers.rating_exports import RATED_AUDIO
from voxcheck.readers.ratings import CHOSEN_BY, RATINGS, UNNAMED, read_score
from voxcheck.tasks.shared.agreement.scale import Scale

DEFECT, BASELINE, NATURAL = "defect", "baseline", "natural"
CLEAN = "none"
_REGION = "_region"
_FORM = "Write it as {dimension: {rater: score}}, or name a table under the suite's `ratings`"


def ratings_of(case: Case, dimension: str) -> Mapping[str, float]:
    """Each rater's score in a prepared case; empty if nobody rated it on this dimension."""
    by_rater: Mapping[str, float] = case.tags.get(RATINGS, {}).get(dimension, {})
    return by_rater


def people_mean(case: Case, dimension: str) -> float | None:
    ratings = ratings_of(case, dimension)
    return fmean(ratings.values()) if ratings else None


def people_means(case: Case, dimensions: Iterable[str]) -> dict[str, float]:
    """On each of these dimensions that somebody rated."""
    return {name: mean for name in dimensions if (mean := people_mean(case, name)) is not None}


def defect_of(case: Case) -> str | None:
    """`none` if the case is clean, and None if nobody has said."""
    defect = case.tags.get(DEFECT)
    name = "" if defect is None else as_text(defect).strip().lower()
    return CLEAN if name == "clean" else name or None


def is_defective(case: Case) -> bool:
    return defect_of(case) not in (None, CLEAN)


def baseline_of(case: Case) -> str | None:
    """The id of the clean case that a defective one was made from."""
    baseline = case.tags.get(BASELINE)
    if baseline is None or not is_defective(case):
        return None
    return as_text(baseline).strip() or None


def with_labels(case: Case, scales: Mapping[str, Scale]) -> Case:
    """The case with its labels checked, and with columns to slice by that follow from them."""
    if not isinstance(defect := case.tags.get(DEFECT), str | None):
        raise InputError(f"defect is {defect!r:.40}. Name the damage, or write none if clean")
    if baseline_of(case) == case.id:
        raise InputError("it is its own baseline. Name the clean case that it was made from")
    given = case.tags.get(RATINGS)
    natural = case.tags.get(NATURAL, not is_defective(case))
    case = case.without([RATINGS]).with_tags(**{NATURAL: natural})
    if given is None or not (ratings := _ratings(given, scales)):
        return case
    regions = {
        name + _REGION: scales[name].region(fmean(by_rater.values()))
        for name, by_rater in ratings.items()
    }
    return case.with_tags(**{RATINGS: ratings}, **regions)


def is_label(column: str) -> bool:
    """A built set also says where its defects lie, in columns such as `defect_start`."""
    of_ratings = column in (RATINGS, CHOSEN_BY, RATED_AUDIO)
    return of_ratings or column == NATURAL or column.partition("_")[0] in (DEFECT, BASELINE)


def without_labels(case: Case) -> Case:
    regions = [name + _REGION for name in case.tags.get(RATINGS, ())]
    return case.without([*regions, *filter(is_label, case.tags)])


def disagreement(case: Case, dimension: str, score: float, scale: Scale) -> str | None:
    """How the judge missed, if it lies more than a step from the people's mean."""
    people = people_mean(case, dimension)
    if people is None or round(abs(score - people), 9) <= scale.step:
        return None
    return f"{dimension} is {score:.3g}, but people gave {people:.3g}"


def _ratings(given: Any, scales: Mapping[str, Scale]) -> dict[str, dict[str, float]]:
    if isinstance(given, str):
        with suppress(ValueError):
            given = json.loads(given)
    if not isinstance(given, Mapping) or not all(isinstance(v, Mapping) for v in given.values()):
        raise InputError(f"ratings is {given!r:.40}. {_FORM}")
    ratings: dict[str, dict[str, float]] = {}
    for written, by_rater in given.items():
        if name := _dimension(column_name(str(written)), list(scales), given):
            for rater, value in by_rater.items():
                if (score := _score(value, scales[name], f"{rater!r} for {name}")) is not None:
                    ratings.setdefault(name, {})[str(rater)] = score
    return ratings


def _dimension(name: str, known: list[str], rated: Mapping[str, Any]) -> str | None:
    """None for a dimension of some other task, which may share the table."""
    if name in known:
        return name
    if name == UNNAMED and len(known) == 1:
        return known[0]
    if name == UNNAMED:
        raise InputError(
            f"its ratings name no dimension, and the task has {len(known)}. "
            "Add a column `dimension`, or give the task only one under `dimensions`"
        )
    if close := get_close_matches(name, [each for each in known if each not in rated], 1, 0.9):
        raise InputError(f"ratings: {unknown('dimension', name, close)}")
    return None


def _score(value: Any, scale: Scale, whose: str) -> float | None:
    with blamed(f"the rating by {whose}", ValueError):
        score = read_score(value)
    if score is not None and score not in scale:
        raise InputError(f"the rating by {whose} is {score:g}. Put it on the scale of {scale}")
    return score
