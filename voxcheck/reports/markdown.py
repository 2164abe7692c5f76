"""A run as Markdown, for a CI summary or a pull request."""

import re
from collections.abc import Iterable

from voxcheck.core.run import GateRecord, Run
from voxcheck.core.text import one_line
from voxcheck.reports.text import HEADINGS, cells, gate_name, tally

_SIGNS = {"pass": "✅", "fail": "❌", "inconclusive": "⚠️"}
# GitHub drops a step summary of over 1 MiB.
_MOST_ROWS, _MOST_FAILURES = 100, 20


def render_markdown(run: Run) -> str:
    gates = sorted(run.gates, key=lambda gate: (not gate.blocks, gate.verdict == "pass"))
    parts = [f"## {_SIGNS[run.verdict]} voxcheck: {run.verdict}", tally(run)]
    parts += [f"- {_text(line)}" for line in (*run.problems, *run.flips)[:_MOST_FAILURES]]
    if gates:
        headings = ["suite", *HEADINGS]
        rows = [[_text(cell) for cell in (gate.suite, *cells(gate))] for gate in gates[:_MOST_ROWS]]
        parts.append("\n".join(map(_row, [headings, ["---"] * len(headings), *rows])))
    if len(gates) > _MOST_ROWS:
        parts.append(f"{len(gates) - _MOST_ROWS} more are in run.json.")
    judged: dict[tuple[str, str], list[str]] = {}
    for gate in (gate for gate in gates[:_MOST_ROWS] if gate.tried_on):
        judged.setdefault((gate.task, str(gate.tried_on)), []).append(gate.gate)
    for (task, line), names in judged.items():
        parts.append(
            f"- {_text(f'{task}::' + ', '.join(dict.fromkeys(names)))}: {_text(line, len(line))}"
        )
    parts += [_failure(gate) for gate in gates[:_MOST_FAILURES] if gate.blocks]
    warnings = dict.fromkeys([*run.warnings, *(w for gate in gates for w in gate.warnings)])
    parts += [f"Warning: {_text(warning)}" for warning in list(warnings)[:_MOST_FAILURES]]
    return "\n\n".join(parts) + "\n"


def _failure(gate: GateRecord) -> str:
    leads = (f"- {_text(lead.id)}: {_text(lead.why)}" for lead in gate.worst)
    return "\n".join([f"**{_text(gate_name(gate))}**: {_text(gate.reason)}", "", *leads]).rstrip()


def _row(values: Iterable[str]) -> str:
    return f"| {' | '.join(values)} |"


def _text(text: str, longest: int = 700) -> str:
    """Nothing in it can become markup, a table's edge, a link or a mention."""
    flat = one_line(text, longest).replace("&", "&amp;").replace("<", "&lt;").replace("|", "&#124;")
    escaped = re.sub(r"[\\`*\[\]>~$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-](?!\d|$)", r"\\\g<0>", flat)
    # GitHub makes links of addresses and @names even when they are escaped.
    return re.sub(r"(?<=@)|(?<=:)(?=//)|(?<=www)(?=\.)", "&#8203;", escaped)
