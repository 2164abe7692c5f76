"""A limit on a metric, as a suite states it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, field_validator, model_validator

from voxcheck.core.case import as_text
from voxcheck.core.errors import InputError
from voxcheck.core.metric import Metric
from voxcheck.core.settings import Number, Settings, Share
from voxcheck.stats.estimators import Rate

_LONGEST_SECONDS, _LOWEST_HERTZ = 100, 100
"""Nobody waits so long for a voice, and no speech has so narrow a band."""


class Gate(Settings):
    """A limit on a metric. Its keys are those of a gate in a suite file."""

    metric: str | None = None
    """The metric to gate. Default: the gate's own name."""
    min: Number | None = None
    """The lowest value that passes. Rates are fractions, and `"60%"` is read too."""
    max: Number | None = None
    """The highest value that passes."""
    max_regression: Annotated[Number, Field(ge=0)] | None = None
    """How much worse than the baseline run the metric may be, in the metric's own unit."""
    paired: bool = True
    """If false, this run and the baseline are compared as two independent samples."""
    against: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """Compare with the variant of a sweep that has these settings, in place of a baseline."""
    confident: bool = False
    """Require the whole 95% interval to meet the threshold, on at least 10 groups."""
    corrected: bool = False
    """Correct the estimate for the judge's bias, using labels on a random sample of cases."""
    every_take: bool = False
    """Count each case by the worst of the model's `repeats`, so that a rate is pass^k."""
    beat_naive: bool = False
    """Also require the judge to beat constant and random answers by more than chance."""
    by: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """Gate each value of these columns separately. `{voice: [amy, joe]}` requires those values."""
    where: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """Use only the cases that match, as `{column: value}` or `{column: [values]}`."""
    percentile: Annotated[float, Field(gt=0, le=100)] | None = None
    """Gate this percentile, from 0 to 100, of the per-case values."""
    share_above: Number | None = None
    """Gate the share of cases whose own value is above this."""
    share_below: Number | None = None
    """Gate the share of cases whose own value is below this."""
    allow_unscored: Share = 0.0
    """The share of cases that may go unmeasured. They count as the worst value."""
    allow_failed: Share = 0.0
    """The share of cases that the model may fail to produce. They count as the worst value."""
    advisory: bool = False
    """Report the metric without blocking the run. It then needs no threshold."""
    _in_percent: bool = PrivateAttr(False)

    @classmethod
    def parse(cls, values: object, folder: Path | None = None) -> Self:
        if isinstance(values, int | float) and not isinstance(values, bool):
            raise InputError(f"say which way it goes: {{max: {values}}} or {{min: {values}}}")
        return super().parse(values, folder)

    @model_validator(mode="wrap")
    @classmethod
    def _note_percent(cls, keys: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        gate = validate(keys)
        if isinstance(keys, Mapping):
            gate._in_percent = "%" in str(keys.get("max_regression"))
        return gate

    @field_validator("by", mode="before")
    @classmethod
    def _read_by(cls, by: Any) -> Any:
        if isinstance(by, str):
            return {by: ()}
        if isinstance(by, list | tuple) and all(isinstance(column, str) for column in by):
            return dict.fromkeys(by, ())
        if isinstance(by, Mapping):
            return {name: () if values is None else _texts(values) for name, values in by.items()}
        raise ValueError("name a column, a list of columns, or {column: [values that must exist]}")

    @field_validator("where", "against", mode="before")
    @classmethod
    def _read_where(cls, where: Any) -> Any:
        if not isinstance(where, Mapping):
            raise ValueError("write it as {column: value} or {column: [values]}")
        return {column: _texts(values) for column, values in where.items()}

    @field_validator("percentile", mode="before")
    @classmethod
    def _read_percentile(cls, percentile: Any) -> Any:
        if isinstance(percentile, str) and percentile.endswith("%"):
            return percentile[:-1]
        if isinstance(percentile, float) and 0 < percentile < 1:
            raise ValueError(
                f"{percentile} could be a share or a percentage. "
                f'Write {percentile * 100:g}, or "{percentile}%"'
            )
        return percentile

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if (self.against or not self.paired) and self.max_regression is None:
            raise ValueError("against and paired describe a comparison. Add max_regression")
        if self.corrected and self.max_regression is not None:
            raise ValueError(
                "a comparison cannot be corrected, since the labels describe only these cases. "
                "Put max_regression in a gate of its own"
            )
        if not self.has_limit and self.max_regression is None and not self.advisory:
            raise ValueError("it has no limit. Add min or max, or advisory: true to only report it")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError(f"min {self.min:g} is above max {self.max:g}. Swap them")
        if sum(t is not None for t in (self.percentile, self.share_above, self.share_below)) > 1:
            raise ValueError("choose one of percentile, share_above and share_below")
        if 1 in (self.allow_unscored, self.allow_failed):
            raise ValueError("allowing every case to go without a score measures nothing. Lower it")
        return self

    @property
    def has_limit(self) -> bool:
        """Whether it can decide without a baseline."""
        return self.min is not None or self.max is not None or self.beat_naive

    def allowed_regression(self, metric: Metric, baseline: float) -> float | None:
        """`max_regression` in the metric's own unit."""
        if self.max_regression is None or not (self._in_percent and metric.change):
            return self.max_regression
        return float(f"{self.max_regression * abs(baseline):.4g}")

    def adapt(self, metric: Metric) -> Metric:
        """The metric as this gate takes it, or an InputError if the limits make no sense for it."""
        column = metric.balanced_over
        if column in self.by or len(self.where.get(column or "", ())) == 1:
            metric = replace(metric, estimator=Rate())
        if metric.unit == "share":  # an error rate can pass 1, but nobody allows that
            pooled = (self.percentile, self.share_above, self.share_below) == (None, None, None)
            limits = {"max": self.max, "max_regression": self.max_regression} if pooled else {}
            for key, limit in (limits | {"share_above": self.share_above}).items():
                if limit is not None and limit > 1:
                    raise InputError(_meant(key, limit, metric))
        if self.percentile is not None:
            metric = metric.percentile(self.percentile)
        for key, threshold in (("above", self.share_above), ("below", self.share_below)):
            if threshold is not None:
                _check_in_range(f"share_{key}", threshold, metric.name, metric.range)
                metric = metric.share(threshold, above=key == "above")
        if self.every_take:
            if not (metric.better and metric.use == "model") or self.corrected:
                raise InputError(f"{metric.name} has no worst take here. Remove every_take")
            metric = replace(metric, worst_take=True)
        if self.beat_naive and not (metric.naive and metric.better):
            raise InputError(f"{metric.name} has no naive judge to beat. Remove beat_naive")
        _check_in_range("min", self.min, metric.name, metric.range)
        _check_in_range("max", self.max, metric.name, metric.range)
        span = (0, metric.range[1] - metric.range[0])
        _check_in_range("max_regression", self.max_regression, "a change in it", span)
        return metric

    def wrong_unit(self, metric: Metric) -> str | None:
        """The remedy, if the gate can hardly fail and would make sense in another unit."""
        unit = metric.unit or ("share" if metric.range == (0, 1) else None)
        most = {"share": 1, "seconds": _LONGEST_SECONDS}.get(unit or "", math.inf)
        uppers = {"max": self.max, "max_regression": self.max_regression}
        if unit == "Hz" and self.min is not None and 0 < self.min < _LOWEST_HERTZ:
            return _meant("min", self.min, metric)
        stated = {key: limit for key, limit in uppers.items() if limit is not None}
        if not stated or min(stated.values()) < most or (self.min or 0) > 0 or self.beat_naive:
            return None
        # One clip can well be all wrong.
        tail = unit == "share" and self.percentile is not None and min(stated.values()) < 2
        return None if tail else _meant(*next(iter(stated.items())), metric)

    def why_cannot_fail(self, metric: Metric) -> str | None:
        """Why no model could be bad enough to fail it, if that is so."""
        low, high = metric.range
        floor, ceiling = (
            self.min is not None and self.min > low,
            self.max is not None and self.max < high,
        )
        if self.beat_naive or (
            self.max_regression is not None and self.max_regression < high - low
        ):
            return None
        if not (floor or ceiling):
            return f"no value of {metric.name} could fail this limit. Tighten it"
        if not {"higher": floor, "lower": ceiling, None: True}[metric.better]:
            meant = "min" if ceiling else "max"
            return (
                f"{metric.better} is better, so no bad {metric.name} could fail. Is {meant} meant?"
            )
        return None


def quantity(
    metric: str, percentile: float | None, above: float | None, below: float | None
) -> str:
    """What a gate's value is: the metric, or something about its tail."""
    if percentile is not None:
        return f"p{percentile:g} of {metric}"
    for word, threshold in (("above", above), ("below", below)):
        if threshold is not None:
            return f"share with {metric} {word} {threshold:g}"
    return metric


def _meant(key: str, limit: float, metric: Metric) -> str:
    given, spelling = {
        "seconds": (f"{limit:g} seconds", f"For milliseconds, write {limit / 1000:g}"),
        "Hz": (f"{limit:g} Hz", f"For kHz, write {limit * 1000:g}"),
    }.get(metric.unit or "", (f"{limit * 100:g}%", f'Write {limit / 100:g} or "{limit:g}%"'))
    return (
        f"{key} is {limit:g}, which is {given}, so {metric.name} could hardly fail it. {spelling}"
    )


def _texts(values: object) -> tuple[str, ...]:
    return tuple(map(as_text, values if isinstance(values, list | tuple) else [values]))


def _check_in_range(key: str, limit: float | None, name: str, ends: tuple[float, float]) -> None:
    if limit is None or ends[0] <= limit <= ends[1]:
        return
    span = f"from {ends[0]:g} " + (f"to {ends[1]:g}" if math.isfinite(ends[1]) else "up")
    percentage = ends[1] == 1 and 1 < limit <= 100
    remedy = f'Write {limit / 100:g} or "{limit:g}%"' if percentage else "Choose a limit in between"
    raise InputError(f"{key} is {limit:g}, but {name} runs {span}. {remedy}")
