"""`report.html`: one file that needs no server and makes no request."""

import base64
import hashlib
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from voxcheck.core.text import interval, number
from voxcheck.readers.runs import SavedRun
from voxcheck.reports import text
from voxcheck.reports.page.cases import CaseData
from voxcheck.reports.page.embedding import embedded
from voxcheck.reports.page.gauge import Gauge
from voxcheck.reports.page.sections import sections
from voxcheck.reports.page.sounds import Sounds

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("dom", "data", "charts", "sound", "player", "case", "list", "rating", "main")
_FIXED_BYTES = 100_000
_MOST_SLICES = 200


def render_page(saved: SavedRun, *, megabytes: float, audio: bool) -> str:
    """The worst cases have first call on the size budget, and the page says what was left out."""
    run, budget = saved.run, int(megabytes * 1e6) - _FIXED_BYTES
    tasks = sections(saved)
    gates = sorted(run.gates, key=lambda gate: (not gate.blocks, gate.verdict == "pass"))
    # A gate by id has a slice for every case, which would crowd out the cases themselves.
    shown = gates[:_MOST_SLICES]
    about = embedded({"id": run.id, "flags": run.rerun_flags, "tasks": [t.data for t in tasks]})
    budget -= 1500 * len(shown) + len(about)
    sounds = Sounds(saved, wanted=audio and run.audio)
    cases = CaseData(saved, tasks, sounds, budget)
    script = "\n".join((_ASSETS / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    left_out = [*cases.left_out(), *sounds.left_out()]
    if len(shown) < len(gates):
        left_out.append(f"{len(gates) - len(shown)} slices of gates, which run.json lists")
    return render_template(
        "report.html",
        run=run,
        gates=shown,
        tasks=tasks,
        text=text,
        number=number,
        interval=interval,
        gauge=Gauge,
        left_out=left_out,
        blocks={
            "run": Markup(about),
            **{name: Markup(data) for name, data in cases.blocks().items()},
            **{f"sound-{n}": Markup(data) for n, data in enumerate(sounds.encoded)},
        },
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def render_template(name: str, **values: Any) -> str:
    templates = Environment(
        loader=FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    style = Markup((_ASSETS / "report.css").read_text("utf-8"))
    return templates.get_template(name).render(style=style, **values)
