"""The reports that are files, made from a saved run alone."""

from collections.abc import Iterable
from pathlib import Path

from voxcheck.core.audit import Audit
from voxcheck.core.files import REPORT_FILE, SUMMARY_FILE, write_together
from voxcheck.readers.runs import SavedRun
from voxcheck.reports.markdown import render_markdown
from voxcheck.reports.page import render_page


def render_reports(
    saved: SavedRun, *, megabytes: float, audio: bool = True, audit: Audit | None = None
) -> dict[str, bytes]:
    reports = {
        REPORT_FILE: render_page(saved, megabytes=megabytes, audio=audio, audit=audit),
        SUMMARY_FILE: render_markdown(saved.run),
    }
    return {name: text.encode(errors="replace") for name, text in reports.items()}


def write_reports(
    saved: SavedRun,
    folders: Iterable[Path],
    *,
    megabytes: float,
    audio: bool = True,
    audit: Audit | None = None,
) -> None:
    reports = render_reports(saved, megabytes=megabytes, audio=audio, audit=audit)
    write_together({folder / name: text for folder in folders for name, text in reports.items()})
