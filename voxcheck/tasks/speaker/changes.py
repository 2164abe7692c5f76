"""The search for the second at which one clip changes voice."""

import asyncio
import math
from dataclasses import dataclass, replace

import numpy as np

from voxcheck.audio.activity import FRAME_SECONDS, frame_levels, near_speech
from voxcheck.audio.clip import Clip
from voxcheck.audio.mel import HOP, RATE
from voxcheck.core.backend import Backend, Calls
from voxcheck.stats.bootstrap import Floats
from voxcheck.tasks.speaker.comparison import Scorer
from voxcheck.tasks.speaker.voices import Voices, embed, unit

REVISION = 1
"""Raise it with any change that moves an answer, so that baselines are judged again."""
LEAST_SECONDS = 1.6
"""Of speech. With less, a side is too short to have a voice of its own."""

_STEP_SECONDS = 0.6
"""A window is two steps of speech. Shorter ones say more about the words than about the voice."""
_INTRUSION_STEPS, _USUAL_STEPS = 4, 8
_RECHECKED = 2
_CLEARED = 0.5
_BASE_ODDS, _ODDS_A_LENGTH, _LONGEST_SIDE = 1.1, 1.25, 4.0
"""The calibration is for whole clips, and a mean of short windows gains more from length."""
_SHARE_OF_OTHERS = 1 / 3
_ODDS_A_CLIP = 1.4
"""A case with more clips needs stronger evidence, by this times the logarithm of their number."""


@dataclass(frozen=True)
class Change:
    odds: float
    """Log odds that the speech from `start` to `end` is in another voice than the rest."""
    start: float
    end: float
    similarity: float
    """The plain cosine between the two."""


@dataclass(frozen=True)
class ChangeSearch:
    scorer: Scorer
    threshold: float
    backend: Backend
    calls: Calls

    async def likeliest(self, clip: Clip, others: Voices) -> Change | None:
        """None if the clip has too little speech to split. `others` are the case's other clips."""
        windows, times = await asyncio.to_thread(_windows, clip)
        if not windows:
            return None
        vectors, step = np.zeros((len(windows), others.vectors.shape[1])), windows[0].seconds / 2
        # Half of the windows cover all the speech, and are enough to clear most clips.
        first = sorted({*range(0, len(windows), 2), len(windows) - 1})
        for places in (first, list(range(1, len(windows) - 1, 2))):
            voices = await embed([windows[at] for at in places], self.backend, self.calls)
            vectors[places] = voices.vectors
            change = await asyncio.to_thread(_search, vectors, step, times, others, self.scorer)
            if change.odds < self.threshold - _CLEARED:
                break
        return change


def _windows(clip: Clip) -> tuple[list[Clip], list[float]]:
    """Overlapping windows of its speech, and the second in the clip at which each step starts."""
    samples = clip.mono(RATE)
    levels = frame_levels(samples, RATE)
    if len(levels) * FRAME_SECONDS < LEAST_SECONDS:
        return [], []
    frames = np.flatnonzero(near_speech(levels))
    if (seconds := len(frames) * FRAME_SECONDS) < LEAST_SECONDS:
        return [], []
    speech = samples[: len(levels) * HOP].reshape(-1, HOP)[frames]
    edges = np.linspace(0, len(frames), max(4, round(seconds / _STEP_SECONDS)) + 1).astype(int)
    windows = [Clip(speech[a:b].ravel(), RATE) for a, b in zip(edges, edges[2:], strict=False)]
    return windows, (np.append(frames, frames[-1] + 1)[edges] * FRAME_SECONDS).round(2).tolist()


def _search(
    windows: Floats, step: float, times: list[float], others: Voices, scorer: Scorer
) -> Change:
    """Hold each ending, and each short stretch in the middle, against the rest of the clip."""
    # The angle narrows for any two voices that are unlike the cohort, such as two studio voices.
    scorer = replace(scorer, shares=(0, 1))
    steps = len(times) - 1
    sums = np.cumsum(np.vstack([0 * windows[0], windows]), axis=0)

    def sides(start: int, end: int) -> tuple[Voices, Voices]:
        """The shorter first. A window that lies across an edge belongs to neither."""
        inside = sums[end - 1] - sums[start]
        outside = sums[start - 1] + sums[-1] - sums[min(end, steps - 1)]
        lengths = np.array([end - start, steps - end + start]) * step
        both = Voices(unit(np.array([inside, outside])), lengths)
        shorter = int(lengths.argmin())
        return both[[shorter]], both[[1 - shorter]]

    def odds(side: Voices, rest: Voices, *, with_others: bool = False) -> float:
        brevity = math.log(sum(1 / min(each.seconds[0], _LONGEST_SIDE) for each in (side, rest)))
        likeness = float(scorer.likeness(others + rest if with_others else rest, side)[0])
        return _BASE_ODDS - _ODDS_A_LENGTH * brevity - likeness

    # Each stretch in the middle is a fresh chance of a false alarm, while the endings overlap.
    chances = {(start, steps): 1.0 for start in range(2, steps - 1)} | {
        (start, start + _INTRUSION_STEPS): max(1.0, steps / _USUAL_STEPS)
        for start in range(2, steps - _INTRUSION_STEPS - 1)
    }
    alone = {span: odds(*sides(*span)) for span in chances}
    changes = []
    for span in sorted(alone, key=lambda span: math.log(chances[span]) - alone[span])[:_RECHECKED]:
        one, other = sides(*span)
        # The other clips show how much this voice varies. They cannot excuse a change, since each
        # of them may have the same one.
        beside = [odds(*pair, with_others=True) for pair in ((one, other), (other, one))]
        evidence = alone[span] + _SHARE_OF_OTHERS * max(0, max(beside) - alone[span]) * bool(others)
        evidence -= math.log(chances[span]) + _ODDS_A_CLIP * math.log(len(others) + 1)
        similarity = float(one.vectors[0] @ other.vectors[0])
        changes.append(Change(evidence, times[span[0]], times[span[1]], similarity))
    return max(changes, key=lambda change: change.odds)
