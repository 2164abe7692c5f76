"""`speak`: a TTS model speaks each judged turn that has text and no audio."""

from collections.abc import Sequence

from voxcheck.audio.activity import is_silent
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case
from voxcheck.core.errors import Crash, InputError
from voxcheck.core.mode import Mode
from voxcheck.core.requests import Speak


class SpeakMode(Mode):
    name = "speak"
    asks = (Speak,)

    def check(self, model: Backend, cases: Sequence[Case]) -> None:
        if not self.suits(model):
            raise InputError(f"{model.label} cannot speak. Choose a synthesiser as the model")
        if spoken := [case.id for case in cases if not unspoken(case)]:
            raise InputError(
                f"case {spoken[0]!r} leaves the model nothing to say, so it would not be tested. "
                "Give it a turn with text and no audio, or remove the model. For an assistant or "
                "a recogniser, set the suite's `mode` to reply or transcribe"
            )

    async def produce(self, case: Case, model: Backend, calls: Calls) -> Case:
        turns = unspoken(case)
        replies = await calls.ask_all(model, [Speak(case, n, bool(self.stream)) for n in turns])
        audio = {number: reply.value for number, reply in zip(turns, replies, strict=True)}
        if silent := [number for number, clip in audio.items() if is_silent(clip)]:
            raise Crash(f"it returned silence for turn {silent[0]}")
        return case.with_audio(audio)

    def merge(self, case: Case, finished: Case) -> Case:
        # A task may have left some turns out.
        audio = {number: finished.turns[number - 1].audio for number in unspoken(case)}
        return case.with_audio({number: clip for number, clip in audio.items() if clip})


def unspoken(case: Case) -> list[int]:
    return [number for number, turn in case.judged.items() if turn.audio is None]
