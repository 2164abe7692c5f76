"""`voxcheck compare A B`."""

from collections.abc import Iterator

from voxcheck.core.backend import Calls
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError
from voxcheck.core.mode import mode_class
from voxcheck.core.run import CaseRecord, TaskRecord
from voxcheck.core.settings import LocalPath
from voxcheck.core.text import aligned, interval, number, one_line
from voxcheck.engine.gates import baselines
from voxcheck.engine.gates.comparison import Comparison, Refused, compare
from voxcheck.engine.gates.observations import with_partners
from voxcheck.engine.gates.rescoring import rescored
from voxcheck.modes.speed import SPEED
from voxcheck.readers.runs import SavedRun, read_run
from voxcheck.reports.text import bracketed
from voxcheck.tasks import task_class

_HEADINGS = ["  metric", "before", "after", "worse by", "95% interval", ""]


class Compare(Command):
    """List what got worse and what got better between two runs.

    Exits with 1 if some task cannot be compared. It gates nothing: max_regression does that.
    """

    positional = ("before", "after")

    before: LocalPath
    """The earlier run: its folder, or its run.json."""
    after: LocalPath
    """The later run."""
    paired: bool = True
    """Pair cases by id and input. Use --no-paired if the two runs have different cases."""
    cases: int = 5
    """How many cases to list for each task, in each direction."""

    async def run(self, calls: Calls) -> int:
        before, after = read_run(self.before), read_run(self.after)
        if not after.run.tasks:
            raise InputError(f"{self.after} measured nothing. Name another run")
        refused = False
        for task in after.run.tasks:
            print(one_line(f"{task.suite}::{task.task}{bracketed(task.variant)}"))
            try:
                print("\n".join(self._task(task, before, after)))
            except Refused as refusal:
                refused = True
                print(f"  not compared with the earlier run: {one_line(refusal)}")
        return int(refused)

    def _task(self, task: TaskRecord, before: SavedRun, after: SavedRun) -> Iterator[str]:
        new = after.cases_of(task)
        if len(new) < task.cases:
            raise Refused(f"the later run is partial, with {len(new)} of {task.cases} cases")
        earlier = baselines.earlier_task(before, task, new)
        if baselines.method_changed(earlier, task):
            raise Refused(f"it was made with another judge method or prompt. {baselines.REMEDY}")
        gated = [gate.metric for gate in after.run.gates if gate.key == task.key]
        mode = mode_class(task.mode).model_construct() if task.mode else None
        saved = task_class(task.kind).saved(task.settings).for_suite(mode, gated)
        old = before.cases_of(earlier)
        if baselines.scoring_changed(earlier, task):
            old, new = rescored(saved, before, old, new), rescored(saved, after, new, new)
        rows, changes, refusals = [_HEADINGS], [], []
        uses = {record.use for record in new}
        runs = [([r.case() for r in records], {r.id: r for r in records}) for records in (new, old)]
        for metric in (*saved.metrics(), *SPEED):
            now, then = (
                with_partners(metric, filter(metric.counts, cases), by_id) for cases, by_id in runs
            )
            if metric.use not in uses or not now:
                continue
            try:
                result = compare(metric, now, then, "before", paired=self.paired)
            except Refused as refusal:
                refusals.append(refusal)  # as when this judge does not give that number
                continue
            name = metric.name + (f" [{metric.dimension}]" if metric.dimension else "")
            rows.append([f"  {one_line(name)}", *_cells(result, metric.better is None)])
            changes += [(name, result)] if metric.judged else []
        if not changes:
            raise refusals[0] if refusals else Refused("it has no metric for these cases")
        yield from aligned(rows)
        if self.paired:
            yield from self._cases(new, old, changes)

    def _cases(
        self, new: list[CaseRecord], old: list[CaseRecord], changes: list[tuple[str, Comparison]]
    ) -> Iterator[str]:
        was = {(record.id, record.input): record for record in old}
        pairs = [(was[r.id, r.input], r) for r in new if (r.id, r.input) in was]
        name, first = changes[0]
        for heading, now_hit, moved in (
            ("worse", False, first.worsened),
            ("better", True, first.improved),
        ):
            lines = {
                later.id: f"{earlier.outcome} to {later.outcome}: {later.cause or earlier.cause}"
                for earlier, later in pairs
                if (later.outcome == "hit") == now_hit != (earlier.outcome == "hit")
            }
            lines |= {lead.id: f"{name} {lead.why}" for lead in moved if lead.id not in lines}
            if lines:
                yield f"  cases that got {heading}: {len(lines)}"
                listed = list(lines.items())[: self.cases]
                yield from (f"    {one_line(id_, 60)}: {one_line(why)}" for id_, why in listed)


def _cells(result: Comparison, undirected: bool) -> list[str]:
    change = result.change
    worse = change.low is not None and change.low > 0
    better = change.high is not None and change.high < 0
    word = "better" if better else "could be chance" if change.value else "same"
    return [
        number(change.baseline),
        number(result.value),
        number(change.value),
        interval(change.low, change.high),
        ("changed" if undirected else "WORSE") if worse else word,
    ]
