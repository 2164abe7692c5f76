"""An agent that takes its turns badly. The target's channel is the agent's side."""

import math
from typing import NamedTuple

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import Samples
from voxcheck.audio.speech import find_speech, joined
from voxcheck.faults.fault import Fault, NotApplicable, Struck, Target

_PAUSE = 0.5
_LEAST_WAIT = 4.0
"""Seconds that a caller waits for an answer before speaking again."""
_LEAD = 0.25
"""Seconds that the caller speaks alone, or it would be the caller who interrupts."""
_CHORDS = ((0, 4, 7, 12), (-3, 0, 4, 9), (-7, -3, 0, 5), (-5, -1, 2, 7))
_NOTE_SECONDS = 0.25


class _Exchange(NamedTuple):
    """The samples at which a caller's turn, and the agent's answer to it, start and end."""

    asked: int
    finished: int
    answered: int
    ended: int


def sides_speech(target: Target, pause: float) -> list[list[tuple[int, int]]]:
    """The samples at which each utterance starts and ends: the target's, then the other side's."""
    other = Clip(target.audio[:, int(target.channel == 0)], target.rate)
    return [
        [(round(a * target.rate), round(b * target.rate)) for a, b in joined(side.spans, pause)]
        for side in find_speech(target.clip, other)
    ]


def _exchanges(target: Target, share: float = 1) -> list[_Exchange]:
    """A share of them, the last first, so that an edit moves none that is still to come."""
    agent, caller = sides_speech(target, _PAUSE)
    # What the agent talks right through is a backchannel, and needs no answer.
    turns = [(a, b) for a, b in caller if not any(c < a and b < d for c, d in agent)]
    found = []
    for (asked, finished), (again, _) in zip(turns, [*turns[1:], (math.inf, 0)], strict=False):
        replies = [(a, b) for a, b in agent if asked < a < again]
        if replies and replies[0][0] >= finished:
            found.append(_Exchange(asked, finished, replies[0][0], replies[-1][1]))
    if not found:
        raise NotApplicable("the agent answers no turn of the caller's")
    chosen = target.rng.permutation(len(found))[: math.ceil(share * len(found))]
    return [found[n] for n in sorted(chosen, reverse=True)]


def _slow_answer(target: Target, seconds: float) -> Struck:
    for each in _exchanges(target):
        middle = (each.finished + each.answered) // 2
        struck = target.replace(middle, middle, target.background(round(seconds * target.rate)))
    return struck


def _no_answer(target: Target, share: float) -> Struck:
    for each in _exchanges(target, share):
        middle = (each.finished + each.answered) // 2
        answer = target.voice[middle : each.ended]
        answer[:] = target.background(len(answer))[:, target.channel]
        struck = target.replace(middle, middle, target.background(round(_LEAST_WAIT * target.rate)))
    return struck


def _talk_over(target: Target, seconds: float) -> Struck:
    struck, size = None, round(seconds * target.rate)
    for each in _exchanges(target):
        if min(each.finished - each.asked - _LEAD * target.rate, each.ended - each.answered) > size:
            both = target.audio[each.finished - size : each.finished].copy()
            both[:, target.channel] = target.voice[each.answered : each.answered + size]
            both[: target.hop, target.channel] *= np.linspace(0, 1, len(both[: target.hop]))
            struck = target.replace(each.finished - size, each.answered + size, both)
    if struck is None:
        raise NotApplicable("the caller's turns are too short to talk over")
    return struck


def _hold_music(target: Target, share: float) -> Struck:
    for each in _exchanges(target, share):
        answer = target.voice[each.answered : each.ended]
        music = _music(len(answer), target.rate)
        answer[:] = target.faded(music * (answer.std() / music.std()))
    return each.answered, each.ended


def _music(length: int, rate: int) -> Samples:
    """Broken chords on a plucked string, over a held bass."""
    times = np.arange(length) / rate
    notes = (times / _NOTE_SECONDS).astype(int) % np.size(_CHORDS)
    since, steps = times % _NOTE_SECONDS, np.ravel(_CHORDS)
    hertz = 392 * 2 ** (steps[notes] / 12)
    shape = np.sin(np.pi * since / _NOTE_SECONDS) ** 0.3 * np.exp(-4 * since)
    string = sum(np.sin(2 * np.pi * n * hertz * since) / n**2 for n in (1, 2, 3))
    bass = np.sin(2 * np.pi * np.cumsum(196 * 2 ** (steps[notes // 4 * 4] / 12)) / rate)
    return np.asarray(shape * string + bass / 2, np.float32)


FAULTS = (
    Fault(
        name="slow_answer", strike=_slow_answer, wording="answers {:g} s later",
        unit="seconds", mildest=0.05, worst=30, usual=2, ladder=(0.3, 1, 2, 4), needs="call",
    ),
    Fault(
        name="no_answer", strike=_no_answer, wording="{:.0%} of answers missing",
        unit="share of answers", mildest=0.01, worst=1, usual=0.5, ladder=(0.5, 1), needs="call",
    ),
    Fault(
        name="talk_over", strike=_talk_over, wording="answers {:g} s before the caller ends",
        unit="seconds", mildest=0.05, worst=10, usual=0.8, ladder=(0.3, 0.8, 1.5), needs="call",
    ),
    Fault(
        name="hold_music", strike=_hold_music, wording="music for {:.0%} of answers",
        unit="share of answers", mildest=0.01, worst=1, usual=1, ladder=(0.5, 1), needs="call",
    ),
)  # fmt: skip
