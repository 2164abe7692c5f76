"""The engine for a test that is ordinary code: one case at a time, as the test comes to it."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from pathlib import Path
from typing import Any

from voxcheck.core.case import Case
from voxcheck.core.degrading import DEGRADE, channels_of
from voxcheck.core.errors import InputError
from voxcheck.core.mode import Mode
from voxcheck.engine.jobs import Job, Model
from voxcheck.engine.plan.planner import plan_judge
from voxcheck.engine.plan.specs import Overrides, make_model
from voxcheck.engine.run.runner import Judged, Runner
from voxcheck.engine.store.computed import is_global
from voxcheck.modes.speak import SpeakMode

_FOR_SUITES = ("gates", "sweep", "ratings")


@dataclass
class SpecCache:
    """The models and judges that a process has made, so that each loads and qualifies once."""

    overrides: Overrides
    _made: list[tuple[object, Any]] = field(default_factory=list)

    def get(self, stated: object, make: Callable[[], Any]) -> Any:
        # A list, since settings need not be hashable.
        for known, made in self._made:
            if known == stated:
                return made
        self._made.append((stated, made := make()))
        return made

    def named(self, spec: Any) -> Any:
        """The spec, with any function in it under a name that means the same to every worker.

        Suites number their functions as they are collected. Tests meet theirs in any pending.
        """
        if isinstance(spec, Mapping) and "use" in spec:
            return {**spec, "use": self.named(spec["use"])}
        return self.get(spec, lambda: _renamed(spec)) if callable(spec) else spec


@dataclass(kw_only=True)
class VoiceTestContext:
    """One for each test."""

    runner: Runner
    specs: SpecCache
    file: Path
    suite: str
    """The file's name in the run."""
    resolve_model: Callable[[Model], Model]
    resolve_job: Callable[[Job], None]
    """These two set up the fixtures that `fixture:` specs name."""
    keep: Callable[[Judged], None]
    """Puts a case into the run."""
    spoken: Case | None = None
    """What the model made last."""

    def model(self, spec: Any, origin: Path, mode: Mode | None = None) -> Model:
        """The model of the command line, or else this one. Its paths count from `origin`."""
        overrides, folder = self.specs.overrides, origin.parent
        if spec is None and overrides.model is None:
            raise InputError(
                "no model is named. Return one from a vox_model fixture in conftest.py, "
                "or give --vox-model"
            )

        def make() -> Model:
            if overrides.model is None:
                return Model(make_model(self.specs.named(spec), folder)[0], SpeakMode())
            overrides.used.add("--vox-model")
            made = overrides.make("--vox-model", partial(make_model, overrides.model), folder)
            return Model(made[0], SpeakMode())

        model = self.resolve_model(self.specs.get(("model", spec, folder), make))
        return replace(model, mode=mode or model.mode)

    def job(self, name: str, entry: Mapping[str, Any], origin: Path) -> Job:
        """A task entry as a job with no cases yet. Its paths count from `origin`."""
        if strange := [key for key in entry if key in _FOR_SUITES]:
            raise InputError(f"{name}: only a suite takes {strange[0]!r}. Remove it")
        if entry.get("judge") is not None:
            entry = {**entry, "judge": self.specs.named(entry["judge"])}
        job: Job = self.specs.get(
            (name, entry, origin.parent),
            lambda: plan_judge(name, entry, origin, self.specs.overrides),
        )
        self.resolve_job(job)
        return job

    def produce(self, model: Model, case: Case) -> Case:
        """Raises `Crash` if the model made nothing, and `Unscored` if it could not be asked."""
        case = model.mode.prepare(case)
        model.mode.check(model.backend, [case])
        if model.mode.degrades_input:
            case = reduce(model.mode.degrade, channels_of(case, {}), case)
            case = case.without([DEGRADE])
        self.spoken = self.runner.produce(model, case)
        return self.spoken

    def judge(self, job: Job, case: Case, variant: Mapping[str, Any], *, trusted: bool) -> Judged:
        """Labels are set aside."""
        task = job.judging.task
        channels_of(case, {})
        case = task.prepare(case.without(task.labels))
        job.judging.judge.check([case], task)
        job = replace(job, suite=self.suite, variant=variant, cases=(case,))
        judged = self.runner.judge(job, case, trusted=trusted, of_model=self.spoken is not None)
        return self.runner.wait(judged, job)


def _renamed(function: Callable[..., Any]) -> Callable[..., Any]:
    name = getattr(function, "__qualname__", type(function).__qualname__)
    place = function.__code__.co_filename if is_global(function) else os.urandom(6).hex()
    renamed = partial(function)
    vars(renamed).update(
        __module__=getattr(function, "__module__", None),
        __name__=getattr(function, "__name__", name),
        __qualname__=f"{name}@{place}",
    )
    return renamed
