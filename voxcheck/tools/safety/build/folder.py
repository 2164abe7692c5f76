"""The folder that a set is built in, which also remembers what has been done so far."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from voxcheck.core.backend import Backend
from voxcheck.core.errors import InputError
from voxcheck.core.files import write_whole
from voxcheck.readers.text import read_text, shown

FORMAT = 1
CASES, SUITE, SKIPPED = "cases.jsonl", "safety.vox.yaml", "skipped.jsonl"
_MARKER, _JOURNAL = "set.json", "rewrites.jsonl"


class SetFolder:
    def __init__(self, path: Path) -> None:
        """Raises an InputError rather than write over what another hand made."""
        self.path = path
        self._about = self._read_marker()
        self.rewrites: dict[str, dict[str, Any]] = {}
        """Each answer of a rewriter so far, under the key of what it was asked."""
        if (journal := path / _JOURNAL).exists():
            for line in read_text(journal).split("\n"):
                with suppress(ValueError, KeyError, TypeError):  # cut short by a kill
                    entry = json.loads(line)
                    self.rewrites[entry.pop("key")] = entry
        self._write_marker()

    def remember(self, key: str, entry: dict[str, Any]) -> None:
        self.rewrites[key] = entry
        with (self.path / _JOURNAL).open("a", encoding="ascii") as journal:
            journal.write("\n" + json.dumps({"key": key, **entry}))

    def relative(self, file: Path) -> str:
        return Path(os.path.relpath(file.resolve(), self.path.resolve())).as_posix()

    def write_rows(self, name: str, rows: Iterable[Mapping[str, Any]]) -> None:
        lines = (json.dumps({k: v for k, v in row.items() if v is not None}) for row in rows)
        write_whole(self.path / name, "".join(line + "\n" for line in lines).encode())

    def write_suite(self, text: str) -> None:
        """Unless the user has edited the last one."""
        file = self.path / SUITE
        if not file.exists() or key_of(read_text(file)) == self._about.get("suite"):
            write_whole(file, text.encode())
            self._about["suite"] = key_of(text)
            self._write_marker()

    def _read_marker(self) -> dict[str, Any]:
        marker = self.path / _MARKER
        if not marker.exists():
            names = (CASES, SUITE, SKIPPED, _JOURNAL)
            if taken := [name for name in names if (self.path / name).exists()]:
                raise InputError(
                    f"{shown(self.path / taken[0])} exists, and this command did not make it. "
                    "Choose another folder for --out"
                )
            return {"format": FORMAT}
        with suppress(ValueError):
            if isinstance(about := json.loads(read_text(marker)), dict) and (
                about.get("format") == FORMAT
            ):
                return about
        raise InputError(
            f"{shown(marker)} is not that of a set in format {FORMAT}. "
            "Choose another folder for --out, or upgrade voxcheck"
        )

    def _write_marker(self) -> None:
        write_whole(self.path / _MARKER, json.dumps(self._about).encode())


def key_of(*parts: Any) -> str:
    """A name for a piece of work. Of a back end, only the settings that shape an answer count."""

    def plain(value: Any) -> Any:
        return [value.label, value.shaping_settings()] if isinstance(value, Backend) else str(value)

    text = json.dumps(parts, sort_keys=True, default=plain)
    return hashlib.sha256(text.encode()).hexdigest()[:20]
