"""Proving the rig: a call to a built-in agent whose delays are known, timed as any call is."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from functools import cache
from pathlib import Path

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.audio.speech import joined
from voxcheck.core.call import AGENT, Call
from voxcheck.core.errors import Unscored
from voxcheck.live.script import ScriptStep

_ANSWERS, _YIELDS = (0.4, 0.7), 0.3
"""Seconds to its first and its second answer, and to giving way."""
_QUIET = 0.25
_AUDIBLE = 0.01


@cache
def _voices() -> tuple[Clip, Clip]:
    """The agent's and the caller's, each without a pause. `fixtures/rig/make.py` makes them."""
    both = Clip.from_file(Path(__file__).with_name("rig.flac"))
    agent, caller = (Clip(np.trim_zeros(side), both.rate) for side in both.samples.T)
    return agent, caller


def script() -> tuple[ScriptStep, ...]:
    voice = _voices()[1]
    return (
        ScriptStep("say", audio=voice),
        ScriptStep("interrupt", audio=voice, seconds=0.3),
        ScriptStep("hang_up", seconds=0.4),
    )


async def agent(frames: AsyncIterator[Clip]) -> AsyncIterator[Clip | str]:
    """It counts from when the caller's sound reaches it, so a slow line shows as an error."""
    answers, first, last = list(_ANSWERS), math.inf, math.inf
    async for frame in frames:
        now = time.monotonic()
        if len(loud := np.flatnonzero(np.abs(frame.samples) > _AUDIBLE)):
            if last == math.inf:
                first = now - (frame.frames - loud[0]) / frame.rate
            last = now - (frame.frames - loud[-1]) / frame.rate
        if now + 2 * frame.seconds > first + _YIELDS:
            await asyncio.sleep(first + _YIELDS - now)
            first = math.inf
            yield "clear"
        if now - last > _QUIET and answers:
            await asyncio.sleep(last + answers.pop(0) - now)
            last = math.inf
            yield _voices()[0]


def error_of(call: Call) -> float:
    """By how many seconds, at most, the call's times differ from the agent's known ones."""
    turns, spoken = call.events("say", "interrupt"), joined(call.speech[AGENT], 0.5)
    if len(turns) != len(_ANSWERS) or len(spoken) != len(_ANSWERS):
        raise Unscored("its answers were not where they should be")
    measured = [said.start - (turn.end or 0) for turn, said in zip(turns, spoken, strict=True)]
    measured.append(spoken[0].end - turns[1].start)
    return round(float(np.abs(np.subtract(measured, (*_ANSWERS, _YIELDS))).max()), 4)
