"""A call into turns, by when each side speaks."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from voxcheck.audio.clip import Clip
from voxcheck.audio.speech import Span
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import Crash, Unscored
from voxcheck.core.timeline import SOUNDED

_PAUSE = 1.5
"""Seconds. A longer silence ends a turn even if nobody else speaks."""
_BRIEF = 1.0
"""Seconds of speech. A voice or its quality cannot be judged from less."""
_LONGEST = 30.0
"""Seconds. A longer turn is split, so that a fault in one part is not averaged away."""
_MARGIN = 0.1


def cut(case: Case) -> Case:
    """The case with its call's turns in it, unless it already has turns or is no call.

    Raises `Unscored` if the recording is at fault, and `Crash` if the judged side is silent.
    """
    if (call := case.call) is None:
        return case
    call.check()
    if case.turns:
        return case
    if (role := case.role or AGENT) in call.empty:
        raise Crash(f"the {role} is silent for the whole call{_where(call, role)}")
    for role in [] if call.line else call.empty:
        raise Unscored(
            f"the {role}'s side is empty{_where(call, role)}, so the other may hold both "
            "speakers. Check the recorder"
        )
    turns = [*_turns(call, AGENT), *(_steps(call) if call.line else _turns(call, CALLER))]
    return replace(case, turns=tuple(sorted(turns, key=lambda turn: turn.start or 0)))


def _where(call: Call, role: str) -> str:
    return "" if call.audio is None else f" (channel {call.channel(role)})"


def _turns(call: Call, role: str) -> Iterator[Turn]:
    side, others = call.side(role), call.speech[CALLER if role == AGENT else AGENT]
    # A side that is all noise still has to be heard, or a call could pass by being bad enough.
    spans = call.speech[role] or [Span(0.0, side.seconds)]
    for run in _runs(spans, others):
        for part in _split(run):
            yield _turn(role, side, part)


def _steps(call: Call) -> Iterator[Turn]:
    """A live call's caller, whose words and times are known."""
    side = call.side(CALLER)
    for step in call.events(*SOUNDED):
        if step.start < side.seconds:
            text = f"(presses {step.text})" if step.kind == "press" else step.text
            yield replace(_turn(CALLER, side, [Span(step.start, step.end or 0)]), text=text)


def _turn(role: str, side: Clip, spans: Sequence[Span]) -> Turn:
    start = round(max(spans[0].start - _MARGIN, 0), 3)
    end = round(min(spans[-1].end + _MARGIN, side.seconds), 3)
    brief = sum(span.seconds for span in spans) < _BRIEF
    return Turn(role=role, audio=side.excerpt(start, end), start=start, end=end, brief=brief)


def _runs(spans: Sequence[Span], others: Sequence[Span]) -> list[list[Span]]:
    """Spans that belong to one turn: the pause between them is short, and nobody answered in it."""
    starts = [other.start for other in others]
    runs = [[spans[0]]]
    for before, span in pairwise(spans):
        since = others[
            max(bisect_left(starts, before.end) - 1, 0) : bisect_left(starts, span.start)
        ]
        answered = sum(max(0, min(o.end, span.start) - max(o.start, before.end)) for o in since)
        if span.start - before.end > _PAUSE or answered > _BRIEF / 2:
            runs.append([])
        runs[-1].append(span)
    return runs


def _split(run: list[Span]) -> list[list[Span]]:
    """In two at its longest pause near the middle, until no part is too long."""
    start, end = run[0].start, run[-1].end
    if end - start <= _LONGEST:
        return [run]
    middle = (start + end) / 2
    near = [at for at in range(1, len(run)) if abs(run[at].start - middle) < (end - start) / 4]
    if near:
        at = max(near, key=lambda at: run[at].start - run[at - 1].end)
        return _split(run[:at]) + _split(run[at:])
    early = [Span(span.start, min(span.end, middle)) for span in run if span.start < middle]
    late = [Span(max(span.start, middle), span.end) for span in run if span.end > middle]
    return _split(early) + _split(late)
