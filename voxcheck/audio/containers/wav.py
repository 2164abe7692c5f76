"""WAV files, whose sizes cannot be taken on trust.

A streaming writer leaves them at 0, at a placeholder or at the length of its first chunk, or sends
the header again with each chunk. libsndfile then returns too little, and says nothing.
"""

import re
import struct
from typing import Literal, NamedTuple

import numpy as np

from voxcheck.audio.containers.convert import convert
from voxcheck.audio.containers.limits import excess
from voxcheck.audio.containers.source import (
    Part,
    Source,
    Undecodable,
    View,
    is_placeholder,
    truncated,
)

_HEADER = re.compile(rb"RI(?:FF|FX)....WAVE[ -~]{4}|RF64....WAVEds64", re.DOTALL)
_CHUNK_NAME = re.compile(rb"[ -~]{4}")
_TAGS = (b"ID3", b"TAG", b"APETAGEX", b"LIST", b"id3 ")
_PCM, _GSM, _EXTENSIBLE = 1, 0x31, 0xFFFE
_GSM_BYTES, _GSM_FRAMES = 65, 320
_MOST_CHUNKS = 1000
_MOST_STRAY_BYTES, _MOST_PADDING = 32, 2**16


class _Header(NamedTuple):
    order: Literal["little", "big"]
    form: bytes
    """The content of the `fmt ` chunk."""
    start: int
    """Where the audio begins."""
    size: int | None
    """How many bytes of audio it promises. None for a placeholder."""

    def number(self, at: int, width: int = 2) -> int:
        return int.from_bytes(self.form[at : at + width], self.order)


def wav_parts(source: Source, start: int) -> list[Part]:
    first = header = _read_header(source, start)
    channels, rate = first.number(2), first.number(4, 4)
    if cause := excess(rate, channels, 0):
        raise Undecodable(cause)
    pieces: list[range] = []
    sizes_are_true = True
    while True:
        end, following = _extent(source, header)
        if header.size is not None and end - header.start < header.size:
            if following == source.size and sizes_are_true:
                _refuse_if_cut(source, header)
            sizes_are_true = False
        pieces.append(range(header.start, end))
        if following == source.size:
            break
        header = _read_header(source, following)
        if header.form[:16] != first.form[:16]:
            raise Undecodable(
                f"it joins WAV files of different formats, at byte {following:,}. Keep them apart"
            )
    size = sum(map(len, pieces))
    if not size:
        raise Undecodable("it is empty: a WAV header with no samples")
    coding = first.number(24) if first.number(0) == _EXTENSIBLE else first.number(0)
    if coding == _PCM and 32 < first.number(14) <= 64:
        return [_narrowed(View(source, pieces), first)]
    # After an odd number of GSM blocks, libsndfile would make one more from the padding.
    frames = size // _GSM_BYTES * _GSM_FRAMES if coding == _GSM else None
    return [Part([_written(first, size), *pieces], frames=frames)]


def _read_header(source: Source, start: int) -> _Header:
    order: Literal["little", "big"] = "big" if source.read(start, 4) == b"RIFX" else "little"
    at, form, long_size = start + 12, b"", None
    for _ in range(_MOST_CHUNKS):
        head = source.read(at, 8)
        if len(head) < 8:
            raise truncated("it ends within its header")
        name, size = head[:4], int.from_bytes(head[4:], order)
        if name == b"data":
            if len(form) < 16:
                break
            if long_size is not None and size == 0xFFFF_FFFF:
                return _Header(order, form, at + 8, long_size if long_size < 2**62 else None)
            is_true = not is_placeholder(size) or at + 8 + size <= source.size
            return _Header(order, form, at + 8, size if is_true else None)
        if name == b"fmt ":
            form = source.read(at + 8, min(size, 1024))
        elif name == b"ds64":
            long_size = int.from_bytes(source.read(at + 16, 8), order)
        elif not _CHUNK_NAME.match(name):
            break
        at += 8 + size
        at += size % 2 and not _CHUNK_NAME.match(source.read(at, 4))  # not every writer pads
    raise Undecodable("its WAV header is damaged. Copy or record it again")


def _extent(source: Source, header: _Header) -> tuple[int, int]:
    """Where the audio ends, and where the next header begins or else the file ends."""
    if header.size is not None and (end := header.start + header.size) <= source.size:
        for after in range(end, end + 1 + header.size % 2):
            if (following := _past_chunks(source, after, header)) is not None:
                return end, following
        rest = source.size - end
        is_padding = rest <= _MOST_PADDING and not any(source.read(end, rest))
        if header.size and (rest <= _MOST_STRAY_BYTES or is_padding):
            return end, source.size
    following = source.find(_HEADER, header.start)
    # GStreamer writes its tags after audio of unknown length.
    tail = max(header.start, following - 4096)
    tags = source.read(tail, following - tail).rpartition(b"LIST")
    if tags[1] and int.from_bytes(tags[2][:4], header.order) == len(tags[2]) - 4:
        return tail + len(tags[0]), following
    return following, following


def _past_chunks(source: Source, at: int, header: _Header) -> int | None:
    """The next header or the file's end, if what stands here is not more audio."""
    head = source.read(at, 16)
    if not head or _HEADER.match(head):
        return min(at, source.size)
    size = int.from_bytes(head[4:8], header.order)
    is_chunk = _CHUNK_NAME.match(head) and len(head) >= 8 and at + 8 + size <= source.size
    return source.find(_HEADER, at) if is_chunk or head.startswith(_TAGS) else None


def _refuse_if_cut(source: Source, header: _Header) -> None:
    present = source.size - header.start
    # Some writers count the header in, or a padding byte that they then leave out.
    if header.size not in (source.size, source.size - 8, present + present % 2):
        raise truncated(
            f"its header promises {header.size:,} bytes of audio, and it has {present:,}"
        )


def _written(header: _Header, size: int) -> bytes:
    magic, number = (b"RIFX", ">I") if header.order == "big" else (b"RIFF", "<I")
    form = header.form + bytes(len(header.form) % 2)
    chunks = b"WAVEfmt " + struct.pack(number, len(form)) + form + b"data"
    total = struct.pack(number, len(chunks) + 4 + size)
    return magic + total + chunks + struct.pack(number, size)


def _narrowed(view: View, header: _Header) -> Part:
    """PCM of over 32 bits, which libsndfile refuses. Its top four bytes hold all that is heard."""
    channels, width = header.number(2), (header.number(14) + 7) // 8
    top, kind = (slice(4), ">i4") if header.order == "big" else (slice(-4, None), "<i4")

    def block(data: bytes) -> bytes:
        whole = np.frombuffer(data, np.uint8, len(data) - len(data) % width).reshape(-1, width)
        return np.asarray(whole[:, top].copy().view(kind) / 2**31, "<f4").tobytes()

    blocks = iter(lambda: view.read(width * 2**18), b"")
    return convert(map(block, blocks), header.number(4, 4), channels)
