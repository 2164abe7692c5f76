"""A lone clip as a dialogue of its pieces, for a judge that can only name turns."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from statistics import fmean
from typing import Any

from voxcheck.audio.activity import is_silent
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import Unscored
from voxcheck.tasks.speaker.turns import read_answer

IN_PIECES = "in_pieces"
"""The tag with which `keeps_one_speaker` has a lone clip cut up even beside a reference."""
TOO_SHORT = "the dialogue is too short to judge. Add a turn or a reference, or give a longer clip"

_SECONDS, _LEAST_SECONDS = 3.0, 1.5


async def piece_by_piece(case: Case, ask: Callable[[Case], Awaitable[Any]]) -> Any:
    """The answer for the case's own turn. Any other case than a lone clip is asked about whole."""
    wanted, case = case.reference is None or case.tags.get(IN_PIECES), case.without([IN_PIECES])
    if not wanted or len(case.judged) != 1:
        return await ask(case)
    ((number, turn),) = case.judged.items()
    if (clip := turn.audio) is None:
        return await ask(case)
    count = max(2, round(clip.seconds / _SECONDS))
    length = clip.seconds / count
    cut = {n * length: clip.excerpt(n * length, (n + 1) * length) for n in range(count)}
    heard = {start: piece for start, piece in cut.items() if not is_silent(piece)}
    if length < _LEAST_SECONDS or len(heard) < 2:
        if case.reference is None:
            raise Unscored(TOO_SHORT)
        return await ask(case)
    pieces = replace(case, turns=tuple(Turn(role=case.role, audio=p) for p in heard.values()))
    answer = await ask(pieces)
    found, starts = read_answer(answer, pieces), list(heard)
    odd = [n in (found.turns or ()) for n in pieces.judged]
    changed = [start for start, is_odd in zip(starts, odd, strict=True) if is_odd != odd[0]]
    return {
        "inconsistent": [number] * found.flagged,
        "changes": {str(number): [round(changed[0], 2), round(changed[-1] + length, 2)]}
        if changed and found.flagged
        else {},
        "similarity": {str(number): fmean(found.similarity.values())} if found.similarity else {},
        "reason": found.reason,
        "pieces": answer,
    }
