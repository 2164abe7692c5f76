"""Keep a real run and its store for later releases to open: `python -m tests.compat.make FOLDER`.

The folder holds suites and their toys. Make it once, with the release that it stands for.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.services.server import Server
from tests.services.vendors import OPENAI

PORT = 8799
"""The suites name it, and the store's keys cover it."""

kept = Path(__file__).parent / sys.argv[1]
with TemporaryDirectory() as scratch, Server(OPENAI.says("Do take care."), port=PORT):
    work = shutil.copytree(kept, Path(scratch, "project"))
    for suite in list(work.glob("*.yaml")):
        suite.rename(suite.with_suffix(".vox.yaml"))
    subprocess.run([sys.executable, "-m", "pytest", "--vox-release"], cwd=work, check=True)
    (run,) = (work / "voxcheck-out/runs").iterdir()
    left_out = shutil.ignore_patterns(".gitignore", "report.html", "summary.md")
    shutil.copytree(run, kept / "run", ignore=left_out)
    shutil.copytree(work / ".voxcheck", kept / "store", ignore=left_out)
