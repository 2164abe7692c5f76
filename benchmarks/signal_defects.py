"""Recall, false alarms and memory of the `signal` task, on speakers that it was not fitted on.

    python benchmarks/signal_defects.py DATA --store DIR [detectors] [splices] [calls] [memory]

DATA holds speakers/manifest.csv and calls/. Everything goes through the task's own judges.
"""

import argparse
import io
import re
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
from signal_speech import Utterance, spliced, utterances

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import encode_wav
from voxcheck.audio.defects import damage
from voxcheck.backends.ctc import CTC
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case, Turn
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks.signal.findings import SPLICES
from voxcheck.tasks.signal.judges import SpliceSearch, detect
from voxcheck.tasks.signal.task import Signal

TASK = Signal()
PARTS = ("detectors", "splices", "calls", "memory")


def case_of(clip: Clip, text: str | None = None) -> Case:
    return Case("clip", (Turn(text=text, audio=clip),))


def within_full_scale(clip: Clip) -> np.ndarray:
    return clip.samples / max(1, np.abs(clip.samples).max())


def pcm16(clip: Clip, gain: float = 1) -> Clip:
    return Clip.from_bytes(encode_wav(within_full_scale(clip) * gain, clip.rate, exact=False))


def mp3(clip: Clip) -> Clip:
    stream = io.BytesIO()
    soundfile.write(stream, 0.9 * within_full_scale(clip), clip.rate, format="MP3")
    return Clip.from_bytes(stream.getvalue())


AFTERWARDS = {
    "as made": lambda clip: clip,
    "16-bit, -6 dB": lambda clip: pcm16(clip, 0.5),
    "resampled to 24 kHz": lambda clip: pcm16(Clip(clip.mono(24000), 24000), 0.9),
    "MP3": mp3,
}


def show(title: str, table: dict[str, dict[str, list[bool]]]) -> None:
    columns = list(dict.fromkeys(column for row in table.values() for column in row))
    print(f"\n| {title} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name, row in table.items():
        cells = (f"{np.mean(row[c]):.3f} ({len(row[c])})" if row[c] else "" for c in columns)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def detectors(speech: list[Utterance]) -> None:
    table = defaultdict(lambda: defaultdict(list))
    for seed, each in enumerate(speech):
        made = {
            k: damage(each.clip, k, seed) for k in ("clipping", "dead_air", "noise", "round_trip")
        }
        made["dead_air, placed at random"] = damage(each.clip, "dead_air", seed, placement="random")
        made["clipping at 0.3 of the peak"] = damage(each.clip, "clipping", seed, strength=0.3)
        for name, struck in [("false alarms", None), *(item for item in made.items() if item[1])]:
            for column, change in AFTERWARDS.items():
                clip = change(struck.clip if struck else each.clip)
                kinds = {f["defect"] for f in detect(case_of(clip, each.text), TASK)["findings"]}
                flagged = struck.defect in kinds if struck else bool(kinds)
                table[name][column].append(flagged)
                if column == "as made" and each.corpus == "piper":
                    table[name]["Piper alone"].append(flagged)
    show("Share flagged (clips)", table)


async def splices(speech: list[Utterance], judge: SpliceSearch, calls: Calls) -> None:
    table = defaultdict(lambda: defaultdict(list))
    for seed, each in enumerate(speech):
        made = {"false alarms": None, **spliced(each.clip, seed)} if each.text else {}
        for name, struck in made.items():
            clip = struck.clip if struck else each.clip
            trials = {"with the script": case_of(clip, each.text), "no script": case_of(clip)}
            if seed % 2:
                trials["no script, MP3"] = case_of(mp3(clip))
            for column, case in trials.items():
                findings = (await judge.answer(case, TASK, calls))["findings"]
                # A finding elsewhere in the clip is luck, and does not count.
                flagged = any(
                    not struck
                    or (f["start"] - 0.1 <= struck.end and struck.start <= f["end"] + 0.1)
                    for f in findings
                    if f["defect"] in SPLICES
                )
                table[name][column].append(flagged)
                if column == "with the script":
                    table[name][each.corpus].append(flagged)
    show("Share flagged (clips)", table)


async def real_calls(folder: Path, judge: SpliceSearch, calls: Calls) -> None:
    table = defaultdict(lambda: defaultdict(list))
    for file in sorted(folder.rglob("*.wav")):
        answer = await judge.answer(case_of(Clip.from_file(file)), TASK, calls)
        kinds = {finding["defect"] for finding in answer["findings"]}
        row = table[file.relative_to(folder).parts[0]]
        row["detectors"].append(bool(kinds - SPLICES))
        row["search, no script"].append(bool(kinds & SPLICES))
    show("Real calls flagged (files)", table)


def memory(calls_folder: Path) -> None:
    windows = [Clip.from_file(file).samples for file in sorted(calls_folder.glob("ami/*.wav"))]
    with TemporaryDirectory() as scratch:
        hour = Path(scratch) / "hour.wav"
        with soundfile.SoundFile(hour, "w", 16000, 2) as file:
            while file.frames < 3600 * 16000:
                file.write(windows[file.frames // len(windows[0]) % len(windows)])
        subprocess.run([sys.executable, __file__, hour, "--one-file"], check=True)


def one_file(path: Path) -> None:
    clip = Clip.from_file(path)
    detect(case_of(clip), TASK)
    seconds = time.process_time()
    # getrusage would report the peak of the process that started this one.
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) // 1024
    print(f"{clip.seconds:.0f} s in stereo: {seconds:.1f} s of CPU, {peak} MiB at most")


async def main(options: argparse.Namespace, calls: Calls) -> None:
    parts, search = options.parts or PARTS, SpliceSearch(backend=CTC(dtype=options.dtype))
    speech = await utterances(options.data / "speakers", "measure", calls)
    print(f"{len(speech)} clips of {len({each.speaker for each in speech})} voices")
    if "detectors" in parts:
        detectors(speech)
    if "splices" in parts:
        await splices(speech, search, calls)
    if "calls" in parts:
        await real_calls(options.data / "calls", search, calls)
    if "memory" in parts:
        memory(options.data / "calls")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--store", type=Path, help="keeps speech and alignments for another run")
    parser.add_argument("--dtype", default="float32", help="of the CTC model")
    parser.add_argument("--one-file", action="store_true", help="measure memory on the file DATA")
    given = parser.parse_intermixed_args()
    if strange := set(given.parts) - set(PARTS):
        parser.error(f"unknown part {strange.pop()!r}")
    if given.one_file:
        one_file(given.data)
    else:
        with_calls(lambda calls: main(given, calls), given.store)
