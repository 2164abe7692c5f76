"""Chromium and Firefox behind one small interface, through Selenium."""

import os
import shutil
import time

from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

PROGRAMS = {
    "chromium": (["chromium", "chromium-browser", "google-chrome"], "chromedriver"),
    "firefox": (["firefox-esr", "firefox"], "geckodriver"),
}
# Most of the time goes on processes and frames that a test has no use for.
_CHROMIUM_FLAGS = (
    *("--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage"),
    *("--disable-site-isolation-trials", "--disable-smooth-scrolling", "--disable-extensions"),
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,BackForwardCache",
)
_FIREFOX_PREFERENCES = {
    "browser.download.alwaysOpenPanel": False,
    "browser.download.folderList": 2,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.webextensions.remote": False,
    "fission.autostart": False,
    "layout.frame_rate": 10,
    "security.fileuri.strict_origin_policy": True,  # as for users; the driver turns it off
    "ui.prefersReducedMotion": 1,
}
_NOTE_PLAYING = """
window.started = [];
for (const audio of document.querySelectorAll("audio")) audio.pause();
window.note ??= ({ target }) => started.push({ audio: target, at: target.currentTime });
document.addEventListener("play", note, true);
"""


class Missing(Exception):
    """A browser, or its driver, is not installed."""


def start(name, downloads):
    """Both programs are named, so Selenium never tries to download one."""
    names, driver = PROGRAMS[name]
    given = os.environ.get("VOXCHECK_BROWSER") if name == "chromium" else None
    program = next(filter(None, map(shutil.which, [given] if given else names)), None)
    if not (program and (driver := shutil.which(driver))):
        raise Missing(f"{given or names[0]} and {PROGRAMS[name][1]} are not both installed")
    if name == "chromium":
        options, service = webdriver.ChromeOptions(), webdriver.ChromeService(driver)
        for flag in _CHROMIUM_FLAGS:
            options.add_argument(flag)
        saving = {"profile.default_content_setting_values.automatic_downloads": 1}
        options.add_experimental_option(
            "prefs", {"download.default_directory": str(downloads), **saving}
        )
    else:
        options, service = webdriver.FirefoxOptions(), webdriver.FirefoxService(driver)
        options.add_argument("--headless")
        options.preferences.update({"browser.download.dir": str(downloads), **_FIREFOX_PREFERENCES})
    options.binary_location, options.enable_bidi = program, True
    kind = webdriver.Chrome if name == "chromium" else webdriver.Firefox
    return kind(options=options, service=service)


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return result


class Tab:
    """Clicks and keys are the browser's own, so they land only on what a person could reach."""

    def __init__(self, driver, downloads):
        self._driver, self._downloads = driver, downloads
        self.handle = driver.current_window_handle

    @property
    def driver(self):
        if self._driver.current_window_handle != self.handle:
            self._driver.switch_to.window(self.handle)
        return self._driver

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=self.handle, viewport=size)

    def reload(self):
        self.driver.refresh()

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        """Of those that are not hidden or folded away."""
        found = "[...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility())"
        return self.run(f"return {found}.map((e) => e.innerText)", selector)

    def text(self, selector="body"):
        return self.texts(selector)[0]

    def style(self, selector, name):
        found = "[...document.querySelectorAll(arguments[0])]"
        return self.run(f"return {found}.map((e) => getComputedStyle(e).{name})", selector)

    def box(self, selector):
        found = "document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        return self.run(f"return {found}", selector)

    def is_in_view(self, selector):
        box, bar = self.box(selector), self.box("nav")
        return bar["bottom"] <= box["top"] < box["bottom"] <= self.run("return innerHeight")

    def find(self, selector, text=""):
        script = """const found = [...document.querySelectorAll(arguments[0])]
            .find((e) => e.checkVisibility() && e.textContent.includes(arguments[1]));
        found?.scrollIntoView({ block: "nearest" });
        return found"""
        return until(lambda: self.run(script, selector, text))

    def click(self, selector, text=""):
        self.find(selector, text).click()

    def choose(self, selector, text):
        menu = Select(self.find(selector))
        menu.select_by_visible_text(next(o.text for o in menu.options if o.text.startswith(text)))

    def fill(self, selector, text):
        """Types over what it holds."""
        field = self.find(selector)
        self.run("arguments[0].focus(); arguments[0].select()", field)
        self.press(text)

    def act(self):
        return ActionChains(self.driver, duration=0)

    def press(self, keys):
        self.act().send_keys(keys).perform()

    def played(self, action):
        """The label of the audio that `action` plays, and the second from which it does."""
        self.run(_NOTE_PLAYING)
        action()
        until(lambda: self.run("return started[0]?.audio.currentTime > started[0]?.at"))
        ending = "const [{ audio, at }] = started; audio.pause(); return [audio.ariaLabel, at]"
        return tuple(self.run(ending))

    def saved(self, action, folder):
        """The file that `action` downloads, moved into `folder`."""
        action()

        def whole():
            files = list(self._downloads.iterdir())
            return len(files) == 1 and files[0].suffix == ".csv" and files[0].stat().st_size

        until(whole)
        (file,) = self._downloads.iterdir()
        folder.mkdir(exist_ok=True)
        return shutil.move(file, folder / file.name)
