"""A call from a saved run."""

from pathlib import Path

from voxcheck.audio.clip import Clip
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.core.case import Case
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.run import SideRecord
from voxcheck.readers.runs import read_run
from voxcheck.readers.text import shown

_NOT_REPLAYED = ("script", "persona", "goal", "call_id", "segments", "degrade")


def saved_call(path: Path, id_: str | None) -> tuple[Case, Path]:
    """The case with its columns, and the file of its suite. Of several, one that missed."""
    saved = read_run(path)
    calls = [case for case in saved.cases if case.sides and case.use == "model"]
    ids = list(dict.fromkeys(case.id for case in calls))
    if not ids:
        raise InputError(f"{shown(path)} holds no call. Name another run, or a recording")
    if id_ is None and len(ids) > 1:
        raise InputError(f"the run has {len(ids)} calls. Name one, as in --case {ids[0]}")
    if id_ is not None and id_ not in ids:
        raise InputError(f"--case: {unknown('call', id_, ids)}")
    named = [case for case in calls if id_ in (None, case.id)]
    record = next((case for case in named if case.cause), named[0])

    def clip(side: SideRecord) -> Clip:
        if (file := saved.audio_file(audio := side.audio)) is None:
            raise InputError(f"the audio of {record.id!r} is not kept in the run. Call again")
        return Clip.from_file(file).excerpt(audio.start or 0, audio.end, audio.channel)

    sides = {side.role: clip(side) for side in record.sides}
    call = Call(agent=sides[AGENT], caller=sides[CALLER], timeline=tuple(record.timeline))
    case = Case(record.id, tags=record.tags if call.line else {}, call=call)
    return case.without(_NOT_REPLAYED), (saved.folder / saved.run.root / record.suite).resolve()
