"""How much audio a model takes. Many drop the rest without a word, so it is checked first."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import Field

from voxcheck.core.backend import Backend
from voxcheck.core.chat import Chat, Message
from voxcheck.core.errors import InputError, Unscored
from voxcheck.core.requests import Request

T = TypeVar("T")


@dataclass(frozen=True)
class Limits:
    """The defaults suit a model of which nothing is known: many hear 30 s and say nothing."""

    hears_audio: bool = True
    max_clips: float = math.inf
    max_clip_seconds: float = 30
    system_role: bool = True


DEAF = Limits(hears_audio=False)
UNLIMITED = Limits(max_clip_seconds=math.inf)

# Matched against a model's name or architecture, in lower case and without punctuation.
_FAMILIES = {
    "qwen2audio|gemma3n|gemma4|ultravox": Limits(),
    "qwen25omni": Limits(max_clip_seconds=300),
    "qwen3omni|phi4multimodal": Limits(max_clip_seconds=600),
    "audioflamingo": Limits(max_clips=1, max_clip_seconds=600),
    "musicflamingo": Limits(max_clips=1, max_clip_seconds=1200),
    "voxtral": Limits(max_clip_seconds=600, system_role=False),
    "gpt.*audio|gemini": UNLIMITED,
    "audio|omni|speech|voice": Limits(),
    r"gpt[3-9]|gptoss|^o\d|smollm|llama\d|mistral|deepseek|qwen\d|gemma[23]": DEAF,
}

_WINDOWS = {"qwen2audio|gemma3n|gemma4": 30, "audioflamingo": 600, "musicflamingo": 1200}
"""The seconds at which these families' processors cut a clip, whoever serves them."""


def family_limits(name: str) -> Limits:
    """The limits of the first family that a name belongs to."""
    return _of_family(name, _FAMILIES) or Limits()


def family_window(name: str) -> float | None:
    return _of_family(name, _WINDOWS)


def _of_family(name: str, table: Mapping[str, T]) -> T | None:
    bare = re.sub(r"[^a-z0-9]", "", name.lower().rpartition("/")[2])
    return next((each for family, each in table.items() if re.search(family, bare)), None)


class ChatModel(Backend, ABC):
    """A back end that serves `Chat`. A limit left unset takes what is known of the model."""

    operational = Backend.operational | {"hears_audio", "max_clips", "max_clip_seconds"}

    hears_audio: bool | None = None
    """Whether the model accepts audio. Default: what is known of its family."""
    max_clips: int | None = Field(default=None, ge=1)
    """The most clips that it accepts in one request. Default: what is known of its family."""
    max_clip_seconds: float | None = Field(default=None, gt=0)
    """The longest clip that it accepts. Default: what is known of its family, or else 30."""
    system_role: bool | None = None
    """If false, a system prompt goes at the head of the first user message."""

    @abstractmethod
    def known_limits(self) -> Limits: ...

    def window(self) -> float | None:
        """The seconds at which the model is known to cut a clip, whatever the user says."""
        return None

    @property
    def limits(self) -> Limits:
        known = self.known_limits()
        given = {name: getattr(self, name) for name in vars(known)}
        limits = replace(known, **{name: each for name, each in given.items() if each is not None})
        seconds = min(limits.max_clip_seconds, self.window() or math.inf)
        return replace(limits, max_clip_seconds=seconds)

    def check(self) -> None:
        if not self.name.strip():
            raise InputError(f"{self.label!r} names no model. Write {self.label}:MODEL")

    def admit(self, request: Request) -> None:
        if not isinstance(request, Chat) or not (clips := request.clips()):
            return
        limits = self.limits
        if not limits.hears_audio:
            raise Unscored(
                f"{self.label} does not hear audio. Choose a model that does, or put a transcriber "
                "before it with `cascade`. If it does hear, set hears_audio: true"
            )
        if len(clips) > limits.max_clips:
            raise Unscored(
                f"the prompt holds {len(clips)} clips, and {self.label} takes "
                f"{limits.max_clips:g}. Choose another model, or set max_clips if it takes more"
            )
        if (longest := max(clip.seconds for clip in clips)) > limits.max_clip_seconds:
            is_final = limits.max_clip_seconds == self.window()
            raise Unscored(
                f"a clip lasts {longest:.2f} s, and {self.label} may hear only the first "
                f"{limits.max_clip_seconds:g} s. Use shorter clips or another model"
                + ("" if is_final else ", or set max_clip_seconds if it hears more")
            )

    def messages(self, chat: Chat) -> tuple[Message, ...]:
        """The conversation in the roles that this model knows."""
        first, *rest = chat.messages
        if first.role != "system" or self.limits.system_role:
            return chat.messages
        opening = rest.pop(0).parts if rest and rest[0].role == "user" else ()
        return (Message("user", (*first.parts, *opening)), *rest)
