"""Putting a transcriber to work."""

from typing import Any

from voxcheck.audio.clip import Clip
from voxcheck.audio.repeats import find_repeats
from voxcheck.backends.whisper import Whisper
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.requests import Transcribe
from voxcheck.core.task import BackendJudge, Judge
from voxcheck.core.transcripts import transcribe
from voxcheck.modes.transcribe import TRANSCRIPT
from voxcheck.tasks.shared.turns import has_written_reply, judged_audio
from voxcheck.tasks.words.repeats import REVISION, with_repeats


class Transcriber(BackendJudge):
    """Transcribes each turn on its own, and is never shown the script."""

    asks = Transcribe
    built_in_method = True

    find_repeats: bool | None = None
    """Whether to listen again where the sound repeats itself. By default, only with `whisper:`."""

    def method(self, task: Any) -> Any:
        return REVISION if self._finds_repeats else None

    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        if has_written_reply(case) and not task.scripted:
            return case.turns[-1].text
        language = case.column("language") or task.language
        clips = judged_audio(case)
        heard = await transcribe(clips, self.backend, calls, language)

        async def hear(clip: Clip) -> str:
            return (await transcribe({0: clip}, self.backend, calls, language))[0]

        texts = []
        for number, text in heard.items():
            searched = text and self._finds_repeats
            repeats = await calls.compute(find_repeats, clips[number]) if searched else []
            texts.append(await with_repeats(text, clips[number], repeats, hear))
        return texts[0] if len(texts) == 1 else texts

    @property
    def _finds_repeats(self) -> bool:
        """A service charges for each further request, so there it is for the user to choose."""
        return isinstance(self.backend, Whisper) if self.find_repeats is None else self.find_repeats


class ModelsTranscript(Judge):
    """Where the model is a recogniser, its transcript is the answer."""

    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        return case.tags[TRANSCRIPT]
