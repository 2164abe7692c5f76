"""Working out how to read the folder or list that `voxcheck init` was given."""

import os
from collections import Counter
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from voxcheck.audio.containers import ENDINGS
from voxcheck.core.case import as_text, column_name
from voxcheck.core.errors import InputError
from voxcheck.readers import rows as records
from voxcheck.readers.manifests.audio_files import locate
from voxcheck.readers.manifests.columns import USUAL_HEADINGS
from voxcheck.readers.manifests.detection import detect
from voxcheck.readers.manifests.entries import mappings
from voxcheck.readers.manifests.folder import files_in
from voxcheck.readers.text import shown

_NEVER_THE_AUDIO = ("reference", "agent", "caller", "candidates")
_SAMPLED_ROWS = 50

Rows = list[dict[str, Any]]
Found = tuple[dict[str, Any], str | None]
"""The keys of a case list, and a column that may hold the text if none is known to."""


def find_cases(path: Path, here: Path) -> Found:
    """What a suite in the folder `here` should say under `cases`."""
    if not path.exists():
        raise InputError(f"{shown(path)} does not exist. Name a folder of audio or a case list")
    if path.suffix.lower() in ENDINGS and path.is_file():
        raise InputError(f"{shown(path)} is audio. Name its folder, or try: voxcheck check FILE")
    listed, layout = detect(path, None)
    if layout == "folder" and (table := _list_within(path)) is not None:
        listed, layout = detect(table, None)
    source: dict[str, Any] = {"path": _relative(listed, here)}
    options, maybe_text = _how_to_read(listed, here) if layout == "table" else ({}, None)
    return source | options, maybe_text


def _list_within(folder: Path) -> Path | None:
    """The one list at the top of a folder that names its audio."""
    audio = {file.stem for file in files_in(folder, ENDINGS)}
    found = []
    for file in sorted(folder.iterdir()):
        is_list = records.ending(file) in (*records.ENDINGS, ".lst", ".list")
        if is_list and file.suffix != ".txt" and not file.name.startswith((".", "~$")):
            with suppress(InputError):
                is_table = detect(file, None)[1] == "table"
                if not is_table or _names_cases(_rows(file), audio):
                    found.append(file)
    if len(found) > 1:
        names = " and ".join(file.name for file in found)
        raise InputError(f"{shown(folder)} holds several lists: {names}. Name the one to use")
    return found[0] if found else None


def _names_cases(rows: Rows, audio: set[str]) -> bool:
    if any("rater" in row for row in rows):
        return False
    stems = (PureWindowsPath(as_text(cell)).stem for row in rows for cell in row.values())
    own = any("id" in row and row.keys() & {"audio", "text", "turns"} for row in rows)
    return own or not audio.isdisjoint(stems)


def _rows(file: Path) -> Rows:
    try:
        rows = records.read_rows(file, [h for each in USUAL_HEADINGS.values() for h in each])
    except InputError as error:
        try:  # with headings in another language, say
            rows = records.read_rows(file, _AnyHeading())
        except InputError:
            raise error from None
    return [{column_name(k): v for k, v in row.items()} for row in mappings(rows)[:_SAMPLED_ROWS]]


class _AnyHeading(frozenset[str]):
    def __contains__(self, heading: object) -> bool:
        return bool(heading)


def _how_to_read(table: Path, here: Path) -> Found:
    rows = _rows(table)
    present = list(dict.fromkeys(column for row in rows for column in row))
    if not rows or "turns" in present or {"agent", "caller"} <= set(present):
        return {}, None
    theirs = {
        ours: heading
        for ours, usual in USUAL_HEADINGS.items()
        if (heading := next((each for each in usual if each in present), None))
    }
    options: dict[str, Any] = {}
    candidates = [column for column in present if column not in _NEVER_THE_AUDIO]
    candidates.sort(key=lambda column: column != theirs.get("audio"))
    named = [c for c in candidates if any(_cell(row, c).lower().endswith(ENDINGS) for row in rows)]
    if named:
        theirs["audio"] = named[0]
        if root := _root(table.parent, [_cell(row, named[0]) for row in rows]):
            options["root"] = _relative(root, here)
    elif pattern := _pattern(table.parent, rows, candidates):
        theirs["audio"] = pattern
    ids = {_cell(row, theirs.get("id", "")) for row in rows}
    if theirs.get("id", "id") != "id" and len(ids) < len(rows):
        del theirs["id"]  # a speaker's name, say
    if columns := {ours: heading for ours, heading in theirs.items() if heading != ours}:
        options["columns"] = columns
    return options, None if "text" in theirs else _wordiest(rows, {*present} - {*theirs.values()})


def _root(folder: Path, paths: list[str]) -> Path | None:
    """Where the audio is, if it is not where the list says."""
    paths = [path for path in paths if path.lower().endswith(ENDINGS) and "|" not in path]
    if any(locate(path, (folder,)).is_file() for path in paths):
        return None
    wanted = {PureWindowsPath(path).name: PureWindowsPath(path) for path in paths}
    roots = Counter[Path]()
    for file in files_in(folder, ENDINGS):
        if (path := wanted.get(file.name)) is not None:
            depth = 1 if path.anchor else len(path.parts)
            roots.update(file.absolute().parents[depth - 1 : depth])
    return roots.most_common(1)[0][0] if roots else None


def _pattern(folder: Path, rows: Rows, columns: list[str]) -> str | None:
    """`wavs/{id}.wav`, if some column holds the files' names without their ending."""
    by_stem = {file.stem: file.relative_to(folder) for file in files_in(folder, ENDINGS)}
    for column in columns:
        files = [by_stem[cell] for row in rows if (cell := _cell(row, column)) in by_stem]
        if len(files) > len(rows) / 2:
            return (files[0].parent / f"{{{column}}}{files[0].suffix}").as_posix()
    return None


def _wordiest(rows: Rows, columns: set[str]) -> str | None:
    words = {
        c: sum(len(_cell(row, c).split()) for row in rows) / len(rows) for c in sorted(columns)
    }
    return max((c for c in words if words[c] >= 2), key=words.__getitem__, default=None)


def _cell(row: dict[str, Any], column: str) -> str:
    return value.strip() if isinstance(value := row.get(column), str) else ""


def _relative(path: Path, here: Path) -> str:
    """Relative, so that the two can move together, unless they have no folder in common."""
    path, here = path.resolve(), here.resolve()
    is_near = path.parts[:2] == here.parts[:2]
    return (Path(os.path.relpath(path, here)) if is_near else path).as_posix()
