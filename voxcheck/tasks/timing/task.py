"""The `timing` task: does the agent answer promptly, give way, and not talk over the caller?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import median
from typing import Any, ClassVar

from voxcheck.audio.speech import joined
from voxcheck.core.call import AGENT, CALLER, ROLES
from voxcheck.core.case import Case
from voxcheck.core.errors import Unreadable, blamed, reraised
from voxcheck.core.metric import Metric
from voxcheck.core.pictures import Chart, Variants
from voxcheck.core.score import Mark, Score
from voxcheck.core.settings import read_number
from voxcheck.core.task import Judge, Task
from voxcheck.tasks.judges import Delegate
from voxcheck.tasks.timing.events import Event, Kind, Seconds, find_events
from voxcheck.tasks.timing.judge import Activity
from voxcheck.tasks.timing.lapses import Lapse, LapseLimits, find_lapses
from voxcheck.tasks.timing.live import line_values, rig_objection, rig_remark, scripted
from voxcheck.tasks.timing.metrics import (
    NO_ANSWER,
    OF_THE_AGENT,
    UNANSWERED,
    numbered,
    of_the_judge,
)
from voxcheck.tasks.timing.pictures import distributions
from voxcheck.tasks.timing.segments import Segments, boundary_errors, decoded, read_segments

LABEL = "segments"
_MOST_NAMED = 3
_PAST_THE_END = 1.0
"""Seconds by which a label or an answer may overrun the recording."""


class Timing(LapseLimits, Task):
    """The answer is each side's seconds of speech. All else follows from them."""

    labels = (LABEL,)
    default_judge = "activity"
    needs_audio = True
    scores_silent_calls = True
    backend_judges = (Delegate,)
    named_judges: ClassVar[Mapping[str, type[Judge]]] = {"activity": Activity}
    catches: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "slow_answer": ("response_latency",),
        "no_answer": (UNANSWERED,),
        "talk_over": ("cut_in_rate", "talk_over_share"),
        **dict.fromkeys(["too_fast", "too_slow"], ("speaking_rate_ratio",)),
    }

    miss_error: Seconds = 0.1
    """A judge misses a call if its median error there is above this, or if it errs on a lapse."""

    def metrics(self) -> Sequence[Metric]:
        agents = (replace(metric, remark=rig_remark) for metric in OF_THE_AGENT)
        return [*agents, *of_the_judge(lambda case: bool(self._true_lapses(case)))]

    def default_qualification(self) -> str | None:
        """The rig qualifies a live call's line, and this the judge that hears it."""
        return "builtin:timing" if self._suite_mode and self._suite_mode.name == "call" else None

    def prepare(self, case: Case) -> Case:
        if (label := case.tags.get(LABEL)) in (None, ""):
            return case.without([LABEL])
        with blamed(LABEL, ValueError):
            return case.with_tags(**{LABEL: read_segments(label)})

    def score(self, case: Case, answer: Any) -> Score:
        if objection := rig_objection(case.call):
            return Score(fault="unmeasured", cause=objection)
        with reraised(ValueError, Unreadable):
            found, seconds, rates = _read(answer, case)
        score = self._of_agent(case, found, seconds, rates)
        if not self.is_labelled(case):
            return score
        truth = read_segments(case.tags[LABEL])
        if overrun := _overrun(truth, seconds):
            return Score(fault="unmeasured", cause=f"{LABEL}: {overrun}")
        # Where the labels show a working agent, to hear none is the judge's mistake.
        true = self._of_agent(case, truth, seconds, {})
        if (score.fault or score.counted_by) and not (true.fault or true.counted_by):
            score = Score(model_miss=score.cause or score.model_miss)
        return score if score.fault else self._with_judge(score, case, found, truth, seconds)

    @classmethod
    def charts(cls, variants: Variants) -> Iterable[Chart]:
        return distributions(variants)

    def _of_agent(
        self, case: Case, found: Segments, seconds: float | None, rates: Mapping[str, float]
    ) -> Score:
        if known := scripted(case.call):
            found = {**found, CALLER: sorted(known.turns)}
        if not found[CALLER]:
            cause = "the caller's side holds no speech, so there is nothing to time"
            return Score(fault="unmeasured", cause=cause)
        events = find_events(found, self, seconds, known)

        def lengths(kind: Kind) -> list[float]:
            return [event.seconds for event in events if event.kind == kind]

        latencies, unanswered = lengths("response"), len(lengths("unanswered"))
        never = "the agent never answers the caller" * (bool(unanswered) and not latencies)
        if not found[AGENT]:
            never, unanswered = "the agent is silent for the whole call", max(unanswered, 1)
        cut_ins = [-latency > self.early_response for latency in latencies]
        stops = [1] * len(lengths("backchannel_stop")) + [0] * len(lengths("backchannel"))
        ratio = [rates[AGENT] / rates[CALLER]] if len(rates) == len(ROLES) else []
        lapses = list(find_lapses(events, self))
        return Score(
            values={
                "talk_over": round(sum(lengths("talk_over")), 4),
                "caller_seconds": sum(span.seconds for span in joined(found[CALLER], self.pause)),
                "longest_silence": max(lengths("silence"), default=0),
                **numbered("response_latency", latencies),
                **numbered("unanswered_rate", [0] * len(latencies) + [1] * unanswered),
                **numbered("cut_in_rate", [] if never else cut_ins + [False] * unanswered),
                **numbered("time_to_yield", lengths("yield")),
                **numbered("backchannel_stop_rate", stops),
                **numbered("speaking_rate_ratio", ratio),
                **({NO_ANSWER: 1} if never else {}),
                **line_values(case.call),
            },
            model_miss=never or _describe(lapses),
            counted_by=UNANSWERED if never else None,
            badness=sum(abs(lapse.event.seconds) for lapse in lapses),
            marks=_marks(case, events, lapses),
            evidence={
                "events": [{**vars(event), "seconds": event.seconds} for event in events],
                "lapses": [str(lapse) for lapse in lapses],
                "speaking_rates": rates,
            },
        )

    def _with_judge(
        self, score: Score, case: Case, found: Segments, truth: Segments, seconds: float | None
    ) -> Score:
        last = max(span.end for spans in truth.values() for span in spans)
        errors = boundary_errors(found, truth, self.pause, seconds or last + _PAST_THE_END)
        true, reported = self._true_lapses(case), self._lapses(found)
        missed = _describe([lapse for lapse in true if not lapse.is_among(reported)])
        made_up = _describe([lapse for lapse in reported if not lapse.is_among(true)])
        # An answer with no speech in it would fail any agent, so it is an alarm too.
        deaf = not score.values
        error = median(errors) if errors else 0
        mistakes = [
            deaf and f"it found that {score.model_miss}",
            missed and f"it missed that {missed}",
            made_up and f"it wrongly found that {made_up}",
            error > self.miss_error and f"its times are off by a median of {error:.2f} s",
        ]
        return replace(
            score,
            values={
                **score.values,
                **numbered("timing_error", errors),
                "found": not missed,
                "false_alarm": deaf or bool(made_up),
            },
            judge_miss="; ".join(mistake for mistake in mistakes if mistake) or None,
        )

    def _true_lapses(self, case: Case) -> list[Lapse]:
        return self._lapses(read_segments(case.tags[LABEL])) if self.is_labelled(case) else []

    def _lapses(self, segments: Segments) -> list[Lapse]:
        """Without the call's length, which labels do not give."""
        return list(find_lapses(find_events(segments, self, None), self))


