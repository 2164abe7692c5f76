"""SpeakerSleuth's settings: how much of a dialogue a judge is given."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from typing import Any, Self

from pydantic import Field, model_validator

from voxcheck.audio.activity import is_silent
from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import InputError, Unscored
from voxcheck.core.task import Task
from voxcheck.tasks.speaker.turns import read_answer

_GIVEAWAYS = ("stand_in", "converter")
"""What the builder notes about an odd turn."""


class VoiceTask(Task):
    """What `speaker` and `speaker_choice` share."""

    default_judge = "ge2e"
    needs_audio = True

    reference: bool = True
    """If false, the judge is not given the reference."""
    context: bool = False
    """If true, the judge also gets the other speakers' turns as text. Embedders ignore them."""
    alone: bool = False
    """If true, each turn or candidate is compared with the reference only."""
    max_turns: int | None = Field(default=None, ge=1)
    """Cut longer dialogues to this many judged turns in a row, around any labelled ones."""

    @model_validator(mode="after")
    def _has_something_to_compare_with(self) -> Self:
        if self.alone and (self.context or not self.reference):
            raise ValueError("alone needs the reference, and has no dialogue to put text in")
        return self

    def shortened(self, case: Case, needed: Collection[int]) -> Case:
        """The case with at most `max_turns` judged turns, `needed` among them."""
        if self.max_turns is None or len(numbers := list(case.judged)) <= self.max_turns:
            return case
        windows = [numbers[at : at + self.max_turns] for at in range(len(numbers))]
        fitting = [w for w in windows if len(w) == self.max_turns and set(needed) <= set(w)]
        if not fitting:
            raise InputError(f"max_turns is too few to hold turns {sorted(needed)}. Raise it")
        kept = random.Random(case.id).choice(fitting)
        start = max((number for number in numbers if number < kept[0]), default=0)
        return _only(case, range(start + 1, kept[-1] + 1))

    def check_setting(self, case: Case) -> None:
        """A setting that changes nothing would pass a comparison with any judge."""
        if self.context and case.turns and not any(t.text for t in other_turns(case).values()):
            raise InputError(
                "context is on, but no other speaker's turn has text. Give the turns roles and "
                "text, and set the suite's `role`"
            )
        if self.alone and case.turns and case.reference is None:
            raise InputError("alone is on, but the case has no reference. Add one")

    def blind(self, case: Case) -> Case:
        others = {
            number: replace(turn, audio=None, text=turn.text if self.context else None)
            for number, turn in other_turns(case).items()
        }
        blinded = super().blind(case).without(_GIVEAWAYS)
        if self.reference and not others:
            return blinded
        return replace(
            blinded,
            turns=tuple(others.get(number, turn) for number, turn in enumerate(case.turns, 1)),
            reference=case.reference if self.reference else None,
        )


def require_voice(name: str, clip: Clip | None) -> None:
    if clip is None:
        raise Unscored(f"{name} has no audio. Give it some, or set the suite's `role`")
    if is_silent(clip):
        raise Unscored(f"{name} is silent, so it has no voice to compare")


async def turn_by_turn(case: Case, ask: Callable[[Case], Awaitable[Any]]) -> dict[str, Any]:
    """Ask about each turn with only the reference beside it. Any that is flagged is odd."""
    singles = {number: _only(case, [number]) for number in case.judged}
    answers = dict(zip(singles, await asyncio.gather(*map(ask, singles.values())), strict=True))
    read = {number: read_answer(answer, singles[number]) for number, answer in answers.items()}
    return {
        "inconsistent": [number for number, found in read.items() if found.flagged],
        "similarity": {str(n): v for found in read.values() for n, v in found.similarity.items()},
        "answers": {str(number): answer for number, answer in answers.items()},
    }


def other_turns(case: Case) -> dict[int, Turn]:
    """Those of the other speakers, by their number."""
    turns = enumerate(case.turns, 1)
    return {number: turn for number, turn in turns if case.role not in (None, turn.role)}


def _only(case: Case, numbers: Collection[int]) -> Case:
    """The other turns are left blank rather than removed, so that labels and answers still fit."""
    role = case.role or "speaker"
    turns = [
        replace(turn, role=turn.role if case.role else role) if number in numbers else Turn()
        for number, turn in enumerate(case.turns[: max(numbers)], 1)
    ]
    return replace(case, turns=tuple(turns), role=role)
