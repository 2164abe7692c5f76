"""A task's judge in a test's hands."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from voxcheck.assertions import invariance
from voxcheck.assertions.errors import Missed, ModelFailed, NotMeasured, plainly
from voxcheck.assertions.subjects import Subject, as_case, script_of, with_script
from voxcheck.core.case import Case
from voxcheck.core.errors import InputError
from voxcheck.core.score import Score
from voxcheck.core.text import one_line
from voxcheck.engine.run.context import VoiceTestContext
from voxcheck.engine.run.runner import Judged
from voxcheck.engine.store.encoding import described, readable

__tracebackhide__ = True


class Judges:
    """The `judge` fixture."""

    def __init__(self, context: VoiceTestContext, entries: Mapping[str, Any], origin: Path) -> None:
        if not isinstance(entries, Mapping) or not all(
            isinstance(entry, Mapping | None) for entry in entries.values()
        ):
            raise InputError('vox_tasks: return it as a suite has it: {"words": {"judge": ...}}')
        self.context = context
        self._entries = entries
        self._origin = origin

    def __call__(self, task: str, /, **changes: Any) -> "TaskJudge":
        """The judge of a task as `vox_tasks` has it. `changes` are keys of a task's entry."""
        entry = dict(self._entries.get(task) or {})
        if changes.keys() & {"qualified_by", "unqualified"}:
            entry |= {"qualified_by": None, "unqualified": None}
        return TaskJudge(self.context, task, entry | changes, self._origin)

    def __repr__(self) -> str:
        return "judge"


class TaskJudge:
    """Each method takes the audio, and then a case's columns such as `text` or `reference`."""

    def __init__(
        self, context: VoiceTestContext, name: str, entry: Mapping[str, Any], origin: Path
    ) -> None:
        self._context, self._name, self._entry, self._origin = context, name, entry, origin
        self._job = plainly(context.job, name, entry, origin)

    def answer(self, subject: Subject, **columns: Any) -> Any:
        """What the judge said, such as a transcript, whether or not the audio is good."""
        return self._about(case := self._case(subject, columns))._kept(case).take.answer

    def score(self, subject: Subject, **columns: Any) -> Score:
        """The task's `values`, `marks` and `evidence`, whether or not the audio is good."""
        return self._kept(self._case(subject, columns)).take.score

    def check(self, subject: Subject, **columns: Any) -> Score:
        """Assert that the audio is no miss, by the task's own rule."""
        return self.assertion(self._case(subject, columns), f"{self._name} found a miss")

    def ignores_gain(
        self,
        subject: Subject,
        decibels: Sequence[float] = (-12, -6, 3),
        *,
        tolerance: float = 0.05,
        **columns: Any,
    ) -> None:
        """Assert that the answer is the same at other levels, as far as they do not clip."""
        case = self._case(subject, columns)
        self._stays(case, lambda first: invariance.gains(first, decibels), tolerance)

    def ignores_container(
        self,
        subject: Subject,
        containers: Sequence[str] = tuple(invariance.CONTAINERS),
        *,
        tolerance: float = 0.05,
        **columns: Any,
    ) -> None:
        """Assert that the answer is the same from a file of each of these kinds."""
        case, folder = self._case(subject, columns), self._context.runner.config.scratch
        self._stays(case, lambda first: invariance.files(first, containers, folder), tolerance)

    def ignores_candidate_order(self, subject: Subject, **columns: Any) -> None:
        """Assert that `candidates` are ranked the same in whichever order they are offered."""
        case = self._case(subject, columns)
        invariance.require_candidates(case)
        self._with(shuffle=False)._stays(invariance.unnamed(case), invariance.orders, 0)

    def assertion(
        self, case: Case, claim: str, narrow: Callable[[Score], Score] | None = None
    ) -> Score:
        """Raise `Missed`, starting with `claim`, if the score has a miss after `narrow`."""
        judged = self._kept(case, narrow)
        if (miss := judged.take.score.model_miss) is not None:
            raise Missed("\n".join([one_line(f"{claim}: {miss}", 700), *self._evidence(judged)]))
        return judged.take.score

    def _stays(self, case: Case, others: invariance.Others, tolerance: float) -> None:
        if not self._job.judging.judge.listens:
            raise InputError("recorded answers cannot change. Choose a judge that listens")
        if (judge := self._about(case)) is not self:
            # A transcript may be spelled otherwise, so the first stands in for the script.
            case = with_script(case, judge._measured(case, trusted=False).take.answer)
        first = self._measured(case, trusted=False)
        for other in others(first.take.case):
            again = self._measured(other.case, trusted=False)
            if change := invariance.difference(first.take, again.take, other, tolerance):
                miss = f"the answer of {self!r} changes {other.how}: {change}"
                self._keep_about_judge(first, None)
                self._keep_about_judge(again, miss)
                answers = (f"{w}: {_brief(each)}" for w, each in (("was", first), ("now", again)))
                raise Missed("\n".join([one_line(miss, 700), *answers]))
        self._keep_about_judge(first, None)

    def _keep_about_judge(self, judged: Judged, miss: str | None) -> None:
        score = replace(judged.take.score, model_miss=miss)
        self._context.keep(
            replace(judged, take=replace(judged.take, score=score), about_judge=True)
        )

    def _kept(self, case: Case, narrow: Callable[[Score], Score] | None = None) -> Judged:
        judged = self._measured(case, trusted=True, narrow=narrow)
        self._context.keep(judged)
        return judged

    def _measured(
        self, case: Case, *, trusted: bool, narrow: Callable[[Score], Score] | None = None
    ) -> Judged:
        """Raises unless there is a score to go by."""
        judging = self._job.judging
        settings = judging.task.model_dump(exclude_defaults=True)
        variant = {"judge": judging.label, **described(settings)}
        judged = plainly(self._context.judge, self._job, case, variant, trusted=trusted)
        score = judged.take.score
        if narrow and not score.fault:
            score = narrow(score)
        judged = replace(judged, take=replace(judged.take, score=score))
        if score.fault is None:
            return judged
        self._context.keep(judged)
        raise (ModelFailed if score.fault == "model" else NotMeasured)(one_line(score.cause, 700))

    def _about(self, case: Case) -> "TaskJudge":
        """Words can be written down without a script, though not compared."""
        needs_script = getattr(self._job.judging.task, "scripted", False)
        return self._with(scripted=False) if needs_script and not script_of(case) else self

    def _with(self, **settings: Any) -> "TaskJudge":
        return TaskJudge(self._context, self._name, {**self._entry, **settings}, self._origin)

    def _case(self, subject: Subject, columns: Mapping[str, Any]) -> Case:
        return as_case(subject, columns, self._context.file)

    def _evidence(self, judged: Judged) -> list[str]:
        take = judged.take
        heard = take.score.evidence.get("transcript")
        script = script_of(take.case) if heard else None
        lines = [f"expected: {one_line(' / '.join(script))}"] if script else []
        lines.append(
            f"heard:    {one_line(' / '.join(heard))}" if heard else f"answer:   {_brief(judged)}"
        )
        return [*lines, "judge:    " + one_line(f"{self!r} ({judged.status})")]

    def __repr__(self) -> str:
        return self._job.judging.label


def _brief(judged: Judged) -> str:
    return one_line(json.dumps(readable(judged.take.answer), ensure_ascii=False))
