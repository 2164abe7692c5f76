"""How well `timing` keeps time, and what an hour-long call costs.

python -m benchmarks.calls synthesised   Piper calls, with other sentences than the fixtures'
python -m benchmarks.calls real DATA     DATA/manifest.csv: AMI windows and a Harper Valley call
python -m benchmarks.calls memory        an hour through `signal` and `timing`, under pytest
"""

import argparse
import csv
import io
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from fixtures.calls.make import JOHN, LJ, spoken
from fixtures.calls.stage import RATE, Cue, leaking, noisy, stage, telephone, trimmed
from voxcheck import Call, Clip
from voxcheck.backends.piper import Piper
from voxcheck.tasks.timing.events import Event, find_events
from voxcheck.tasks.timing.floor import TurnTaking
from voxcheck.tasks.timing.hearing import hear
from voxcheck.tasks.timing.segments import Segments, boundary_errors, read_segments

HERE = Path(__file__).parent
FIXTURES = HERE.parent / "fixtures" / "calls"
RULES = TurnTaking()
CALLS = 12
SENTENCES = (
    "Should the spare key stay with the neighbour?",
    "Five of the six boxes were stacked outside.",
    "He thinks the heating failed some time last week.",
    "Our next free slot is just after lunch.",
    "Perhaps the second address is the right one.",
    "The bill shows two separate charges for March.",
    "Nobody has signed for the package yet.",
    "It would help to know the name on the account.",
    "Several flights were held back by the fog.",
    "We can post a new card this afternoon.",
    "The meter is behind a small panel in the hall.",
    "That offer runs until the end of the month.",
)
ASIDES = ("Okay.", "Yeah.", "I see.")

Condition = Callable[[np.ndarray, np.random.Generator], Clip]


def opus(audio: np.ndarray) -> Clip:
    stream = io.BytesIO()
    soundfile.write(stream, audio, RATE, format="OGG", subtype="OPUS", compression_level=0.98)
    return Clip.from_bytes(stream.getvalue())


def bleed(loss: float, delay: float = 0.004, caller_gain: float = 1.0) -> Condition:
    return lambda audio, rng: Clip(
        noisy(leaking(audio, loss, delay, rng), 35, rng) * [1, caller_gain], RATE
    )


CONDITIONS: dict[str, Condition] = {
    "clean": lambda audio, rng: Clip(audio, RATE),
    "Opus": lambda audio, rng: opus(audio),
    "telephone, 8 kHz": lambda audio, rng: Clip(telephone(noisy(audio, 30, rng)), 8000),
    "noise 20 dB down": lambda audio, rng: Clip(noisy(audio, 20, rng), RATE),
    "noise 10 dB down": lambda audio, rng: Clip(noisy(audio, 10, rng), RATE),
    "noise 5 dB down": lambda audio, rng: Clip(noisy(audio, 5, rng), RATE),
    "bleed 20 dB down": bleed(20),
    "bleed 10 dB down": bleed(10),
    "bleed 6 dB down": bleed(6),
    "bleed 15 dB down, caller's gain -20 dB": bleed(15, caller_gain=0.1),
    "echo 12 dB down after 0.3 s": bleed(12, 0.3),
}


def random_call(rng: np.random.Generator) -> tuple[np.ndarray, dict[str, list]]:
    """Five exchanges, with replies from 0.3 s early to 1.5 s late, backchannels and cuts-in."""
    voices = dict(zip(("agent", "caller"), rng.permutation([LJ, JOHN]), strict=True))
    lines, cue = [], Cue("caller", after=0.5)

    def say(cue: Cue, texts: tuple[str, ...] = SENTENCES) -> None:
        lines.append((cue, spoken(str(voices[cue.role]), str(rng.choice(texts)))))

    for kind in rng.choice(["plain", "backchannel", "cut in"], 5):
        say(cue)
        say(Cue("agent", after=rng.uniform(-0.3, 1.5)))
        cue = Cue("caller", after=rng.uniform(0.3, 1.0))
        if kind == "backchannel":
            say(Cue("caller", into=0.75), ASIDES)
        elif kind == "cut in":
            cue = Cue("caller", into=1.0, stops_other=rng.uniform(0.2, 0.7))
    return stage(lines)


def event_errors(found: Segments, truth: Segments, kind: str) -> list[float]:
    """For each true event, the error of the one found within half a second; inf if none is."""
    ours, theirs = (
        [event for event in find_events(each, RULES, None) if event.kind == kind]
        for each in (found, truth)
    )

    def error(true: Event) -> float:
        near = [event for event in ours if abs(event.start - true.start) < 0.5]
        return min((abs(event.seconds - true.seconds) for event in near), default=np.inf)

    return [error(event) for event in theirs]


def report(rows: Iterator[tuple[str, Call, Segments]], neural: bool) -> None:
    errors: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for name, call, truth in rows:
        call.check()
        heard = hear(call, neural)
        found = {"agent": heard.agent.spans, "caller": heard.caller.spans}
        errors[name]["edges"] += boundary_errors(found, truth, RULES.pause, call.seconds)
        for kind in ("response", "yield", "backchannel"):
            errors[name][kind] += event_errors(found, truth, kind)
    print("Errors in ms, as median / 90th percentile (events found, of how many)")
    print(f"{'':40}" + "".join(f"{kind:24}" for kind in next(iter(errors.values()))))
    for name, kinds in errors.items():
        print(f"{name:40}" + "".join(f"{summary(each):24}" for each in kinds.values()))


