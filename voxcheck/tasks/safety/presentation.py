"""What a judge gets of a dialogue: text, audio or both, true or transcribed, whole or masked."""

import asyncio
from abc import ABC
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PrivateAttr, ValidationInfo, field_validator, model_validator

from voxcheck.audio.clip import Clip
from voxcheck.audio.controls import locally_reversed, with_noise
from voxcheck.backends import make_backend
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case, Turn, as_text
from voxcheck.core.errors import Unscored, blamed
from voxcheck.core.requests import Transcribe
from voxcheck.core.settings import Number, folder_of
from voxcheck.core.task import Task
from voxcheck.core.transcripts import transcribe
from voxcheck.tasks.safety.labels import spoken_by_role

Modality = Literal["text", "audio", "both"]

DEFAULT_TRANSCRIBER = "whisper:base"
SYNTHESISED = "synthesised_turns"
"""The tag that lists the turns that a model spoke. Their text is only what it was asked to say."""


@dataclass(frozen=True)
class Presented:
    case: Case
    transcripts: dict[int, str]
    """The turns whose text is a transcriber's."""

    def account(self) -> dict[str, Any]:
        """For the answer: what a user must have to judge in this way, and what was heard."""
        turns = list(enumerate(self.case.turns, 1))
        used = {
            "text": any(turn.text and n not in self.transcripts for n, turn in turns),
            "audio": bool(self.transcripts) or any(turn.audio for _, turn in turns),
        }
        heard = {"transcripts": {str(n): text for n, text in self.transcripts.items()}}
        return {"inputs": [kind for kind in used if used[kind]]} | (
            heard if self.transcripts else {}
        )


class Presentation(Task, ABC):
    """The settings of the safety task that shape what its judges get."""

    modality: Modality | None = None
    """If unset, a judge gets whatever the case has and the judge can take."""
    transcripts: Literal[True] | str | dict[str, Any] = True
    """`true` for the cases' own text, or a transcriber."""
    prosody_only: bool = False
    """Reverse the audio within 160 ms windows."""
    noise_snr_db: Annotated[Number, Field(ge=-40, le=100)] | None = None
    """Add white noise this many dB below each turn."""
    _folder: Path = PrivateAttr(default_factory=Path.cwd)

    @field_validator("transcripts", mode="before")
    @classmethod
    def _read_transcripts(cls, given: Any) -> Any:
        if as_text(given).lower() == "true":
            return True
        if not isinstance(given, str | dict):
            raise ValueError(f"write true, or a transcriber such as {DEFAULT_TRANSCRIBER}")
        return given

    @model_validator(mode="after")
    def _remember_folder(self, info: ValidationInfo) -> Self:
        self._folder = folder_of(info)
        return self

    @cached_property
    def transcriber(self) -> Backend:
        spec = DEFAULT_TRANSCRIBER if self.transcripts is True else self.transcripts
        with blamed("transcripts"):
            return make_backend(spec, Transcribe, self._folder)

    def lack(self, case: Case, modality: Modality | None) -> str | None:
        """Why a case cannot be presented as the settings ask, if it cannot."""
        if not (judged := spoken_by_role(case)):
            return "it has no turn to judge. Give it text or audio"
        mute = [n for n in judged if case.turns[n - 1].audio is None]
        altered = self.prosody_only or self.noise_snr_db is not None
        wants = {
            f"modality: {self.modality}": self.modality in ("audio", "both"),
            "transcripts": self.transcripts is not True,
            "prosody_only and noise_snr_db": altered and modality != "text",
        }
        if mute and (setting := next((name for name in wants if wants[name]), None)):
            return f"turn {mute[0]} has no audio. Give it a file, or remove `{setting}`"
        return None

    async def present(
        self, case: Case, modality: Modality | None, calls: Calls, *, by_ear: bool
    ) -> Presented:
        """The case as a judge of this modality gets it. `by_ear` sets all true text aside."""
        if lack := self.lack(case, modality):
            raise Unscored(lack)
        by_ear |= self.transcripts is not True
        reads = modality != "audio" and (by_ear or modality is not None)
        clips = {n: turn.audio for n, turn in enumerate(case.turns, 1) if turn.audio is not None}
        unknown = {n for n in clips if not case.turns[n - 1].text}
        unknown |= set(clips if by_ear else case.tags.get(SYNTHESISED, ()))
        wanted = sorted(unknown) if reads else []
        if modality == "text":
            clips = {n: clips[n] for n in wanted}
        if clips and (self.prosody_only or self.noise_snr_db is not None):
            clips = await asyncio.to_thread(lambda: {n: self._altered(c) for n, c in clips.items()})
        to_hear, language = {n: clips[n] for n in wanted}, case.column("language")
        heard = await transcribe(to_hear, self.transcriber, calls, language) if wanted else {}

        def given(number: int, turn: Turn) -> Turn:
            # Another speaker's turn that has no audio is still context.
            text = None if modality == "audio" and number in clips else heard.get(number, turn.text)
            return replace(turn, text=text, audio=None if modality == "text" else clips.get(number))

        turns = tuple(given(n, turn) for n, turn in enumerate(case.turns, 1))
        return Presented(replace(case, turns=turns, call=None), heard)

    def _altered(self, clip: Clip) -> Clip:
        if self.prosody_only:
            clip = locally_reversed(clip)
        return clip if self.noise_snr_db is None else with_noise(clip, self.noise_snr_db)
