"""A baseline's cases under today's scoring, from the answers and the audio that it saved."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.core.case import Case, Turn
from voxcheck.core.degrading import CHANNEL, DEGRADE
from voxcheck.core.run import AudioRecord, CaseRecord
from voxcheck.core.task import Task
from voxcheck.engine.gates.baselines import REMEDY
from voxcheck.engine.gates.comparison import Refused
from voxcheck.engine.jobs import Job, Measure
from voxcheck.engine.requests.causes import explain
from voxcheck.readers.runs import SavedRun


def rescored(
    task: Task, saved: SavedRun, old: Sequence[CaseRecord], now: Sequence[CaseRecord]
) -> list[CaseRecord]:
    """From the saved answers. Their audio is used where it can still be found."""
    if any(len(each.other_takes) != len(each.other_answers) for each in old):
        raise Refused(f"its scoring has changed, and it kept only one take's answer. {REMEDY}")
    roles = {each.id: each.role for each in now}

    def again(record: CaseRecord) -> CaseRecord:
        case = saved_case(saved, record, roles.get(record.id, now[0].role))
        takes = zip(
            (record.answer, *record.other_answers),
            (record.values, *record.other_takes),
            strict=True,
        )
        try:
            first, *others = [
                _updated(was, task.score(case, answer).values) for answer, was in takes
            ]
        except Exception as error:
            return record.model_copy(update={"fault": "unreadable", "cause": explain(error)})
        return record.model_copy(update={"values": first, "other_takes": others})

    return [record if record.fault else again(record) for record in old]


async def rejudged(
    job: Job,
    saved: SavedRun,
    old: Sequence[CaseRecord],
    now: Sequence[CaseRecord],
    measure: Measure,
) -> list[CaseRecord]:
    """From the saved audio and text, where the answers themselves came from voxcheck's old code."""
    roles, listed = {each.id: each.role for each in now}, {case.id: case for case in job.cases}
    cases = []
    for record in (record for record in old if not record.fault):
        case = saved_case(saved, record, roles.get(record.id, now[0].role))
        # A run keeps the audio of one take, and a call as it was before any channel.
        recorded = record.sides and not record.timeline
        degraded = recorded and (CHANNEL in job.variant or DEGRADE in record.tags)
        audio = [
            record.reference,
            *(t.audio for t in record.turns),
            *(s.audio for s in record.sides),
        ]
        if record.other_takes or degraded or any(each and not _clip(saved, each) for each in audio):
            raise Refused(
                f"voxcheck's {job.judging.label} judge has changed since, and the audio of case "
                f"{record.id!r} is not all there to be judged again. {REMEDY}"
            )
        if case.call and (own := listed.get(case.id)) and own.call:
            case = replace(case, call=replace(case.call, text=own.call.text))
        cases.append(case.without([DEGRADE]))
    again = replace(
        job, cases=tuple(cases), model=None, variant={}, qualifies=f"{job.variant} before"
    )
    new = await measure(again, {})

    def merged(record: CaseRecord) -> CaseRecord:
        update = {"input": record.input, "values": _updated(record.values, new[record.id].values)}
        return new[record.id].model_copy(update=update)

    return [merged(record) if record.id in new else record for record in old]


def _updated(old: Mapping[str, float], new: Mapping[str, Any]) -> dict[str, float]:
    """What no score gives, such as the model's speed, stays as it was."""
    return {**old, **{name: float(value) for name, value in new.items() if math.isfinite(value)}}


def saved_case(saved: SavedRun, record: CaseRecord, role: str | None) -> Case:
    """The case as it was judged. Format 1 need not hold its role, so today's is taken."""
    turns = tuple(
        Turn(
            role=t.role,
            text=t.text,
            audio=_clip(saved, t.audio),
            start=t.start,
            end=t.end,
            brief=t.brief,
        )
        for t in record.turns
    )
    sides = {side.role: clip for side in record.sides if (clip := _clip(saved, side.audio))}
    call = None
    if len(sides) == 2:
        call = Call(agent=sides[AGENT], caller=sides[CALLER], timeline=tuple(record.timeline))
    reference = _clip(saved, record.reference)
    return Case(record.id, turns, reference, record.group, role, tags=record.tags, call=call)


def _clip(saved: SavedRun, audio: AudioRecord | None) -> Clip | None:
    if audio and (file := saved.audio_file(audio)):
        with suppress(AudioError):
            if (clip := Clip.from_file(file)).digest == audio.digest:
                return (
                    clip
                    if audio.start is None
                    else clip.excerpt(audio.start, audio.end, audio.channel)
                )
    return None
