"""The ways to put a turn into another voice."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from voxcheck.audio.pitch import median_pitch, shift_voice
from voxcheck.backends import split_spec
from voxcheck.backends.function import Function
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import Crash, InputError, unknown
from voxcheck.core.requests import Speak
from voxcheck.tools.speaker.corpus import Utterance

_SHIFTS = {"S2": ((7, 12), 1.2), "S3": ((3, 4), 1.1)}
"""The range of the change of pitch in semitones, and the factor for the formants. A similar
speaker has much the same pitch, so without a least change S3 would be no other voice at all."""


class Converter(Protocol):
    label: str

    async def __call__(
        self, turn: Utterance, stand_in: Sequence[Utterance], scenario: str
    ) -> Utterance:
        """The turn in the voice that the recordings `stand_in` have."""
        ...


def make_converter(spec: Any, calls: Calls) -> Converter:
    kind, settings = split_spec(spec)
    if kind == "python":
        function = _Conversion.parse(settings, Path.cwd())
        function.check()
        return UsersConverter(function, calls)
    ready: dict[str, Converter] = {each.label: each for each in (OtherClip(), PitchShift())}
    if kind not in ready:
        raise InputError(unknown("converter", kind, [*ready, "python:MODULE:FUNCTION"]))
    if settings:
        raise InputError(f"the converter {kind} has no settings. Write only its name")
    return ready[kind]


class OtherClip:
    """A real recording of the stand-in, about as long as the turn. The words change with it."""

    label = "speaker"

    async def __call__(
        self, turn: Utterance, stand_in: Sequence[Utterance], scenario: str
    ) -> Utterance:
        return min(stand_in, key=lambda each: abs(each.audio.seconds - turn.audio.seconds))


class PitchShift:
    """Moves pitch and formants towards the stand-in's. Words and timing stay."""

    label = "pitch"

    async def __call__(
        self, turn: Utterance, stand_in: Sequence[Utterance], scenario: str
    ) -> Utterance:
        own, other = median_pitch(turn.audio), median_pitch(*(each.audio for each in stand_in[:3]))
        semitones = 12 * np.log2(other / own) if own and other else 0.0
        upwards = stand_in[0].gender == "F" if scenario == "S2" else semitones > 0
        sign, (limits, formants) = 1 if upwards else -1, _SHIFTS[scenario]
        pitch = 2 ** (sign * float(np.clip(sign * semitones, *limits)) / 12)
        return replace(turn, clip=shift_voice(turn.audio, pitch, formants**sign))


class _Conversion(Function):
    """A user's function that takes a turn's audio first, where a synthesiser takes its text."""

    def _call(self, first: Any, case: Case, **more: Any) -> Any:
        return super()._call(case.turns[0].audio, case, target=case.reference, text=first)


class UsersConverter:
    def __init__(self, function: Function, calls: Calls) -> None:
        self.label, self._function, self._calls = function.label, function, calls

    async def __call__(
        self, turn: Utterance, stand_in: Sequence[Utterance], scenario: str
    ) -> Utterance:
        target = max(stand_in, key=lambda each: each.audio.seconds).audio
        source = Turn(text=turn.text, audio=turn.audio)
        case = Case("conversion", (source,), reference=target, tags={"scenario": scenario})
        try:
            made = (await self._calls.ask(self._function, Speak(case, 1))).value
        except Crash as error:
            raise InputError(f"{self.label} failed on {turn.audio.path}: {error}") from None
        if made in (turn.audio, target):
            raise InputError(f"{self.label} returned audio that it was given. Return a conversion")
        return replace(turn, clip=made)
