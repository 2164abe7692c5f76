"""`voxcheck history RUN...`."""

from collections.abc import Iterator
from pathlib import Path

from voxcheck.core.backend import Calls
from voxcheck.core.command import Command
from voxcheck.core.files import RUN_FILE
from voxcheck.core.run import GateRecord, Run
from voxcheck.core.settings import LocalPath
from voxcheck.core.text import aligned, number, one_line
from voxcheck.readers.runs import read_record
from voxcheck.reports.text import gate_name, measure

_MARKS = {"pass": "", "fail": " FAIL", "inconclusive": " ?"}
_REMEASURED = "*"


class History(Command):
    """Show each gated metric across runs, oldest first."""

    positional = ("runs",)

    runs: list[LocalPath]
    """Runs, or folders of them such as voxcheck-out/runs."""

    async def run(self, calls: Calls) -> int:
        named = {}
        for path in (path for given in self.runs for path in _runs_in(given)):
            run = read_record(path)
            named[run.id] = run, path.parent.name if path.name == RUN_FILE else path.name
        runs, names = zip(*(named[id_] for id_ in sorted(named)), strict=True)
        by_run = [{_row(gate): gate for gate in run.gates} for run in runs]
        rows = [
            ["", *map(one_line, names)],
            ["started", *(run.started[:16].replace("T", " ") for run in runs)],
            ["verdict", *(run.verdict + " (partial)" * run.partial for run in runs)],
        ]
        for row in dict.fromkeys(row for gates in by_run for row in gates):
            gates = [each.get(row) for each in by_run]
            rows.append([one_line(row), *_cells(list(zip(runs, gates, strict=True)))])
        print("\n".join(aligned(rows)))
        if any(cell.endswith(_REMEASURED) for row in rows[3:] for cell in row[1:]):
            print(f"{_REMEASURED} another judge or other settings than before, so not comparable")
        return 0


def _runs_in(path: Path) -> list[Path]:
    within = [] if (path / RUN_FILE).exists() else sorted(path.glob(f"*/{RUN_FILE}"))
    return within or [path]


def _row(gate: GateRecord) -> str:
    what = "" if measure(gate) == gate.gate else f" ({measure(gate)})"
    return f"{gate.suite}::{gate_name(gate)}{what}"


def _cells(gates: list[tuple[Run, GateRecord | None]]) -> Iterator[str]:
    before = None
    for run, gate in gates:
        if gate is None:
            yield ""
            continue
        task = next(task for task in run.tasks if task.key == gate.key)
        method = task.judge, task.judge_settings, task.settings
        changed = _REMEASURED if before not in (None, method) else ""
        yield f"{number(gate.value)}{_MARKS[gate.verdict]}{changed}"
        before = method
