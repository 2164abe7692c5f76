"""The judges that rank candidates. Each numbers them from 1, in the order that it is given them."""

import asyncio
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from pydantic import ValidationInfo, model_validator

from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.errors import Unscored
from voxcheck.core.task import Task
from voxcheck.tasks.judges import Recorded
from voxcheck.tasks.prompting import Answer, Quote
from voxcheck.tasks.speaker.embedding import EmbeddingJudge
from voxcheck.tasks.speaker.prompting import VoicePrompted, dialogue
from voxcheck.tasks.speaker.rules import likeness
from voxcheck.tasks.speaker.setting import VoiceTask
from voxcheck.tasks.speaker.voices import embed_speech
from voxcheck.tasks.speaker_choice.candidates import named_candidates

_WORD_FOR_ONE = re.compile(r"\b(candidate|option)\s*#?", re.IGNORECASE)


class RecordedRanking(Recorded):
    """Answers that were made earlier cannot follow this run's shuffle."""

    async def answer(self, case: Case, task: Task, calls: Calls) -> dict[str, Any]:
        answer = await super().answer(case, task, calls)
        return {**(answer if isinstance(answer, dict) else {"ranking": answer}), "as_listed": True}


class Nearest(EmbeddingJudge):
    """Ranks candidates by their likeness to the reference and the turns."""

    async def answer(self, case: Case, task: VoiceTask, calls: Calls) -> dict[str, Any]:
        _require_candidates(case)
        known = {f"turn {n}": turn.audio for n, turn in case.judged.items() if turn.audio}
        has_reference = case.reference is not None
        self.require(has_reference, len(known), least_turns=1)
        if case.reference is not None:
            known = {"the reference": case.reference, **known}
        voices = await embed_speech(known | named_candidates(case), self.backend, calls)
        heard, offered = voices[range(len(known))], voices[range(len(known), len(voices))]
        scores = likeness(self.rule, heard, has_reference, offered, self._scorer)
        ranking = np.argsort(-scores, kind="stable") + 1
        return {"ranking": ranking.tolist(), "scores": scores.round(4).tolist()}


class _ChoiceAnswer(Answer):
    reason: str = ""
    """What you heard, in a sentence or two."""

    @classmethod
    def restate(cls, key: str, value: Any) -> Iterator[tuple[str, Any]]:
        if key in ("order", "choice", "candidate", "bestcandidate", "bestmatch"):
            key = "answer"
        for name, each in super().restate(key, value):
            yield name, each if name == "reason" else _numbers_only(each)


class Ranking(_ChoiceAnswer):
    ranking: list[int]
    """The number of every candidate, from the most like the speaker to the least."""

    @model_validator(mode="after")
    def _is_whole(self, info: ValidationInfo) -> Self:
        if info.context and sorted(self.ranking) != (offered := info.context["candidates"]):
            raise ValueError(f"it gives {self.ranking}, which is not each of {offered} once")
        return self


class Pick(_ChoiceAnswer):
    best: int
    """The number of the candidate that is most like the speaker."""

    @model_validator(mode="after")
    def _was_offered(self, info: ValidationInfo) -> Self:
        if info.context and self.best not in (offered := info.context["candidates"]):
            raise ValueError(f"it picks {self.best}, but the candidates are {offered}")
        return self


class PromptedRanking(VoicePrompted):
    """It hears the dialogue with its gap, and then all the candidates."""

    prompts = Path(__file__).with_name("prompts")

    prompt: str = "ranking"
    questions: Literal["joint", "separate"] = "joint"
    """`separate` asks for the best candidate in a request of its own, as the paper does."""

    def method(self, task: VoiceTask) -> Any:
        judges = [self, *[self.worded("best")] * (self.questions == "separate")]
        return [VoicePrompted.method(judge, task) for judge in judges]

    async def answer(self, case: Case, task: VoiceTask, calls: Calls) -> dict[str, Any]:
        _require_candidates(case)
        offered = [Quote(name, clip) for name, clip in named_candidates(case).items()]
        parts = [*dialogue(case, case.tags.get("masked_turn")), *offered]
        numbers = {"candidates": list(range(1, len(offered) + 1))}

        async def rank() -> dict[str, Any]:
            found, reply = await self.ask(case, parts, Ranking, calls, numbers)
            return {"ranking": found.ranking, "reason": found.reason, "reply": reply}

        if self.questions == "joint":
            return await rank()
        ranked, (pick, reply) = await asyncio.gather(
            rank(), self.worded("best").ask(case, parts, Pick, calls, numbers)
        )
        return {**ranked, "best": pick.best, "best_reply": reply}


def _require_candidates(case: Case) -> None:
    if not named_candidates(case):
        raise Unscored("the case has no candidates to hear. List their files under 'candidates'")


def _numbers_only(value: Any) -> Any:
    if isinstance(value, list):
        return [_numbers_only(each) for each in value]
    return _WORD_FOR_ONE.sub("", value) if isinstance(value, str) else value
