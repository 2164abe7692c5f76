"""Gate releases of voice models with pytest."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from voxcheck.audio.clip import Clip
    from voxcheck.core.call import Call
    from voxcheck.core.case import Case, Turn
    from voxcheck.core.gate import Gate
    from voxcheck.core.suite import Suite
    from voxcheck.faults.channel import Channel

__all__ = ["Call", "Case", "Channel", "Clip", "Gate", "Suite", "Turn"]

# pytest imports this package in every project, so each name is loaded when first used.
_HOMES = {
    "Call": "core.call",
    "Case": "core.case",
    "Channel": "faults.channel",
    "Clip": "audio.clip",
    "Gate": "core.gate",
    "Suite": "core.suite",
    "Turn": "core.case",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'voxcheck' has no attribute {name!r}")
    return getattr(import_module(f"voxcheck.{_HOMES[name]}"), name)
