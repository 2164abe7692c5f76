"""Word error rate and speed of `whisper:`, and what `dnsmos` makes of the same clips.

    OMP_NUM_THREADS=1 python benchmarks/words.py DATA

DATA holds speakers/manifest.csv, with the columns path, speaker, corpus and text. Only every second
speaker is measured: the decoder's thresholds were chosen on the others. Speeds are seconds of audio
for each second of CPU time, loading aside.
"""

import argparse
import csv
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.backends.dnsmos import DNSMOS
from voxcheck.backends.piper import Piper
from voxcheck.backends.whisper import Whisper
from voxcheck.core.requests import Appraise, Transcribe
from voxcheck.tasks.quality.task import Quality
from voxcheck.tasks.words.diff import TranscriptDiff
from voxcheck.tasks.words.normaliser.reading import read

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
# Each script, with how it is read where that differs.
SCRIPTS = {
    "You owe $310.45 this month.":
        "You owe three hundred and ten dollars and forty-five cents this month.",
    "The shop opens at 8:15 a.m. on Mondays.": "The shop opens at eight fifteen A M on Mondays.",
    "Your ticket number is 60492.": "Your ticket number is six, zero, four, nine, two.",
    "We moved here in 2009.": "We moved here in two thousand and nine.",
    "Prices rose by 3.5% last year.": "Prices rose by three point five percent last year.",
    "The contract ends on October 31.": "The contract ends on October thirty-first.",
    "Mr. Baker lives at 48 Mill Rd.": "Mister Baker lives at forty-eight Mill Road.",
    "Each bag may weigh up to 23 kg.": "Each bag may weigh up to twenty-three kilograms.",
    "The theatre has cancelled tonight's programme.": None,
    "I didn't catch that, so could you say it again?": None,
    "Someone from our team will write to you shortly.": None,
    "Leave the keys with the porter when you check out.": None,
}  # fmt: skip

Corpus = list[tuple[Clip, str]]


def corpora(data: Path, most: int) -> dict[str, Corpus]:
    with (data / "speakers" / "manifest.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["text"]]
    measured = sorted({row["speaker"] for row in rows})[1::2]
    found: dict[str, Corpus] = defaultdict(list)
    for row in rows:
        if row["speaker"] in measured:
            found[row["corpus"]].append(
                (Clip.from_file(data / "speakers" / row["path"]), row["text"])
            )
    spread = {name: clips[:: max(1, len(clips) // most)][:most] for name, clips in found.items()}
    voices = cycle([Piper(name=name, noise_scale=0, noise_w_scale=0) for name in VOICES])
    spoken = [(next(voices).speak(said or text), text) for text, said in SCRIPTS.items()]
    return {**spread, "piper": spoken}


def transcriber(name: str) -> Callable[[Clip], str]:
    """`SIZE`, `SIZE+full` for full windows, or `SIZE+pipeline` for transformers' pipeline."""
    size, _, way = name.partition("+")
    if way == "pipeline":
        from transformers import pipeline

        run = pipeline("automatic-speech-recognition", f"openai/whisper-{size}")
        greedy = {"language": "en", "num_beams": 1}
        return lambda clip: run(clip.mono(16000).copy(), generate_kwargs=greedy)["text"]
    whisper = Whisper(name=size, full_window=way == "full")
    whisper.load()
    return lambda clip: whisper.run([Transcribe(clip)])[0].value


def timed(judge: Callable[[Clip], object], corpus: Corpus) -> tuple[list, float]:
    start = time.process_time()
    answers = [judge(clip) for clip, _ in corpus]
    return answers, sum(clip.seconds for clip, _ in corpus) / (time.process_time() - start)


def report_words(name: str, sets: dict[str, Corpus]) -> None:
    transcribe = transcriber(name)
    for source, corpus in sets.items():
        texts, speed = timed(transcribe, corpus)
        scripts = {(n,): text for n, (_, text) in enumerate(corpus)}
        heard = {(n,): text for n, text in enumerate(texts)}
        readers = (partial(read, normaliser=kind) for kind in ("spoken", "plain"))
        spoken, plain = (TranscriptDiff.of(scripts, heard, reader) for reader in readers)
        print(
            f"{name:14} {source:15} {len(corpus):3} clips {spoken.words:4} words  "
            f"wer {spoken.rate:6.1%} (plain {plain.rate:6.1%})  {speed:5.1f}x real time",
            flush=True,
        )


def report_quality(sets: dict[str, Corpus]) -> None:
    from speechmos import dnsmos as reference

    dnsmos = DNSMOS()
    dnsmos.load()
    reference.run(np.zeros(160_000), 16000)
    for source, corpus in sets.items():
        ours, speed = timed(lambda clip: dnsmos.run([Appraise(clip)])[0].value["mos"], corpus)
        theirs, their_speed = timed(
            lambda clip: reference.run(clip.mono(16000).clip(-1, 1), 16000)["ovrl_mos"], corpus
        )
        gap = np.abs(np.subtract(ours, theirs)).max()
        print(
            f"dnsmos {source:15} mos {np.mean(ours):.2f} ({min(ours):.2f} to {max(ours):.2f})  "
            f"{np.mean(np.less(ours, Quality().miss_below)):.0%} missed  {speed:.1f}x real time; "
            f"speechmos {their_speed:.1f}x, at most {gap:.1g} apart",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--clips", type=int, default=24, help="the most from each corpus")
    judges = ["base", "base+full", "base+pipeline", "tiny", "small", "dnsmos"]
    parser.add_argument("--judges", nargs="+", default=judges, help=transcriber.__doc__)
    options = parser.parse_args()
    sets = corpora(options.data, options.clips)
    for name in options.judges:
        if name == "dnsmos":
            report_quality(sets)
        else:
            report_words(name, sets)


if __name__ == "__main__":
    main()
