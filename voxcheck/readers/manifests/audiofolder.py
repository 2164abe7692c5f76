"""Hugging Face's audiofolder: a `metadata` table with `file_name`, alone or in each split."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from voxcheck.core.errors import InputError
from voxcheck.readers.manifests.entries import converted
from voxcheck.readers.rows import Row, read_rows

FILES = ("file_name", "audio_file_name")
METADATA = ("metadata.csv", "metadata.jsonl", "metadata.parquet")
_SCRIPTS = ("text", "transcription", "sentence", "transcript", "normalized_text")


def metadata_in(folder: Path) -> list[Path]:
    for splits in ("", "*/", "data/*/"):
        named = folder.glob(f"{splits}[Mm][Ee][Tt][Aa]*")
        if found := sorted(file for file in named if file.name.lower() in METADATA):
            return found
    return []


def read_audiofolder(path: Path, encoding: str | None) -> list[Row]:
    folder, lists = (path, metadata_in(path)) if path.is_dir() else (path.parent, [path])
    return [
        row
        for file in lists
        for row in converted(
            read_rows(file, FILES, text_encoding=encoding),
            partial(_case, file.parent.relative_to(folder)),
        )
    ]


def _case(split: Path, row: Mapping[str, Any]) -> dict[str, Any]:
    file = next((column for column in FILES if isinstance(row.get(column), str)), None)
    if file is None:
        raise InputError(f"it has no {FILES[0]}. Give it the path of one audio file")
    script = next((column for column in _SCRIPTS if column in row), "text")
    tags = {key: value for key, value in row.items() if key not in (file, script)}
    audio = f"{split.as_posix()}/{row[file]}" if split.name else row[file]
    return {"split": split.name or None, **tags, "audio": audio, "text": row.get(script)}
