"""Moments of calls on real lines, staged from people's voices, and how many `timing` gets right.

python -m benchmarks.real_lines SPEAKERS --split tuning|held-out [--judge '{vad: energy}']

SPEAKERS holds manifest.csv. Agents, real short words and hold music are Debian's
asterisk-core-sounds-{en,es,fr}-wav and asterisk-moh-opsound-wav. The splits share no caller, no
prompt, no music and no Piper voice. Street noise and a ringing telephone are synthesised.
"""

import argparse
import asyncio
import csv
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np
from scipy.signal import fftconvolve, lfilter

from fixtures.calls.make import CORI, JOHN, LJ, spoken
from voxcheck import Call, Case, Clip
from voxcheck.audio.activity import frame_levels
from voxcheck.engine.requests.session import with_calls
from voxcheck.faults.channel import Channel
from voxcheck.readers.yaml_file import parse_yaml
from voxcheck.tasks.timing.judge import Activity
from voxcheck.tasks.timing.task import Timing

RATE = 16000
ASTERISK = Path("/usr/share/asterisk")
STOPS = ("Stop.", "Wait.", "No.", "Hold on.", "Sorry?", "No, five.", "Hang on.", "Tuesday.")
ASIDES = ("Okay.", "Yeah.", "Right.", "Uh huh.", "I see.", "Sure.", "Got it.", "Yes.")
RINGS = [((440, 480), (2, 4)), ((425,), (1, 4)), ((400, 450), (0.4, 0.2, 0.4, 2))]
BUSY = [((480, 620), (0.5, 0.5)), ((425,), (0.5, 0.5)), ((400,), (0.375, 0.375))]


def phrases(file: Path) -> list[np.ndarray]:
    """Its stretches of speech that have no pause of 0.3 s in them, at one level."""
    samples = Clip.from_file(file).mono(RATE)
    levels = frame_levels(samples, RATE)
    on = np.flatnonzero(levels > max(np.percentile(levels, 98) - 28, levels.min() + 12))
    runs = np.split(on, np.flatnonzero(np.diff(on) > 30) + 1) if len(on) else []
    parts = [samples[run[0] * 160 : (run[-1] + 1) * 160] for run in runs]
    return [at_level(part) for part in parts if len(part) > 0.2 * RATE]


def at_level(samples: np.ndarray, decibels: float = 0) -> np.ndarray:
    return samples * 10 ** ((decibels - 18 - np.percentile(frame_levels(samples, RATE), 90)) / 20)


class Material:
    def __init__(self, speakers: Path, held_out: bool) -> None:
        rows = list(csv.DictReader((speakers / "manifest.csv").read_text().splitlines()))
        names = sorted({row["speaker"] for row in rows})[held_out::2]
        people = defaultdict(list)
        for row in (row for row in rows if row["speaker"] in names):
            people[row["speaker"]] += phrases(speakers / row["path"])
        usable = ([p for p in own if 1.3 < len(p) / RATE < 4] for own in people.values())
        self.callers = [own for own in usable if len(own) >= 3]
        folders = [ASTERISK / "sounds" / each for each in (("es", "fr") if held_out else ("en",))]
        prompts = [[p for f in sorted(own.glob("vm-*.wav")) for p in phrases(f)] for own in folders]
        self.agents = [[p for p in own if 2.8 < len(p) / RATE < 7] for own in prompts]
        real = ("vm-no", "digits/5", "digits/9", "digits/day-2")
        self.words = [phrases(own / f"{name}.wav")[0] for own in folders for name in real]
        self.voices = (CORI, JOHN) if held_out else (LJ,)
        self.music = sorted((ASTERISK / "moh").glob("*.wav"))[not held_out :: 2]


@cache
def whole(file: Path) -> np.ndarray:
    return Clip.from_file(file).mono(RATE)


