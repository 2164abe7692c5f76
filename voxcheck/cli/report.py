"""`voxcheck report RUN`."""

from pydantic import Field

from voxcheck.core.backend import Calls
from voxcheck.core.command import Command
from voxcheck.core.files import REPORT_FILE
from voxcheck.core.settings import LocalPath
from voxcheck.readers.options import REPORT_MEGABYTES
from voxcheck.readers.runs import read_audit, read_run
from voxcheck.readers.text import shown
from voxcheck.reports.files import write_reports


class Report(Command):
    """Rebuild report.html and summary.md from a saved run, without running any model."""

    positional = ("saved",)

    saved: LocalPath
    """The run: its folder, or its run.json."""
    out: LocalPath | None = None
    """The folder to write to. By default, the one that was named."""
    audio: bool = True
    """Put the audio in the page."""
    megabytes: float = Field(default=REPORT_MEGABYTES, ge=1, le=400)
    """The page's size budget."""

    async def run(self, calls: Calls) -> int:
        saved = read_run(self.saved)
        folder = self.saved if self.saved.is_dir() else self.saved.parent
        out, audit = self.out or folder, read_audit(folder)
        write_reports(saved, [out], megabytes=self.megabytes, audio=self.audio, audit=audit)
        print(shown(out / REPORT_FILE))
        return 0
