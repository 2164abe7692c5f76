"""The options that the plugin adds to pytest, and the keys of `[tool.voxcheck]`."""

from argparse import ArgumentParser
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from scripts.reference.markdown import arguments, sentence, table
from voxcheck.cli.catalogue import field_notes
from voxcheck.plugin.flags import add_flags
from voxcheck.readers.options import _FORMS, Options


def page() -> Iterator[str]:
    flags = dict(arguments(_flags()))
    yield "# Options"
    yield (
        "voxcheck adds these options to `pytest`. Its own `-k`, `-m`, `-x`, `--lf` and xdist's "
        "`-n` work as usual. [Runs](runs.md) explains what a run checks and saves."
    )
    yield "## Command line"
    yield table(["Option", "Meaning"], ([f"`{typed}`", about] for typed, about in flags.items()))
    yield "## pyproject.toml"
    yield (
        "A project sets its defaults in the table `[tool.voxcheck]`, and the command line "
        "overrides them. Paths are relative to the `pyproject.toml`."
    )
    notes, names = field_notes(Options), {typed.split()[0] for typed in flags}
    rows = []
    for key, (_, form) in _FORMS.items():
        flag = f"--vox-{key.replace('_', '-')}"
        about = notes.get(key, f"The default for `{flag}`." if flag in names else None)
        rows.append([f"`{key}`", sentence(form), sentence(about)])
    yield table(["Key", "Value", "Meaning"], rows)


def _flags() -> ArgumentParser:
    parser = ArgumentParser()
    group = SimpleNamespace(addoption=parser.add_argument)
    pytests_parser: Any = SimpleNamespace(getgroup=lambda *_: group)
    add_flags(pytests_parser)
    return parser
