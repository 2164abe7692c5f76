"""What happened in a live call apart from its sound."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

TURNS = ("say", "interrupt", "press")
"""The steps of a script that ask for an answer."""
SOUNDED = (*TURNS, "backchannel")
CALLER_PAUSES = ("wait", "thinking")
"""Time that the caller chose or needed, which is not the agent's silence."""


@dataclass(frozen=True, slots=True)
class CallEvent:
    """Its times are seconds on the call's clock.

    `kind` is a step of the script, or `connected`, `flush`, `transcript`, `tool_call`, `error`,
    `thinking`, `state` or `ended`.
    """

    kind: str
    start: float
    end: float | None = None
    text: str | None = None
    data: Mapping[str, Any] = field(default_factory=dict, hash=False)
