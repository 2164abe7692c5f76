"""What a fault is, and the audio that it works on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.activity import FRAME_SECONDS, SILENCE_DB, frame_levels
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import Samples

Placement = Literal["speech", "random"]
"""Inside speech, or anywhere in the middle of the recording."""
Struck = tuple[int, int]
"""The first and last sample to listen to, in the damaged audio."""
Edit = tuple[float, float, float]
"""The seconds at which a replaced stretch began and ended, and at which its replacement ends."""

FADE_SECONDS = 0.005
_SPEECH_RANGE_DB = 25.0
"""A frame this far below a channel's loud ones still counts as speech."""
_DIP_DB = 5.0


class NotApplicable(Exception):
    """The fault would not really be there. It says why."""


@dataclass
class Target:
    """The audio to damage, shaped (frames, channels) and free to be written to."""

    audio: Samples
    rate: int
    rng: np.random.Generator
    channel: int = 0
    placement: Placement = "speech"
    donor: Clip | None = None
    """What the model made for another case."""
    edits: list[Edit] = field(default_factory=list)

    @property
    def voice(self) -> Samples:
        return self.audio[:, self.channel]

    @property
    def clip(self) -> Clip:
        return Clip(self.voice, self.rate)

    @property
    def hop(self) -> int:
        return round(self.rate * FRAME_SECONDS)

    def speech(self) -> NDArray[np.bool_]:
        """Which 10 ms frames hold speech."""
        levels = frame_levels(self.voice, self.rate)
        if not (heard := levels[levels > SILENCE_DB]).size:
            return np.zeros(len(levels), dtype=bool)
        return np.asarray(levels > max(np.percentile(heard, 98) - _SPEECH_RANGE_DB, SILENCE_DB))

    def boundaries(self) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """The samples at which speech starts, dips and ends, and each one's depth in dB.

        With no aligner, the deep dips stand in for the gaps between words.
        """
        from scipy.signal import find_peaks

        first, last = np.flatnonzero(self.speech())[[0, -1]]
        power = 10 ** (frame_levels(self.voice, self.rate) / 10)
        levels = 10 * np.log10(np.convolve(power, np.ones(3) / 3)[1:-1])[first : last + 1]
        dips, found = find_peaks(-levels, prominence=_DIP_DB, distance=10)
        frames = [max(first - 3, 0), *(first + dips), min(last + 4, len(power))]
        depths = [_SPEECH_RANGE_DB, *found["prominences"].clip(max=30), _SPEECH_RANGE_DB]
        return np.array(frames) * self.hop, np.array(depths)

    def gap(self) -> int:
        """The sample of the clearest gap near the middle of the speech."""
        places, depths = self.boundaries()
        if len(places) < 3:
            raise NotApplicable("it has no gap between words")
        off_centre = np.abs((places - places[0]) / (places[-1] - places[0]) - 0.5)
        return int(places[1 + (depths - 100 * off_centre)[1:-1].argmax()])

    def background(self, length: int) -> Samples:
        """So many samples of every channel, as faint as it is when nobody speaks."""
        floors = [np.percentile(frame_levels(each, self.rate), 2) for each in self.audio.T]
        ceiling = frame_levels(self.voice, self.rate).max() - 45
        noise = self.rng.standard_normal((length, len(floors)))
        return np.asarray(noise * 10 ** (np.minimum(floors, ceiling) / 20), np.float32)

    def faded(self, samples: Samples) -> Samples:
        """Mono audio with soft ends, so that an edit brings no click along with it."""
        steps = np.arange(len(samples))
        ramp = np.minimum(steps, steps[::-1]) / (2 * FADE_SECONDS * self.rate)
        return np.asarray(samples * np.minimum(1, ramp), np.float32)

    def levelled(self, samples: Samples) -> Samples:
        """Mono audio as loud as the voice, as far as its peak allows."""
        gain = self.voice.std() / (samples.std() + 1e-12)
        ceiling = max(1.0, np.abs(self.voice).max()) / (np.abs(samples).max() + 1e-12)
        return np.asarray(samples * min(gain, ceiling), np.float32)

    def replace(self, first: int, last: int, new: Samples) -> Struck:
        """Put `new` in place of these samples. If it is mono, the other channels keep in step."""
        if new.ndim == 1:
            old = self.audio[first:last].T
            sides = [new if n == self.channel else _resized(x, len(new)) for n, x in enumerate(old)]
            new = np.stack(sides, axis=1)
        self.audio = np.concatenate([self.audio[:first], new, self.audio[last:]], dtype=np.float32)
        self.edits.append((first / self.rate, last / self.rate, (first + len(new)) / self.rate))
        return first, first + len(new)

    def rewrite(self, *parts: Samples) -> Struck:
        """Make the voice of these parts, one after another."""
        joined = parts[0] if len(parts) == 1 else np.concatenate([*map(self.faded, parts)])
        return self.replace(0, len(self.audio), joined)


@dataclass(frozen=True, kw_only=True)
class Fault:
    """One way to break speech. Its strength is a single number in `unit`."""

    name: str
    strike: Callable[[Target, float], Struck]
    wording: str
    """For people, with a place for the strength."""
    unit: str
    mildest: float
    worst: float
    usual: float
    """A strength that nobody would release."""
    ladder: tuple[float, ...] = ()
    """The strengths that an audit tries, from mild to severe, with the usual one among them."""
    paper: tuple[float, float] | None = None
    """The range of strengths in the paper on judging full-duplex calls, if it has this fault."""
    needs: Literal["audio", "script", "turns", "call"] = "audio"
    """`script` and `turns` faults work on one utterance at a time, and may change its length."""
    once: bool = False
    """Whether it strikes only the longest turn of a case, rather than every turn."""
    lowers: bool = False
    """Whether it lowers a metric that has no better direction, such as the pace."""
    in_calls: bool = True
    like: str | None = None
    """A fault whose gates may catch this one, where those meant for it cannot be used."""
    in_text: Callable[[list[str], float, list[str]], list[str]] | None = None
    """The same fault in a recogniser's words, given the strength and the donor's words."""

    def describe(self, strength: float) -> str:
        return self.wording.format(strength)


def window_sums(values: NDArray[np.float64 | np.bool_], size: int) -> NDArray[np.float64]:
    totals = np.concatenate([[0.0], np.cumsum(values, dtype=np.float64)])
    return np.asarray(totals[size:] - totals[: len(totals) - size])


def _resized(samples: Samples, length: int) -> Samples:
    """Longer or shorter where it is quietest, so that a caller keeps their words."""
    excess = len(samples) - length
    if not excess or not len(samples):
        return np.resize(samples, length)
    size = excess if excess > 0 else max(1, len(samples) // 10)
    at = int(window_sums(np.square(samples, dtype=np.float64), size).argmin())
    if excess > 0:
        return np.concatenate([samples[:at], samples[at + excess :]])
    return np.concatenate([samples[:at], np.resize(samples[at : at + size], -excess), samples[at:]])
