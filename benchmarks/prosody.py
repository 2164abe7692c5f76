"""Recall, false alarms, sensitivity and memory of `prosody`, on speech that it was not tuned on.

    python benchmarks/prosody.py DATA [clean] [faults] [pace] [piper] [calls] [memory]

DATA holds speakers/, converted/ and calls/. It needs sox, ffmpeg, and Asterisk's Spanish and French
prompts. Everything goes through the task's own judge.
"""

import argparse
import csv
import time
import tracemalloc
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import prosody_speech as speech
import soundfile
from prosody_speech import FILLS, Recording

from voxcheck.audio.clip import Clip
from voxcheck.backends.piper import Piper
from voxcheck.core.call import Call
from voxcheck.core.case import Case, Turn
from voxcheck.core.score import Score
from voxcheck.tasks.prosody.judge import measure
from voxcheck.tasks.prosody.task import Prosody

TASK = Prosody()
VOICES = ("en_US-ljspeech-medium", "en_GB-cori-high")
RATES = (8000, 16000, 22050, 24000, 44100, 48000)


@cache
def held_out(data: Path) -> dict[str, list[Recording]]:
    return {
        "LibriSpeech": list(speech.speakers(data, "librispeech", tuning=False)),
        "speechocean762": list(speech.speakers(data, "speechocean762", tuning=False)),
        "Asterisk es": list(speech.prompts("es")),
        "Asterisk fr": list(speech.prompts("fr")),
        "converted": list(speech.converted(data)),
        "Piper": [each for voice in VOICES for each in speech.synthesised(voice)],
    }


def scored(case: Case) -> Score:
    return TASK.score(case, measure(case))


def judged(clip: Clip, text: str | None = None) -> Score:
    return scored(Case("clip", (Turn(text=text, audio=clip),)))


