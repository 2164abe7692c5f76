"""`words` on real clips with a cold cache, beside a tuned faster-whisper script."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.pipeline import HERE, WORDS, beside_script
from benchmarks.speed.timing import Figure
from voxcheck.backends.weights import Weights
from voxcheck.backends.whisper.conversion import converted


def measure(folder: Path, data: Path) -> Iterator[Figure]:
    script = [HERE / "faster_whisper_script.py", converted(Weights.on_hub("openai/whisper-base"))]
    yield from beside_script(folder, data, WORDS, script, "`words`", 2.5)
