"""The pytest plugin's entry. pytest loads it in every project, so all else waits to be used."""

import os
import sys
import time
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from voxcheck.core.errors import InputError
from voxcheck.plugin.controller import Controller
from voxcheck.plugin.flags import add_flags, chosen_options
from voxcheck.plugin.functions import fixtures
from voxcheck.plugin.state import CONTEXT, MARKER, RUN, RunState

_SUFFIXES = (".vox.yaml", ".vox.yml")
_RUN_ID = "voxcheck_run"


def pytest_addoption(parser: pytest.Parser) -> None:
    add_flags(parser)


def pytest_configure(config: pytest.Config) -> None:
    try:
        options = chosen_options(config)
    except InputError as error:
        raise pytest.UsageError(str(error)) from None
    given = getattr(config, "workerinput", None)
    run = RunState(options, given[_RUN_ID] if given else _new_run_id(), is_worker=bool(given))
    config.stash[RUN] = run
    config.addinivalue_line("markers", "vox_gate: a voxcheck gate.")
    config.addinivalue_line("markers", "vox_case: one case of a voxcheck suite.")
    config.addinivalue_line(
        "markers",
        f"{MARKER}(cases, pass_rate=None, role=None, agent_channel=None): run the test on each "
        "`case` of a case list, with a voxcheck gate on the share that pass.",
    )
    config.pluginmanager.register(fixtures, "voxcheck-fixtures")
    if config.getoption("markers", False):
        from voxcheck.core.registry import registered
        from voxcheck.plugin.collection import declare_marker

        for kind in registered("tasks"):
            declare_marker(config, kind)
    if not run.is_worker:
        config.pluginmanager.register(Controller(config, run), "voxcheck-controller")


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    node.workerinput[_RUN_ID] = node.config.stash[RUN].id


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.endswith(_SUFFIXES):
        return None
    from voxcheck.plugin.collection import SuiteFile

    return SuiteFile.from_parent(parent, path=file_path)


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(
    collector: pytest.Collector, name: str, obj: object
) -> pytest.Collector | None:
    # If that module has not been imported, nothing can be a Suite.
    suites = sys.modules.get("voxcheck.core.suite")
    if suites is None or type(obj) is not suites.Suite:
        return None
    from voxcheck.plugin.collection import SuiteObject

    return SuiteObject.from_parent(collector, name=name, suite=obj)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if mark := metafunc.definition.get_closest_marker(MARKER):
        from voxcheck.plugin.functions.hooks import VoiceTests

        VoiceTests.of(metafunc.config).parametrize(mark, metafunc)


@pytest.hookimpl(wrapper=True, tryfirst=True, specname="pytest_pycollect_makeitem")
def pytest_notice_voice_tests() -> Generator[None, Any, Any]:
    tests = yield
    if not (isinstance(tests, list) and tests and isinstance(first := tests[0], pytest.Function)):
        return tests
    uses_hypothesis = False
    if getattr(first.function, "is_hypothesis_test", False):
        from voxcheck.plugin.functions.hypothesis_settings import adapt

        uses_hypothesis = adapt(first)
    if uses_hypothesis or CONTEXT in first.fixturenames or first.get_closest_marker(MARKER):
        from voxcheck.plugin.functions.hooks import VoiceTests

        return tests + VoiceTests.of(first.config).collect(tests)
    return tests


def _new_run_id() -> str:
    """In order of time when sorted."""
    seconds, milliseconds = divmod(time.time_ns() // 10**6, 1000)
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(seconds))
    return f"{stamp}-{milliseconds:03d}{os.urandom(2).hex()}"
