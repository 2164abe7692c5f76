"""How near the measured first audio and stalls come to planted delays, and Piper's own."""

import json
from collections.abc import Iterator
from pathlib import Path

import yaml

from benchmarks.speed.timing import Figure, recordings, voxcheck

CASES = 20
MODELS = """
import asyncio, time
import numpy as np

CHUNK = 0.3 * np.sin(np.arange(4800) / 9), 24000

def plain(text, first, stall):
    time.sleep(first)
    yield CHUNK
    time.sleep(0.2 + stall)
    yield CHUNK

async def later(text, first, stall):
    await asyncio.sleep(first)
    yield CHUNK
    await asyncio.sleep(0.2 + stall)
    yield CHUNK
"""
PLANTED = {"time_to_first_audio": "first", "stall_seconds": "stall"}


def measure(folder: Path, data: Path) -> Iterator[Figure]:
    (folder / "models.py").write_text(MODELS)
    cases = [{"id": n, "text": "Hi", "first": n / 40, "stall": n / 80} for n in range(CASES)]
    errors = [
        abs(case["values"][metric] - case["tags"][column])
        for model in ("python:models:plain", "python:models:later")
        for case in _run(folder, model, cases)
        for metric, column in PLANTED.items()
    ]
    yield Figure(
        work=f"First audio and stalls of {2 * CASES} streams, with `signal` running",
        ours=f"At most {1000 * max(errors):.0f} ms off",
        beside="The planted delays",
        target="Within 50 ms",
        met=max(errors) < 0.05,
    )
    texts = [row["text"].capitalize() + "." for row in recordings(data)]
    cases = [{"id": n, "text": " ".join(texts[3 * n : 3 * n + 3])} for n in range(CASES)]
    values = [case["values"] for case in _run(folder, "piper:en_US-ljspeech-medium", cases)]
    first, whole = (
        sum(each[name] for each in values) / CASES
        for name in ("time_to_first_audio", "synthesis_seconds")
    )
    yield Figure(
        work="Piper on three sentences",
        ours=f"First audio after {first:.2f} s",
        beside=f"All of it after {whole:.2f} s",
        target="Before it ends",
        met=first < whole,
    )


def _run(folder: Path, model: str, cases: list[dict[str, object]]) -> list[dict]:
    gates = {metric: {"max": 10} for metric in PLANTED}
    tasks = {"signal": {"gates": gates}}
    suite = {"cases": cases, "model": model, "tasks": tasks}
    (folder / "stream.vox.yaml").write_text(yaml.safe_dump(suite))
    voxcheck(folder, "-k", "time_to_first_audio")
    return list(map(json.loads, (folder / "voxcheck-out/cases.jsonl").read_text().splitlines()))
