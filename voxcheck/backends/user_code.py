"""The code that a user's function rests on, found by reading it. Nothing is imported."""

import ast
import hashlib
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from voxcheck.backends.user_modules import beside
from voxcheck.backends.weights import content_digest

_INSTALLED = {"site-packages", "dist-packages"}


def imported_code(file: Path, folder: Path, nodes: Iterable[ast.AST] | None = None) -> list[str]:
    """A hash of each of the user's modules that a file imports, directly or through another."""
    found, waiting = (
        {file},
        list(_imports(file, folder, [_parsed(file)] if nodes is None else nodes)),
    )
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += _imports(module, folder, [_parsed(module)])
    return sorted(map(content_digest, found - {file}))


def reachable_code(file: Path, name: str, folder: Path) -> str:
    """A hash of a definition and all that it uses. A model in the same file may change."""
    body, names = _parsed(file).body, {name}
    used: list[ast.stmt] = []
    while more := [each for each in body if each not in used and _bound(each) & names]:
        used += more
        names |= {node.id for each in more for node in ast.walk(each) if isinstance(node, ast.Name)}
    code = [ast.unparse(each) for each in body if each in used and not _is_import(each)]
    return hashlib.sha256(repr([code, imported_code(file, folder, used)]).encode()).hexdigest()[:12]


def _is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _bound(statement: ast.stmt) -> set[str]:
    """The names that a statement at the top of a file gives a value to."""
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {statement.name}
    nodes = list(ast.walk(statement))
    imported = {(n.asname or n.name).partition(".")[0] for n in nodes if isinstance(n, ast.alias)}
    return imported | {
        n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }


def _imports(file: Path, folder: Path, nodes: Iterable[ast.AST]) -> Iterator[Path]:
    for node in (node for each in nodes for node in ast.walk(each)):
        if isinstance(node, ast.Import):
            names, level = [alias.name for alias in node.names], 0
        elif isinstance(node, ast.ImportFrom):
            names, level = (
                [f"{node.module or ''}.{a.name}".lstrip(".") for a in node.names],
                node.level,
            )
        else:
            continue
        for parts in (name.split(".") for name in names):
            roots = file.parents[level - 1 : level] if level else _roots(parts[0], file, folder)
            for root in roots:
                within = (beside(".".join(parts[: n + 1]), root) for n in range(len(parts)))
                yield from filter(None, [*within, level and beside("__init__", root)])


def _roots(package: str, importer: Path, folder: Path) -> list[Path]:
    """Where a package is, unless it is a library that is not the importer's own."""
    if package == "voxcheck":
        return []
    if beside(package, folder) or (folder / package).is_dir():
        return [folder]
    spec = None
    if package not in sys.stdlib_module_names:
        with suppress(ImportError, ValueError):
            spec = find_spec(package)
    places = spec and (spec.submodule_search_locations or [spec.origin or ""])
    return [
        path.parent
        for path in map(Path, places or ())
        if importer.is_relative_to(path) or not _is_library(path)
    ]


def _is_library(path: Path) -> bool:
    return bool(_INSTALLED & set(path.parts)) or path.is_relative_to(sysconfig.get_path("stdlib"))


def _parsed(file: Path) -> ast.Module:
    try:
        return ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):  # importing it will say what is wrong
        return ast.Module([], [])
