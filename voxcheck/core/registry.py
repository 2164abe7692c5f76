"""Finding what is registered. The built-in ones come through the same entry points as others."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import TypeVar

from voxcheck.core.errors import InputError, unknown

T = TypeVar("T")


@cache
def registered(group: str) -> dict[str, EntryPoint]:
    """What is installed under a group such as `voxcheck.tasks`, none of it imported."""
    return {entry.name: entry for entry in entry_points(group=f"voxcheck.{group}")}


def load_registered(group: str, noun: str, name: str, base: type[T]) -> type[T]:
    entry = registered(group).get(name)
    if entry is None:
        raise InputError(unknown(noun, name, registered(group)))
    try:
        found = entry.load()
    except Exception as error:
        raise InputError(
            f"the {noun} {name!r} ({entry.value}) cannot be imported: {error}. "
            "Reinstall its package"
        ) from None
    if not (isinstance(found, type) and issubclass(found, base)):
        raise InputError(f"the {noun} {name!r} ({entry.value}) must subclass {base.__name__}")
    return found
