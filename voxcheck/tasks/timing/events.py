"""From whose turn it is to what happened between the two sides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from voxcheck.audio.speech import Span, joined
from voxcheck.core.call import AGENT, CALLER
from voxcheck.tasks.timing.floor import BREATH, STOP_WITHIN, Floor, Known, TurnTaking
from voxcheck.tasks.timing.segments import Segments

_FRAME = 0.02
_WAITS = ("unanswered", "backchannel_stop")


@dataclass(frozen=True)
class Event:
    """Its length is its measure. Only an early response ends before it starts.

    `kind` is response, unanswered, cut_in, talk_over, yield, backchannel, backchannel_stop or
    silence, or a sound that is no speech: ringing, busy_tone or hold_music.
    """

    kind: str
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return round(self.end - self.start, 4)


def find_events(
    segments: Segments, rules: TurnTaking, seconds: float | None, known: Known | None = None
) -> list[Event]:
    """In order of their start. Without the call's length, its last turn is never unanswered."""
    known = known or Known()
    floor, patience = Floor(segments, rules, known), rules.unanswered_after
    if known.patience is not None:
        patience = min(patience, known.patience) - _FRAME
    events = [_after_backchannel(span, floor, seconds) for span in floor.backchannels]
    for turn in floor.caller.spans:
        overlaps = (
            both for span in floor.agent.during(turn) for both in floor.uttered.during(span)
        )
        events += [Event("talk_over", *both) for both in overlaps]
        if (interrupted := floor.agent.at(turn.start)) and floor.is_meant(turn):
            events.append(Event("yield", turn.start, interrupted.end))
        events += _reply(turn, floor, patience, seconds)
    events = [_before(known.pauses, event) if event.kind in _WAITS else event for event in events]
    sounds = [Span(sound.start, sound.end) for sound in known.sounds]
    spans = [*segments[AGENT], *segments[CALLER], *known.meanings, *known.pauses, *sounds]
    gaps = [Event("silence", a.end, b.start) for a, b in pairwise(joined(spans, rules.pause))]
    gaps += [
        Event("silence", e.start, e.end)
        for e in events
        if e.kind == "unanswered" and not any(a < e.end and e.start < b for a, b in sounds)
    ]
    events += [max(gaps, key=lambda gap: gap.seconds)] if gaps else []
    events += [Event(*sound) for sound in known.sounds]
    return sorted(events, key=lambda event: (event.start, event.end, event.kind))


def _before(pauses: Sequence[Span], wait: Event) -> Event:
    """A wait ends where the caller would have spoken, had it not needed the time."""
    starts = (p.start for p in pauses if wait.start < p.start < wait.end <= p.end + STOP_WITHIN)
    return Event(wait.kind, wait.start, min(starts, default=wait.end))


def _after_backchannel(span: Span, floor: Floor, seconds: float | None) -> Event:
    speaking = floor.said.at(span.start)
    if speaking and speaking.end <= span.end + STOP_WITHIN:
        following = [side.first_after(span.start) for side in (floor.said, floor.caller)]
        resumes, takes_over = (each.start if each else None for each in following)
        if takes_over is None or takes_over > speaking.end + BREATH:
            until = min((t for t in (resumes, takes_over) if t is not None), default=seconds)
            if until is not None and until > max(span.end, speaking.end + STOP_WITHIN):
                return Event("backchannel_stop", speaking.end, until)
    return Event("backchannel", *span)


def _reply(turn: Span, floor: Floor, patience: float, seconds: float | None) -> Iterator[Event]:
    agent, meant = floor.agent, floor.is_meant(turn)
    reply, again = agent.first_after(turn.start), floor.caller.first_after(turn.start)
    ongoing = agent.at(turn.start)
    through = ongoing is not None and ongoing.end >= turn.end
    # A word or two are over before even a quick agent has stopped.
    if ongoing and through and not (meant and ongoing.end - turn.start <= BREATH):
        return  # the agent talked right through it, which `yield` and `talk_over` measure
    if reply and reply.end < turn.end:  # it began too soon, and stopped again
        yield Event("cut_in", reply.start, turn.end)
        while reply and reply.end < turn.end:
            reply = agent.first_after(reply.start)
    if reply and (again is None or reply.start <= again.start):
        yield Event("response", turn.end, reply.start)
        return
    # A short last word is a goodbye, and the recording may run on. Nor does "Stop." want an answer.
    farewell = through or (again is None and not meant)
    until = again.start if again else seconds
    if until is not None and until - turn.end >= patience and not farewell:
        yield Event("unanswered", turn.end, until)
