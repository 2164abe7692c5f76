"""The agent as a caller hears it: audio is queued as it arrives, and played in real time."""

import math
from collections import deque
from collections.abc import Callable

import numpy as np
import soxr

from voxcheck.audio.codec import Samples
from voxcheck.core.errors import Crash

MOST_QUEUED = 120
"""Seconds. No answer is so long, so more is a flood."""
_JITTER = 0.04
"""Seconds by which the next piece of a sound may be late without leaving a hole in it."""
_QUIETEST_DB, _LOUDEST_DB, _OVER_NOISE_DB = -55.0, -35.0, 10.0
_NOISE_FRAMES = 150
_PAUSE, _SHORTEST = 0.25, 0.05


class Playout:
    """Times are seconds on the call's clock. It takes the rate of the first audio that comes."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds + MOST_QUEUED + 1
        self.rate = 0
        self._tape: Samples = np.zeros(0, np.float32)
        self._end = 0
        self._marks: deque[tuple[float, Callable[[], None]]] = deque()
        self._levels: deque[float] = deque(maxlen=_NOISE_FRAMES)
        self._sound = [-math.inf, -math.inf]
        self.sounds: list[list[float]] = []
        """The start and end of each sound that has been heard. The last may still grow."""

    @property
    def end(self) -> float:
        """When the queue runs out."""
        return self._end / (self.rate or 1)

    def add(self, samples: Samples, rate: int, now: float) -> None:
        if not self.rate:
            # Untouched pages cost no memory.
            self.rate, self._tape = rate, np.zeros(round(self._seconds * rate), np.float32)
        if max(self.end - now, 0) + len(samples) / rate > MOST_QUEUED:
            raise Crash(f"it flooded the line: over {MOST_QUEUED} s of audio wait to be played")
        samples = samples if rate == self.rate else soxr.resample(samples, rate, self.rate)
        start = max(self._end, round(now * self.rate))
        if now - self.end <= _JITTER and self._tape[max(self._end - 8, 0) : self._end].any():
            start = self._end
        room = self._tape[start : start + len(samples)]
        room[:] = samples[: len(room)]
        self._end = start + len(room)

    def flush(self, now: float) -> float:
        """Drop what has not been played. Returns how many seconds that was."""
        dropped, start = max(self.end - now, 0), round(now * self.rate)
        self._tape[start : self._end] = 0
        self._end = min(self._end, start)
        self._call_back(math.inf)
        return dropped

    def when_played(self, callback: Callable[[], None]) -> None:
        """Call it once all that is now queued has been played or flushed."""
        self._marks.append((self.end, callback))

    def hear(self, start: float, end: float) -> None:
        """Play one frame."""
        self._call_back(end)
        frame = self._tape[round(start * self.rate) : round(end * self.rate)]
        if not frame.any():
            return
        self._levels.append(_level(frame))
        if self._is_sound(frame):
            if start - self._sound[1] > _PAUSE:
                self._sound = [start, end]
            self._sound[1] = end
            # A click is no sound.
            if end - self._sound[0] > _SHORTEST and self._sound not in self.sounds[-1:]:
                self.sounds.append(self._sound)

    def goes_on(self, now: float) -> bool:
        """Whether the agent is sounding, or only parting two words with more queued."""
        since = now - self._sound[1]
        return since < 0.01 or (
            since < _PAUSE and self._is_sound(self.heard(now, now + _PAUSE / 2))
        )

    def heard(self, start: float, end: float) -> Samples:
        return self._tape[round(start * self.rate) : round(end * self.rate)]

    def _is_sound(self, samples: Samples) -> bool:
        least = min(max(min(self._levels) + _OVER_NOISE_DB, _QUIETEST_DB), _LOUDEST_DB)
        return bool(samples.any()) and _level(samples) > least

    def _call_back(self, now: float) -> None:
        while self._marks and self._marks[0][0] <= now:
            self._marks.popleft()[1]()


def _level(samples: Samples) -> float:
    return 10 * math.log10(float(samples.var()) + 1e-12)
