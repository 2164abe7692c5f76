"""Hypothesis's settings for voice tests. It is imported only where a test already uses it."""

import sys
from typing import Any

import pytest
from hypothesis import HealthCheck, Phase, settings

from voxcheck.plugin import _pytest_compat as compat
from voxcheck.plugin.functions import fixtures
from voxcheck.plugin.state import CONTEXT

_STRATEGIES = "voxcheck.strategies"
_SETTINGS = "_hypothesis_internal_use_settings"
"""Where `@settings` leaves its own. It refuses to be applied twice, so there is no other way in."""


def adapt(item: pytest.Function) -> bool:
    """Fit a Hypothesis test to slow models if it is a voice test, and say whether it is."""
    defined = compat.fixture_info(item).name2fixturedefs
    ours = {name for name, each in defined.items() if each[0].func.__module__ == fixtures.__name__}
    used = CONTEXT in ours or any(len(defined[name]) == 1 for name in ours)
    if not (used or _imports_strategies(item)):
        return False
    own, usual = getattr(item.function, _SETTINGS), settings()
    checks = [HealthCheck.too_slow, *[HealthCheck.function_scoped_fixture] * used]
    changes: dict[str, Any] = {
        "suppress_health_check": list(dict.fromkeys([*own.suppress_health_check, *checks])),
        # The example that ran last is then the one that is reported, and its audio is in hand.
        "report_multiple_bugs": False,
    }
    if own.deadline == usual.deadline:
        changes["deadline"] = None
    if item.config.getoption("hypothesis_seed", None) is None:
        changes["derandomize"] = True
    if own.phases == usual.phases and not item.config.getoption("hypothesis_explain", False):
        # It would have the model speak hundreds of times more.
        changes["phases"] = [phase for phase in own.phases if phase is not Phase.explain]
    setattr(item.function, _SETTINGS, settings(own, **changes))
    return True


def _imports_strategies(item: pytest.Function) -> bool:
    if (package := sys.modules.get(_STRATEGIES)) is None:
        return False
    known = {id(package), *(id(getattr(package, name)) for name in package.__all__)}
    return any(id(value) in known for value in vars(item.module).values())