def some(recordings: list[Recording], count: int, seconds: tuple[float, float]) -> list[Recording]:
    fitting = [each for each in recordings if seconds[0] < each.clip.seconds < seconds[1]]
    return fitting[:: max(1, len(fitting) // count)][:count]


def clean(data: Path) -> None:
    for corpus, recordings in held_out(data).items():
        scores = [judged(each.clip, each.text) for each in recordings]
        kinds = Counter(mark.label for score in scores for mark in score.marks)
        flagged = sum(bool(score.marks) for score in scores)
        rates = np.percentile([s.values.get("speaking_rate", 0) for s in scores], [1, 50, 99])
        print(f"{corpus}: {flagged} of {len(scores)} flagged {dict(kinds)}, rates {rates.round(1)}")
        for each, score in zip(recordings, scores, strict=True):
            if score.marks:
                print(f"    {each.name}: {score.model_miss}")


def faults(data: Path) -> None:
    """A fault counts only under its own name. Half the clips have a script."""
    rng, found = np.random.default_rng(0), defaultdict(list)
    for corpus, recordings in held_out(data).items():
        for number, each in enumerate(some(recordings, 48, (0, 8))):
            clip, fill = speech.at_rate(each.clip, rng.choice(RATES)), FILLS[number % len(FILLS)]
            made = {
                "long_pause": speech.with_pause(clip, fill, rng),
                "long_tail": speech.with_tail(clip, fill, rng),
                "half_rate": speech.misplayed(clip, 0.5, resampled=number % 2 == 0),
                "double_rate": speech.misplayed(clip, 2, resampled=number % 2 == 0),
            }
            for fault, broken in made.items():
                marks = judged(broken, each.text if number % 4 < 2 else None).marks
                hit = fault in {mark.label for mark in marks}
                short = "under 1.5 s" if clip.seconds < 1.5 else "longer"
                for part in ("all", corpus, fill if fault.startswith("long") else short):
                    found[fault, part].append(hit)
                found[fault, "under any name"].append(bool(marks))
    for (fault, part), hits in sorted(found.items()):
        print(f"{fault}, {part}: {sum(hits)} of {len(hits)}, {np.mean(hits):.1%}")


def measures(clip: Clip, text: str | None) -> list[float]:
    """The rate with the script and without, the pitch and its range."""
    values = judged(clip).values
    scripted = judged(clip, text).values["speaking_rate"]
    return [scripted, *(values[name] for name in ("speaking_rate", "pitch", "pitch_range"))]


def moved(before: list[list[float]], after: list[list[float]]) -> str:
    scripted, heard, pitch, spread = np.mean(after, axis=0) / np.mean(before, axis=0)
    return (
        f"rate {scripted - 1:+.1%} with the script and {heard - 1:+.1%} without, "
        f"pitch {12 * np.log2(pitch):+.2f} semitones, range {spread - 1:+.0%}"
    )


def pace(data: Path) -> None:
    effects = ("tempo -s 1.15", "tempo -s 0.85", "pitch 300", "pitch -300")
    for corpus, recordings in held_out(data).items():
        if chosen := some([each for each in recordings if each.text], 15, (1.5, 6)):
            before = [measures(each.clip, each.text) for each in chosen]
            scripted, heard = np.mean(before, axis=0)[:2]
            print(
                f"{corpus}: {scripted:.1f} syllables a second with the script, {heard:.1f} without"
            )
            for effect in effects:
                after = [measures(speech.sox(e.clip, *effect.split()), e.text) for e in chosen]
                print(f"    {effect}: {moved(before, after)}")


def piper(data: Path) -> None:
    """Ten short sentences with Piper's own noise: again and again, and then faster."""
    texts = sorted(speech.SENTENCES, key=len)[:10]
    for voice in VOICES:
        usual, fast = Piper(name=voice), Piper(name=voice, length_scale=0.8)
        takes = [[model.speak(text) for text in texts] for model in [usual] * 4 + [fast]]
        first, *others = ([*map(measures, take, texts)] for take in takes)
        seconds = [sum(clip.seconds for clip in take) for take in takes]
        for take, length in zip(others, seconds[1:], strict=True):
            print(f"{voice}, {seconds[0] / length - 1:+.1%} by the clock: {moved(first, take)}")


def calls(data: Path) -> None:
    """Each side of a call is judged as the agent's. A lone side is paired with a silent one."""
    folder, sides = data / "calls", []
    for row in csv.DictReader((folder / "manifest.csv").open()):
        clip = Clip.from_file(folder / row["path"])
        if clip.channels == 2:
            sides += [Call(audio=clip, agent_channel=channel) for channel in (0, 1)]
        elif row["agent_path"]:
            agent = Clip.from_file(folder / row["agent_path"])
            sides.append(Call(agent=agent, caller=clip, offset=2.051))
            sides.append(Call(agent=clip, caller=agent, offset=-2.051))
        else:
            sides.append(Call(agent=clip, caller=Clip(np.zeros(clip.frames), clip.rate)))
    scores = [scored(TASK.prepare(Case("call", call=call))) for call in sides]
    print(f"{[s.model_miss for s in scores if s.marks]} flagged in {len(scores)} sides")
    print("longest pauses:", *(score.values["longest_pause"] for score in scores))


def memory(data: Path) -> None:
    windows = [soundfile.read(path)[0] for path in sorted(data.glob("calls/ami/*.wav"))]
    with TemporaryDirectory() as folder:
        with soundfile.SoundFile(path := Path(folder, "hour.wav"), "w", 16000, 2) as file:
            for number in range(400):
                file.write(windows[number % len(windows)])
        tracemalloc.start()
        started = time.process_time()
        scored(TASK.prepare(Case("hour", call=Call(audio=Clip.from_file(path), agent_channel=1))))
        peak, seconds = tracemalloc.get_traced_memory()[1] / 2**20, time.process_time() - started
    print(f"an hour-long call: {peak:.0f} MB of arrays at most, {seconds:.0f} s of CPU")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (clean, faults, pace, piper, calls, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; all by default")
    options = parser.parse_args()
    for name in options.parts or parts:
        parts[name](options.data)
