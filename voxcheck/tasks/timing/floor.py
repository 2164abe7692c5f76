"""From when each side speaks to whose turn it is."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from voxcheck.audio.speech import Span, joined
from voxcheck.audio.tones import LineSound
from voxcheck.core.call import AGENT, CALLER
from voxcheck.core.settings import Number, Settings
from voxcheck.tasks.timing.meaning import Meaning
from voxcheck.tasks.timing.segments import Segments

Seconds = Annotated[Number, Field(gt=0)]

REACTION = 0.15
"""Nothing that the agent does sooner than this after a sound is caused by it."""
STOP_WITHIN = 0.5
"""An agent that stops later than this after a backchannel's end has simply finished."""
BREATH = 1.0
"""A speaker who is silent for less than this has not given up the floor."""
_SHORTEST_WORD, _LONGEST_BACKCHANNEL = 0.3, 2.0
_THINKING_PAUSE, _UNHEARD = 1.6, 0.6
"""A caller who goes on after such a pause, so soon into the agent's speech, had not finished."""


class TurnTaking(Settings):
    """What counts as what. All are seconds."""

    pause: Seconds = 0.5
    """Speech with pauses shorter than this many seconds is one utterance."""
    backchannel: Annotated[Number, Field(ge=0)] = 0.9
    """Overlapping speech of up to this many seconds is a backchannel, if no words are heard."""
    unanswered_after: Seconds = 3.0
    """A turn is unanswered if the caller waits this many seconds, then speaks or hangs up."""


@dataclass(frozen=True)
class Known:
    """What is known of a call besides when each side speaks."""

    meanings: Mapping[Span, Meaning] = field(default_factory=dict)
    """Of some of the caller's utterances."""
    scripted: bool = False
    """Whether those are all of them, with their true times."""
    pauses: Sequence[Span] = ()
    """Silences of the caller's own making."""
    patience: float | None = None
    """How long the caller waited for an answer."""
    sounds: Sequence[LineSound] = ()

    def meaning(self, span: Span) -> Meaning | None:
        within = (m for s, m in self.meanings.items() if span.start <= sum(s) / 2 <= span.end)
        return self.meanings.get(span) or (
            next(within, None) if span.seconds <= _LONGEST_BACKCHANNEL else None
        )


class Utterances:
    """One role's, in order."""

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


class Floor:
    def __init__(self, segments: Segments, rules: TurnTaking, known: Known) -> None:
        self._rules, self._known = rules, known
        detected = _with_openings(joined(segments[CALLER], rules.pause), rules)
        heard = sorted(known.meanings) if known.scripted else detected
        self.uttered = Utterances(joined(segments[AGENT], rules.pause))
        self.said = Utterances(_with_resumptions(self.uttered.spans, Utterances(heard)))
        """All that the agent says, with its breaths closed up."""
        self.doubtful = [
            span for span in heard if span.seconds <= _LONGEST_BACKCHANNEL and self._is_over(span)
        ]
        """The caller's utterances that only their words can tell from a backchannel."""
        self.backchannels = {span for span in heard if self._is_backchannel(span)}
        turns = [span for span in heard if span not in self.backchannels]
        whole, jumps = self._with_pauses_bridged(
            joined(segments[CALLER], 0.3) if known.scripted else turns
        )
        self.caller = Utterances(turns if known.scripted else whole)
        self.agent = Utterances(
            [span for span in self.said.spans if span in jumps or not self._is_aside(span)]
        )

    def is_meant(self, turn: Span) -> bool:
        """Whether it surely asks the agent to listen, and is not just the end of a word."""
        meaning = self._known.meaning(turn)
        return turn.seconds > self._rules.backchannel or meaning in ("turn", "other words")

    def _is_over(self, span: Span) -> bool:
        """A short utterance that only touches the end of a question is its answer instead."""
        speaking = self.said.at(span.start)
        return speaking is not None and speaking.end > span.start + REACTION

    def _is_backchannel(self, span: Span) -> bool:
        meaning = self._known.meaning(span)
        if self._known.scripted or meaning == "turn" or not self._is_over(span):
            return self._known.scripted and meaning == "backchannel"
        short = round(span.seconds, 6) <= self._rules.backchannel
        if meaning == "other words" and short:
            # A word alone is easily misheard, so the agent is blamed for neither reading of it.
            speaking = self.said.at(span.start)
            goes_on = speaking is not None and speaking.end > span.end + STOP_WITHIN
            return goes_on or span.seconds < _SHORTEST_WORD
        return short or meaning == "backchannel"

    def _is_aside(self, span: Span) -> bool:
        """Whether the agent only says "mm-hm": it is short, and the caller speaks all through."""
        around = self.caller.at(span.start)
        return span.seconds <= self._rules.backchannel and bool(around and around.end >= span.end)

    def _with_pauses_bridged(self, turns: list[Span]) -> tuple[list[Span], set[Span]]:
        """A turn stays one if the agent jumps into a pause in it. Also gives each such jump."""
        whole: list[Span] = []
        jumps = set()
        for span in turns:
            paused = whole and span.start - whole[-1].end <= _THINKING_PAUSE
            jump = self.said.at(span.start)
            if paused and jump and max(whole[-1].end, span.start - _UNHEARD) < jump.start:
                span = Span(whole.pop().start, span.end)
                jumps.add(jump)
            whole.append(span)
        return whole, jumps


def _with_openings(utterances: list[Span], rules: TurnTaking) -> list[Span]:
    """A short word and a breath before a longer utterance ("Wait, ...") are its beginning."""
    whole: list[Span] = []
    for span in utterances:
        opened = whole and whole[-1].seconds <= rules.backchannel < span.seconds
        if opened and span.start - whole[-1].end < BREATH:
            span = Span(whole.pop().start, span.end)
        whole.append(span)
    return whole


def _with_resumptions(utterances: list[Span], caller: Utterances) -> list[Span]:
    """An agent that takes a breath and goes on over the caller has not stopped, nor replied."""
    whole: list[Span] = []
    for span in utterances:
        if whole and span.start - whole[-1].end < BREATH:
            over = caller.at(span.start)
            if over and over.start >= whole[-1].end - REACTION:
                span = Span(whole.pop().start, span.end)
        whole.append(span)
    return whole
