"""Whether an earlier run may serve as a baseline, and which of its cases belong to a task."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from voxcheck.core.run import CaseRecord, Run, TaskRecord
from voxcheck.engine.gates.comparison import Refused
from voxcheck.modes.transcribe import TRANSCRIPT
from voxcheck.readers.runs import SavedRun

_UNCHECKED = "max_regression is unchecked: there is no baseline"
NO_BASELINE = (
    f"{_UNCHECKED}. To make one, run `pytest --vox-out=baseline` on the last release, or on this "
    "model if it is the first. Then add --vox-baseline=baseline"
)
REMEDY = "Run the last release again with this suite"
_REVISION = "_revision"
"""A task's setting that ends in this counts the changes to voxcheck's own scoring."""


def require_passed(run: Run, accepted: str | None) -> None:
    """Or a red job would turn green when it is retried against its own output."""
    # A first run cannot have had a baseline, so that alone is not held against it.
    red = [
        g
        for g in run.gates
        if g.blocks and not (g.reason.startswith(_UNCHECKED) and "; " not in g.reason)
    ]
    causes = [f"{gate.task}::{gate.gate}: {gate.reason}" for gate in red] + run.problems
    unexplained = run.verdict != "pass" and not any(gate.blocks for gate in run.gates)
    if (causes or unexplained or run.verdict == "fail") and accepted != run.id:
        raise Refused(
            f"that run did not pass ({next(iter(causes), run.verdict):.200}). Name one that did, "
            f"or to compare with it all the same, add --vox-accept-baseline={run.id}"
        )


def earlier_task(saved: SavedRun, task: TaskRecord, now: Iterable[CaseRecord]) -> TaskRecord:
    """The baseline's own record of a task, provided that the user has it measured in the same way.

    voxcheck's own scoring may have changed since; see `scoring_changed` and `method_changed`.
    """
    if saved.run.partial:
        raise Refused("it is a partial run. Use a run in which every gate ran")
    if (before := same_task(saved, task)) is None:
        raise Refused(f"it has no task {task.suite}::{task.task} with these swept settings")
    if (before.kind, before.judge) != (task.kind, task.judge):
        raise Refused(f"it was made with another judge, {before.judge}. {REMEDY}")
    if before.judge_code and task.judge_code and before.judge_code != task.judge_code:
        raise Refused(f"the code of the judge {task.judge} has changed since. {REMEDY}")
    for noun, old, new in (
        ("judge setting", before.judge_settings, task.judge_settings),
        ("setting", before.settings, task.settings),
    ):
        if changed := _changed(old, new, task.at_default):
            raise Refused(f"it was made with another {noun}: {changed}. {REMEDY}")
    old_versions, new_versions = versions(saved.cases_of(before)), versions(now)
    for label in old_versions.keys() & new_versions.keys():
        if old_versions[label] != new_versions[label]:
            was = ", ".join(sorted(old_versions[label])) or "unknown"
            raise Refused(f"it was made with another version of the judge {label}, {was}. {REMEDY}")
    return before


def scoring_changed(before: TaskRecord, now: TaskRecord) -> bool:
    return any(
        before.settings.get(k) != v for k, v in now.settings.items() if k.endswith(_REVISION)
    )


def method_changed(before: TaskRecord, now: TaskRecord) -> bool:
    return before.judge_settings.get("method") != now.judge_settings.get("method")


def same_task(saved: SavedRun, task: TaskRecord) -> TaskRecord | None:
    same = [t for t in saved.run.tasks if (t.task, t.variant) == (task.task, task.variant)]
    # By less than the whole path if need be, so that a suite file can be moved or renamed.
    named = [each for each in same if Path(each.suite).name == Path(task.suite).name]
    same = [each for each in named if each.suite == task.suite] or named or same
    return same[0] if len(same) == 1 else None


def unchanged_outputs(saved: SavedRun, task: TaskRecord, now: Sequence[CaseRecord]) -> str | None:
    """A warning if another model made the very same outputs, as one that was never loaded would."""
    before = same_task(saved, task)
    if not (before and task.model and before.model) or before.model_settings == task.model_settings:
        return None
    pairs = [(old, new) for new in now if (old := saved.case(before, new.id))]
    if not pairs or any(new.fault or _output(old) != _output(new) for old, new in pairs):
        return None
    return (
        f"{task.suite}: all outputs are identical to the baseline's, although the model or its "
        "settings differ. Check that the new checkpoint was loaded, and that its outputs are new"
    )


def versions(records: Iterable[CaseRecord]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for record in records:
        for label, served in record.judged_by.items():
            found.setdefault(label, set()).update(served)
    return found


def _output(case: CaseRecord) -> Any:
    return [(t.text, t.audio and t.audio.digest) for t in case.turns], case.tags.get(TRANSCRIPT)


def _changed(old: Mapping[str, Any], new: Mapping[str, Any], unset: Collection[str]) -> str | None:
    """The first setting that differs. One that a later release added counts only if it is set."""
    for name in sorted(old.keys() | new.keys()):
        was, now = old.get(name), new.get(name)
        if name == "method" or name.endswith(_REVISION) or (name not in old and name in unset):
            continue
        if isinstance(was, dict) and isinstance(now, dict) and "use" in was:
            if was != now:
                return _changed(was, now, ()) or name
        elif name not in old or name not in new or was != now:
            return f"{name} was {was!r:.60}" if name in old else f"{name} was not set"
    return None
