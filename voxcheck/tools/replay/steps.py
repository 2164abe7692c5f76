"""A call's caller as a script, in which each step waits for the agent and not for the clock."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil, inf

from voxcheck.audio.speech import Span
from voxcheck.core.call import CALLER, Call
from voxcheck.core.timeline import SOUNDED, CallEvent
from voxcheck.live.caller import Patience
from voxcheck.live.script import KINDS, SPOKEN, ScriptStep
from voxcheck.tasks.timing.events import Event
from voxcheck.tasks.timing.floor import BREATH, REACTION, Floor

_MARGIN = 0.15
_SAME_TURN = 3.0
"""Seconds. A caller who goes on sooner, with no word from the agent, had only paused."""
_EARLY_ANSWER = 0.5
"""A caller who starts so near the end of the agent's speech is answering it."""
_LATEST = 2 / 3
"""How far into a turn an interruption may come, so that a faster build is still speaking."""
_LONGEST_TURN_GAP = 4.0


def patience_for(floor: Floor, events: Sequence[Event]) -> Patience:
    """Enough for the agent as it was recorded, so that the caller does not talk into its pauses."""
    usual, spoken = Patience(), floor.uttered.spans
    pauses = [
        after.start - before.end
        for before, after in pairwise(spoken)
        if not any(floor.caller.during(Span(before.end - BREATH, after.start)))
    ]
    gap = max((pause + 0.3 for pause in pauses if pause + 0.3 <= _LONGEST_TURN_GAP), default=0)
    latency = max((event.seconds for event in events if event.kind == "response"), default=0)
    first = floor.caller.spans[0].start if floor.caller.spans else inf
    greets = bool(spoken) and spoken[0].start < first
    longest = max((span.seconds for span in floor.said.spans), default=0)
    return Patience(
        greeting=10 if greets else usual.greeting,
        answer_within=min(max(usual.answer_within, ceil(latency) + 2), 600),
        turn_gap=max(usual.turn_gap, round(gap, 1)),
        longest_turn=min(max(usual.longest_turn, ceil(2 * longest)), 600),
    )


def steps_of(
    call: Call, floor: Floor, events: Sequence[Event], turn_gap: float
) -> list[ScriptStep]:
    """A live call's steps are on its timeline. A recording's are found in its sound."""
    moves = call.events(*KINDS) if call.line else list(_heard(floor, events))
    side, steps, asked = call.side(CALLER), [], Span(0, 0)
    for move in moves:
        span = Span(move.start, move.end or move.start)
        step = ScriptStep(
            move.kind, move.text, seconds=span.seconds if move.kind == "wait" else None
        )
        if move.kind in SPOKEN:
            audio = side.excerpt(max(span.start - _MARGIN, 0), span.end + _MARGIN)
            step = replace(step, audio=audio)
        if move.kind in ("interrupt", "backchannel", "hang_up"):
            step = replace(step, seconds=_into_turn(span, asked, floor, turn_gap))
        if step.kind == "interrupt" and step.seconds is None:
            # It repeats an interruption that was ignored, and a better build will have stopped.
            step = replace(step, kind="say")
        if step.kind != "backchannel" or step.seconds is not None:
            steps.append(step)
        asked = span if move.kind in SOUNDED and move.kind != "backchannel" else asked
    return steps


def _heard(floor: Floor, events: Sequence[Event]) -> Iterator[CallEvent]:
    turns: list[Span] = []
    for span in floor.caller.spans:
        between = Span(turns[-1].end if turns else 0, span.start)
        paused = bool(turns) and between.seconds < _SAME_TURN
        if paused and not any(floor.uttered.during(Span(between.start, span.start + REACTION))):
            span = Span(turns.pop().start, span.end)
        turns.append(span)
    for span in sorted([*turns, *floor.backchannels]):
        yield CallEvent(_kind(span, floor), *span)
    last = max(turns, default=None)
    if last and not any(floor.uttered.during(Span(last.start, inf))):
        waited = any(event.kind == "unanswered" and event.start >= last.start for event in events)
        yield from [CallEvent("hang_up", last.end)] * (not waited)


def _kind(span: Span, floor: Floor) -> str:
    if span in floor.backchannels:
        return "backchannel"
    speaking = floor.said.at(span.start)
    if speaking is None:
        return "say"
    # An agent that stops at once has either yielded or finished. Early in its turn, it has yielded.
    early = span.start - speaking.start <= 2 * BREATH
    return (
        "interrupt" if speaking.end - span.start > (REACTION if early else _EARLY_ANSWER) else "say"
    )


def _into_turn(span: Span, asked: Span, floor: Floor, turn_gap: float) -> float | None:
    """The seconds from the start of the agent's answer to `asked`, if that is what it overlaps."""
    speaking = floor.said.at(span.start)
    answer = [
        each
        for each in floor.uttered.spans
        if asked.start <= each.start <= span.start and each.end > asked.end
    ]
    if speaking is None or not answer:
        return None
    gaps = (b.start for a, b in pairwise(answer) if b.start - a.end >= turn_gap)
    onset = max(gaps, default=answer[0].start)
    after = span.start - onset
    if speaking.end - span.start > BREATH:  # it talked on, so its turn's length is known
        after = min(after, _LATEST * (speaking.end - onset))
    return round(min(after, 300), 2)
