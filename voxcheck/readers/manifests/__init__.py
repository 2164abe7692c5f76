"""Case lists as the field keeps them, each turned into rows of voxcheck's own columns."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from voxcheck.core.errors import InputError, blamed
from voxcheck.core.suite import MOST_ROWS
from voxcheck.readers.manifests.audio_files import AudioFiles, locate, with_files_found
from voxcheck.readers.manifests.audiofolder import read_audiofolder
from voxcheck.readers.manifests.case_list import CaseList, Layout
from voxcheck.readers.manifests.columns import (
    USUAL_HEADINGS,
    headings,
    usual_columns,
    with_columns,
    with_ids,
)
from voxcheck.readers.manifests.detection import detect
from voxcheck.readers.manifests.dialogues import joined
from voxcheck.readers.manifests.entries import mappings
from voxcheck.readers.manifests.fields import NAMES
from voxcheck.readers.manifests.filelist import read_filelist
from voxcheck.readers.manifests.folder import read_folder
from voxcheck.readers.manifests.kaldi import read_kaldi
from voxcheck.readers.manifests.lhotse import read_lhotse
from voxcheck.readers.manifests.nemo import read_nemo
from voxcheck.readers.manifests.seed import read_seed
from voxcheck.readers.rows import Row, ending, read_rows
from voxcheck.readers.tables import NoHeader
from voxcheck.readers.text import shown, too_many_rows
from voxcheck.readers.voxsafebench import read_voxsafebench
from voxcheck.readers.yaml_file import Located

_FROM_A_RECIPE = ("kaldi", "lhotse", "nemo", "filelist")
"""Their paths count from wherever the recipe ran, which is usually a little above the list."""
_FOR_SYNTHESIS = ("filelist", "ljspeech", "seed-tts-eval")


_WITH_NAMES = (".xlsx", ".xlsm", ".json", ".jsonl", ".ndjson", ".yaml", ".yml")


class Listed(NamedTuple):
    name: str
    rows: list[Row]
    files: AudioFiles
    layout: Layout | None = None


def list_cases(source: Any, origin: Path, *, has_model: bool, calls: bool) -> Listed:
    """A row for each case that the suite in the file `origin` names or lists."""
    if isinstance(source, str | os.PathLike | Mapping):
        with blamed(f"{shown(origin)}: cases"):
            stated = CaseList.parse(source if isinstance(source, Mapping) else {"path": source})
        name, rows, files, layout = _read(stated, origin.parent, has_model)
    elif isinstance(source, Iterable):
        name, files, layout = shown(origin), AudioFiles((origin.parent,)), None
        rows = [
            (f"{name}:{row.line}" if isinstance(row, Located) else f"{name}, case {number}", row)
            for number, row in enumerate(islice(source, MOST_ROWS + 1), 1)
        ]
        if len(rows) > MOST_ROWS:
            raise too_many_rows(name)
    else:
        raise InputError(f"{shown(origin)}: cases must name a case list, or be a list of cases")
    return Listed(name, joined(rows, files, calls), files, layout)


def _read(stated: CaseList, here: Path, has_model: bool) -> Listed:
    path = locate(stated.path, (here,))
    path, layout = detect(path, stated.layout)
    if stated.field_names:
        if (
            not path.is_file()
            or ending(path) in _WITH_NAMES
            or stated.layout not in (None, *_FOR_SYNTHESIS)
        ):
            raise InputError(
                f"{shown(path)} is not a text file without a header, so columns cannot be a list. "
                "Map your headings, as in columns: {text: Sentence}"
            )
        layout = "filelist"
    # A table with headings of its own would pass for a list that has none.
    elif layout == "filelist" and not stated.layout and {*headings(stated.mapping)} - NAMES:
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
    usual = usual_columns(rows) if layout == "table" and not stated.mapping else {}
    if usual:
        rows = with_ids(with_files_found(with_columns(shown(path), rows, usual, files), files))
    if has_model and (layout in _FOR_SYNTHESIS or "audio" in usual):
        rows = with_ids(rows) if stated.field_names else rows
        for row in mappings(rows):
            if "text" in row:
                row["ground_truth"] = row.pop("audio", None)
    rows = with_columns(shown(path), rows, stated.mapping, files)
    return Listed(shown(path), with_ids(rows), files, layout)


def _rows(path: Path, layout: Layout, stated: CaseList, files: AudioFiles) -> list[Row]:
    encoding, names = stated.text_encoding, stated.field_names
    readers = {
        "table": lambda: _table(path, stated),
        "folder": lambda: read_folder(path, encoding),
        "nemo": lambda: read_nemo(path, files, encoding),
        "lhotse": lambda: read_lhotse(path, files, encoding),
        "audiofolder": lambda: read_audiofolder(path, encoding),
        "seed-tts-eval": lambda: read_seed(path, encoding),
        "ljspeech": lambda: read_filelist(path, files, names, encoding, ljspeech=True),
        "filelist": lambda: read_filelist(path, files, names, encoding, ljspeech=False),
        "kaldi": lambda: read_kaldi(path, files, encoding),
        "voxsafebench": lambda: read_voxsafebench(path, encoding),
    }
    return readers[layout]()


def _table(path: Path, stated: CaseList) -> list[Row]:
    """Other people's headings come second, since a title above the header may hold one."""
    own = dict.fromkeys(["id", "audio", "dialogue", *headings(stated.mapping)])
    for known in (own, USUAL_HEADINGS["audio"] + USUAL_HEADINGS["text"]):
        with suppress(NoHeader):
            return read_rows(path, known, stated.sheet, stated.text_encoding)
    raise InputError(
        f"{shown(path)}:1: no header row with a column named {' or '.join([*own, 'text'])}. Under "
        "`cases`, map your headings, as in columns: {text: Sentence}, or if there are none name "
        "the fields in order, as in columns: [id, text]"
    )
