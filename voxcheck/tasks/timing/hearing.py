"""A call's speech, and the ringing and music that are none."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voxcheck.audio.activity import SILENCE_DB
from voxcheck.audio.bands import Powers, level
from voxcheck.audio.clip import Clip
from voxcheck.audio.speech import (
    SidePower,
    Span,
    Speech,
    by_energy,
    frame_at,
    joined,
    side_powers,
    spans_of,
)
from voxcheck.audio.tones import MUSIC, LineSound, call_tones, is_music
from voxcheck.audio.vad import by_vad
from voxcheck.core.call import AGENT, CALLER, Call

_MUSIC_DB = 30
"""So far below the call's loudest speech, music is not what the caller is left listening to."""
_OVER_MUSIC_DB = 5
_REST, _SHORTEST_WORD, _FIRST_NOTES, _TOUCH = 0.5, 0.1, 1.0, 0.05


@dataclass(frozen=True)
class Heard:
    agent: Speech
    caller: Speech
    sounds: list[LineSound]
    """On the agent's side."""


def hear(call: Call, neural: bool) -> Heard:
    clips = call.side(AGENT), call.side(CALLER)
    sides, loudest = side_powers(*clips)
    agent, caller = (by_energy(side, loudest) for side in sides)
    if neural:
        # A side with sound and no voice at all is a test signal, or drowned. It is still timed.
        voices = by_vad(clips[1], sides[1], sides[0])
        caller = voices if voices.spans else caller
    raw = level(sides[0].power.sum(axis=1))
    bursts = joined(spans_of(raw > max(loudest - 20, SILENCE_DB)), 0.05)
    sounds = list(call_tones(clips[0], bursts, caller.spans))
    if neural:
        voices = _without(by_vad(clips[0], sides[0], sides[1]), sounds)
        sounds += _music(clips[0], sides[0], loudest, voices.spans, sounds)
        agent = voices if voices.spans or sounds else agent
    return Heard(_without(agent, sounds), caller, sorted(sounds, key=lambda sound: sound.start))


def _music(
    clip: Clip, side: SidePower, loudest: float, voices: Sequence[Span], tones: Sequence[LineSound]
) -> list[LineSound]:
    levels = level(side.power.sum(axis=1))
    known = [*voices, *(Span(tone.start, tone.end) for tone in tones)]

    def within(span: Span) -> Powers:
        return levels[frame_at(span.start) : frame_at(span.end)]

    least = max(loudest - _MUSIC_DB, SILENCE_DB)
    parts = (
        part for run in joined(spans_of(levels > least), _REST) for part in _outside(run, known)
    )
    music = [part for part in parts if np.median(within(part)) > least and is_music(clip, part)]
    # The first notes can pass for a voice, and so can a singer. An announcement is louder.
    for voice in voices:
        beside = [m for m in music if m.start - _TOUCH < voice.end and voice.start < m.end + _TOUCH]
        if len(beside) == 2 or (beside and voice.seconds <= _FIRST_NOTES):
            theirs = max(float(np.percentile(within(each), 90)) for each in beside)
            music += [voice] * bool(np.percentile(within(voice), 90) < theirs + _OVER_MUSIC_DB)
    return [LineSound(MUSIC, *span) for span in joined(music, _REST)]


def _without(speech: Speech, sounds: Sequence[LineSound]) -> Speech:
    taken = [Span(sound.start, sound.end) for sound in sounds]
    spans = [part for span in speech.spans for part in _outside(span, taken)]
    return Speech(spans, speech.syllables)


def _outside(span: Span, taken: Sequence[Span]) -> list[Span]:
    within = sorted(each for each in taken if each.start < span.end and span.start < each.end)
    if not within:
        return [span]
    starts, ends = [span.start, *(e.end for e in within)], [*(e.start for e in within), span.end]
    return [Span(a, b) for a, b in zip(starts, ends, strict=True) if b - a > _SHORTEST_WORD]
