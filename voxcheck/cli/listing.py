"""`voxcheck list`."""

import json
import sys
from collections.abc import Iterable, Iterator

from voxcheck.cli import catalogue
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.metric import Metric
from voxcheck.core.settings import Settings
from voxcheck.core.task import Task
from voxcheck.core.text import aligned, one_line
from voxcheck.engine.gates.slices import COMMON_METRICS
from voxcheck.engine.plan.qualified_by import builtin_suites
from voxcheck.engine.store.encoding import described

_ENDING = "_judge.vox.yaml"
_LIMITS = {"higher": "min", "lower": "max", None: "min, max"}

Tasks = dict[str, type[Task]]
Backends = dict[str, type[Backend]]


class Listing(Command):
    """Show the tasks, metrics and back ends that a suite can name."""

    positional = ("what",)

    what: str | None = None
    """`tasks`, `metrics`, `backends` or `qualifications`; or a task or back end, for its settings.
    """

    async def run(self, calls: Calls) -> int:
        problems: list[str] = []
        tasks, backends = catalogue.tasks(problems), catalogue.backends(problems)
        parts = {
            "tasks": _tasks(tasks),
            "metrics": _metrics(tasks),
            "backends": _backends(backends),
            "qualifications": _qualifications(),
        }
        if self.what is None:
            chosen = list(parts.values())
        elif self.what in parts:
            chosen = [parts[self.what]]
        elif self.what in tasks:
            one = {self.what: tasks[self.what]}
            chosen = [_tasks(one), _metrics(one), _settings(tasks[self.what])]
        elif self.what in backends:
            chosen = [_backends({self.what: backends[self.what]}), _settings(backends[self.what])]
        else:
            raise InputError(unknown("name", self.what, [*parts, *tasks, *backends]))
        print("\n\n".join("\n".join(part) for part in chosen))
        for problem in problems:
            print(f"warning: {one_line(problem)}", file=sys.stderr)
        return 0


def _tasks(tasks: Tasks) -> Iterator[str]:
    rows = [[name, t.default_judge or "-", catalogue.summary(t)] for name, t in tasks.items()]
    yield from _table(["Task", "default judge", "question"], rows)


def _metrics(tasks: Tasks) -> Iterator[str]:
    def row(task: str, metric: Metric) -> list[str]:
        return [metric.name, task, metric.use, _LIMITS[metric.better], one_line(metric.about, 110)]

    rows = [row(name, metric) for name, task in tasks.items() for metric in catalogue.metrics(task)]
    rows += [row("any", metric) for metric in COMMON_METRICS]
    yield from _table(["Metric", "task", "measures", "threshold", "meaning"], rows)


def _backends(backends: Backends) -> Iterator[str]:
    rows = [
        [name, ", ".join(kind.__name__.lower() for kind in each.serves), catalogue.summary(each)]
        for name, each in backends.items()
    ]
    yield from _table(["Back end", "can", "about"], rows)


def _qualifications() -> Iterator[str]:
    files = sorted(builtin_suites().glob(f"*{_ENDING}"))
    rows = [[f"builtin:{file.name.removesuffix(_ENDING)}", str(file)] for file in files]
    yield from _table(["Qualification", "suite"], rows)


def _settings(settings: type[Settings]) -> Iterator[str]:
    notes, rows = catalogue.field_notes(settings), []
    for name, field in settings.model_fields.items():
        default = field.get_default(call_default_factory=True)
        written = json.dumps(described({"": default})[""], default=str)
        rows.append([name, "required" if field.is_required() else written, notes.get(name, "")])
    yield from _table(
        ["Setting", "default", "meaning"], ([n, one_line(d, 30), m] for n, d, m in rows)
    )


def _table(headings: list[str], rows: Iterable[list[str]]) -> list[str]:
    return aligned([headings, *([f"  {first}", *rest] for first, *rest in rows)])
