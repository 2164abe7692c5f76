"""The rubric judge that needs no key. It scores what can be measured, and declines the rest."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from voxcheck.audio.activity import is_silent
from voxcheck.audio.speech import REVISION as SPEECH_REVISION
from voxcheck.backends import make_backend
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.core.case import Case
from voxcheck.core.errors import blamed
from voxcheck.core.metric import Metric
from voxcheck.core.requests import Transcribe
from voxcheck.core.score import Score
from voxcheck.core.settings import folder_of
from voxcheck.core.task import Judge
from voxcheck.tasks.rubric import gauges
from voxcheck.tasks.rubric.answers import DECLINED, MARKS
from voxcheck.tasks.rubric.gauges import BEST, WORST, Gauged, Voice
from voxcheck.tasks.rubric.handovers import overlaps
from voxcheck.tasks.rubric.sheet import Dimension
from voxcheck.tasks.shared.agreement.scale import Scale
from voxcheck.tasks.shared.turns import judged_audio
from voxcheck.tasks.words.judge import Transcriber
from voxcheck.tasks.words.normaliser.reading import REVISION as WORDS_REVISION
from voxcheck.tasks.words.repeats import REVISION as REPEATS_REVISION
from voxcheck.tasks.words.task import Words

AUDIO, SPEECH, ENTITIES = "audio_clarity", "speech_clarity", "entity_pronunciation"
INTERRUPTIONS, PACE = "interruption_audio_quality", "speaking_rate_adaptation"

_RECIPE = 2
"""Raise it with any change that moves a score, so that older baselines are judged again."""
_A_FEW_WORDS = 0.9
"""Seconds."""
_WHISPER: Any = "whisper:base"
_NEEDS_A_LISTENER = Gauged(math.nan, "no measurement serves it. Choose an audio-language model")


class Measured(Judge):
    """`measured`. It transcribes only cases that have a script, and only if a gate needs that."""

    built_in_method = True

    transcriber: Backend | None = Field(default=_WHISPER, validate_default=True)
    """The ASR model for cases that have a script, or null for none."""

    @field_validator("transcriber", mode="before")
    @classmethod
    def _make(cls, spec: Any, info: ValidationInfo) -> Any:
        if spec is None or isinstance(spec, Backend):
            return spec
        return make_backend(spec, Transcribe, folder_of(info))

    def check(self, cases: Sequence[Case], task: Any) -> None:
        for case in cases if ENTITIES in task.asked else ():
            if case.column("entities") and (scripted := _scripted(case)):
                with blamed(f"case {case.id!r}"):
                    Words().prepare(scripted)

    def for_gates(self, gated: Sequence[tuple[Metric, Sequence[Case]]]) -> Judge:
        needed = not gated or any(metric.dimension in (SPEECH, ENTITIES) for metric, _ in gated)
        return self if needed else self.model_copy(update={"transcriber": None})

    def method(self, task: Any) -> Any:
        return [_RECIPE, SPEECH_REVISION, WORDS_REVISION, REPEATS_REVISION]

    async def answer(self, case: Case, task: Any, calls: Calls) -> dict[str, Any]:
        found = await calls.compute(_by_sound, case)
        found[ENTITIES] = Gauged(math.nan, "it needs the case's text and entities")
        if {SPEECH, ENTITIES} & task.asked.keys() and (scripted := _scripted(case)):
            if self.transcriber is None:
                unheard = "its script was not checked, since nothing was transcribed"
                found[ENTITIES] = Gauged(math.nan, unheard)
                found[SPEECH] = replace(found[SPEECH], why=f"{found[SPEECH].why}; {unheard}")
            else:
                found |= await _by_words(scripted, self.transcriber, found[SPEECH], calls)
        return {n: _entry(found.get(n, _NEEDS_A_LISTENER), d) for n, d in task.asked.items()}


def _by_sound(case: Case) -> dict[str, Gauged]:
    turns = judged_audio(case)
    if silent := [number for number, clip in turns.items() if is_silent(clip)]:
        return dict.fromkeys([AUDIO, SPEECH], Gauged(WORST, f"turn {silent[0]} is silent"))
    if (call := case.call) is None:
        voices = [Voice.of(clip, turn=number) for number, clip in turns.items()]
        found = dict.fromkeys([INTERRUPTIONS, PACE], Gauged(math.nan, "the case is not a call"))
    else:
        role = case.role or AGENT
        sides = {
            own: Voice.of(call.side(own), call.speech[other], channel=call.channel(own))
            for own, other in ((AGENT, CALLER), (CALLER, AGENT))
            if own in (role, AGENT)
        }
        voices = [sides[role]]
        if sides[role].is_drowned:
            turns = {0: call.side(role)}
        found = {INTERRUPTIONS: gauges.interruptions(call, sides[AGENT]), PACE: gauges.pace(call)}
    # A faint turn is only partly found in a call, so brief ones count unless they are a mere "mm".
    own = (turn.audio for turn in case.turns if turn.audio and case.role in (None, turn.role))
    levels = [gauges.loud_level(clip) for clip in own if clip.seconds >= _A_FEW_WORDS]
    return found | {
        AUDIO: gauges.audio_clarity(voices, levels),
        SPEECH: gauges.articulation(list(turns.values())),
    }


def _scripted(case: Case) -> Case | None:
    """The case as the `words` task takes it, if it has a script."""
    if case.call is not None and case.call.text:
        case = replace(case, turns=()).uncut()
    texts = [turn.text for turn in case.judged.values()]
    scripted = None not in texts and any(map(str.isalnum, "".join(filter(None, texts))))
    return case.without(Words.labels) if scripted else None


async def _by_words(
    case: Case, transcriber: Backend, by_sound: Gauged, calls: Calls
) -> dict[str, Gauged]:
    words = Words()
    score = words.score(case, await Transcriber(backend=transcriber).answer(case, words, calls))
    # One word in twenty may be the transcriber's own error, and half is beyond following.
    wrong = _misheard(score, case.call)
    clarity = min(max(Scale(0.5, 0.05).onto(Scale(WORST, BEST), wrong), WORST), BEST)
    by_script = Gauged(clarity, f"{wrong:.0%} of the words are misheard")
    found = {SPEECH: gauges.worst([by_sound, by_script], "every word comes through")}
    if entities := score.evidence["entities"]:
        missed = [entity for entity, said in entities.items() if not said]
        # The anchors put a single wrong item at 3 or below, however many are right.
        found[ENTITIES] = (
            Gauged(3 - 2 * len(missed) / len(entities), f"not said: {', '.join(missed)}")
            if missed
            else Gauged(BEST, f"said: {', '.join(entities)}")
        )
    return found


def _misheard(score: Score, call: Call | None) -> float:
    """An agent that gives way leaves some of its script unsaid, so only what is heard counts."""
    if call is None:
        return score.values["word_errors"] / max(score.values["words"], 1)
    runs = [
        (run["heard"].split(), run["expected"].split())
        for part in score.evidence["difference"]
        for run in part["runs"]
    ]
    heard = sum(len(said) for said, _ in runs)
    wrong = sum(len(said) for said, meant in runs if said != meant)
    # Each time that it is interrupted, it may be cut off within a word.
    halves = sum(0 < len(said) < len(meant) for said, meant in runs)
    return (wrong - min(halves, len(overlaps(call)))) / heard if heard else 1.0


def _entry(gauged: Gauged, dimension: Dimension) -> dict[str, Any]:
    if math.isnan(gauged.score):
        return {DECLINED: gauged.why}
    score = round(Scale(WORST, BEST).onto(dimension.given, gauged.score), 2)
    marks = {MARKS: [asdict(mark) for mark in gauged.marks]} if gauged.marks else {}
    return {"score": score, "justification": gauged.why, **marks}
