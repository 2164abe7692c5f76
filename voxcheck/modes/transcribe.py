"""`transcribe`: an ASR model transcribes the judged turns."""

from collections.abc import Sequence
from dataclasses import replace

from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case, as_text
from voxcheck.core.errors import InputError
from voxcheck.core.mode import Mode
from voxcheck.core.requests import Transcribe

TRANSCRIPT = "transcript"
"""The finished case's column: a text, or a list with one for each judged turn."""


class TranscribeMode(Mode):
    name = "transcribe"
    asks = (Transcribe,)
    makes_audio = False
    degrades_input = True

    language: str | None = None
    """A language code such as `en`, for cases that have no `language` column."""

    def check(self, model: Backend, cases: Sequence[Case]) -> None:
        if not self.suits(model):
            raise InputError(f"{model.label} cannot transcribe. Choose a recogniser as the model")
        for case in cases:
            turns = case.uncut().judged.values()
            if not turns or any(turn.audio is None for turn in turns):
                raise InputError(
                    f"case {case.id!r} has a turn with no audio, and {model.label} is run as a "
                    "recogniser, which cannot speak. Give each judged turn a recording"
                )

    async def produce(self, case: Case, model: Backend, calls: Calls) -> Case:
        case, language = case.uncut(), case.column("language") or self.language
        shown = _without_words(case) if model.takes_case else None
        # Silence is sent too: words that are invented for it are the recogniser's own errors.
        requests = [
            Transcribe(turn.audio, language and as_text(language), shown)
            for turn in case.judged.values()
            if turn.audio
        ]
        texts = [reply.value for reply in await calls.ask_all(model, requests)]
        return case.with_tags(transcript=texts[0] if len(texts) == 1 else texts)

    def audio_seconds(self, given: Case, finished: Case) -> float:
        return sum(turn.audio.seconds for turn in finished.judged.values() if turn.audio)


def _without_words(case: Case) -> Case:
    """The right answer is no part of a recogniser's input, nor so of its key in the store."""
    turns = tuple(replace(turn, text=None) for turn in case.turns)
    return replace(case.without(["spoken", TRANSCRIPT]), turns=turns, call=None)
