"""A measured case as its line of `cases.jsonl`, with the audio that only this run has."""

import math
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.call import ROLES, Call, PlannedCall
from voxcheck.core.case import Case, Turn
from voxcheck.core.files import write_whole
from voxcheck.core.run import AudioRecord, CaseRecord, Outcome, SideRecord, TakeRecord, TurnRecord
from voxcheck.engine.config import RunConfig
from voxcheck.engine.gates.baselines import same_task
from voxcheck.engine.gates.scope import material
from voxcheck.engine.jobs import Job
from voxcheck.engine.run.judging import Take
from voxcheck.engine.store.cache import ReplyCache
from voxcheck.engine.store.encoding import digest, readable
from voxcheck.readers.runs import SavedRun


@dataclass(frozen=True)
class Recorder:
    config: RunConfig
    cache: ReplyCache
    baseline: SavedRun | None = None

    def record(self, job: Job, case: Case, takes: list[Take]) -> CaseRecord:
        take, use = takes[0], job.use(case)
        score, shown = take.score, self._take(job, case, take)
        missed = score.fault == "model" or (score.fault == "unreadable" and use == "judge")
        outcome: Outcome = "hit"
        if missed or take.miss(use):
            outcome = "miss"
        elif score.fault:
            outcome = "unscored"
        return CaseRecord(
            **job.names,
            id=case.id,
            outcome=outcome,
            cause=score.cause or take.miss(use),
            fault=score.fault,
            use=use,
            node=job.node("case", case.id),
            group=case.group,
            role=take.case.role,
            counted_by=score.counted_by,
            tags=readable(take.case.tags),
            turns=shown.turns,
            baseline_turns=self._before(job, take.case),
            sides=shown.sides,
            timeline=shown.timeline,
            log=take.case.call.log if take.case.call else None,
            reference=case.reference and self.audio(case.reference),
            answer=readable(take.answer),
            values=dict(score.values),
            declined=dict(score.declined),
            badness=score.badness if math.isfinite(score.badness) else 0,
            marks=list(score.marks),
            evidence=readable(score.evidence),
            other_takes=[dict(other.score.values) for other in takes[1:]],
            other_answers=[readable(other.answer) for other in takes[1:]],
            takes=[self._take(job, case, each) for each in takes[1:] if score.values.get("flaky")],
            judged=score.judged,
            input=_input(job, case),
            material=material(job, take.case) if job.qualified_by or job.qualifies else {},
            judged_by={label: sorted(versions) for label, versions in take.versions.items()},
        )

    def _take(self, job: Job, case: Case, take: Take) -> TakeRecord:
        call, turns = take.case.call if job.model else case.call, take.case.turns
        if isinstance(call, PlannedCall):  # it was never placed
            call, turns = None, ()
        return TakeRecord.model_construct(
            cause=take.score.cause or take.score.model_miss,
            turns=[self._turn(turn) for turn in turns],
            sides=self._sides(call) if call else [],
            marks=list(take.score.marks),
            timeline=list(call.timeline) if call else [],
        )

    def _before(self, job: Job, case: Case) -> list[TurnRecord]:
        """The baseline's audio where it differs, kept here too, as that run may not last."""
        saved = self.baseline if self.config.audio_folder else None
        task = same_task(saved, job.record) if saved else None
        earlier = saved.case(task, case.id) if saved and task else None
        if not saved or not earlier or earlier.sides or len(earlier.turns) != len(case.turns):
            return []
        turns = []
        for old, new in zip(earlier.turns, case.turns, strict=True):
            audio = None
            if old.audio and (file := saved.audio_file(old.audio)):
                with suppress(AudioError):
                    clip = Clip.from_file(file)
                    if clip.digest == old.audio.digest and clip != new.audio:
                        audio = self._whole(Clip(clip.samples, clip.rate))
            turns.append(TurnRecord(audio=audio))
        return turns if any(turn.audio for turn in turns) else []

    def _turn(self, turn: Turn) -> TurnRecord:
        return TurnRecord(
            role=turn.role,
            text=turn.text,
            audio=None if turn.audio is None else self.audio(turn.audio),
            start=turn.start,
            end=turn.end,
            brief=turn.brief,
        )

    def _sides(self, call: Call) -> list[SideRecord]:
        return [
            SideRecord(role=role, channel=call.channel(role), audio=self.audio(call.side(role)))
            for role in ROLES
        ]

    def audio(self, clip: Clip) -> AudioRecord:
        """An excerpt is recorded as its place in the whole, so that no audio is kept twice."""
        if (part := clip.origin) is None:
            return self._whole(clip)
        whole = self._whole(part.whole)
        try:
            seconds = clip.seconds
        except AudioError:
            return AudioRecord(path=whole.path)
        return replace(whole, seconds=seconds, channel=part.channel, start=part.start, end=part.end)

    def _whole(self, clip: Clip) -> AudioRecord:
        root, folder = self.config.root, self.config.audio_folder
        path = None if clip.path is None else Path(os.path.relpath(clip.path, root)).as_posix()
        try:
            # Whoever reads the run could not tell how to decode a file without a header.
            kept = self._keep(clip, folder) if folder and (not path or clip.is_raw) else None
            return AudioRecord(digest=clip.digest, seconds=clip.seconds, path=path, kept=kept)
        except (AudioError, OSError):  # a full disk is reported when the run is saved
            return AudioRecord(path=path)

    def _keep(self, clip: Clip, folder: Path) -> str:
        name = f"audio/{clip.digest[:32]}.wav"
        kept = folder / name
        if not kept.exists():
            kept.parent.mkdir(parents=True, exist_ok=True)
            stored = (s.audio_path(clip.digest) for s in (self.cache.lasting, self.cache.temporary))
            try:
                # A second name for the store's file costs no space.
                os.link(next(path for path in stored if path.exists()), kept)
            except (OSError, StopIteration):
                write_whole(kept, clip.to_wav())
        return name


def _input(job: Job, case: Case) -> str | None:
    """In a suite of recordings the turns' audio is the output, so it is no part of the input."""
    turns = [(turn.role, turn.text, job.model and turn.audio) for turn in case.turns]
    if (call := case.call) is not None:
        turns = [(None, call.text, call.script if isinstance(call, PlannedCall) else None)]
    try:
        return digest([turns, case.reference])[:16]
    except AudioError:
        return None
