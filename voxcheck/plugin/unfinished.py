"""The top of the output folder while a run goes on, so that no crash leaves the last pass there.

This runs before any conftest is imported, so it uses the standard library alone.
"""

import json
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from voxcheck.core.files import (
    AUDIT_FILE,
    AUDIT_PAGE,
    CASES_FILE,
    REPORT_FILE,
    RUN_FILE,
    SUMMARY_FILE,
    write_together,
    write_whole,
)

UNFINISHED = "the run has not finished. If it is not still going, it crashed or could not start"
_FILES = (RUN_FILE, CASES_FILE, REPORT_FILE, SUMMARY_FILE)
_PREVIOUS = ".previous"
_IGNORE = b"# Written by voxcheck. To keep a run in git, use `git add -f`.\n*\n"


class Unfinished:
    """A record that says so. The last run's files wait beside it, in case this one is not ours."""

    def __init__(self, out: Path, run_id: str, *, release: bool) -> None:
        self._out, self._id, self._release = out, run_id, release
        self._aside: Path | None = None

    def mark_if_finished(self) -> None:
        """Where a finished run stands, or a release begins. Nothing else is known yet."""
        standing = self._standing()
        # xdist's workers come here too, and find their controller's mark.
        if (self._release or standing) and standing.get("problems") != [UNFINISHED]:
            with suppress(OSError):  # a run that has something to save will say so
                self.mark()

    def mark(self) -> None:
        out, standing = self._out, self._standing()
        if standing.get("id") == self._id:
            return
        ignore_in_git(out)
        if standing and standing.get("problems") != [UNFINISHED]:
            shutil.rmtree(out / _PREVIOUS, ignore_errors=True)
            (out / _PREVIOUS).mkdir(exist_ok=True)
            self._aside = out / _PREVIOUS
            for name in _FILES:
                with suppress(FileNotFoundError):
                    (out / name).replace(self._aside / name)
        text = f"voxcheck: INCONCLUSIVE: {UNFINISHED}.\n".encode()
        contents = (self._record(), b"", b"<!doctype html>\n<p>" + text, text)
        write_together({out / name: each for name, each in zip(_FILES, contents, strict=True)})

    def undo(self) -> None:
        """For a run that had nothing of ours in it, unless another has taken the folder since."""
        if self._aside and self._standing().get("id") == self._id:
            with suppress(OSError):
                for name in reversed(_FILES):
                    if (self._aside / name).exists():
                        (self._aside / name).replace(self._out / name)
                    else:
                        (self._out / name).unlink()
                self._aside.rmdir()

    def forget(self) -> None:
        shutil.rmtree(self._out / _PREVIOUS, ignore_errors=True)

    def located(self, run: Path | None) -> Path | None:
        """Where a run is now, if it was named as the one at the top of the output folder."""
        top = self._out.resolve()
        if run is None or not self._aside or run.resolve() not in (top, top / RUN_FILE):
            return run
        own = self._out / str(_read(self._aside).get("folder"))
        return own if own != self._out and (own / RUN_FILE).exists() else self._aside

    def _standing(self) -> dict[str, object]:
        return _read(self._out)

    def _record(self) -> bytes:
        from importlib.metadata import version

        record = {
            "format": 1,
            "id": self._id,
            "voxcheck": version("voxcheck"),
            "started": time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime()),
            "seconds": 0,
            "verdict": "inconclusive",
            "release": self._release,
            "partial": True,
            "folder": ".",
            "problems": [UNFINISHED],
            **{name: [] for name in ("warnings", "gates", "qualifications", "tasks")},
            "cases": 0,
            "calls": {},
        }
        return f"{json.dumps(record, indent=2)}\n".encode()


def _read(folder: Path) -> dict[str, object]:
    try:
        record = json.loads((folder / RUN_FILE).read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) and "voxcheck" in record else {}


def ignore_in_git(out: Path) -> None:
    """Not a folder that holds the user's own files too, such as the project's root."""
    out.mkdir(parents=True, exist_ok=True)
    if set(os.listdir(out)) <= {*_FILES, AUDIT_FILE, AUDIT_PAGE, _PREVIOUS, "runs"}:  # noqa: PTH208
        write_whole(out / ".gitignore", _IGNORE)