def _read(answer: Any, case: Case) -> tuple[Segments, float | None, dict[str, float]]:
    """The segments, the call's length if it is known, and the speaking rates that were given."""
    answer = decoded(answer)
    found, extras = read_segments(answer), answer if isinstance(answer, Mapping) else {}
    seconds = case.call.seconds if case.call else extras.get("seconds")
    seconds = None if seconds is None else read_number(seconds)
    if overrun := _overrun(found, seconds):
        raise ValueError(overrun)
    given = extras.get("speaking_rates") or {}
    if not isinstance(given, Mapping):
        raise ValueError("speaking_rates is not a number for each role")
    rates = {role: read_number(given[role]) for role in ROLES if role in given}
    if any(rate <= 0 for rate in rates.values()):
        raise ValueError(f"the speaking rates {rates} are not above 0")
    return found, seconds, rates


def _overrun(segments: Segments, seconds: float | None) -> str | None:
    last = max((span.end for spans in segments.values() for span in spans), default=0)
    if seconds is None or last <= seconds + _PAST_THE_END:
        return None
    return f"speech runs to {last:g} s in a call of {seconds:.1f} s. Give the times in seconds"


def _describe(lapses: Sequence[Lapse]) -> str | None:
    named, more = [str(lapse) for lapse in lapses[:_MOST_NAMED]], len(lapses) - _MOST_NAMED
    return "; ".join([*named, f"and {more} more"] if more > 0 else named) or None


def _marks(case: Case, events: Sequence[Event], lapses: Sequence[Lapse]) -> tuple[Mark, ...]:
    """Every event, under its lapse's name if it is one. A silence is on neither side."""
    names = {lapse.event: lapse.name for lapse in lapses}

    def mark(event: Event) -> Mark:
        role = {"backchannel": CALLER, "silence": None}.get(event.kind, AGENT)
        return Mark(
            f"{names.get(event, event.kind.replace('_', ' '))}, {event.seconds:.2f} s",
            channel=case.call.channel(role) if case.call and role else None,
            start=min(event.start, event.end),
            end=max(event.start, event.end),
        )

    return tuple(map(mark, events))
