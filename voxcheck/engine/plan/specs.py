"""Making a suite's model and judges from their specs, or from those given on the command line."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from voxcheck.backends import describe_spec, make_backend, split_spec
from voxcheck.core.backend import Backend
from voxcheck.core.case import spelt
from voxcheck.core.degrading import CHANNEL, channel_label, read_channel
from voxcheck.core.errors import InputError, blamed, unknown
from voxcheck.core.task import Task
from voxcheck.engine.jobs import Judging
from voxcheck.engine.store.encoding import described
from voxcheck.tasks import make_judge, task_class

T = TypeVar("T")

ENTRY_KEYS = ("task", "judge", "gates", "sweep", "qualified_by", "unqualified", "scope", "ratings")
_MOST_REPEATS, _MOST_VARIANTS = 100, 1000


@dataclass(kw_only=True)
class Overrides:
    """`--vox-model` and `--vox-judge`. Their paths count from `folder`, or else from the suite."""

    model: Any = None
    judges: Mapping[str, Any] = field(default_factory=dict)
    folder: Path = field(default_factory=Path.cwd)
    used: set[str] = field(default_factory=set)
    """Each of `--vox-model` and `--vox-judge TASK` that has applied to something."""

    def judge_key(self, name: str, kind: str) -> str | None:
        return next((key for key in (name, kind) if key in self.judges), None)

    def make(self, option: str, maker: Callable[[Path], T], suite_folder: Path) -> T:
        try:
            return maker(self.folder)
        except InputError as error:
            with suppress(InputError):
                return maker(suite_folder)
            raise error.at(option) from None


def make_model(spec: Any, folder: Path) -> tuple[Backend, int]:
    """A model's back end, and its `repeats`."""
    spec, repeats = _without_repeats(spec)
    return make_backend(spec, None, folder), repeats


@dataclass(frozen=True)
class Variant:
    """One combination of the values that a task entry sweeps."""

    name: str
    entry: Mapping[str, Any]
    values: Mapping[str, Any]
    task: Task

    @property
    def labels(self) -> dict[str, Any]:
        return _labels(self.values)

    def judging(self, task: Task, folder: Path, overrides: Overrides) -> Judging:
        """`task` is this variant's own, once the suite has given it its mode."""
        kind, others = _kind(self.name, self.entry), (*type(task).model_fields, "judge", CHANNEL)
        swept = {k.removeprefix("judge."): v for k, v in self.values.items() if k not in others}
        spec = self.values.get("judge") or self.entry.get("judge")
        if fixed := task.fixed_judge():
            if spec or swept or self.entry.get("qualified_by"):
                raise InputError(
                    "the model's output is itself the answer, so there is no judge to choose, set "
                    f"or qualify. Remove {next(iter(swept), 'judge' if spec else 'qualified_by')!r}"
                )
            return Judging(kind=kind, task=task, judge=fixed, label="none", fixed=True)
        if (key := overrides.judge_key(self.name, kind)) is None:
            made = _judging(kind, task, swept, spec or task.default_judge, folder)
        else:
            overrides.used.add(f"--vox-judge {key}")
            maker = partial(_judging, kind, task, swept, overrides.judges[key])
            made = overrides.make("--vox-judge", maker, folder)
        if CHANNEL in self.values and not made.judge.listens:
            raise InputError("sweep: recorded answers never met a channel. Choose another judge")
        return made


def variants_of(
    name: str, entry: Mapping[str, Any], folder: Path, overrides: Overrides
) -> list[Variant]:
    task = task_class(kind := _kind(name, entry))
    settings = {key: value for key, value in entry.items() if key not in ENTRY_KEYS}
    if strange := [key for key in settings if key not in task.model_fields]:
        raise InputError(*(_strange_key(key, task) for key in strange))
    sweep = entry.get("sweep") or {}
    if overrides.judge_key(name, kind) and isinstance(sweep, Mapping):
        sweep = {key: values for key, values in sweep.items() if key != "judge"}

    def variant(values: Mapping[str, Any]) -> Variant:
        own = {key: value for key, value in values.items() if key in task.model_fields}
        return Variant(name, entry, values, task.parse(settings | own, folder))

    return [variant(values) for values in _combinations(sweep)]


def _strange_key(key: str, task: type[Task]) -> str:
    with suppress(InputError):  # some setting has no default
        if key in {metric.name for metric in task.parse({}).metrics()}:
            return f"{key!r} is a metric, not a setting. Put it under `gates:`"
    return unknown("key", key, [*ENTRY_KEYS, *task.model_fields])


def _kind(name: str, entry: Mapping[str, Any]) -> str:
    return str(entry.get("task") or name)


def _judging(kind: str, task: Task, swept: Mapping[str, Any], spec: Any, folder: Path) -> Judging:
    if spec is None:
        raise InputError(f"the task {kind!r} has no default judge. Name one under `judge`")
    spec, repeats = _without_repeats({**_as_mapping(spec), **swept})
    with blamed(f"judge {describe_spec(spec)}" if spec.get("use") else "judge"):
        judge = make_judge(task, spec, folder)
    if repeats > 1 and not judge.listens:
        raise InputError("recorded answers cannot be asked for again. Remove `repeats`")
    return Judging(kind=kind, task=task, judge=judge, label=describe_spec(spec), repeats=repeats)


def _as_mapping(spec: Any) -> dict[str, Any]:
    split_spec(spec)
    return dict(spec) if isinstance(spec, Mapping) else {"use": spec}


def _without_repeats(spec: Any) -> tuple[dict[str, Any], int]:
    settings = _as_mapping(spec)
    repeats = settings.pop("repeats", 1)
    if type(repeats) is not int or not 1 <= repeats <= _MOST_REPEATS:
        raise InputError(f"repeats is {repeats!r}. Give a whole number from 1 to {_MOST_REPEATS}")
    return settings, repeats


def _combinations(sweep: Any) -> list[dict[str, Any]]:
    if not isinstance(sweep, Mapping):
        raise InputError("sweep: write it as {setting: [values]}")
    count, sweep = 1, dict(sweep)
    for key, values in sweep.items():
        if not isinstance(values, list | tuple) or not values:
            raise InputError(f"sweep: {key} needs a list of at least one value")
        if key == CHANNEL:
            sweep[key] = values = [channel_label(read_channel(v, "sweep: channel")) for v in values]
        if len({spelt(_labels({key: value})[key]) for value in values}) < len(values):
            raise InputError(f"sweep: {key} lists the same value twice. Remove one")
        count *= len(values)
    if count > _MOST_VARIANTS:
        raise InputError(f"sweep: {count} variants are more than {_MOST_VARIANTS}. Split the task")
    return [dict(zip(sweep, values, strict=True)) for values in product(*sweep.values())]


def _labels(variant: Mapping[str, Any]) -> dict[str, Any]:
    judge = variant.get("judge")
    if callable(judge):
        variant = {**variant, "judge": describe_spec(judge)}
    elif isinstance(judge, Mapping) and callable(judge.get("use")):
        variant = {**variant, "judge": {**judge, "use": describe_spec(judge)}}
    return dict(described(variant))
