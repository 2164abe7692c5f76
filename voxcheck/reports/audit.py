"""An audit in the terminal, as lines of YAML to paste, and as a page that plays what was missed."""

import base64
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml

from voxcheck.audio.clip import Clip
from voxcheck.core.audit import Audit, FaultRecord
from voxcheck.core.files import AUDIT_PAGE
from voxcheck.core.text import aligned, one_line, printable
from voxcheck.faults import FAULTS
from voxcheck.readers.text import shown
from voxcheck.reports.page import render_template
from voxcheck.reports.page.sounds import compressed
from voxcheck.reports.terminal import Line
from voxcheck.reports.text import calls

HEADINGS = ["fault", "result", "mildest caught", "cases to break", "red gates"]
_COLOURS = {"caught": "green", "missed": "red", "not applicable": None}


def advice_yaml(records: Sequence[FaultRecord]) -> str:
    """Entries for a suite's `tasks`. Faults that share a gate get the tightest of its limits."""
    entries: dict[str, dict[str, Any]] = {}
    gates: dict[str, dict[str, list[FaultRecord]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        if advice := record.advice:
            name, entry = advice.name, {"task": advice.task, **advice.entry}
            while entries.setdefault(name, entry) != entry:
                name += "_too"
            gates[name][advice.metric].append(record)
    lines = []
    for task, entry in entries.items():
        stated = {key: value for key, value in entry.items() if (key, value) != ("task", task)}
        lines += yaml.safe_dump({task: {**stated, "gates": {}}}, sort_keys=False).splitlines()[:-1]
        lines.append("  gates:")
        for metric, served in gates[task].items():
            asked = [each.advice.limits for each in served if each.advice]
            limits = [
                f"{key}: {tightest(values):g}"
                for key, tightest in (("min", max), ("max", min))
                if (values := [each[key] for each in asked if key in each])
            ]
            names = ", ".join(each.fault for each in served)
            lines.append(f"    {metric}: {{{', '.join(limits)}}}  # {names}")
    return "".join(f"  {line}\n" for line in lines)


def cells(record: FaultRecord) -> list[str]:
    fault, fewest = FAULTS[record.fault], round((record.share or 0) * record.cases)
    mildest = "" if record.mildest is None else fault.describe(record.mildest)
    if record.outcome == "missed":
        mildest = f"only {mildest}" if mildest else "none"
    share = f"{fewest} of {record.cases} ({record.share:.0%})" if record.share else ""
    return [record.fault, record.outcome, mildest, share, ", ".join(record.gates) or record.note]


def tally(audit: Audit) -> str:
    outcomes = [str(record.outcome) for record in audit.faults]
    return ", ".join(f"{outcomes.count(outcome)} {outcome}" for outcome in _COLOURS)


def by_suite(audit: Audit) -> dict[str, list[FaultRecord]]:
    suites = defaultdict(list)
    for record in audit.faults:
        suites[record.suite].append(record)
    return suites


def audit_summary(audit: Audit, out: Path) -> Iterator[Line]:
    heading, *rows = aligned(
        [HEADINGS, *([one_line(c, 200) for c in cells(r)] for r in audit.faults)]
    )
    yield f"  {heading}", "bold"
    for at, (record, row) in enumerate(zip(audit.faults, rows, strict=True)):
        if not at or record.suite != audit.faults[at - 1].suite:
            yield one_line(record.suite), None
        yield f"  {row}", _COLOURS[record.outcome]
    for suite, records in by_suite(audit).items():
        if lines := advice_yaml(records).splitlines():
            yield f"To catch what was missed, add this under `tasks:` in {one_line(suite)}:", "bold"
            yield from ((printable(line), None) for line in lines)
    yield from (
        (one_line(f"{name}: {calls(counts)}"), None) for name, counts in audit.calls.items()
    )
    yield from ((f"warning: {one_line(warning, 700)}", "yellow") for warning in audit.warnings)
    yield from ((one_line(problem, 700), "red") for problem in audit.problems)
    missed = any(record.outcome == "missed" for record in audit.faults)
    colour = "red" if audit.problems else "yellow" if missed else "green"
    title = "AUDIT FAILED" if audit.problems else "AUDIT"
    yield f"{title}: {tally(audit)}. It gates no release. Report: {shown(out / AUDIT_PAGE)}", colour


def audit_page(audit: Audit, folder: Path | None) -> bytes:
    """`folder` holds the examples' audio. Without it, the page has none."""

    def sound(name: str) -> str:
        assert folder is not None
        kind, _, data = compressed(Clip.from_file(folder / name))
        return f"data:{kind};base64,{base64.b64encode(data).decode()}"

    page = render_template(
        "audit.html",
        audit=audit,
        suites=by_suite(audit),
        tally=tally(audit),
        headings=HEADINGS,
        cells=cells,
        advice=advice_yaml,
        faults=FAULTS,
        sound=folder and sound,
    )
    return page.encode(errors="replace")
