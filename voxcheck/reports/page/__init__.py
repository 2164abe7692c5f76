"""`report.html`: one file that needs no server and makes no request."""

from typing import Any

from voxcheck.core.audit import Audit
from voxcheck.core.run import variant_name
from voxcheck.core.text import counted, interval, number
from voxcheck.readers.runs import SavedRun
from voxcheck.reports import text
from voxcheck.reports.page.cases import CaseData
from voxcheck.reports.page.document import render_scripted, render_template
from voxcheck.reports.page.embedding import embedded
from voxcheck.reports.page.gauge import Gauge
from voxcheck.reports.page.material import Material
from voxcheck.reports.page.overview import Overview
from voxcheck.reports.page.sections import Section, sections
from voxcheck.reports.page.sheets import rated_variants, sheet
from voxcheck.reports.page.sounds import Sounds

__all__ = ["render_page", "render_template"]

_SCRIPTS = ("cases", "charts", "lanes", "takes", "case", "list", "report")
_FIXED_BYTES, _GATE_BYTES = 120_000, 1800


def render_page(
    saved: SavedRun, *, megabytes: float, audio: bool, audit: Audit | None = None
) -> str:
    """The worst cases have first call on the size budget, and the page says what was left out."""
    run, tasks, overview = saved.run, sections(saved), Overview(saved.run, audit)
    about = embedded({"id": run.id, "flags": run.rerun_flags, "tasks": [*map(_task_data, tasks)]})
    gates = len(overview.numbers) + sum(len(each.gates[:40]) for each in run.qualifications)
    budget = int(megabytes * 1e6) - _FIXED_BYTES - _GATE_BYTES * gates - len(about)
    material = Material(Sounds(saved, wanted=audio and run.audio))
    cases = CaseData(saved, tasks, material, budget)
    left_out = [*cases.left_out(), *material.sounds.left_out()]
    if unlisted := len(run.gates) - len(overview.numbers):
        left_out.append(f"{unlisted} slices of gates, which run.json lists")
    return render_scripted(
        "report.html",
        _SCRIPTS,
        {"run": about, **cases.blocks(), **material.blocks()},
        run=run,
        overview=overview,
        tasks=tasks,
        left_out=left_out,
        text=text,
        variant_name=variant_name,
        counted=counted,
        number=number,
        interval=interval,
        gauge=Gauge,
    )


def _task_data(section: Section) -> dict[str, Any]:
    return {
        **sheet(section),
        "variants": [variant_name(each.variant) for each in section.variants],
        "ratedVariants": rated_variants(section),
        "charts": section.charts(),
    }
