"""A validation's findings as text and as JSON."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from voxcheck.core.text import aligned, counted, one_line
from voxcheck.tasks.shared.agreement.advice import ENOUGH_CASES
from voxcheck.tasks.shared.agreement.figures import RANDOM, always, figures
from voxcheck.tasks.shared.agreement.findings import NATURAL, Estimates, Findings, after_holm
from voxcheck.tasks.shared.agreement.study import IntervalEstimate
from voxcheck.tools.ratings.labelled import LabelFindings

_MOST_RATERS = 8
_SIGNIFICANT = 0.05


Results = dict[str, list[Findings | LabelFindings]]
"""By task, where the judge's answers are from a run."""


def as_data(results: Results) -> dict[str, Any]:
    """What is undefined is null. With several tasks, each dimension has its task before it."""

    def plain(found: IntervalEstimate) -> dict[str, float | None]:
        return {key: n + 0 if math.isfinite(n) else None for key, n in found._asdict().items()}

    dimensions = {}
    for title, own in results.items():
        corrected = after_holm([each for each in own if isinstance(each, Findings)])
        for each in own:
            flat = each.flat(corrected) if isinstance(each, Findings) else _flat_labels(each)
            name = f"{title}::{each.name}" if len(results) > 1 else each.name
            dimensions[name] = {figure: plain(found) for figure, found in flat}
    return {"dimensions": dimensions}


def as_lines(results: Results) -> Iterator[str]:
    for number, (title, own) in enumerate(results.items()):
        yield from [""] * bool(number) + [one_line(title)] * bool(title)
        for each in own:
            yield from _label_lines(each) if isinstance(each, LabelFindings) else ()
        if dimensions := [each for each in own if isinstance(each, Findings)]:
            yield from _score_lines(dimensions)


def _flat_labels(each: LabelFindings) -> Iterator[tuple[str, IntervalEstimate]]:
    yield from ((name, found) for name, (found, _) in each.figures.items())
    scored = each.rated - each.unscored
    counts = {"n": scored, "unscored": each.unscored, "disputed": each.disputed}
    yield from (
        (name, IntervalEstimate(math.nan if n is None else n)) for name, n in counts.items()
    )


def _label_lines(each: LabelFindings) -> Iterator[str]:
    counts = f"{counted(each.rated, 'rated case')}, {counted(each.raters, 'rater')}"
    yield (
        f"{one_line(each.name)}: {counts}"
        + f", who differ on {each.disputed}" * (each.disputed is not None)
        + f". The judge did not score {each.unscored}, which count against it" * bool(each.unscored)
    )
    rows = [
        [f"  {name}", _number(found.value), _interval(found), str(count)]
        for name, (found, count) in each.figures.items()
    ]
    yield from aligned([["  figure", "value", "95% interval", "n"], *rows])


def _score_lines(dimensions: Sequence[Findings]) -> Iterator[str]:
    for each in dimensions:
        yield _heading(each)
        yield from _figures(each, each.overall)
        yield _raters(each)
        if NATURAL in each.strata:
            yield f"\n  natural cases alone: {each.strata[NATURAL]['n'].value:.0f}"
            yield from _figures(each, each.strata[NATURAL])
        yield ""
        yield from _strata(each)
        yield from _differences(each)
        yield from _defects(each)
        yield ""
    if corrected := after_holm(dimensions):
        left = [f"{d} on {n} (p {p:.2g})" for (n, d), p in corrected.items() if p < _SIGNIFICANT]
        heading = f"After Holm's correction for {len(corrected)} tests, judge and people differ on"
        yield one_line(f"{heading}: {', '.join(left) or 'none'}", 2000)
        yield ""
    yield "Advice"
    yield from aligned([[f"  {one_line(e.name)}", one_line(e.advice, 700)] for e in dimensions])


def _heading(each: Findings) -> str:
    lost = f". The judge did not score {each.unscored} more, which are misses in within_1"
    counts = f"{counted(len(each.rated), 'rated case')}, {counted(len(each.raters), 'rater')}"
    counts += f", scale {each.scale}"
    return f"{one_line(each.name)}: {counts}{lost if each.unscored else ''}"


def _figures(each: Findings, found: Estimates) -> list[str]:
    naive = (always(each.scale), RANDOM)
    notes = {"rho_gap": f"underpowered below {ENOUGH_CASES} cases"}
    notes = notes if found["n"].value < ENOUGH_CASES else {}
    if not math.isnan(overlap := found.get("rho_overlap", IntervalEstimate(math.nan)).value):
        notes["rho_human_human"] = f"intervals {'overlap' if overlap else 'do not overlap'}"
    rows = [
        [
            f"  {name}",
            _number(found[name].value),
            _interval(found[name]),
            *(_number(found[key].value) if (key := f"{name}_{n}") in found else "" for n in naive),
            notes.get(name, ""),
        ]
        for name in (*figures(each.scale), "judge_mean", "offset")
        if name in found
    ]
    return aligned([["  figure", "value", "95% interval", *naive, ""], *rows])


def _raters(each: Findings) -> str:
    ranked = sorted(each.raters.items(), key=lambda rater: rater[1].value)
    named = [f"{one_line(name, 30)} {mean.value:.2f}" for name, mean in ranked]
    if len(named) > _MOST_RATERS:
        named[_MOST_RATERS // 2 : -_MOST_RATERS // 2] = ["..."]
    return f"  rater means: {', '.join(named)}"


def _strata(each: Findings) -> list[str]:
    within = "within_1" if each.scale.step == 1 else "within_quarter"
    naive = [always(each.scale), RANDOM]
    others = ["bias", "rho_judge_mean", "judge_mean", "people_mean"]
    rows = [
        [
            f"  {one_line(name, 60)}",
            f"{found['n'].value:.0f}",
            _number(found[within].value),
            _interval(found[within]),
            *(_number(found[key].value) for key in [*(f"{within}_{n}" for n in naive), *others]),
        ]
        for name, found in each.strata.items()
        if name != NATURAL
    ]
    return aligned([["  stratum", "n", within, "95% interval", *naive, *others], *rows])


def _differences(each: Findings) -> Iterator[str]:
    if each.differences:
        judge, people = (f"{_number(e.value)} ({_interval(e)})" for e in each.differences.values())
        strata = one_line(" less ".join(f"{each.by[0]}={value}" for value in each.between))
        yield f"  {strata}: judge {judge}, people {people}"


def _defects(each: Findings) -> list[str]:
    rows = []
    naive = [always(each.scale), RANDOM]
    for defect, cell in each.cells.items():
        found = each.recall(cell)
        keys = ["defect_recall", *(f"defect_recall_{n}" for n in (*naive, "people", "gap"))]
        rows.append(
            [
                f"  {one_line(defect, 60)}",
                str(len(cell.rows)),
                *(_number(found[key].value) for key in keys),
                _interval(cell.gap),
                _number(found["mcnemar_p"].value),
                cell.reading,
            ]
        )
    headings = ["  defect", "n", "recall", *naive, "people", "gap", "95% interval", "McNemar p", ""]
    return ["", *aligned([headings, *rows])] if rows else []


def _number(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{round(value, 3) + 0:.3f}"


def _interval(found: IntervalEstimate) -> str:
    return "-" if math.isnan(found.low) else f"{_number(found.low)} to {_number(found.high)}"
