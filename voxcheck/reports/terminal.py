"""The end of a run in the terminal: a table of gates, what was asked, and the verdict."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from voxcheck.core.files import REPORT_FILE
from voxcheck.core.run import GateRecord, Run
from voxcheck.core.text import aligned, counted, one_line, printable
from voxcheck.readers.text import shown
from voxcheck.reports.text import HEADINGS, beside, calls, cells, tally

Line = tuple[str, str | None]
"""Text, and its colour."""

_COLOURS = {"pass": "green", "fail": "red", "inconclusive": "yellow"}
_MOST_SLICES, _SCREEN = 24, 40


def summary(run: Run, out: Path, *, verbose: bool, missed: int = 0) -> Iterator[Line]:
    """`missed` is how many cases pytest is about to count under that word."""
    # Over many suites, what passed as expected would bury the rest.
    brief = not verbose and len(run.gates) > _SCREEN and len({g.suite for g in run.gates}) > 1
    yield from _table(run.gates, brief)
    for flip in run.flips[:_MOST_SLICES]:
        yield one_line(flip), "yellow"
    if len(run.flips) > _MOST_SLICES:
        yield f"and {len(run.flips) - _MOST_SLICES} more verdicts that would flip", "yellow"
    for label, counts in run.calls.items():
        yield one_line(f"{label}: {calls(counts)}"), None
    about_gates = (f"{g.task}::{g.gate}: {warning}" for g in run.gates for warning in g.warnings)
    for warning in dict.fromkeys([*about_gates, *run.warnings]):
        yield f"warning: {one_line(warning, 700)}", "yellow"
    for problem in run.problems:
        yield one_line(problem, 700), "red"
    if missed and run.verdict == "pass" and not run.shard:
        yield f"{counted(missed, 'case')} missed without failing a gate. The report says why.", None
    verdict = run.verdict.upper() + ", which is not a pass" * (run.verdict == "inconclusive")
    yield f"{verdict}. {tally(run)} Report: {shown(out / REPORT_FILE)}", _COLOURS[run.verdict]


def _table(gates: list[GateRecord], brief: bool) -> Iterator[Line]:
    unfolded = {g.suite for g in gates if g.blocks or (g.use == "model" and not g.advisory)}
    folded = Counter(g.suite for g in gates if brief and g.suite not in unfolded and not g.advisory)
    gates = [gate for gate in gates if gate.suite not in folded]
    sizes = Counter(gate.node for gate in gates)
    listed = [gate for gate in gates if gate.verdict != "pass" or sizes[gate.node] <= _MOST_SLICES]
    if listed:
        heading, *rows = aligned(
            [HEADINGS, *([one_line(c, 120) for c in cells(g)] for g in listed)]
        )
        yield f"  {heading}", "bold"
        for index, (gate, row) in enumerate(zip(listed, rows, strict=True)):
            if not index or gate.suite != listed[index - 1].suite:
                yield one_line(gate.suite), None
            notes = [] if brief and gate.verdict == "pass" else beside(gate)
            # A task's gates mostly share their judge's line, which then follows the last of them.
            for following in listed[index + 1 : index + 2]:
                if following.key == gate.key and following.tried_on == gate.tried_on:
                    shared = [*(gate.tried_on or "").splitlines(), *following.notes]
                    notes = [line for line in notes if line not in shared]
            advice = gate.advisory and gate.verdict != "pass"
            yield f"  {row}", "yellow" if advice else _COLOURS[gate.verdict]
            yield from ((f"      {printable(line)}", None) for line in notes)
    if unlisted := len(gates) - len(listed):
        yield f"  and {unlisted} more slices that pass", "green"
    for suite, count in folded.items():
        yield (
            f"{one_line(suite)}: {counted(count, 'gate')} on judges passed (-v lists them)",
            "green",
        )
