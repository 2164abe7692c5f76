"""Asking an audio-language model whether a criterion is met."""

import asyncio
from pathlib import Path
from typing import Any

from voxcheck.core.backend import Calls
from voxcheck.core.call import AGENT, ROLES
from voxcheck.core.case import Case, as_text
from voxcheck.core.chat import Part, inert
from voxcheck.modes.transcribe import TRANSCRIPT
from voxcheck.tasks.prompting import Answer, PromptedJudge, Quote
from voxcheck.tasks.shared.turns import quoted_turns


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
        material = await asyncio.to_thread(_material, case)
        if task.judges_transcript:
            material.append(Quote("the transcript under test", as_text(case.tags[TRANSCRIPT])))
        parts = [f"The criterion: {inert(case.tags['criterion'])}", *material]
        finding, reply = await self.ask(case, parts, CriterionAnswer, calls)
        return {**finding.model_dump(), "reply": reply}


def _material(case: Case) -> list[Part]:
    if (call := case.call) is not None:
        about = "These are the two sides of one call. Both clips start at the same instant."
        sides = (Quote(f"the {role}", call.side(role)) for role in ROLES)
        return [f"{about} The speaker under test is the {case.role or AGENT}.", *sides]
    return quoted_turns(case)
