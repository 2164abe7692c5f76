"""Drawing cases of a saved run at random. `queue` and `rate` draw alike."""

import hashlib
from collections.abc import Iterable

from voxcheck.core.errors import InputError
from voxcheck.core.run import CaseRecord, TaskRecord
from voxcheck.readers.runs import SavedRun


def shuffled(items: Iterable[str], seed: int) -> list[str]:
    """By a hash, so that the draw does not depend on the order of the cases."""
    return sorted(items, key=lambda item: hashlib.sha256(f"{seed} {item!a}".encode()).digest())


def all_cases(saved: SavedRun, task: TaskRecord) -> list[CaseRecord]:
    if len(cases := saved.cases_of(task)) < task.cases:
        raise InputError(
            f"the run is partial, with {len(cases)} of the {task.cases} cases of {task.task}. "
            "Run its gates, and draw from that run"
        )
    return cases
