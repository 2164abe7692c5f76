"""A judge's own heavy arithmetic, stored as a back end's answers are."""

import inspect
import sys
import threading
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

from pydantic import BaseModel, TypeAdapter

from voxcheck.backends.weights import content_digest
from voxcheck.core.requests import Reply
from voxcheck.engine.store.cache import ReplyCache
from voxcheck.engine.store.encoding import digest

T = TypeVar("T")

_LIBRARIES = ("numpy", "scipy", "soxr")
_READING_CODE = threading.Lock()


def computed(cache: ReplyCache, function: Callable[..., T], *arguments: Any) -> T:
    """`function(*arguments)`, unless the same code has had the same arguments before."""
    if not is_global(function):
        raise TypeError(f"{function!r} may hold state. Give `compute` a module's own function")
    name = function.__module__, function.__qualname__
    with _READING_CODE:
        code = [_code("voxcheck"), _code(function.__module__.partition(".")[0])]
    # A setting that is stated may mean more than the same value by default.
    stated = [each.model_fields_set for each in arguments if isinstance(each, BaseModel)]
    key = digest([code, name, arguments, stated])
    reply = cache.recall(key, lasting=True)
    if reply is None:
        reply = cache.keep(key, Reply(function(*arguments)), lasting=True)
    assert isinstance(reply, Reply)
    result: T = _reader(function).validate_python(reply.value)
    return result


def is_global(function: Callable[..., Any]) -> bool:
    """Only a module's own function is the same thing in another process."""
    return inspect.isfunction(function) and "<" not in function.__qualname__


@cache
def _code(package: str) -> list[str]:
    """All of it, so that no change to a helper can leave an old result standing."""
    module = sys.modules[package]
    places = getattr(module, "__path__", None) or [inspect.getfile(module)]
    return [*(content_digest(Path(place)) for place in places), *map(version, _LIBRARIES)]


@cache
def _reader(function: Callable[..., Any]) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(function).get("return", Any))
