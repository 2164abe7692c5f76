"""Saved runs: `run.json`, and the `cases.jsonl` beside it."""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from voxcheck.core.audit import Audit
from voxcheck.core.errors import InputError
from voxcheck.core.files import AUDIT_FILE, CASES_FILE, RUN_FILE
from voxcheck.core.run import FORMAT, AudioRecord, CaseRecord, Run, TaskRecord, TurnRecord
from voxcheck.readers.text import read_text, shown


@dataclass(frozen=True)
class SavedRun:
    folder: Path
    """Where its cases are, and what their kept audio counts from."""
    run: Run
    cases: list[CaseRecord]

    def audio_file(self, audio: AudioRecord) -> Path | None:
        """Where it is now. A run that has moved finds recordings from the current folder."""
        roots = (Path(os.path.normpath(self.folder.absolute() / self.run.root)), Path.cwd())
        files = (audio.file(root, self.folder) for root in roots)
        return next((file for file in files if file and file.is_file()), None)

    def cases_of(self, task: TaskRecord) -> list[CaseRecord]:
        return list(self._by_task.get(task.key, {}).values())

    def case(self, task: TaskRecord, id_: str) -> CaseRecord | None:
        return self._by_task.get(task.key, {}).get(id_)

    @cached_property
    def _by_task(self) -> dict[str, dict[str, CaseRecord]]:
        cases: dict[str, dict[str, CaseRecord]] = {}
        for case in self.cases:
            cases.setdefault(case.key, {})[case.id] = case
        return cases


def read_record(path: Path) -> Run:
    """The `run.json` that `path` is or holds, without its cases."""
    file = _run_file(path)
    try:
        data = json.loads(read_text(file))
        if data["format"] > FORMAT:
            raise InputError(
                f"{shown(file)} has format {data['format']}, from voxcheck "
                f"{data.get('voxcheck')}. This release reads format {FORMAT}. Upgrade voxcheck"
            )
        return Run.model_validate(data)
    except (json.JSONDecodeError, KeyError, TypeError, ValidationError):
        raise InputError(f"{shown(file)} is damaged, or is not a run. Name another") from None


def read_run(path: Path) -> SavedRun:
    """The run in a folder, or in the `run.json` that `path` names."""
    run, beside = read_record(path), _run_file(path).parent
    # The copy at the top of the output folder is replaced by every run; its own folder is not.
    folder = beside / run.folder if (beside / run.folder / CASES_FILE).exists() else beside
    file = folder / CASES_FILE
    if not file.exists():
        raise InputError(f"{shown(beside)} has no {CASES_FILE}. Keep it beside {RUN_FILE}")
    try:
        with file.open("rb") as lines:
            cases = list(_cases(lines))
    except ValidationError:
        raise InputError(f"{shown(file)} is damaged. Name another run") from None
    if len(cases) != run.cases:
        raise InputError(
            f"{shown(file)} has {len(cases)} cases, but its run had {run.cases}. "
            "Copy both files from the same run"
        )
    return SavedRun(folder, run, cases)


def read_audit(folder: Path) -> Audit | None:
    """The latest audit in an output folder. A report does without one that cannot be read."""
    try:
        return Audit.model_validate_json((folder / AUDIT_FILE).read_bytes())
    except (OSError, ValidationError):
        return None


def _cases(lines: Iterable[bytes]) -> Iterator[CaseRecord]:
    # Variants of one dialogue share the turns that they have in common.
    turns: dict[TurnRecord, TurnRecord] = {}
    for line in filter(bytes.strip, lines):
        case = CaseRecord.model_validate_json(line)
        case.turns = [turns.setdefault(turn, turn) for turn in case.turns]
        yield case


def _run_file(path: Path) -> Path:
    file = path / RUN_FILE if path.is_dir() else path
    if not file.exists():
        raise InputError(f"{shown(file)} does not exist. Name a run's folder, or its {RUN_FILE}")
    return file
