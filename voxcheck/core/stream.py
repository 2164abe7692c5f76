"""Audio that comes in chunks, gathered into one clip with the time at which each chunk came."""

import io
import time
from bisect import bisect_left
from contextlib import suppress
from itertools import accumulate

import numpy as np
import soundfile

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.errors import Crash
from voxcheck.core.requests import Reply
from voxcheck.core.threads import cancellation

_MOST_BYTES = 2**30
"""Three hours at 24 kHz. A stream that never ends must not take the machine's memory."""
_OWN_HEADER = (b"RIFF", b"fLaC")


class AudioStream:
    """Add each chunk as soon as it comes."""

    def __init__(self) -> None:
        self._clips: list[Clip] = []
        self._arrivals: list[tuple[float, float]] = []
        """When each chunk came, and its seconds of audio."""
        self._encoded: list[tuple[float, bytes]] = []
        self._rate: int | None = None
        self._size = 0

    def __bool__(self) -> bool:
        return bool(self._clips or self._encoded)

    def add(self, chunk: Clip | bytes, rate: int | None = None) -> None:
        """Bytes are the next part of a file, or with a `rate` of bare 16-bit samples."""
        now = time.perf_counter()
        self._size += len(chunk) if isinstance(chunk, bytes) else chunk.samples.nbytes
        if cancellation().done():
            raise Crash("its stream was cancelled")
        if self._size > _MOST_BYTES:
            raise Crash(f"its stream passed {_MOST_BYTES / 1e9:.1f} GB without ending")
        if isinstance(chunk, Clip) or chunk.startswith(_OWN_HEADER):
            self._decode()
        if isinstance(chunk, Clip):
            self._clips.append(chunk)
            self._arrivals.append((now, chunk.seconds))
        elif chunk:
            self._encoded.append((now, chunk))
            self._rate = rate

    def finish(self) -> Reply:
        """The whole audio, with its `arrivals`."""
        self._decode()
        if not self._clips:
            raise AudioError("the audio has no samples")
        first, *rest = self._clips
        for other in rest:
            if (other.rate, other.channels) != (first.rate, first.channels):
                forms = (f"{each.rate} Hz in {each.channels} channel(s)" for each in (first, other))
                raise Crash(f"its stream changes from {' to '.join(forms)}. Keep to one")
        if rest:
            first = Clip(np.concatenate([clip.samples for clip in self._clips]), first.rate)
        times, lengths = zip(*self._arrivals, strict=True)
        ends = list(accumulate(lengths))
        return Reply(first, arrivals=[(t, n / ends[-1]) for t, n in zip(times, ends, strict=True)])

    def _decode(self) -> None:
        """A file's audio is taken to be spread evenly over the bytes that follow its header."""
        if not self._encoded:
            return
        (times, parts), self._encoded = zip(*self._encoded, strict=True), []
        data, ends = b"".join(parts), list(accumulate(map(len, parts)))
        clip = Clip.from_bytes(data, self._rate)
        headerless = self._rate is not None and len(data) // 2 == clip.frames
        first = 0 if headerless else bisect_left(ends[:-1], True, key=lambda n: _plays(data[:n]))
        size = sum(map(len, parts[first:]))
        self._clips.append(clip)
        self._arrivals += [
            (at, clip.seconds * len(part) / size)
            for at, part in zip(times[first:], parts[first:], strict=True)
        ]


def _plays(start: bytes) -> bool:
    """Whether the start of a file holds any audio yet."""
    if start.startswith(b"RIFF"):  # a stream's header may claim that there is none
        return len(start.partition(b"data")[2]) > 4
    with suppress(soundfile.SoundFileError), soundfile.SoundFile(io.BytesIO(start)) as file:
        return bool(len(file.read(1)))
    return False
