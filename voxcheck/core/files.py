"""Writing files so that a kill or a full disk leaves either the old one or the new one."""

import os
from collections.abc import Mapping
from pathlib import Path

RUN_FILE, CASES_FILE = "run.json", "cases.jsonl"
REPORT_FILE, SUMMARY_FILE = "report.html", "summary.md"
AUDIT_FILE, AUDIT_PAGE = "audit.json", "audit.html"


def write_whole(path: Path, content: bytes, *, replace: bool = True) -> bool:
    """Write `path` in one step. Returns False if it exists and may not be replaced."""
    partial = _partial(path)
    try:
        try:
            partial.write_bytes(content)
        except FileNotFoundError:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(content)
        if not replace:
            try:
                os.link(partial, path)
                return True
            except OSError:  # it exists, or this file system has no hard links
                if path.exists():
                    return False
        partial.replace(path)
        return True
    finally:
        partial.unlink(missing_ok=True)


def write_together(files: Mapping[Path, bytes]) -> None:
    """None is replaced until all are written, so a full disk cannot leave an unmatched pair."""
    partials = {path: _partial(path) for path in files}
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            partials[path].write_bytes(content)
        for path, partial in partials.items():
            partial.replace(path)
    finally:
        for partial in partials.values():
            partial.unlink(missing_ok=True)


def _partial(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.urandom(6).hex()}.part")
