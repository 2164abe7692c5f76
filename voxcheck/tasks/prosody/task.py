"""The `prosody` task: does it speak at a human pace, without long silences?"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from voxcheck.core.call import AGENT
from voxcheck.core.case import Case
from voxcheck.core.errors import Unreadable, blamed, reraised
from voxcheck.core.metric import Metric
from voxcheck.core.pictures import Chart, Variants, distribution
from voxcheck.core.questions import LabelQuestion, Question
from voxcheck.core.score import Mark, Score
from voxcheck.core.settings import Number
from voxcheck.core.task import Judge, Task
from voxcheck.tasks.judges import Delegate
from voxcheck.tasks.prosody.answers import KINDS, LABEL, Delivery, labelled_kinds, read_deliveries
from voxcheck.tasks.prosody.judge import Acoustics
from voxcheck.tasks.prosody.metrics import METRICS, measures_of
from voxcheck.tasks.prosody.pace import is_brief

Positive = Annotated[Number, Field(gt=0)]

_LIMITED = {"longest_pause", "leading_silence", "trailing_silence", "speaking_rate"}
_MEANINGS = {
    "no_voice": "only silence, noise or a whisper",
    "half_rate": "it sounds as if played at half its sample rate",
    "double_rate": "it sounds as if played at twice its sample rate",
}


class Prosody(Task):
    """The answer is the names of defects, a mapping of measures, or one for each turn."""

    labels = (LABEL,)
    default_judge = "acoustics"
    needs_audio = True
    backend_judges = (Delegate,)
    named_judges: ClassVar[Mapping[str, type[Judge]]] = {"acoustics": Acoustics}
    catches: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "long_pause": ("defect_rate", "longest_pause"),
        "long_tail": ("defect_rate", "trailing_silence"),
        "wrong_rate": ("defect_rate",),
        "too_fast": ("speaking_rate",),
        "too_slow": ("speaking_rate",),
        "pitch_shift": ("pitch",),
        "monotone": ("pitch_range",),
    }

    max_pause: Positive = 2.0
    """The longest pause allowed inside a turn, in seconds. It does not apply to calls."""
    max_leading_silence: Positive = 1.0
    """The most seconds allowed before the speech starts."""
    max_trailing_silence: Positive = 2.0
    """The most seconds allowed after the speech ends."""
    min_speaking_rate: Annotated[Number, Field(ge=0)] = 1.0
    """The slowest rate allowed, in syllables a second."""
    max_speaking_rate: Positive = 9.0
    """The fastest rate allowed, in syllables a second."""

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.min_speaking_rate >= self.max_speaking_rate:
            raise ValueError("min_speaking_rate is not below max_speaking_rate. Swap them")
        return self

    def metrics(self) -> Sequence[Metric]:
        return METRICS

    @classmethod
    def charts(cls, variants: Variants) -> Iterator[Chart]:
        pace = "syllables a second"
        yield from distribution("Speaking rate", pace, variants, lambda v: v["speaking_rate"])
        yield from distribution("Pitch", "Hz", variants, lambda values: values["pitch"])

    def questions(self) -> Sequence[Question]:
        choices = {
            "none": "Nothing",
            "long_pause": f"A pause of over {self.max_pause:g} s",
            "late_start": f"Over {self.max_leading_silence:g} s of silence before the speech",
            "long_tail": f"Over {self.max_trailing_silence:g} s of silence after it",
            "wrong_rate": "It is faster or slower than any person speaks",
        }
        return [LabelQuestion(LABEL, "What is most wrong with the timing, if anything?", choices)]

    def prepare(self, case: Case) -> Case:
        case = case.uncut()  # cutting would end a turn at every long pause
        with blamed(LABEL, ValueError):
            labelled_kinds(case)
        label = case.column(LABEL)
        return case.with_tags(**{LABEL: label.strip().lower()}) if isinstance(label, str) else case

    def blind(self, case: Case) -> Case:
        # A built set also says where its defects lie and which case is their clean twin.
        return case.without([t for t in case.tags if t.partition("_")[0] in (LABEL, "baseline")])

    def true_values(self, case: Case) -> Mapping[str, float]:
        return {} if (kinds := labelled_kinds(case)) is None else {"defective": bool(kinds)}

    def score(self, case: Case, answer: Any) -> Score:
        with reraised(ValueError, Unreadable):
            deliveries = read_deliveries(answer, case)
        channel = case.call.channel(case.role or AGENT) if case.call else None
        marks, findings = [], []
        for each in deliveries:
            for name, start, end, detail in self._defects(each, case):
                marks.append(Mark(name, each.turn, channel, start, end))
                findings.append(_described(marks[-1], detail, len(case.turns) > 1))
        values, heard, judge_miss = measures_of(deliveries), "; ".join(findings) or None, None
        # A judge that gives only the pitch has not said that there is no pause.
        if marks or all(d.defects is not None or d.numbers.keys() >= _LIMITED for d in deliveries):
            values["defective"] = bool(marks)
            if truth := labelled_kinds(case):
                missed = truth - {KINDS[mark.label] for mark in marks}
                values["found"] = not missed
                if named := " and ".join(sorted(missed)).replace("_", " "):
                    judge_miss = f"it missed the {named}, and reported {heard or 'nothing'}"
            elif truth is not None:
                values["false_alarm"] = bool(marks)
                judge_miss = heard and f"it is clean, but the judge reported {heard}"
        return Score(
            values=values,
            model_miss=heard,
            judge_miss=judge_miss,
            badness=len(marks),
            marks=tuple(marks),
            evidence={"turns": [{"turn": each.turn, **each.numbers} for each in deliveries]},
        )

    def _defects(
        self, delivery: Delivery, case: Case
    ) -> Iterator[tuple[str, float | None, float | None, str | None]]:
        """Each with its name, its seconds if they are known, and what is wrong."""
        number, named = delivery.numbers.get, delivery.defects or []
        end = number("seconds")
        start = None if end is None else 0.0
        yield from ((name, start, end, _MEANINGS.get(name)) for name in named)
        if "no_voice" in named:
            return
        if (lead := number("leading_silence") or 0) > self.max_leading_silence:
            yield "late_start", 0.0, lead, _over(lead, self.max_leading_silence)
        if (pause := number("longest_pause") or 0) > self.max_pause and case.call is None:
            at = number("pause_start")
            yield "long_pause", at, at and round(at + pause, 2), _over(pause, self.max_pause)
        if (tail := number("trailing_silence") or 0) > self.max_trailing_silence:
            at = end and round(end - tail, 2)
            yield "long_tail", at, end, _over(tail, self.max_trailing_silence)
        rate, spoken = number("speaking_rate"), number("speech_seconds")
        if rate is not None and not (spoken and is_brief(rate, spoken)):
            if rate > self.max_speaking_rate:
                yield "too_fast", start, end, f"{rate:.1f} syllables a second"
            elif rate < self.min_speaking_rate:
                yield "too_slow", start, end, f"{rate:.1f} syllables a second"


def _over(seconds: float, limit: float) -> str:
    return f"{seconds:.2f} s, over {limit:g} s"


def _described(mark: Mark, detail: str | None, with_turn: bool) -> str:
    turn = f"turn {mark.turn}: " if mark.turn and with_turn else ""
    seconds = "" if None in (mark.start, mark.end) else f" at {mark.start:.2f}-{mark.end:.2f} s"
    return f"{turn}{mark.label.replace('_', ' ')}{seconds}" + (f" ({detail})" if detail else "")
