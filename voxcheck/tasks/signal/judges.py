"""The detectors as a judge, alone or with the search for cuts and overdubs."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from voxcheck.audio.loudness import loudness
from voxcheck.audio.track import Track
from voxcheck.backends.ctc import CTC
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.metric import Metric
from voxcheck.core.requests import Align
from voxcheck.core.settings import Number
from voxcheck.core.task import BackendJudge, Judge
from voxcheck.tasks.signal import detectors
from voxcheck.tasks.signal.detectors import Thresholds
from voxcheck.tasks.signal.findings import Finding
from voxcheck.tasks.signal.metrics import needs_splices
from voxcheck.tasks.signal.sound import Sound, measures, sounds_of
from voxcheck.tasks.signal.splices import Word, find_splices, fitted

_RECIPE = 2
"""Raise it with any change that moves a finding, so that older baselines are judged again."""


class Detectors(Judge):
    """`detectors`. It searches for cuts and overdubs only if a gate depends on them."""

    built_in_method = True

    def for_gates(self, gated: Sequence[tuple[Metric, Sequence[Case]]]) -> Judge:
        searches = any(needs_splices(metric, cases) for metric, cases in gated)
        return SpliceSearch(backend=CTC()) if searches else self

    def method(self, task: Thresholds) -> Any:
        return _RECIPE

    async def answer(self, case: Case, task: Thresholds, calls: Calls) -> Any:
        return await calls.compute(detect, case, task)


class SpliceSearch(BackendJudge):
    """The detectors and the search. The back end is asked only about turns that have a script."""

    asks = Align
    built_in_method = True

    splice_margin: Number = 0.0
    """Added to the threshold, in log odds. Above 0 there are fewer finds and false alarms."""

    def method(self, task: Thresholds) -> Any:
        return [_RECIPE, fitted().thresholds]

    async def answer(self, case: Case, task: Thresholds, calls: Calls) -> Any:
        answer = await calls.compute(detect, case, task)
        sounds = sounds_of(case)
        seconds = sum(sound.clip.seconds * len(sound.sides) for sound in sounds)
        for sound in sounds:
            words = None
            if sound.text and not sound.is_call:
                reply = await calls.ask(self.backend, Align(sound.clip, sound.text))
                words = reply.value["words"]
            found = await calls.compute(_search, sound, words, seconds, self.splice_margin)
            answer["findings"] += found
        return {**answer, "searched_for_splices": True}


def _search(sound: Sound, words: list[Word] | None, seconds: float, margin: float) -> list[Any]:
    return [
        _plain(finding, sound, number)
        for number, side in sound.sides.items()
        for finding in find_splices(Track(side), side.rate, words, seconds, margin)
    ]


def detect(case: Case, limits: Thresholds) -> dict[str, Any]:
    sounds = sounds_of(case)
    return {
        "findings": [
            _plain(finding, sound, channel)
            for sound in sounds
            for channel, finding in _findings(sound, limits)
        ],
        **measures(sounds),
        "searched_for_splices": False,
    }


def _findings(sound: Sound, limits: Thresholds) -> Iterator[tuple[int, Finding]]:
    """Each with its channel. What concerns the whole turn is put down to the loudest."""
    channels, loudest = sound.channels, sound.loudest
    main = next(number for number, channel in channels.items() if channel is loudest)
    for finding in detectors.level(loudness(sound.blocks), list(channels.values()), limits):
        if finding.defect == "silence":
            yield main, finding
            return
        # A call's level is its recorder's choice, so only a team's own range is held against it.
        if limits.has_own_range or not sound.is_call:
            yield main, finding
    # A call ends when someone hangs up, and lasts as long as both sides make it.
    one_side = not (sound.is_call or sound.text) and detectors.takes_turns(loudest)
    if not (sound.is_call or one_side):
        ending = list(detectors.cut_off(loudest, limits))
        if sound.text:
            ending += detectors.length(loudest.seconds, sound.text, limits)
        yield from ((main, finding) for finding in ending)
    for number, channel in channels.items():
        if channel.loudest > loudest.loudest - 40:
            holes = list(detectors.dead_air(channel, limits, one_side=one_side))
            # To find the other side's speech takes another pass, which most calls do not need.
            if holes and sound.is_call:
                holes = list(detectors.dead_air(channel, limits, sound.other_speaker(number)))
            found = [
                *detectors.clipping(channel, limits),
                *detectors.wrap_around(channel),
                *detectors.clicks(channel, loudest.loud),
                *holes,
                *detectors.noise(channel, limits, loudest.loudest),
                *detectors.round_trip(channel),
            ]
            yield from ((number, finding) for finding in found)


def _plain(finding: Finding, sound: Sound, channel: int) -> dict[str, Any]:
    placed = asdict(replace(finding, turn=sound.turn, channel=channel))
    return {
        key: round(float(value), 4) if key in ("start", "end") else value
        for key, value in placed.items()
        if value is not None
    }
