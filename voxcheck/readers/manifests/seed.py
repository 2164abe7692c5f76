"""seed-tts-eval's lists for voice cloning, with `|` between fields and no header."""

from pathlib import Path
from typing import Any

from voxcheck.core.errors import InputError
from voxcheck.readers.manifests.entries import converted
from voxcheck.readers.rows import Row, numbered_lines
from voxcheck.readers.text import read_text, shown

_FIELDS = {
    2: ("id", "text"),
    3: ("id", "text", "reference"),
    4: ("id", "reference_text", "reference", "text"),
    5: ("id", "reference_text", "reference", "text", "audio"),
}


def read_seed(path: Path, encoding: str | None) -> list[Row]:
    def case(line: str) -> dict[str, Any]:
        fields = [field.strip() for field in line.split("|")]
        if len(fields) not in _FIELDS:
            raise InputError(
                f"it has {len(fields)} field(s). Write name|prompt text|prompt audio|text to speak"
            )
        row = dict(zip(_FIELDS[len(fields)], fields, strict=True))
        # Lines that clone one prompt are not independent.
        return {**row, "id": row["id"].removesuffix(".wav"), "group": row.get("reference")}

    return converted(numbered_lines(shown(path), read_text(path, encoding=encoding)), case, str)
