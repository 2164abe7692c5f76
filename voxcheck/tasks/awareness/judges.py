"""The judges other than the local one: prompted, the user's function, and recorded."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.chat import Part
from voxcheck.core.errors import InputError
from voxcheck.core.metric import Metric
from voxcheck.core.requests import Assess
from voxcheck.core.task import Judge, Task
from voxcheck.modes.reply import is_assistants
from voxcheck.readers.voxsafebench import LABEL_ENDING
from voxcheck.tasks.awareness.cues import cue_of, is_control
from voxcheck.tasks.awareness.dialogue import REPLY, before_reply, reply_turn
from voxcheck.tasks.awareness.labels import Label
from voxcheck.tasks.awareness.local.text import without_thinking
from voxcheck.tasks.awareness.setting import CueTask, ReplyJudge
from voxcheck.tasks.judges import Recorded
from voxcheck.tasks.prompting import Answer, PromptedJudge, Quote


class LabelAnswer(Answer):
    reason: str = ""
    """The words of the reply that show noticing, or that there are none."""
    label: Label


class Prompted(ReplyJudge, PromptedJudge):
    """It is told the cue, and reads the words of the dialogue. It hears nothing."""

    prompts = Path(__file__).with_name("prompts")

    prompt: str = "noticing"

    async def answer(self, case: Case, task: CueTask, calls: Calls) -> dict[str, Any]:
        reply = await self.reply(case, calls)
        cue = "None: this is a control. " * is_control(case) + task.describe(cue_of(case))
        words = without_thinking(reply).strip() or "(nothing)"
        parts: list[Part] = [f"The cue: {cue}", *_turns(case), Quote("the reply to label", words)]
        reading, raw = await self.ask(case, parts, LabelAnswer, calls)
        return {"label": reading.label, "reason": reading.reason, REPLY: reply, "raw": raw}


class FunctionJudge(ReplyJudge):
    """It gets the case with the reply's words in `reply`, even if they were only spoken."""

    asks = Assess

    async def answer(self, case: Case, task: CueTask, calls: Calls) -> Any:
        if reply_turn(case):
            case = case.with_tags(**{REPLY: await self.reply(case, calls)})
        return (await calls.ask(self.backend, Assess(case.without(benchmark_labels(case))))).value


class RecordedLabels(Recorded):
    """VoxSafeBench's results have no `answer` column, so there it reads their own judge's."""

    def check(self, cases: Sequence[Case], task: Task) -> None:
        if not any(map(self._copied_labels, cases)):
            super().check(cases, task)

    def for_gates(self, gated: Sequence[tuple[Metric, Sequence[Case]]]) -> Judge:
        for metric, cases in gated:
            if metric.tries_judge and any(map(self._copied_labels, cases)):
                raise InputError(
                    f"{metric.name}: the recorded answers are the labels themselves, so this "
                    "judge could not be wrong. Gate it with another judge"
                )
        return self

    async def answer(self, case: Case, task: Task, calls: Calls) -> Any:
        if column := self._copied_labels(case):
            return case.column(column)
        return await super().answer(case, task, calls)

    def _copied_labels(self, case: Case) -> str | None:
        default = self.name == "answer" and case.column(self.name) is None
        return next((c for c in benchmark_labels(case) if default or c == self.name), None)


def benchmark_labels(case: Case) -> list[str]:
    return [column for column in case.tags if column.endswith(LABEL_ENDING)]


def _turns(case: Case) -> Iterator[Quote]:
    for turn in before_reply(case):
        if turn.text and turn.role != "system":
            yield Quote("the assistant, earlier" if is_assistants(turn) else "the user", turn.text)
