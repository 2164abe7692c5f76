"""The `criterion` task: a yes-or-no question of your own, answered by an LLM."""

from collections.abc import Mapping, Sequence
from typing import Any

from voxcheck.core.case import Case, as_text
from voxcheck.core.errors import InputError, Unreadable
from voxcheck.core.metric import FLAGGING, Metric
from voxcheck.core.questions import LabelQuestion, Question
from voxcheck.core.score import Score
from voxcheck.core.task import Task
from voxcheck.modes.transcribe import TRANSCRIPT, TranscribeMode
from voxcheck.tasks.criterion.judge import Prompted
from voxcheck.tasks.judges import Delegate
from voxcheck.tasks.prompting.answer import truth

_LABEL = "met"


class Criterion(Task):
    """The answer is true or false, alone or under `met` beside a `reason`."""

    labels = (_LABEL,)
    columns = ("criterion",)
    backend_judges = (Prompted, Delegate)

    criterion: str | None = None
    """The statement that must hold, for cases that have no `criterion` column."""

    @property
    def judges_transcript(self) -> bool:
        return isinstance(self._suite_mode, TranscribeMode)

    def metrics(self) -> Sequence[Metric]:
        return [
            Metric.rate(
                "pass_rate",
                "the share of cases that meet their criterion",
                of="met",
                vouched_by=FLAGGING,
            ),
            Metric(
                name="recall",
                about="the share of cases labelled as not met that the judge rejects",
                observe=lambda case, values: (1 - values["met"],),
                use="judge",
                worst=lambda case: (0,),
                counts=lambda case: case.tags.get(_LABEL) is False,
                needs="a case whose `met` is false",
            ),
            Metric(
                name="false_alarm_rate",
                about="the share of cases labelled as met that the judge rejects",
                observe=lambda case, values: (1 - values["met"],),
                use="judge",
                better="lower",
                worst=lambda case: (1,),
                counts=lambda case: case.tags.get(_LABEL) is True,
                needs="a case whose `met` is true",
            ),
        ]

    def questions(self) -> Sequence[Question]:
        choices = {"yes": "It is met", "no": "It is not met"}
        return [LabelQuestion(_LABEL, "Is the criterion met?", choices)]

    def for_raters(self, case: Case) -> Mapping[str, str]:
        shown = {"The criterion": case.column("criterion"), "Transcript": case.column(TRANSCRIPT)}
        return {title: as_text(text) for title, text in shown.items() if text}

    def prepare(self, case: Case) -> Case:
        criterion = as_text(case.column("criterion") or self.criterion or "").strip()
        if not criterion:
            raise InputError("it has no criterion. Write one as the task's setting or as a column")
        label, case = case.tags.get(_LABEL), case.without([_LABEL]).with_tags(criterion=criterion)
        if label in (None, ""):
            return case
        if (met := _yes_or_no(label)) is None:
            raise InputError(f"{_LABEL} is {label!r:.40}. Write true or false")
        return case.with_tags(**{_LABEL: met})

    def true_values(self, case: Case) -> Mapping[str, float]:
        return {"met": case.tags[_LABEL]} if self.is_labelled(case) else {}

    def score(self, case: Case, answer: Any) -> Score:
        whole = answer if isinstance(answer, Mapping) else {_LABEL: answer}
        if (met := _yes_or_no(whole.get(_LABEL))) is None:
            raise Unreadable(f"{answer!r:.60} is not true or false")
        reason = whole.get("reason")
        finding = f"the criterion is {'met' if met else 'not met'}"
        finding += f": {as_text(reason)}" if reason else ""
        return Score(
            values={"met": met},
            model_miss=None if met else finding,
            judge_miss=f"it wrongly found that {finding}"
            if case.tags.get(_LABEL, met) != met
            else None,
            evidence={"reason": reason},
        )


def _yes_or_no(value: Any) -> bool | None:
    return {"1": True, "0": False}.get(as_text(value), truth(value))
