"""Putting a transcriber to work."""

from typing import Any

from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.requests import Transcribe
from voxcheck.core.task import BackendJudge, Judge
from voxcheck.core.transcripts import transcribe
from voxcheck.modes.transcribe import TRANSCRIPT
from voxcheck.tasks.shared.turns import has_written_reply, judged_audio


class Transcriber(BackendJudge):
    """Transcribes each turn on its own, and is never shown the script."""

    asks = Transcribe

    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        if has_written_reply(case) and not task.scripted:
            return case.turns[-1].text
        language = case.column("language") or task.language
        texts = [*(await transcribe(judged_audio(case), self.backend, calls, language)).values()]
        return texts[0] if len(texts) == 1 else texts


class ModelsTranscript(Judge):
    """Where the model is a recogniser, its transcript is the answer."""

    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        return case.tags[TRANSCRIPT]
