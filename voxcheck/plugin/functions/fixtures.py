"""What a plain test can ask for. pytest loads this in every project, so each imports when used."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from voxcheck.plugin import _pytest_compat as compat

if TYPE_CHECKING:
    from voxcheck.assertions import Audio, CallAgent, Expect, Judges, VoiceModel
    from voxcheck.core.suite import Spec
    from voxcheck.engine.run.context import VoiceTestContext


@pytest.fixture
def vox_model() -> "Spec | None":
    """The model behind `voice_model` and `call_agent`. Override it in conftest.py."""
    return None


@pytest.fixture
def vox_caller() -> Mapping[str, Any]:
    """Who calls for `call_agent`, as a suite's `caller`. Override it in conftest.py."""
    return {}


@pytest.fixture
def vox_tasks() -> Mapping[str, Any]:
    """Each task's judge and settings, as a suite's `tasks`. Override it in conftest.py."""
    return {}


@pytest.fixture
def audio(request: pytest.FixtureRequest) -> "Audio":
    """`audio("name.wav")` loads a clip from beside the test, or from a `fixtures` folder."""
    from voxcheck.assertions import Audio

    return Audio(request.path, request.config.rootpath)


@pytest.fixture
def voice_model(
    request: pytest.FixtureRequest, _voxcheck_context: "VoiceTestContext", vox_model: "Spec | None"
) -> "VoiceModel":
    """`voice_model("Hello.")` has the model under test speak."""
    __tracebackhide__ = True
    from voxcheck.assertions import VoiceModel

    return VoiceModel(_voxcheck_context, vox_model, _origin(request, "vox_model"))


@pytest.fixture
def call_agent(
    request: pytest.FixtureRequest,
    _voxcheck_context: "VoiceTestContext",
    vox_model: "Spec | None",
    vox_caller: Mapping[str, Any],
) -> "CallAgent":
    """`call_agent([{"say": "Hello."}])` calls the agent under test, and gives the call."""
    __tracebackhide__ = True
    from voxcheck.assertions import CallAgent

    origin, callers = (_origin(request, name) for name in ("vox_model", "vox_caller"))
    return CallAgent(_voxcheck_context, vox_model, origin, vox_caller, callers)


@pytest.fixture
def judge(
    request: pytest.FixtureRequest,
    _voxcheck_context: "VoiceTestContext",
    vox_tasks: Mapping[str, Any],
) -> "Judges":
    """`judge("words")` gives a task's configured judge."""
    __tracebackhide__ = True
    return _judges(request, _voxcheck_context, vox_tasks)


@pytest.fixture
def expect(
    request: pytest.FixtureRequest,
    _voxcheck_context: "VoiceTestContext",
    vox_tasks: Mapping[str, Any],
) -> "Expect":
    """`expect(clip).says("Hello.")`, and the other assertions on audio."""
    __tracebackhide__ = True
    from voxcheck.assertions import Expect

    # Not through `judge`, a name that a project may have given to something else.
    return Expect(_judges(request, _voxcheck_context, vox_tasks))


@pytest.fixture
def _voxcheck_context(request: pytest.FixtureRequest) -> "VoiceTestContext":
    from voxcheck.plugin.functions.hooks import VoiceTests

    return VoiceTests.of(request.config).recorder(request.node).context


def _judges(
    request: pytest.FixtureRequest, context: "VoiceTestContext", tasks: Mapping[str, Any]
) -> "Judges":
    __tracebackhide__ = True
    from voxcheck.assertions import Judges

    return Judges(context, tasks, _origin(request, "vox_tasks"))


def _origin(request: pytest.FixtureRequest, name: str) -> Path:
    """The file that a fixture's paths count from: the one that overrides it, or the test's."""
    defined = compat.fixture_defs(request.node, name)
    spec = getattr(request.node, "callspec", None)
    if len(defined) < 2 or (spec and name in spec.params and not defined[-1].params):
        return request.path
    return Path(defined[-1].func.__code__.co_filename)
