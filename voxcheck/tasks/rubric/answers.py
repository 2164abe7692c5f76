"""Reading a judge's scores by dimension, in any of the forms that they come in."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError

from voxcheck.core.case import column_name
from voxcheck.core.errors import Unreadable
from voxcheck.core.score import Mark
from voxcheck.readers.ratings import read_score
from voxcheck.tasks.rubric.sheet import Dimension

DECLINED, MARKS = "declined", "marks"
_SCORE_KEYS = ("score", "rating")
_MARKS = TypeAdapter(list[Mark])


@dataclass
class RubricScores:
    scores: dict[str, float] = field(default_factory=dict)
    """On the scale that is reported."""
    declined: dict[str, str] = field(default_factory=dict)
    details: dict[str, dict[str, Any]] = field(default_factory=dict)
    """What the judge said beside each score."""
    marks: list[Mark] = field(default_factory=list)

    def reason(self, name: str) -> str:
        details = self.details[name]
        return str(details.get("justification") or details.get("reasoning") or "")


def entries(answer: Any, dimensions: Mapping[str, Dimension]) -> dict[str, Any]:
    """What an answer holds for each dimension that it names."""
    if isinstance(answer, str) and answer.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            answer = json.loads(answer)
    if isinstance(answer, Mapping):
        named = {column_name(str(key)): entry for key, entry in answer.items()}
        if found := {name: named[name] for name in dimensions if name in named}:
            return found
    if len(dimensions) == 1 and (not isinstance(answer, Mapping) or "score" in answer):
        return dict.fromkeys(dimensions, answer)
    raise Unreadable(
        f"{answer!r:.60} has no score for a dimension such as {next(iter(dimensions))}"
    )


def read_scores(answer: Any, dimensions: Mapping[str, Dimension]) -> RubricScores:
    given, reading = entries(answer, dimensions), RubricScores()
    for name, dimension in dimensions.items():
        entry = given.get(name)
        details = dict(entry) if isinstance(entry, Mapping) else {"score": entry}
        score = _score(name, [details.pop(key) for key in _SCORE_KEYS if key in details])
        if score is None:
            reason = details.get(DECLINED)
            reading.declined[name] = f"the judge gives no {name}" + (
                f": {reason}" if reason else ""
            )
        elif score in dimension.given:
            reading.scores[name] = dimension.given.onto(dimension.reported, score)
            reading.marks += _marks(name, details.pop(MARKS, []))
            reading.details[name] = details
        elif score in dimension.reported:
            # It was probably mapped already, which casts no doubt on the other dimensions.
            reading.declined[name] = (
                f"{name} is {score:g}, but a judge gives it from {dimension.given}. If recorded "
                f"answers run from {dimension.reported}, give the judge `mapped: true`"
            )
        else:
            raise Unreadable(f"{name} is {score:g}, outside its scale of {dimension.given}")
    return reading


def _score(name: str, stated: list[Any]) -> float | None:
    try:
        scores = set(map(read_score, stated))
    except ValueError:
        raise Unreadable(f"{name} is {stated[0]!r:.40}, which is not a score") from None
    if len(scores) > 1:
        raise Unreadable(f"it gives {name} both a score and a rating, and they differ")
    return next(iter(scores), None)


def _marks(name: str, marks: Any) -> list[Mark]:
    try:
        return _MARKS.validate_python(marks)
    except ValidationError:
        raise Unreadable(f"the marks of {name} are not a list of {{label, start, end}}") from None
