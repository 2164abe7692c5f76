"""Each test runs in Chromium and in Firefox, and each browser is started once."""

import os
from itertools import count

import pytest

from tests.reports.browser.driver import PROGRAMS, Missing, Tab, start

# A browser that is asked for by name must be there.
NAMED = os.environ.get("VOXCHECK_BROWSERS", "").replace(",", " ").split()
REQUIRED = {*NAMED, *(["chromium"] if os.environ.get("VOXCHECK_BROWSER") else [])}
_VISITS = count()
_WATCH = """() => addEventListener("securitypolicyviolation", (event) =>
    reportError(`the page tried to load ${event.blockedURI}`))"""


@pytest.fixture(scope="session", params=NAMED or PROGRAMS)
def browser(request, tmp_path_factory):
    downloads, trouble = tmp_path_factory.mktemp("downloads"), []
    try:
        driver = start(request.param, downloads)
    except Missing as missing:
        (pytest.fail if request.param in REQUIRED else pytest.skip)(str(missing))
    with driver:
        driver.script.add_javascript_error_handler(trouble.append)
        driver.script.add_preload_script(_WATCH)
        yield driver, downloads, trouble


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails on any error in a script, and on any request."""
    driver, downloads, trouble = browser
    first, tabs = Tab(driver, downloads), []

    def visit(file, fragment="", *, new_tab=False, size=(1100, 700)):
        if new_tab:
            driver.switch_to.new_window("tab")
        tabs.append(tab := Tab(driver, downloads) if new_tab else first)
        tab.resize(*size)
        # With a new query the page is loaded afresh, even if only its fragment differs.
        address = f"{file.as_uri()}?{next(_VISITS)}{fragment}"
        tab.driver.browsing_context.navigate(tab.handle, address, wait="complete")
        return tab

    yield visit
    for tab in dict.fromkeys(tabs):
        # Chromium gives all local files the same storage.
        tab.run("try { localStorage.clear() } catch {}")
        if tab is not first:
            driver.close()
            driver.switch_to.window(first.handle)
    errors, trouble[:] = list(trouble), []
    assert errors == []
