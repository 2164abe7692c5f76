"""A user's project in a temporary folder, and real pytest runs in it."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import numpy as np
import soundfile
import yaml

from tests.forking import run_forked

ROOT = Path(__file__).parent.parent
RATE = 16000


def tone(hertz=220, seconds=0.5, rate=RATE):
    return (0.3 * np.sin(2 * np.pi * hertz * np.arange(int(seconds * rate)) / rate)).astype("f")


@dataclass
class Result:
    status: int
    output: str
    out: Path
    run: dict | None
    cases: list

    @property
    def gates(self):
        return self.run["gates"]

    def gate(self, name=None, **values):
        """The one gate with this name whose variant and slice have these values."""
        (found,) = [
            gate
            for gate in self.gates
            if name in (None, gate["gate"])
            and values.items() <= {**gate["variant"], **gate["slice"]}.items()
        ]
        return found

    def case(self, id_, task=None):
        (found,) = [c for c in self.cases if c["id"] == id_ and task in (None, c["task"])]
        return found

    def passed(self):
        assert self.status == 0, self.output
        return self

    def failed(self, *phrases):
        """It exited non-zero, said all of these, and showed no traceback through voxcheck."""
        assert self.status != 0, self.output
        for phrase in phrases:
            assert phrase in self.output, self.output
        for sign in (
            "INTERNALERROR",
            "Traceback (most recent",
            "voxcheck/engine",
            "voxcheck/plugin",
        ):
            assert sign not in self.output, self.output
        return self


class Project:
    def __init__(self, path):
        self.path = path
        self.write("pytest.ini", "[pytest]\n")

    def write(self, name, text):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(dedent(text), encoding="utf-8")
        return file

    def suite(self, name="release", **suite):
        return self.write(f"{name}.vox.yaml", yaml.safe_dump(suite, sort_keys=False))

    def cases(self, rows, name="cases.jsonl"):
        self.write(name, "".join(json.dumps(row) + "\n" for row in rows))
        return name

    def audio(self, name, samples=None, rate=RATE):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(self.path / name, tone() if samples is None else samples, rate)
        return name

    def lines(self, name):
        """The lines that a model or judge has logged to this file."""
        file = self.path / name
        return file.read_text().splitlines() if file.exists() else []

    def start(self, *arguments, env=None):
        """pytest in a new process, with only the plugins that the arguments need."""
        return self._start(["-m", "pytest", *_with_plugins(arguments)], env)

    def run(self, *arguments, env=None, out="voxcheck-out"):
        """Give an `env`, even an empty one, for an interpreter that has imported nothing yet."""
        return self._run("pytest", _with_plugins(arguments), env, out)

    def voxcheck(self, *arguments, env=None):
        """The `voxcheck` program."""
        return self._run("voxcheck", arguments, env, "voxcheck-out")

    def _run(self, module, arguments, env, out):
        if env is not None:
            return self.finish(self._start(["-m", module, *arguments], env), out)
        ended = run_forked(module, [*map(str, arguments)], self.path, _environment())
        return self._result(*ended, out)

    def _start(self, arguments, env):
        # A shell's background job ignores Ctrl-C, and so would its children.
        if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
            signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            cwd=self.path,
            env={**_environment(), **(env or {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def finish(self, process, out="voxcheck-out"):
        try:
            output, _ = process.communicate(timeout=600)
        finally:
            process.kill()
        return self._result(process.returncode, output, out)

    def _result(self, status, output, out):
        out = self.path / out
        if not (out / "run.json").exists():
            return Result(status, output, out, None, [])
        cases = [json.loads(line) for line in (out / "cases.jsonl").read_text().splitlines()]
        return Result(status, output, out, json.loads((out / "run.json").read_text()), cases)


def _with_plugins(arguments):
    return ["-p", "voxcheck.plugin", *["-p", "xdist.plugin"] * ("-n" in arguments), *arguments]


def _environment():
    """No real key, and nothing of the pytest that runs these tests, reaches the project."""
    private = ("PYTEST_", "OPENAI_", "GEMINI_", "GOOGLE_", "GITHUB_", "PYTHONDONTWRITEBYTECODE")
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(private)}
    ours = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "160", "OMP_NUM_THREADS": "1"}
    return inherited | ours
