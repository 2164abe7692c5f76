"""One folder for each task, and the pairing of a task with the judge that a spec names."""

from pathlib import Path
from typing import Any

from voxcheck.backends import backend_class, split_spec
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.registry import load_registered, registered
from voxcheck.core.requests import Assess
from voxcheck.core.task import BackendJudge, Judge, Task
from voxcheck.tasks.judges import Delegate, Recorded


def task_class(kind: str) -> type[Task]:
    return load_registered("tasks", "task", kind, Task)  # type: ignore[type-abstract]


def make_judge(task: Task, spec: Any, folder: Path) -> Judge:
    """The judge that a spec names. A setting goes to the judge if it has it, or its back end."""
    kind, settings = split_spec(spec)
    named: dict[str, type[Judge]] = {"recorded": Recorded, **task.named_judges}
    if kind in named:
        return named[kind].parse(settings, folder)
    if kind not in registered("backends"):
        raise InputError(unknown("judge", kind, [*named, *registered("backends")]))
    backend = backend_class(kind)
    judges: list[type[BackendJudge]] = [*task.backend_judges, Delegate]
    # A user's function could transcribe too, but as a judge it answers the whole question.
    able = (Assess,) if backend.takes_case else backend.serves
    judge = next((j for j in judges if j.asks in able and j.suits(settings)), None)
    if judge is None:
        raise InputError(f"{kind!r} cannot judge this task. Choose a judge that the task lists")
    own = set(judge.model_fields) - {"backend"}
    known = own | set(backend.model_fields)
    if backend.model_config.get("extra") != "allow" and (strange := set(settings) - known):
        raise InputError(*(unknown("key", key, known) for key in sorted(strange)))
    made = backend.parse({key: settings[key] for key in settings if key not in own}, folder)
    made.check()
    return judge.parse(
        {"backend": made.as_judge(), **{key: settings[key] for key in own & set(settings)}}, folder
    )
