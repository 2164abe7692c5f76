"""The rubric judge that asks an audio-language model, one request for each rubric."""

import asyncio
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, create_model

from voxcheck.audio.speech import Span
from voxcheck.core.backend import Calls
from voxcheck.core.call import AGENT, ROLES, Call
from voxcheck.core.case import Case
from voxcheck.core.chat import Part
from voxcheck.tasks.prompting import Answer, PromptedJudge, Quote
from voxcheck.tasks.rubric.handovers import overlaps
from voxcheck.tasks.rubric.sheet import Dimension, Sheet
from voxcheck.tasks.shared.turns import judged_audio, quoted_turns
from voxcheck.tasks.words.columns import entity_list

_MOST_OVERLAPS = 50
_RECIPE = 1
"""Raise it with any change to the wording here, so that older baselines are refused."""


class Entity(Answer):
    text: str = ""
    type: str = ""
    correct: bool | None = None
    notes: str = ""


class Scored(Answer):
    poles = ("poor|bad|worst|terrible|unacceptable", "good|excellent|best|perfect|flawless")


class Prompted(PromptedJudge):
    prompts = Path(__file__).with_name("prompts")

    prompt: str = "listen"
    recording: Literal["per_speaker", "single"] = "per_speaker"
    """Send a call as one clip for each speaker, or as the `single` stereo file of the paper."""

    def method(self, task: Any) -> Any:
        return {**super().method(task), "recipe": _RECIPE}

    async def answer(self, case: Case, task: Any, calls: Calls) -> dict[str, Any]:
        heard = await asyncio.to_thread(self._material, case)
        asked = (self._fill_in(sheet, case, heard, calls) for sheet in task.sheets)
        # Each request is left to finish, so that it is stored even if the other fails.
        answer: dict[str, Any] = {"replies": []}
        for result in await asyncio.gather(*asked, return_exceptions=True):
            if isinstance(result, BaseException):
                raise result
            answer |= result[0].model_dump()
            answer["replies"].append(result[1])
        return answer

    async def _fill_in(
        self, sheet: Sheet, case: Case, heard: Sequence[Part], calls: Calls
    ) -> tuple[Answer, str]:
        parts = ["\n".join(_wording(sheet)), *heard]
        lists_entities = any(each.answer == "entities" for each in sheet.dimensions.values())
        if lists_entities and (entities := entity_list(case.column("entities") or [])):
            parts.append(Quote("items that the speaker was meant to say", "\n".join(entities)))
        return await self.ask(case, parts, answer_shape(sheet.dimensions), calls)

    def _material(self, case: Case) -> list[Part]:
        if (call := case.call) is None:
            return _turns(case)
        tested = f"The speaker under test is the {case.role or AGENT}."
        if self.recording == "single":
            first = min(ROLES, key=lambda role: call.speech[role][:1] or [Span(math.inf, 0)])
            about = f"This is a call between a voice agent and a caller. The {first} speaks first."
            return [f"{about} {tested}", Quote("the call", call.stereo())]
        about = "These are the two sides of one call. Both clips start at the same instant."
        sides = (Quote(f"the {role}", call.side(role)) for role in ROLES)
        return [f"{about} {_overlaps(call)} {tested}", *sides]


def answer_shape(dimensions: Mapping[str, Dimension]) -> type[Answer]:
    """An object for each dimension, with the paper's keys."""
    fields: dict[str, Any] = {name: (_shape(each), ...) for name, each in dimensions.items()}
    return create_model("Scores", __base__=Answer, **fields)


def _shape(dimension: Dimension) -> type[Answer]:
    score, words = (int, Field(ge=dimension.scale[0], le=dimension.scale[1])), (str, "")
    shapes: dict[str, dict[str, Any]] = {
        "score": {"score": score, "justification": words},
        "rating": {"rating": score, "reasoning": words},
        "entities": {
            "score": score,
            "entities_evaluated": (list[Entity] | None, None),
            "issues": (list[str] | None, None),
            "justification": words,
        },
    }
    return create_model("Scored", __base__=Scored, **shapes[dimension.answer])


def _wording(sheet: Sheet) -> Iterator[str]:
    yield f"The rubric. {sheet.about}".strip()
    for name, dimension in sheet.dimensions.items():
        yield f"\n{name}, from {dimension.given}: {dimension.question}"
        yield from (f"- {point}: {words}" for point, words in sorted(dimension.anchors.items()))
    yield ""


def _turns(case: Case) -> list[Part]:
    judged = judged_audio(case)
    if len(case.turns) == 1:
        return [Quote("the speaker under test", clip) for clip in judged.values()]
    return quoted_turns(case)


def _overlaps(call: Call) -> str:
    """A model that hears the sides apart cannot be trusted to line them up."""
    spans = [f"{span.start:.1f} to {span.end:.1f} s" for span in overlaps(call)]
    if not spans:
        return "The two never speak at once."
    more = ", and later too" if len(spans) > _MOST_OVERLAPS else ""
    return f"The two speak at once from {', '.join(spans[:_MOST_OVERLAPS])}{more}."
