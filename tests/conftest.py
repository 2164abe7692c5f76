import pytest

pytest.register_assert_rewrite("tests.project")

from tests.project import Project  # noqa: E402
from tests.services.fixtures import server, vendor  # noqa: E402, F401

SLOW_FOLDERS = {"backends", "cli", "compat", "docs", "live", "plugin", "reports", "services"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "project" in item.fixturenames or SLOW_FOLDERS.intersection(item.nodeid.split("/")[1:2]):
            item.add_marker("slow")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(params=[(), ("-n", "2")], ids=["alone", "xdist"])
def workers(request):
    """Arguments for a run without and with xdist."""
    return request.param
