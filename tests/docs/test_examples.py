"""Every example in the manual. `-k guides/tts` takes one page."""

import os
import re
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.docs import given
from tests.docs.follow import follow
from tests.docs.pages import PAGES
from tests.docs.shell import Shell


@pytest.fixture(scope="session")
def store(tmp_path_factory, request):
    """One for all pages and xdist's workers, so that each judge is qualified once.

    VOXCHECK_DOCS_CACHE names a folder that outlasts the run, for someone who is editing a page.
    """
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if hasattr(request.config, "workerinput") else base
    folder = Path(os.environ.get("VOXCHECK_DOCS_CACHE", shared / "manual-cache")).resolve()
    folder.mkdir(exist_ok=True)
    return folder


@pytest.mark.parametrize("page", [p for p in PAGES if any(p.blocks())], ids=lambda page: page.name)
def test_the_examples_work(page, project, server, store):
    (project.path / ".voxcheck").symlink_to(store)
    given.prepare(project, server)
    name = f"{given.__name__}.{re.sub('[/-]', '_', page.name.lower())}"
    own = import_module(name) if find_spec(name) else None
    shell = Shell(project.path, server)
    if hasattr(own, "prepare"):
        shell.printed += own.prepare(project, server) or ""

    follow(page, project, shell)

    if page.is_walkthrough:
        assert {"pytest", "voxcheck"} & {words[0] for words in shell.history}, "nothing was run"
    if hasattr(own, "check"):
        own.check(project, server)
