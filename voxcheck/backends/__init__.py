"""One file for each way to run a model, and the reading of specs such as `piper:VOICE`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from voxcheck.core.backend import Backend
from voxcheck.core.errors import InputError
from voxcheck.core.registry import load_registered


def split_spec(spec: Any) -> tuple[str, dict[str, Any]]:
    """A spec's kind, and its settings with what follows the colon under `name`."""
    settings = dict(spec) if isinstance(spec, Mapping) else {"use": spec}
    use = settings.pop("use", None)
    if callable(use):
        name = f"{getattr(use, '__module__', '')}:{getattr(use, '__name__', type(use).__name__)}"
        return "python", {**settings, "name": name, "function": use}
    if not isinstance(use, str) or not use.strip():
        raise InputError(
            f'{spec!r:.60} names nothing to run. Write "kind:name", or {{use: "kind:name", ...}}'
        )
    kind, _, name = use.strip().partition(":")
    if name and "name" in settings:
        raise InputError("'name' is what follows the colon in 'use'. Call this setting otherwise")
    return kind, {**settings, "name": name} if name else settings


def describe_spec(spec: Any) -> str:
    """`kind:name`, without the settings."""
    kind, settings = split_spec(spec)
    return f"{kind}:{settings['name']}" if settings.get("name") else kind


def backend_class(kind: str) -> type[Backend]:
    if "." in kind or "/" in kind:
        raise InputError(
            f"{kind!r} names no back end. Write python:MODULE:FUNCTION for your own code, or "
            "KIND:NAME with a kind from `voxcheck list backends`"
        )
    return load_registered("backends", "back end", kind, Backend)  # type: ignore[type-abstract]


def make_backend(spec: Any, serving: type | None, folder: Path) -> Backend:
    """The back end that a spec names, which must answer requests of the type `serving`."""
    kind, settings = split_spec(spec)
    backend = backend_class(kind)
    if serving is not None and serving not in backend.serves:
        raise InputError(f"{kind!r} cannot {serving.__name__.lower()}. Choose one that can")
    made = backend.parse(settings, folder)
    made.check()
    return made
