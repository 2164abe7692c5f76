"""The speaker judge that asks an audio-language model, as SpeakerSleuth does."""

import asyncio
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from types import NoneType
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, ValidationInfo, model_validator

from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.tasks.prompting import Answer
from voxcheck.tasks.prompting.answer import ANSWER_KEY, truth, unmarked
from voxcheck.tasks.shared.turns import judged_audio
from voxcheck.tasks.speaker.pieces import piece_by_piece
from voxcheck.tasks.speaker.prompting import VoicePrompted, dialogue
from voxcheck.tasks.speaker.setting import VoiceTask, turn_by_turn

_SAME = re.compile(r"(is|all)?(the)?(speaker|voice)?(is)?consistent|(is|all)?same(speaker|voice)")
_ODD = re.compile(r"(is|has)?(speaker|voice)?inconsisten(t|cy)(detected|found)?")
_VERDICT_KEY = re.compile(r"(speaker|voice)?consistency|status|detection")
_TURNS_KEY = re.compile(
    r"(inconsistent|odd|flagged|different|mismatched|outlier|problem(atic)?)?"
    r"turns?(numbers?|ids?)?|inconsistencies|locali[sz]ation"
)
_TURN_LIST = re.compile(r"\[?\s*+(?:(?:turns?\s*+)?#?\d++\s*+(?:,\s*and|,|and|&)?\s*+)+\]?")
_NO_TURN = re.compile(r"none|null|n/a|\[\s*\]|no inconsistent turns?")
_AMBIGUOUS = (None, "null", "n/a", 0, 1, "0", "1")
"""As a whole answer, these may mean "cannot tell", or no and yes, rather than turns."""
_SENTENCE = re.compile(
    r"(?:(?:the |all )?(?:speaker|voice|dialogue|audio|turns) (?:is|are|sounds?) )?"
    r"(?P<verdict>(?:in)?consistent)(?: throughout)?(?:\W+(?:in |at )?(?P<turns>turn.*\d)\)?)?"
    r"|(?P<odd>turn.*\d) (?:is|are) inconsistent"
)


class ConsistencyAnswer(Answer):
    reason: str = ""
    """What you heard, in a sentence or two."""
    verdict: Literal["consistent", "inconsistent"]
    turns: list[int] = Field(default_factory=list)
    """The turns that sound like someone else."""

    @classmethod
    def restate(cls, key: str, value: Any) -> Iterator[tuple[str, Any]]:
        word = unmarked(value) if isinstance(value, str) else value
        yes = truth(word)
        turns = _turn_numbers(word)
        if _TURNS_KEY.fullmatch(key):
            if value is not None or not key.startswith("turn"):  # "odd turn: null" means none
                yield "turns", value if turns is None else turns
        elif yes is not None and (_SAME.fullmatch(key) or _ODD.fullmatch(key)):
            yield "verdict", "consistent" if yes == bool(_SAME.fullmatch(key)) else "inconsistent"
        elif key.endswith(("score", "rating")):
            return  # a number on a scale of its own, and not a turn
        elif _ODD.fullmatch(key) or ANSWER_KEY.fullmatch(key) or _VERDICT_KEY.fullmatch(key):
            if turns is not None and word not in _AMBIGUOUS:
                yield "turns", turns
            elif isinstance(word, str) and (sentence := _SENTENCE.fullmatch(word)):
                yield "verdict", sentence["verdict"] or "inconsistent"
                if listed := sentence["turns"] or sentence["odd"]:
                    yield "turns", _turn_numbers(listed) or listed
            else:
                yield "verdict", value
        else:
            yield from super().restate(key, value)

    @model_validator(mode="before")
    @classmethod
    def _turns_imply_a_verdict(cls, data: dict[str, Any]) -> dict[str, Any]:
        if "turns" not in data:
            return data
        return {"verdict": "inconsistent" if data["turns"] else "consistent", **data}

    @model_validator(mode="after")
    def _makes_sense(self, info: ValidationInfo) -> Self:
        if self.turns and self.verdict == "consistent":
            raise ValueError(f"it gives conflicting answers: consistent, yet turns {self.turns}")
        heard = (info.context or {}).get("turns", self.turns)
        if strange := [turn for turn in self.turns if turn not in heard]:
            raise ValueError(f"it names turn {strange[0]}, but the turns that it heard are {heard}")
        return self


