"""Giving `fixture:NAME` back ends what their fixtures return."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from voxcheck.backends.fixture import Fixture
from voxcheck.core.backend import backends_in
from voxcheck.core.errors import InputError, unknown
from voxcheck.engine.jobs import Job, Model
from voxcheck.engine.plan.sharing import make_mode
from voxcheck.engine.plan.specs import make_model
from voxcheck.engine.requests.causes import explain
from voxcheck.plugin import _pytest_compat as compat
from voxcheck.tasks import make_judge


def waiting(job: Job) -> list[Fixture]:
    """The job's back ends whose fixtures have not been set up."""
    return _waiting([job.judging.judge, job.model and job.model.backend])


def find_fixture(backend: Fixture, node: compat.Node) -> pytest.FixtureDef[Any]:
    if not (defined := compat.fixture_defs(node, backend.name)):
        known = (each.argname for each in compat.visible_fixtures(node) if _lasts(each))
        raise InputError(f"{backend.label}: {unknown('fixture', backend.name, known)}")
    if not _lasts(defined[-1]):
        raise InputError(
            f"{backend.label}: cases are measured ahead of their tests, so the fixture must last. "
            'Give it scope="session" and no params'
        )
    return defined[-1]


class FixtureResolver:
    """Sets fixtures up through a test that is running. One returns a function, or else a spec."""

    def __init__(self, item: pytest.Function, stop: Callable[[], None]) -> None:
        self._item = item
        self._stop = stop

    def model(self, model: Model) -> Model:
        if (found := self._spec(model.backend)) is not None:
            try:
                backend, repeats = make_model(
                    {"repeats": model.repeats, **found[0]}, found[1].parent
                )
                return self.model(Model(backend, model.mode, repeats))
            except InputError as error:
                _withhold(model.backend, error, found[1])
        self._functions([model.backend])
        return model

    def job(self, job: Job) -> None:
        """With the variants that its gates compare it with."""
        for each in (job, *(check.against for check in job.checks if check.against)):
            self._variant(each)

    def _variant(self, job: Job) -> None:
        task = job.judging.task
        if job.model and _waiting([job.model.backend]):
            job.model = model = self.model(job.model)
            if not model.mode.suits(model.backend) and "use" in task.mode_settings(model.backend):
                job.model = replace(model, mode=make_mode(None, model.backend, task, ()))
        backend = getattr(job.judging.judge, "backend", None)
        if (found := self._spec(backend)) is not None:
            try:
                judge = make_judge(task, found[0], found[1].parent)
                judge.check(job.cases, task)
                job.with_judge(judge)
            except InputError as error:
                _withhold(backend, error, found[1])
        self._functions([job.judging.judge])

    def _spec(self, backend: Any) -> tuple[dict[str, Any], Path] | None:
        """What the fixture names, under the settings that the suite gave it."""
        if not (isinstance(backend, Fixture) and backend.waiting):
            return None
        value, file = self._value(backend)
        if not isinstance(value, str | Mapping):
            return None
        own = {name: each for name, each in backend if name in backend.model_fields_set - {"name"}}
        return {**({"use": value} if isinstance(value, str) else value), **own}, file

    def _functions(self, settings: Iterable[object]) -> None:
        for backend in _waiting(settings):
            value, file = self._value(backend)
            if callable(value):
                backend.supply(value, file)
            elif backend.waiting:
                what = "nothing" if value is None else f"a {type(value).__name__}"
                backend.withhold(f"the fixture returned {what}. Return a function or a spec", file)

    def _value(self, backend: Fixture) -> tuple[Any, Path]:
        file = Path(find_fixture(backend, self._item).func.__code__.co_filename)
        try:
            value = compat.fixture_value(self._item, backend.name)
        except Exception as error:
            # As when a model cannot load: nothing is measured, and the gates say why.
            _withhold(backend, error, file)
            return None, file
        # Finalizers run last first, so no request is on its way when the fixture is torn down.
        self._item.session.addfinalizer(self._stop)
        return value, file


def _withhold(backend: Any, error: Exception, file: Path) -> None:
    backend.withhold(f"the fixture failed: {explain(error)}", file)


def _waiting(settings: Iterable[object]) -> list[Fixture]:
    return [each for each in backends_in(settings) if isinstance(each, Fixture) and each.waiting]


def _lasts(fixture: pytest.FixtureDef[Any]) -> bool:
    return fixture.scope == "session" and not fixture.params
