"""The wording and the figures that every report shares."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from voxcheck.core.gate import quantity
from voxcheck.core.run import CallCounts, GateRecord, Run, variant_name
from voxcheck.core.text import interval, number

HEADINGS = ["gate", "value", "95% interval", "limit", "n", "verdict", ""]


def limits(gate: GateRecord) -> str:
    keys = {"min": gate.min, "max": gate.max, "regression": gate.max_regression}
    words = [f"{key} {limit:g}" for key, limit in keys.items() if limit is not None]
    demands = {"confident": gate.confident, "beat naive": gate.beat_naive}
    demands["every take"] = gate.every_take
    return ", ".join(words + [word for word, given in demands.items() if given]) or "none"


def measure(gate: GateRecord) -> str:
    return quantity(gate.metric, gate.percentile, gate.share_above, gate.share_below)


def bracketed(*values: Mapping[str, Any]) -> str:
    """A variant or a slice, to follow a name."""
    return f" [{name}]" if (name := variant_name(*values)) else ""


def gate_name(gate: GateRecord) -> str:
    return f"{gate.task}::{gate.gate}{bracketed(gate.variant, gate.slice)}"


def standing(gate: GateRecord) -> str:
    """What is known of the judge behind a gate."""
    if gate.corrected:
        return "not corrected" if gate.value is None else f"corrected by {gate.labels} labels"
    if gate.qualified is not None:
        return "judge qualified" if gate.qualified else "judge not qualified"
    if gate.unqualified is not None:
        return f"unqualified: {gate.unqualified}"
    return "judge not checked" if gate.unchecked else ""


def beside(gate: GateRecord) -> list[str]:
    """Lines that help to read a gate's value. Their spacing matters."""
    naive = [f"{name} {'undefined' if v is None else number(v)}" for name, v in gate.naive.items()]
    figures = [f"{name} {number(value)}" for name, value in gate.beside.items()]
    figures += [f"naive judges: {', '.join(naive)}"] if naive else []
    notes = [*gate.notes, gate.tried_on or ""]
    lines = ["; ".join(figures), *(line for note in notes for line in note.splitlines())]
    return [line for line in lines if line.strip()]


def remarks(gate: GateRecord) -> str:
    """What a table's last column says of a gate."""
    lost = {"failed": gate.failed, "unscored": gate.unscored}
    notes = [f"{count} {word}" for word, count in lost.items() if count]
    if change := gate.regression:
        notes.append(f"{change.against} {number(change.baseline)}")
    return ", ".join(filter(None, [*notes, standing(gate)]))


def cells(gate: GateRecord) -> list[str]:
    """A gate's row under `HEADINGS`."""
    return [
        gate_name(gate),
        number(gate.value),
        interval(gate.low, gate.high),
        limits(gate),
        str(gate.n),
        gate.verdict + (" (advisory)" if gate.advisory else ""),
        remarks(gate),
    ]


def calls(counts: CallCounts) -> str:
    events = {"failed": counts.failed, **counts.events}
    parts = [f"{counts.made} calls made", f"{counts.stored} from the cache"]
    parts += [f"{n} {event}" for event, n in events.items() if n]
    parts += [f"{n:,.0f} {name}" for name, n in counts.usage.items() if n]
    parts += [] if counts.cost is None else [f"cost {counts.cost:.4g}"]
    hint = "" if counts.lasting else " (no `version`, so an interrupted or later run asks again)"
    return ", ".join(parts) + hint


def tally(run: Run) -> str:
    if run.shard:
        return f"This is shard {run.shard}. The gates run after `voxcheck merge`."
    blocking = Counter(gate.verdict for gate in run.gates if not gate.advisory)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in sorted(blocking.items()))
    partial = " This is a partial run." if run.partial else ""
    return f"Gates: {counts or 'none that block'}.{partial}"
