"""The audio of one turn, or of one side of a call, as the `signal` task hears it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.clip import Clip
from voxcheck.audio.loudness import block_powers, loudness
from voxcheck.audio.speech import Span, find_speech
from voxcheck.audio.track import Track
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.core.case import Case
from voxcheck.tasks.signal.channel import ChannelLevels


@dataclass(frozen=True)
class Sound:
    """Every channel of `clip` is judged. Of a `call`, it is the whole side of `role`."""

    turn: int | None
    clip: Clip
    text: str | None = None
    call: Call | None = None
    role: str = AGENT

    @cached_property
    def is_call(self) -> bool:
        """Whether its channels are different people, rather than one voice in stereo."""
        if self.call is not None or self.clip.channels == 1:
            return self.call is not None
        pairs = (block[::4, :2].astype(np.float64) for block in self.clip.blocks())
        (one, shared), (_, other) = np.sum([pair.T @ pair for pair in pairs], axis=0)
        return not abs(shared) > 0.8 * np.sqrt(one * other)

    @cached_property
    def sides(self) -> dict[int, Clip]:
        """The judged channels, by their number."""
        if self.call is not None:
            return {self.call.channel(self.role): self.clip}
        return {number: self.clip.excerpt(channel=number) for number in range(self.clip.channels)}

    @cached_property
    def channels(self) -> dict[int, ChannelLevels]:
        return {
            number: ChannelLevels(Track(side), side.rate) for number, side in self.sides.items()
        }

    @cached_property
    def loudest(self) -> ChannelLevels:
        return max(self.channels.values(), key=lambda channel: channel.loudest)

    @cached_property
    def blocks(self) -> NDArray[np.float64]:
        return block_powers([Track(side) for side in self.sides.values()], self.clip.rate)

    def other_speaker(self, channel: int) -> list[Span]:
        """In a call, when the side opposite this channel speaks."""
        if self.call is not None:
            return self.call.speech[CALLER if self.role == AGENT else AGENT]
        return self._speech[channel == 0]

    @cached_property
    def _speech(self) -> list[list[Span]]:
        return [found.spans for found in find_speech(self.sides[0], self.sides[1])]


def sounds_of(case: Case) -> list[Sound]:
    if (call := case.call) is not None:
        role = case.role or AGENT
        return [Sound(None, call.side(role), call=call, role=role)]
    return [
        Sound(number, turn.audio, turn.text)
        for number, turn in case.judged.items()
        if turn.audio is not None
    ]


def measures(sounds: list[Sound]) -> dict[str, float]:
    """The bandwidth of the narrowest turn, and the loudness of all of them together."""
    return {
        "bandwidth": min(sound.loudest.bandwidth for sound in sounds),
        "loudness": round(loudness(np.concatenate([sound.blocks for sound in sounds])), 2),
    }
