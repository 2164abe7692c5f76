"""What can be gated: how clean a model's audio is, and how well a judge finds labelled defects."""

import math
from collections.abc import Sequence
from contextlib import suppress

from voxcheck.audio.loudness import SILENT_LUFS
from voxcheck.core.case import Case
from voxcheck.core.metric import FLAGGING, Metric
from voxcheck.tasks.prosody.answers import KINDS as PROSODY_KINDS
from voxcheck.tasks.prosody.answers import defect_names
from voxcheck.tasks.signal.findings import SPLICES, kind_named, read_findings

LABEL = "defect"


def labelled_kinds(case: Case) -> set[str] | None:
    """The case's known defects. None if nobody has said, or if all are `prosody`'s to find."""
    if (label := case.column(LABEL)) is None:
        return None
    with suppress(ValueError):  # read_findings says what is wrong
        if (names := set(defect_names(label))) & PROSODY_KINDS.keys():
            return {kind_named(name) for name in names - PROSODY_KINDS.keys()} or None
    return {finding.defect for finding in read_findings(label)}


def needs_splices(metric: Metric, cases: Sequence[Case]) -> bool:
    """Whether a gate would mean nothing without the search for cuts and overdubs."""
    if metric.name == "recall":
        return any(map(_is_spliced, cases))
    return metric.name in ("splice_rate", "splice_recall")


def _is_spliced(case: Case) -> bool:
    return bool(SPLICES & (labelled_kinds(case) or set()))


METRICS = (
    Metric.rate(
        "defect_rate",
        "the share of cases with a defect other than a cut or an overdub",
        of="defective",
        vouched_by=FLAGGING,
        better="lower",
        judge_error="false_alarm_rate",
    ),
    Metric.rate(
        "splice_rate",
        "the share of cases with a cut or an overdub",
        of="spliced",
        better="lower",
        judge_error="false_alarm_rate",
        tried_by="splice_recall",
        vouched_by=(("splice_recall",), ("false_alarm_rate",)),
    ),
    Metric.mean(
        "bandwidth",
        "the highest frequency within 60 dB of the strongest, in Hz",
        judged=False,
        range=(0, math.inf),
        unit="Hz",
        worst=lambda case: (0.0,),
    ),
    Metric.mean(
        "loudness",
        "integrated loudness, in LUFS",
        judged=False,
        better=None,
        range=(SILENT_LUFS, math.inf),
    ),
    Metric.rate(
        "recall",
        "the share of defective cases in which the judge finds the labelled defect",
        of="found",
        use="judge",
        counts=lambda case: bool(labelled_kinds(case)),
        needs="at least one case labelled with a defect",
    ),
    Metric.rate(
        "splice_recall",
        "recall on the cases labelled with a cut or an overdub",
        of="found",
        use="judge",
        counts=_is_spliced,
        needs="at least one case labelled cut or overdub",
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
