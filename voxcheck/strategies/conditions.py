"""Channels that shrink towards the fewest conditions, each at its mildest."""

from collections.abc import Iterable
from typing import NamedTuple

from hypothesis import strategies as st

from voxcheck.faults.catalogue import DEFECTS, FAULTS
from voxcheck.faults.channel import CONDITIONS, Channel, condition_named


class _Ladder(NamedTuple):
    """Severities go in steps, since a failure at 14.0000001 dB is no more use than one at 14."""

    start: float
    step: float
    worst: tuple[float, ...]
    """Two for what can be wrong in either direction. `start` then does nothing, and is left out."""


_LADDERS = {
    "noise": _Ladder(40, 1, (0,)),
    "gain": _Ladder(0, 1, (-30, 12)),
    "opus": _Ladder(32, 1, (6,)),
    "packet_loss": _Ladder(0.01, 0.01, (0.2,)),
    "reverberation": _Ladder(0.1, 0.05, (1.2,)),
    "speed": _Ladder(1, 0.01, (1.25, 0.8)),
    "clipping": _Ladder(0.95, 0.05, (0.1,)),
    "dead_air": _Ladder(0.05, 0.05, (0.8,)),
    "round_trip": _Ladder(16000, 1000, (4000,)),
    "cut": _Ladder(0.05, 0.05, (0.4,)),
    "overdub": _Ladder(0.05, 0.05, (0.3,)),
}
_WHEN_NAMED = {"rumble": _Ladder(40, 1, (0,)), "bleed": _Ladder(40, 1, (6,))}
_SWITCHES = ("telephone", "mu_law")

_Drawn = tuple[str, float]


def channels(
    *conditions: str, at_most: int = 3, **worst: float | tuple[float, float]
) -> st.SearchStrategy[Channel]:
    """Channels with up to `at_most` of the named conditions, or of those of a room and a line.

    A keyword names one with its worst severity: `channels("telephone", noise=10, gain=(-20, 6))`.
    """
    if at_most < 1:
        raise ValueError(f"at_most is {at_most}, so every channel would be clean. Give 1 or more")
    names = [name for name in dict.fromkeys([*conditions, *worst]) if worst.get(name) is not False]
    if not names and worst:
        raise ValueError("every named condition is off. Name those that you want")
    each = [_condition(name, worst.get(name)) for name in names or [*_LADDERS, *_SWITCHES]]
    # A later draw of the same condition replaces the earlier, so no example is ever discarded.
    return st.lists(st.one_of(each), max_size=min(at_most, len(each))).map(_channel)


def defects() -> st.SearchStrategy[Channel]:
    """Channels with exactly one of the six defects, so never clean."""
    return st.one_of([_condition(name, None) for name in DEFECTS]).map(lambda one: _channel([one]))


def faults(*names: str) -> st.SearchStrategy[Channel]:
    """Channels with one of the named faults of the catalogue, or of all that fit a lone clip."""
    fitting = (n for n, f in FAULTS.items() if f.ladder and f.needs != "call" and n in CONDITIONS)
    each = [_condition(name, None) for name in names or fitting]
    return st.one_of(each).map(lambda one: _channel([one]))


def _channel(drawn: Iterable[_Drawn]) -> Channel:
    return Channel(**dict(drawn))


def _condition(name: str, worst: float | tuple[float, float] | None) -> st.SearchStrategy[_Drawn]:
    ends = worst if isinstance(worst, tuple | list) else () if worst is None else (worst,)
    condition_named(name)
    stated = tuple(Channel(**{name: end}).conditions[name] for end in ends)
    if name in _SWITCHES:
        return st.just((name, True))
    if (ladder := (_LADDERS | _WHEN_NAMED).get(name)) is None:
        return st.tuples(st.just(name), st.sampled_from(_strengths(name, stated)))
    sides = (_rungs(ladder, end) for end in stated or ladder.worst)
    return st.tuples(st.just(name), st.one_of([st.sampled_from(rungs) for rungs in sides]))


def _strengths(name: str, ends: tuple[float, ...]) -> list[float]:
    """A fault's own ladder, as far as the worst that was stated."""
    ladder = FAULTS[name].ladder
    if not ends:
        return list(ladder)
    direction = ladder[-1] - ladder[0]
    return [*(each for each in ladder if (max(ends) - each) * direction > 0), *ends]


def _rungs(ladder: _Ladder, end: float) -> list[float]:
    """From the mildest to `end`."""
    start, step, worst = ladder
    two_sided = len(worst) > 1
    if not two_sided and (end - start) * (worst[0] - start) < 0:
        return [end]
    step = step if end > start else -step
    count = round((end - start) / step)
    return [*(round(start + n * step, 6) for n in range(two_sided, count)), end]
