"""Suite files into Suites, and the place in one that a problem should name."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields
from pathlib import Path
from typing import Any

from voxcheck.core.errors import InputError, unknown
from voxcheck.core.suite import Suite
from voxcheck.readers.text import shown
from voxcheck.readers.yaml_file import Located, read_yaml


@dataclass(frozen=True)
class Place:
    """Somewhere in a suite: `release.vox.yaml:7: tasks.speaker.gates`."""

    file: Path
    keys: tuple[str, ...] = ()
    line: int | None = None

    def within(self, mapping: Any, key: str) -> "Place":
        line = mapping.lines.get(key) if isinstance(mapping, Located) else None
        return Place(self.file, (*self.keys, str(key)), line or self.line)

    def __str__(self) -> str:
        line = f":{self.line}" if self.line else ""
        return f"{shown(self.file)}{line}" + (f": {'.'.join(self.keys)}" if self.keys else "")

    def error(self, problem: str) -> InputError:
        return InputError(problem).at(str(self))


def read_suite(path: Path) -> Suite:
    content = read_yaml(path)
    if not isinstance(content, Mapping):
        raise Place(path).error("a suite is a mapping with the keys 'cases' and 'tasks'")
    keys = {field.name: field.default is MISSING for field in fields(Suite)}
    problems = [
        f"{Place(path, line=getattr(content, 'lines', {}).get(key))}: {unknown('key', key, keys)}"
        for key in content
        if key not in keys
    ]
    problems = problems or [
        f"{Place(path)}: the suite has no {key}, so nothing would be measured. Add them"
        for key, required in keys.items()
        if required and content.get(key) is None
    ]
    if problems:
        raise InputError(*problems)
    return Suite(**content)
