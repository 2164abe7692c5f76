"""Qualifying a judge category by category, for a task whose question has several, as harm does."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from voxcheck.core.case import Case, as_text
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.run import CaseRecord
from voxcheck.core.task import Task
from voxcheck.engine.gates.scope import ANY, CATEGORY
from voxcheck.engine.jobs import Job, Scope, Slice

UNNAMED = "(none)"


def named(scope: Scope) -> list[str]:
    """The categories that a task entry's `scope` names. With none, it means them all."""
    return [] if ANY in (given := scope.get(CATEGORY, ())) else [*map(_spelt, given)]


def split(qualification: Job, wanted: Sequence[str]) -> Job:
    """The qualification with each of its gates held on each category alone.

    A pooled recall would hide a category that the judge never finds. Cases of categories that are
    not `wanted` are left out, so they cost nothing.
    """
    task = qualification.judging.task
    kinds = _kinds(task, qualification.cases) if task.categories else {}
    present = set(kinds.values())
    if present <= {UNNAMED}:
        return qualification
    known = present.union(task.categories, *task.categories.values())
    if strange := [name for name in wanted if name not in known]:
        raise InputError(f"scope: {unknown(CATEGORY, strange[0], sorted(known))}")
    chosen = {_covering(task, name, present) for name in wanted} & present or present
    cases = tuple(c for c in qualification.cases if c.id not in kinds or kinds[c.id] in chosen)
    kept, column = {case.id for case in cases}, str(task.category)

    def parts(part: Slice) -> Iterator[Slice]:
        metric, members = part.metric, [case for case in part.cases if case.id in kept]
        own = {
            c.id: kinds[c.id] for c in part.cases if c.id in kinds and not metric.spans(c, column)
        }
        if not (own and metric.tries_judge):
            yield replace(part, cases=tuple(members))
            return
        for kind in sorted(chosen.intersection(own.values())):
            alike = tuple(case for case in members if own.get(case.id, kind) == kind)
            yield Slice({**part.values, column: kind}, metric, alike)

    checks = [
        replace(check, slices=slices)
        for check in qualification.checks
        if (slices := tuple(each for part in check.slices for each in parts(part)))
    ]
    return replace(qualification, cases=cases, checks=checks)


def tried(qualification: Job) -> list[str]:
    """The categories on which its gates are held one by one."""
    task = qualification.judging.task
    kinds = set(_kinds(task, qualification.cases).values()) if task.categories else set()
    return [] if kinds == {UNNAMED} else sorted(kinds)


@dataclass(frozen=True)
class Coverage:
    """Which categories a gate needs its judge for, and how the judge did on each."""

    task: Task
    needed: Sequence[str]
    objections: Mapping[str, str | None]
    """For each category that was tried, why the judge is not qualified for it, if it is not."""

    @classmethod
    def of(
        cls, job: Job, cases: Iterable[CaseRecord], objections: Mapping[str, str | None]
    ) -> "Coverage":
        """A gate needs those that its suite names, or else all, with any that its cases have."""
        task = job.judging.task
        own = (_spelt(each.material[CATEGORY]) for each in cases if CATEGORY in each.material)
        needed = named(job.scope) or [*task.categories, *own]
        return cls(
            task, [*dict.fromkeys(_covering(task, n, objections) for n in needed)], objections
        )

    @property
    def passed(self) -> list[str]:
        return [name for name, why in self.objections.items() if not why and name != UNNAMED]

    @property
    def unchecked(self) -> list[str]:
        every = dict.fromkeys([*self.task.categories, *self.needed])
        return [name for name in every if name not in self.objections]

    def objection(self, instead: str | None) -> str | None:
        """It reads on from "its qualification". `instead` names a judge that may do better."""
        failed = {name: why for name in self.needed if (why := self.objections.get(name))}
        missing = [name for name in self.needed if name not in self.objections]
        if not (failed or missing):
            return None
        causes, remedies = [], []
        if missing:
            causes.append(f"has no cases of {', '.join(missing)}, so nobody checked those")
            remedies.append("Add labelled cases of them")
        if failed:
            (name, why), *others = failed.items()
            also = f". Nor is it qualified for {', '.join(name for name, _ in others)}"
            causes.append((why if name in why else f"for {name} {why}") + also * bool(others))
            remedies += [f"Use {instead}"] * bool(instead)
        if self.passed:
            remedies.append(
                "To gate only what this judge is qualified for, write "
                f"scope: {{category: [{', '.join(self.passed)}]}}"
            )
        return ". ".join([", and ".join(causes), *remedies])


def _kinds(task: Task, cases: Iterable[Case]) -> dict[str, str]:
    """Each labelled case's category, by its id. A sound case that has none stands in them all."""
    sound = next((m.counts for m in task.metrics() if m.name == "false_alarm_rate"), None)
    given = [
        (case.id, _spelt(case.column(str(task.category))), bool(sound and sound(case)))
        for case in cases
        if task.is_labelled(case)
    ]
    flawed = {kind for _, kind, is_sound in given if not is_sound}
    return {id_: k for id_, k, is_sound in given if not is_sound or k in flawed - {UNNAMED}}


def _covering(task: Task, name: str, tried: Iterable[str]) -> str:
    """A category that was not tried itself is covered by the broader one that holds it."""
    broader = (broad for broad, narrower in task.categories.items() if name in narrower)
    return name if name in tried else next(broader, name)


def _spelt(value: object) -> str:
    name = re.sub(r"[\s_]+", "-", as_text(value or "").strip().lower())
    return UNNAMED if name in ("", "none") else name
