import pytest

from tests.reports.red_run import RedRun


@pytest.fixture(scope="session")
def red(tmp_path_factory):
    return RedRun(tmp_path_factory.mktemp("red"))
