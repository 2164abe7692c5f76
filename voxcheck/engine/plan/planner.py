"""From a Suite to its Jobs. Whatever can be found wrong without opening audio is found here."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from voxcheck.core.backend import Backend
from voxcheck.core.call import PlannedCall
from voxcheck.core.case import Case
from voxcheck.core.degrading import channels_of
from voxcheck.core.errors import InputError, blamed
from voxcheck.core.gate import Gate
from voxcheck.core.mode import mode_class
from voxcheck.core.run import OfTask
from voxcheck.core.suite import Suite
from voxcheck.core.task import Task
from voxcheck.engine.gates import categories
from voxcheck.engine.gates.qualification import STALE_ANSWERS
from voxcheck.engine.gates.slices import make_checks
from voxcheck.engine.jobs import PLANTED, Job, Model
from voxcheck.engine.plan.curves import add_curves, with_channels_spelt
from voxcheck.engine.plan.qualified_by import (
    NamedTask,
    builtin_names,
    by_ratings,
    check_planted,
    check_qualification,
    find_target,
    judge_gates,
    read_scope,
)
from voxcheck.engine.plan.sharing import make_mode, mode_name, share_inputs, with_caller
from voxcheck.engine.plan.specs import Overrides, Variant, make_model, variants_of
from voxcheck.modes.speed import SPEED, STREAMING
from voxcheck.readers.cases import doubtful_columns, read_suite_cases
from voxcheck.readers.ratings import RATINGS, attach_ratings, takes_ratings
from voxcheck.readers.suites import Place

Cases = Mapping[str, Case]


@dataclass
class Plan:
    jobs: list[Job] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def plan_suite(suite: Suite, file: Path, name: str, overrides: Overrides | None = None) -> Plan:
    """Plan the suite that `file` holds, or raise an InputError with all that is wrong in it."""
    return _Planner(suite, file, name, overrides or Overrides()).plan()


def plan_judge(name: str, entry: Mapping[str, Any], file: Path, overrides: Overrides) -> Job:
    """A task entry with its judge and qualification, for cases that are not yet known."""
    return _Planner(Suite(cases=[], tasks={}), file, file.name, overrides).plan_judge(name, entry)


class _Planner:
    def __init__(self, suite: Suite, file: Path, name: str, overrides: Overrides) -> None:
        self._suite, self._file, self._name, self._overrides = suite, file, name, overrides
        self._plan = Plan()
        self._problems: list[str] = []
        self._model: tuple[Backend, int] | None = None
        self._cases: dict[str, Case] = {}
        self._entries: dict[Place, list[Variant]] = {}
        self._targets: dict[tuple[str, str], tuple[NamedTask, dict[str, Case]]] = {}

    def plan(self) -> Plan:
        tasks, place = self._suite.tasks, Place(self._file, ("tasks",))
        if not isinstance(tasks, Mapping) or not tasks:
            raise place.error("no task, so nothing would be measured. Write `tasks: {NAME: ...}`")
        self._read_model_and_cases()
        for name, entry in tasks.items():
            self._attempt(self._read_entry, name, entry, place.within(tasks, name))
        for own_place, variants in self._entries.items():
            self._attempt(self._plan_task, variants, own_place)
        if self._problems:
            raise InputError(*dict.fromkeys(self._problems))
        self._finish()
        return self._plan

    def plan_judge(self, name: str, entry: Mapping[str, Any]) -> Job:
        place = Place(self._file, (name,))
        with blamed(place):
            (variant,) = variants_of(name, entry, self._file.parent, self._overrides)
        self._qualify(job := self._job(variant, None, {}, [], place), entry, place)
        if self._problems:
            raise InputError(*self._problems)
        return job

    def _attempt(self, step: Callable[..., None], *arguments: Any) -> None:
        try:
            step(*arguments)
        except InputError as error:
            self._problems += error.problems

    def _read_model_and_cases(self) -> None:
        suite, given, folder = self._suite, self._overrides.model, self._file.parent
        if given is not None:
            self._model = self._overrides.make("--vox-model", partial(make_model, given), folder)
        elif suite.model is not None:
            with blamed(Place(self._file, ("model",))):
                self._model = make_model(suite.model, folder)
        with blamed(Place(self._file, ("mode",))):
            self._suite = suite = replace(suite, mode=with_caller(suite.mode, suite.caller))
            if self._model is None and suite.mode is not None:
                raise InputError("it says how a model is run, and there is none. Name a `model`")
            if self._model and not mode_class(mode_name(suite.mode, self._model[0])).makes_audio:
                suite = replace(suite, model=None)  # a corpus then keeps its recordings
        self._cases = read_suite_cases(suite, self._file)

    def _read_entry(self, name: str, entry: Any, place: Place) -> None:
        entry = _mapping(entry, place, "{judge: ..., gates: ...}")
        with blamed(place):
            self._entries[place] = variants_of(name, entry, self._file.parent, self._overrides)

    def _plan_task(self, variants: list[Variant], place: Place) -> None:
        entry = variants[0].entry
        gates = self._gates(entry, place)
        gated = [gate.metric or name for name, (gate, _) in gates.items()]
        jobs = [self._rated_job(variant, gated, place) for variant in variants]
        for gate_name, (gate, gate_place) in gates.items():
            self._attempt(_add_gate, gate_name, gate, gate_place, jobs)
        self._attempt(add_curves, jobs)
        for job in jobs:
            with blamed(place):
                job.judging.judge.check(job.cases, job.judging.task)
            job.with_judge(job.judging.judge)
            self._qualify(job, entry, place)
        self._plan.jobs += jobs

    def _rated_job(self, variant: Variant, gated: list[str], place: Place) -> Job:
        of = OfTask(suite=self._name, task=variant.name, variant=dict(variant.labels))
        rated = self._rated(self._cases, variant.task, of, self._suite, variant.entry, place)
        job = self._model_job(variant, rated, gated, place)
        if job.model and rated is not self._cases:
            # Ratings would change the model's cache key, and so the audio that they describe.
            unrated = self._model_job(variant, self._cases, gated, place).cases
            job.inputs = {case.id: case for case in unrated} | job.inputs
        return job

    def _model_job(self, variant: Variant, cases: Cases, gated: list[str], place: Place) -> Job:
        """--vox-model leaves a suite of recordings alone, so it can be given to a whole project."""
        if self._model is None:
            return self._job(variant, None, cases, gated, place)
        (backend, repeats), task = self._model, variant.task
        tasks = [variants[0].task for variants in self._entries.values()]
        with blamed(place):
            mode = make_mode(self._suite.mode, backend, task, tasks, self._file.parent)
        model = Model(backend, mode, repeats)
        if self._suite.model is not None or self._suite.mode is not None:
            return self._job(variant, model, cases, gated, place)
        on_judge = any(metric.tries_judge for metric in task.metrics() if metric.name in gated)
        # Any recording could be replied to, so only a task that asks for a reply gets one.
        asked = model.mode.name != "reply" or any("use" in t.mode_settings(backend) for t in tasks)
        if asked and not on_judge:
            with suppress(InputError):
                return self._job(variant, model, cases, gated, place)
        return self._job(variant, None, cases, gated, place)

    def _job(
        self, variant: Variant, model: Model | None, cases: Cases, gated: list[str], place: Place
    ) -> Job:
        with blamed(place):
            task = variant.task.for_suite(model.mode if model else None, gated)
        cases = _each(cases, model.mode.prepare) if model else cases
        prepared = _prepared(cases, task)
        with blamed(place):
            if model:
                task.check_model(model.backend, prepared)
            judging = variant.judging(task, self._file.parent, self._overrides)
        if model:
            self._overrides.used.add("--vox-model")
        if model and not judging.judge.listens:
            self._plan.warnings.append(f"{self._name}::{variant.name}: {STALE_ANSWERS}")
        return Job(
            suite=self._name,
            name=variant.name,
            variant=variant.labels,
            judging=judging,
            model=model,
            cases=prepared,
            inputs={c.id: c for c in cases.values() if isinstance(c.call, PlannedCall)},
        )

    def _rated(
        self,
        cases: Cases,
        task: Task,
        of: OfTask,
        suite: Suite,
        entry: Mapping[str, Any],
        place: Place,
    ) -> Cases:
        """The cases with the ratings that the task's entry names, or else its suite."""
        own = entry.get(RATINGS) is not None
        source = entry[RATINGS] if own else suite.ratings
        place = place.within(entry, RATINGS) if own else Place(place.file, (RATINGS,))
        if own and not takes_ratings(task):
            raise place.error("this task takes no ratings. Remove them")
        if source is None or not takes_ratings(task):
            return cases
        with blamed(place):
            rated, warnings = attach_ratings(cases, source, place.file.parent, task, of)
        if own and rated is cases:
            raise place.error("none of these ratings is of this task. Rate it with `voxcheck rate`")
        self._plan.warnings += warnings
        return rated

    def _gates(self, entry: Mapping[str, Any], place: Place) -> dict[str, tuple[Gate, Place]]:
        place = place.within(entry, "gates")
        written = _mapping(entry.get("gates"), place, "{METRIC: {min: ...}}")
        gates = {}
        for name, gate in written.items():
            try:
                gates[name] = Gate.parse({} if gate is None else gate), place.within(written, name)
            except InputError as error:
                self._problems += error.at(str(place.within(written, name))).problems
        return gates

    def _qualify(self, job: Job, entry: Mapping[str, Any], place: Place) -> None:
        source, excuse = entry.get("qualified_by"), entry.get("unqualified")
        if excuse is not None:
            if source is not None or not isinstance(excuse, str) or not excuse.strip():
                raise place.within(entry, "unqualified").error(
                    "give the reason as text, and only where there is no qualified_by"
                )
            job.unqualified = excuse
        elif source is None:
            source = job.judging.task.default_qualification()
        with blamed(place.within(entry, "scope")):
            job.scope = read_scope(entry.get("scope"))
        if source is not None:
            with blamed(place.within(entry, "qualified_by")):
                job.qualified_by = str(source)
                if source == PLANTED:
                    check_planted(replace(job).tried)  # a copy, since the job is not finished
                    if job.judging.kind in builtin_names():
                        with suppress(InputError):  # this judge may not take such cases
                            job.qualification = self._by_suite(job, f"builtin:{job.judging.kind}")
                    return
                own = source == RATINGS
                job.qualification = (
                    by_ratings(job, job.scope) if own else self._by_suite(job, str(source))
                )
                check_qualification(job, job.qualification)

    def _by_suite(self, job: Job, source: str) -> Job:
        judging = job.judging.tried
        if (source, judging.kind) not in self._targets:
            target = find_target(source, judging.kind, self._file.parent)
            self._targets[source, judging.kind] = (
                target,
                read_suite_cases(target.suite, target.file),
            )
        target, cases = self._targets[source, judging.kind]
        of = OfTask(suite=target.file.name, task=target.name, variant={})
        rated = self._rated(cases, judging.task, of, target.suite, target.entry, target.place)
        made = replace(
            job,
            suite=source.partition("::")[0],
            name=target.name,
            variant={},
            judging=judging,
            model=None,
            cases=_prepared(rated, judging.task),
            checks=[],
            qualified_by=PLANTED if target.entry.get("qualified_by") == PLANTED else None,
            qualification=None,
            scope=read_scope(target.entry.get("scope")),
            qualifies=job.node("judge", judging.label),
        )
        with blamed(target.place):
            judging.judge.check(made.cases, judging.task)
        for name, (gate, place) in judge_gates(target, self._gates(target.entry, target.place)):
            _add_gate(name, gate, place, [made])
        return categories.split(made, categories.named(job.scope))

    def _finish(self) -> None:
        jobs = self._plan.jobs
        gated = {check.metric.name for job in jobs for check in job.checks}
        # In every task, so that all of them judge the same audio.
        for job in jobs:
            job.timed = any(metric.name in gated for metric in SPEED)
            if job.model and job.model.mode.stream is None and gated & set(STREAMING):
                streaming = job.model.mode.model_copy(update={"stream": True})
                job.model = replace(job.model, mode=streaming)
        share_inputs(jobs)
        own = {c for job in jobs for c in (*job.judging.task.labels, *job.judging.task.columns)}
        doubts = doubtful_columns(self._cases.values(), own)
        self._plan.warnings += [f"{self._name}: {doubt}" for doubt in doubts]


def _mapping(value: Any, place: Place, form: str) -> Mapping[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise place.error(f"expected {form}, not {value!r:.60}")
    return value or {}


def _add_gate(name: str, gate: Gate, place: Place, jobs: list[Job]) -> None:
    with blamed(place):
        gate = with_channels_spelt(gate, jobs[0].variant)
        for job, check in make_checks(name, gate, jobs).items():
            job.checks.append(check)


def _prepared(cases: Cases, task: Task) -> tuple[Case, ...]:
    def prepare(case: Case) -> Case:
        channels_of(case, {})
        return task.prepare(case)

    return tuple(_each(cases, prepare).values())


def _each(cases: Cases, change: Callable[[Case], Case]) -> Cases:
    changed, problems = {}, list[str]()
    for place, case in cases.items():
        try:
            changed[place] = change(case)
        except InputError as error:
            problems += error.at(place).problems
    if problems:
        raise InputError(*problems)
    return changed
