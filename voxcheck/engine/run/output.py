"""The output folder: each run whole under `runs/`, and a copy of the latest at the top."""

import json
import shutil
import time
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from voxcheck.core.files import CASES_FILE, RUN_FILE, write_together
from voxcheck.core.run import Run

_ABANDONED_SECONDS = 3 * 24 * 3600


def save_run(out: Path, run: Run, case_lines: Iterable[str] | None = None) -> None:
    """In the run's own folder. `run.json` goes last, so a folder that has one is whole."""
    folder, files = out / run.folder, {}
    if case_lines is not None:
        files[folder / CASES_FILE] = "\n".join([*case_lines, ""]).encode()
    write_together(files | {folder / RUN_FILE: _json(run.model_copy(update={"folder": "."}))})


def publish_run(out: Path, run: Run, reports: Mapping[str, bytes]) -> None:
    """Switch the top of the output folder to a saved run. Nothing changes unless all can."""
    folder = out / run.folder
    files = {place / name: text for place in (folder, out) for name, text in reports.items()}
    cases = (folder / CASES_FILE).read_bytes()
    write_together(files | {out / CASES_FILE: cases, out / RUN_FILE: _json(run)})


def _json(run: Run) -> bytes:
    return f"{run.model_dump_json(indent=2)}\n".encode()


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
