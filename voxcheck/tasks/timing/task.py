"""The `timing` task: does the agent answer promptly, give way, and not talk over the caller?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import median
from typing import Any, ClassVar

from voxcheck.audio import vad
from voxcheck.audio.speech import joined
from voxcheck.audio.tones import LineSound
from voxcheck.core.call import AGENT, CALLER, ROLES
from voxcheck.core.case import Case
from voxcheck.core.errors import Unreadable, blamed, reraised
from voxcheck.core.metric import Metric, Observed
from voxcheck.core.pictures import Chart, Variants
from voxcheck.core.score import Mark, Score
from voxcheck.core.settings import read_number
from voxcheck.core.task import Judge, Task
from voxcheck.core.text import counted
from voxcheck.tasks.judges import Delegate
from voxcheck.tasks.timing.events import Event, find_events
from voxcheck.tasks.timing.floor import Known, Seconds
from voxcheck.tasks.timing.judge import Activity
from voxcheck.tasks.timing.lapses import SOUNDS, Lapse, LapseLimits, find_lapses, is_cut_in
from voxcheck.tasks.timing.live import line_values, rig_objection, rig_remark, scripted
from voxcheck.tasks.timing.meaning import meaning_of
from voxcheck.tasks.timing.metrics import (
    NO_ANSWER,
    OF_THE_AGENT,
    UNANSWERED,
    numbered,
    of_the_judge,
)
from voxcheck.tasks.timing.pictures import distributions
from voxcheck.tasks.timing.recorder import latency_doubt, unlike_lengths
from voxcheck.tasks.timing.segments import (
    Segments,
    boundary_errors,
    decoded,
    read_segments,
    read_words,
)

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
        "hold_music": (UNANSWERED, "hold_seconds"),
        "talk_over": ("cut_in_rate", "talk_over_share"),
        **dict.fromkeys(["too_fast", "too_slow"], ("speaking_rate_ratio",)),
    }

    miss_error: Seconds = 0.1
    """On a labelled call, the largest median error in seconds that a judge may make."""

    def metrics(self) -> Sequence[Metric]:
        agents = (replace(metric, remark=_remark) for metric in OF_THE_AGENT)
        return [*agents, *of_the_judge(lambda case: bool(self._true_lapses(case)))]

    def default_qualification(self) -> str | None:
        """The rig qualifies a live call's line, and this the judge that hears it."""
        return "builtin:timing" if self._suite_mode and self._suite_mode.name == "call" else None

    def faults_for(self, metric: str, case: Case) -> Sequence[str]:
        # Energy alone cannot tell music from a voice.
        faults = super().faults_for(metric, case)
        return [fault for fault in faults if fault != "hold_music" or vad.is_installed()]

    def prepare(self, case: Case) -> Case:
        if (label := case.tags.get(LABEL)) in (None, ""):
            return case.without([LABEL])
        with blamed(LABEL, ValueError):
            words = [[*span, text] for span, text in read_words(label).items()]
            return case.with_tags(
                **{LABEL: read_segments(label) | ({"words": words} if words else {})}
            )

    def score(self, case: Case, answer: Any) -> Score:
        if objection := rig_objection(case.call):
            return Score(fault="unmeasured", cause=objection)
        with reraised(ValueError, Unreadable):
            found, seconds, rates = _read(answer, case)
            known = known_of(answer, case)
        score = self._of_agent(case, found, seconds, rates, known)
        if isinstance(answer, Mapping) and answer.get("unheard"):
            score = replace(score, values={**score.values, "unheard": 1})
        if not self.is_labelled(case):
            return score
        truth = read_segments(case.tags[LABEL])
        if overrun := _overrun(truth, seconds):
            return Score(fault="unmeasured", cause=f"{LABEL}: {overrun}")
        # Where the labels show a working agent, to hear none is the judge's mistake.
        true = self._of_agent(case, truth, seconds, {}, known_of(case.tags[LABEL], case))
        if (score.fault or score.counted_by) and not (true.fault or true.counted_by):
            score = Score(model_miss=score.cause or score.model_miss)
        return score if score.fault else self._with_judge(score, case, found, known, seconds)

    @classmethod
    def charts(cls, variants: Variants) -> Iterable[Chart]:
        return distributions(variants)

    def _of_agent(
        self,
        case: Case,
        found: Segments,
        seconds: float | None,
        rates: Mapping[str, float],
        known: Known,
    ) -> Score:
        if not (found[CALLER] or known.meanings):
            cause = "the caller's side holds no speech, so there is nothing to time"
            return Score(fault="unmeasured", cause=cause)
        events = find_events(found, self, seconds, known)

        def lengths(*kinds: str) -> list[float]:
            return [event.seconds for event in events if event.kind in kinds]

        latencies, unanswered = lengths("response"), len(lengths("unanswered"))
        never = "the agent never answers the caller" * (bool(unanswered) and not latencies)
        heard = " and ".join({SOUNDS[sound.kind]: None for sound in known.sounds})
        if not found[AGENT]:
            never, unanswered = "the agent is silent for the whole call", max(unanswered, 1)
        if never and heard:
            never = f"the agent never answers the caller, who hears {heard}"
        # A cut-in ends, and an early response starts, at the end of its turn.
        cut_ins = len({max(e.start, e.end) for e in events if is_cut_in(e, self)})
        others = max(len(latencies) + unanswered - cut_ins, 0)
        doubt = latency_doubt(case.call, found, events, self.early_response)
        timed = {} if doubt else numbered("response_latency", latencies)
        stops = [1] * len(lengths("backchannel_stop")) + [0] * len(lengths("backchannel"))
        ratio = [rates[AGENT] / rates[CALLER]] if len(rates) == len(ROLES) else []
        lapses = list(find_lapses(events, self))
        return Score(
            values={
                "talk_over": round(sum(lengths("talk_over")), 4),
                "caller_seconds": sum(span.seconds for span in joined(found[CALLER], self.pause)),
                "longest_silence": max(lengths("silence"), default=0),
                "hold_seconds": round(sum(lengths(*SOUNDS)), 2),
                **timed,
                **numbered("unanswered_rate", [0] * len(latencies) + [1] * unanswered),
                **numbered("cut_in_rate", [] if never else [1] * cut_ins + [0] * others),
                **numbered("time_to_yield", lengths("yield")),
                **numbered("backchannel_stop_rate", stops),
                **numbered("speaking_rate_ratio", ratio),
                **({NO_ANSWER: 1} if never else {}),
                **line_values(case.call),
                **({"unlike_lengths": short} if (short := unlike_lengths(case.call)) else {}),
            },
            declined={"": doubt} if doubt else {},
            model_miss=never or _describe(lapses),
            counted_by=UNANSWERED if never else None,
            badness=sum(abs(lapse.event.seconds) for lapse in lapses),
            marks=_marks(case, events, lapses),
            evidence={
                "events": [{**vars(event), "seconds": event.seconds} for event in events],
                "lapses": [str(lapse) for lapse in lapses],
                "speaking_rates": rates,
                **({"recording": doubt} if doubt else {}),
            },
        )

    def _with_judge(
        self, score: Score, case: Case, found: Segments, known: Known, seconds: float | None
    ) -> Score:
        truth = read_segments(case.tags[LABEL])
        last = max(span.end for spans in truth.values() for span in spans)
        errors = boundary_errors(found, truth, self.pause, seconds or last + _PAST_THE_END)
        true, reported = self._true_lapses(case), self._lapses(found, known)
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
        if (label := case.tags.get(LABEL)) is None:
            return []
        return self._lapses(read_segments(label), known_of(label, case))

    def _lapses(self, segments: Segments, known: Known) -> list[Lapse]:
        """Without the call's length, which labels do not give."""
        return list(find_lapses(find_events(segments, self, None, known), self))


