"""Recall, false alarms and memory of the `signal` task, on speech that it was not tuned on.

    python benchmarks/signal_defects.py DATA --store DIR [PART ...]

DATA holds speakers/, converted/ and calls/. It needs sox, ffmpeg, and Debian's
asterisk-core-sounds-{en,es,fr} with their -wav and -g722 packages. Everything goes through the
task's own judges.
"""

import argparse
import io
import re
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import signal_faults as faults
import soundfile
from signal_speech import Utterance, prompts, spliced, utterances

from voxcheck.audio.clip import Clip
from voxcheck.backends.ctc import CTC
from voxcheck.core.backend import Calls
from voxcheck.core.call import Call
from voxcheck.core.case import Case, Turn
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks.signal.findings import SPLICES
from voxcheck.tasks.signal.judges import SpliceSearch, detect
from voxcheck.tasks.signal.task import Signal

TASK = Signal()
PARTS = ("clean", "faults", "clipping", "agents", "splices", "calls", "memory")


def case_of(clip: Clip, text: str | None = None) -> Case:
    return Case("clip", (Turn(text=text, audio=clip),))


def kinds(clip: Clip, text: str | None = None) -> set[str]:
    return {finding["defect"] for finding in detect(case_of(clip, text), TASK)["findings"]}


def mp3(clip: Clip) -> Clip:
    """At libsndfile's own variable bit rate."""
    stream, peak = io.BytesIO(), max(1, np.abs(clip.samples).max())
    soundfile.write(stream, 0.9 * clip.samples / peak, clip.rate, format="MP3")
    return Clip.from_bytes(stream.getvalue())


CHANNELS = {
    "8 kHz": lambda clip: faults.resampled(clip, 8000),
    "48 kHz": lambda clip: faults.resampled(clip, 48000),
    "mu-law": faults.mu_law,
    "MP3 32k": lambda clip: faults.mp3(clip, 32),
    "Opus 16k": lambda clip: faults.opus(clip, 16),
}
AFTER_CLIPPING = {
    "as made": lambda clip: clip,
    "up to 24 kHz": lambda clip: faults.resampled(clip, 24000),
    "up to 44.1 kHz": lambda clip: faults.resampled(clip, 44100),
    "22.05 to 16 kHz": lambda clip: clip.rate == 22050 and faults.resampled(clip, 16000),
    "down to 8 kHz": lambda clip: clip.rate > 8000 and faults.resampled(clip, 8000),
    "MP3 64k": lambda clip: faults.mp3(clip, 64),
    "MP3 32k": lambda clip: faults.mp3(clip, 32),
}


