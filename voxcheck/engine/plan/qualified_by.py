"""Finding the cases and gates that `qualified_by` names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import voxcheck
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.gate import Gate
from voxcheck.core.suite import Suite
from voxcheck.engine.jobs import Job
from voxcheck.readers.suites import Place, read_suite

_BUILTIN, _ENDING = "builtin:", "_judge.vox.yaml"


@dataclass(frozen=True)
class Target:
    """One task of a suite file."""

    file: Path
    suite: Suite
    name: str
    entry: Mapping[str, Any]
    place: Place


def builtin_suites() -> Path:
    """The folder of built-in suites: within an installed package, or beside it in a clone."""
    package = Path(voxcheck.__file__).parent
    installed = package / "ready" / "suites"
    return installed if installed.is_dir() else package.parent / "suites"


def find_target(source: str, kind: str, folder: Path) -> Target:
    """What `FILE`, `FILE::TASK` or `builtin:NAME` names, for a task of this kind."""
    name, _, chosen = source.partition("::")
    file = _builtin(name.removeprefix(_BUILTIN)) if name.startswith(_BUILTIN) else folder / name
    suite = read_suite(file)
    tasks = suite.tasks if isinstance(suite.tasks, Mapping) else {}
    entries = {key: entry if isinstance(entry, Mapping) else {} for key, entry in tasks.items()}
    if chosen and chosen not in entries:
        raise InputError(f"{name}: {unknown('task', chosen, entries)}")
    fitting = [
        key for key, e in entries.items() if (e.get("task") or key) == kind and chosen in ("", key)
    ]
    if not fitting:
        raise InputError(f"{source} has no {kind} task, so it cannot qualify this judge. Add one")
    if len(fitting) > 1:
        raise InputError(f"{source} has several {kind} tasks. Choose one: {name}::{fitting[0]}")
    if suite.model is not None:
        raise InputError(f"{source} tests a model. Name a suite of labelled recordings")
    place = Place(file, ("tasks",)).within(tasks, fitting[0])
    return Target(file, suite, fitting[0], entries[fitting[0]], place)


def judge_gates(
    target: Target, gates: Mapping[str, tuple[Gate, Place]]
) -> Iterator[tuple[str, tuple[Gate, Place]]]:
    """The target's gates for one judge: whatever the target sweeps, the judge is held to all."""
    sweep = target.entry.get("sweep")
    swept = set(sweep) if isinstance(sweep, Mapping) else set()
    for name, (gate, place) in gates.items():
        if gate.has_limit:
            changes = {
                "by": {column: v for column, v in gate.by.items() if column not in swept},
                "where": {column: v for column, v in gate.where.items() if column not in swept},
                "against": {},
                "max_regression": None,
            }
            yield name, (gate.model_copy(update=changes), place)


def by_ratings(job: Job) -> Job:
    """`qualified_by: ratings`: the task's own gates on its judge."""
    checks = [
        replace(check, gate=check.gate.model_copy(update={"max_regression": None}))
        for check in job.checks
        if check.metric.tries_judge
    ]
    return replace(job, checks=checks, qualified_by=None)


def check_qualification(job: Job, qualification: Job) -> None:
    """Refuse a qualification that any judge would pass."""
    blocking = (check.metric for check in qualification.checks if not check.gate.advisory)
    tried = {metric.name for metric in blocking if metric.tries_judge}
    if not tried:
        raise InputError(
            f"{job.qualified_by} has no blocking gate on a judge's metric, so any judge would "
            "pass it. Add one, such as recall or false_alarm_rate"
        )
    for metric in (check.metric for check in job.checks):
        if metric.tried_by and metric.tried_by not in tried:
            raise InputError(
                f"{job.qualified_by} has no gate on {metric.tried_by}, so it cannot vouch for "
                f"{metric.name}. Name a qualification that has one"
            )


def builtin_names() -> dict[str, Path]:
    return {file.name.removesuffix(_ENDING): file for file in builtin_suites().glob(f"*{_ENDING}")}


def _builtin(name: str) -> Path:
    if name not in (files := builtin_names()):
        raise InputError(unknown("ready qualification", name, files))
    return files[name]
