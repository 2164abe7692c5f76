"""The audio that a judge is to listen to."""

from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case
from voxcheck.core.chat import Part, Quote
from voxcheck.core.errors import Unscored
from voxcheck.modes.reply import ROLE


def judged_audio(case: Case) -> dict[int, Clip]:
    """The clip of each judged turn by its number. Raises `Unscored` if any is missing."""
    clips = {number: turn.audio for number, turn in case.judged.items() if turn.audio is not None}
    if missing := [number for number in case.judged if number not in clips]:
        if has_written_reply(case):
            raise Unscored("the model replied in text, and this judge needs audio")
        raise Unscored(f"turn {missing[0]} has no audio. Give it a file, or give the suite a model")
    if not clips:
        raise Unscored("the case has no audio. Give it a file, or text and a model to speak it")
    return clips


def has_written_reply(case: Case) -> bool:
    """Whether what is judged is a model's reply that came only as text."""
    return case.role == ROLE and case.turns[-1].role == ROLE and case.turns[-1].audio is None


def quoted_turns(case: Case) -> list[Part]:
    """The whole dialogue for a prompt, saying which turns are under test."""
    written = case.turns and not any(turn.audio for turn in case.judged.values())
    judged = case.judged if written else judged_audio(case)
    return [
        Quote(
            f"turn {number}, {'under test' if number in judged else 'for context'}"
            + (f", {turn.role}" if turn.role else ""),
            turn.audio or turn.text or "",
        )
        for number, turn in enumerate(case.turns, 1)
    ]
