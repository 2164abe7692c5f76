"""Encoded bytes, and the parts of them that a decoder is shown."""

import io
import re
import threading
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import IO, Any

from voxcheck.audio.containers.raw import Raw

_ENDLESS = 0x7EFF_0000
"""Most writers claim about 2 or 4 GB. SoX claims the least, in AIFF."""
_ROUND_SIZES, _HEADER_BYTES = (10**8, 2**27), 128
_WINDOW, _LONGEST_MATCH = 2**20, 64

Piece = bytes | range
"""Bytes of our own, or offsets into a source."""


class Undecodable(Exception):
    """Why some bytes are not audio, as a sentence that begins with "it"."""


def is_placeholder(size: int) -> bool:
    """Whether this is what a writer claims when it cannot go back to its header.

    It is as large as will fit, or large and round, such as 10⁹ or 2³⁰, give or take a header.
    """
    return size >= _ENDLESS or any(
        size + _HEADER_BYTES >= unit and (size + _HEADER_BYTES) % unit <= 2 * _HEADER_BYTES
        for unit in _ROUND_SIZES
    )


def truncated(how: str) -> Undecodable:
    return Undecodable(f"it is truncated: {how}. Copy or record it again")


class Source:
    """Bytes, or a stream that several threads may read at any offset and that closes in the end."""

    def __init__(self, content: bytes | IO[bytes]) -> None:
        self._content, self._lock = content, threading.Lock()
        self.size = len(content) if isinstance(content, bytes) else content.seek(0, io.SEEK_END)

    def __del__(self) -> None:
        if not isinstance(self._content, bytes):
            self._content.close()

    def read(self, at: int, count: int) -> bytes:
        if isinstance(self._content, bytes):
            return self._content[at : at + count]
        with self._lock:
            self._content.seek(min(at, self.size))
            return self._content.read(count)

    def stream(self, pieces: Sequence[Piece]) -> "io.BytesIO | View":
        """The pieces as one file. Decoders make many small reads, which BytesIO serves faster."""
        if not isinstance(data := self._content, bytes):
            return View(self, pieces)
        joined = (p if isinstance(p, bytes) else data[p.start : p.stop] for p in pieces)
        return io.BytesIO(b"".join(joined))

    def find(self, pattern: re.Pattern[bytes], start: int) -> int:
        """Where a short pattern next matches, or else the size."""
        for at in range(start, self.size, _WINDOW):
            if found := pattern.search(self.read(at, _WINDOW + _LONGEST_MATCH)):
                return at + found.start()
        return self.size


@dataclass(frozen=True)
class Part:
    """One well-formed file, pieced together."""

    pieces: Sequence[Piece]
    raw: Raw | None = None
    converted: Source | None = None
    """What the pieces lie in, if the original had to be converted."""
    frames: int | None = None
    """Its length, where libsndfile would get that wrong."""


class View(io.RawIOBase):
    """Pieces as one file, so that a mended header costs no copy of the audio."""

    def __init__(self, source: Source, pieces: Sequence[Piece]) -> None:
        self._source, self._pieces = source, pieces
        self._starts = [0, *accumulate(map(len, pieces))]
        self._at = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._at

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = min(max(0, offset + (0, self._at, self._starts[-1])[whence]), 2**62)
        return self._at

    def readinto(self, buffer: Any) -> int:
        filled, wanted = 0, min(len(buffer), self._starts[-1] - self._at)
        while filled < wanted:
            index = bisect_right(self._starts, self._at) - 1
            skip = self._at - self._starts[index]
            piece = self._pieces[index][skip : skip + wanted - filled]
            data = piece if isinstance(piece, bytes) else self._source.read(piece.start, len(piece))
            if not data:  # the file has shrunk since it was opened
                break
            buffer[filled : filled + len(data)] = data
            filled, self._at = filled + len(data), self._at + len(data)
        return filled
