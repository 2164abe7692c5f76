"""Which events make a call a miss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voxcheck.audio.tones import BUSY, MUSIC, RINGING
from voxcheck.tasks.timing.events import Event
from voxcheck.tasks.timing.floor import Seconds, TurnTaking

_SAME_PLACE = 0.5
"""Seconds that may lie between a fault and where a judge puts it."""
SOUNDS = {MUSIC: "hold music", RINGING: "ringing", BUSY: "a busy tone"}


class LapseLimits(TurnTaking):
    """Beyond these, in seconds, a call misses. Gates have limits of their own."""

    slow_response: Seconds = 2.0
    """A call fails if the agent takes more seconds than this to respond."""
    early_response: Seconds = 0.5
    """A call fails if the agent starts more seconds than this before the caller finishes."""
    slow_yield: Seconds = 1.0
    """A call fails if the agent talks on for more seconds than this after a barge-in."""
    long_silence: Seconds = 5.0
    """A call fails if nobody speaks for more seconds than this."""


@dataclass(frozen=True)
class Lapse:
    """An event that is beyond its limit."""

    name: str
    event: Event
    words: str
    hearing: str = ""
    """What the caller hears in place of an answer."""

    @property
    def span(self) -> tuple[float, float]:
        return min(self.event.start, self.event.end), max(self.event.start, self.event.end)

    def is_among(self, others: Sequence["Lapse"]) -> bool:
        start, end = self.span
        return any(
            other.name == self.name
            and other.span[0] - _SAME_PLACE < end
            and start < other.span[1] + _SAME_PLACE
            for other in others
        )

    def __str__(self) -> str:
        return f"at {self.span[0]:.1f} s {self.words} {abs(self.event.seconds):.2f} s{self.hearing}"


def is_cut_in(event: Event, limits: LapseLimits) -> bool:
    sign = {"response": -1, "cut_in": 1}.get(event.kind, 0)
    return sign * event.seconds > limits.early_response


def find_lapses(events: Sequence[Event], limits: LapseLimits) -> Iterator[Lapse]:
    waits = {event.start for event in events if event.kind in ("response", "unanswered")}
    sounds = [event for event in events if event.kind in SOUNDS]

    def hearing(wait: Event) -> str:
        heard = {SOUNDS[s.kind]: s for s in sounds if s.start < wait.end and wait.start < s.end}
        return f" of {' and '.join(heard)}" * bool(heard)

    for event in events:
        match event.kind:
            case "response" if event.seconds > limits.slow_response:
                yield Lapse("slow response", event, "the agent answers only after", hearing(event))
            case "response" | "cut_in" if is_cut_in(event, limits):
                yield Lapse("cuts in", event, "the agent cuts in, though the caller has another")
            case "yield" if event.seconds > limits.slow_yield:
                yield Lapse("slow to yield", event, "the caller cuts in and the agent talks on for")
            case "unanswered":
                yield Lapse("unanswered", event, "the caller goes unanswered for", hearing(event))
            case "backchannel_stop":
                yield Lapse("stops for a backchannel", event, "a backchannel stops the agent for")
            case "silence" if event.seconds > limits.long_silence and event.start not in waits:
                yield Lapse("long silence", event, "nobody speaks for")
