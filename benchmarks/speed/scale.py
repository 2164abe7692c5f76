"""Planted qualification and the audit, on a suite of the usual size and one ten times as large."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.timing import Figure, recordings, voxcheck

USUAL = 30
SUITE = """
cases: cases.jsonl
tasks:
  signal: {qualified_by: planted, gates: {defect_rate: {max: 0.15}}}
"""


def measure(folder: Path, data: Path) -> Iterator[Figure]:
    rows = recordings(data)
    (folder / "clips.vox.yaml").write_text(SUITE)
    for work, flag in (("A planted qualification", "--vox-release"), ("An audit", "--vox-audit")):
        costs = []
        for count in (USUAL, 10 * USUAL):
            chosen = (rows[n * len(rows) // count] for n in range(count))
            cases = ({"id": f"c{n}", "audio": row["path"]} for n, row in enumerate(chosen))
            (folder / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
            costs.append(voxcheck(folder, flag, f"--vox-cache=cold{flag}{count}"))
        few, many = costs
        time, memory = many.seconds / few.seconds, many.megabytes / few.megabytes
        yield Figure(
            work=f"{work} of `signal` on {10 * USUAL} clips",
            ours=f"{many.seconds:.1f} s, {many.megabytes:.0f} MB",
            beside=f"{USUAL} clips, {few.seconds:.1f} s, {few.megabytes:.0f} MB",
            result=f"{time:.1f} times the time, {memory:.1f} times the memory",
            target="At most 10",
            met=max(time, memory) <= 10,
        )
