"""The speech that `prosody` is tuned and measured on, and faults made without voxcheck's code."""

import csv
import gzip
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from scipy.signal import butter, sosfilt

from voxcheck.audio.clip import Clip
from voxcheck.backends.piper import Piper

SOUNDS = Path("/usr/share/asterisk/sounds")
SENTENCES = (Path(__file__).parent / "signal_sentences.txt").read_text().splitlines()
NOT_SPEECH = re.compile(r"beep|2tone|silence/|tt-monkeys$|confbridge-(join|leave)$")
FILLS = ("silence", "room tone", "hiss", "breath", "hum", "buzz")


@dataclass(frozen=True)
class Recording:
    name: str
    clip: Clip
    text: str | None = None


def speakers(data: Path, corpus: str, *, tuning: bool) -> Iterator[Recording]:
    """Every other speaker is for tuning."""
    rows = list(csv.DictReader((data / "speakers" / "manifest.csv").open()))
    half = sorted({row["speaker"] for row in rows})[0 if tuning else 1 :: 2]
    for row in rows:
        if row["speaker"] in half and row["corpus"] == corpus:
            yield Recording(
                row["path"], Clip.from_file(data / "speakers" / row["path"]), row["text"]
            )


def prompts(language: str) -> Iterator[Recording]:
    """Asterisk's telephone prompts, at 8 and 16 kHz in turn. Most are a word or two."""
    listed = f"/usr/share/doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz"
    lines = gzip.decompress(Path(listed).read_bytes()).decode(errors="replace").splitlines()
    texts = dict(line.split(": ", 1) for line in lines if ": " in line)
    for number, path in enumerate(sorted((SOUNDS / language).rglob("*.wav"))):
        name = str(path.relative_to(SOUNDS / language).with_suffix(""))
        if NOT_SPEECH.search(name):
            continue
        clip = Clip.from_file(path)
        if number % 2:
            decode = ["ffmpeg", "-v", "error", "-i", path.with_suffix(".g722"), "-f", "f32le", "-"]
            clip = Clip(np.frombuffer(subprocess.check_output(decode), np.float32), 16000)
        yield Recording(name, clip, texts.get(name))


def converted(data: Path) -> Iterator[Recording]:
    for path in sorted((data / "converted").rglob("*.flac")):
        yield Recording(path.name, Clip.from_file(path))


def synthesised(voice: str, count: int = 40, **settings: float) -> Iterator[Recording]:
    piper = Piper(name=voice, **settings)
    for text in SENTENCES[:count]:
        yield Recording(text, piper.speak(text), text)


def sox(clip: Clip, *effects: object) -> Clip:
    raw = ["-t", "f32", "-r", str(clip.rate), "-c", "1", "-"]
    command = ["sox", "-R", "-V1", *raw, *raw, *map(str, effects)]
    made = subprocess.check_output(command, input=(clip.mono() / 2).tobytes())
    return Clip(2 * np.frombuffer(made, np.float32), clip.rate)


def at_rate(clip: Clip, rate: int) -> Clip:
    return Clip(clip.mono(rate), rate)


def misplayed(clip: Clip, speed: float, *, resampled: bool) -> Clip:
    """With a wrong rate in its header, and perhaps then converted back to the right one."""
    wrong = round(clip.rate * speed)
    if resampled:
        return Clip(soxr.resample(clip.mono(), wrong, clip.rate), clip.rate)
    return Clip(clip.mono(), wrong)


def with_pause(clip: Clip, fill: str, rng: np.random.Generator) -> Clip:
    """2.5 to 3 s, at the quietest moment in the middle of the speech."""
    samples, size = clip.mono(), clip.rate // 50
    power = _frames(samples, size).var(axis=1)
    loud = np.flatnonzero(power > power.max() / 30)
    first, last = np.percentile(loud, [25, 75]).astype(int)
    at = (first + power[first : last + 1].argmin()) * size
    pause = _filled(clip, fill, rng.uniform(2.5, 3), rng.uniform(-40, -10), rng)
    return Clip(np.concatenate([samples[:at], pause, samples[at:]]), clip.rate)


def with_tail(clip: Clip, fill: str, rng: np.random.Generator) -> Clip:
    """3 to 4 s, from 40 dB below the speech to as loud."""
    tail = _filled(clip, fill, rng.uniform(3, 4), rng.uniform(-40, 0), rng)
    return Clip(np.concatenate([clip.mono(), tail]), clip.rate)


def _filled(clip: Clip, fill: str, seconds: float, db: float, rng: np.random.Generator):
    rate, samples = clip.rate, clip.mono()
    time = np.arange(round(seconds * rate)) / rate
    frames = _frames(samples, rate // 50)
    power = frames.var(axis=1)
    if fill == "silence":
        return np.zeros(len(time))
    if fill == "room tone":
        quiet = frames[power <= np.percentile(power, 5)] * np.hanning(frames.shape[1]) * 1.6
        spectrum = np.sqrt(np.mean(np.abs(np.fft.rfft(quiet)) ** 2, axis=0) / frames.shape[1])
        return np.convolve(
            rng.normal(size=len(time)), np.fft.fftshift(np.fft.irfft(spectrum)), "same"
        )
    sound = rng.normal(size=len(time))
    if fill == "breath":
        band = [rng.uniform(200, 800), rng.uniform(1500, 3500)]
        sound = sosfilt(butter(2, band, "bandpass", fs=rate, output="sos"), sound)
        sound *= 1 + rng.uniform(0.4, 1) * np.sin(2 * np.pi * rng.uniform(0.4, 5) * time)
    elif fill in ("hum", "buzz"):
        hertz = rng.choice([50, 60, 100, 120]) if fill == "hum" else rng.uniform(80, 260)
        drift = 1 + (fill == "buzz") * rng.uniform(0, 0.04) * np.sin(rng.uniform(2, 30) * time)
        phase = 2 * np.pi * np.cumsum(hertz * drift) / rate
        harmonics = range(1, 6 if fill == "hum" else int(3600 / hertz))
        sound = sum(np.sin(n * phase) / n for n in harmonics) + sound * rng.uniform(0, 0.05)
    speech = np.sqrt(power[power > power.max() / 1000].mean())
    return sound / sound.std() * speech * 10 ** (db / 20)


def _frames(samples: np.ndarray, size: int) -> np.ndarray:
    return samples[: len(samples) // size * size].reshape(-1, size)
