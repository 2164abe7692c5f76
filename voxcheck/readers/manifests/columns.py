"""A team's own headings as voxcheck's columns."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Any

from voxcheck.core.case import as_text, column_name
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.settings import read_number
from voxcheck.readers.manifests.audio_files import AudioFiles, is_audio
from voxcheck.readers.manifests.entries import converted, mappings, names_for
from voxcheck.readers.rows import Row

Columns = Mapping[str, str | None]

USUAL_HEADINGS = {
    "id": ("id", "utt_id", "utterance_id", "case_id", "call_id", "clip_id", "name"),
    "audio": (
        *("audio", "audio_file", "audio_path", "audio_filepath", "file", "file_name", "filename"),
        *("path", "file_path", "filepath", "wav", "wav_path", "wav_filename", "recording", "clip"),
    ),
    "text": (
        *("text", "transcript", "transcription", "script", "sentence", "expected_text"),
        *("target_text", "utterance", "prompt"),
    ),
    "dialogue": ("dialogue", "dialog", "conversation", "dialogue_id", "conversation_id"),
}
_CONTENT = ("text", "turns", "script", "agent", "candidates", "audio")
_MOST_ID_CHARACTERS = 30
_FIELD = re.compile(r"\{([^{}]+)\}")


def headings(columns: Columns) -> list[str]:
    """The columns of the file that a mapping reads."""
    named = (_FIELD.findall(theirs) or [theirs] for theirs in columns.values() if theirs)
    return [column_name(heading) for each in named for heading in each]


def with_columns(name: str, rows: list[Row], columns: Columns, files: AudioFiles) -> list[Row]:
    if not columns or not mappings(rows):
        return rows
    present = _present(mappings(rows))
    if absent := [heading for heading in headings(columns) if heading not in present]:
        raise InputError(*(f"{name}: {unknown('column', heading, present)}" for heading in absent))
    replaced = {*map(column_name, columns), *(column_name(c) for c in columns.values() if c)}

    def mapped(row: Mapping[str, Any]) -> dict[str, Any]:
        cells = {column_name(key): value for key, value in row.items()}
        made = {key: value for key, value in row.items() if column_name(key) not in replaced}
        made |= {column_name(ours): _cell(theirs, cells) for ours, theirs in columns.items()}
        if "start" in columns and "dialogue" not in made and made["start"] is not None:
            made["audio"] = timed_part(made, files)
        return made

    return converted(rows, mapped)


def usual_columns(rows: list[Row]) -> dict[str, str | None]:
    """What a table that has neither ids nor `audio` calls its audio and its text."""
    cases = mappings(rows)
    if (present := _present(cases)) & {"id", "audio", "dialogue", "turns"}:
        return {}
    files = {column_name(k) for row in cases[:50] for k, v in row.items() if is_audio(as_text(v))}
    audio = [heading for heading in USUAL_HEADINGS["audio"] if heading in files]
    # A live call's `script` is no text to speak.
    texts = [each for each in USUAL_HEADINGS["text"] if each in present - {"script"}]
    return {ours: theirs[0] for ours, theirs in (("audio", audio), ("text", texts)) if theirs}


def with_ids(rows: list[Row]) -> list[Row]:
    """A list that has no ids at all is named after its audio files, or else after its texts."""
    cases = mappings(rows)
    if "id" in (present := _present(cases)):
        return rows
    named = [row for row in cases if isinstance(row.get("audio"), str) and "|" not in row["audio"]]
    for row, name in zip(named, names_for([row["audio"] for row in named]), strict=True):
        row["id"] = name
    seen = Counter[str]()
    for row in cases if "dialogue" not in present else []:
        given = (
            row[key]
            for key in _CONTENT
            if isinstance(row.get(key), str | int | float | list | dict)
        )
        if "id" not in row and (content := next(given, "")) != "":
            seen[name := _id_for(content)] += 1
            row["id"] = name if seen[name] == 1 else f"{name}-{seen[name]}"
    return rows


def _present(cases: list[dict[str, Any]]) -> set[str]:
    return {column_name(str(key)) for key in {key for row in cases for key in row}}


def _id_for(content: Any) -> str:
    """Unlike a line's number, it stays when other lines are added, so a baseline still matches."""
    text = " ".join(unicodedata.normalize("NFC", as_text(content)).split())
    words = (
        re.findall(r"\w+", text[:_MOST_ID_CHARACTERS].lower()) if isinstance(content, str) else []
    )
    return "-".join([*words[:4], hashlib.sha256(text.encode()).hexdigest()[:6]])


def timed_part(row: Mapping[str, Any], files: AudioFiles) -> Any:
    """The row's audio from its `start` to its `end`."""
    rest = files.for_row(row).part(row.get("audio"), row["start"], None)
    if row.get("end") is None:
        return rest
    try:
        length = read_number(row["end"]) - read_number(row["start"])
    except ValueError:
        raise InputError(f"end is {row['end']!r:.40}. Give it in seconds") from None
    return files.part(rest, 0, length)


def _cell(theirs: str | None, cells: Mapping[str, Any]) -> Any:
    if theirs is None or not (fields := _FIELD.findall(theirs)):
        return theirs and cells.get(column_name(theirs))
    if any(cells.get(column_name(field)) is None for field in fields):
        return None
    return _FIELD.sub(lambda field: as_text(cells[column_name(field[1])]), theirs)
