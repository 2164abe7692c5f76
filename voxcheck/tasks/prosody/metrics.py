"""What can be gated: a voice's pace, pitch and silences, and how well a judge finds defects."""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from voxcheck.core.case import Case
from voxcheck.core.metric import FLAGGING, Metric, Observed, Row
from voxcheck.stats.estimators import Mean
from voxcheck.tasks.prosody.answers import MEASURES, Delivery, labelled_kinds

_LACKS = "no_"
"""Before a measure's name, a value which says that the audio has no such thing."""
_SILENCES = ("longest_pause", "leading_silence", "trailing_silence")


def measures_of(deliveries: Sequence[Delivery]) -> dict[str, float]:
    """A case's values: the longest of each silence, and the rest by each turn's share of speech."""
    values = {}
    for name in MEASURES:
        if any(name not in each.numbers for each in deliveries):
            continue
        known = [each.numbers for each in deliveries if each.numbers[name] is not None]
        numbers = [each[name] or 0.0 for each in known]
        if not known:
            values[_LACKS + name] = 1.0
        elif name in _SILENCES:
            values[name] = max(numbers)
        else:
            values[name] = fmean(numbers, [each.get("speech_seconds") or 1 for each in known])
    return values


def _measure(name: str, about: str, needs: str, **fields: Any) -> Metric:
    """A mean that leaves out the cases which have no such thing, and says how many."""

    def observe(case: Case, values: Mapping[str, float]) -> list[Row]:
        return [] if _LACKS + name in values else [(values[name],)]

    def remark(observed: Observed) -> str:
        # A second of silence has no long pause, and must not pass for good speech unremarked.
        for lack, note in ((name, f"no {name} and are left out"), ("pitch", "no voiced speech")):
            if ids := [case.id for case, values in observed if _LACKS + lack in values]:
                return f"{len(ids)} of {len(observed)} cases have {note}, such as {ids[0]}"
        return ""

    return Metric(
        name=name,
        about=about,
        observe=observe,
        estimator=Mean(),
        range=(0, math.inf),
        needs=needs,
        remark=remark,
        # No label says how fast or how high a voice is, so only planted changes try that.
        vouched_by=FLAGGING if name in _SILENCES else (),
        **fields,
    )


def _by_share(more: str, less: str) -> Callable[[float, float], str]:
    return lambda old, new: f"{abs(new / old - 1):.0%} {more if new > old else less}"


def _by_semitones(old: float, new: float) -> str:
    return f"{abs(12 * math.log2(new / old)):.1f} semitones {'higher' if new > old else 'lower'}"


_SECONDS: dict[str, Any] = {"better": "lower", "unit": "seconds"}
METRICS = (
    _measure(
        "speaking_rate",
        "syllables a second, excluding pauses",
        "a case with speech",
        better=None,
        change=_by_share("faster", "slower"),
    ),
    _measure("longest_pause", "a case's longest pause, in seconds", "a case", **_SECONDS),
    _measure(
        "pitch",
        "the median pitch, in Hz",
        "a case with voiced speech",
        better=None,
        change=_by_semitones,
    ),
    _measure(
        "pitch_range",
        "semitones from the 10th to the 90th percentile of the pitch",
        "a case with voiced speech",
        better=None,
        change=_by_share("livelier", "flatter"),
    ),
    _measure("leading_silence", "seconds before the speech", "a case that is no call", **_SECONDS),
    _measure("trailing_silence", "seconds after the speech", "a case that is no call", **_SECONDS),
    Metric.rate(
        "defect_rate",
        "the share of cases with a long silence, no voice, or an implausible rate",
        of="defective",
        vouched_by=FLAGGING,
        better="lower",
        judge_error="false_alarm_rate",
    ),
    Metric.rate(
        "recall",
        "the share of defective cases in which the judge finds the labelled defect",
        of="found",
        use="judge",
        counts=lambda case: bool(labelled_kinds(case)),
        needs="at least one case labelled with a defect of prosody, such as long_pause",
    ),
    Metric.rate(
        "false_alarm_rate",
        "the share of clean cases in which the judge finds any defect",
        of="false_alarm",
        use="judge",
        better="lower",
        counts=lambda case: labelled_kinds(case) == set(),
        needs="at least one case whose defect is none",
    ),
)
