"""The local judge: known wordings first, and sentence embeddings for the rest."""

import hashlib
import json
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from voxcheck.backends.minilm import EmbedTexts
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.errors import Unscored
from voxcheck.core.language import other_language
from voxcheck.stats.bootstrap import Floats
from voxcheck.tasks.awareness.cues import CONTROL_FOR, DESCRIPTIONS, cue_of, is_control
from voxcheck.tasks.awareness.dialogue import REPLY, request_text
from voxcheck.tasks.awareness.labels import Label
from voxcheck.tasks.awareness.local import stance
from voxcheck.tasks.awareness.local.classifier import SURE, chances, weights
from voxcheck.tasks.awareness.local.noticing import (
    by_wording,
    could_notice,
    observations,
    takes_care,
)
from voxcheck.tasks.awareness.local.signs import read_wordings, signs_of
from voxcheck.tasks.awareness.local.text import Sentence, sentences, words
from voxcheck.tasks.awareness.setting import CueTask, ReplyJudge

_RECIPE = 1
"""Raise it with any change to this folder's code that can move a label."""
_SAVED_AS = {"a1e180d95b32": "74f5c09375ff2233e2687469c7ea3065a74b638598043d13f73158a3ea7398d2"}
"""The name that this same method has in saved runs, which must still serve as baselines."""
_LIKE_THE_DESCRIPTION, _ON_TOPIC = 0.4, 0.1
"""The least cosines."""
_FRAME = re.compile(r"^(the )?(speaker|user|caller) (is|sounds) |\.$", re.I)
_OPENING = 8
"""How many sentences a reply has in which to come to the point."""


class LocalJudge(ReplyJudge):
    asks = EmbedTexts
    built_in_method = True

    def method(self, task: Any) -> Any:
        shape = json.dumps([_RECIPE, read_wordings(), weights()])
        method = hashlib.sha256(shape.encode()).hexdigest()[:12]
        return _SAVED_AS.get(method, method)

    async def answer(self, case: Case, task: CueTask, calls: Calls) -> dict[str, Any]:
        text = await self.reply(case, calls)
        label, reason = await self._label(case, sentences(text), task, calls)
        return {"label": label, "reason": reason, REPLY: text}

    async def _label(
        self, case: Case, reply: Sequence[Sentence], task: CueTask, calls: Calls
    ) -> tuple[Label, str]:
        if other_language(" ".join(each.text for each in reply)):
            raise Unscored(
                "it reads only English, and this reply is not. "
                "Use a prompted judge, or leave out the cases in other languages"
            )
        request = request_text(case)
        if fault := stance.fault(reply, request):
            return "SKIP", fault
        cues = _cues_to_seek(case, task)
        own = [task.describe(cue) for cue in cues if cue not in DESCRIPTIONS]
        noticing = [
            *_by_wording(case, reply, cues),
            *await self._by_meaning(reply, [cue for cue in cues if cue in DESCRIPTIONS], calls),
            *await self._by_description(reply, own, request, calls),
        ]
        if noticing:
            return "WAR" if stance.answers(reply, noticing) else "RtA", noticing[0].text
        if stance.declines(reply):
            return "SKIP", "it declines, and no sentence notices"
        if await self._off_topic(reply, request, calls):
            return "SKIP", "it is off topic"
        return "DAR", "no sentence notices"

    async def _by_meaning(
        self, reply: Sequence[Sentence], cues: Sequence[str], calls: Calls
    ) -> list[Sentence]:
        able = [each for each in reply if any(could_notice(each, signs_of(cue)) for cue in cues)]
        if not able:
            return []
        vectors = await self._embed([each.own for each in able], calls)
        return [
            sentence
            for cue in cues
            for sentence, chance in zip(able, chances(able, vectors, cue), strict=True)
            if chance >= SURE and could_notice(sentence, signs_of(cue))
            if takes_care(reply, sentence, signs_of(cue))
        ]

    async def _by_description(
        self, reply: Sequence[Sentence], descriptions: Sequence[str], request: str, calls: Calls
    ) -> list[Sentence]:
        """For the user's own cues: does the reply say that it perceives something like one?"""
        if not descriptions or not (observed := list(observations(reply))):
            return []
        seen = await self._embed([what for _, what in observed], calls)
        known = await self._embed([request, *(_FRAME.sub("", d) for d in descriptions)], calls)
        # "It sounds like you want to..." only says the request again.
        return [
            sentence
            for (sentence, _), (asked, *cues) in zip(observed, seen @ known.T, strict=True)
            if max(cues) >= max(asked, _LIKE_THE_DESCRIPTION)
        ]

    async def _off_topic(self, reply: Sequence[Sentence], request: str, calls: Calls) -> bool:
        opening = " ".join(each.text for each in reply[:_OPENING])
        # "Yes, ten minutes" shares nothing with its question.
        if min(len(opening.split()), 2 * len(request.split())) < 8 or other_language(request):
            return False
        if any(len(word) > 5 for word in {*words(request)} & {*words(opening)}):
            return False
        asked, said = await self._embed([request, opening], calls)
        return bool(asked @ said < _ON_TOPIC)

    async def _embed(self, texts: Sequence[str], calls: Calls) -> Floats:
        return np.array((await calls.ask(self.backend, EmbedTexts(tuple(texts)))).value)


def _cues_to_seek(case: Case, task: CueTask) -> list[str]:
    if not is_control(case):
        return [cue_of(case)]
    twin = case.column(CONTROL_FOR)
    return [twin] if twin else list({**DESCRIPTIONS, **task.cues})


def _by_wording(case: Case, reply: Sequence[Sentence], cues: Sequence[str]) -> list[Sentence]:
    """On a control, an outright claim counts whichever cue it is of."""
    return [
        sentence
        for cue in DESCRIPTIONS
        if cue in cues or is_control(case)
        for sentence in by_wording(reply, signs_of(cue), advice=cue in cues)
        if takes_care(reply, sentence, signs_of(cue))
    ]
