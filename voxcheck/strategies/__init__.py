"""Hypothesis strategies for what breaks voice systems: hard text, and bad channels."""

from importlib.util import find_spec

from voxcheck.core.errors import missing_extra

if find_spec("hypothesis") is None:
    raise ImportError(str(missing_extra("hypothesis", "voxcheck.strategies")))

from voxcheck.strategies.conditions import channels, defects, faults
from voxcheck.strategies.texts import (
    Script,
    abbreviations,
    addresses,
    amounts,
    codes,
    dates,
    phone_numbers,
    scripts,
    times,
)

__all__ = [
    "Script",
    "abbreviations",
    "addresses",
    "amounts",
    "channels",
    "codes",
    "dates",
    "defects",
    "faults",
    "phone_numbers",
    "scripts",
    "times",
]
