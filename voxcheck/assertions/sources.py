"""Where a test's audio comes from: the project's recordings, and the model under test."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, overload

from voxcheck.assertions.errors import ModelFailed, NotMeasured, plainly
from voxcheck.assertions.subjects import ID
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.case import Case
from voxcheck.core.errors import Crash, InputError, Unscored, reraised, unknown
from voxcheck.core.text import one_line
from voxcheck.engine.run.context import VoiceTestContext
from voxcheck.readers.cases import read_cases
from voxcheck.readers.text import shown

__tracebackhide__ = True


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
    """The `voice_model` fixture: the synthesiser under test, through the store."""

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
        try:
            made = plainly(self._context.produce, self._model, self._case(script, columns))
        except Crash as error:
            raise ModelFailed(one_line(f"{self!r} failed: {error}", 700)) from None
        except Unscored as error:
            raise NotMeasured(one_line(f"{self!r}: {error}", 700)) from None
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
