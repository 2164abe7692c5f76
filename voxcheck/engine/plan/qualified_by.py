"""Finding the cases and gates that `qualified_by` names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import voxcheck
from voxcheck.core.case import as_text
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.gate import Gate
from voxcheck.core.language import language_code
from voxcheck.core.suite import Suite
from voxcheck.engine.gates.planted import tried_metric
from voxcheck.engine.gates.scope import ANY, BANDWIDTH, FACETS, LANGUAGE, NARROW, WIDE
from voxcheck.engine.jobs import PLANTED, Job, Scope
from voxcheck.readers.suites import Place, read_suite

_BUILTIN, _ENDING = "builtin:", "_judge.vox.yaml"


@dataclass(frozen=True)
class NamedTask:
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


def find_target(source: str, kind: str, folder: Path) -> NamedTask:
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
    return NamedTask(file, suite, fitting[0], entries[fitting[0]], place)


def judge_gates(
    target: NamedTask, gates: Mapping[str, tuple[Gate, Place]]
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


def by_ratings(job: Job, scope: Scope) -> Job:
    """`qualified_by: ratings`: the task's own gates on its judge."""
    checks = [
        replace(check, gate=check.gate.model_copy(update={"max_regression": None}))
        for check in job.checks
        if check.metric.tries_judge
    ]
    return replace(
        job,
        checks=checks,
        qualified_by=None,
        scope=scope,
        qualifies=job.node("judge", job.judging.label),
    )


def check_qualification(job: Job, qualification: Job) -> None:
    """Refuse a qualification that any judge would pass."""
    blocking = (check.metric for check in qualification.checks if not check.gate.advisory)
    tried = {metric.name for metric in blocking if metric.tries_judge}
    if not tried:
        raise InputError(
            f"{job.qualified_by} has no blocking gate on a judge's metric, so any judge would "
            "pass it. Add one, such as recall or false_alarm_rate"
        )
    for metric in (check.metric for check in job.checks if not check.gate.corrected):
        if metric.tried_by and metric.tried_by not in tried:
            raise InputError(
                f"{job.qualified_by} has no gate on {metric.tried_by}, so it cannot vouch for "
                f"{metric.name}. Name a qualification that has one"
            )


def check_planted(job: Job) -> None:
    """Refuse what no planted fault could try."""
    task, instead = job.judging.task, "Name labelled cases in qualified_by"
    if not job.cases:
        raise InputError(f"{PLANTED} needs a suite's cases, and a plain test has one. {instead}")
    if not job.judging.judge.listens:
        raise InputError(f"recorded answers cannot hear a planted fault. {instead}")
    if job.model and not job.model.mode.makes_audio:
        raise InputError(f"faults are planted in audio, and this model makes none. {instead}")
    # Advice that no fault can vouch for is only reported as unqualified.
    blocking = [p.metric for c in job.checks if not c.gate.advisory for p in c.slices]
    needed = [metric for metric in blocking if metric.rests_on_judge]
    untried = [metric for metric in needed if not tried_metric(task, metric, job.cases)]
    if untried or not any(tried_metric(task, m, job.cases) for m in job.deciding_metrics()):
        name = (untried or job.deciding_metrics() or task.metrics())[0].name
        raise InputError(f"no fault that can be planted tries a judge of {name}. {instead}")


def read_scope(stated: Any) -> Scope:
    """A task entry's `scope`."""
    if not isinstance(stated, Mapping | None):
        raise InputError("write it as {language: [en, de], bandwidth: wideband}")
    scope = {}
    for facet, given in (stated or {}).items():
        if facet not in FACETS:
            raise InputError(unknown("key", facet, FACETS))
        listed = given if isinstance(given, list | tuple) else [given]
        # YAML reads Norwegian's code as false.
        values = [as_text("no" if each is False else each).strip().lower() for each in listed]
        if facet == BANDWIDTH and (strange := set(values) - {NARROW, WIDE, ANY}):
            raise InputError(unknown(facet, strange.pop(), (NARROW, WIDE, ANY)))
        scope[facet] = tuple(
            language_code(v) if facet == LANGUAGE and v != ANY else v for v in values
        )
    return scope


def builtin_names() -> dict[str, Path]:
    return {file.name.removesuffix(_ENDING): file for file in builtin_suites().glob(f"*{_ENDING}")}


def _builtin(name: str) -> Path:
    if name not in (files := builtin_names()):
        raise InputError(unknown("built-in qualification", name, files))
    return files[name]
