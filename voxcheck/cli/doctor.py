"""`voxcheck doctor`."""

import os
import platform
import shutil
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import soundfile

from voxcheck.cli import catalogue
from voxcheck.cli.extras import extras, install_command, installed, lacking
from voxcheck.core.backend import Calls
from voxcheck.core.command import Command
from voxcheck.core.text import aligned, one_line
from voxcheck.engine.plan.qualified_by import builtin_suites
from voxcheck.readers.options import find_root, read_options
from voxcheck.readers.text import shown

_PURPOSES = {
    "judges": "the default judges of words, speaker, quality, safety and awareness",
    "local": "models that need torch: ctc, wavlm, transformers and others",
    "piper": "the piper: synthesiser",
    "live": "calling live agents",
    "av": "M4A, AAC and WebM audio",
    "allure": "Allure reports",
    "hypothesis": "strategies for Hypothesis",
    "cluster": "running on a Dask cluster",
}
_LEAST_FREE_GIGABYTES = 0.1


class Doctor(Command):
    """Show what is installed, which keys are set and what is missing.

    It contacts nothing and never prints a key. Exits with 1 if something is broken; an extra or a
    key that you may not need does not count.
    """

    async def run(self, calls: Calls) -> int:
        problems: list[str] = []
        print(
            f"voxcheck {version('voxcheck')}, pytest {version('pytest')}, "
            f"libsndfile {soundfile.__libsndfile_version__}, "
            f"Python {platform.python_version()} at {sys.executable}"
        )
        sections = {"Extras": _extras(), "Keys": _keys(problems), "Folders": _folders(problems)}
        for heading, rows in sections.items():
            print(f"\n{heading}", *(f"  {line}" for line in aligned(list(rows))), sep="\n")
        catalogue.tasks(problems)
        if not builtin_suites().is_dir():
            problems.append("the builtin: qualifications are missing. Reinstall voxcheck")
        if os.environ.get("PYTEST_DISABLE_PLUGIN_AUTOLOAD"):
            print("\nPYTEST_DISABLE_PLUGIN_AUTOLOAD is set, so give pytest: -p voxcheck")
        print("", *(f"problem: {one_line(problem)}" for problem in problems), sep="\n")
        print(f"{len(problems)} problem(s)." if problems else "Nothing is broken.")
        return int(bool(problems))


def _extras() -> Iterator[list[str]]:
    for extra, packages in extras().items():
        purpose = _PURPOSES.get(extra, f"the {extra} back end")
        if absent := lacking(extra):
            what = ", ".join(absent) if len(absent) < min(len(packages), 4) else ""
            remedy = f"In a clone of voxcheck, run: {install_command(extra)}"
            yield [extra, f"missing {what}".strip(), f"For {purpose}. {remedy}"]
        else:
            main = next((p for p in packages if p in (extra, "torch")), packages[0])
            yield [extra, "installed", f"For {purpose} ({main} {installed(main)})"]


def _keys(problems: list[str]) -> Iterator[list[str]]:
    for name, backend in catalogue.backends(problems).items():
        for variable in getattr(backend, "key_variables", ()):
            is_set = os.environ.get(variable, "").strip()
            yield [variable, "set" if is_set else "not set", f"For the {name} back end"]


def _folders(problems: list[str]) -> Iterator[list[str]]:
    options = read_options(find_root(Path.cwd()))
    for name, folder in (("cache", options.cache), ("output", options.out)):
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        free = shutil.disk_usage(nearest).free / 1e9
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            problems.append(f"{shown(folder)} cannot be written. Name another in [tool.voxcheck]")
        elif free < _LEAST_FREE_GIGABYTES:
            problems.append(f"the disk of {shown(folder)} is full. Try: voxcheck cache prune")
        yield [name, one_line(shown(folder)), f"{free:,.1f} GB free"]
