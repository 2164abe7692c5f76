"""From a case as it is listed to the finished case that judges get."""

import asyncio
import threading
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from functools import reduce

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.call import PlannedCall
from voxcheck.core.case import Case
from voxcheck.core.cutting import cut
from voxcheck.core.degrading import degraded
from voxcheck.core.errors import Crash, Unscored, reraised
from voxcheck.engine.jobs import Job, Model
from voxcheck.engine.requests.client import BackendClient
from voxcheck.faults.channel import Channel
from voxcheck.modes.speed import speed_values

_ONE_CALL = threading.Lock()
"""Calls are opened one at a time: tasks then share the work, and memory holds only one."""


async def produce(
    job: Job, model: Model, case: Case, channels: list[Channel], calls: BackendClient
) -> tuple[Case, dict[str, float]]:
    """The finished case, and how fast the model was. `channels` come before the model."""
    mode, task = model.mode, job.judging.task
    given = await through(job.inputs.get(case.id, case), channels, mode.degrade)
    run = task.produce if job.judging.runs_model else mode.produce
    made = await run(given, model.backend, calls)
    if isinstance(given.call, PlannedCall):  # from here on it is a recording like any other
        try:
            return task.with_output(case, await opened(task.prepare(made), job)), {}
        except Unscored as error:
            error.so_far = made
            raise
    if made.call is not given.call:
        made = await opened(made, job)
    speech = mode.audio_seconds(given, made)
    speed = speed_values(calls.replies, speech, streaming=mode.stream is not None)
    if case.id in job.inputs:
        added = {name: each for name, each in made.tags.items() if given.tags.get(name) is not each}
        made = mode.merge(case, made).with_tags(**added)
    return task.with_output(case, made), speed


async def planted(case: Case, job: Job) -> Case:
    if job.planting is None:
        return case
    broken = await asyncio.to_thread(job.planting, case)
    # A call's labels hold its times, which a fault moves.
    return broken.without(job.judging.task.labels) if broken.call else broken


async def through(
    case: Case, channels: list[Channel], degrade: Callable[[Case, Channel], Case] = degraded
) -> Case:
    def carried() -> Case:
        _decode(case.clips())
        with reraised(AudioError, Unscored):
            return reduce(degrade, channels, case)

    return await asyncio.to_thread(carried) if channels else case


async def opened(case: Case, job: Job) -> Case:
    """The case with its audio known to decode, and its call cut into turns.

    Files are checked whatever the judge, or recorded answers would pass for files that are not
    there. Such answers were not made of these turns, so their calls are left uncut.
    """

    def read(case: Case) -> Case:
        if case.call is not None and not isinstance(case.call, PlannedCall):
            with _ONE_CALL:
                _decode(case.call.clips())
                with suppress(Crash) if job.judging.task.scores_silent_calls else nullcontext():
                    case = cut(case) if job.judging.judge.listens else case
        _decode(case.clips())
        return case

    return await asyncio.to_thread(read, case) if any(case.clips()) else case


def _decode(clips: Iterable[tuple[str, Clip]]) -> None:
    for name, clip in clips:
        try:
            (clip.origin.whole if clip.origin else clip).digest, clip.seconds  # noqa: B018
        except AudioError as error:
            raise Unscored(f"{name}: {error}") from None
