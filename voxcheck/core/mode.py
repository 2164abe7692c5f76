"""How the model under test is run. It runs once for each case, however many tasks judge it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case
from voxcheck.core.degrading import degraded
from voxcheck.core.errors import InputError
from voxcheck.core.registry import load_registered, registered
from voxcheck.core.settings import Settings
from voxcheck.faults.channel import Channel

_KINDS_OF_MODEL = {"tts": "speak", "asr": "transcribe", "stt": "transcribe", "agent": "call"}


class Mode(Settings, ABC):
    """Subclass, add settings as fields, and register under the `voxcheck.modes` entry point."""

    name: ClassVar[str]
    asks: ClassVar[tuple[type, ...]]
    """The kinds of request that it can work with. A model must serve one of them."""
    makes_audio: ClassVar[bool] = True
    degrades_input: ClassVar[bool] = False
    """Whether a `channel` comes before the model rather than after it."""

    stream: bool | None = None
    """Whether to ask a hosted model for streamed audio. Default: if a gate times the stream."""

    def prepare(self, case: Case) -> Case:
        """The case as tasks see it before the model has run, or an InputError. Reads no audio."""
        return case

    def degrade(self, case: Case, channel: Channel) -> Case:
        """What the model is given, if a channel comes before it."""
        return degraded(case, channel)

    @abstractmethod
    def check(self, model: Backend, cases: Sequence[Case]) -> None:
        """Raise an InputError, at collection, if this model cannot be tested on these cases."""

    @abstractmethod
    async def produce(self, case: Case, model: Backend, calls: Calls) -> Case:
        """The finished case. Raises `Crash` if the model made nothing.

        It may hold more than was asked for: other turns, a recorded call, or events in new tags.
        """

    def merge(self, case: Case, finished: Case) -> Case:
        """The finished case for one task, whose own reading of it is `case`."""
        return replace(finished, tags=case.tags)

    def audio_seconds(self, given: Case, finished: Case) -> float:
        """How much speech the model worked on, for the real-time factor."""
        old = {id(clip) for _, clip in given.clips()}
        return sum(clip.seconds for _, clip in finished.clips() if id(clip) not in old)

    @classmethod
    def suits(cls, model: Backend) -> bool:
        return any(kind in model.serves for kind in cls.asks)


def mode_class(name: str) -> type[Mode]:
    if name in _KINDS_OF_MODEL and name not in registered("modes"):
        raise InputError(f"unknown mode {name!r}. Did you mean {_KINDS_OF_MODEL[name]!r}?")
    return load_registered("modes", "mode", name, Mode)  # type: ignore[type-abstract]
