"""Faults and channels for the `signal` benchmark. None of them is made by voxcheck's own code."""

import io
import subprocess
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import soundfile

from voxcheck.audio.clip import Clip

Rng = np.random.Generator


def piped(command: str, data: bytes) -> bytes:
    return subprocess.run(command.split(), input=data, capture_output=True, check=True).stdout


def pcm(samples: np.ndarray, rate: int) -> Clip:
    return Clip(np.clip(np.rint(samples * 32768), -32768, 32767) / 32768, rate)


def peaking_at(clip: Clip, peak: float) -> np.ndarray:
    return clip.samples.astype(np.float64) * peak / np.abs(clip.samples).max()


def _sox(clip: Clip, output: str) -> bytes:
    samples = peaking_at(clip, 0.7).astype("<f4").tobytes()
    return piped(f"sox -R -V0 -t f32 -r {clip.rate} -c 1 - {output}", samples)


def _raw(data: bytes, rate: int) -> Clip:
    return Clip(np.frombuffer(data, "<i2") / 32768, rate)


def resampled(clip: Clip, rate: int) -> Clip:
    return _raw(_sox(clip, f"-D -t s16 -r {rate} -"), rate)


def mp3(clip: Clip, kbps: int) -> Clip:
    return _raw(piped("sox -V0 -t mp3 - -D -t s16 -", _sox(clip, f"-t mp3 -C {kbps} -")), clip.rate)


def mu_law(clip: Clip) -> Clip:
    return _raw(piped("sox -t ul -r 8000 -c 1 - -t s16 -", _sox(clip, "-D -t ul -r 8000 -")), 8000)


def opus(clip: Clip, kbps: int) -> Clip:
    command = f"ffmpeg -f f32le -ar {clip.rate} -i - -c:a libopus -b:a {kbps}k -ar 48000"
    command += " -application voip -compression_level 2 -f ogg -"
    data = piped(command, peaking_at(clip, 0.7).astype("<f4").tobytes())
    return pcm(*soundfile.read(io.BytesIO(data)))


