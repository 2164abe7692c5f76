"""Immutable audio, decoded when first needed and identified by its content."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any, Self

import numpy as np
import soxr

from voxcheck.audio.codec import (
    AudioError,
    File,
    Samples,
    Shape,
    as_samples,
    decode,
    decode_blocks,
    decode_if_short,
    encode_wav,
    read_header,
)
from voxcheck.audio.containers import BLOCK
from voxcheck.audio.containers.limits import HIGHEST_RATE, LOWEST_RATE
from voxcheck.audio.containers.raw import Raw

_LONG_SAMPLES = 2**23
"""A file with more is read in blocks, and decoded whole only for whoever asks for `samples`."""


@dataclass(frozen=True)
class Excerpt:
    """Where a mono clip lies in another. Before `whole` begins, it is silent."""

    whole: "Clip"
    channel: int | None
    """None is the mean of the channels."""
    start: float
    end: float | None


class Clip:
    """A piece of audio: `Clip(samples, rate)`, `Clip.from_file(path)` or `Clip.from_bytes(data)`.

    Two clips are equal when their samples and rates are, whatever file they came from.
    """

    def __init__(self, samples: Any, rate: int) -> None:
        if not isinstance(rate, Real) or not LOWEST_RATE <= float(rate) <= HIGHEST_RATE:
            raise AudioError(f"{rate!r:.40} is not a sample rate in Hz")
        self._source: File | Excerpt | tuple[Samples, int] = (as_samples(samples), int(rate))

    @classmethod
    def from_file(
        cls,
        path: str | os.PathLike[str],
        rate: int | None = None,
        encoding: str = "pcm16",
        channels: int = 1,
    ) -> Self:
        """A clip that reads this file when it is first used. Give a `rate` for raw audio."""
        name = os.fspath(path) if os.path.isabs(path) else str(Path(path).absolute())  # noqa: PTH117
        return cls._of(File(name, _raw(rate, encoding, channels)))

    @classmethod
    def from_bytes(
        cls, data: bytes, rate: int | None = None, encoding: str = "pcm16", channels: int = 1
    ) -> Self:
        """Decode the bytes of an audio file. With a `rate`, they may have no header."""
        return cls._of(decode(bytes(data), _raw(rate, encoding, channels)))

    @classmethod
    def _of(cls, source: File | Excerpt | tuple[Samples, int]) -> Self:
        clip = cls.__new__(cls)
        clip._source = source
        return clip

    def excerpt(
        self, start: float = 0.0, end: float | None = None, channel: int | None = None
    ) -> "Clip":
        """Part of one channel, or of their mean, in seconds. Nothing is read or copied yet."""
        if (own := self.origin) is None:
            return self._of(Excerpt(self, channel, start, end))
        ends = [e for e in (own.end, None if end is None else own.start + end) if e is not None]
        return self._of(Excerpt(own.whole, own.channel, own.start + start, min(ends, default=None)))

    @property
    def path(self) -> Path | None:
        """The file that this clip names, if any."""
        return self._source.path if isinstance(self._source, File) else None

    @property
    def is_raw(self) -> bool:
        """Whether its file alone may not say how to read it."""
        return isinstance(self._source, File) and self._source.raw is not None

    @property
    def origin(self) -> Excerpt | None:
        """Where it was taken from, if it is an excerpt."""
        return self._source if isinstance(self._source, Excerpt) else None

    @property
    def samples(self) -> Samples:
        """Read-only float32, shaped (frames,) if mono and (frames, channels) otherwise."""
        if not isinstance(self._source, Excerpt):
            return self._decoded(self._source)[0]
        samples, at = np.empty(self.frames, np.float32), 0
        for block in self.blocks():
            samples[at : (at := at + len(block))] = block
        samples.flags.writeable = False
        return samples[:at]

    @property
    def rate(self) -> int:
        """The sample rate in Hz."""
        return self._shape.rate

    @property
    def channels(self) -> int:
        """The number of channels."""
        return self._shape.channels

    @property
    def frames(self) -> int:
        return self._shape.frames

    @property
    def seconds(self) -> float:
        """The duration."""
        return self.frames / self.rate

    @cached_property
    def digest(self) -> str:
        """A hash of the sound itself."""
        if self._scan:
            return self._scan[1]
        return _digest(self._shape, self.blocks())[1]

    def blocks(self) -> Iterator[Samples]:
        """`samples` in pieces, so that an hour of audio need not fit in memory."""
        return self._between(0, self.frames)

    def mono(self, rate: int | None = None) -> Samples:
        """The mean of the channels, resampled to `rate` if one is given."""
        mixed = self.samples if self.channels == 1 else self.samples.mean(axis=1)
        if rate is not None and rate != self.rate:
            mixed = soxr.resample(mixed, self.rate, rate)
        return np.asarray(mixed, dtype=np.float32)

    def to_wav(self) -> bytes:
        """A WAV file that decodes to exactly these samples."""
        return encode_wav(self.samples, self.rate)

    @cached_property
    def _shape(self) -> Shape:
        if isinstance(part := self._source, Excerpt):
            rate, channels, frames = part.whole._shape
            if part.channel is not None and not 0 <= part.channel < channels:
                raise AudioError(f"it has {channels} channel(s), so no channel {part.channel}")
            last = frames if part.end is None else min(frames, round(part.end * rate))
            if (length := last - round(part.start * rate)) < 1:
                raise AudioError(f"it has no audio from {part.start:g} s on")
            return Shape(rate, 1, length)
        if self._scan:
            return self._scan[0]
        samples, rate = self._decoded(part)
        return Shape(rate, 1 if samples.ndim == 1 else int(samples.shape[1]), len(samples))

    @cached_property
    def _scan(self) -> tuple[Shape, str] | None:
        """The true shape and the digest of a long file, from one pass over it."""
        if not isinstance(file := self._source, File) or _RECENT.is_short(file):
            return None
        claimed = read_header(file)
        frames, digest = _digest(claimed, decode_blocks(file, 0, claimed.frames))
        return (claimed._replace(frames=frames), digest) if frames else None

    def _between(self, first: int, last: int) -> Iterator[Samples]:
        if isinstance(part := self._source, Excerpt):
            shift = round(part.start * self.rate)
            first, last = first + shift, last + shift
            for at in range(first, min(last, 0), BLOCK):
                yield np.zeros(min(BLOCK, min(last, 0) - at), np.float32)
            for block in part.whole._between(max(first, 0), max(last, 0)):
                if block.ndim == 2:
                    block = block.mean(axis=1) if part.channel is None else block[:, part.channel]
                yield np.ascontiguousarray(block)
        elif isinstance(part, File) and self._scan:
            yield from decode_blocks(part, first, last)
        else:
            samples = self.samples[:last]
            yield from (samples[at : at + BLOCK] for at in range(first, last, BLOCK))

    @staticmethod
    def _decoded(source: File | tuple[Samples, int]) -> tuple[Samples, int]:
        return _RECENT.decode(source) if isinstance(source, File) else source

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Clip) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        if self.path is not None:
            return f"Clip.from_file({str(self.path)!r})"
        if (part := self.origin) is not None:
            return f"{part.whole!r}.excerpt({part.start!r}, {part.end!r}, {part.channel!r})"
        return f"<Clip: {self.seconds:.2f} s at {self.rate} Hz>"


def _raw(rate: int | None, encoding: str, channels: int) -> Raw | None:
    try:
        return None if rate is None else Raw.stated(int(rate), encoding, int(channels))
    except ValueError as error:
        raise AudioError(str(error)) from None


def _digest(shape: Shape, blocks: Iterator[Samples]) -> tuple[int, str]:
    """How many frames the blocks hold, and their hash."""
    content, frames = hashlib.sha256(f"{shape.rate} {shape.channels} ".encode()), 0
    for block in blocks:
        content.update(block.data)
        frames += len(block)
    return frames, content.hexdigest()


class _RecentFiles:
    """The files decoded last, so that memory depends on the work in hand and not on the suite."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._bytes = 0
        self._files: OrderedDict[tuple[object, ...], tuple[Samples, int]] = OrderedDict()
        self._lock = threading.Lock()
        self._decoding = [threading.Lock() for _ in range(64)]
        """Threads that want one file wait for each other, and the others seldom do."""

    def decode(self, file: File) -> tuple[Samples, int]:
        key = (file, file.state())
        with self._decoding[hash(key) % len(self._decoding)]:
            return self._keep(key, self._files.get(key) or decode(file))

    def is_short(self, file: File) -> bool:
        """A short file is decoded on the way, so that it is opened only once."""
        key = (file, file.state())
        with self._decoding[hash(key) % len(self._decoding)]:
            decoded = self._files.get(key) or decode_if_short(file, _LONG_SAMPLES)
            return decoded is not None and self._keep(key, decoded)[0].size <= _LONG_SAMPLES

    def _keep(self, key: tuple[object, ...], decoded: tuple[Samples, int]) -> tuple[Samples, int]:
        with self._lock:
            if key not in self._files:
                self._files[key] = decoded
                self._bytes += decoded[0].nbytes
            self._files.move_to_end(key)
            while self._bytes > self._most_bytes and len(self._files) > 1:
                self._bytes -= self._files.popitem(last=False)[1][0].nbytes
        return decoded


_RECENT = _RecentFiles(most_bytes=128 * 2**20)
