"""The rows that a metric takes from scored cases, and an account of the cases that gave none."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from voxcheck.core.case import Case
from voxcheck.core.metric import PARTNER, Metric, Row
from voxcheck.core.run import CaseRecord, Lead
from voxcheck.readers.rating_exports import OTHER_AUDIO, rates_other_audio
from voxcheck.stats import differences
from voxcheck.stats.estimators import padded


@dataclass
class Observations:
    """A case with no score gives the metric's worst row, if it has one."""

    metric: Metric
    cases: int = 0
    rows: list[Row] = field(default_factory=list)
    owners: list[CaseRecord] = field(default_factory=list)
    """The case of each row. A model's repeats, or a case's events, give it several."""
    failed: list[Lead] = field(default_factory=list)
    unscored: list[Lead] = field(default_factory=list)

    @classmethod
    def of(cls, metric: Metric, cases: Iterable[tuple[Case, CaseRecord]]) -> "Observations":
        observed = cls(metric)
        for case, record in cases:
            observed._add(case, record)
        return observed

    @property
    def scored(self) -> int:
        return self.cases - len(self.failed) - len(self.unscored)

    @property
    def groups(self) -> dict[tuple[str, str], int]:
        """A number for each group. A case that is in none is a group of its own."""
        names = dict.fromkeys(map(_group, self.owners))
        return {name: number for number, name in enumerate(names)}

    def arrays(self, groups: Mapping[tuple[str, str], int] | None = None) -> differences.Sample:
        groups = groups or self.groups
        codes = np.array([groups[_group(owner)] for owner in self.owners], dtype=np.intp)
        return padded(self.rows), codes

    def value(self) -> float:
        if not self.scored or not self.rows:
            return math.nan
        return self.metric.estimator.value(padded(self.rows))

    def _add(self, case: Case, record: CaseRecord) -> None:
        metric = self.metric
        takes = [record.values, *record.other_takes]
        count = 1 if metric.worst_take else len(takes)
        self.cases += 1
        stale = metric.tries_judge and not record.fault and rates_other_audio(case, record)
        try:
            if stale or record.fault == "model" or (record.fault and metric.judged):
                raise KeyError
            each = [metric.rows(case, values) for values in takes]
            rows = _worst(metric, each) if metric.worst_take else [*chain(*each)]
        except KeyError:
            rows = [metric.worst(case)] * count if metric.worst else []
            why = record.cause if record.fault else record.declined.get(metric.dimension or "")
            lead = Lead(
                id=case.id, why=OTHER_AUDIO if stale else why or self._missing(), node=record.node
            )
            if record.fault == "model":
                self.failed.append(lead)
            # A judge being evaluated that cannot be understood has simply missed.
            elif not (record.fault == "unreadable" and metric.use == "judge" and rows):
                self.unscored.append(lead)
        self.rows += rows
        self.owners += [record] * len(rows)

    def _missing(self) -> str:
        name = " for ".join(dict.fromkeys(filter(None, [self.metric.name, self.metric.dimension])))
        source = "the judge's answer" if self.metric.judged else "the model's output"
        return f"{name} cannot be had from {source}{' and the labels' * self.metric.tries_judge}"


def with_partners(
    metric: Metric, cases: Iterable[Case], records: Mapping[str, CaseRecord]
) -> list[tuple[Case, CaseRecord]]:
    """Each case with its record, to which its partner's values are added if it has one."""

    def record(case: Case) -> CaseRecord:
        own = records[case.id]
        if metric.partner is None or (other := records.get(metric.partner(case) or "")) is None:
            return own
        theirs = {PARTNER + name: value for name, value in other.values.items()}
        return own.model_copy(update={"values": own.values | theirs})

    return [(case, record(case)) for case in cases]


def _worst(metric: Metric, takes: list[list[Row]]) -> list[Row]:
    def value(rows: list[Row]) -> float:
        return float(metric.estimator.per_case(padded(rows)).mean())

    return (max if metric.better == "lower" else min)(filter(None, takes), key=value, default=[])


def _group(record: CaseRecord) -> tuple[str, str]:
    return ("case", record.id) if record.group is None else ("group", record.group)
