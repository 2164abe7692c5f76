"""What a team that has tuned its transcription would write: faster-whisper, a worker on each core.

python faster_whisper_script.py MODEL CASES RESULTS

It has the same 8-bit weights, and decodes greedily in a known language, with no second try.
"""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import soundfile
from faster_whisper import WhisperModel

cores = len(os.sched_getaffinity(0))
model = WhisperModel(sys.argv[1], "cpu", compute_type="int8", cpu_threads=1, num_workers=cores)


def transcribe(case: dict[str, str]) -> tuple[str, dict[str, str]]:
    samples, _ = soundfile.read(case["audio"], dtype="float32")
    options = {"beam_size": 1, "temperature": 0, "without_timestamps": True}
    segments, _ = model.transcribe(samples, "en", condition_on_previous_text=False, **options)
    return case["id"], {"text": "".join(segment.text for segment in segments)}


with ThreadPoolExecutor(cores) as pool:
    cases = map(json.loads, Path(sys.argv[2]).read_text().splitlines())
    Path(sys.argv[3]).write_text(json.dumps(dict(pool.map(transcribe, cases))))
