"""From a gate as it is written to the metrics and cases on which it gives its verdicts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from unicodedata import normalize

from voxcheck.core.case import Case, as_text, spelt
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.gate import Gate
from voxcheck.core.metric import Metric
from voxcheck.engine.gates.corrected import check_correctable
from voxcheck.engine.jobs import GateCheck, Job, Slice
from voxcheck.modes.speed import SPEED, STREAMING
from voxcheck.readers.rating_exports import RATED_AUDIO

DIMENSION = "dimension"
_NO_VALUE = "(none)"
SELF_AGREEMENT = Metric.rate(
    "self_agreement",
    "the share of pairs of a judge's repeats that give the same answer",
    of="self_agreement",
    use="judge",
    labelled=False,
)
FLAKY_RATE = Metric.rate(
    "flaky_rate",
    "the share of cases that pass in some of the model's repeats and fail in others",
    of="flaky",
    better="lower",
    worst_take=True,
    counts_misses=False,
)
COMMON_METRICS = (*SPEED, SELF_AGREEMENT, FLAKY_RATE)
"""Every task has these, because the engine measures them itself."""


def make_checks(name: str, gate: Gate, variants: Sequence[Job]) -> dict[Job, GateCheck]:
    """The gate's check for each variant that it applies to."""
    for key in variants[0].variant:
        swept = {spelt(job.variant[key]) for job in variants}
        for asked in (gate.where, gate.by, gate.against):
            _require(key, asked.get(key, ()), swept)
    if strange := [key for key in gate.against if key not in variants[0].variant]:
        raise InputError(f"against: {unknown('swept setting', strange[0], variants[0].variant)}")
    chosen = [job for job in variants if _has(job, gate.where)]
    if gate.against:
        chosen = [job for job in chosen if not _has(job, gate.against)]
    if not chosen:
        raise InputError("it applies to no variant, so it would check nothing. Widen `where`")
    return {job: _check(name, gate, job, _other_variant(job, gate, variants)) for job in chosen}


def _has(job: Job, values: Mapping[str, Sequence[str]]) -> bool:
    return all(spelt(value) in values[key] for key, value in job.variant.items() if key in values)


def _other_variant(job: Job, gate: Gate, variants: Sequence[Job]) -> Job | None:
    if not gate.against:
        return None
    wanted = {key: (spelt(value),) for key, value in job.variant.items()} | gate.against
    matching = [other for other in variants if _has(other, wanted)]
    if len(matching) > 1:
        raise InputError("against matches several variants. Give each setting one value")
    return matching[0]


def _check(name: str, gate: Gate, job: Job, against: Job | None) -> GateCheck:
    metrics = _metrics(gate.metric or name, gate, job)
    has_dimensions = metrics[0].dimension is not None
    own = {*job.variant, *([DIMENSION] if has_dimensions else [])}
    where = {column: values for column, values in gate.where.items() if column not in own}
    by = [column for column in gate.by if column not in own]
    for column in (*where, *by):
        _require_column(column, job)
    matching = _matching(job.cases, where, metrics[0])
    cases = _labelled(matching, metrics[0], job)
    swept = {key: spelt(value) for key, value in job.variant.items() if key in gate.by}
    named = has_dimensions and (len(metrics) > 1 or DIMENSION in gate.by)
    if has_dimensions and DIMENSION not in gate.where:
        # Like a value that no case has, a dimension on which none bears gives no slice.
        required = gate.by.get(DIMENSION, ())
        borne = [m for m in metrics if m.dimension in required or any(map(m.counts, cases))]
        metrics = borne or metrics
    _require_partners(metrics[0], cases, job)
    slices = []
    for metric in map(gate.adapt, metrics):
        shared = {**swept, DIMENSION: str(metric.dimension)} if named else swept
        slices += [
            replace(part, values={**shared, **part.values})
            for part in _split(cases, by, gate, metric)
        ]
    check = GateCheck(name, gate, tuple(slices), len(matching) - len(cases), against)
    if gate.corrected:
        check_correctable(job, check)
    return check


def _metrics(name: str, gate: Gate, job: Job) -> list[Metric]:
    """The metric of that name, or one for each dimension that the gate takes."""
    offered = [*job.judging.task.metrics(), *COMMON_METRICS]
    named = [metric for metric in offered if metric.name == name]
    if not named:
        raise InputError(unknown("metric", name, (metric.name for metric in offered)))
    if named[0] is SELF_AGREEMENT and job.judging.repeats < 2:
        raise InputError("one answer always agrees with itself. Give the judge `repeats: 3`")
    if (named[0] is FLAKY_RATE or gate.every_take) and not (job.model and job.model.repeats > 1):
        what = "every_take" if gate.every_take else name
        raise InputError(f"{what} compares a model's takes. Give the model `repeats: 3`")
    if named[0] is FLAKY_RATE:  # it rests on the same answers as the task's own rule of a miss
        own = (each.vouched_by for each in offered if each.rests_on_judge)
        return [replace(FLAKY_RATE, vouched_by=next(own))]
    if named[0] in SPEED and not (job.model and job.model.backend.timed):
        raise InputError(f"{name} times a model as it runs, and none runs here. Name one")
    if name in STREAMING and job.model and not job.model.mode.makes_audio:
        raise InputError(f"{name} times audio, and this model makes none. Gate real_time_factor")
    pooled = [metric for metric in named if metric.dimension is None]
    each = {metric.dimension: metric for metric in named if metric.dimension is not None}
    if not each or (pooled and DIMENSION not in (*gate.by, *gate.where)):
        return pooled
    chosen = gate.where.get(DIMENSION, tuple(each))
    _require(DIMENSION, chosen, set(each))
    _require(DIMENSION, gate.by.get(DIMENSION, ()), set(chosen))
    return [each[dimension] for dimension in chosen]


