"""The speaker task's metrics. Those of a judge follow SpeakerSleuth, section 5.2 and B.3."""

from collections.abc import Mapping

from voxcheck.core.case import Case
from voxcheck.core.metric import Metric, Row, flagging_or
from voxcheck.stats.estimators import BalancedRate

SCENARIOS = ("S1", "S2", "S3")
"""One voice throughout; a turn in a voice of the other gender; a turn in a similar voice."""
TRUE_ORDER = ("S1", "S3", "S2")
"""From the voice that is most like the speaker's to the least."""


def is_inconsistent(case: Case) -> bool:
    """By its labels."""
    return bool(case.tags.get("inconsistent")) or case.tags.get("scenario") in SCENARIOS[1:]


def overlap(named: list[int] | None, odd: list[int]) -> dict[str, float]:
    """Precision, recall and F1 of the turns named. Rightly naming none has an F1 of 1."""
    if not named or not odd:
        return {"turn_precision": 0, "turn_recall": 0, "turn_f1": float(named == odd)}
    right = len(set(named) & set(odd))
    return {
        "turn_precision": right / len(named),
        "turn_recall": right / len(odd),
        "turn_f1": 2 * right / (len(named) + len(odd)),
    }


def _of_inconsistent(name: str, about: str, value: str) -> Metric:
    return Metric.rate(
        name, about, of=value, use="judge", counts=is_inconsistent, needs="an inconsistent dialogue"
    )


def stratum(scenario: str | None, inconsistent: bool) -> int:
    """0 for consistent dialogues. Inconsistent ones with no scenario form one of their own."""
    return SCENARIOS.index(scenario) if scenario else len(SCENARIOS) * inconsistent


def _stratum(case: Case) -> int:
    return stratum(case.tags.get("scenario"), is_inconsistent(case))


def _balanced(name: str, about: str, value: str) -> Metric:
    def observe(case: Case, values: Mapping[str, float]) -> Row:
        return values[value], _stratum(case)

    return Metric(
        name=name,
        about=f"{about}: half from consistent dialogues, half from the other scenarios equally",
        observe=observe,
        estimator=BalancedRate(),
        use="judge",
        worst=lambda case: (0, _stratum(case)),
        needs="both consistent and inconsistent dialogues",
        balanced_over="scenario",
        is_flawed=is_inconsistent,
        over_constant=0.5,
    )


METRICS = (
    Metric(
        name="consistent_rate",
        about="the share of dialogues with no turn in another voice",
        observe=lambda case, values: (1 - values["flagged"],),
        worst=lambda case: (0,),
        judge_error="false_alarm_rate",
        vouched_by=flagging_or("detection", "localization"),
    ),
    Metric.mean(
        "similarity",
        "the mean cosine similarity of turns to the reference, or else to each other",
        range=(-1, 1),
        worst=lambda case: (-1,),
        vouched_by=flagging_or("detection", "localization"),
    ),
    _balanced("detection", "accuracy on whether there is an odd turn", "detected"),
    _balanced("localization", "F1 of the turns named", "turn_f1"),
    _of_inconsistent("localization_precision", "precision of the turns named", "turn_precision"),
    _of_inconsistent("localization_recall", "recall of the turns named", "turn_recall"),
    _of_inconsistent("recall", "the share of inconsistent dialogues flagged", "flagged"),
    Metric.rate(
        "false_alarm_rate",
        "the share of consistent dialogues that the judge flags",
        of="flagged",
        use="judge",
        better="lower",
        counts=lambda case: not is_inconsistent(case),
        needs="a consistent dialogue",
    ),
)
