"""From when each side speaks to what happened between them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from voxcheck.audio.speech import Span, joined
from voxcheck.core.call import AGENT, CALLER
from voxcheck.core.settings import Number, Settings
from voxcheck.tasks.timing.segments import Segments

Seconds = Annotated[Number, Field(gt=0)]
Kind = Literal[
    "response", "unanswered", "talk_over", "yield", "backchannel", "backchannel_stop", "silence"
]

_REACTION = 0.15
"""Nothing that the agent does sooner than this after a sound is caused by it."""
_STOP_WITHIN = 0.5
"""An agent that stops later than this after a backchannel's end has simply finished."""
_BREATH = 1.0
"""A speaker who is silent for less than this has not given up the floor."""
_FRAME = 0.02
_WAITS = ("unanswered", "backchannel_stop")


@dataclass(frozen=True)
class Event:
    """Its length is its measure. Only an early response ends before it starts."""

    kind: Kind
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return round(self.end - self.start, 4)


class TurnTaking(Settings):
    """What counts as what. All are seconds."""

    pause: Seconds = 0.5
    """Speech with shorter pauses in it is one utterance."""
    backchannel: Annotated[Number, Field(ge=0)] = 0.9
    """An utterance no longer than this, made while the other speaks, is a mere "mm-hm"."""
    unanswered_after: Seconds = 3.0
    """A turn is unanswered if the caller waits so long, and then speaks again or the call ends."""


@dataclass(frozen=True)
class Known:
    """What a live call's script says of the caller."""

    turns: Mapping[Span, bool]
    """Each utterance, and whether it is a turn rather than a backchannel."""
    pauses: Sequence[Span] = ()
    """Silences of the caller's own making."""
    patience: float | None = None
    """How long the caller waited for an answer."""


class _Side:
    """One role's utterances, in order."""

    def __init__(self, spans: list[Span]) -> None:
        self.spans = spans
        self._starts = [span.start for span in spans]

    def last_from(self, time: float) -> Span | None:
        """The latest to have started by then."""
        at = bisect_right(self._starts, time)
        return self.spans[at - 1] if at else None

    def first_after(self, time: float) -> Span | None:
        at = bisect_right(self._starts, time)
        return self.spans[at] if at < len(self.spans) else None

    def at(self, time: float) -> Span | None:
        span = self.last_from(time)
        return span if span and time < span.end else None

    def during(self, span: Span) -> Iterator[Span]:
        """The parts of its utterances that lie within `span`."""
        first = max(bisect_right(self._starts, span.start) - 1, 0)
        for own in self.spans[first : bisect_left(self._starts, span.end)]:
            if own.end > span.start:
                yield Span(max(own.start, span.start), min(own.end, span.end))


def find_events(
    segments: Segments, rules: TurnTaking, seconds: float | None, known: Known | None = None
) -> list[Event]:
    """In order of their start. Without the call's length, its last turn is never unanswered."""
    heard = _Side(_with_openings(joined(segments[CALLER], rules.pause), rules))
    turns = known.turns if known else {}
    if known:
        heard = _Side(sorted(turns))
        waits = min(rules.unanswered_after, known.patience or rules.unanswered_after)
        rules = rules.model_copy(update={"unanswered_after": waits - _FRAME})
    uttered = _Side(joined(segments[AGENT], rules.pause))
    said = _Side(_with_resumptions(uttered.spans, heard))
    asides = {
        span for span in heard.spans if not turns.get(span, not _is_backchannel(span, said, rules))
    }
    caller = _Side([span for span in heard.spans if span not in asides])
    agent = _Side([span for span in said.spans if not _is_within(span, caller, rules)])
    events = [_after_backchannel(span, said, caller, seconds) for span in asides]
    for turn in caller.spans:
        overlaps = (both for span in agent.during(turn) for both in uttered.during(span))
        events += [Event("talk_over", *both) for both in overlaps]
        meant = turns.get(turn, turn.seconds > rules.backchannel)
        if (interrupted := agent.at(turn.start)) and meant:
            events.append(Event("yield", turn.start, interrupted.end))
        events += _reply(turn, meant, agent, caller, rules, seconds)
    pauses = known.pauses if known else ()
    anyone = joined([*segments[AGENT], *segments[CALLER], *pauses], rules.pause)
    gaps = [Event("silence", before.end, after.start) for before, after in pairwise(anyone)]
    events = [_before(pauses, event) if event.kind in _WAITS else event for event in events]
    gaps += [Event("silence", e.start, e.end) for e in events if e.kind == "unanswered"]
    events += [max(gaps, key=lambda gap: gap.seconds)] if gaps else []
    return sorted(events, key=lambda event: (event.start, event.end, event.kind))


