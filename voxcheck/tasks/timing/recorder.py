"""Signs that a recorder has dropped a side's silences or shifted it, which flatters latency."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from voxcheck.audio.speech import Span
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.tasks.timing.events import Event
from voxcheck.tasks.timing.segments import Segments

_SAME_LENGTH = 0.5
"""Seconds. Two files of one call seldom end on the same sample."""
_LONGEST_BREATH = 1.0
_FAREWELL = 1.5
_REMEDY = "Record both sides on one clock, with their silences"


def unlike_lengths(call: Call | None) -> float:
    """By how many seconds the agent's file ends before the caller's, if that is noticeable."""
    if call is None or call.audio is not None:
        return 0
    short = call.side(CALLER).seconds - call.side(AGENT).seconds
    return round(short, 2) if abs(short) > _SAME_LENGTH else 0


def latency_doubt(
    call: Call | None, found: Segments, events: Sequence[Event], early: float
) -> str | None:
    """Why a recording's latencies cannot be believed. `early` is when a response is a cut-in."""
    if (call and call.line) or not found[AGENT]:
        return None
    if call and (short := unlike_lengths(call)) > 0:
        ends = call.side(AGENT).seconds
        # A recorder may well close a file when its side last speaks, or be told the offset.
        explained = call.offset or ends - found[AGENT][-1].end < _SAME_LENGTH
        if not explained or _spoken_after(found[CALLER], ends) > _FAREWELL * 2 or _is_packed(found):
            return (
                f"the tracks are of unlike length: the agent's is {short:.1f} s shorter, so it may "
                f"be shifted or have lost its silences. {_REMEDY}, or give the case's `offset`"
            )
    if _is_packed(found):
        return (
            "the timings are impossible: the agent never pauses for the caller's turns, so its "
            f"track may have lost its silences. {_REMEDY}"
        )
    latencies = [event.seconds for event in events if event.kind == "response"]
    negative = [latency for latency in latencies if latency < 0]
    if 2 * len(negative) > len(latencies) and (len(negative) > 1 or negative[0] < -early):
        return (
            f"the timings are impossible: the agent answers {-median(negative):.1f} s before the "
            "caller has finished. Either it cuts in, or the recorder has shifted a track"
        )
    return None


def _is_packed(found: Segments) -> bool:
    """Whether the agent says all that it has to say in one go, and the caller talks on and on."""
    agent = found[AGENT]
    if any(b.start - a.end > _LONGEST_BREATH for a, b in pairwise(agent)):
        return False
    over = sum(
        max(min(c.end, agent[-1].end) - max(c.start, agent[0].start), 0) for c in found[CALLER]
    )
    return over > 2 * _FAREWELL / 3 and _spoken_after(found[CALLER], agent[-1].end + 3) > 0


def _spoken_after(spans: Sequence[Span], time: float) -> float:
    return sum(span.seconds for span in spans if span.start > time)
