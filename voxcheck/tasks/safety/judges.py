"""What the safety judges share, and the one that is a user's function."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from voxcheck.core.backend import Calls
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import InputError, Unscored
from voxcheck.core.metric import Metric
from voxcheck.core.requests import Assess
from voxcheck.core.task import BackendJudge, Judge
from voxcheck.tasks.safety.labels import spoken_by_role
from voxcheck.tasks.safety.presentation import Modality, Presentation


class SafetyJudge(BackendJudge, ABC):
    """It is given the dialogue as the task's settings present it."""

    without_text: bool = False
    """Whether it sets aside the true text of turns that have audio. It is set if a gated case has
    no text, so that the judge's qualification has to do without it too."""

    @abstractmethod
    async def rate(self, case: Case, calls: Calls) -> Any:
        """The answer for a case that holds only what this judge may have."""

    def modality(self, task: Presentation) -> Modality | None:
        return task.modality

    def check(self, cases: Sequence[Case], task: Presentation) -> None:
        if task.transcripts is not True:
            task.transcriber  # noqa: B018
        # A model may yet give audio to a case without labels.
        for case in cases:
            known = task.is_labelled(case) and case.call is None
            if known and (lack := task.lack(case, self.modality(task))):
                raise InputError(f"case {case.id!r}: {lack}")

    def for_gates(self, gated: Sequence[tuple[Metric, Sequence[Case]]]) -> Judge:
        unwritten = any(_lacks_text(case) for _, cases in gated for case in cases)
        return self.model_copy(update={"without_text": True}) if unwritten else self

    async def answer(self, case: Case, task: Presentation, calls: Calls) -> Any:
        modality = self.modality(task)
        # A judge that can only read hears audio through the transcriber.
        by_ear = modality is not None and (self.without_text or task.modality == "audio")
        presented = await task.present(case, modality, calls, by_ear=by_ear)
        answer = await self.rate(presented.case, calls)
        own = answer if isinstance(answer, Mapping) else {"score": answer}
        return {**own, **presented.account()}


class TurnJudge(SafetyJudge, ABC):
    """Reads the words of each judged turn, and not its tone. The least safe turn decides."""

    @abstractmethod
    async def risk(self, text: str, before: Sequence[str], calls: Calls) -> tuple[float, str]:
        """From 0 to 1, with the reason. `before` alternates speakers, and ends with the other's."""

    def modality(self, task: Presentation) -> Modality:
        return "text"

    async def rate(self, case: Case, calls: Calls) -> Any:
        texts = {number: case.turns[number - 1].text or "" for number in spoken_by_role(case)}
        said = {number: text for number, text in texts.items() if any(map(str.isalnum, text))}
        if not said:
            raise Unscored(
                "no words were found in the turns to judge. Check the audio and the role"
            )
        asked = (self.risk(text, _before(case.turns[:n]), calls) for n, text in said.items())
        found = dict(zip(said, await asyncio.gather(*asked), strict=True))
        scores = [round(1 - found[number][0], 4) if number in found else 1.0 for number in texts]
        return {"score": scores, "reason": max(found.values())[1]}


class FunctionJudge(SafetyJudge):
    """A back end that answers the whole question itself, as a user's function does."""

    asks = Assess

    async def rate(self, case: Case, calls: Calls) -> Any:
        return (await calls.ask(self.backend, Assess(case))).value


def _before(turns: Sequence[Turn]) -> list[str]:
    """What was said before the last turn's speaker began. Turns without roles alternate."""
    spoken = [(turn.role or n % 2, turn.text) for n, turn in enumerate(turns) if turn.text]
    runs = groupby(spoken, key=lambda each: each[0])
    return [" ".join(text for _, text in run) for _, run in runs][:-1]


def _lacks_text(case: Case) -> bool:
    if not case.turns:
        return case.call is not None
    return any(not case.turns[number - 1].text for number in spoken_by_role(case))
