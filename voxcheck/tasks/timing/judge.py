"""The judge that needs no model."""

import asyncio
from collections.abc import Sequence
from typing import Any

from voxcheck.audio.speech import REVISION, joined
from voxcheck.core.backend import Calls
from voxcheck.core.call import Call
from voxcheck.core.case import Case
from voxcheck.core.errors import InputError, Unscored
from voxcheck.core.task import Judge

_IN_UNISON = 0.9
"""Two people never share so much of their speaking time."""
_LEAST_SECONDS = 3.0


class Activity(Judge):
    """`activity`: speech is what stands out from a side's noise and from the other side's bleed."""

    built_in_method = True

    def check(self, cases: Sequence[Case], task: Any) -> None:
        if others := [case.id for case in cases if case.call is None]:
            more = f" (nor {len(others) - 1} more)" if len(others) > 1 else ""
            raise InputError(
                f"case {others[0]!r} is not a call{more}. Give a stereo file as audio with "
                "agent_channel, which a suite can set once, or an agent and a caller file. "
                "The channel is never guessed, and a mono mix cannot be timed"
            )

    def method(self, task: Any) -> Any:
        return REVISION

    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        assert case.call is not None
        return await asyncio.to_thread(_listen, case.call)


def _listen(call: Call) -> dict[str, Any]:
    spans = [span for own in call.speech.values() for span in own]
    anyone = sum(span.seconds for span in joined(spans, 0))
    both = sum(span.seconds for span in spans) - anyone
    if anyone > _LEAST_SECONDS and both > _IN_UNISON * anyone:
        raise Unscored(
            "both sides speak at the same moments, so each holds a mix of the two speakers. "
            "Record the agent and the caller on a channel or in a file each"
        )
    return {
        **{role: [list(span) for span in own] for role, own in call.speech.items()},
        "seconds": round(call.seconds, 3),
        "speaking_rates": {role: round(rate, 3) for role, rate in call.speaking_rates.items()},
    }
