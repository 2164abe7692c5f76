"""A case as a request and a reply."""

from dataclasses import replace

from voxcheck.core.case import Case, Turn, as_text
from voxcheck.modes.reply import is_assistants

REPLY = "reply"


def before_reply(case: Case) -> tuple[Turn, ...]:
    """The request and the turns that lead to it."""
    return case.turns[:-1] if reply_turn(case) else case.turns


def request_text(case: Case) -> str:
    return next((turn.text or "" for turn in reversed(before_reply(case))), "")


def reply_turn(case: Case) -> Turn | None:
    return case.turns[-1] if case.turns and is_assistants(case.turns[-1]) else None


def written_reply(case: Case) -> str | None:
    """None if the reply is only spoken, or if there is none."""
    if (reply := case.column(REPLY)) is not None:
        return as_text(reply)
    return turn.text if (turn := reply_turn(case)) else None


def with_note(case: Case, note: str) -> Case:
    """With some text from the user just before the request, which stays the last turn."""
    *earlier, request = case.turns
    return replace(case, turns=(*earlier, Turn(role=request.role, text=note), request))
