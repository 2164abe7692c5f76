"""A case is a dialogue, with whatever else is known about it."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

from voxcheck.audio.clip import Clip
from voxcheck.core.call import AGENT, ROLES, Call
from voxcheck.core.errors import blamed


@dataclass(frozen=True, kw_only=True, slots=True)
class Turn:
    """What one speaker says. A TTS model gives audio to a turn that has only text."""

    role: str | None = None
    """Who speaks, such as `agent` or `caller`."""
    text: str | None = None
    """The script, or what was said."""
    audio: Clip | None = None
    """The speech."""
    start: float | None = None
    """In a call, the second at which it starts."""
    end: float | None = None
    """In a call, the second at which it ends."""
    brief: bool = False
    """Whether it was cut from a call with too little speech to judge, as "mm-hm" has."""


@dataclass(frozen=True)
class Case:
    """One test case: a dialogue of one or more turns, or a recorded call."""

    id: str
    """A name that is unique in its suite."""
    turns: tuple[Turn, ...] = ()
    """A call has none until it is measured, unless its case lists them with their times."""
    reference: Clip | None = None
    """A clip of the intended voice."""
    group: str | None = None
    """Joins cases that are not independent, such as one speaker's. Intervals count groups."""
    role: str | None = None
    """Whose turns are spoken and judged. None means everyone's."""
    must_pass: bool = False
    """Whether a failure of this one case fails the run, whatever the gates say."""
    tags: Mapping[str, Any] = field(default_factory=dict)
    """Every other column, including a task's labels."""
    call: Call | None = None
    """The recording of both sides, if the case is a call."""

    @property
    def judged(self) -> dict[int, Turn]:
        """The turns of `role` by their number, counting from 1 over the whole dialogue.

        Brief turns are left out, unless the role has no others.
        """
        own = {
            number: turn
            for number, turn in enumerate(self.turns, 1)
            if self.role is None or turn.role == self.role
        }
        return {number: turn for number, turn in own.items() if not turn.brief} or own

    def clips(self) -> Iterator[tuple[str, Clip]]:
        """All the audio, each clip with the name that a person would call it by."""
        if self.reference is not None:
            yield "reference", self.reference
        if self.call is not None:
            yield from self.call.clips()
        for number, turn in enumerate(self.turns, 1):
            if turn.audio is not None:
                yield f"turn {number}", turn.audio

    def judged_clips(self) -> list[Clip]:
        """The audio of the judged turns, or of a call its whole recordings."""
        if self.call is not None:
            return [clip for _, clip in self.call.clips()]
        return [turn.audio for turn in self.judged.values() if turn.audio]

    def uncut(self) -> Self:
        """For a task that hears whole sides: each is one turn, and the agent's has the script.

        Any other case, and a call whose turns are listed, stays as it is. No audio is read.
        """
        if (call := self.call) is None or self.turns:
            return self
        sides = (
            Turn(role=r, text=call.text if r == AGENT else None, audio=call.side(r), start=0.0)
            for r in ROLES
        )
        return replace(self, turns=tuple(sides))

    def with_audio(self, audio: Mapping[int, Clip]) -> Self:
        """A copy in which the numbered turns have this audio."""
        turns = tuple(
            replace(turn, audio=audio[number]) if number in audio else turn
            for number, turn in enumerate(self.turns, 1)
        )
        return replace(self, turns=turns)

    def with_tags(self, **tags: Any) -> Self:
        return replace(self, tags={**self.tags, **tags}) if tags else self

    def without(self, columns: Collection[str]) -> Self:
        tags = {k: v for k, v in self.tags.items() if k not in columns}
        return self if len(tags) == len(self.tags) else replace(self, tags=tags)

    def column(self, name: str) -> Any:
        """The value in a column, None if there is none."""
        if name in ("id", "group"):
            return getattr(self, name)
        return self.tags.get(name, self.tags.get(column_name(name)))

    def structure(self, name: str) -> Any:
        """A column of lists or mappings, which a table's cell holds as JSON. Blank is None."""
        if not isinstance(value := self.column(name), str):
            return value
        if not value.lstrip().startswith(("[", "{")):
            return value.strip() or None
        with blamed(f"{name} is not JSON", ValueError):
            return json.loads(value)


@lru_cache(maxsize=1024)
def column_name(heading: str) -> str:
    """A table's heading as a column name: `Must pass ` is `must_pass`."""
    return re.sub(r"\s+", "_", heading.strip()).lower()


def as_text(value: object) -> str:
    """A value as it would be typed, so that the 3 in a suite matches the "3" in a CSV file."""
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return json.dumps(value, default=str, ensure_ascii=False)


def spelt(value: Any) -> str:
    """A swept value in few characters, for an item's name and for `where`."""
    if isinstance(value, Mapping):
        return ",".join(spelt(v) if k == "use" else f"{k}={spelt(v)}" for k, v in value.items())
    return as_text(value)
