"""`voxcheck check FILE...`."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any

from voxcheck.audio.containers import ENDINGS
from voxcheck.cli.judging import judge_each
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError
from voxcheck.core.settings import LocalPath
from voxcheck.core.suite import Suite
from voxcheck.core.text import number, one_line
from voxcheck.engine.gates.qualification import JudgeStatus
from voxcheck.engine.jobs import Job
from voxcheck.engine.run.judging import Take
from voxcheck.readers.manifests.folder import files_in, script_beside
from voxcheck.readers.text import shown
from voxcheck.stats.estimators import padded


class Check(Command):
    """Judge audio files without writing a suite.

    Exits with 1 if a file fails, and with 2 if one cannot be measured. There are no gates:
    `voxcheck init` writes a suite that has them.
    """

    positional = ("files",)
    starts_store = False

    files: list[LocalPath]
    """Audio files, or folders of them."""
    task: str | None = None
    """The tasks to run, separated by commas. Default: signal, and any that other options add."""
    judge: str | dict[str, Any] | None = None
    """The judge of the one --task, as kind:name or {use: "kind:name", ...}."""
    qualified_by: str | None = None
    """What qualifies the judge of the one --task, such as builtin:words."""
    category: str | None = None
    """The only categories that the judge must be qualified for, with commas between."""
    text: str | None = None
    """What should be said. It adds `words`. With --task words, a .txt beside each file works too.
    """
    reference: LocalPath | None = None
    """A clip of the intended voice. It adds `speaker`."""
    agent_channel: str | None = None
    """Treat each file as a call with the agent on 0, 1, left or right. It adds `timing`."""
    sample_rate: int | None = None
    """The sample rate in Hz, for raw audio that has no header."""
    encoding: str | None = None
    """The sample format, for raw audio that has no header: pcm16, mulaw, alaw and others."""

    async def run(self, calls: Calls) -> int:
        tasks = self._tasks()
        cases = [self._case(file) for file in dict.fromkeys(self._files())]
        suite = Suite(cases=cases, tasks=tasks, agent_channel=self.agent_channel)
        outcomes, statuses, width = Counter[str](), [], max(map(len, tasks))
        async with aclosing(judge_each(suite, calls)) as results:
            async for judged in results:
                job, (outcome, detail) = judged.job, _outcome(judged.job, judged.take)
                outcomes[outcome] += 1
                statuses.append(judged.status)
                if job.name == next(iter(tasks)):
                    print(one_line(judged.take.case.id))
                print(f"  {job.name:{width}}  {outcome:8}  {one_line(detail, 700)}", flush=True)
        counts = ", ".join(f"{count} {outcome.lower()}" for outcome, count in outcomes.items())
        status = JudgeStatus.weakest(statuses)
        if status.tried_on:
            print(status.tried_on)
        print(f"{len(cases)} file(s): {counts}. The judges were {status}.")
        return 2 if outcomes["UNSCORED"] else int(bool(outcomes["MISS"]))

    def _tasks(self) -> dict[str, dict[str, Any]]:
        given = {"words": self.text, "speaker": self.reference, "timing": self.agent_channel}
        names = ["signal", *(name for name, value in given.items() if value is not None)]
        names = (self.task or "").replace(",", " ").split() or names
        entry = {"judge": self.judge, "qualified_by": self.qualified_by}
        if len(names) > 1 and (key := next(filter(entry.get, entry), None)):
            flag = key.replace("_", "-")
            raise InputError(f"--{flag} needs one task. Add one of them, as in --task {names[-1]}")
        scope = self.category and {"category": self.category.split(",")}
        return {name: {**entry, "scope": scope or None} for name in names}

    def _files(self) -> Iterator[Path]:
        for path in self.files:
            if not (found := list(files_in(path, ENDINGS)) if path.is_dir() else [path]):
                raise InputError(f"{shown(path)} holds no audio files. Name some")
            yield from found

    def _case(self, file: Path) -> dict[str, Any]:
        raw = {"sample_rate": self.sample_rate, "encoding": self.encoding}
        text = self.text or script_beside(file)
        return {"id": shown(file), "audio": file, "text": text, "reference": self.reference, **raw}


def _outcome(job: Job, take: Take) -> tuple[str, str]:
    score = take.score
    if score.fault:
        return "MISS" if score.fault == "model" else "UNSCORED", score.cause or ""
    figures = ", ".join(_figures(job, take.case, score.values))
    return ("MISS", f"{score.model_miss} ({figures})") if score.model_miss else ("ok", figures)


def _figures(job: Job, case: Case, values: Any) -> Iterator[str]:
    for metric in job.judging.task.metrics():
        with suppress(KeyError):  # the judge gave no such number
            rows = metric.use == "model" and metric.counts(case) and metric.rows(case, values)
            if rows and math.isfinite(value := metric.estimator.value(padded(rows))):
                yield f"{metric.name} {number(value)}"
