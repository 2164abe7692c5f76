import pytest

pytest.register_assert_rewrite("tests.project")

from tests.project import Project  # noqa: E402
from tests.services.fixtures import server, vendor  # noqa: E402, F401

# What `make test-fast` leaves out, besides every test that starts pytest.
SLOW = """
    backends cli compat docs live plugin reports services
    engine/test_cluster engine/test_planted modes/test_streaming stats/test_agreement
    tasks/awareness/test_suites tasks/safety/test_keyless tasks/speaker/test_calibrate
    tasks/timing/test_real_lines
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    slow = tuple(f"tests/{name}" for name in SLOW.split())
    for item in items:
        if "project" in item.fixturenames or item.nodeid.startswith(slow):
            item.add_marker("slow")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(params=[(), ("-n", "2")], ids=["alone", "xdist"])
def workers(request):
    """Arguments for a run without and with xdist."""
    return request.param
