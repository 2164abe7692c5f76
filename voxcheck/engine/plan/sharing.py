"""One mode and one input for each case, so that all of a suite's tasks judge the same output."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from voxcheck.core.backend import Backend
from voxcheck.core.call import PlannedCall
from voxcheck.core.case import Case
from voxcheck.core.errors import InputError, blamed
from voxcheck.core.mode import Mode, mode_class
from voxcheck.core.task import Task
from voxcheck.engine.jobs import Job

_INFERRED = ("speak", "reply", "transcribe", "call")
"""If nothing says otherwise, a model runs in the first of these that it can."""


def mode_name(stated: Any, model: Backend, tasks: Sequence[Task] = ()) -> str:
    """The suite's own, or else the first that a task implies, or else what the model can do."""
    if stated is not None:
        name = stated.get("use") if isinstance(stated, Mapping) else stated
        if not isinstance(name, str):
            raise InputError("write its name, or {use: NAME, ...} with its settings")
        return mode_class(name.strip().lower()).name
    implied = (task.mode_settings(model).get("use") for task in tasks)
    able = (name for name in _INFERRED if mode_class(name).suits(model))
    return next(filter(None, implied), None) or next(able, _INFERRED[0])


def with_caller(stated: Any, caller: Any) -> Any:
    """The suite's `mode` with its `caller`, which is a setting of the mode `call`."""
    if caller is None:
        return stated
    settings = dict(stated) if isinstance(stated, Mapping) else {"use": stated or "call"}
    if str(settings.get("use")).strip().lower() != "call":
        raise InputError("only the mode `call` has a `caller`. Remove one of the two")
    return {**settings, "caller": caller}


def make_mode(
    stated: Any, model: Backend, task: Task, others: Sequence[Task], folder: Path | None = None
) -> Mode:
    """The mode for a task, with all that the suite's other kinds of task ask of it."""
    tasks = [task, *(other for other in others if type(other) is not type(task))]
    mode = mode_class(mode_name(stated, model, tasks))
    if (implied := task.mode_settings(model).get("use", mode.name)) != mode.name:
        raise InputError(f"it needs the mode {implied!r}, and the suite has {mode.name!r}")
    settings: dict[str, Any] = {}
    for each in tasks:
        for name, value in each.mode_settings(model).items():
            if name in mode.model_fields:
                settings[name] = settings.get(name) or value
    own = {k: v for k, v in stated.items() if k != "use"} if isinstance(stated, Mapping) else {}
    with blamed("mode"):
        return mode.parse(settings | own, folder)


def share_inputs(jobs: Sequence[Job]) -> None:
    """Equal requests are sent once, so tasks that give the model the same case share its output."""
    by_mode = defaultdict(list)
    for job in jobs:
        live = any(isinstance(case.call, PlannedCall) for case in job.cases[:1])
        if job.model and not (job.judging.runs_model or live):
            by_mode[job.model.mode.name].append(job)
    for sharing in by_mode.values():
        inputs = ([job.inputs.get(case.id, case) for case in job.cases] for job in sharing)
        for readings in zip(*inputs, strict=True):
            # The whole dialogue, with the fewest columns that a task has added.
            plainest = min(readings, key=lambda case: (-len(case.judged), len(case.tags)))
            shown = [job.judging.task.for_model(plainest) for job in sharing]
            common = next((case for case in shown if case is not plainest), plainest)
            for job, own, given in zip(sharing, readings, shown, strict=True):
                given = common if given is plainest else given
                if not _is_within(own, plainest):  # a user's task has reworded it
                    given = job.judging.task.for_model(own)
                if given is not own:
                    job.inputs[own.id] = given


def _is_within(case: Case, whole: Case) -> bool:
    texts = {number: turn.text for number, turn in enumerate(whole.turns, 1)}
    return case.turns is whole.turns or all(texts.get(n) == t.text for n, t in case.judged.items())
