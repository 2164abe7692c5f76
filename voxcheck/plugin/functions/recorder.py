"""One run of a plain test: what it put to judges, and how it ended."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import gettempdir
from typing import Any

import pytest

from voxcheck.assertions import Missed, ModelFailed, NotMeasured
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.case import Case, Turn
from voxcheck.core.degrading import changed, channel_label
from voxcheck.core.errors import Unscored
from voxcheck.core.run import CaseRecord
from voxcheck.core.score import Score
from voxcheck.core.text import one_line
from voxcheck.engine.gates.qualification import JudgeStatus
from voxcheck.engine.jobs import Job
from voxcheck.engine.requests.causes import explain
from voxcheck.engine.run.context import VoiceTestContext
from voxcheck.engine.run.judging import Take
from voxcheck.engine.run.runner import Judged
from voxcheck.faults.channel import Channel, Degraded
from voxcheck.plugin.functions.case_lists import FunctionJob, PassRateItem
from voxcheck.plugin.messages import ItemResult, Outcome
from voxcheck.plugin.state import RUN
from voxcheck.plugin.worker import Worker
from voxcheck.readers.text import shown

_MOST_CLIPS = 5


class VoiceTestRecorder:
    def __init__(self, item: pytest.Function, worker: Worker, gate: PassRateItem | None) -> None:
        self._item, self._worker, self.gate = item, worker, gate
        self._suite = worker.name_of(item.path)
        self.result = ItemResult(test=item.nodeid)
        self.score: Score | None = None
        """Why the test is no hit."""
        self.status: str | None = None
        self._pending: list[Judged] = []
        self._example: object = None
        self._judges: list[JudgeStatus] = []
        self._heard: Case | None = None

    @cached_property
    def context(self) -> VoiceTestContext:
        resolver = self._worker.resolver(self._item)
        return VoiceTestContext(
            runner=self._worker.runner,
            specs=self._worker.specs,
            file=self._item.path,
            suite=self._suite,
            resolve_model=resolver.model,
            resolve_job=resolver.job,
            keep=self._keep,
        )

    def record(self) -> list[CaseRecord]:
        """Put what has been judged into the run, with its audio."""
        pending, self._pending = self._pending, []
        return [self._record(judged) for judged in pending]

    def failed(self, error: BaseException) -> list[CaseRecord]:
        """Record the failure, and add to the error where its audio can be heard."""
        self.score = _score(error)
        values = list(_variables(error, self._item))
        is_ours = isinstance(error, Missed | NotMeasured)
        if is_ours and self._pending and _is_lost(self._pending[-1].take.score):
            self._heard = self._pending[-1].take.case
        elif heard := self._unjudged(values, is_ours):
            self._heard = heard
            if self.gate is None:
                job = FunctionJob.of(self._item, self._suite)
                job.nodes = {"": self._item.nodeid}
                self._pending.append(Judged(job, Take(self._heard, self.score)))
        records = self.record()
        saved = self._files() if self._heard else []
        for file in saved:
            error.add_note(f"listen:   {one_line(shown(file), 1000)}")
        if (
            getattr(self._item.obj, "is_hypothesis_test", False)
            and self.score.fault != "unmeasured"
        ):
            from voxcheck.plugin.functions.hypothesis_notes import describe_example

            for line in describe_example(values, self._heard, self.context.spoken, saved):
                error.add_note(line)
        return records

    def outcome(self) -> Outcome:
        """For the gate."""
        assert self.gate is not None
        job, case = self.gate.job, self.gate.tests[self._item]
        heard = replace(self._heard, tags=case.tags) if self._heard else case
        take = Take(heard, self.score or Score(values={"met": 1}))
        record = self._worker.runner.recorder.record(job, case, [take])
        return Outcome(record=record, result=self.result, judges=self._judges)

    def _keep(self, judged: Judged) -> None:
        # Of the many examples that Hypothesis tries, only the last is kept: the one it reports.
        if (example := _current_example()) is not self._example:
            self._example, self._pending = example, []
        take = replace(judged.take, case=self._lasting(judged.take.case))
        self._pending.append(replace(judged, take=take))
        if not judged.about_judge and judged.status not in self._judges:
            self._judges.append(judged.status)

    def _record(self, judged: Judged) -> CaseRecord:
        result, node, job = self.result, self._item.nodeid, judged.job
        number = len(result.assertions) + 1
        name = node.partition("::")[2] + (f" #{number}" if number > 1 else "")
        record = self._recorded(job, judged.take).model_copy(
            update={"id": name, "node": node, "use": "judge" if judged.about_judge else "model"}
        )
        result.assertions[f"{node} {number:06}"] = record.line()
        result.tasks[job.record.key] = job.record
        if judged.qualification:
            result.qualifications[job.record.key] = judged.qualification
        return record

    def _recorded(self, job: Job, take: Take) -> CaseRecord:
        case = take.case
        if through := [clip.channel for _, clip in case.clips() if isinstance(clip, Degraded)]:
            take = replace(take, case=case.with_tags(through=channel_label(through[0])))
        return self._worker.runner.recorder.record(job, case, [take])

    def _files(self) -> list[Path]:
        assert self._heard is not None
        config, recorder = self._item.config, self._worker.runner.recorder
        saved = (recorder.audio(clip) for clip in self._heard.judged_clips())
        files = (
            each.file(config.rootpath, config.stash[RUN].folder) for each in saved if each.digest
        )
        return list(dict.fromkeys(file for file in files if file))[:_MOST_CLIPS]

    def _unjudged(self, values: list[Any], is_ours: bool) -> Case | None:
        """What the failure was about, where no judge has heard it."""
        made = self.context.spoken
        if made and made.call and not (is_ours and self._pending):
            return replace(made, id="")
        clips = [] if is_ours else self._clips_among(values)
        return self._lasting(Case("", tuple(Turn(audio=c) for c in clips))) if clips else None

    def _clips_among(self, values: list[Any]) -> list[Clip]:
        """The audio that a plain `assert` was most likely about."""
        clips = [value for value in values if isinstance(value, Clip)]
        cases = [value for value in [*values, self.context.spoken] if isinstance(value, Case)]
        clips = clips or [t.audio for case in cases for t in case.judged.values() if t.audio]
        if degraded := [clip for clip in clips if isinstance(clip, Degraded)]:
            return list[Clip](degraded)
        channel = next((value for value in values if isinstance(value, Channel)), None)
        try:
            return list(dict.fromkeys(channel.apply(c) if channel else c for c in clips))
        except AudioError:
            return []

    def _lasting(self, case: Case) -> Case:
        """The case with its temporary files read, so that the report still has them."""
        root, scratch = self._item.config.rootpath, self._item.config.stash[RUN].scratch

        def is_temporary(clip: Clip) -> bool:
            if (path := (clip.origin.whole if clip.origin else clip).path) is None:
                return False
            outside = path.is_relative_to(gettempdir()) and not path.is_relative_to(root)
            return outside or path.is_relative_to(scratch)

        if any(is_temporary(clip) for _, clip in case.clips()):
            with suppress(AudioError, Unscored):
                return changed(case, lambda clip, side: Clip(clip.samples, clip.rate))
        return case


def _score(error: BaseException) -> Score:
    first_line = str(error).partition("\n")[0] or type(error).__name__
    if isinstance(error, ModelFailed):
        return Score(fault="model", cause=first_line)
    if isinstance(error, AssertionError | pytest.fail.Exception):
        return Score(values={"met": 0}, model_miss=first_line)
    cause = first_line if isinstance(error, NotMeasured) else f"the test broke: {explain(error)}"
    return Score(fault="unmeasured", cause=cause)


def _is_lost(score: Score) -> bool:
    return bool(score.fault or score.model_miss)


def _variables(error: BaseException, item: pytest.Function) -> Iterator[Any]:
    """The values that the test's own code held when it failed."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__") == item.function.__module__:
            yield from frame.f_locals.values()


def _current_example() -> object:
    hypothesis = sys.modules.get("hypothesis")
    within = hypothesis is not None and hypothesis.currently_in_test_context()
    return hypothesis.control.current_build_context() if hypothesis and within else None
