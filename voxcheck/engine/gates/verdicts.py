"""The one place where a gate's verdict on a slice is decided."""

import math
from dataclasses import dataclass

import numpy as np

from voxcheck.core.gate import Gate, quantity
from voxcheck.core.run import Lead, Regression, Verdict
from voxcheck.engine.gates.observations import Observations
from voxcheck.stats.differences import lead_over

FEWEST_GROUPS = 10
_SLACK = 1e-9
"""17 of 20 must meet `min: 0.85`, however the division rounds."""
LEADS = 5
_GRAVITY: tuple[Verdict, ...] = ("pass", "inconclusive", "fail")


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    reason: str


@dataclass(frozen=True)
class Estimate:
    """NaN stands for what could not be measured."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    groups: int = 0
    objection: str | None = None
    """Why there is no value, though the cases were scored."""

    @classmethod
    def of(cls, observed: Observations) -> "Estimate":
        if not math.isfinite(value := observed.value()):
            return cls(groups=len(observed.groups))
        interval = observed.metric.estimator.interval(*observed.arrays())
        least, most = observed.metric.range
        # Some metrics can pass their nominal worst, so the range never cuts into the value.
        low, high = np.clip(interval, min(least, value), max(most, value))
        return cls(value, float(low), float(high), len(observed.groups))


def gravest(decisions: list[Decision]) -> Decision:
    verdict = max((decision.verdict for decision in decisions), key=_GRAVITY.index)
    return Decision(verdict, "; ".join(f.reason for f in decisions if f.verdict == verdict))


def unmeasured(gate: Gate, observed: Observations, estimate: Estimate) -> Decision | None:
    """What decides the gate before its limits are looked at, if anything does."""
    total = observed.cases
    if len(observed.failed) > gate.allow_failed * total + _SLACK:
        count = _count(len(observed.failed), total, "allow_failed", gate.allow_failed)
        return Decision("fail", f"the model failed to produce {count}")
    if len(observed.unscored) > gate.allow_unscored * total + _SLACK:
        count = _count(len(observed.unscored), total, "allow_unscored", gate.allow_unscored)
        return Decision("inconclusive", f"could not measure {count}: {observed.unscored[0].why}")
    if estimate.objection:
        return Decision("inconclusive", estimate.objection)
    if math.isnan(estimate.value):
        metric = observed.metric
        reason = f"{metric.name} is undefined (NaN) on these cases. It needs {metric.needs}"
        return Decision("inconclusive", f"could not measure: {reason}")
    return None


def tipped_by_unscored(observed: Observations) -> Decision:
    """The cases that were scored do not fail the gate, so the model is not to be blamed."""
    count, why = len(observed.unscored), observed.unscored[0].why
    reason = f"{count} of {observed.cases} cases, which fail the gate if they count as the worst"
    return Decision("inconclusive", f"could not measure {reason}: {why}")


def underpowered(gate: Gate, observed: Observations) -> Decision | None:
    """If there are too few cases for its `max` to be more than noise."""
    demands_more = gate.confident or gate.beat_naive or gate.max_regression is not None
    if not observed.metric.fewest_cases or gate.max is None or demands_more:
        return None
    if (more := observed.metric.fewest_cases(gate.max) - observed.scored) <= 0:
        return None
    return Decision(
        "inconclusive",
        f"could not be sure: this limit needs about {observed.scored + more} cases. "
        f"Add {more} more, or only report it with advisory: true",
    )


def against_limits(gate: Gate, observed: Observations, estimate: Estimate) -> Decision:
    least = -math.inf if gate.min is None else gate.min - _SLACK
    most = math.inf if gate.max is None else gate.max + _SLACK
    name, amount = _name(gate, observed), figure(estimate.value, gate.min, gate.max)
    value = f"{name} {amount}" if name == observed.metric.name else f"{name} ({amount})"
    if not gate.has_limit:
        return Decision("pass", f"{value} has no limit")
    if gate.confident and estimate.groups < FEWEST_GROUPS:
        return _too_few(estimate.groups)
    sure = least <= estimate.low and estimate.high <= most
    surely_not = estimate.high < least or estimate.low > most
    if gate.confident and not (sure or surely_not):
        interval = f"{estimate.low:.3g} to {estimate.high:.3g}"
        more = "labels" if gate.corrected else "cases"
        reason = f"the interval of {value}, {interval}, straddles the limit. Add {more}"
        return Decision("inconclusive", f"could not be sure: {reason}")
    if least <= estimate.value <= most:
        return Decision("pass", f"{value} is within the limit")
    side = f"below min {gate.min:g}" if estimate.value < least else f"above max {gate.max:g}"
    return Decision("fail", f"the {observed.metric.use} is worse than the limit: {value} is {side}")


def against_naive(observed: Observations) -> list[Decision]:
    """A decision for each judge that does not listen, and that this one does not surely beat."""
    metric, decisions = observed.metric, []
    for name, naive in metric.naive.items():
        ordered = (metric.estimator, naive)[:: 1 if metric.better == "higher" else -1]
        lead, low = lead_over(ordered[0], ordered[1], observed.arrays())
        other = f"a naive judge ({name}) on {metric.name}"
        if lead <= _SLACK:
            decisions.append(Decision("fail", f"the judge is no better than {other}"))
        elif len(observed.groups) < FEWEST_GROUPS or not (low > _SLACK or math.isnan(lead)):
            reason = f"its lead over {other} could be chance. Add cases, and bad ones among them"
            decisions.append(Decision("inconclusive", f"could not be sure: {reason}"))
    return decisions


def against_baseline(gate: Gate, observed: Observations, change: Regression) -> Decision:
    metric = observed.metric
    allowed = gate.allowed_regression(metric, change.baseline)
    assert allowed is not None
    limit, name = allowed + _SLACK, _name(gate, observed)
    low = -math.inf if change.low is None else change.low
    high = math.inf if change.high is None else change.high
    amount = figure(abs(change.value), allowed)
    moved = f"{name} is {amount} {'worse' if change.value > 0 else 'better'} than {change.against}"
    if metric.change and min(now := observed.value(), change.baseline) > 0:
        moved = f"{name} is {metric.change(change.baseline, now)} than {change.against} ({amount})"
    if gate.confident and len(observed.groups) < FEWEST_GROUPS:
        return _too_few(len(observed.groups))
    if gate.confident and low <= limit < high:
        reason = f"{moved}, with an interval that straddles max_regression. Add cases"
        return Decision("inconclusive", f"could not be sure: {reason}")
    if change.value <= limit:
        return Decision("pass", moved if change.value else f"{name} equals {change.against}")
    moved += f", over max_regression {allowed:g}"
    if low > 0:
        return Decision("fail", f"the {metric.use} got worse: {moved}")
    smallest = f"over {change.value - low:.2g}" if math.isfinite(low) else "unbounded"
    return Decision(
        "inconclusive",
        f"could not be sure: {moved}, but the interval includes zero. The smallest regression that "
        f"{observed.cases} cases could show is {smallest}. "
        "Add cases, or `repeats` on a random model",
    )


def leads(gate: Gate, observed: Observations, estimate: Estimate) -> list[Lead]:
    """The cases to look at first."""
    if (lost := observed.failed + observed.unscored) and unmeasured(gate, observed, estimate):
        return lost[:LEADS]
    metric, owners = observed.metric, observed.owners
    if not (metric.estimator.has_tail and owners):
        missed = {owner.id: owner for owner in owners if owner.outcome != "hit"}
        ranked = sorted(missed.values(), key=lambda owner: -owner.badness)[:LEADS]
        return [Lead(id=each.id, why=each.cause or "", node=each.node) for each in ranked]
    values = metric.estimator.per_case(observed.arrays()[0])
    too_high = gate.max is not None and estimate.value > gate.max
    too_low = gate.min is not None and estimate.value < gate.min
    worse = values if too_high or (metric.better == "lower" and not too_low) else -values
    varied = worse.max() > worse.min()
    found: dict[str, Lead] = {}
    for row in np.lexsort(np.array([[-owner.badness for owner in owners], -worse])):
        owner = owners[row]
        if len(found) == LEADS or (varied and worse[row] == worse.min()):
            break
        if varied or too_high or too_low or owner.outcome != "hit":
            why = owner.cause or f"{metric.name} {values[row]:.3g}"
            found.setdefault(owner.id, Lead(id=owner.id, why=why, node=owner.node))
    return list(found.values())


def figure(value: float, *limits: float | None) -> str:
    """Three digits, or as many more as it takes not to look equal to a limit that it misses."""
    texts = (f"{value:.{digits}g}" for digits in range(3, 12))
    apart = (text for text in texts if float(text) not in limits and "e+" not in text)
    return next(apart, f"{value:g}")


def _name(gate: Gate, observed: Observations) -> str:
    return quantity(observed.metric.name, gate.percentile, gate.share_above, gate.share_below)


def _too_few(groups: int) -> Decision:
    reason = f"`confident` needs {FEWEST_GROUPS} groups and there are {groups}. Add cases"
    return Decision("inconclusive", f"could not be sure: {reason}")


def _count(count: int, total: int, key: str, allowed: float) -> str:
    return f"{count} of {total} cases" + (f", more than {key} {allowed:g}" if allowed else "")
