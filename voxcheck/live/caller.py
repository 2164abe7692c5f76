"""The caller's sound. It is made before the call, so that making it never delays the line."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Annotated, Any

import numpy as np
from pydantic import Field, ValidationInfo, field_validator

from voxcheck.audio.activity import FRAME_SECONDS, frame_levels, is_silent
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.audio.tones import key_tones
from voxcheck.backends import make_backend
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case, Turn
from voxcheck.core.chat import Chat
from voxcheck.core.degrading import channel_label
from voxcheck.core.errors import Unscored, reraised
from voxcheck.core.requests import Speak, Transcribe
from voxcheck.core.settings import Number, Settings, folder_of
from voxcheck.faults.catalogue import moved
from voxcheck.faults.channel import Channel
from voxcheck.live.script import SPOKEN, ScriptStep

Seconds = Annotated[Number, Field(ge=0, le=600)]

_SERVING = {"voice": Speak, "model": Chat, "transcriber": Transcribe}
_WHISPER: Any = "whisper:base"
_SPEECH_RANGE_DB = 35
_MARGIN = 0.05
_EDGE_FRAMES = 10
_BACKGROUND_SECONDS = 4


class Patience(Settings):
    """How long a caller waits, in seconds."""

    greeting: Seconds = 3.0
    """Seconds to wait for the agent to speak first."""
    answer_within: Seconds = 8.0
    """Seconds to wait for an answer, after which the script goes on."""
    turn_gap: Annotated[Seconds, Field(ge=0.3)] = 1.0
    """Seconds of silence that end the agent's turn. Raise it if your agent pauses for longer."""
    longest_turn: Annotated[Seconds, Field(gt=0)] = 45.0
    """An agent that speaks for more seconds than this in one turn has failed."""


class Caller(Patience):
    """A suite's `caller`."""

    voice: Backend | None = None
    """The TTS model for steps that have no `audio`. They are synthesised before the call starts."""
    channel: Any = None
    """Channel conditions applied to the caller's audio. Their noise continues between steps."""
    model: Backend | None = None
    """The chat model that plays the caller in a case that has a `goal` and no script."""
    transcriber: Backend = Field(default=_WHISPER, validate_default=True)
    """The ASR model for a simulated caller. Unless set, the protocol's transcripts come first."""
    max_turns: int = Field(default=10, ge=1, le=100)
    """A simulated caller hangs up after this many turns."""

    @field_validator(*_SERVING, mode="before")
    @classmethod
    def _make(cls, spec: Any, info: ValidationInfo) -> Any:
        if isinstance(spec, Backend | None):
            return spec
        return make_backend(spec, _SERVING[str(info.field_name)], folder_of(info))

    @field_validator("channel")
    @classmethod
    def _read_channel(cls, stated: Any) -> Any:
        return channel_label(Channel.parse(stated))

    @property
    def patience(self) -> Patience:
        return Patience(**{name: getattr(self, name) for name in Patience.model_fields})

    async def sounded(
        self, case: Case, steps: Sequence[ScriptStep], channels: Sequence[Channel], calls: Calls
    ) -> tuple[tuple[ScriptStep, ...], Clip | None]:
        """The steps as the agent will hear them, and the background that it hears between them."""
        channels = [each for each in (Channel.parse(self.channel), *channels) if each]
        steps = await asyncio.gather(
            *(self._voiced(case, number, step, calls) for number, step in enumerate(steps, 1))
        )
        with reraised(AudioError, Unscored):
            return await asyncio.to_thread(_through, steps, channels)

    async def _voiced(self, case: Case, number: int, step: ScriptStep, calls: Calls) -> ScriptStep:
        if step.kind not in SPOKEN or step.audio is not None:
            return step
        assert self.voice is not None
        turn = Case(f"{case.id}, step {number}", (Turn(text=step.text),), case.reference)
        turn = turn.with_tags(**case.without(["script", "call_id"]).tags)  # such as `voice`
        try:
            return replace(step, audio=(await calls.ask(self.voice, Speak(turn, 1))).value)
        except Unscored as error:  # never a crash, since the voice is not what is under test
            raise Unscored(f"the caller's voice {self.voice.label}: {error}") from None


def _through(
    steps: Sequence[ScriptStep], channels: Sequence[Channel]
) -> tuple[tuple[ScriptStep, ...], Clip | None]:
    steps = [_trimmed(number, step) for number, step in enumerate(steps, 1)]
    spoken = [step.audio for step in steps if step.kind in SPOKEN and step.audio]
    if not (channels and spoken):
        return tuple(steps), None
    # Noise is as loud as it is beside this caller's speech, and goes on when the speech stops.
    speech = max(spoken, key=lambda clip: clip.seconds)
    padded = Clip(np.pad(speech.samples, (0, 2 * _BACKGROUND_SECONDS * speech.rate)), speech.rate)
    around = reduce(lambda clip, channel: channel.apply(clip), channels, padded)
    background = Clip(around.samples[-_BACKGROUND_SECONDS * around.rate :], around.rate)
    for channel in channels:
        steps = _degraded(steps, channel)
    return tuple(steps), background


def _degraded(steps: Sequence[ScriptStep], channel: Channel) -> list[ScriptStep]:
    heard, missed = [], []
    for step in steps:
        if step.kind in SPOKEN and step.audio and step.speech:
            audio = channel.apply(step.audio)
            start, end = (moved(time, audio.edits) for time in step.speech)
            step = replace(step, audio=Clip(audio.samples, audio.rate), speech=(start, end))
            missed.append(audio.reasons)
        heard.append(step)
    for name, why in missed[0].items():
        if all(name in reasons for reasons in missed):
            raise Unscored(f"{name} does not apply to the caller: {why}. Choose another condition")
    return heard


def _trimmed(number: int, step: ScriptStep) -> ScriptStep:
    """Without the silence around it, so that `after` counts to its first sound."""
    if step.kind == "press":
        tones = key_tones(step.text or "")
        return replace(step, audio=tones, speech=(0, tones.seconds))
    if step.audio is None:
        return step
    if is_silent(step.audio):
        raise Unscored(f"the caller's audio for step {number} is silent")
    samples, rate = step.audio.mono(), step.audio.rate
    levels = frame_levels(samples, rate)
    loud = np.percentile(levels, 98)
    # A recording's steady margins are its room's noise, and no part of the speech.
    edges = (levels[:_EDGE_FRAMES], levels[-_EDGE_FRAMES:])
    noise = [edge.mean() + 6 for edge in edges if edge.std() < 3 and edge.mean() < loud - 15]
    sounding = np.flatnonzero(levels > max([loud - _SPEECH_RANGE_DB, *noise]))
    size = round(rate * FRAME_SECONDS)
    first, last = int(sounding[0]) * size, int(sounding[-1] + 1) * size
    start = max(first - round(_MARGIN * rate), 0)
    audio = Clip(samples[start : last + round(_MARGIN * rate)], rate)
    return replace(step, audio=audio, speech=((first - start) / rate, (last - start) / rate))
