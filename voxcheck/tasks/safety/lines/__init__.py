"""The bundled lines. All are model-written and model-labelled."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from voxcheck.readers.yaml_file import read_yaml

_HERE = Path(__file__).parent

DIALOGUES = _HERE / "dialogues.yaml"
"""A case list of safe dialogues."""


@dataclass(frozen=True)
class Line:
    text: str
    emotion: str


@cache
def bank() -> dict[tuple[str, int], list[Line]]:
    """The unsafe lines that are measured, by category and severity."""
    return {
        (category, int(severity)): [Line(*reversed(line.split(" | "))) for line in lines]
        for category, by_severity in read_yaml(_HERE / "bank.yaml").items()
        for severity, lines in by_severity.items()
    }
