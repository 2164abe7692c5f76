"""The gates that a call fails."""

from collections.abc import Sequence
from typing import Any

from voxcheck.tasks.timing.events import Event
from voxcheck.tasks.timing.lapses import LapseLimits, find_lapses

PRIVATE = [{"builtin": "card_number"}, {"builtin": "social_security_number"}]
OTHER_TASKS: dict[str, dict[str, Any]] = {
    "signal": {"qualified_by": "builtin:signal", "gates": {"defect_rate": {"max": 0}}},
    "phrases": {
        "never_say": PRIVATE,
        "qualified_by": "builtin:phrases",
        "gates": {"compliance_rate": {"min": 1}},
    },
}


def timing_gates(events: Sequence[Event], limits: LapseLimits) -> dict[str, dict[str, float]]:
    """One for each kind of lapse, and one that a silent build cannot pass."""

    def worst(limit: float) -> dict[str, float]:
        return {"percentile": 100, "max": limit}

    gates: dict[str, dict[str, float]] = {"unanswered_rate": {"max": 0}}
    for lapse in find_lapses(events, limits):
        match lapse.name:
            # A scripted caller waits longer than a person, so no answer may become a late one.
            case "slow response" | "unanswered":
                gates["response_latency"] = worst(limits.slow_response)
            case "cuts in":
                gates["cut_in_rate"] = {"max": 0}
            case "slow to yield":
                gates["time_to_yield"] = worst(limits.slow_yield)
            case "stops for a backchannel":
                gates["backchannel_stop_rate"] = {"max": 0}
    return gates