@dataclass
class Stage:
    material: Material
    rng: np.random.Generator
    audio: np.ndarray = field(default_factory=lambda: np.zeros((60 * RATE, 2)))
    end: float = 0.4

    def __post_init__(self) -> None:
        self.voices = [self.pick(self.material.agents), self.pick(self.material.callers)]

    def pick(self, among):
        return among[self.rng.integers(len(among))]

    def put(self, side: int, samples: np.ndarray, at: float, until: float | None = None) -> float:
        samples = samples if until is None else samples[: round((until - at) * RATE)]
        self.audio[round(at * RATE) :, side][: len(samples)] += samples
        self.end = max(self.end, at + len(samples) / RATE)
        return at + len(samples) / RATE

    def say(self, side: int, gap: float | None = None) -> float:
        gap = self.rng.uniform(0.4, 1.1) if gap is None else gap
        return self.put(side, self.pick(self.voices[side]), self.end + gap)

    def exchange(self) -> None:
        self.say(1)
        self.say(0)

    def over(self, samples: np.ndarray, stops: float | None, answers: bool = True) -> float:
        """The caller speaks into an answer, and the agent stops so much later, or never."""
        self.say(1)
        start = self.end + self.rng.uniform(0.4, 1.1)
        at = start + self.rng.uniform(0.8, 1.2)
        self.put(0, self.pick(self.voices[0]), start, stops and at + stops)
        self.put(1, samples, at)
        if answers:
            self.say(0, self.rng.uniform(0.7, 1.2))
        return at

    def word(self, texts: tuple[str, ...]) -> np.ndarray:
        return at_level(spoken(self.pick(self.material.voices), str(self.pick(texts))))

    def tones(self, among, seconds: float) -> np.ndarray:
        hertz, cadence = self.pick(among)
        times = np.arange(round(seconds * RATE)) / RATE
        on = np.searchsorted(np.cumsum(cadence), times % sum(cadence)) % 2 == 0
        return 0.1 * on * sum(np.sin(2 * np.pi * each * times) for each in hertz)

    def music(self, seconds: float) -> np.ndarray:
        start = self.rng.integers(5 * RATE, 50 * RATE)
        return at_level(whole(self.pick(self.material.music))[start:][: round(seconds * RATE)], -5)

    def room(self, samples: np.ndarray) -> np.ndarray:
        times = np.arange(RATE // 3) / RATE
        response = np.append(6, self.rng.standard_normal(len(times)) * 10 ** (-9 * times) / 5)
        return fftconvolve(samples, response)[: len(samples)]

    def background(self, kind: str) -> None:
        rng, size = self.rng, round((self.end + 1) * RATE)
        times = np.arange(size) / RATE
        if kind == "television":
            others = [p for own in self.material.callers if own is not self.voices[1] for p in own]
            lines = [np.pad(self.pick(others), (0, rng.integers(RATE // 2))) for _ in range(40)]
            sound = np.concatenate(lines)[:size] + 0.2 * np.resize(self.music(20), size)
            self.audio[:size, 1] += at_level(self.room(sound), -rng.uniform(12, 22))
        elif kind == "street":
            passing = sum(np.exp(-(((times - t) / 1.2) ** 2)) for t in rng.uniform(0, self.end, 4))
            sound = lfilter([1], [1, -0.92], rng.standard_normal(size)) * (0.3 + passing)
            for at in rng.uniform(0, self.end, 2):
                horn = np.sign(np.sin(2 * np.pi * rng.uniform(330, 480) * times))
                sound += 3 * horn * (np.abs(times - at) < rng.uniform(0.15, 0.5))
            self.audio[:size, 1] += at_level(sound, -rng.uniform(6, 16))
        elif kind == "a telephone in the room":
            warble = np.where(times * 16 % 1 < 0.5, 1000, 1300)
            sound = np.sin(2 * np.pi * np.cumsum(warble) / RATE) * (
                (times + rng.random()) % 4 < 1.3
            )
            self.audio[:size, 1] += at_level(self.room(sound), -rng.uniform(5, 15))
        elif kind == "echo":
            late = np.roll(self.audio[:size, 0], round(rng.uniform(0.1, 0.5) * RATE))
            drift = 1 + 0.5 * np.sin(2 * np.pi * times / rng.uniform(3, 8))
            sound = self.room(np.tanh(6 * late)) * drift
            self.audio[:size, 1] += at_level(sound, -rng.uniform(10, 20))

    def case(self) -> Case:
        audio = self.audio[: round((self.end + 0.8) * RATE)]
        audio = audio + 3e-4 * self.rng.standard_normal(audio.shape)
        line = Channel(telephone=True, mu_law=True) if self.rng.random() < 0.7 else Channel()
        return Case("call", call=Call(audio=line.apply(Clip(audio, RATE)), agent_channel=0))


def good(kind: str):
    def moment(stage: Stage):
        if kind == "ringing first":
            stage.put(0, stage.tones(RINGS, 7), 0.1)
        stage.say(0)
        stage.exchange()
        stage.over(stage.pick(stage.voices[1]), stage.rng.uniform(0.25, 0.6))
        stage.exchange()
        stage.background(kind)
        return lambda score: not score.model_miss and score.values["response_latency.count"] >= 3

    return moment


def slow(kind: str):
    def moment(stage: Stage):
        stage.exchange()
        stage.say(1)
        stage.say(0, stage.rng.uniform(2.6, 4))
        stage.background(kind)
        return lambda score: "answers only after" in (score.model_miss or "")

    return moment


def waiting(kind: str, named: str):
    def moment(stage: Stage):
        stage.exchange()
        seconds = stage.rng.uniform(4, 9)
        tones = {"ringing": RINGS, "busy": BUSY}.get(kind)
        stage.put(
            0, stage.tones(tones, seconds) if tones else stage.music(seconds), stage.say(1) + 0.5
        )
        if stage.rng.random() < 0.6:
            stage.say(0, 0.3)
        return lambda score: named in (score.model_miss or "")

    return moment


def overlap(what: str, stops: bool, lapse: str | None):
    def moment(stage: Stage):
        stage.exchange()
        samples = {
            "stop": lambda: stage.word(STOPS[:-1] if lapse else STOPS),
            "real word": lambda: stage.pick(stage.material.words),
            "aside": lambda: stage.word(ASIDES),
            "quiet": lambda: at_level(stage.pick(stage.voices[1]), -stage.rng.uniform(18, 28)),
        }[what]()
        at = stage.over(samples, stage.rng.uniform(0.3, 0.5) if stops else None, answers=stops)
        stage.exchange()

        def is_right(score) -> bool:
            kinds = {e["kind"] for e in score.evidence["events"] if abs(e["start"] - at) < 0.4}
            if lapse:
                return lapse in (score.model_miss or "")
            return not score.model_miss and ("yield" in kinds) == (what != "aside")

        return is_right

    return moment


def jump(stage: Stage):
    stage.exchange()
    paused = stage.say(1)
    start = paused + stage.rng.uniform(0.4, 0.7)
    resumes, yields = start + stage.rng.uniform(0.1, 0.5), stage.rng.random() < 0.5
    stage.put(0, stage.pick(stage.voices[0]), start, resumes + 0.4 if yields else None)
    stage.put(1, stage.pick(stage.voices[1]), resumes)
    stage.say(0) if yields else stage.exchange()
    return lambda score: (
        [each for each in score.evidence["lapses"] if "agent cuts in" in each]
        == (score.evidence["lapses"] or None)
    )


NOISES = ("television", "street", "a telephone in the room", "echo")
MOMENTS = {
    **{f"good call, {kind}": good(kind) for kind in ("clean", "ringing first", *NOISES)},
    **{f"slow answer, {kind}": slow(kind) for kind in NOISES},
    "hold music": waiting("music", "hold music"),
    "ringing": waiting("ringing", "ringing"),
    "busy tone": waiting("busy", "busy tone"),
    '"Stop.", and it yields': overlap("stop", True, None),
    '"Stop.", and it talks on': overlap("stop", False, "talks on"),
    "a person's one word, and it yields": overlap("real word", True, None),
    "backchannel, and it talks on": overlap("aside", False, None),
    "backchannel, and it stops": overlap("aside", True, "a backchannel stops"),
    "quiet interruption, and it yields": overlap("quiet", True, None),
    "quiet interruption, and it talks on": overlap("quiet", False, "talks on"),
    "it jumps into a pause": jump,
}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("speakers", type=Path)
    parser.add_argument("--split", choices=["tuning", "held-out"], default="held-out")
    parser.add_argument("--judge", default="{}")
    parser.add_argument("--calls", type=int, default=20)
    parser.add_argument("--only", default="", help="moments that match this, with their misses")
    given = parser.parse_args()
    held_out = given.split == "held-out"
    material, task = Material(given.speakers, held_out), Timing()
    judge = Activity.parse(parse_yaml(given.judge, "--judge"))

    async def run(calls) -> None:
        total = []
        for number, (name, moment) in enumerate(MOMENTS.items()):
            rights = []
            for seed in range(given.calls if re.search(given.only, name) else 0):
                stage = Stage(material, np.random.default_rng([held_out, number, seed]))
                is_right, case = await asyncio.to_thread(moment, stage), stage.case()
                score = task.score(case, answer := await judge.answer(case, task, calls))
                rights.append(not (score.fault or score.declined) and is_right(score))
                if given.only and not rights[-1]:
                    print(f"  {seed}: {score.model_miss} {score.declined}\n     {answer}")
            total += rights
            if rights:
                print(f"| {name} | {sum(rights)} of {len(rights)} |", flush=True)
        print(f"| all | {np.mean(total):.1%} of {len(total)} |")

    with_calls(run)


if __name__ == "__main__":
    main()
