"""A run's options, and their defaults from `[tool.voxcheck]` in `pyproject.toml`.

pytest reads these in every project, so only the standard library is imported.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from voxcheck.core.errors import InputError, unknown
from voxcheck.core.shard import Shard

REPORT_MEGABYTES = 25


class Options(NamedTuple):
    out: Path
    cache: Path
    baseline: Path | None = None
    accept_baseline: str | None = None
    model: Any = None
    judges: Mapping[str, Any] = {}
    """A judge for each task that it names, as `--vox-judge` gives one."""
    release: bool = False
    release_suites: tuple[Path, ...] = ()
    """Suite files that must be part of every release run, so that a deleted one is noticed."""
    offline: bool = False
    budget: float | None = None
    cluster: str | None = None
    shard: Shard | None = None
    keep_runs: int = 10
    """How many past runs of each kind the output folder keeps. Default: 10."""
    audio: bool = True
    """If false, no audio is saved or put in the reports, as with `--vox-no-audio`."""
    report_megabytes: float = REPORT_MEGABYTES
    """The largest size of report.html. Audio that does not fit is left out of the page."""
    audit: bool = False
    audit_require: tuple[str, ...] = ()
    """The faults that an audit must catch, as `--vox-audit-require` gives them."""
    audit_sample: int = 20
    audit_seed: int = 0


_PATH, _SWITCH = ((str,), "a path in quotes"), ((bool,), "true or false")
_FORMS: dict[str, tuple[tuple[type, ...], str]] = {
    "out": _PATH,
    "cache": _PATH,
    "baseline": _PATH,
    "accept_baseline": ((str,), "a run's id in quotes"),
    "model": ((str, dict), '"kind:name" or a table'),
    "judges": ((dict,), 'a table such as {speaker = "ge2e"}'),
    "release": _SWITCH,
    "release_suites": ((list,), "a list of paths"),
    "offline": _SWITCH,
    "budget": ((int, float), "an amount of 0 or more"),
    "cluster": ((str,), "an address in quotes"),
    "audio": _SWITCH,
    "report_megabytes": ((int, float), "a size of 1 or more"),
    "keep_runs": ((int,), "a whole number above 0"),
    "audit_require": ((list,), 'a list of faults, or ["all"]'),
    "audit_sample": ((int,), "a whole number above 0"),
    "audit_seed": ((int,), "a whole number from 0"),
}


def read_options(root: Path, *others: Path) -> Options:
    """The nearest `[tool.voxcheck]` at or above `root`, or else `others`. Paths count from there.

    pytest's root is wherever it first meets a configuration, which may be below the project's.
    """
    files = (f / "pyproject.toml" for start in (root, *others) for f in _within_repository(start))
    file, table = next(((f, table) for f in files if (table := _table(f))), (root / "none", {}))
    # A folder that already stands at pytest's root stays in use, so that nothing stored is lost.
    defaults = {
        key: (root if (root / name).exists() else file.parent) / name
        for key, name in (("out", "voxcheck-out"), ("cache", ".voxcheck"))
    }
    root = file.parent
    values = dict(table)
    for key, value in values.items():
        if key not in _FORMS:
            raise InputError(f"{file}: tool.voxcheck: {unknown('key', key, _FORMS)}")
        types, form = _FORMS[key]
        if type(value) not in types or not _sensible(key, value):
            raise InputError(f"{file}: tool.voxcheck.{key} is {value!r}. Write {form}")
        if _FORMS[key] is _PATH:
            values[key] = root / Path(value).expanduser()
    suites = tuple(root / path for path in values.get("release_suites", ()))
    return Options(**{**defaults, **values, "release_suites": suites})


def find_root(folder: Path) -> Path:
    """The nearest folder with a `pyproject.toml`, or else `folder` itself."""
    return next((f for f in (folder, *folder.parents) if (f / "pyproject.toml").is_file()), folder)


def _within_repository(start: Path) -> Iterator[Path]:
    for folder in (start, *start.parents):
        yield folder
        if (folder / ".git").exists():
            return


def _sensible(key: str, value: Any) -> bool:
    if key in ("release_suites", "audit_require"):
        return all(isinstance(path, str) for path in value)
    least = 0 if key in ("budget", "audit_seed") else 1
    return type(value) not in (int, float) or bool(value >= least)


def _table(file: Path) -> dict[str, Any]:
    content = file.read_bytes() if file.is_file() else b""
    if b"voxcheck" not in content:
        return {}
    import tomllib

    try:
        return dict(tomllib.loads(content.decode("utf-8-sig")).get("tool", {}).get("voxcheck", {}))
    except (ValueError, TypeError) as error:
        raise InputError(f"{file} is not valid TOML: {error}. Correct it") from None