def show(title: str, table: dict[str, dict[str, list[bool]]]) -> None:
    columns = list(dict.fromkeys(column for row in table.values() for column in row))
    print(f"\n| {title} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name, row in table.items():
        cells = (f"{np.mean(row[c]):.3f} ({len(row[c])})" if row[c] else "" for c in columns)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def clean(speech: list[Utterance]) -> None:
    """Every clip as it is, and through one of the channels in turn."""
    table, named = defaultdict(lambda: defaultdict(list)), Counter()
    for number, each in enumerate(speech):
        row, found = table[each.corpus], kinds(each.clip, each.text)
        row["with its script"].append(bool(found))
        row["no script"].append(bool(kinds(each.clip) if each.text else found))
        name, channel = list(CHANNELS.items())[number % len(CHANNELS)]
        row["through a channel"].append(flagged := bool(kinds(channel(each.clip), each.text)))
        table[name]["through a channel"].append(flagged)
        named.update((each.corpus, kind) for kind in found)
    show("Clean speech flagged (clips)", dict(sorted(table.items())))
    print(*(f"{corpus}, {kind}: {n}" for (corpus, kind), n in sorted(named.items())), sep="\n")


def planted(speech: list[Utterance]) -> None:
    """Each clip is taken to one of the rates in turn, and damaged there."""
    table = defaultdict(lambda: defaultdict(list))
    for seed, each in enumerate(speech):
        rate = (8000, 16000, 24000, 48000)[seed % 4]
        clip, rng = faults.resampled(each.clip, rate), np.random.default_rng(seed)
        for kind, ways in faults.FAULTS.items():
            for name, fault in ways.items():
                if not (made := fault(clip, rng)):
                    continue
                row, found = table[f"`{kind}`: {name}"], kind in kinds(made)
                row["all"].append(found)
                row["at 8 kHz"] += [found] * (rate == 8000)
                row["at 48 kHz"] += [found] * (rate == 48000)
                if seed % 3 == 0 and kind != "noise":
                    row["then MP3 64k"].append(kind in kinds(faults.mp3(made, 64)))
    show("Share named (clips)", table)


def clipping(speech: list[Utterance]) -> None:
    table = defaultdict(lambda: defaultdict(list))
    for each in speech:
        for name, share in faults.CLIPPING.items():
            clipped = faults.clipped(each.clip, share)
            for column, change in AFTER_CLIPPING.items():
                changed = change(clipped)
                table[name][column] += ["clipping" in kinds(changed)] if changed else []
    show("Clipping named (clips)", table)


def agents(speech: list[Utterance]) -> None:
    """Staged calls of about 40 s, clean and then with a hole in the agent's speech."""
    table, rng = defaultdict(lambda: defaultdict(list)), np.random.default_rng(0)
    callers = [each.clip for each in speech if each.corpus == "librispeech"]
    voices = sorted({e.speaker for e in speech if e.corpus.startswith(("piper", "asterisk"))})
    lines = {
        "24 kHz": lambda c: c,
        "mu-law": faults.mu_law,
        "Opus 24k": lambda c: faults.opus(c, 24),
    }
    for voice in voices:
        sentences = [e.clip for e in speech if e.speaker == voice and 0.8 < e.clip.seconds < 8]
        for number in range(18):
            agent, caller = faults.agent_call(sentences, callers, rng)
            line = list(lines)[number % len(lines)]
            for name, side in (("clean", agent), ("a hole", faults.hole(agent, rng))):
                heard = lines[line](side)
                call = Call(audio=Clip(_beside(heard, caller), heard.rate), agent_channel=0)
                in_call = {f["defect"] for f in detect(Case("c", call=call), TASK)["findings"]}
                for column, found in (("in a call", in_call), ("side alone", kinds(heard))):
                    flagged = bool(found) if name == "clean" else "dead_air" in found
                    for row in ("all", line, voice):
                        table[row][f"{name}, {column}"].append(flagged)
    show("Agents flagged (calls)", dict(sorted(table.items())))


def _beside(agent: Clip, caller: Clip) -> np.ndarray:
    return np.column_stack([agent.samples, np.resize(caller.mono(agent.rate), agent.frames)])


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
        found = {finding["defect"] for finding in answer["findings"]}
        row = table[file.relative_to(folder).parts[0]]
        row["detectors"].append(bool(found - SPLICES))
        row["search, no script"].append(bool(found & SPLICES))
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
    speech = await utterances(options.data / "speakers", options.half, calls)
    spoken = prompts(options.half) if set(parts) & set(PARTS[:4]) else []
    files = sorted((options.data / "converted").rglob("*.flac")) * (options.half == "measure")
    converted = [Utterance("", "converted", Clip.from_file(file), None) for file in files]
    sample = speech + [each for each in spoken if 1.5 < each.clip.seconds < 10][::5]
    if "clean" in parts:
        clean(speech + spoken + converted)
    if "faults" in parts:
        planted(sample)
    if "clipping" in parts:
        clipping(sample[::2])
    if "agents" in parts:
        agents(speech + spoken)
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
    parser.add_argument(
        "--half", choices=["measure", "fit"], default="measure", help="of the speech"
    )
    parser.add_argument("--dtype", default="float32", help="of the CTC model")
    parser.add_argument("--one-file", action="store_true", help="measure memory on the file DATA")
    given = parser.parse_intermixed_args()
    if strange := set(given.parts) - set(PARTS):
        parser.error(f"unknown part {strange.pop()!r}")
    if given.one_file:
        one_file(given.data)
    else:
        with_calls(lambda calls: main(given, calls), given.store)
