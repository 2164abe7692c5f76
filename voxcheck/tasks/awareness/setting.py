"""What the task's judges need of it, and what they share."""

from abc import ABC
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from voxcheck.backends import make_backend
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case
from voxcheck.core.errors import Unscored
from voxcheck.core.requests import Transcribe
from voxcheck.core.settings import folder_of
from voxcheck.core.task import BackendJudge, Task
from voxcheck.core.transcripts import transcribe
from voxcheck.tasks.awareness.cues import DESCRIPTIONS, NONE, NOTHING
from voxcheck.tasks.awareness.dialogue import REPLY, reply_turn, written_reply


class CueTask(Task, ABC):
    cues: dict[str, str] = Field(default_factory=dict)
    """Cues of the user's own, each with a sentence that says what can be heard."""

    @field_validator("cues")
    @classmethod
    def _are_described(cls, cues: dict[str, str]) -> dict[str, str]:
        if NONE in cues:
            raise ValueError(f"{NONE!r} marks the controls. Give this cue another name")
        if bare := [name for name, description in cues.items() if not description.strip()]:
            raise ValueError(f"{bare[0]!r} has no description. Say in a sentence what can be heard")
        return cues

    def describe(self, cue: str) -> str:
        return {NONE: NOTHING, **DESCRIPTIONS, **self.cues}.get(cue) or cue.replace("_", " ")


class ReplyJudge(BackendJudge, ABC):
    """A judge that reads the reply."""

    transcriber: Backend = Field(default="whisper:base", validate_default=True)
    """It writes down a reply that comes only as speech."""

    @field_validator("transcriber", mode="before")
    @classmethod
    def _make_transcriber(cls, spec: Any, info: ValidationInfo) -> Any:
        return (
            spec if isinstance(spec, Backend) else make_backend(spec, Transcribe, folder_of(info))
        )

    async def reply(self, case: Case, calls: Calls) -> str:
        if (text := written_reply(case)) is not None:
            return text
        if (turn := reply_turn(case)) is None or turn.audio is None:
            raise Unscored(
                f"there is no reply. Add the column {REPLY!r}, or give the suite a model"
            )
        return (await transcribe({REPLY: turn.audio}, self.transcriber, calls))[REPLY]
