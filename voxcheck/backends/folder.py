"""`folder:DIR`: audio that a model has already generated, as ID.wav or ID/TURN.wav."""

from collections.abc import Sequence
from pathlib import Path

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.audio.containers import ENDINGS
from voxcheck.core.backend import Backend
from voxcheck.core.errors import InputError, Unscored, reraised
from voxcheck.core.requests import Reply, Speak


class Folder(Backend):
    """Reads `ID/TURN.wav`, or `ID.wav` for a case with one turn to speak."""

    serves = (Speak,)
    timed = False

    def check(self) -> None:
        if self.version is not None:
            raise InputError("a folder is read afresh in every run. Remove its version")
        if not self.name or not (self.folder / self.name).is_dir():
            raise InputError(f"{self.folder / self.name} is not a folder. Write folder:DIR")

    def run(self, requests: Sequence[Speak]) -> list[Reply]:
        return [Reply(self._read(request)) for request in requests]

    def _read(self, request: Speak) -> Clip:
        case = request.case
        if Path(case.id).is_absolute() or ".." in Path(case.id).parts:
            raise Unscored(f"the id {case.id!r} leads out of {self.name}. Rename the case")
        stems = [f"{case.id}/{request.turn}"]
        if sum(turn.audio is None for turn in case.judged.values()) == 1:
            stems.append(case.id)
        candidates = (self.folder / self.name / f"{stem}{end}" for stem in stems for end in ENDINGS)
        found = [path for path in candidates if path.is_file()]
        if len(found) > 1:
            names = " and ".join(str(path.relative_to(self.folder)) for path in found)
            raise Unscored(f"{names} could each be the model's output. Remove the stale one")
        if not found:
            wanted = " or ".join(f"{stem}.wav" for stem in reversed(stems))
            raise Unscored(f"{wanted} does not exist in {self.name}")
        with reraised(AudioError, Unscored):
            clip = Clip.from_file(found[0])
            return Clip(clip.samples, clip.rate)
