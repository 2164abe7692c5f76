"""A recorded call: an agent and a caller, each on a side of their own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.audio.sides import copy_gain, is_empty
from voxcheck.audio.speech import Span, Speech, find_speech
from voxcheck.core.errors import InputError, Unscored
from voxcheck.core.timeline import CallEvent
from voxcheck.faults.channel import Channel

AGENT, CALLER = ROLES = ("agent", "caller")

_FAINT_COPY_DB = 9
"""A copy this much quieter is bleed on an empty side, and not duplicated mono."""


@dataclass(frozen=True, kw_only=True)
class Call:
    """A recorded call: one file with `agent_channel`, or separate `agent` and `caller` files.

    Times count from whichever recording starts first. No audio is read until it is needed.
    """

    audio: Clip | None = None
    """A recording of both sides."""
    agent_channel: int | None = None
    """The agent's channel in `audio`, from 0."""
    caller_channel: int | None = None
    """Needed only if `audio` has more than two channels."""
    agent: Clip | None = None
    """The agent's side as a file of its own."""
    caller: Clip | None = None
    """The caller's side as a file of its own."""
    offset: float = 0.0
    """How many seconds after the caller's file the agent's starts; below 0 if it starts first."""
    text: str | None = None
    """The script of all that the agent says."""
    timeline: tuple[CallEvent, ...] = ()
    """The steps, transcripts and tool calls of a live call, in order of time."""
    log: str | None = None
    """What the agent printed during a live call, if the suite started the agent."""

    def __post_init__(self) -> None:
        one_file = self.audio is not None, self.agent_channel is not None
        two_files = self.agent is not None, self.caller is not None
        if sorted([one_file, two_files]) != [(False, False), (True, True)]:
            raise InputError(
                "a call has either audio with agent_channel, or an agent and a caller file"
            )
        if self.caller_channel is not None and self.caller_channel == self.agent_channel:
            raise InputError(
                f"agent_channel and caller_channel are both {self.agent_channel}. Change one"
            )
        if self.offset and self.audio is not None:
            raise InputError("the channels of one file share a clock. Remove the offset")

    def clips(self) -> Iterator[tuple[str, Clip]]:
        """The recordings as they were given, each with its name."""
        named = {"the call": self.audio, "the agent's side": self.agent}
        named["the caller's side"] = self.caller
        return ((name, clip) for name, clip in named.items() if clip is not None)

    def events(self, *kinds: str) -> list[CallEvent]:
        return [event for event in self.timeline if event.kind in kinds]

    @property
    def line(self) -> dict[str, Any]:
        """Of a live call: `lag` and `rig_error` in seconds, and whether it `sees_tools`."""
        return {name: each for e in self.events("connected") for name, each in e.data.items()}

    def channel(self, role: str) -> int:
        """A side's number in marks. Of two files, the agent's is 0."""
        agent = self.agent_channel or 0
        caller = int(agent == 0) if self.caller_channel is None else self.caller_channel
        return {AGENT: agent, CALLER: caller}[role]

    def side(self, role: str) -> Clip:
        """One speaker in mono, from 0 s on the call's clock. It is read only when it is used."""
        if self.audio is not None:
            return self.audio.excerpt(channel=self.channel(role))
        clip, late = {AGENT: (self.agent, self.offset), CALLER: (self.caller, -self.offset)}[role]
        assert clip is not None
        return clip.excerpt(start=-late if late > 0 else 0.0)

    @property
    def seconds(self) -> float:
        return max(self.side(role).seconds for role in ROLES)

    def stereo(self) -> Clip:
        """Both sides in memory, in the order of their channels."""
        sides = [self.side(role) for role in sorted(ROLES, key=self.channel)]
        rate = max(side.rate for side in sides)
        voices = [side.mono(rate) for side in sides]
        both = np.zeros((max(map(len, voices)), 2), np.float32)
        for channel, voice in enumerate(voices):
            both[: len(voice), channel] = voice
        return Clip(both, rate)

    @property
    def speech(self) -> dict[str, list[Span]]:
        """When each role speaks, in seconds on the call's clock."""
        return {role: found.spans for role, found in self._speech.items()}

    @property
    def speaking_rates(self) -> dict[str, float]:
        """Syllables in a second of speech, for each role that says enough to tell."""
        return {role: found.rate for role, found in self._speech.items() if found.rate}

    @cached_property
    def empty(self) -> list[str]:
        """The roles whose sides hold nothing that could be heard, or only the other's bleed."""
        if self._copy_gain is not None and abs(self._copy_gain) >= _FAINT_COPY_DB:
            return [AGENT if self._copy_gain > 0 else CALLER]
        return [role for role in ROLES if is_empty(self.side(role))]

    def check(self) -> None:
        """Raise `Unscored` unless the recording has two sides that can be told apart."""
        if self._fault:
            raise Unscored(self._fault)

    @cached_property
    def _fault(self) -> str | None:
        remedy = "Record the agent and the caller on a channel or in a file each"
        if self.audio is not None:
            channels = self.audio.channels
            if channels == 1:
                return f"the call is a mono mix, so its speakers cannot be told apart. {remedy}"
            for role in ROLES:
                if self.channel(role) >= channels:
                    return (
                        f"{role}_channel is {self.channel(role)}, but the call has {channels} "
                        "channels. They count from 0"
                    )
            if channels > 2 and self.caller_channel is None:
                return f"the call has {channels} channels. Name the caller's as caller_channel"
        if (
            self.agent
            and self.caller
            and not -self.agent.seconds < self.offset < self.caller.seconds
        ):
            return (
                f"with an offset of {self.offset:g} s, one side ends before the other starts. "
                "Give the offset in seconds"
            )
        if self._copy_gain is not None and not self.empty:
            return f"both sides hold the same audio, so the call is duplicated mono. {remedy}"
        return None

    @cached_property
    def _copy_gain(self) -> float | None:
        # One file given twice is a copy whatever the offset.
        in_step = replace(self, offset=0.0)
        return copy_gain(in_step.side(AGENT), in_step.side(CALLER))

    @cached_property
    def _speech(self) -> dict[str, Speech]:
        return dict(zip(ROLES, find_speech(self.side(AGENT), self.side(CALLER)), strict=True))


@dataclass(frozen=True, kw_only=True)
class PlannedCall(Call):
    """A live call before it is placed. Tasks check it at collection as they check a recording."""

    script: Any = None
    """What the caller will do, as the mode has read it."""
    channels: tuple[Channel, ...] = ()
    """What the caller will go through."""

    def __post_init__(self) -> None:
        pass

    def side(self, role: str) -> Clip:
        return Clip(np.zeros(160, np.float32), 16000)