def known_of(answer: Any, case: Case) -> Known:
    """What an answer or a label says besides its segments, or else a live call's script."""
    answer = decoded(answer)
    listed = (answer.get("sounds") if isinstance(answer, Mapping) else None) or []
    if not all(isinstance(each, list) and len(each) == 3 and each[0] in SOUNDS for each in listed):
        raise ValueError(f"sounds is not a list of [kind, start, end], with {', '.join(SOUNDS)}")
    sounds = [LineSound(kind, read_number(start), read_number(end)) for kind, start, end in listed]
    meanings = {span: m for span, text in read_words(answer).items() if (m := meaning_of(text))}
    return replace(scripted(case.call) or Known(meanings), sounds=sounds)


def _remark(observed: Observed) -> str:
    lines = [rig_remark(observed)]
    if gaps := [
        abs(values["unlike_lengths"]) for _, values in observed if "unlike_lengths" in values
    ]:
        lines.append(
            f"the two tracks of {counted(len(gaps), 'call')} differ in length, by up to "
            f"{max(gaps):.1f} s. If that is not at their ends, the times are wrong"
        )
    if unheard := sum("unheard" in values for _, values in observed):
        lines.append(
            f"Whisper could not be loaded, so in {counted(unheard, 'call')} interruptions were "
            "told from backchannels by their length alone"
        )
    return "\n".join(filter(None, lines))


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
    """Every event, the lapses first, since a report plays the first. A silence has no side."""
    names = {lapse.event: lapse.name for lapse in lapses}

    def mark(event: Event) -> Mark:
        role = {"backchannel": CALLER, "silence": None}.get(event.kind, AGENT)
        return Mark(
            f"{names.get(event, event.kind.replace('_', ' '))}, {event.seconds:.2f} s",
            channel=case.call.channel(role) if case.call and role else None,
            start=min(event.start, event.end),
            end=max(event.start, event.end),
            normal=event not in names,
        )

    return tuple(map(mark, sorted(events, key=lambda event: event not in names)))