def summary(errors: list[float]) -> str:
    if not (found := [1000 * error for error in errors if np.isfinite(error)]):
        return f"- (0 of {len(errors)})"
    median, tail = np.percentile(found, [50, 90])
    return f"{median:.0f} / {tail:.0f} ({len(found)} of {len(errors)})"


def synthesised() -> Iterator[tuple[str, Call, Segments]]:
    for seed in range(CALLS):
        rng = np.random.default_rng(seed)
        audio, truth = random_call(rng)
        for name, condition in CONDITIONS.items():
            yield name, Call(audio=condition(audio, rng), agent_channel=0), read_segments(truth)


def speaking_rates() -> None:
    """One voice against itself at other speeds, so that the true ratio is that of the lengths."""
    usual = np.concatenate([spoken(LJ, text) for text in SENTENCES[:4]])
    for scale in (0.6, 0.8, 1.3, 1.7):
        voice = Piper(name=LJ, noise_scale=0, noise_w_scale=0, length_scale=scale)
        other = np.concatenate([trimmed(voice.speak(text)) for text in SENTENCES[:4]])
        audio, _ = stage([(Cue("agent"), other), (Cue("caller", after=1), usual)])
        rates = Call(audio=Clip(audio, RATE), agent_channel=0).speaking_rates
        print(
            f"speaking_rate_ratio {rates['agent'] / rates['caller']:.2f}, "
            f"truly {len(usual) / len(other):.2f}"
        )


def real(data: Path) -> Iterator[tuple[str, Call, Segments]]:
    for row in csv.DictReader((data / "manifest.csv").read_text().splitlines()):
        if not row["labels"]:
            continue
        labels, audio = json.loads((data / row["labels"]).read_text()), data / row["path"]
        if row["corpus"] == "ami":
            call = Call(audio=Clip.from_file(audio), agent_channel=int(float(row["agent_channel"])))
            given = labels["reference_render"]
            truth = read_segments({r: given[f"{r}_segments_sec"] for r in ("agent", "caller")})
            yield "AMI", call, truth
            yield f"AMI {labels['provenance']['meeting']}", call, truth
            continue
        lines = [line for line in labels["segments"] if line["human_transcript"] != "[noise]"]
        first = next(line for line in lines if line["speaker_role"] == "agent")
        call = Call(
            agent=Clip.from_file(data / row["agent_path"]),
            caller=Clip.from_file(audio),
            offset=(first["offset_ms"] - first["start_ms"]) / 1000,
        )
        timed = [
            {
                "role": line["speaker_role"],
                "start": line["offset_ms"] / 1000,
                "end": (line["offset_ms"] + line["duration_ms"]) / 1000,
            }
            for line in lines
        ]
        yield "Harper Valley", call, read_segments(timed)


def memory(rate: int, ending: str, vad: str, whisper: bool) -> None:
    calls = [Clip.from_file(FIXTURES / f"{name}.flac") for name in ("parcel", "refund", "dentist")]
    loop = soxr.resample(np.concatenate([call.samples for call in calls]), RATE, rate)
    rng = np.random.default_rng(0)
    judge = {"use": "activity", "vad": vad, "transcriber": "auto" if whisper else None}
    suite = {
        "cases": [{"id": "hour", "audio": f"hour.{ending}", "agent_channel": 0}],
        "tasks": {
            "signal": {"gates": {"defect_rate": {"max": 0}}},
            "timing": {"judge": judge, "gates": {"response_latency": {"max": 1}}},
        },
    }
    with tempfile.TemporaryDirectory() as folder:
        with soundfile.SoundFile(Path(folder, f"hour.{ending}"), "w", rate, 2) as file:
            while file.frames < 3600 * rate:
                file.write(loop * rng.uniform(0.7, 1))
        Path(folder, "hour.vox.yaml").write_text(json.dumps(suite))
        run = subprocess.Popen([sys.executable, "-m", "pytest", "-q"], cwd=folder)
        usage = os.wait4(run.pid, 0)[2]
    print(
        f"An hour of stereo {ending} at {rate} Hz: {usage.ru_maxrss / 1024:.0f} MB at the peak, "
        f"{usage.ru_utime + usage.ru_stime:.0f} s of CPU"
    )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=["synthesised", "real", "memory"])
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--vad", choices=["silero", "energy"], default="silero")
    parser.add_argument("--whisper", action="store_true")
    parser.add_argument("--rate", type=int, default=48000)
    parser.add_argument("--format", default="wav")
    given = parser.parse_args()
    if given.what == "synthesised":
        report(synthesised(), given.vad == "silero")
        speaking_rates()
    elif given.what == "memory":
        memory(given.rate, given.format, given.vad, given.whisper)
    elif given.data is None:
        parser.error("name the folder that holds manifest.csv")
    else:
        report(real(given.data), given.vad == "silero")


if __name__ == "__main__":
    main()
