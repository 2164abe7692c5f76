"""A measured case as its line of `cases.jsonl`, with the audio that only this run has."""

import math
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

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
        clips = {name: self.audio(clip) for name, clip in _clips(take.case.tags)}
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
            tags=readable(self._without_paths(take.case.tags) if clips else take.case.tags),
            turns=shown.turns,
            **self._before(job, case.id, shown),
            sides=shown.sides,
            timeline=shown.timeline,
            log=take.case.call.log if take.case.call else None,
            reference=case.reference and self.audio(case.reference),
            clips=clips,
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

    def _before(self, job: Job, id_: str, now: TakeRecord) -> dict[str, Any]:
        """What the baseline had for the case, where that differs."""
        saved = self.baseline if self.config.audio_folder else None
        task = same_task(saved, job.record) if saved else None
        if not (saved and task and (earlier := saved.case(task, id_))):
            return {}
        sides, turns = [], []
        if earlier.sides and _digests(earlier.sides) != _digests(now.sides):
            kept = ((side, self._kept_again(saved, side.audio)) for side in earlier.sides)
            sides = [side.model_copy(update={"audio": audio}) for side, audio in kept if audio]
        elif not earlier.sides and len(earlier.turns) == len(now.turns):
            for old, new in zip(earlier.turns, now.turns, strict=True):
                same = (old.audio and old.audio.digest) == (new.audio and new.audio.digest)
                audio = None if same or not old.audio else self._kept_again(saved, old.audio)
                turns.append(
                    TurnRecord(text=old.text if old.text != new.text else None, audio=audio)
                )
        if not (sides or any(turn.audio or turn.text for turn in turns)):
            return {}
        return {"baseline_sides": sides, "baseline_turns": turns, "baseline_values": earlier.values}

    def _kept_again(self, saved: SavedRun, audio: AudioRecord) -> AudioRecord | None:
        """Another run's audio in this run's folder, since that run may not last."""
        if file := saved.audio_file(audio):
            with suppress(AudioError):
                if (clip := Clip.from_file(file)).digest == audio.digest:
                    return replace(
                        audio, path=None, kept=self._whole(Clip(clip.samples, clip.rate)).kept
                    )
        return None

    def _without_paths(self, value: Any) -> Any:
        """With each clip named from the project's root, so that no record shows a home folder."""
        if isinstance(value, Mapping):
            return {name: self._without_paths(each) for name, each in value.items()}
        if isinstance(value, list | tuple):
            return [self._without_paths(each) for each in value]
        return self._path(value) or value if isinstance(value, Clip) else value

    def _path(self, clip: Clip) -> str | None:
        root = self.config.root
        return None if clip.path is None else Path(os.path.relpath(clip.path, root)).as_posix()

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
        path, folder = self._path(clip), self.config.audio_folder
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


def _clips(tags: Mapping[str, Any]) -> Iterator[tuple[str, Clip]]:
    for name, value in tags.items():
        if isinstance(value, Clip):
            yield name, value
        elif isinstance(value, list) and all(isinstance(each, Clip) for each in value):
            yield from ((f"{name} {number}", clip) for number, clip in enumerate(value, 1))


def _digests(sides: list[SideRecord]) -> list[str | None]:
    return [side.audio.digest for side in sides]


def _input(job: Job, case: Case) -> str | None:
    """In a suite of recordings the turns' audio is the output, so it is no part of the input."""
    turns = [(turn.role, turn.text, job.model and turn.audio) for turn in case.turns]
    if (call := case.call) is not None:
        turns = [(None, call.text, call.script if isinstance(call, PlannedCall) else None)]
    try:
        return digest([turns, case.reference])[:16]
    except AudioError:
        return None
