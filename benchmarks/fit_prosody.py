"""Fit the small network that tells speech at half or twice its sample rate from speech as it is.

    python benchmarks/fit_prosody.py DATA

DATA holds speakers/manifest.csv. It needs sox, ffmpeg, espeak-ng and Asterisk's English prompts.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from prosody_speech import SENTENCES, at_rate, misplayed, prompts, sox, speakers, synthesised
from scipy.signal import fftconvolve

from voxcheck.audio.clip import Clip
from voxcheck.audio.pitch import shift_voice
from voxcheck.tasks.prosody.sample_rate import FIT_FILE, SPEEDS, features
from voxcheck.tasks.prosody.voice import SpokenFrames

HIDDEN, STEPS, CLIPS, FRAMES = 32, 2000, 96, 16
ESPEAK = ["en", "de", "hi", "cmn", "ar", "sv", "pl", "tr", "vi", "fi"]
VARIANTS = ["m1", "m3", "m7", "f1", "f2", "f4", "klatt2", "klatt4"]


def sources(data: Path, rng: np.random.Generator) -> Iterator[Clip]:
    """There are few people, so each is heard several times."""
    for corpus in ("librispeech", "speechocean762"):
        for each in speakers(data, corpus, tuning=True):
            yield from [each.clip] * 6
    yield from (each.clip for each in list(prompts("en"))[::3])
    for each in synthesised("en_US-john-medium", noise_scale=0, noise_w_scale=0):
        yield from [each.clip] * 3
    for text in SENTENCES * 4:
        voice = f"{rng.choice(ESPEAK)}+{rng.choice(VARIANTS)}"
        spoken = subprocess.check_output(["espeak-ng", "--stdout", "-v", voice, text])
        yield Clip.from_bytes(spoken)


def another_voice(clip: Clip, rng: np.random.Generator) -> Clip:
    """A few seconds, as a somewhat larger or smaller, higher or lower, faster or slower person."""
    start = rng.uniform(0, max(clip.seconds - 2.5, 0))
    clip = at_rate(clip.excerpt(start, start + 2.5), min(clip.rate, 16000))
    if rng.random() < 0.4:
        clip = shift_voice(clip, 2 ** rng.uniform(-0.4, 0.4), 1)
    return sox(
        clip, "speed", 2 ** rng.uniform(-0.2, 0.2), "tempo", "-s", 2 ** rng.uniform(-0.3, 0.4)
    )


def another_channel(clip: Clip, rng: np.random.Generator) -> Clip:
    effects = ["gain", -12, "bass", rng.uniform(-12, 12), 250]
    effects += ["equalizer", rng.uniform(500, 1900), "1q", rng.uniform(-8, 8)]
    effects += ["treble", rng.uniform(-12, 12), 1800]
    if rng.random() < 0.25 and clip.rate >= 8000:
        effects += ["sinc", f"{rng.uniform(150, 350):.0f}-{rng.uniform(2800, 3700):.0f}"]
    samples = sox(clip, *effects).mono()
    if rng.random() < 0.2:
        time = np.arange(clip.rate // 2) / clip.rate
        echo = rng.normal(size=len(time)) * 10 ** (-3 * time / rng.uniform(0.15, 0.7))
        echo *= rng.uniform(0.3, 1.2) / np.linalg.norm(echo)
        samples = samples + fftconvolve(samples, echo)[: len(samples)]
    if rng.random() < 0.3:
        samples = samples + rng.normal(size=len(samples)) * samples.std() * 10 ** -rng.uniform(
            0.4, 2
        )
    return Clip(samples / max(np.abs(samples).max(), 1e-6) / 2, clip.rate)


def examples(data: Path) -> Iterator[tuple[float, Clip]]:
    rng = np.random.default_rng(0)
    for source in sources(data, rng):
        voice = another_voice(source, rng)
        if rng.random() < 0.3:
            voice = at_rate(voice, 8000)
        late = rng.random() < 0.4
        voice = voice if late else another_channel(voice, rng)
        for speed in SPEEDS:
            clip = misplayed(voice, speed, resampled=rng.random() < 0.5)
            yield speed, another_channel(clip, rng) if late else clip


def fit(heard: list[tuple[float, SpokenFrames]]) -> None:
    """The loss is on the mean over a clip's frames, so a frame that tells nothing may abstain."""
    voiced = [(speed, features(frames)) for speed, frames in heard if frames.hertz.any()]
    truth = torch.tensor([SPEEDS.index(speed) for speed, _ in voiced])
    rows = torch.tensor(np.concatenate([own for _, own in voiced]))
    counts = np.array([len(own) for _, own in voiced])[:, None]
    firsts, rng = np.cumsum(counts, axis=0) - counts, np.random.default_rng(0)
    torch.manual_seed(0)
    layers = [torch.nn.Linear(rows.shape[1], HIDDEN), torch.nn.Linear(HIDDEN, len(SPEEDS))]
    network = torch.nn.Sequential(layers[0], torch.nn.ReLU(), layers[1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=STEPS)
    for _ in range(STEPS):
        clips = rng.integers(len(voiced), size=CLIPS)
        at = firsts[clips] + (counts[clips] * rng.random((CLIPS, FRAMES))).astype(int)
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(network(rows[at]).mean(1), truth[clips]).backward()
        optimiser.step()
        schedule.step()
    stacked = [torch.vstack([layer.weight.T, layer.bias]).detach().double() for layer in layers]
    FIT_FILE.write_text(json.dumps([layer.round(decimals=3).tolist() for layer in stacked]) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    fit([(speed, SpokenFrames.of(clip)) for speed, clip in examples(parser.parse_args().data)])
