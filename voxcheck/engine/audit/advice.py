"""The gate that would catch a missed fault. It is tried on the same cases before it is offered."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any

from voxcheck.core.audit import Suggestion
from voxcheck.core.errors import InputError
from voxcheck.core.gate import Gate
from voxcheck.core.metric import Metric
from voxcheck.core.registry import registered
from voxcheck.core.run import GateRecord
from voxcheck.engine.audit.sample import Mixtures, hosted
from voxcheck.engine.jobs import PLANTED, Job
from voxcheck.engine.plan.qualified_by import builtin_names
from voxcheck.engine.planting import Planting
from voxcheck.engine.store.encoding import described
from voxcheck.tasks import task_class

_LEAST_CHANGE = 0.03
"""A smaller share of the clean value leaves no room for a limit that a good release meets."""
_ROOM = 0.05
"""How much worse than now a rate may get. Other limits lie halfway to the broken value."""


@dataclass
class Adviser:
    source: Job
    """The job whose model made the cases."""
    entries: Mapping[str, Any]
    plan: Callable[[Mapping[str, Any]], Sequence[Job]]
    mixtures: Mixtures
    _jobs: dict[str, Job] = field(default_factory=dict)

    def advise(self, planting: Planting, broken: list[str]) -> tuple[Suggestion | None, str]:
        """The advice, or else why there is none."""
        fault, reasons = planting.fault, []
        candidates = chain(self._candidates(fault.name), self._candidates(fault.like or ""))
        for kind, entry, metric in candidates:
            try:
                limits = self._limits(self._job(kind, entry, metric), planting, broken)
            except InputError as error:
                reasons.append(f"{kind} would not catch it: {error.problems[0]}")
                continue
            names = (f"{kind}_{n}" if n > 1 else kind for n in count(1))
            name = next(name for name in names if name not in self.entries)
            return Suggestion(name=name, task=kind, entry=entry, metric=metric, limits=limits), ""
        return None, next(iter(reasons), "no installed task is meant for it")

    def _candidates(self, fault: str) -> Iterator[tuple[str, dict[str, Any], str]]:
        """The suite's own settings for a task come before its defaults."""
        tasks = {kind: task_class(kind) for kind in registered("tasks")}
        meant = {kind: task.catches[fault] for kind, task in tasks.items() if fault in task.catches}
        # A task that catches much is the better one to add.
        for kind in sorted(meant, key=lambda kind: -len(tasks[kind].catches)):
            sources = [f"builtin:{kind}"] * (kind in builtin_names()) + [PLANTED]
            entries = [*self._own_entries(kind), *({"qualified_by": each} for each in sources)]
            yield from ((kind, entry, metric) for entry in entries for metric in meant[kind])

    def _own_entries(self, kind: str) -> Iterator[dict[str, Any]]:
        for name, entry in self.entries.items():
            if ((entry or {}).get("task") or name) == kind:
                own = {
                    k: v
                    for k, v in (entry or {}).items()
                    if k not in ("task", "gates", "sweep", "scope")
                }
                # A function cannot be written as YAML, and a secret must not be.
                if own == described(own):
                    yield own
                    return

    def _job(self, kind: str, entry: dict[str, Any], metric: str) -> Job:
        if (key := str((kind, entry, metric))) not in self._jobs:
            (job,) = self.plan({kind: {**entry, "gates": {metric: {"advisory": True}}}})
            if hosted(job.judging.judge):
                raise InputError("advice is not tried on a hosted judge")
            # The suite's own inputs, so that the model is asked nothing new.
            source = self.source
            inputs = {case.id: source.inputs.get(case.id, case) for case in source.cases}
            self._jobs[key] = replace(job, model=source.model, inputs=inputs)
        return self._jobs[key]

    def _limits(self, job: Job, planting: Planting, broken: list[str]) -> dict[str, float]:
        metric = job.checks[0].metric

        def verdicts(**keys: Any) -> list[GateRecord]:
            trial = Gate.parse({"metric": metric.name, **keys})
            return [self.mixtures.gates(job, planting, ids, trial)[0] for ids in ((), broken)]

        clean, bad = verdicts(advisory=True)
        if clean.value is None or bad.value is None:
            raise InputError((clean if clean.value is None else bad).reason)
        limits = _between(metric, clean.value, bad.value)
        clean, bad = verdicts(**limits)
        if (clean.verdict, bad.verdict) != ("pass", "fail"):
            raise InputError((bad if clean.verdict == "pass" else clean).reason)
        return limits


def _between(metric: Metric, clean: float, broken: float) -> dict[str, float]:
    gap = broken - clean
    better = metric.better == ("higher" if gap > 0 else "lower")
    if better or abs(gap) <= _LEAST_CHANGE * abs(clean):
        raise InputError(f"{metric.name} only moves from {clean:.3g} to {broken:.3g}")
    is_rate = metric.unit == "share" or metric.range == (0, 1)
    room = min(abs(gap) / 2, _ROOM) if is_rate else abs(gap) / 2
    aim = clean + room * (1 if gap > 0 else -1)
    rounded = (float(f"{aim:.{digits}g}") for digits in range(1, 12))
    return {"max" if gap > 0 else "min": next(x for x in rounded if abs(x - aim) <= room / 4)}
