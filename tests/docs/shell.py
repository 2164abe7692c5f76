"""Runs the manual's commands, each in a process that is forked with the slow imports done."""

import multiprocessing
import os
import runpy
import subprocess
import sys
from pathlib import Path

from tests.services.server import KEY

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "pytest",
        "onnxruntime",
        "scipy.signal",
        "scipy.stats",
        "voxcheck.cli.catalogue",
        "voxcheck.engine.plan.planner",
        "voxcheck.engine.run.runner",
    ]
)
_PRIVATE = ("PYTEST_", "OPENAI_", "GEMINI_", "GOOGLE_", "GITHUB_", "PYTHONDONTWRITEBYTECODE")
_LONGEST_SECONDS = 600


class Shell:
    """A reader's terminal in a folder. Every hosted service is the loopback `server`."""

    def __init__(self, folder, server):
        self.folder = folder
        self.history = []
        self.printed = ""
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(_PRIVATE)} | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "PYTEST_PLUGINS": "voxcheck.plugin",
            "COLUMNS": "160",
            "OPENAI_BASE_URL": f"{server.url}/v1",
            "OPENAI_API_KEY": KEY,
            "GOOGLE_GEMINI_BASE_URL": server.url,
            "GEMINI_API_KEY": KEY,
        }

    def run(self, words, variables=()):
        """The exit status and the output."""
        environment = self.environment | dict(variables)
        if "-n" in words:
            environment["PYTEST_PLUGINS"] += ",xdist.plugin"
        log = self.folder.with_suffix(".log")
        process = _FORKS.Process(target=_main, args=(words, self.folder, environment, log))
        process.start()
        try:
            process.join(_LONGEST_SECONDS)
        finally:
            process.kill()
        output = log.read_text(encoding="utf-8")
        self.history.append(words)
        self.printed += output
        return process.exitcode, output


def _main(words, folder, environment, log):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = words
    if words[0] in ("pytest", "voxcheck"):
        runpy.run_module(words[0], run_name="__main__")
    elif words[0] == "python":
        sys.path.insert(0, str(folder))
        runpy.run_path(words[1], run_name="__main__")
    else:
        sys.exit(subprocess.call(words))
