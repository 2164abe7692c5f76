"""The pytest plugin's entry. pytest loads it in every project, so all else waits to be used."""

import os
import re
import sys
import time
from argparse import Namespace
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from voxcheck.core.errors import InputError
from voxcheck.plugin.controller import Controller
from voxcheck.plugin.flags import add_flags, chosen_options
from voxcheck.plugin.functions import fixtures
from voxcheck.plugin.state import CONTEXT, MARKER, RUN, SUFFIXES, RunState
from voxcheck.plugin.unfinished import Unfinished

_RUN = "voxcheck_run"
_NEARLY_A_SUITE = re.compile(r"\.(ya?ml|vox)\b", re.I)
_RUNS_NO_TEST = [
    "help",
    "version",
    "markers",
    "collectonly",
    "showfixtures",
    "show_fixtures_per_test",
    "cacheshow",
]


def pytest_addoption(parser: pytest.Parser) -> None:
    add_flags(parser)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Generator[None]:
    """The run starts here, since a conftest can be what ends it."""
    state = None
    with suppress(InputError):  # which is reported once pytest can print it
        state = _start(early_config, early_config.known_args_namespace)
    try:
        yield
    except SystemExit as error:
        if state and state.options.release:
            raise pytest.UsageError(f"a conftest called sys.exit({error.code!r})") from None
        raise


def _start(config: pytest.Config, flags: Namespace) -> RunState:
    options, id_ = chosen_options(config, flags), _new_run_id()
    unfinished = Unfinished(options.out, id_, release=options.release)
    state = config.stash[RUN] = RunState(options, id_, False, unfinished, [])
    if not _runs_no_test(flags) and not options.audit:
        unfinished.mark_if_finished()
        if options.release:
            from voxcheck.plugin.exits import forbid_clean_exit

            forbid_clean_exit(config)
    return state


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> Generator[None, int, int]:
    """The last word on a release, whatever `pytest.exit` or another plugin has made the status."""
    status = yield
    state = config.stash.get(RUN, None)
    if status or not state or not state.options.release or state.is_worker:
        return status
    controller = config.pluginmanager.get_plugin("voxcheck-controller")
    passed = _runs_no_test(config.option) or (controller and controller.passed)
    return status if passed else pytest.ExitCode.TESTS_FAILED


def pytest_configure(config: pytest.Config) -> None:
    try:
        # A conftest may have changed the options since, or been what loaded this plugin.
        run = config.stash.get(RUN, None) or _start(config, config.option)
        options = chosen_options(config, config.option)
    except InputError as error:
        raise pytest.UsageError(str(error)) from None
    given = getattr(config, "workerinput", {}).get(_RUN)
    id_, baseline = given or (run.id, run.unfinished.located(options.baseline))
    if given or options.out != run.options.out:
        run.unfinished.undo()
        run = run._replace(unfinished=Unfinished(options.out, id_, release=options.release))
    options = options._replace(baseline=Path(baseline) if baseline else None)
    run = config.stash[RUN] = run._replace(options=options, id=id_, is_worker=bool(given))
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
    if options.audit:
        from voxcheck.plugin.audit import configure_audit

        configure_audit(config, run)
    elif not run.is_worker:
        config.pluginmanager.register(Controller(config, run), "voxcheck-controller")


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    run = node.config.stash[RUN]
    node.workerinput[_RUN] = run.id, str(run.options.baseline or "")


def pytest_sessionstart(session: pytest.Session) -> None:
    if session.config.stash[RUN].options.release:  # which has a record, even with no suite
        from voxcheck.plugin.hooks import ItemHooks

        ItemHooks.of(session.config)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.endswith(SUFFIXES):
        if _NEARLY_A_SUITE.search(file_path.name):
            parent.config.stash[RUN].other_yaml.append(file_path)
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


def _runs_no_test(flags: Namespace) -> bool:
    return any(getattr(flags, name, None) for name in _RUNS_NO_TEST)


def _new_run_id() -> str:
    """In order of time when sorted."""
    seconds, milliseconds = divmod(time.time_ns() // 10**6, 1000)
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(seconds))
    return f"{stamp}-{milliseconds:03d}{os.urandom(2).hex()}"
