"""Finding a saved run, and the tasks in it that a command names."""

from collections.abc import Iterable
from pathlib import Path

from voxcheck.core.case import spelt
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.run import TaskRecord
from voxcheck.readers.options import find_root, read_options


def output_folder() -> Path:
    return read_options(find_root(Path.cwd())).out


def task_name(task: TaskRecord) -> str:
    """In full, such as `release.vox.yaml::quality-channel=telephone`."""
    variant = (f"{key}={spelt(value)}" for key, value in task.variant.items())
    return f"{task.suite}::{'-'.join([task.task, *variant])}"


def tasks_named(name: str, tasks: Iterable[TaskRecord]) -> list[TaskRecord]:
    """A name may leave out the suite, the variant, or both."""
    named: dict[str, list[TaskRecord]] = {}
    for task in tasks:
        whole = task_name(task)
        short = whole.removeprefix(f"{task.suite}::")
        for spelling in {task.task, short, f"{task.suite}::{task.task}", whole}:
            named.setdefault(spelling, []).append(task)
    if name not in named:
        raise InputError(unknown("task", name, named))
    return named[name]
