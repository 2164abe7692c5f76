"""One channel, measured in a single pass and a few seconds at a time, so that hours of it fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.codec import Samples
from voxcheck.audio.frames import centred_frames
from voxcheck.audio.spectrum import BIN_HZ, bandwidth, decibels, spectrogram
from voxcheck.audio.track import Track
from voxcheck.tasks.signal.clicks import Spike, find_spikes, wrapped_samples
from voxcheck.tasks.signal.clipping import USUAL_CHANCE, Indices, clipped_samples

Floats = NDArray[np.floating]

_PIECE_SECONDS = 10
_FRAME_SECONDS = 0.005
_LOW_RATES = (8000, 11025, 12000)
_MIRROR_CORRELATION = 0.6


@dataclass(frozen=True, kw_only=True)
class Stretch:
    """What was measured in a stretch of about ten seconds."""

    start: float
    end: float
    clipped: tuple[float, float, int] | None
    """The seconds of the first and last flattened sample, and how many there are."""
    wrapped: tuple[float, float, int] | None
    """The same for samples that overflowed."""
    spikes: list[Spike]
    floor: float
    """The level of the sound that never stops, in dB below full scale."""
    folded_at: int | None
    """The lower sample rate whose mirror image it holds."""


class ChannelLevels:
    """`levels` has the dB of each `frame` seconds; `loud` is that of its loud syllables, and
    `quiet` that of its pauses."""

    def __init__(self, samples: Samples | Track, rate: int) -> None:
        self.seconds = len(samples) / rate
        size = round(rate * _FRAME_SECONDS)
        self.frame = size / rate
        self._samples, self._size = samples, size
        bounds = list(_bounds(len(samples), rate * _PIECE_SECONDS, size))
        peaks = [max(samples[a:b].max(), -samples[a:b].min()) for a, b in bounds]
        self.pieces: list[Stretch] = []
        powers, spectra = [], []
        for (first, last), peak in zip(bounds, peaks, strict=True):
            part = np.ascontiguousarray(samples[first:last])
            power = spectrogram(part, rate)
            powers.append(_powers(part, size))
            spectra.append(power.sum(axis=0))
            # A long recording gives chance many tries, so all but its peak must show more.
            chance = USUAL_CHANCE / (1 if peak == max(peaks) else 100 * len(peaks))
            clipped = clipped_samples(part, rate, chance, spectra[-1], first)
            self.pieces.append(
                Stretch(
                    start=first / rate,
                    end=last / rate,
                    clipped=_span(first + clipped, rate),
                    wrapped=_span(first + wrapped_samples(part, float(peak)), rate),
                    spikes=find_spikes(part, rate, first / rate, float(peak)),
                    floor=_floor(power),
                    folded_at=next((r for r in _LOW_RATES if r < rate and _folded(power, r)), None),
                )
            )
        samples[:0]  # rewinds a Track, which lets go of the block that it holds
        frames = np.concatenate(powers) if len(samples) >= size else np.zeros(1)
        self.levels = decibels(frames)
        self.loudest = float(decibels(_moving_mean(frames, round(0.5 / self.frame)).max()))
        """The level of its loudest half second."""
        self.loud = float(np.percentile(self.levels[self.levels >= self.loudest - 30], 90))
        self.quiet = float(np.percentile(self.levels, 10))
        # A mirror image fills the top band without putting any speech there.
        ceiling = max(piece.folded_at or rate for piece in self.pieces) / 2
        self.bandwidth = min(bandwidth(np.sum(spectra, axis=0)), ceiling)

    def attack(self, frame: int, quiet: float) -> float:
        """The dB of the first millisecond of the sound that starts in this frame, after quiet."""
        size = self._size
        part = self._samples[(frame - 1) * size : (frame + 2) * size]
        part = part[size:] - part[:size].mean()
        first = np.argmax(np.abs(part) > 3 * 10 ** (quiet / 20))
        return float(decibels(float(np.mean(part[first : first + 1 + size // 5] ** 2))))


def _bounds(length: int, about: int, multiple: int) -> Iterator[tuple[int, int]]:
    count = max(1, round(length / about))
    starts = [length * index // count // multiple * multiple for index in range(count)]
    return pairwise([*starts, length])


def _powers(samples: Samples, size: int) -> Floats:
    frames = centred_frames(samples, size)
    return np.asarray(np.vecdot(frames, frames) / size)


def _span(places: Indices, rate: int) -> tuple[float, float, int] | None:
    return (int(places[0]) / rate, int(places[-1] + 1) / rate, len(places)) if len(places) else None


def _moving_mean(values: Floats, size: int) -> Floats:
    size = min(size, len(values))
    totals = np.concatenate([[0], np.cumsum(values, dtype=np.float64)])
    return np.asarray((totals[size:] - totals[:-size]) / size)


def _floor(power: Floats) -> float:
    """Band by band, since speech with no pause still leaves each band empty now and then."""
    width = 250 // BIN_HZ
    bands = np.add.reduceat(power[:, 3:], np.arange(0, power.shape[1] - 3, width), axis=1)
    totals = bands.sum(axis=1)
    # Digital silence between noisy sentences says nothing about the noise in them.
    bands = bands[totals > totals.max(initial=0) * 1e-7]
    if len(bands) < 12:
        return -np.inf
    quiet = np.sort(np.partition(bands, len(bands) // 10, axis=0)[len(bands) // 10])
    # A ringing tone or a held vowel fills a band or two. A band of noise is at its tenth
    # percentile when it has half its mean power.
    quiet[-2:] = quiet[max(-3, -len(quiet))]
    return float(decibels(2 * float(quiet.sum())))


def _folded(power: Floats, low_rate: int) -> bool:
    """Whether the spectrum above half of `low_rate` is a mirror image of the spectrum below it."""
    whole = low_rate // BIN_HZ
    first, last = max(round(0.3 * whole), whole - power.shape[1] + 1), round(0.46 * whole) - 1
    if len(power) < 4 or last - first < 19:
        return False
    loudest = np.argsort(power[:, first:last].sum(axis=1))[-min(40, len(power) // 2) :]
    below = decibels(power[loudest, first : last + 1])
    above = decibels(power[loudest, whole - last : whole - first + 1])[:, ::-1]
    # A good resampler leaves an image too, but far too faint to hear.
    if 2 * np.count_nonzero(above - below < -30) > below.size:
        return False
    # Differences between neighbouring bins keep the fine detail, which only an image shares.
    below, above = (side[:, 2:] - side[:, :-2] for side in (below, above))
    shared = np.vdot(below, above) / np.sqrt(np.vdot(below, below) * np.vdot(above, above) + 1e-9)
    return bool(shared > _MIRROR_CORRELATION)
