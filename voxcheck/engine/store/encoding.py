"""Requests, replies and settings as JSON data."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, SecretStr

from voxcheck.audio.clip import Clip
from voxcheck.backends.chat.secrets import SECRET_NAME, public_sockets, without_secrets
from voxcheck.backends.weights import content_digest
from voxcheck.core.backend import Backend
from voxcheck.core.run import HIDDEN
from voxcheck.engine.store.keys import keyed

CLIP = "$clip"
OBJECT = "$object"
"""Stands in a stored answer for what is not data, so that its repr is never taken for text."""
_ADDRESS = re.compile(r"https?://[^\s\[]*[@?]")
"""One that has room for a credential."""
_PLAIN = frozenset({str, int, float, bool, type(None)})
_sorted_json = json.JSONEncoder(sort_keys=True).encode


def as_json(value: Any, other: Callable[[Any], Any]) -> Any:
    """`value` as JSON data. `other` says what stands for anything that has no form in JSON."""
    # By exact type first: nearly all values are these, and the tests below are slow.
    kind: Any = type(value)
    if kind in _PLAIN:
        return value
    if kind is list or kind is tuple:
        return [each if type(each) in _PLAIN else as_json(each, other) for each in value]
    if kind is dict:
        return {str(k): v if type(v) in _PLAIN else as_json(v, other) for k, v in value.items()}
    if (names := _field_names(kind)) is not None:
        return as_json(keyed(kind, {name: getattr(value, name) for name in names}), other)
    if isinstance(value, Enum):
        return as_json(value.value, other)
    if hasattr(value, "tolist"):
        return as_json(value.tolist(), other)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple | range):
        return as_json(list(value), other)
    if isinstance(value, Mapping):
        return as_json(dict(value), other)
    if isinstance(value, set | frozenset):
        return sorted((as_json(item, other) for item in value), key=repr)
    if isinstance(value, Backend):
        return {"use": value.label, **as_json(keyed(kind, value.shaping_settings()), other)}
    if isinstance(value, BaseModel):
        return as_json(dict(value), other)
    return other(value)


def digest(value: Any) -> str:
    """A hash of `value`, in which audio and files count by their content."""
    text = _sorted_json(as_json(value, _by_content))
    return hashlib.sha256(text.encode()).hexdigest()


def readable(value: Any) -> Any:
    """`value` for a run's record."""
    try:
        return as_json(value, _by_name)
    except RecursionError:
        return {OBJECT: "something that refers to itself"}


def described(settings: Any) -> Any:
    """Settings for a run's record: without secrets, and the same from any checkout."""
    return _without_secrets(as_json(settings, _by_name_and_content))


@cache
def _field_names(kind: type) -> list[str] | None:
    return [each.name for each in fields(kind)] if is_dataclass(kind) else None


def _by_content(value: Any) -> Any:
    if isinstance(value, Clip):
        return {CLIP: value.digest}
    if isinstance(value, Path):
        return content_digest(value) if value.exists() else str(value)
    if isinstance(value, SecretStr):
        return hashlib.sha256(value.get_secret_value().encode()).hexdigest()
    return repr(value)


def _by_name(value: Any) -> str:
    if isinstance(value, SecretStr):
        return HIDDEN
    if isinstance(value, Clip) and value.path is not None:
        return str(value.path)
    # A default repr holds an address, which would differ between workers and between runs.
    return str(value) if isinstance(value, Path) else re.sub(r" at 0x\w+", "", repr(value))


def _by_name_and_content(value: Any) -> str:
    if isinstance(value, Path):
        return f"{value.name} ({_by_content(value)[:12]})"
    return _by_name(value)


def _without_secrets(data: Any) -> Any:
    if isinstance(data, dict):
        return {
            name: HIDDEN if value and SECRET_NAME.search(name) else _without_secrets(value)
            for name, value in data.items()
        }
    if isinstance(data, str):
        return without_secrets(data) if _ADDRESS.match(data) else public_sockets(data)
    return [_without_secrets(item) for item in data] if isinstance(data, list) else data
