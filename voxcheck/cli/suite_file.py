"""Where a command may write a suite."""

from pathlib import Path

from voxcheck.core.errors import InputError
from voxcheck.readers.text import shown

ENDING = ".vox.yaml"


def check_free(suite: Path, *others: Path, overwrite: bool) -> None:
    if not suite.name.endswith(ENDING):
        raise InputError(f"pytest would not collect {shown(suite)}. End its name with {ENDING}")
    if not overwrite and (taken := [file for file in (suite, *others) if file.exists()]):
        raise InputError(f"{shown(taken[0])} exists. Name another place, or give --overwrite")
