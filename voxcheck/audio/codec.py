"""Between encoded audio and samples."""

import io
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import soundfile
from numpy.typing import NDArray

from voxcheck.audio.containers import BLOCK, OpenPart, open_part, open_parts
from voxcheck.audio.containers.limits import MOST_CHANNELS, MOST_SAMPLES_AT_ONCE, excess
from voxcheck.audio.containers.raw import Raw
from voxcheck.audio.containers.source import Part, Source, Undecodable

Samples = NDArray[np.float32]

_SMALL_BYTES = 2**22
"""A file up to this size is read in one go."""
_PCM16_FULL_SCALE = 32768


class AudioError(ValueError):
    """Audio that is missing, cannot be decoded, or is not sound."""


class Shape(NamedTuple):
    rate: int
    channels: int
    frames: int

    @property
    def seconds(self) -> float:
        return self.frames / self.rate


class File(NamedTuple):
    name: str
    """Its whole path. Making a Path of each would be half the cost of reading a case list."""
    raw: Raw | None = None
    """What it holds if it has no header."""

    @property
    def path(self) -> Path:
        return Path(self.name)

    def state(self) -> tuple[int, ...]:
        """Changes when the file does."""
        with _blamed(self):
            found = self.path.stat()
            if not stat.S_ISREG(found.st_mode):  # a pipe or a device might never end
                raise Undecodable("it is a folder or a device. Name an audio file")
        return found.st_ino, found.st_size, found.st_ctime_ns, found.st_mtime_ns


def as_samples(data: Any) -> Samples:
    """Read-only float32 samples, shaped (frames,) if mono and (frames, channels) otherwise.

    Takes what synthesisers return: lists, arrays and tensors, integer PCM, channels first or last.
    """
    if hasattr(data, "detach"):
        data = data.detach().cpu()
        data = (data.float() if data.is_floating_point() else data).numpy()
    array = np.squeeze(np.asarray(data))
    if array.dtype.kind not in "fiu":
        raise AudioError(f"the samples are not numbers ({type(data).__name__})")
    if array.size < 2:
        raise AudioError("the audio has no samples")
    if array.ndim > 2 or (array.ndim == 2 and min(array.shape) > MOST_CHANNELS):
        raise AudioError(f"samples of shape {array.shape} are not (frames,) or (frames, channels)")
    if array.ndim == 2 and array.shape[0] < array.shape[1]:
        array = array.T
    if array.dtype == np.uint8:
        array = (array.astype(np.float32) - 128) / 128
    elif array.dtype.kind != "f":
        # A list of Python ints arrives as int64, but nobody records 64 bits: it is 16-bit PCM.
        array = array / (_PCM16_FULL_SCALE if array.itemsize > 4 else np.iinfo(array.dtype).max + 1)
    return _sealed(np.array(array, dtype=np.float32, order="C"))


def decode(source: File | bytes, raw: Raw | None = None) -> tuple[Samples, int]:
    """The samples and the sample rate of a file, or of a file's bytes."""
    with _blamed(source):
        if (decoded := _decode(source, raw, MOST_SAMPLES_AT_ONCE)) is None:
            raise Undecodable(
                f"it has over {MOST_SAMPLES_AT_ONCE:,} samples, the limit for one clip. Split it"
            )
        return decoded


def decode_if_short(file: File, most_samples: int) -> tuple[Samples, int] | None:
    with _blamed(file):
        return _decode(file, None, most_samples)


def read_header(file: File) -> Shape:
    """What a file says of itself. One that is damaged may hold fewer frames."""
    with _blamed(file):
        return _layout(file, file.state())[-1][1]


def decode_blocks(file: File, first: int, last: int) -> Iterator[Samples]:
    """The frames from `first` up to `last` or the file's end, a block at a time."""
    with _blamed(file):
        layout, source, start = _layout(file, file.state()), _source(file), 0
        for part, (_, _, end) in layout:
            if first < end and start < last:
                with open_part(source, part) as sound:
                    sound.skip(max(first - start, 0))
                    stop = min(last, end)
                    for at in range(max(first, start), stop, BLOCK):
                        if not len(block := sound.take(min(BLOCK, stop - at))):
                            break
                        yield _sealed(block)
            start = end


