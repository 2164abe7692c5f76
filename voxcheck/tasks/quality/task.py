"""The `quality` task: a predicted mean opinion score."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Annotated, Any, ClassVar

from pydantic import Field

from voxcheck.audio.activity import is_silent
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.errors import Unreadable
from voxcheck.core.metric import Metric
from voxcheck.core.pictures import Chart, Variants, distribution
from voxcheck.core.questions import Question, ScaleQuestion
from voxcheck.core.requests import Appraise
from voxcheck.core.score import Mark, Score
from voxcheck.core.settings import Number, read_number
from voxcheck.core.task import BackendJudge, Task
from voxcheck.readers.ratings import RATINGS
from voxcheck.tasks.judges import Delegate
from voxcheck.tasks.shared.agreement import labels
from voxcheck.tasks.shared.agreement.labels import BASELINE, DEFECT, defect_of
from voxcheck.tasks.shared.agreement.metrics import (
    agreement_metrics,
    agreement_vouching,
    people_values,
)
from voxcheck.tasks.shared.agreement.pictures import agreement_charts
from voxcheck.tasks.shared.agreement.scale import Scale
from voxcheck.tasks.shared.turns import judged_audio

_LOWEST, _HIGHEST = 1.0, 5.0
_SCALES = {"mos": Scale(_LOWEST, _HIGHEST)}


class Predictor(BackendJudge):
    """Has each turn rated on its own."""

    asks = Appraise

    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        requests = [Appraise(clip) for clip in judged_audio(case).values()]
        ratings = [reply.value for reply in await calls.ask_all(self.backend, requests)]
        return ratings[0] if len(ratings) == 1 else ratings


class Quality(Task):
    """The answer is a number from 1 to 5, a mapping with one under `mos`, or one for each turn."""

    labels = (DEFECT, BASELINE, RATINGS)
    default_judge = "dnsmos"
    needs_audio = True
    backend_judges = (Predictor, Delegate)
    catches: ClassVar[Mapping[str, tuple[str, ...]]] = dict.fromkeys(
        ["noise", "wrap_around"], ("mos",)
    )

    miss_below: Annotated[Number, Field(ge=_LOWEST, le=_HIGHEST)] = 2.7
    """A case fails if any of its turns is rated below this."""

    def metrics(self) -> Sequence[Metric]:
        return [
            Metric.mean(
                "mos",
                "the predicted mean opinion score, from 1 to 5",
                range=(_LOWEST, _HIGHEST),
                worst=lambda case: (_LOWEST,),
                vouched_by=agreement_vouching(_SCALES["mos"]),
            ),
            Metric.rate(
                "recall",
                "the share of damaged cases that are rated below miss_below",
                of="missed",
                use="judge",
                counts=lambda case: defect_of(case) not in (None, "none"),
                needs="a case whose `defect` is not none",
            ),
            Metric.rate(
                "false_alarm_rate",
                "the share of clean cases that are rated below miss_below",
                of="missed",
                use="judge",
                better="lower",
                counts=lambda case: defect_of(case) == "none",
                needs="a case whose `defect` is none",
            ),
            *agreement_metrics("mos", _SCALES["mos"]),
        ]

    @classmethod
    def charts(cls, variants: Variants) -> Iterable[Chart]:
        yield from distribution("Predicted opinion", "mos", variants, lambda values: values["mos"])
        yield from agreement_charts(variants)

    def questions(self) -> Sequence[Question]:
        anchors = {1.0: "Bad", 2.0: "Poor", 3.0: "Fair", 4.0: "Good", 5.0: "Excellent"}
        return [ScaleQuestion("mos", "How good does this speech sound?", anchors=anchors)]

    def prepare(self, case: Case) -> Case:
        return labels.with_labels(case, _SCALES)

    def blind(self, case: Case) -> Case:
        return labels.without_labels(case)

    def true_values(self, case: Case) -> Mapping[str, float]:
        return labels.people_means(case, _SCALES)

    def score(self, case: Case, answer: Any) -> Score:
        ratings = _by_turn(case, answer)
        for number, turn in case.judged.items():
            # Predictors are trained on speech, and some think well of silence.
            if turn.audio is not None and is_silent(turn.audio):
                ratings[number] = _LOWEST
        worst = min(ratings, key=ratings.__getitem__)
        missed, defect = ratings[worst] < self.miss_below, defect_of(case)
        rated = f"rated {ratings[worst]:.2f}, {'' if missed else 'not '}below {self.miss_below:g}"
        if len(set(ratings.values())) > 1:
            rated = f"turn {worst} is {rated}"
        truth = "it is clean" if defect == "none" else f"it has the defect {defect}"
        mistaken = defect is not None and missed == (defect == "none")
        mos = fmean(ratings.values())
        disputed = labels.disagreement(case, "mos", mos, _SCALES["mos"])
        return Score(
            values={"mos": mos, "missed": missed, **people_values(case, _SCALES)},
            model_miss=rated if missed else None,
            judge_miss=f"{rated}, though {truth}" if mistaken else disputed,
            badness=_HIGHEST - ratings[worst],
            marks=tuple(
                Mark(f"rated {rating:.2f}", turn=number)
                for number, rating in ratings.items()
                if rating < self.miss_below and number in case.judged
            ),
            evidence={"turns": [{"turn": n, "mos": rating} for n, rating in ratings.items()]},
        )


def _by_turn(case: Case, answer: Any) -> dict[int, float]:
    turns = list(case.judged) or [1]
    if not isinstance(answer, list | tuple):
        return dict.fromkeys(turns, _rating(answer))
    if len(answer) != len(turns):
        raise Unreadable(f"it lists {len(answer)} ratings for {len(turns)} turn(s)")
    return dict(zip(turns, map(_rating, answer), strict=True))


def _rating(answer: Any) -> float:
    given = answer.get("mos", answer) if isinstance(answer, Mapping) else answer
    try:
        if _LOWEST <= (rating := read_number(given)) <= _HIGHEST and "%" not in str(given):
            return rating
    except ValueError:
        pass
    raise Unreadable(f"{given!r:.60} is not a rating from 1 to 5")
