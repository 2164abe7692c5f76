"""Text files, in whichever encoding an editor or a spreadsheet saved them."""

import codecs
import gzip
import io
import os
import re
import stat
import zlib
from pathlib import Path

from voxcheck.core.errors import InputError
from voxcheck.core.suite import MOST_ROWS

MOST_MEGABYTES = 256
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_GZIP = b"\x1f\x8b"
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5][\x80-\xbf]|[\xe2-\xe9][\x80-\xbf]{2}")


def shown(path: Path) -> str:
    """A path as short as it can be written from the current folder."""
    whole = os.path.normpath(path)
    try:
        return min(os.path.relpath(whole), whole, key=len)
    except ValueError:  # on another drive
        return whole


def too_many_rows(name: str) -> InputError:
    return InputError(f"{name} is over the limit of {MOST_ROWS:,} rows. Split it")


def read_text(path: Path, megabytes: int = MOST_MEGABYTES) -> str:
    """The file's text with `\\n` line ends."""
    return decode_text(read_bytes(path, megabytes), shown(path))


def read_bytes(path: Path, megabytes: int = MOST_MEGABYTES) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    most = megabytes * 10**6
    try:
        if not stat.S_ISREG((found := path.stat()).st_mode):
            raise InputError(f"{shown(path)} is a folder or a device. Name a file")
        if found.st_size <= most:
            data = path.read_bytes()
            if not data.startswith(_GZIP):
                return data
            if _unpacks_within(data, most):
                return gzip.decompress(data)
    except FileNotFoundError:
        raise InputError(
            f"{shown(path)} does not exist. Paths count from the file that names them"
        ) from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{shown(path)} is truncated or damaged. Copy it again") from None
    except OSError as error:
        raise InputError(f"{shown(path)} cannot be read: {error.strerror}") from None
    raise InputError(f"{shown(path)} is over the limit of {megabytes} MB. Split it")


def decode_text(data: bytes, name: str) -> str:
    encoding = _stated_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        text = "" if encoding or _UTF8_LETTER.search(data) else data.decode("cp1252", "replace")
        if not text or "\ufffd" in text:
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"{name}:{line}: the file mixes encodings, or is in an unknown one. "
                "Save it as UTF-8"
            ) from None
    if "\0" in text:
        raise InputError(f"{name} is not text in a known encoding. Save it as UTF-8")
    # Files that were joined keep their marks, and old Windows tools end theirs with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """Without the code fence that it was copied with. Its lines keep their numbers."""
    fenced = re.fullmatch(r"```\w*(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] if fenced else text


def _stated_encoding(data: bytes) -> str | None:
    if marked := next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None):
        return marked
    # Without a mark, UTF-16 shows in the zero beside each plain letter.
    even, odd = data[:200:2], data[1:200:2]
    if 0 not in even and odd.count(0) > len(odd) / 2:
        return "utf-16-le"
    return "utf-16-be" if 0 not in odd and even.count(0) > len(even) / 2 else None


def _unpacks_within(data: bytes, most: int) -> bool:
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
        return stream.seek(most + 1) <= most
