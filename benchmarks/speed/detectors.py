"""The signal detectors that need no script, beside real time."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.timing import Figure, recordings
from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case, Turn
from voxcheck.tasks.signal.judges import detect
from voxcheck.tasks.signal.task import Signal


def measure(folder: Path, data: Path) -> Iterator[Figure]:
    files, task = [Clip.from_file(row["path"]) for row in recordings(data)], Signal()
    for rate in (16000, 48000):
        clips = [Clip(file.mono(rate), rate) for file in files]
        first, *cases = (Case("clip", (Turn(audio=clip),)) for clip in [clips[0], *clips])
        detect(first, task)  # so that imports are not timed
        started = time.process_time()
        for case in cases:
            detect(case, task)
        used, seconds = time.process_time() - started, sum(clip.seconds for clip in clips)
        yield Figure(
            work=f"Signal detectors at {rate // 1000} kHz",
            ours=f"{used:.2f} s of one core",
            beside=f"{seconds:,.0f} s of speech",
            result=f"{seconds / used:,.0f} times real time",
            target="At least 500",
            met=seconds / used >= 500,
        )
