"""The judge that measures pace, pitch and silences. It holds them against no limit."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.audio.speech import Span
from voxcheck.core.backend import Calls
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.core.case import Case
from voxcheck.core.task import Judge
from voxcheck.tasks.prosody.pace import CLOSURE, speaking_rate
from voxcheck.tasks.prosody.sample_rate import playback_speed
from voxcheck.tasks.prosody.voice import SpokenFrames
from voxcheck.tasks.shared.turns import judged_audio

_RECIPE = 1
"""Raise it with any change that moves a measure, so that older baselines are judged again."""
_RANGE_PERCENTILES = (10, 90)
_SENTENCE = 0.8
"""Seconds of unbroken speech."""


class Acoustics(Judge):
    """`acoustics`. It needs no model."""

    built_in_method = True

    def method(self, task: Any) -> Any:
        return _RECIPE

    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        return await calls.compute(measure, case)


def measure(case: Case) -> list[dict[str, Any]]:
    """The measures of each judged turn, or of the judged side of a call."""
    if case.call is not None:
        return [_of_call(case.call, case.role or AGENT)]
    return [_of_turn(clip, case.turns[n - 1].text) for n, clip in judged_audio(case).items()]


def _of_turn(clip: Clip, text: str | None) -> dict[str, Any]:
    frames = SpokenFrames.of(clip)
    spans, seconds = frames.spans, round(clip.seconds, 2)
    return {
        **_of_voice(frames, text),
        # Without speech, every silence is as long as the clip.
        **_longest(_gaps(spans) if spans else [Span(0, seconds)]),
        "leading_silence": spans[0].start if spans else seconds,
        "trailing_silence": round(max(seconds - spans[-1].end, 0), 2) if spans else seconds,
        "seconds": seconds,
    }


def _of_call(call: Call, role: str) -> dict[str, Any]:
    """When a side starts and stops is up to both speakers, so it has no silence at either end."""
    frames = SpokenFrames.of(call.side(role), call.speech[role])
    others = call.speech[CALLER if role == AGENT else AGENT]
    starts, ends = [span.start for span in others], [span.end for span in others]
    gaps = _gaps(frames.spans)
    unanswered = [g for g in gaps if bisect_left(starts, g.end) == bisect_left(ends, g.start)]
    voice = _of_voice(frames, call.text if role == AGENT else None)
    # A side that only listens says "mm-hm", which has neither syllables nor formants to go by.
    if voice["pitch"] and all(span.seconds < _SENTENCE for span in call.speech[role]):
        voice |= {"speaking_rate": None, "defect": "none"}
    return {
        **voice,
        **_longest(unanswered),
        "leading_silence": None,
        "trailing_silence": None,
        "seconds": round(call.side(role).seconds, 2),
    }


def _of_voice(frames: SpokenFrames, text: str | None) -> dict[str, Any]:
    spans = frames.spans
    seconds = sum(s.seconds for s in spans) + sum(min(g.seconds, CLOSURE) for g in _gaps(spans))
    pace = {
        "speaking_rate": round(speaking_rate(frames, seconds, text), 3) if spans else None,
        "speech_seconds": round(seconds, 2),
    }
    if not len(hertz := frames.hertz[frames.hertz > 0]):
        return {**pace, "pitch": None, "pitch_range": None, "defect": "no_voice"}
    low, high = np.percentile(12 * np.log2(hertz), _RANGE_PERCENTILES)
    return {
        **pace,
        "pitch": round(float(np.median(hertz)), 1),
        "pitch_range": round(float(high - low), 2),
        "defect": {0.5: "half_rate", 2: "double_rate"}.get(playback_speed(frames), "none"),
    }


def _gaps(spans: Sequence[Span]) -> list[Span]:
    return [Span(before.end, after.start) for before, after in pairwise(spans)]


def _longest(pauses: Sequence[Span]) -> dict[str, float]:
    pause = max(pauses, key=lambda pause: pause.seconds, default=Span(0, 0))
    return {"longest_pause": round(pause.seconds, 2), "pause_start": pause.start}
