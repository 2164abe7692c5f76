"""The output folder: each run whole under `runs/`, and a copy of the latest at the top."""

import json
import shutil
import time
from collections.abc import Collection, Iterable
from pathlib import Path

from voxcheck.core.files import write_together
from voxcheck.core.run import CASES_FILE, RUN_FILE, Run

_ABANDONED_SECONDS = 3 * 24 * 3600


def save_run(out: Path, run: Run, case_lines: Iterable[str]) -> None:
    """`run.json` goes last, so a folder that has one is whole."""
    cases = "\n".join([*case_lines, ""]).encode()
    for folder, place in ((out / run.folder, "."), (out, run.folder)):
        text = run.model_copy(update={"folder": place}).model_dump_json(indent=2)
        write_together({folder / CASES_FILE: cases, folder / RUN_FILE: f"{text}\n".encode()})


def prune_runs(runs: Path, keep: int, spared: Collection[str]) -> None:
    """Keep the latest of each kind of run, so that debugging never pushes a release out."""
    kinds: dict[tuple[bool, bool, bool], list[Path]] = {}
    for folder in sorted(runs.iterdir(), reverse=True):
        try:
            run = json.loads((folder / RUN_FILE).read_bytes())
            if run["id"] == folder.name:  # a run that someone renamed is theirs to keep
                kind = (run["partial"], run["release"], run["verdict"] == "pass")
                kinds.setdefault(kind, []).append(folder)
        except FileNotFoundError:
            scratch = folder / "scratch"
            if scratch.is_dir() and time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
        except (OSError, ValueError, KeyError, TypeError):
            continue
    for folders in kinds.values():
        for folder in folders[keep:]:
            if folder.name not in spared:
                shutil.rmtree(folder, ignore_errors=True)
