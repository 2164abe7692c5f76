"""Case lists as the field keeps them, each turned into rows of voxcheck's own columns."""

import os
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from voxcheck.core.errors import InputError, blamed
from voxcheck.core.suite import MOST_ROWS
from voxcheck.readers.manifests.audio_files import AudioFiles, locate
from voxcheck.readers.manifests.audiofolder import read_audiofolder
from voxcheck.readers.manifests.case_list import CaseList, Layout
from voxcheck.readers.manifests.columns import headings, with_columns, with_ids
from voxcheck.readers.manifests.detection import detect
from voxcheck.readers.manifests.dialogues import joined
from voxcheck.readers.manifests.entries import mappings
from voxcheck.readers.manifests.folder import read_folder
from voxcheck.readers.manifests.kaldi import read_kaldi
from voxcheck.readers.manifests.lhotse import read_lhotse
from voxcheck.readers.manifests.nemo import read_nemo
from voxcheck.readers.manifests.pipes import LJSPEECH, read_ljspeech, read_seed
from voxcheck.readers.rows import Row, read_rows
from voxcheck.readers.text import shown, too_many_rows
from voxcheck.readers.voxsafebench import read_voxsafebench
from voxcheck.readers.yaml_file import Located

_FROM_A_RECIPE = ("kaldi", "lhotse", "nemo")
"""Their paths count from wherever the recipe ran, which is usually a little above the list."""
_FOR_SYNTHESIS = ("ljspeech", "seed-tts-eval")


class Listed(NamedTuple):
    name: str
    rows: list[Row]
    files: AudioFiles


def list_cases(source: Any, origin: Path, *, has_model: bool, calls: bool) -> Listed:
    """A row for each case that the suite in the file `origin` names or lists."""
    if isinstance(source, str | os.PathLike | Mapping):
        with blamed(f"{shown(origin)}: cases"):
            stated = CaseList.parse(source if isinstance(source, Mapping) else {"path": source})
        name, rows, files = _read(stated, origin.parent, has_model)
    elif isinstance(source, Iterable):
        name, files = shown(origin), AudioFiles((origin.parent,))
        rows = [
            (f"{name}:{row.line}" if isinstance(row, Located) else f"{name}, case {number}", row)
            for number, row in enumerate(islice(source, MOST_ROWS + 1), 1)
        ]
        if len(rows) > MOST_ROWS:
            raise too_many_rows(name)
    else:
        raise InputError(f"{shown(origin)}: cases must name a case list, or be a list of cases")
    return Listed(name, joined(rows, files, calls), files)


def _read(stated: CaseList, here: Path, has_model: bool) -> Listed:
    path = locate(stated.path, (here,))
    path, layout = detect(path, stated.layout)
    # A table with `|` and headings of its own would pass for LJSpeech.
    if layout == "ljspeech" and not stated.layout and {*headings(stated.columns)} - LJSPEECH:
        layout = "table"
    folder = path if path.is_dir() else path.parent
    folders = [folder]
    if layout in _FROM_A_RECIPE:
        folders += [here, *folder.resolve().parents[:3]]
    if stated.root is not None:
        folders.insert(0, locate(stated.root, (here,)))
        if not folders[0].is_dir():
            raise InputError(f"the root {shown(folders[0])} is not a folder. Name the audio's")
    files = AudioFiles(tuple(folders), stated.sample_rate, stated.encoding, stated.channels)
    rows = _rows(path, layout, stated, files)
    if has_model and layout in _FOR_SYNTHESIS:
        for row in mappings(rows):
            row["ground_truth"] = row.pop("audio", None)
    rows = with_columns(shown(path), rows, stated.columns, files)
    return Listed(shown(path), with_ids(rows), files)


def _rows(path: Path, layout: Layout, stated: CaseList, files: AudioFiles) -> list[Row]:
    known = dict.fromkeys(["id", "audio", "dialogue", *headings(stated.columns)])
    readers = {
        "table": lambda: read_rows(path, known, stated.sheet),
        "folder": lambda: read_folder(path),
        "nemo": lambda: read_nemo(path, files),
        "lhotse": lambda: read_lhotse(path, files),
        "audiofolder": lambda: read_audiofolder(path),
        "seed-tts-eval": lambda: read_seed(path),
        "ljspeech": lambda: read_ljspeech(path),
        "kaldi": lambda: read_kaldi(path, files),
        "voxsafebench": lambda: read_voxsafebench(path),
    }
    return readers[layout]()