def _decode(source: File | bytes, raw: Raw | None, most: int) -> tuple[Samples, int] | None:
    shape, blocks = None, []
    for _, sound in open_parts(_source(source), source.raw if isinstance(source, File) else raw):
        shape = _extended(shape, sound)
        if shape.frames * shape.channels > most:
            return None
        blocks.append(sound.take(sound.length))
    if shape is None or not sum(map(len, blocks)):
        raise Undecodable("it is empty: a header with no samples")
    return _sealed(blocks[0] if len(blocks) == 1 else np.concatenate(blocks)), shape.rate


@lru_cache(maxsize=4)
def _layout(file: File, state: tuple[int, ...]) -> list[tuple[Part, Shape]]:
    """Each part, with the shape up to its end. Kept, since each turn of a call reads it again."""
    layout: list[tuple[Part, Shape]] = []
    for part, sound in open_parts(_source(file), file.raw):
        layout.append((part, _extended(layout[-1][1] if layout else None, sound)))
    return layout


def _extended(before: Shape | None, sound: OpenPart) -> Shape:
    frames = sound.length + (before.frames if before else 0)
    shape = Shape(int(sound.samplerate), int(sound.channels), int(frames))
    if before and before[:2] != shape[:2]:
        raise Undecodable("it joins files of different rates or channels. Keep them apart")
    if cause := excess(*shape):
        raise Undecodable(cause)
    return shape


def _source(source: File | bytes) -> Source:
    if isinstance(source, bytes):
        return Source(source)
    is_small = source.path.stat().st_size <= _SMALL_BYTES
    return Source(source.path.read_bytes() if is_small else source.path.open("rb"))


@contextmanager
def _blamed(source: File | bytes) -> Iterator[None]:
    name = str(source.path) if isinstance(source, File) else "the encoded audio"
    if "\0" in name:
        raise AudioError(f"{name!r} is not a file name")
    try:
        yield
    except FileNotFoundError:
        raise AudioError(f"{name} does not exist") from None
    except OSError as error:
        raise AudioError(f"{name} cannot be read: {error.strerror}") from None
    except soundfile.LibsndfileError as error:
        cause = error.error_string.removeprefix("Error : ").rstrip(".")
        raise AudioError(
            f"{name} cannot be decoded: it is truncated or damaged ({cause}). "
            "Copy or record it again"
        ) from None
    except (Undecodable, AudioError) as error:
        if str(error).startswith(name):
            raise
        raise AudioError(f"{name} cannot be decoded: {error}") from None


def encode_wav(samples: Samples, rate: int, *, exact: bool = True) -> bytes:
    """A WAV file: 16-bit, unless it must be `exact` and 16 bits would lose something.

    One that need not be exact is turned down if it would clip.
    """
    if not exact and (peak := float(np.abs(samples).max())) > 1:
        samples = samples * np.float32(0.999 / peak)
    scaled = samples * _PCM16_FULL_SCALE
    pcm = np.clip(np.rint(scaled), -_PCM16_FULL_SCALE, _PCM16_FULL_SCALE - 1).astype(np.int16)
    stream = io.BytesIO()
    if exact and not np.array_equal(pcm, scaled):
        soundfile.write(stream, samples, rate, format="WAV", subtype="FLOAT")
    else:
        soundfile.write(stream, pcm, rate, format="WAV", subtype="PCM_16")
    return stream.getvalue()


def _sealed(samples: Samples) -> Samples:
    if not np.isfinite(samples).all():
        raise AudioError("the audio holds NaN or infinite samples")
    # -0.0 becomes 0.0, or a clip would change its identity on its way through 16-bit PCM.
    samples += np.float32(0)
    samples.flags.writeable = False
    return samples
