"""Suites that are run in this process and saved as pytest would save them, and toy cases."""

import csv

import numpy as np

from tests.engine.harness import measure
from tests.project import tone
from voxcheck.core.run import Run
from voxcheck.engine.run.output import publish_run, save_run
from voxcheck.readers.runs import read_run
from voxcheck.reports.files import render_reports


def saved_run(project, **suite):
    """The output folder, with the run and its report."""
    out, saved = project.path / "voxcheck-out", measure(project.path, **suite).saved
    folder = out / "runs" / saved.run.id
    folder.parent.mkdir(parents=True, exist_ok=True)
    saved.folder.mkdir(exist_ok=True)
    saved.folder.rename(folder)
    run = Run(
        **dict(saved.run)
        | {"voxcheck": "0", "started": "2026-01-02T03:04:05+00:00", "seconds": 1, "release": False}
        | {"folder": f"runs/{folder.name}", "root": "../../..", "cases": len(saved.cases)}
        | {"qualifications": [], "failed_cases": []}
    )
    save_run(out, run, [case.line() for case in saved.cases])
    publish_run(out, run, render_reports(read_run(folder), megabytes=25))
    return out


def clips(project, count, **columns):
    """Cases `c0`, `c1`, ..., each with a tone of its own. A column is a function of the number."""
    return [
        {
            "id": f"c{n}",
            "audio": project.audio(f"c{n}.wav", tone(200 + n, 0.3)),
            "text": f"Line {n}",
            **{name: column(n) for name, column in columns.items()},
        }
        for n in range(count)
    ]


def rows_of(file):
    with open(file, encoding="utf-8-sig", newline="") as lines:  # noqa: PTH123
        return list(csv.DictReader(lines))


def noisy_voice(text, level=0.01):
    """A model that never says a thing the same way twice."""
    return tone(200, 0.3) + np.random.default_rng().normal(0, level, 4800).astype("f"), 16000


def heard_opinion(case):
    """A judge of quality: 1 to 5, by the number that ends the line."""
    return 1 + int(case.turns[0].text.split()[-1]) % 5