def _before(pauses: Sequence[Span], wait: Event) -> Event:
    """A wait ends where the caller would have spoken, had it not needed the time."""
    starts = (p.start for p in pauses if wait.start < p.start < wait.end <= p.end + _STOP_WITHIN)
    return Event(wait.kind, wait.start, min(starts, default=wait.end))


def _with_openings(utterances: list[Span], rules: TurnTaking) -> list[Span]:
    """A short word and a breath before a longer utterance ("Wait, ...") are its beginning."""
    whole: list[Span] = []
    for span in utterances:
        opened = whole and whole[-1].seconds <= rules.backchannel < span.seconds
        if opened and span.start - whole[-1].end < _BREATH:
            span = Span(whole.pop().start, span.end)
        whole.append(span)
    return whole


def _with_resumptions(utterances: list[Span], caller: _Side) -> list[Span]:
    """An agent that takes a breath and goes on over the caller has not stopped, nor replied."""
    whole: list[Span] = []
    for span in utterances:
        if whole and span.start - whole[-1].end < _BREATH:
            over = caller.at(span.start)
            if over and over.start >= whole[-1].end - _REACTION:
                span = Span(whole.pop().start, span.end)
        whole.append(span)
    return whole


def _is_within(span: Span, other: _Side, rules: TurnTaking) -> bool:
    """Whether it is short, and the other speaks all through it."""
    around = other.at(span.start)
    return span.seconds <= rules.backchannel and around is not None and around.end >= span.end


def _is_backchannel(span: Span, agent: _Side, rules: TurnTaking) -> bool:
    """A short utterance that only touches the end of a question is its answer instead."""
    speaking = agent.at(span.start)
    short = round(span.seconds, 6) <= rules.backchannel
    return short and speaking is not None and speaking.end > span.start + _REACTION


def _after_backchannel(span: Span, agent: _Side, caller: _Side, seconds: float | None) -> Event:
    speaking = agent.at(span.start)
    if speaking and speaking.end <= span.end + _STOP_WITHIN:
        following = [side.first_after(span.start) for side in (agent, caller)]
        resumes, takes_over = (each.start if each else None for each in following)
        if takes_over is None or takes_over > speaking.end + _BREATH:
            until = min((t for t in (resumes, takes_over) if t is not None), default=seconds)
            if until is not None and until > max(span.end, speaking.end + _STOP_WITHIN):
                return Event("backchannel_stop", speaking.end, until)
    return Event("backchannel", *span)


def _reply(
    turn: Span, meant: bool, agent: _Side, caller: _Side, rules: TurnTaking, seconds: float | None
) -> Iterator[Event]:
    """`meant` is whether it is surely a turn, however short."""
    reply, again = agent.first_after(turn.start), caller.first_after(turn.start)
    ongoing = agent.at(turn.start)
    through = ongoing is not None and ongoing.end >= turn.end
    # A word or two are over before even a quick agent has stopped.
    if ongoing and through and not (meant and ongoing.end - turn.start <= _BREATH):
        return  # the agent talked right through it, which `yield` and `talk_over` measure
    if reply and (again is None or reply.start <= again.start):
        yield Event("response", turn.end, reply.start)
        return
    # A short last word is a goodbye, and the recording may run on after it.
    # Nor does "Stop." ask for more than silence.
    farewell = through or (again is None and not meant)
    until = again.start if again else seconds
    if until is not None and until - turn.end >= rules.unanswered_after and not farewell:
        yield Event("unanswered", turn.end, until)
