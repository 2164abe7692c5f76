"""The top of the report: the gates in the order in which they matter, and what they link to."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from voxcheck.core.audit import Audit, FaultRecord
from voxcheck.core.run import GateRecord, QualificationRecord, Run
from voxcheck.core.text import counted

_MOST_SLICES = 200
"""A gate by id has a slice for every case, which would crowd out the cases themselves."""


@dataclass(frozen=True)
class Overview:
    run: Run
    audit: Audit | None

    @cached_property
    def groups(self) -> dict[str, list[GateRecord]]:
        """Every gate is in one of these, so the header's counts are those of the lists."""
        groups: dict[str, list[GateRecord]] = {
            name: [] for name in ("fail", "inconclusive", "pass", "advisory")
        }
        for gate in self.run.gates:
            groups["advisory" if gate.advisory else gate.verdict].append(gate)
        groups["advisory"].sort(key=lambda gate: gate.verdict == "pass")
        return groups

    @cached_property
    def numbers(self) -> dict[int, int]:
        """By their `id`, the gates that are shown, each with the number that links know it by."""
        ordered = [gate for group in self.groups.values() for gate in group]
        return {id(gate): number for number, gate in enumerate(ordered[:_MOST_SLICES])}

    def number(self, gate: GateRecord) -> int | None:
        return self.numbers.get(id(gate))

    @property
    def tally(self) -> str:
        counts = [f"{len(gates):,} {name}" for name, gates in self.groups.items() if gates]
        total = counted(len(self.run.gates), "gate")
        return f"{total}: {', '.join(counts)}." if counts else "No gates."

    @property
    def failures(self) -> list[list[GateRecord]]:
        """For each gate that blocks, its slices that do."""
        by_node = defaultdict(list)
        for gate in (*self.groups["fail"], *self.groups["inconclusive"]):
            by_node[gate.node].append(gate)
        return list(by_node.values())

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (task.model_name for task in self.run.tasks))))

    @cached_property
    def qualifications(self) -> dict[str, tuple[int, QualificationRecord]]:
        """By the key of their task, each with its number."""
        return {each.key: (n, each) for n, each in enumerate(self.run.qualifications)}

    @cached_property
    def audited(self) -> dict[str, tuple[int, list[FaultRecord]]]:
        """The faults that apply to each of this run's suites, likewise."""
        suites, faults = {gate.suite for gate in self.run.gates}, defaultdict(list)
        for record in self.audit.faults if self.audit else ():
            if record.suite in suites and record.caught is not None:
                faults[record.suite].append(record)
        return {suite: (n, records) for n, (suite, records) in enumerate(faults.items())}

    def caught_by(self, gate: GateRecord) -> list[str]:
        name, (_, records) = f"{gate.task}::{gate.gate}", self.audited[gate.suite]
        return [record.fault for record in records if record.caught and name in record.gates]
