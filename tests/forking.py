"""Runs `python -m MODULE` in a fork of a process that has already paid for the slow imports.

Each run is a real process, with its own folder, environment, output and exit. It starts about a
second sooner, which over the whole suite is several minutes.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

IMPORTED = """
    pytest _pytest.assertion.rewrite pygments.lexers.python jinja2 scipy.signal scipy.special
    voxcheck.engine.plan.planner voxcheck.engine.run.runner voxcheck.engine.run.output
    voxcheck.reports.files voxcheck.tasks.words.task voxcheck.tasks.speaker.task
"""
MOST_SECONDS = 600


def run_forked(module, arguments, folder, environment):
    """The exit status, and all that it printed."""
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as output:
        request = [module, arguments, str(folder), environment, output.name]
        parent = _parent()
        try:
            print(json.dumps(request), file=parent.stdin, flush=True)
            return int(parent.stdout.readline()), output.read()
        except BaseException:  # its next answer would belong to this request
            os.killpg(parent.pid, signal.SIGKILL)
            _parent.cache_clear()
            raise


@cache
def _parent():
    # BLAS must start no threads, which a fork would lose.
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-P", __file__]
    parent = subprocess.Popen(command, env=environment, start_new_session=True, **pipes)
    atexit.register(parent.communicate)
    return parent


def _serve():
    """Returns only in a child, with its request."""
    for name in IMPORTED.split():
        import_module(name)
    gc.freeze()
    while line := sys.stdin.readline():
        if not (child := os.fork()):
            return json.loads(line)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


def _become(module, arguments, folder, environment, output):
    signal.alarm(MOST_SECONDS)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with Path(os.devnull).open() as nothing, Path(output).open("a") as file:
        for source, target in ((nothing, 0), (file, 1), (file, 2)):
            os.dup2(source.fileno(), target)
    sys.path.insert(0, folder)
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _become(*_serve())
