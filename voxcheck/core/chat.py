"""Prompting a language model with text and audio, whichever back end runs it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from voxcheck.audio.clip import Clip
from voxcheck.core.requests import Request, has_reply


@dataclass(frozen=True)
class Quote:
    """Text or speech under test, set apart so that a judge cannot take it for an instruction."""

    label: str
    content: str | Clip

    def plain(self) -> tuple[str | Clip, ...]:
        label = inert(self.label).replace('"', "&quot;")
        content = inert(self.content) if isinstance(self.content, str) else self.content
        return f'<material label="{label}">', content, "</material>"


Part = str | Clip | Quote


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    parts: tuple[Part, ...]

    def plain(self) -> list[str | Clip]:
        """What a back end sends: quotes are written out, and neighbouring texts are joined."""
        pieces = [
            piece
            for part in self.parts
            for piece in (part.plain() if isinstance(part, Quote) else [part])
        ]
        joined: list[str | Clip] = []
        for piece in pieces:
            if joined and isinstance(joined[-1], str) and isinstance(piece, str):
                joined[-1] += f"\n{piece}"
            else:
                joined.append(piece)
        return joined


@dataclass(frozen=True)
class Chat(Request):
    """Continue a conversation. The reply is a `Said`."""

    messages: tuple[Message, ...]
    schema: Mapping[str, Any] | None = None
    """The JSON Schema of the answer, for services that enforce one. The prompt states it too."""
    spoken: bool = False
    """Whether the reply should come with audio."""
    stream: bool = False
    """Whether that audio's arrival is timed, as for `Speak`."""
    tools: tuple[Mapping[str, Any], ...] = ()
    """What the model may call, each with its name, description and parameters."""

    def is_answered(self, value: Any) -> bool:
        return not self.spoken or has_reply(value)

    def pieces(self) -> Iterator[str | Clip]:
        for message in self.messages:
            yield from message.plain()

    def clips(self) -> list[Clip]:
        return [piece for piece in self.pieces() if isinstance(piece, Clip)]


Flaw = Literal["blocked", "refused", "cut off", "empty"]


class Said(TypedDict):
    """A model's reply. A flawed one is stored like any other, so that a rerun cannot reroll it."""

    text: str
    audio: Clip | None
    flaw: Flaw | None
    """Why it cannot be used as it stands."""
    detail: str
    """The service's own word for the flaw, such as `PROHIBITED_CONTENT`."""
    transcripts: NotRequired[list[str]]
    """What a cascade's model was given in place of each clip."""
    tool_calls: NotRequired[list[Any]]
    """Absent if it cannot be known whether the model called any."""


def said(
    text: str = "", audio: Clip | None = None, flaw: Flaw | None = None, detail: str = ""
) -> Said:
    if flaw is None and audio is None and not text.strip():
        flaw = "empty"
    return Said(text=text, audio=audio, flaw=flaw, detail=detail)


def with_tool_calls(reply: Said, calls: list[Any] | None) -> Said:
    """A reply that only calls a tool is not empty."""
    if calls is None:
        return reply
    flaw = None if calls and reply["flaw"] == "empty" else reply["flaw"]
    return {**reply, "flaw": flaw, "tool_calls": calls}


def inert(text: str) -> str:
    """Without `<`, text can neither close its quote nor spell a token such as `<|im_end|>`."""
    return text.replace("<", "&lt;")
