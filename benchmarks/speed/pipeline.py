"""`words`, `speaker` and `quality` on real clips with a cold store, beside a team's own script."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.timing import Cost, Figure, python, recordings, voxcheck
from voxcheck.tasks.words.diff import TranscriptDiff

CLIPS = 200
SCRIPT = Path(__file__).with_name("script.py")
SUITE = """
cases: cases.jsonl
tasks:
  words: {judge: "whisper:base", language: en, gates: {wer: {max: 0.9}}}
  speaker: {judge: ge2e, gates: {consistent_rate: {min: 0.1}}}
  quality: {judge: dnsmos, gates: {mos: {min: 1.1}}}
"""


def measure(folder: Path, data: Path) -> Iterator[Figure]:
    rows = recordings(data)
    own = {row["speaker"]: row["path"] for row in rows}
    rows = [row for row in rows if row["path"] not in own.values()]
    rows = [rows[n * len(rows) // CLIPS] for n in range(CLIPS)]
    cases = [
        {"id": f"c{n}", "audio": r["path"], "text": r["text"], "reference": own[r["speaker"]]}
        for n, r in enumerate(rows)
    ]
    (folder / "clips.vox.yaml").write_text(SUITE)
    run_both(folder, cases[:2], "warm")  # so that no download or first import is timed
    ours, theirs = run_both(folder, cases, "cold")
    ratio = theirs.seconds / ours.seconds
    yield Figure(
        work=f"`words`, `speaker` and `quality` on {CLIPS} clips",
        ours=f"{ours.seconds:.0f} s",
        beside=f"A script, {theirs.seconds:.0f} s",
        result=f"{ratio:.1f} times as fast",
        target="At least 3",
        met=ratio >= 3,
    )
    lines = map(json.loads, (folder / "voxcheck-out" / "cases.jsonl").read_text().splitlines())
    our_rate = wer(cases, {line["id"]: line["answer"] for line in lines if line["task"] == "words"})
    results = json.loads((folder / "results.json").read_text())
    their_rate = wer(cases, {name: result["text"] for name, result in results.items()})
    points = 100 * (our_rate - their_rate)
    yield Figure(
        work="Word error rate on those clips",
        ours=f"{our_rate:.1%}",
        beside=f"The script, {their_rate:.1%}",
        result=f"{points:+.1f} points",
        target="Within 0.5",
        met=abs(points) <= 0.5,
    )


def run_both(folder: Path, cases: list[dict[str, str]], store: str) -> tuple[Cost, Cost]:
    (folder / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
    ours = voxcheck(folder, f"--vox-cache={store}")
    return ours, python(folder, "-P", SCRIPT, "cases.jsonl", "results.json")


def wer(cases: list[dict[str, str]], heard: dict[str, str]) -> float:
    scripts = {(n,): case["text"] for n, case in enumerate(cases)}
    texts = {(n,): heard[case["id"]] for n, case in enumerate(cases)}
    return TranscriptDiff.of(scripts, texts, "spoken").rate
