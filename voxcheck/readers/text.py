"""Text files as editors and spreadsheets save them."""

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
_GZIP = b"\x1f\x8b"
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("gb18030", "big5hkscs"),
)
"""Unicode, and the code pages in which Excel saves a CSV file."""
_WEIGHTS = {"cp1252": 1.12, "cp1254": 1.165, "cp1257": 0.9}
"""A few accents fit many code pages. Western wins a tie, as the commonest, and Baltic loses one.
Turkish differs from Western only in letters that are otherwise Icelandic."""
_DOUBT, _LEAD = 0.03, 1.1
"""What is added to each of chardet's scores, and the factor by which the best must then lead."""
_STATE_IT = "Save it as UTF-8, or state the text_encoding of a case list or rating table"


def shown(path: Path) -> str:
    """A path as short as it can be written from the current folder."""
    whole = os.path.normpath(path)
    try:
        return min(os.path.relpath(whole), whole, key=len)
    except ValueError:  # on another drive
        return whole


def too_many_rows(name: str) -> InputError:
    return InputError(f"{name} is over the limit of {MOST_ROWS:,} rows. Split it")


def read_text(path: Path, megabytes: int = MOST_MEGABYTES, encoding: str | None = None) -> str:
    """The file's text with `\\n` line ends."""
    return decode_text(read_bytes(path, megabytes), shown(path), encoding)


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
            f"{shown(path)} does not exist. Paths are relative to the file that names them"
        ) from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{shown(path)} is truncated or damaged. Copy it again") from None
    except OSError as error:
        raise InputError(f"{shown(path)} cannot be read: {error.strerror}") from None
    raise InputError(f"{shown(path)} is over the limit of {megabytes} MB. Split it")


def decode_text(data: bytes, name: str, encoding: str | None = None) -> str:
    encoding = encoding or _encoding_of(data, name)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(
            f"{name}: unknown text_encoding {encoding!r}. Write one such as utf-8 or cp1251"
        ) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}:{line}: the file mixes encodings, or is not in {encoding}. {_STATE_IT}"
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{name}:{line}: it holds a NUL, so it is not plain text. {_STATE_IT}")
    # Files that were joined keep their marks, and old Windows tools end theirs with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """Without the code fence that it was copied with. Its lines keep their numbers."""
    fenced = re.fullmatch(r"```\w*(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] if fenced else text


def _encoding_of(data: bytes, name: str) -> str:
    """chardet's answer, unless the file could as well say something else."""
    import chardet

    guesses = chardet.detect_all(
        data.removesuffix(b"\x1a"),
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
    )
    scores = {
        each: (guess["confidence"] + _DOUBT) * _WEIGHTS.get(each, 1)
        for guess in guesses
        if (each := guess["encoding"])
    }
    if not scores:
        raise InputError(f"{name} is not text in a known encoding. {_STATE_IT}")
    best = max(scores, key=scores.__getitem__)
    if best.startswith(("ascii", "utf")):
        return best
    rivals = [each for each in scores if scores[each] * _LEAD > scores[best]]
    for number, line in enumerate(data.splitlines(), 1):
        # A line that is sound UTF-8 is no accident, so it counts against any code page.
        is_utf8 = line.decode("utf-8", "ignore").encode() == line
        for word in [] if line.isascii() else line.split():
            readings = {word.decode(e, "replace"): e for e in rivals + ["utf-8"] * is_utf8}
            if len(readings) > 1:
                either = " or ".join(f"{text!r:.60} in {e}" for text, e in readings.items())
                raise InputError(
                    f"{name}:{number}: the encoding is ambiguous: {either}. {_STATE_IT}"
                )
    return best


def _unpacks_within(data: bytes, most: int) -> bool:
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
        return stream.seek(most + 1) <= most
