"""Runs the manual's commands."""

import os
import subprocess
import sys
from pathlib import Path

from tests.forking import run_forked
from tests.project import _environment
from tests.services.server import KEY


class Shell:
    """A reader's terminal in a folder. Every hosted service is the loopback `server`."""

    def __init__(self, folder, server):
        self.folder = folder
        self.history = []
        self.printed = ""
        self.environment = _environment() | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTEST_PLUGINS": "voxcheck.plugin",
            "OPENAI_BASE_URL": f"{server.url}/v1",
            "OPENAI_API_KEY": KEY,
            "GOOGLE_GEMINI_BASE_URL": server.url,
            "GEMINI_API_KEY": KEY,
        }

    def run(self, words, variables=()):
        """The exit status and the output."""
        program, *arguments = words
        environment = self.environment | dict(variables)
        if "-n" in arguments:
            environment["PYTEST_PLUGINS"] += ",xdist.plugin"
        if program == "python":
            module = arguments[0].removesuffix(".py").replace("/", ".")
            status, output = run_forked(module, arguments[1:], self.folder, environment)
        elif program in ("pytest", "voxcheck"):
            status, output = run_forked(program, arguments, self.folder, environment)
        else:
            ended = subprocess.run(words, cwd=self.folder, capture_output=True, text=True)
            status, output = ended.returncode, ended.stdout + ended.stderr
        self.history.append(words)
        self.printed += output
        return status, output
