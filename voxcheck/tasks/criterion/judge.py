"""Asking an audio-language model whether a criterion is met."""

import asyncio
from pathlib import Path
from typing import Any

from voxcheck.backends.cascade import Cascade
from voxcheck.backends.chat.limits import ChatModel
from voxcheck.core.backend import Calls
from voxcheck.core.call import AGENT, ROLES
from voxcheck.core.case import Case, as_text
from voxcheck.core.chat import Part, inert
from voxcheck.modes.transcribe import TRANSCRIPT
from voxcheck.tasks.prompting import Answer, PromptedJudge, Quote
from voxcheck.tasks.shared.turns import has_written_reply, quoted_turns

_WRITTEN = "This is a written transcript. Judge its words, as if you had heard them."


class CriterionAnswer(Answer):
    reason: str = ""
    """What you heard that bears on the criterion, in a sentence or two."""
    met: bool
    """Whether the criterion is met."""


class Prompted(PromptedJudge):
    """It is never shown a judged turn's script, since what was meant may not have been said."""

    prompts = Path(__file__).with_name("prompts")

    prompt: str = "criterion"

    async def answer(self, case: Case, task: Any, calls: Calls) -> dict[str, Any]:
        material = await asyncio.to_thread(self._material, case)
        if task.judges_transcript:
            material.append(Quote("the transcript under test", as_text(case.tags[TRANSCRIPT])))
        parts = [f"The criterion: {inert(case.tags['criterion'])}", *material]
        finding, reply = await self.ask(case, parts, CriterionAnswer, calls)
        return {**finding.model_dump(), "reply": reply}

    def _material(self, case: Case) -> list[Part]:
        if (call := case.call) is None:
            written = not any(turn.audio for turn in case.judged.values())
            return [_WRITTEN] * (written and not has_written_reply(case)) + quoted_turns(case)
        role = f"The speaker under test is the {case.role or AGENT}."
        deaf = isinstance(self.backend, ChatModel) and not self.backend.limits.hears_audio
        if isinstance(self.backend, Cascade) or (deaf and all(turn.text for turn in case.turns)):
            # The words of two whole sides would not show what was said in answer to what.
            turns = sorted(case.turns, key=lambda turn: turn.start or 0)
            quotes = (
                Quote(
                    f"the {t.role}, from {t.start or 0:.1f} s", (t.text if deaf else t.audio) or ""
                )
                for t in turns
            )
            return [f"These are the turns of one call, in order. {role}", *quotes]
        about = "These are the two sides of one call. Both clips start at the same instant."
        return [f"{about} {role}", *(Quote(f"the {each}", call.side(each)) for each in ROLES)]
