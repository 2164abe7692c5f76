"""Whether a judge's passed gates are evidence enough for a metric that rests on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voxcheck.core.gate import Gate
from voxcheck.core.metric import FLAGGING, Metric, Vouching
from voxcheck.core.run import GateRecord
from voxcheck.core.task import Task
from voxcheck.core.text import counted
from voxcheck.engine.gates.comparison import Scored
from voxcheck.engine.gates.observations import Observations
from voxcheck.stats.constants import flagging_lead

FEWEST_CASES = 10
"""For each way of being wrong. Ten right answers in ten show a rate above 74% with 95% confidence,
and a coin meets limits of 0.8 and 0.2 on ten and ten cases 3 times in 1,000."""
_ALARMS = "false_alarm_rate"


@dataclass(frozen=True, eq=False)
class Tried:
    """One slice of one of a qualification's gates."""

    gate: Gate
    metric: Metric
    record: GateRecord
    cases: Scored


def vouching(task: Task, metric: Metric) -> Vouching:
    if metric.vouched_by is not None:
        return metric.vouched_by
    offered = {each.name: None for each in task.metrics() if each.tries_judge}
    return FLAGGING if all(names[0] in offered for names in FLAGGING) else (tuple(offered),)


def lacking(task: Task, metric: Metric, passed: Sequence[Tried]) -> str | None:
    """What the qualification lacks, and what to do. It reads on from "its qualification"."""
    if not (needed := vouching(task, metric)):
        return f"has labels, and none can show that a judge gets {metric.name} right"
    offered = {each.name for each in task.metrics()}
    sides = [[each for each in passed if each.metric.name in names] for names in needed]
    for names, side in zip(needed, sides, strict=True):
        if not side:
            choices = " or ".join([name for name in names if name in offered][:3])
            return (
                f"has no blocking gate on {choices}, so it cannot vouch for {metric.name}. Add one"
            )
    return next(iter([*_shortfalls(sides), *_no_better_than_constant(sides)]), None)


def pooled(tried: Sequence[Tried]) -> Scored:
    """The cases of these slices, each once."""
    return list({case.id: (case, r) for each in tried for case, r in each.cases}.values())


def _shortfalls(sides: Sequence[Sequence[Tried]]) -> Iterator[str]:
    for side in sides:
        shortfalls = []
        for name in dict.fromkeys(each.metric.name for each in side):
            same = [each for each in side if each.metric.name == name]
            serves = sum(same[0] in other for other in sides)
            shortfalls.append(_shortfall(same[0].metric, pooled(same), serves))
        if all(shortfalls):
            yield str(shortfalls[0])


def _shortfall(metric: Metric, cases: Scored, sides: int) -> str | None:
    scored = [case for case, record in cases if record.fault in (None, "unreadable")]
    counts, least = {"case": len(scored)}, FEWEST_CASES * sides
    if metric.is_flawed:
        flawed, least = sum(map(metric.is_flawed, scored)), FEWEST_CASES
        counts = {"positive case": flawed, "negative case": len(scored) - flawed}
    noun, count = min(counts.items(), key=lambda each: each[1])
    if count >= least:
        return None
    return (
        f"tries {metric.name} on {counted(count, noun)}, and it takes {least} to tell a good judge "
        f"from a lucky one. Add {least - count} more"
    )


def _no_better_than_constant(sides: Sequence[Sequence[Tried]]) -> Iterator[str]:
    """A gate that says `beat_naive: false` waives this."""
    tried = [each for side in sides for each in side]
    if any("beat_naive" in t.gate.model_fields_set and not t.gate.beat_naive for t in tried):
        return
    leads = dict(_leads(sides))
    if leads and not any(low > 0 for _, low in leads.values()):
        name, (lead, _) = max(leads.items(), key=lambda each: each[1])
        if lead > 1e-9:
            yield f"beats the best constant answer ({name}) by what could be chance. Add cases"
        else:
            yield (
                f"shows it to be no better than the best constant answer ({name}). Choose another "
                "judge, or label cases that are plainly good and plainly bad"
            )


def _leads(sides: Sequence[Sequence[Tried]]) -> Iterator[tuple[str, tuple[float, float]]]:
    tried = [each for side in sides for each in side]
    by_name = {t.metric.name: [o for o in tried if o.metric.name == t.metric.name] for t in tried}
    for name, same in by_name.items():
        metric, cases = same[0].metric, pooled(same)
        if callable(constant := metric.over_constant):
            yield name, constant([(case, r.values) for case, r in cases if not r.fault])
        elif constant is not None:
            observed, sign = Observations.of(metric, cases), -1 if metric.better == "lower" else 1
            ends = metric.estimator.interval(*observed.arrays())
            yield (
                name,
                (sign * (observed.value() - constant), min(sign * (e - constant) for e in ends)),
            )
        elif _ALARMS in by_name and same[0] not in sides[-1] and metric.range == (0, 1):
            found, sound = Observations.of(metric, cases).value(), pooled(by_name[_ALARMS])
            found = 1 - found if metric.better == "lower" else found
            alarms = Observations.of(by_name[_ALARMS][0].metric, sound).value()
            lead = flagging_lead(found * len(cases), len(cases), alarms * len(sound), len(sound))
            yield f"{name} against {_ALARMS}", lead
