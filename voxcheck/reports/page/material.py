"""What can be heard and read of cases, as a page's data. What cases share is written once."""

from dataclasses import replace
from typing import Any

from voxcheck.core.run import AudioRecord, CaseRecord, SideRecord, TakeRecord, TurnRecord
from voxcheck.reports.page.embedding import array, clipped, embedded, present
from voxcheck.reports.page.sounds import Sounds


class Material:
    def __init__(self, sounds: Sounds) -> None:
        self.sounds = sounds
        self.size = 0
        """About how many bytes its blocks take, apart from the audio itself."""
        self._shared: dict[str, int] = {}
        self._turns: dict[TurnRecord, int] = {}

    def blocks(self, *, files: bool = True) -> dict[str, str]:
        """Once the sounds are encoded. Without `files`, no sound is named."""
        table = self.sounds.table()
        return {
            "shared": array(self._shared),
            "sounds": embedded(table if files else [{**each, "file": None} for each in table]),
            **{f"sound-{n}": data for n, data in enumerate(self.sounds.encoded)},
        }

    def share(self, data: Any) -> int:
        text = embedded(clipped(data))
        if text not in self._shared:
            self._shared[text] = len(self._shared)
            self.size += len(text) + 1
        return self._shared[text]

    def take(self, take: CaseRecord | TakeRecord) -> dict[str, Any]:
        return {"turns": self.turns(take.turns), "sides": self.sides(_judged_sides(take))}

    def turns(self, turns: list[TurnRecord]) -> list[int]:
        for turn in turns:
            if turn not in self._turns:
                known = {"role": turn.role, "text": turn.text, "start": turn.start, "end": turn.end}
                self._turns[turn] = self.share(present({**known, "audio": self.audio(turn.audio)}))
        return [self._turns[turn] for turn in turns]

    def sides(self, sides: list[SideRecord]) -> list[dict[str, Any]]:
        return [{**self.audio(s.audio), "role": s.role, "lane": s.channel} for s in sides]

    def audio(self, audio: AudioRecord | None) -> dict[str, Any]:
        if audio is None:
            return {}
        before = len(self.sounds)
        number = self.sounds.number(audio)
        self.size += (len(self.sounds) - before) * (len(audio.path or audio.kept or "") + 80)
        part = {"channel": audio.channel, "start": audio.start, "end": audio.end}
        return present({"sound": number, **part})


def _judged_sides(take: CaseRecord | TakeRecord) -> list[SideRecord]:
    """A record has a call as it was listed. After a channel, its turns are cut from other audio."""
    listed = {side.audio.digest for side in take.sides}
    for turn in take.turns if listed else ():
        if (audio := turn.audio) and audio.channel is not None and audio.digest not in listed:
            own, other = (
                replace(audio, channel=channel, start=0, end=None)
                for channel in (audio.channel, 1 - audio.channel)
            )
            return [
                side.model_copy(update={"audio": own if side.role == turn.role else other})
                for side in take.sides
            ]
    return take.sides
