"""The default judges on real clips, with a cold cache and again, beside a team's own scripts."""

import json
from collections.abc import Generator, Iterator
from functools import partial
from pathlib import Path

from benchmarks.speed.timing import Cost, Figure, in_turns, python, recordings, voxcheck
from voxcheck.tasks.words.diff import TranscriptDiff
from voxcheck.tasks.words.normaliser.reading import read

CLIPS = 80
HERE = Path(__file__).parent
WORDS = """
cases: cases.jsonl
tasks:
  words: {judge: "whisper:base", language: en, gates: {wer: {max: 0.9}}}
"""
ALL_THREE = f"""{WORDS}
  speaker: {{judge: ge2e, gates: {{consistent_rate: {{min: 0.1}}}}}}
  quality: {{judge: dnsmos, gates: {{mos: {{min: 1.1}}}}}}
"""
# Every local model needs one of these, so a run that imports none has loaded no model.
WATCHER = """
import json, sys

def pytest_unconfigure():
    runtimes = ("torch", "onnxruntime", "ctranslate2", "transformers")
    with open("loaded.json", "w") as file:
        json.dump([name for name in runtimes if name in sys.modules], file)
"""


def measure(folder: Path, data: Path) -> Iterator[Figure]:
    cold = yield from beside_script(
        folder, data, ALL_THREE, [HERE / "script.py"], "`words`, `speaker` and `quality`", 4
    )
    (folder / "watcher.py").write_text(WATCHER)
    (again,) = in_turns(3, partial(voxcheck, folder, "--vox-cache=cold", "-p", "watcher"))
    loaded, share = json.loads((folder / "loaded.json").read_text()), again.seconds / cold
    yield Figure(
        work="Those three again, with nothing changed",
        ours=f"{again.seconds:.1f} s, {', '.join(loaded) or 'no model'} loaded",
        beside=f"The first run, {cold:.0f} s",
        result=f"{share:.1%} of it",
        target="At most 10%, no model",
        met=share <= 0.1 and not loaded,
    )


def beside_script(
    folder: Path, data: Path, suite: str, script: list[Path], work: str, target: float
) -> Generator[Figure, None, float]:
    """Returns the seconds that voxcheck took."""

    def run_both(cases: list[dict[str, str]], cache: str) -> tuple[Cost, Cost]:
        (folder / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
        ours = voxcheck(folder, f"--vox-cache={cache}")
        return ours, python(folder, "-P", *script, "cases.jsonl", "results.json")

    cases = real_cases(data)
    (folder / "clips.vox.yaml").write_text(suite)
    run_both(cases[:1], "warm")  # so that no download or first import is timed
    ours, theirs = run_both(cases, "cold")
    ratio = theirs.seconds / ours.seconds
    yield Figure(
        work=f"{work} on {CLIPS} clips",
        ours=f"{ours.seconds:.1f} s ({ours.cpu_seconds:.0f} s of CPU)",
        beside=f"{script[0].name}, {theirs.seconds:.1f} s ({theirs.cpu_seconds:.0f} s)",
        result=f"{ratio:.2f} times as fast",
        target=f"At least {target}",
        met=ratio >= target,
    )
    lines = map(json.loads, (folder / "voxcheck-out" / "cases.jsonl").read_text().splitlines())
    own = diff(cases, {line["id"]: line["answer"] for line in lines if line["task"] == "words"})
    results = json.loads((folder / "results.json").read_text())
    other = diff(cases, {name: result["text"] for name, result in results.items()})
    yield Figure(
        work="Word errors on those clips",
        ours=f"{own.errors} ({own.rate:.1%})",
        beside=f"The script, {other.errors} ({other.rate:.1%})",
        target="No more",
        met=own.errors <= other.errors,
    )
    return ours.seconds


def real_cases(data: Path) -> list[dict[str, str]]:
    rows = recordings(data)
    own = {row["speaker"]: row["path"] for row in rows}
    rows = [row for row in rows if row["path"] not in own.values()]
    return [
        {"id": f"c{n}", "audio": r["path"], "text": r["text"], "reference": own[r["speaker"]]}
        for n, r in enumerate(rows[n * len(rows) // CLIPS] for n in range(CLIPS))
    ]


def diff(cases: list[dict[str, str]], heard: dict[str, str]) -> TranscriptDiff:
    scripts = {(n,): case["text"] for n, case in enumerate(cases)}
    texts = {(n,): heard[case["id"]] for n, case in enumerate(cases)}
    return TranscriptDiff.of(scripts, texts, read)
