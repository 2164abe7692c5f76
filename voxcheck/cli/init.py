"""`voxcheck init PATH`."""

import csv
import io
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from voxcheck.cli.draft import Choices, choose_tasks, draft
from voxcheck.cli.extras import install_command, lacking
from voxcheck.cli.finding import find_cases
from voxcheck.cli.suite_file import ENDING, check_free
from voxcheck.cli.survey import Survey, looks_like_calls, survey
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError
from voxcheck.core.files import write_whole
from voxcheck.core.settings import LocalPath
from voxcheck.core.text import one_line
from voxcheck.engine.plan.qualified_by import builtin_suites
from voxcheck.readers.calls import read_channel
from voxcheck.readers.cases import read_cases
from voxcheck.readers.manifests.entries import mappings
from voxcheck.readers.rows import read_rows
from voxcheck.readers.text import shown

_EXAMPLE, _EXAMPLE_COLUMNS = "voxcheck-example", ("id", "audio", "agent_channel", "text")
_JUDGED_ROLES = ("agent", "assistant")
_LISTED_FAULTS = 10


class Init(Command):
    """Write a first suite for a folder of recordings or a case list, and say what to run."""

    positional = ("path",)

    path: LocalPath | None = None
    """A folder, a spreadsheet or a manifest. With --example, the folder to make."""
    example: bool = False
    """Make an example project: six recorded calls, and a suite that needs no extra."""
    out: LocalPath | None = None
    """The suite file to write. Default: in the current folder, named after PATH."""
    overwrite: bool = False
    """Replace files that exist."""
    agent_channel: str | None = None
    """The agent's channel in recorded calls: 0, 1, left or right."""
    sample_rate: int | None = None
    """The sample rate in Hz, for raw audio that has no header."""
    encoding: str | None = None
    """The sample format, for raw audio that has no header: pcm16, mulaw, alaw and others."""

    async def run(self, calls: Calls) -> int:
        if self.example:
            folder = self.path or Path.cwd() / _EXAMPLE
            out, files = self.out or folder / f"calls{ENDING}", dict(_example(folder))
            check_free(out, *files, overwrite=self.overwrite)
            for file, content in files.items():
                write_whole(file, content)
            return self._write(folder / "cases.csv", out, has_local=False)
        if self.path is None:
            raise InputError("name a folder of recordings or a case list, or give --example")
        out = self.out or Path.cwd() / f"{_name(self.path)}{ENDING}"
        check_free(out, overwrite=self.overwrite)
        return self._write(self.path, out, has_local=not lacking("judges"))

    def _write(self, path: Path, out: Path, *, has_local: bool) -> int:
        source, maybe_text = find_cases(path, out.parent)
        raw = {"sample_rate": self.sample_rate, "encoding": self.encoding}
        source |= {key: value for key, value in raw.items() if value is not None}
        out.parent.mkdir(parents=True, exist_ok=True)

        def read(role: str | None, channel: int | None) -> list[Case]:
            return list(read_cases(source, out, role, channel).values())

        channel = read_channel("--agent-channel", self.agent_channel)
        role = _role(cases := read(None, channel))
        found = survey(cases if role is None else read(role, channel))
        _check_measurable(found, path)
        tasks = choose_tasks(found, has_local)
        if self.example:
            quick = "the example is kept quick. Uncomment it to turn it on"
            why = "it needs the judges extra" if lacking("judges") else quick
            tasks |= {name: why for name, off in tasks.items() if "extra" in (off or "")}
        choices = Choices(source, role, channel, looks_like_calls(found), tasks)
        write_whole(out, draft(found, choices).encode())
        for line in _report(found, choices, maybe_text, out):
            print(line[:2] * line.startswith("  ") + one_line(line, 700))
        return 0


def _name(path: Path) -> str:
    return re.sub(r"[^\w-]+", "_", path.resolve().name.partition(".")[0]).strip("_") or "suite"


def _role(cases: list[Case]) -> str | None:
    roles = [{turn.role for turn in case.turns} for case in cases if case.call is None]
    return next((r for r in _JUDGED_ROLES if roles and all(r in each for each in roles)), None)


def _check_measurable(found: Survey, path: Path) -> None:
    total = len(found.cases)
    if empty := [case.id for case in found.cases if not case.turns and case.call is None]:
        raise InputError(
            f"{shown(path)}: {len(empty)} of {total} cases have neither audio nor text, first "
            f"{empty[0]!r}. Fill them in, under the headings audio and text"
        )
    if 0 < found.unspoken < total:
        first = next(c.id for c in found.cases if not all(t.audio for t in c.judged.values()))
        raise InputError(
            f"{shown(path)}: {found.unspoken} of {total} cases lack audio, first {first!r}. "
            "Give all of them audio, or none for a model to speak them"
        )
    if found.faults and not found.opened:
        raise InputError(*found.faults[:_LISTED_FAULTS], "none of the audio that was tried decodes")


def _report(found: Survey, choices: Choices, maybe_text: str | None, out: Path) -> Iterator[str]:
    noun = "call" if found.calls == len(found.cases) else "case"
    yield f"Found {len(found.cases):,} {noun}(s), {found.scripted:,} with text."
    if found.opened:
        rates = ", ".join(map(str, sorted({clip.rate for clip in found.opened})))
        seconds = sorted(clip.seconds for clip in found.opened)
        yield f"Opened {len(seconds)} file(s): {seconds[0]:.1f} to {seconds[-1]:.1f} s, {rates} Hz."
    columns: dict[str, Any] = choices.source.get("columns", {})
    yield from (f"  {ours} is read from {theirs!r}" for ours, theirs in columns.items())
    if maybe_text:
        yield f"If {maybe_text!r} is what should be said, map it: columns: {{text: {maybe_text}}}"
    if choices.needs_channel:
        yield (
            "These look like calls, and recorders differ on which side is the agent's. To gate "
            "their timing too, run this again with --overwrite and --agent-channel left or right."
        )
    elif not found.calls and any(clip.channels == 2 for clip in found.opened):
        yield "Some files have two channels. If they are calls, give --agent-channel."
    yield from (f"warning: {fault}" for fault in found.faults[:_LISTED_FAULTS])
    if len(found.faults) > _LISTED_FAULTS:
        yield f"warning: and {len(found.faults) - _LISTED_FAULTS:,} more files like these"
    yield f"Wrote {shown(out)}:"
    for name, off in choices.tasks.items():
        yield f"  {name} is " + (f"off, because {off}" if off else "on")
    if found.unspoken:
        yield "The cases have no audio, so a model must speak them. Put yours under `model`."
        if lacking("piper"):
            yield f"Piper stands in until then. In a clone, run: {install_command('piper')}"
    yield "Now run:"
    yield f"  pytest {shlex.quote(shown(out))}"


def _example(folder: Path) -> Iterator[tuple[Path, bytes]]:
    calls = builtin_suites().parent / "fixtures" / "calls"
    rows, table = mappings(read_rows(calls / "clean.jsonl", ["id"])), io.StringIO()
    writer = csv.DictWriter(table, _EXAMPLE_COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for row in rows:
        writer.writerow({**row, "audio": f"audio/{row['audio']}"})
        yield folder / "audio" / row["audio"], (calls / row["audio"]).read_bytes()
    yield folder / "cases.csv", table.getvalue().encode()
