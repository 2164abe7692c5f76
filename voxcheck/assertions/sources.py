"""Where a test's audio comes from: the project's recordings, and the model or agent under test."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, overload

from voxcheck.assertions.errors import ModelFailed, NotMeasured, plainly
from voxcheck.assertions.subjects import ID
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.case import Case
from voxcheck.core.errors import Crash, InputError, Unscored, reraised, unknown
from voxcheck.core.mode import mode_class
from voxcheck.core.text import one_line
from voxcheck.engine.jobs import Model
from voxcheck.engine.run.context import VoiceTestContext
from voxcheck.readers.cases import read_cases
from voxcheck.readers.text import shown

__tracebackhide__ = True

_PLACED = "call_id"


class Audio:
    """The `audio` fixture."""

    def __init__(self, file: Path, root: Path) -> None:
        above = [file.parent, *(f for f in file.parent.parents if f.is_relative_to(root))]
        self._folders = list(dict.fromkeys([file.parent, *(f / "fixtures" for f in above), root]))

    def __call__(self, name: str | os.PathLike[str]) -> Clip:
        """A recording from beside the test, the nearest `fixtures` folder, or pytest's root."""
        places = [folder / name for folder in self._folders]
        if (path := next((place for place in places if place.is_file()), None)) is None:
            nearby = (file.name for place in places for file in place.parent.glob("*.*"))
            folders = ", ".join(shown(folder) for folder in self._folders if folder.is_dir())
            raise NotMeasured(
                f"{os.fspath(name)} is not in {folders}: {unknown('file', Path(name).name, nearby)}"
            )
        clip = Clip.from_file(path)
        with reraised(AudioError, NotMeasured):
            clip.digest  # noqa: B018
        return clip

    def __repr__(self) -> str:
        return "audio"


class VoiceModel:
    """The `voice_model` fixture: the TTS model under test, with its outputs cached."""

    def __init__(self, context: VoiceTestContext, spec: Any, origin: Path) -> None:
        self._context = context
        self._model = plainly(context.model, spec, origin)

    @overload
    def __call__(self, script: str, **columns: Any) -> Clip: ...

    @overload
    def __call__(self, script: Case | list[str] | tuple[str, ...], **columns: Any) -> Case: ...

    def __call__(self, script: str | Case | Sequence[str], **columns: Any) -> Clip | Case:
        """A text as a clip; a case, or a text for each turn, as a case with its audio in it.

        `columns` are a case's own, such as `reference`, or tags that the model's function takes.
        """
        made = _produced(self._context, self._model, self._case(script, columns))
        if not isinstance(script, str):
            return made
        assert made.turns[0].audio is not None
        return made.turns[0].audio

    def _case(self, script: Any, columns: dict[str, Any]) -> Case:
        if isinstance(script, Case):
            return script.with_tags(**columns)
        texts = [script] if isinstance(script, str) else script
        if not isinstance(texts, list | tuple):
            raise InputError(f"{script!r:.60} is not text. Give the words, a list or a case")
        row = {"id": ID, **columns, "turns": [{"text": text} for text in texts]}
        (case,) = plainly(read_cases, [row], self._context.file).values()
        return case

    def __repr__(self) -> str:
        return self._model.backend.label


class CallAgent:
    """The `call_agent` fixture: a live call to the agent under test."""

    def __init__(
        self, context: VoiceTestContext, spec: Any, origin: Path, caller: Any, callers_origin: Path
    ) -> None:
        self._context = context
        mode = plainly(mode_class("call").parse, {"caller": caller or {}}, callers_origin.parent)
        self._model = plainly(context.model, spec, origin, mode)

    def __call__(
        self, script: Case | Sequence[str | Mapping[str, Any]] | None = None, **columns: Any
    ) -> Case:
        """Place a call, and give it as a case for `expect`. Its `call` has the timeline.

        `script` is a list of steps or a case that has one. `columns` are a case's own.
        """
        if not isinstance(script, Case):
            row = {"id": ID, "script": [script] if isinstance(script, str) else script, **columns}
            (script,) = plainly(read_cases, [row], self._context.file).values()
        # Equal requests are sent once, and a test that calls twice means two calls.
        own = script.with_tags(**columns, **{_PLACED: os.urandom(6).hex()})
        return _produced(self._context, self._model, own).without([_PLACED])

    def __repr__(self) -> str:
        return self._model.backend.label


def _produced(context: VoiceTestContext, model: Model, case: Case) -> Case:
    try:
        return plainly(context.produce, model, case)
    except Unscored as error:
        context.spoken = error.so_far or context.spoken
        if isinstance(error, Crash):
            raise ModelFailed(one_line(f"{model.backend.label} failed: {error}", 700)) from None
        raise NotMeasured(one_line(f"{model.backend.label}: {error}", 700)) from None