def _leave_out(field: str, schema: dict[str, Any]) -> None:
    """The field is not asked for, but a reply that gives it anyway must still make sense."""
    del schema["properties"][field]


class Verdict(ConsistencyAnswer):
    """Detection as a question of its own."""

    model_config = ConfigDict(json_schema_extra=partial(_leave_out, "turns"))


class Location(ConsistencyAnswer):
    """Localization as a question of its own."""

    model_config = ConfigDict(json_schema_extra=partial(_leave_out, "verdict"))


class Match(Answer):
    reason: str = ""
    """What you heard, in a sentence or two."""
    same_speaker: bool

    @classmethod
    def restate(cls, key: str, value: Any) -> Iterator[tuple[str, Any]]:
        if key == "same" or _SAME.fullmatch(key):
            yield "same_speaker", value
        else:
            yield from super().restate(key, value)


class Prompted(VoicePrompted):
    """It hears the reference and all the judged turns in one prompt, without their text."""

    prompts = Path(__file__).with_name("prompts")

    prompt: str = "consistency"
    questions: Literal["joint", "separate"] = "joint"
    """`separate` asks for the verdict and for the odd turns in two requests, as the paper does."""

    def method(self, task: VoiceTask) -> Any:
        separate = ("detection", "localization") if self.questions == "separate" else ()
        names = ("same_speaker",) if task.alone else separate
        return [VoicePrompted.method(self.worded(n), task) for n in names] or super().method(task)

    async def answer(self, case: Case, task: VoiceTask, calls: Calls) -> Any:
        judged_audio(case)  # which raises if there is nothing to hear
        if task.alone:
            return await turn_by_turn(case, lambda single: self._match(single, calls))
        return await piece_by_piece(case, partial(self._judge, calls=calls))

    async def _judge(self, case: Case, calls: Calls) -> dict[str, Any]:
        if self.questions == "joint":
            return await self._find(case, ConsistencyAnswer, calls)
        verdict, location = await asyncio.gather(
            self.worded("detection")._find(case, Verdict, calls),
            self.worded("localization")._find(case, Location, calls),
        )
        return {**location, "flagged": bool(verdict["inconsistent"]), "verdict": verdict}

    async def _find(
        self, case: Case, shape: type[ConsistencyAnswer], calls: Calls
    ) -> dict[str, Any]:
        heard = {"turns": list(case.judged)}
        finding, reply = await self.ask(case, dialogue(case), shape, calls, heard)
        located = finding.turns or finding.verdict == "consistent"
        odd = finding.turns if located else True
        return {"inconsistent": odd, "reason": finding.reason, "reply": reply}

    async def _match(self, case: Case, calls: Calls) -> dict[str, Any]:
        match, reply = await self.worded("same_speaker").ask(case, dialogue(case), Match, calls)
        return {"inconsistent": not match.same_speaker, "reason": match.reason, "reply": reply}


def _turn_numbers(value: Any) -> list[int] | None:
    """The turns that a value lists, in order; None if it is not a list of turns."""
    if isinstance(value, list):
        each = [None if item is None else _turn_numbers(item) for item in value]
        return None if None in each else sorted({turn for some in each for turn in some or ()})
    text = str(value).strip().casefold() if type(value) in (int, str, NoneType) else "?"
    if _NO_TURN.fullmatch(text):
        return []
    return sorted({*map(int, re.findall(r"\d+", text))}) if _TURN_LIST.fullmatch(text) else None
