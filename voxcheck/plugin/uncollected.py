"""Suites and voice tests that pytest never collected, found by reading their files."""

import ast
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from voxcheck.plugin.state import MARKER, SUFFIXES

_FIXTURES = frozenset({"voice_model", "judge", "expect"})
_SUITE_KEYS = [re.compile(rf"^\W?{key}\W? *:", re.M) for key in ("cases", "tasks")]
_LONGEST_SUITE = 2**20


def misnamed(files: Iterable[Path]) -> Iterator[Path]:
    """Those that have a suite's keys, but not its ending."""
    for file in files:
        with suppress(OSError), file.open(encoding="utf-8-sig", errors="replace") as stream:
            text = stream.read(_LONGEST_SUITE)
            if all(key.search(text) for key in _SUITE_KEYS):
                yield file


def has_suite_file(folder: Path) -> bool:
    return any(file.name.endswith(SUFFIXES) for file in _files(folder))


def has_voice_tests(path: Path, root: Path) -> bool:
    """Whether a module or a folder that could not be imported holds anything of ours."""
    files = _files(path) if path.is_dir() else [path]
    return any(
        file.name.endswith(SUFFIXES) or (file.suffix == ".py" and _uses_us(file, root))
        for file in files
    )


def _uses_us(module: Path, root: Path) -> bool:
    """By a `Suite`, the marker, or one of our fixtures, perhaps through the user's own."""
    try:
        text = module.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return False
    if MARKER in text or ("voxcheck" in text and re.search(r"\bSuite\b", text)):
        return True
    conftests = (f / "conftest.py" for f in module.parents if f.is_relative_to(root))
    needs = [each for file in (module, *conftests) for each in _functions(file)]
    # A fixture of the user's that is named like one of ours replaces it, unless it asks for it.
    ours = set(_FIXTURES - {name for name, _ in needs})
    ours |= {name for name, arguments in needs if name in arguments & _FIXTURES}
    while more := {name for name, arguments in needs if arguments & ours} - ours:
        ours |= more
    asked = (
        a
        for each in re.findall(r"(?:def test\w*|usefixtures)\(([^)]*)", text)
        for a in re.findall(r"\w+", each)
    )
    return not ours.isdisjoint(asked)


def _functions(file: Path) -> Iterator[tuple[str, set[str]]]:
    with suppress(OSError, SyntaxError, ValueError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                yield node.name, {each.arg for each in (*node.args.args, *node.args.kwonlyargs)}


def _files(folder: Path) -> Iterator[Path]:
    for place, folders, names in os.walk(folder):
        hidden = (".", "node_modules", "site-packages")
        folders[:] = [name for name in folders if not name.startswith(hidden)]
        yield from (Path(place, name) for name in names if name.endswith((".py", *SUFFIXES)))
