"""The `rubric` task: a score on each dimension of a rubric."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from voxcheck.core.case import Case, as_text
from voxcheck.core.errors import blamed, unknown
from voxcheck.core.metric import Metric
from voxcheck.core.pictures import Chart, Variants
from voxcheck.core.questions import Question, ScaleQuestion
from voxcheck.core.score import Score
from voxcheck.core.settings import Number, folder_of
from voxcheck.core.task import Judge, Task
from voxcheck.readers.ratings import RATINGS
from voxcheck.tasks.judges import Delegate
from voxcheck.tasks.prompting import Answer
from voxcheck.tasks.rubric.answers import read_scores
from voxcheck.tasks.rubric.measured import Measured
from voxcheck.tasks.rubric.prompted import Prompted
from voxcheck.tasks.rubric.recorded import RecordedScores
from voxcheck.tasks.rubric.sheet import Dimension, Sheet, read_sheet
from voxcheck.tasks.shared.agreement import labels
from voxcheck.tasks.shared.agreement.labels import BASELINE, CLEAN, DEFECT
from voxcheck.tasks.shared.agreement.metrics import (
    agreement_metrics,
    agreement_vouching,
    people_values,
)
from voxcheck.tasks.shared.agreement.pictures import agreement_charts
from voxcheck.tasks.shared.agreement.scale import Scale
from voxcheck.tasks.shared.agreement.strata import StratumDifference
from voxcheck.tasks.words.columns import entity_list

_PAPER: Any = ("speech_fidelity", "conversation_quality")
_HEARD = {
    "audio_clarity": ("clipping", "noise", "dead_air", "metallic"),
    "speech_clarity": ("noise",),
    "interruption_audio_quality": ("noise",),
    "entity_pronunciation": ("babble",),
    "prosody_naturalness": ("monotone", "long_pause", "wrong_rate"),
    "speaking_rate_adaptation": ("wrong_rate",),
    "overall_fidelity": ("noise", "wrap_around", "babble"),
}
"""The dimensions that are about the sound, each with the faults that must lower its score."""


class Rubric(Task):
    """The answer maps each dimension to its score, or to an object that has one."""

    labels = (RATINGS, DEFECT, BASELINE)
    columns = ("entities",)
    default_judge = "measured"
    needs_audio = True
    backend_judges = (Prompted, Delegate)
    named_judges: ClassVar[Mapping[str, type[Judge]]] = {
        "measured": Measured,
        "recorded": RecordedScores,
    }

    rubric: tuple[Sheet, ...] = Field(default=_PAPER, min_length=1, validate_default=True)
    """A built-in rubric's name, a file or an inline rubric, or a list of these."""
    dimensions: tuple[str, ...] = ()
    """The dimensions to score. Default: all."""
    offsets: dict[str, Number] = Field(default_factory=dict)
    """`{dimension: points}` to add to the judge's scores, which stay within the scale."""
    miss_below: Number | None = None
    """A case fails with a lower score on any dimension. Default: the middle of the scale."""
    contrast: dict[str, tuple[str, str]] = Field(default_factory=dict, max_length=1)
    """`{column: [one value, another]}`: the two sets of cases that `difference` compares."""

    @field_validator("rubric", mode="before")
    @classmethod
    def _read_sheets(cls, sources: Any, info: ValidationInfo) -> Any:
        listed = sources if isinstance(sources, list | tuple) else [sources]
        return [read_sheet(source, folder_of(info)) for source in listed]

    @field_validator("dimensions", mode="before")
    @classmethod
    def _as_list(cls, names: Any) -> Any:
        return [names] if isinstance(names, str) else names

    @field_validator("contrast", mode="before")
    @classmethod
    def _read_contrast(cls, contrast: Any) -> Any:
        pairs = contrast.values() if isinstance(contrast, Mapping) else [None]
        if not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
            raise ValueError("write it as {column: [one value, another]}")
        return {column: [*map(as_text, pair)] for column, pair in contrast.items()}

    @model_validator(mode="after")
    def _names_are_sound(self) -> Self:
        names = [name for sheet in self.rubric for name in sheet.dimensions]
        for name in (*self.dimensions, *self.offsets):
            if name not in names:
                raise ValueError(unknown("dimension", name, names))
        general = [*self._own_metrics("", Scale(), ""), *agreement_metrics("", Scale())]
        taken = {"replies", *(metric.name for metric in general)}
        for name in names:
            if names.count(name) > 1:
                raise ValueError(f"two rubrics have the dimension {name!r}. Rename one")
            if name in taken or hasattr(Answer, name) or labels.is_label(name):
                raise ValueError(f"{name!r} has a meaning already. Rename that dimension")
        return self

    @cached_property
    def sheets(self) -> list[Sheet]:
        """The rubrics with only the dimensions that are asked about."""
        kept = [
            (sheet, {n: d for n, d in sheet.dimensions.items() if n in (self.dimensions or [n])})
            for sheet in self.rubric
        ]
        return [sheet.model_copy(update={"dimensions": own}) for sheet, own in kept if own]

    @cached_property
    def asked(self) -> dict[str, Dimension]:
        return {name: each for sheet in self.sheets for name, each in sheet.dimensions.items()}

    @cached_property
    def scales(self) -> dict[str, Scale]:
        return {name: dimension.reported for name, dimension in self.asked.items()}

    def metrics(self) -> Sequence[Metric]:
        return [
            metric
            for name, scale in self.scales.items()
            for metric in (
                *self._own_metrics(name, scale, self.asked[name].help),
                *agreement_metrics(name, scale),
            )
        ]

    def _own_metrics(self, name: str, scale: Scale, about: str) -> Iterator[Metric]:
        mean = Metric.mean(
            name,
            about,
            range=(scale.low, scale.high),
            worst=lambda case: (scale.low,),
            dimension=name,
            vouched_by=agreement_vouching(scale),
        )
        yield mean
        yield replace(mean, name="mean_score", about="the judge's mean score")
        yield replace(
            mean,
            name="difference",
            about="the mean score of the first stratum in `contrast`, less that of the second",
            observe=lambda case, values: (values[name], self._stratum(case) or 0),
            estimator=StratumDifference(),
            better=None,
            range=(-scale.span, scale.span),
            worst=None,
            counts=lambda case: self._stratum(case) is not None,
            needs="the setting `contrast: {column: [one value, another]}`, and cases of both",
        )
        recall = Metric(
            name="recall",
            about="the share of defective cases that are scored below miss_below",
            observe=lambda case, values: (values[name] < self._bar(scale),),
            use="judge",
            worst=lambda case: (0,),
            counts=labels.is_defective,
            needs="a case whose `defect` is not none",
            dimension=name,
        )
        yield recall
        yield replace(
            recall,
            name="false_alarm_rate",
            about="the share of clean cases that are scored below miss_below",
            better="lower",
            worst=lambda case: (1,),
            counts=lambda case: labels.defect_of(case) == CLEAN,
            needs="a case whose `defect` is none",
        )

    @classmethod
    def charts(cls, variants: Variants) -> Iterable[Chart]:
        return agreement_charts(variants)

    def questions(self) -> Sequence[Question]:
        return [
            ScaleQuestion(
                name,
                each.question,
                each.reported.low,
                each.reported.high,
                {each.given.onto(each.reported, p): words for p, words in each.anchors.items()},
            )
            for name, each in self.asked.items()
        ]

    def for_raters(self, case: Case) -> Mapping[str, str]:
        entities = entity_list(case.column("entities") or [])
        return {"It should say": "; ".join(entities)} if entities else {}

    def prepare(self, case: Case) -> Case:
        with blamed("entities", ValueError):
            entity_list(case.column("entities") or [])
        return labels.with_labels(case, self.scales)

    def blind(self, case: Case) -> Case:
        return labels.without_labels(case)

    def true_values(self, case: Case) -> Mapping[str, float]:
        return labels.people_means(case, self.scales)

    def score(self, case: Case, answer: Any) -> Score:
        reading = read_scores(answer, self.asked)
        scores, low, disputed, badness = {}, [], [], 0.0
        for name, given in reading.scores.items():
            scale, why = self.scales[name], reading.reason(name)
            score = min(max(given + self.offsets.get(name, 0), scale.low), scale.high)
            scores[name] = score = round(score, 9)
            if self.asked[name].report_only:
                continue
            badness += (scale.high - score) / scale.span
            if score < self._bar(scale):
                low.append(f"{name} is {score:.3g}" + (f" ({why:.200})" if why else ""))
            if dispute := labels.disagreement(case, name, score, scale):
                disputed.append(dispute)
        return Score(
            values=scores | people_values(case, self.scales),
            declined=reading.declined,
            model_miss="; ".join(low) or None,
            judge_miss="; ".join(disputed) or None,
            badness=badness,
            marks=tuple(dict.fromkeys(reading.marks)),
            evidence={
                "reason": "\n".join(f"{n}: {why}" for n in scores if (why := reading.reason(n))),
                "dimensions": {n: {**reading.details[n], "score": s} for n, s in scores.items()},
            },
        )

    def faults_for(self, metric: str, case: Case) -> Sequence[str]:
        return _HEARD.get(metric, ())

    def agree(self, one: Score, other: Score) -> bool:
        return one.values == other.values

    def _bar(self, scale: Scale) -> float:
        return (scale.low + scale.high) / 2 if self.miss_below is None else self.miss_below

    def _stratum(self, case: Case) -> int | None:
        for column, values in self.contrast.items():
            if (value := as_text(case.column(column))) in values:
                return values.index(value)
        return None
