"""The metrics of `timing`. Those over events give a row for each, so a tail is one of events."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from voxcheck.core.case import Case
from voxcheck.core.metric import FLAGGING, Metric, Row, flagging_or, value
from voxcheck.stats.bootstrap import Floats
from voxcheck.stats.estimators import Percentile, Ratio

Values = Mapping[str, float]
_SECONDS = (0, math.inf)
_BY_TIMES = flagging_or("timing_error")
UNANSWERED, NO_ANSWER = "unanswered_rate", "no_answer"


@dataclass(frozen=True)
class Median(Percentile):
    """Of an even number of rows, halfway between the middle two."""

    percent: float = 50

    def values(self, rows: Floats, weights: Floats) -> Floats:
        return np.asarray((super().values(rows, weights) - super().values(-rows, weights)) / 2)


def numbered(name: str, numbers: Iterable[float]) -> dict[str, float]:
    """A list as a score's values: `name.count`, then `name.1` and so on."""
    each = {f"{name}.{at}": float(number) for at, number in enumerate(numbers, 1)}
    return {f"{name}.count": len(each), **each}


def listed(name: str, values: Values) -> list[float]:
    """The list that was `numbered`."""
    return [values[f"{name}.{at + 1}"] for at in range(int(values[f"{name}.count"]))]


def _over_events(name: str, about: str, needs: str) -> Metric:
    return Metric(
        name=name,
        about=about,
        observe=lambda case, values: [(number,) for number in listed(name, values)],
        better="lower",
        needs=needs,
        vouched_by=FLAGGING,
    )


def _median(name: str, about: str, needs: str) -> Metric:
    return replace(
        _over_events(name, about, needs),
        estimator=Median(),
        range=_SECONDS,
        unit="seconds",
        vouched_by=_BY_TIMES,
    )


def _answered(*names: str) -> Callable[[Case, Values], list[Row]]:
    """A call that the agent never answers would flatter it with no overlap at all."""
    return lambda case, values: [] if values.get(NO_ANSWER) else [tuple(values[n] for n in names)]


def _of_calls(name: str, about: str) -> Metric:
    mean = Metric.mean(name, about, better="lower", range=_SECONDS, unit="seconds")
    return replace(mean, observe=_answered(name), vouched_by=_BY_TIMES)


_A_TURN = "a turn by the caller"
OF_THE_AGENT = (
    replace(
        _median(
            "response_latency",
            "the median seconds from the end of a caller's turn to the agent's reply",
            "a turn by the caller that the agent answers",
        ),
        range=(-math.inf, math.inf),
    ),
    # Of the events, only a missing answer can be assumed of a call that has no score.
    replace(
        _over_events(UNANSWERED, "the share of the caller's turns that get no reply", _A_TURN),
        worst=lambda case: (1,),
    ),
    _over_events(
        "cut_in_rate", "the share of the caller's turns that the agent cuts into", _A_TURN
    ),
    _of_calls("talk_over", "the seconds in a call in which both speak, excluding backchannels"),
    Metric(
        name="talk_over_share",
        about="the share of the caller's speaking time in which the agent speaks too",
        observe=_answered("talk_over", "caller_seconds"),
        estimator=Ratio(),
        vouched_by=_BY_TIMES,
        better="lower",
    ),
    _median(
        "time_to_yield",
        "the median seconds that the agent keeps talking after a barge-in",
        "a call in which the caller cuts in",
    ),
    _over_events(
        "backchannel_stop_rate",
        "the share of the caller's backchannels at which the agent stops",
        'a call in which the caller says something like "mm-hm" while the agent speaks',
    ),
    _of_calls("longest_silence", "the longest time in a call in which nobody speaks"),
    replace(
        _of_calls("hold_seconds", "the seconds in a call of hold music, ringing or a busy tone"),
        observe=value("hold_seconds"),
        counts_misses=False,
    ),
    replace(
        _median(
            "speaking_rate_ratio",
            "the agent's syllables a second over the caller's, as the median of the calls",
            "a call in which each side says a sentence or more",
        ),
        better=None,
        unit=None,
        vouched_by=(),  # no label says how fast anybody speaks
    ),
)


def of_the_judge(has_lapse: Callable[[Case], bool]) -> list[Metric]:
    """`has_lapse` says whether a case's labels show something wrong with its timing."""
    error = _median(
        "timing_error",
        "the median seconds between a true start or end of speech and the judge's",
        "a case whose `segments` start or end within the recording",
    )
    return [
        replace(error, use="judge", worst=lambda case: (math.inf,)),
        Metric.rate(
            "recall",
            "the share of badly timed calls in which the judge finds every timing fault",
            of="found",
            use="judge",
            counts=has_lapse,
            needs="a case whose `segments` show a lapse",
        ),
        Metric.rate(
            "false_alarm_rate",
            "the share of well timed calls in which the judge reports a timing fault",
            of="false_alarm",
            use="judge",
            better="lower",
            counts=lambda case: not has_lapse(case),
            needs="a case whose `segments` show no lapse",
        ),
    ]
