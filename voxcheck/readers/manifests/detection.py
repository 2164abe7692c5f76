"""Telling a case list's layout from its name and its first row."""

import gzip
import re
from contextlib import suppress
from pathlib import Path

from voxcheck.core.case import column_name
from voxcheck.core.errors import InputError
from voxcheck.readers.manifests.audio_files import is_audio
from voxcheck.readers.manifests.audiofolder import FILES, METADATA, metadata_in
from voxcheck.readers.manifests.case_list import Layout
from voxcheck.readers.manifests.columns import USUAL_HEADINGS
from voxcheck.readers.rows import ending
from voxcheck.readers.tables import MOST_TITLE_ROWS
from voxcheck.readers.text import shown
from voxcheck.readers.voxsafebench import is_voxsafebench

_USUAL_NAMES: dict[Layout, tuple[str, ...]] = {
    "kaldi": ("wav.scp",),
    "ljspeech": ("metadata.csv",),
    "filelist": ("metadata.csv", "transcript.txt"),
    "seed-tts-eval": ("meta.lst",),
    "lhotse": ("cuts.jsonl.gz", "cuts.jsonl"),
    "nemo": ("manifest.json", "manifest.jsonl"),
}
_HEADINGS = {*FILES, *(heading for each in USUAL_HEADINGS.values() for heading in each)}


def detect(path: Path, layout: Layout | None) -> tuple[Path, Layout]:
    """The layout, and its list if `path` is the folder that holds one."""
    if not path.is_dir():
        if layout == "folder":
            raise InputError(f"{shown(path)} is not a folder. Name one, or remove the layout")
        return path, layout or _of_file(path)
    if layout in ("folder", "audiofolder", "voxsafebench"):
        return path, layout
    if layout is None and is_voxsafebench(path):
        return path, "voxsafebench"
    for kind, names in _USUAL_NAMES.items():
        for file in filter(Path.is_file, map(path.joinpath, names)):
            # Beside its audio, a transcript may also be one recording's script.
            if kind == (layout or _of_file(file)) and (
                layout or kind != "filelist" or "|" in _head(file)
            ):
                return file, kind
    if layout is not None:
        raise InputError(f"{shown(path)} holds no {layout} list by a usual name. Name the file")
    lists = metadata_in(path)
    if lists and all(_of_file(file) == "audiofolder" for file in lists):
        return path, "audiofolder"
    own = [file for file in lists if file.parent == path]
    return (own[0], _of_file(own[0])) if own else (path, "folder")


def _of_file(path: Path) -> Layout:
    if ending(path) == ".scp":
        return "kaldi"
    if is_voxsafebench(path):
        return "voxsafebench"
    head = _head(path)
    first = head.partition("\n")[0].strip()
    if ending(path) == ".lst":
        return "seed-tts-eval" if "|" in first or not first else "filelist"
    if _has_no_header(ending(path), head):
        return "filelist"
    keys = set(re.findall(r'"(\w+)"\s*:', first if first.startswith("{") else head))
    if "audio_filepath" in keys and "audio" not in keys:
        return "nemo"
    if "supervisions" in keys or {"duration", "sources"} <= keys:
        return "lhotse"
    names_file = re.search(r"\b(audio[_ ])?file[_ ]name\b", head.lower()) and "audio" not in keys
    return "audiofolder" if path.name.lower() in METADATA and names_file else "table"


def _has_no_header(suffix: str, head: str) -> bool:
    lines = [*filter(str.strip, head.splitlines())][:MOST_TITLE_ROWS]
    if suffix == ".list":
        return True
    if suffix not in (".csv", ".tsv", ".psv", ".txt") or not lines:
        return False
    name, delimiter = re.findall(r"([^,;\t|]*)(.?)", lines[0])[0]
    if is_audio(name.strip(' "')):
        return True
    is_id = delimiter == "\t" and re.fullmatch(r"\S*\d\S*", name)
    if not (suffix == ".txt" or delimiter == "|" or is_id):
        return False
    return not any(map(_is_header, lines))


def _is_header(line: str) -> bool:
    """A sentence may have the word "audio" between commas, and a word list may have `w12|name`."""
    cells = re.split(next((f"[{each}]" for each in "|\t" if each in line), "[,;]"), line)
    known = [column_name(cell.strip().strip('"')) in _HEADINGS for cell in cells]
    is_data = line.rstrip().endswith((".", "!", "?")) or re.search(r"\d", cells[0])
    return (
        any(known)
        and (len(cells) > 1 or line.strip().lower() in ("id", "audio", "text"))
        and not is_data
    )


def _head(path: Path) -> str:
    """The plain letters that it begins with, whatever its encoding."""
    with suppress(OSError, EOFError, ValueError):  # the reader will say what is wrong
        if path.is_file():
            with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as stream:
                head = stream.read(2**16).replace(b"\0", b"").decode("ascii", "ignore")
                return re.sub(r"^```\w*", "", head).strip()
    return ""
