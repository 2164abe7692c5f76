"""Other containers, each held to the length that it states."""

import re
from itertools import pairwise

from voxcheck.audio.containers.source import Part, Source, is_placeholder, truncated

_FIRST_PAGE = 0x02


def ogg_parts(source: Source, start: int) -> list[Part]:
    """Each link of a chain. libsndfile alone would read only the first."""
    at, starts, opening = start, [start], True
    while (head := source.read(at, 27 + 255)) and b"OggS".startswith(head[:4]):
        end = at + 27 + (head[26] + sum(head[27 : 27 + head[26]]) if len(head) > 26 else 0)
        if end > source.size:
            raise truncated("it ends within an Ogg page")
        if head[5] & _FIRST_PAGE and not opening:
            starts.append(at)
        at, opening = end, bool(head[5] & _FIRST_PAGE)
    return [Part([range(*ends)]) for ends in pairwise([*starts, source.size])]


def check_length(kind: str, source: Source, start: int) -> None:
    """Refuse a file that is shorter than its header says."""
    promised = _PROMISES[kind](source, start) if kind in _PROMISES else 0
    if start + promised > source.size + 1:  # the last byte may be padding
        raise truncated(f"its header promises {promised:,} bytes, and it has {source.size:,}")


def _unless_placeholder(size: int) -> int:
    return 0 if is_placeholder(size) else size


def _aiff(source: Source, start: int) -> int:
    # Writers disagree on whether the size counts its own eight bytes.
    return _unless_placeholder(int.from_bytes(source.read(start + 4, 4)))


def _au(source: Source, start: int) -> int:
    head = source.read(start, 12)
    return _unless_placeholder(int.from_bytes(head[4:8]) + int.from_bytes(head[8:]))


def _w64(source: Source, start: int) -> int:
    return _unless_placeholder(int.from_bytes(source.read(start + 16, 8), "little"))


def _sphere(source: Source, start: int) -> int:
    head, size = source.read(start, 1024), 1
    for name in (b"sample_count", b"channel_count", b"sample_n_bytes"):
        found = re.search(name + rb" -i (\d{1,15})", head)
        size *= int(found[1]) if found else 0
    return 0 if b"embedded" in head else len(head) + size  # compressed, so of any length


def _mp4(source: Source, start: int) -> int:
    at = start
    while re.match(rb"....[ -~]{4}", head := source.read(at, 16), re.DOTALL):
        size = int.from_bytes(head[:4])
        if (size := int.from_bytes(head[8:]) if size == 1 else size) < 8:
            break  # 0 means all the rest
        at += size
    return at - start


def _matroska(source: Source, start: int) -> int:
    at = start
    for _ in ("the header", "the segment"):
        head = source.read(at + 4, 8)
        width = 9 - head[0].bit_length() if head else 9
        unknown = (1 << 7 * width) - 1
        if width > 8 or (size := int.from_bytes(head[:width]) & unknown) == unknown:
            return 0  # as browsers record it
        at += 4 + width + size
    return at - start


_PROMISES = {
    "aiff": _aiff,
    "au": _au,
    "w64": _w64,
    "nistsphere": _sphere,
    "mp4": _mp4,
    "matroska": _matroska,
}