def _labelled(cases: list[Case], metric: Metric, job: Job) -> list[Case]:
    if not metric.tries_judge:
        return cases
    task = job.judging.task
    # A rating page's export says which audio it rates, so that is checked once the model has run.
    if (
        job.model
        and job.model.repeats == 1
        and (rated := [c for c in cases if RATED_AUDIO in c.tags])
    ):
        cases = rated
    elif job.model:
        raise InputError(
            f"{metric.name} compares the judge with labels, which cannot describe what a model "
            "will make. Gate it in a suite of recordings, and name that suite in qualified_by. "
            "Or rate a run without `repeats` with `voxcheck rate`, and name the files in `ratings`"
        )
    if not (labelled := [case for case in cases if task.is_labelled(case)]):
        raise InputError(
            f"{metric.name} compares the judge with labels, and no case has any. "
            f"Add the column {' or '.join(map(repr, task.labels))}"
        )
    return labelled


def _matching(
    cases: Sequence[Case], where: Mapping[str, Sequence[str]], metric: Metric
) -> list[Case]:
    for column, values in where.items():
        _require(column, values, set(_spelt_alike(cases, column, values).values()))
    matching = [case for case in cases if _fits(case, where, metric)]
    if not matching:
        raise InputError("no case matches all of `where`, so it would check nothing. Widen it")
    return matching


def _split(cases: list[Case], by: list[str], gate: Gate, metric: Metric) -> list[Slice]:
    counted: dict[tuple[str, ...], list[Case]] = defaultdict(list)
    controls = []
    spellings = {column: _spelt_alike(cases, column, gate.by[column]) for column in by}
    for case in filter(metric.counts, cases):
        if any(metric.spans(case, column) for column in by):
            controls.append(case)
        else:
            counted[tuple(spellings[column][case.id] for column in by)].append(case)
    for values, members in counted.items():
        wanted = {column: (value,) for column, value in zip(by, values, strict=True)}
        members += [case for case in controls if _fits(case, wanted, metric)]
    for index, column in enumerate(by):
        _require(column, gate.by[column], {values[index] for values in counted})
    if not counted:
        return [Slice({}, metric, ())]  # which is undefined, and says what the metric needs
    return [
        Slice(dict(zip(by, values, strict=True)), metric, tuple(counted[values]))
        for values in sorted(counted)
    ]


def _fits(case: Case, wanted: Mapping[str, Sequence[str]], metric: Metric) -> bool:
    return all(
        _label(_value(case, c), c) in (_label(value, c) for value in values)
        or metric.spans(case, c)
        for c, values in wanted.items()
    )


def _spelt_alike(cases: Sequence[Case], column: str, named: Sequence[str]) -> dict[str, str]:
    """Each case's value by its id, spelt as the gate does, or else as the first case with it."""
    first = {_label(value, column): value for value in named}
    values = {case.id: _value(case, column) for case in cases}
    return {id_: first.setdefault(_label(v, column), v.strip()) for id_, v in values.items()}


def _label(value: str, column: str) -> str:
    """A case labelled `Amy ` must not slip out of the slice for `amy`."""
    return value if column == "id" else normalize("NFKC", value).strip().casefold()


def _value(case: Case, column: str) -> str:
    value = case.column(column)
    return _NO_VALUE if value is None else as_text(value)


def _require_column(column: str, job: Job) -> None:
    if all(case.column(column) is None for case in job.cases):
        columns = {"id", *job.variant, *(tag for case in job.cases for tag in case.tags)}
        raise InputError(unknown("column", column, columns - {column}))


def _require_partners(metric: Metric, cases: Sequence[Case], job: Job) -> None:
    ids = {case.id for case in job.cases} if metric.partner else set()
    for case in cases:
        if metric.partner and (partner := metric.partner(case)) and partner not in ids:
            known = sorted(ids - {case.id})[:200]
            raise InputError(f"case {case.id!r} is held against {unknown('case', partner, known)}")


def _require(column: str, wanted: Sequence[str], present: set[str]) -> None:
    if missing := [value for value in wanted if value not in present]:
        raise InputError(
            f"no case matches {column}: {missing[0]}, so it would go unchecked: "
            + unknown("value", missing[0], sorted(present)[:200])
        )


def reslice(cases: Sequence[Case], gate: Gate, part: Slice, job: Job) -> list[Case]:
    """Those of another run's cases that would have fallen into this slice."""
    wanted = {**gate.where, **{column: (value,) for column, value in part.values.items()}}
    own = {*job.variant, *([DIMENSION] if part.metric.dimension else [])}
    wanted = {column: values for column, values in wanted.items() if column not in own}
    return [
        case
        for case in cases
        if _fits(case, wanted, part.metric)
        and (job.judging.task.is_labelled(case) or not part.metric.tries_judge)
        and part.metric.counts(case)
    ]
