"""The judge that needs no key, and no model either where none is installed."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationInfo, field_validator

from voxcheck.audio import vad
from voxcheck.audio.clip import Clip
from voxcheck.audio.speech import REVISION, Span, joined
from voxcheck.backends import make_backend
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.core.case import Case
from voxcheck.core.errors import Fatal, InputError, Unscored, missing_extra
from voxcheck.core.requests import Transcribe
from voxcheck.core.settings import folder_of
from voxcheck.core.task import Judge
from voxcheck.core.transcripts import transcribe
from voxcheck.tasks.timing.floor import Floor, Known
from voxcheck.tasks.timing.hearing import Heard, hear

_RULES = 2
"""Raise it with any change that moves an event, so that older baselines are judged again."""
_IN_UNISON = 0.9
"""Two people never share so much of their speaking time."""
_LEAST_SECONDS = 3.0
_MARGIN = 0.15
_WHISPER = "whisper:base"


class Activity(Judge):
    """`activity`: speech is a voice that stands out from a side's noise and the other's bleed."""

    built_in_method = True

    vad: Literal["auto", "silero", "energy"] = "auto"
    """`silero`, `energy`, or `auto`, which is Silero where it is installed."""
    transcriber: Backend | Literal["auto"] | None = "auto"
    """The ASR model for short overlaps, or null. `auto` is Whisper where it is installed."""

    @field_validator("transcriber", mode="before")
    @classmethod
    def _make(cls, spec: Any, info: ValidationInfo) -> Any:
        if isinstance(spec, Backend | None) or spec == "auto":
            return spec
        return make_backend(spec, Transcribe, folder_of(info))

    def check(self, cases: Sequence[Case], task: Any) -> None:
        if others := [case.id for case in cases if case.call is None]:
            more = f" (nor {len(others) - 1} more)" if len(others) > 1 else ""
            raise InputError(
                f"case {others[0]!r} is not a call{more}. Give a stereo file as audio with "
                "agent_channel, which a suite can set once, or an agent and a caller file. "
                "The channel is never guessed, and a mono mix cannot be timed"
            )
        if self.vad == "silero" and not vad.is_installed():
            raise InputError(str(missing_extra("judges", "vad: silero")))

    @property
    def is_neural(self) -> bool:
        return self.vad == "silero" or (self.vad == "auto" and vad.is_installed())

    def method(self, task: Any) -> Any:
        return [REVISION, _RULES, self.is_neural and vad.REVISION, self._ear is not None]

    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        assert case.call is not None
        heard = await calls.compute(_listen, _sound_of(case.call), self.is_neural)
        segments = {AGENT: heard.agent.spans, CALLER: heard.caller.spans}
        rates = {AGENT: heard.agent.rate, CALLER: heard.caller.rate}
        answer = {
            **{role: [list(span) for span in own] for role, own in segments.items()},
            "seconds": round(case.call.seconds, 3),
            "speaking_rates": {role: round(rate, 3) for role, rate in rates.items() if rate},
            "sounds": [list(sound) for sound in heard.sounds],
        }
        spans = {role: [Span(*span) for span in own] for role, own in segments.items()}
        doubtful = [] if case.call.line else Floor(spans, task, Known()).doubtful
        return answer | await self._words(case, doubtful, calls)

    async def _words(self, case: Case, spans: list[Span], calls: Calls) -> dict[str, Any]:
        """A timed transcript that came with the call goes first."""
        assert case.call is not None
        given = [turn for turn in case.turns if turn.role == CALLER and turn.text]
        words = {
            span: turn.text or ""
            for span in spans
            for turn in given
            if abs((turn.start or 0) - span.start) < 0.5 and abs((turn.end or 0) - span.end) < 0.5
        }
        side, unheard = case.call.side(CALLER), {}
        if (left := [span for span in spans if span not in words]) and (ear := self._ear):
            clips = await asyncio.to_thread(lambda: {span: _levelled(side, span) for span in left})
            try:
                words |= await transcribe(clips, ear, calls, case.column("language"))
            except Fatal as error:
                if self.transcriber != "auto":
                    raise
                unheard = {"unheard": str(error)}  # as on a machine that cannot fetch the weights
        return {"words": [[*span, text] for span, text in sorted(words.items())], **unheard}

    @property
    def _ear(self) -> Backend | None:
        if isinstance(self.transcriber, str):
            return _whisper()
        return self.transcriber


@cache
def _whisper() -> Backend | None:
    return make_backend(_WHISPER, Transcribe, Path()) if find_spec("ctranslate2") else None


def _sound_of(call: Call) -> Call:
    return replace(call, text=None, timeline=(), log=None)


def _levelled(side: Clip, span: Span) -> Clip:
    samples = side.excerpt(max(span.start - _MARGIN, 0), span.end + _MARGIN).samples
    return Clip(0.5 * samples / max(float(abs(samples).max()), 1e-6), side.rate)


def _listen(call: Call, neural: bool) -> Heard:
    heard = hear(call, neural)
    spans = [*heard.agent.spans, *heard.caller.spans]
    anyone = sum(span.seconds for span in joined(spans, 0))
    both = sum(span.seconds for span in spans) - anyone
    if anyone > _LEAST_SECONDS and both > _IN_UNISON * anyone:
        raise Unscored(
            "both sides speak at the same moments, so each holds a mix of the two speakers. "
            "Record the agent and the caller on a channel or in a file each"
        )
    return heard
