"""All that the judged speaker said as one text, and about when each part of it was said."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from voxcheck.audio.activity import FRAME_SECONDS, frame_levels
from voxcheck.core.case import Case, Turn
from voxcheck.core.score import Mark
from voxcheck.tasks.phrases.builtins import Place
from voxcheck.tasks.words.normaliser.reading import Reading

_SPEECH_RANGE_DB = 35
_A_DIGIT = 5
"""A digit takes about as long to say as so many letters."""


class Transcript:
    """Turns are joined, since a number that is read in groups may span several."""

    def __init__(
        self, case: Case, texts: Mapping[int, str], read: Callable[[str], Reading]
    ) -> None:
        self._case, self.read = case, read
        turns = [read(text) for text in texts.values()]
        self._numbers, self._texts = list(texts), [turn.text for turn in turns]
        self._starts = np.cumsum([0, *(len(text) + 1 for text in self._texts)]).tolist()
        source = " ".join(turn.source for turn in turns)
        self.reading = replace(read(" ".join(self._texts)), source=source)

    def mark(self, label: str, place: Place) -> Mark:
        number, start = self._moment(place[0])
        last, end = self._moment(max(place[1] - 1, 0))
        if self._case.call is None or start is None:
            return Mark(label, number, start=start, end=end if last == number else start)
        mark = Mark(label, start=self.seconds(place[0]), end=self.seconds(place[1] - 1))
        return replace(mark, channel=self._case.call.channel(self._turn(number).role or ""))

    def seconds(self, at: int) -> float | None:
        """From the start of the call, or of the dialogue's audio laid end to end."""
        number, within = self._moment(at)
        if (start := self._turn(number).start) is not None:
            return round(start + (within or 0), 2)
        earlier = [turn.audio for turn in self._case.turns[: number - 1]]
        if within is None or None in earlier:
            return None
        return round(within + sum(clip.seconds for clip in earlier if clip), 2)

    def _turn(self, number: int) -> Turn:
        return self._case.turns[number - 1]

    def _moment(self, at: int) -> tuple[int, float | None]:
        """A character's turn, and its seconds in it. The text is spread evenly over the sound."""
        index = min(bisect_right(self._starts, at), len(self._texts)) - 1
        number, text = self._numbers[index], self._texts[index]
        if (audio := self._turn(number).audio) is None:
            return number, None
        lengths = [_A_DIGIT if each.isdecimal() else 1 for each in text]
        share = sum(lengths[: at - self._starts[index]]) / max(sum(lengths), 1)
        levels = frame_levels(audio.mono(), audio.rate)
        sounding = np.flatnonzero(levels > levels.max(initial=-200) - _SPEECH_RANGE_DB)
        frame = np.quantile(sounding, min(share, 1)) if len(sounding) else 0
        return number, round(float(frame) * FRAME_SECONDS, 2)
