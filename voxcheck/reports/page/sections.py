"""Each task's part of a page: its pictures, its gates, and what those make of its cases."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from voxcheck.core.case import Case, as_text, spelt
from voxcheck.core.errors import InputError
from voxcheck.core.metric import Metric
from voxcheck.core.pictures import Chart, Exhibit, Point, Series
from voxcheck.core.run import CaseRecord, GateRecord, TaskRecord, variant_name
from voxcheck.core.task import Task
from voxcheck.readers.runs import SavedRun
from voxcheck.tasks import task_class

_MOST_SERIES = 5


@dataclass
class Section:
    """One task of one suite, with all its variants. They are known by their number."""

    saved: SavedRun
    variants: list[TaskRecord] = field(default_factory=list)
    cases: list[list[CaseRecord]] = field(default_factory=list)
    """For each variant."""
    gates: list[GateRecord] = field(default_factory=list)
    fault: str | None = None
    """Why it has no pictures."""

    @property
    def name(self) -> str:
        return f"{self.variants[0].suite}::{self.variants[0].task}"

    @cached_property
    def task(self) -> Task | None:
        return self.task_of(self.variants[0])

    def task_of(self, variant: TaskRecord) -> Task | None:
        """None if it cannot be made again here."""
        if self._class:
            with suppress(InputError):
                task = self._class.saved(variant.settings)
                return task.for_suite(None, [gate.metric for gate in self.gates])
        return None

    def count(self, outcome: str) -> int:
        return sum(case.outcome == outcome for cases in self.cases for case in cases)

    def charts(self) -> list[Any]:
        names = [variant_name(variant.variant) for variant in self.variants]
        variants = {name: cases for name, cases in zip(names, self.cases, strict=True) if cases}
        across = (_plain(asdict(chart)) for chart in _across_variants(self.gates))
        return [*self._drawn(lambda task: task.charts(variants)), *across]

    def exhibits(self, case: CaseRecord) -> list[Any]:
        return [] if case.fault else self._drawn(lambda task: task.exhibits(case))

    def is_blamed(self, variant: int, case: CaseRecord) -> bool:
        """Whether a case has a part in the run's failure. A miss that the gates allow has none."""
        if case.node in self._named:
            return True
        if case.outcome == "hit":
            return False
        if self.saved.run.failed_cases is None and self.saved.run.problems:
            return True
        for use, columns, slices in self._red_gates[variant]:
            own = tuple(as_text(case.case().column(column)) for column in columns)
            if (use == case.use or case.fault) and slices.get(own, True):
                return True
        return False

    def gated_values(self, case: Case, values: Mapping[str, float]) -> dict[str, float]:
        """The case's own figure for each gated metric, as the mean of its events if need be."""
        found: dict[str, float] = {}
        for metric in self._gated if values else ():
            with suppress(Exception):  # a metric may need more of the case than a record has
                if metric.counts(case) and (rows := metric.rows(case, values)):
                    each = metric.estimator.per_case(np.array(rows, float)).tolist()
                    if math.isfinite(value := sum(each) / len(each)):
                        found[metric.name] = round(value, 4)
        return found

    def compared_with(self, variant: int, case: CaseRecord) -> tuple[str, CaseRecord] | None:
        """For a gate with `against`: the other variant's name, and its record of the case."""
        if (other := self._against.get(variant)) and (found := self.saved.case(other, case.id)):
            return variant_name(other.variant), found
        return None

    @cached_property
    def _named(self) -> set[str]:
        leads = (lead.node for gate in self.gates if gate.blocks for lead in gate.worst)
        return {*leads, *(self.saved.run.failed_cases or ())}

    @cached_property
    def _red_gates(self) -> list[list[tuple[str, list[str], dict[tuple[str, ...], bool]]]]:
        """For each variant, the gates that block: their use and columns, and which slices do."""
        by_node = defaultdict(list)
        for gate in self.gates:
            by_node[gate.node].append(gate)
        numbers = {variant.key: number for number, variant in enumerate(self.variants)}
        found: list[list[Any]] = [[] for _ in self.variants]
        for first, *others in by_node.values():
            columns = [key for key in first.slice if key not in (*first.variant, "dimension")]
            slices: dict[tuple[str, ...], bool] = defaultdict(bool)
            for gate in (first, *others):
                slices[tuple(gate.slice.get(column, "") for column in columns)] |= gate.blocks
            if any(slices.values()):
                found[numbers[first.key]].append((first.use, columns, slices))
        return found

    @cached_property
    def _gated(self) -> list[Metric]:
        names = {gate.metric for gate in self.gates if gate.use == "model"}
        offered = self.task.metrics() if self.task else ()
        return [each for each in offered if each.name in names and each.estimator.has_tail]

    @cached_property
    def _against(self) -> dict[int, TaskRecord]:
        named = {(g.key, g.regression.against) for g in self.gates if g.regression}
        found = {}
        for number, own in enumerate(self.variants if named else ()):
            for other in self.variants:
                changes = {k: v for k, v in other.variant.items() if own.variant.get(k) != v}
                if (own.key, variant_name(changes)) in named:
                    found[number] = other
        return found

    @cached_property
    def _class(self) -> type[Task] | None:
        try:
            return task_class(self.variants[0].kind)
        except InputError:
            self.fault = f"The task {self.variants[0].kind!r} is not installed here"
            return None

    def _drawn(self, draw: Callable[[type[Task]], Iterable[Exhibit]]) -> list[Any]:
        try:
            return [_plain(asdict(each)) for each in draw(self._class)] if self._class else []
        except Exception as error:  # a picture must never cost a run its report
            self.fault = f"Some pictures could not be drawn: {error!r}"
            return []


def sections(saved: SavedRun) -> list[Section]:
    found: dict[tuple[str, str], Section] = {}
    for task in saved.run.tasks:
        section = found.setdefault((task.suite, task.task), Section(saved))
        section.variants.append(task)
        section.cases.append(saved.cases_of(task))
    for gate in saved.run.gates:
        found[gate.suite, gate.task].gates.append(gate)
    return [section for section in found.values() if any(section.cases)]


def _across_variants(gates: list[GateRecord]) -> Iterator[Chart]:
    """Each gated metric over a sweep, in the order in which the suite lists its values."""
    by_gate: dict[str, dict[str, list[Point]]] = defaultdict(lambda: defaultdict(list))
    for gate in gates:
        if gate.variant and gate.value is not None:
            own = {key: value for key, value in gate.slice.items() if key not in gate.variant}
            name = ", ".join(map(spelt, gate.variant.values()))
            point = Point(gate.value, None, name, gate.low, gate.high, marked=gate.blocks)
            by_gate[gate.gate][variant_name(own)].append(point)
    for name, slices in by_gate.items():
        if len(slices) <= _MOST_SERIES and max(map(len, slices.values())) > 1:
            series = [Series(label, points, joined=True) for label, points in slices.items()]
            title = f"{name} by {', '.join(gates[0].variant)}"
            blocked = any(point.marked for each in series for point in each.points)
            yield Chart(kind="rows", title=title, series=series, note="✕ blocks the run" * blocked)


def _plain(data: Any) -> Any:
    """Short, and with nothing that JSON lacks."""
    if isinstance(data, dict):
        return {
            k: _plain(v) for k, v in data.items() if v is not None and v is not False and v != ""
        }
    if isinstance(data, list | tuple):
        return [_plain(each) for each in data]
    if isinstance(data, float):
        return round(data, 4) if math.isfinite(data) else None
    return data