def _levels(samples: np.ndarray, rate: int) -> np.ndarray:
    """The dB of each 10 ms, under the loudest."""
    hop = rate // 100
    power = samples[: len(samples) // hop * hop].reshape(-1, hop).var(axis=1)
    return 10 * np.log10(power / power.max() + 1e-12)


def _hiss(samples: np.ndarray, rate: int, under: float, rng: Rng) -> np.ndarray:
    """White noise, this many dB under the speech."""
    speech = samples[: len(samples) // (rate // 100) * (rate // 100)].reshape(-1, rate // 100)
    level = speech[_levels(samples, rate) > -25].std()
    return rng.normal(0, level * 10 ** (-under / 20), len(samples))


def clipped(clip: Clip, share: float) -> Clip:
    return pcm(np.clip(peaking_at(clip, 1 / share), -1, 1), clip.rate)


def wrapped(clip: Clip, rng: Rng, gain: float) -> Clip:
    whole = (peaking_at(clip, gain) * 32767).astype(np.int32)
    return Clip(whole.astype(np.int16) / 32768, clip.rate)


def impulses(
    clip: Clip, rng: Rng, size: float, count: int = 3, ms: float = 0, in_speech: bool = False
) -> Clip:
    """`size` is a share of the speech's peak. With `ms`, each is a burst of decaying noise."""
    samples, hop = peaking_at(clip, 0.5), clip.rate // 100
    frames = np.flatnonzero(_levels(samples, clip.rate)[:-1] > (-25 if in_speech else -200))
    length = max(1, round(ms * clip.rate / 1000))
    for at in rng.choice(frames, count or round(5 * clip.seconds) + 1) * hop + rng.integers(hop):
        shape = rng.normal(size=length) * np.exp(-2 * np.arange(length) / length)
        samples[at : at + length] += 0.5 * size * shape / np.abs(shape).max()
    return pcm(samples, clip.rate)


def pops(clip: Clip, rng: Rng) -> Clip:
    """Three runs of 0.2 to 1 ms are stuck at one value."""
    samples = peaking_at(clip, 0.7)
    for at in rng.integers(len(samples), size=3):
        samples[at : at + round(rng.uniform(2e-4, 1e-3) * clip.rate)] = rng.choice([-0.5, 0.5])
    return pcm(samples, clip.rate)


def chunked(clip: Clip, rng: Rng, seconds: float, headers: bool = False) -> Clip:
    """Chunks that do not meet, since 2 to 10 ms are lost between them, or each is a WAV file."""
    whole, size = (peaking_at(clip, 0.7) * 32767).astype("<i2"), round(seconds * clip.rate)
    chunks = [whole[first : first + size] for first in range(0, len(whole), size)]
    if not headers:
        lost = (rng.uniform(0.002, 0.01, len(chunks)) * clip.rate).astype(int)
        return _raw(b"".join(c[n:].tobytes() for c, n in zip(chunks, lost, strict=True)), clip.rate)
    files = [io.BytesIO() for _ in chunks]
    for file, chunk in zip(files, chunks, strict=True):
        soundfile.write(file, chunk, clip.rate, format="WAV")
    return _raw(b"".join(file.getvalue() for file in files), clip.rate)


def hole(
    clip: Clip, rng: Rng, anywhere: bool = False, hiss: float = 200, hiss_stays: bool = False
) -> Clip | None:
    """0.2 to 0.8 s are lost. They hold at least 50 ms of speech, and some is left on each side."""
    samples, hop, frames = peaking_at(clip, 0.7), clip.rate // 100, int(rng.integers(20, 81))
    speech = _levels(samples, clip.rate) > -25
    first, last = np.flatnonzero(speech)[[0, -1]]
    starts = [
        at
        for at in range(first + 10, last - frames - 10)
        if speech[at : at + frames].sum() >= 5
        and (anywhere or speech[[at - 1, at, at + frames - 1, at + frames]].all())
    ]
    if not starts:
        return None
    noise, start = _hiss(samples, clip.rate, hiss, rng), rng.choice(starts) * hop
    samples += noise
    lost = slice(start, start + frames * hop)
    samples[lost] = noise[lost] * hiss_stays
    return pcm(samples, clip.rate)


def noisy(clip: Clip, rng: Rng, under: float) -> Clip:
    samples = peaking_at(clip, 0.3)
    return pcm(samples + _hiss(samples, clip.rate, under, rng), clip.rate)


def metallic(clip: Clip, rng: Rng) -> Clip | None:
    """Down to 8 kHz with no filter, and back by straight lines."""
    times = np.arange(clip.frames)
    kept = np.arange(0, clip.frames, clip.rate / 8000)
    samples = np.interp(times, kept, np.interp(kept, times, peaking_at(clip, 0.7)))
    return pcm(samples, clip.rate) if clip.rate > 8000 else None


def agent_call(sentences: Sequence[Clip], caller: Sequence[Clip], rng: Rng) -> tuple[Clip, Clip]:
    """An agent's side and its caller's, at 24 kHz, for four turns.

    Sentences are trimmed at 30 to 50 dB under their loudest 10 ms, with no fade, and joined with
    digital silence. One turn in three stops dead as the caller barges in. One line in three has
    comfort noise.
    """
    rate, trim = 24000, rng.uniform(30, 50)

    def sentence(clips: Sequence[Clip]) -> np.ndarray:
        samples = Clip(clips[rng.integers(len(clips))].mono(rate)[: 8 * rate], rate)
        first, last = np.flatnonzero(_levels(samples.samples, rate) > -trim)[[0, -1]] * 240
        return peaking_at(samples, rng.uniform(0.5, 0.7))[first : last + 240]

    sides, now = np.zeros((2, 180 * rate)), rate // 2
    for _ in range(4):
        gaps = rng.uniform(0.1, 0.7, rng.integers(1, 4))
        parts = [part for gap in gaps for part in (sentence(sentences), np.zeros(int(gap * rate)))]
        turn, wait = np.concatenate(parts[:-1]), rng.uniform(0.3, 1)
        if rng.random() < 1 / 3:
            turn, wait = turn[: int(rng.uniform(0.4, 0.9) * len(turn))], -rng.uniform(0.2, 0.7)
        sides[0, now : now + len(turn)] = turn
        now = max(0, now + len(turn) + int(wait * rate))
        answer = sentence(caller)[: 3 * rate]
        sides[1, now : now + len(answer)] = answer
        now += len(answer) + int(rng.uniform(0.6, 1.5) * rate)
    agent, other = sides[:, :now]
    if rng.random() < 1 / 3:
        agent += _hiss(agent, rate, rng.uniform(35, 65), rng)
    return pcm(agent, rate), pcm(other, rate)


Fault = Callable[[Clip, Rng], Clip | None]
FAULTS: dict[str, dict[str, Fault]] = {
    "wrap_around": {f"gain {g:g}": partial(wrapped, gain=g) for g in (1.05, 1.3, 2, 4)},
    "clicks": {
        "3 samples at 0.5 of the peak": partial(impulses, size=0.5),
        "the same, inside speech": partial(impulses, size=0.5, in_speech=True),
        "1 sample at the peak": partial(impulses, size=1, count=1),
        "5 a second at 0.2": partial(impulses, size=0.2, count=0),
        "3 bursts of 1 ms at 0.7": partial(impulses, size=0.7, ms=1),
        "5 bursts of 3 ms a second at 0.7": partial(impulses, size=0.7, ms=3, count=0),
        "3 stuck runs": pops,
        "chunks of 0.2 s that do not meet": partial(chunked, seconds=0.2),
        "a WAV header each second": partial(chunked, seconds=1, headers=True),
        "one WAV header, at the start": partial(chunked, seconds=600, headers=True),
    },
    "dead_air": {
        "inside speech": hole,
        "at random": partial(hole, anywhere=True),
        "at random, in a recording with hiss at -25 dB": partial(hole, anywhere=True, hiss=25),
        "inside speech, and hiss at -35 dB goes on": partial(hole, hiss=35, hiss_stays=True),
    },
    "noise": {"5 dB under the speech": partial(noisy, under=5)},
    "round_trip": {"through 8 kHz": metallic},
}
CLIPPING = {
    "0.85 of the peak": 0.85,
    "0.7 (3 dB of overdrive)": 0.7,
    "0.5 (6 dB)": 0.5,
    "0.3": 0.3,
    "0.25 (12 dB)": 0.25,
}
