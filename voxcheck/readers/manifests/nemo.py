"""NeMo manifests: `audio_filepath`, with `text`, `offset`, `duration` and `lang`."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError, File, read_header
from voxcheck.core.case import as_text
from voxcheck.core.errors import InputError
from voxcheck.core.settings import read_number
from voxcheck.readers.manifests.audio_files import AudioFiles
from voxcheck.readers.manifests.entries import converted, mappings, names_for
from voxcheck.readers.rows import Row, read_rows

FILE = "audio_filepath"
_LANGUAGES = ("language", "lang", "source_lang")
_ROUNDING_SECONDS = 0.1


def read_nemo(path: Path, files: AudioFiles, encoding: str | None) -> list[Row]:
    rows = read_rows(path, [FILE], text_encoding=encoding)
    uses = Counter(row[FILE] for row in mappings(rows) if isinstance(row.get(FILE), str))
    names = dict(zip(uses, names_for(list(uses)), strict=True))

    def case(row: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(file := row.get(FILE), str) or not file.strip():
            raise InputError(f"it has no {FILE}. Give it the path of one audio file")
        tags = {key: value for key, value in row.items() if key not in (FILE, "offset")}
        tags["language"] = next(filter(None, map(row.get, _LANGUAGES)), None)
        offset, own = row.get("offset"), files.for_row(row)
        if (
            offset is None
            and uses[file] == 1
            and not _outlasts(own.clip(file), row.get("duration"))
        ):
            return {"id": names[file], **tags, "audio": own.clip(file)}
        name = f"{names[file]}@{as_text(offset or 0)}" if uses[file] > 1 else names[file]
        audio = own.part(file, offset or 0, row.get("duration") or None)
        return {"id": name, **tags, "audio": audio}

    return converted(rows, case)


def _outlasts(clip: Clip | None, duration: Any) -> bool:
    """NeMo reads only `duration` seconds. Mostly that is the whole file's length, rounded."""
    if clip is None or clip.path is None or clip.is_raw or not duration:
        return False
    try:
        return (
            0
            < read_number(duration)
            < read_header(File(str(clip.path))).seconds - _ROUNDING_SECONDS
        )
    except (AudioError, ValueError):  # its case will say what is wrong with the file
        return False
