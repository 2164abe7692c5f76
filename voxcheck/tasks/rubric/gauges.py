"""Measurements of sound, put on a scale of 1 to 5.

The conversions follow the rubric's anchors. None is fitted to people's ratings.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voxcheck.audio.bands import EDGES_HZ, band_powers, level
from voxcheck.audio.clip import Clip
from voxcheck.audio.speech import Span
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.core.score import Mark
from voxcheck.tasks.rubric.handovers import handovers, overlaps
from voxcheck.tasks.signal import detectors
from voxcheck.tasks.signal.channel import ChannelLevels
from voxcheck.tasks.signal.findings import Finding

BEST, WORST = 5.0, 1.0

_LIMITS = detectors.Thresholds()
_SCORES = {"clipping": 2.5, "dead_air": 2.5, "round_trip": 3.0, "click": 3.0}
_NARROW_HZ = 4500
_AROUND = 0.3
"""Seconds on each side of an overlap that belong to it."""
_YIELD = 1.0
"""Seconds. A longer hole in which the other side speaks is only the end of a turn."""
_STOP_WITHIN = 0.5


@dataclass(frozen=True)
class Gauged:
    score: float
    why: str
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Voice:
    """One turn, or one side of a call, with the defects that the `signal` task would find."""

    channel: ChannelLevels
    findings: list[Finding]

    @classmethod
    def of(cls, clip: Clip, others: Sequence[Span] = (), **place: int) -> "Voice":
        """`others` is when the other side speaks, and `place` the turn or channel for marks."""
        channel = ChannelLevels(clip.mono(), clip.rate)
        found = [
            *detectors.clipping(channel, _LIMITS),
            *(f for f in detectors.dead_air(channel, _LIMITS) if not _gives_way(f, others)),
            *detectors.round_trip(channel),
        ]
        turn, side = place.get("turn"), place.get("channel")
        return cls(channel, [replace(finding, turn=turn, channel=side) for finding in found])

    @property
    def is_drowned(self) -> bool:
        """Whether the noise is so loud that its turns cannot be found with any confidence."""
        return self.noise().score < 2.5

    def noise(self, start: float = 0, end: float = math.inf) -> Gauged:
        floors = [p.floor for p in self.channel.pieces if p.start <= end and start <= p.end]
        margin = self.channel.loudest - max(floors, default=-math.inf)
        score = _along(margin, {5: WORST, _LIMITS.min_snr: 2.5, 30: BEST})
        return Gauged(score, f"the speech is {max(margin, 0):.0f} dB above the noise")


def audio_clarity(voices: Sequence[Voice], turn_levels: Sequence[float]) -> Gauged:
    """The worst of noise, each defect, a narrow band, and uneven level between turns."""
    flaws = [voice.noise() for voice in voices]
    flaws += [_defect(finding) for voice in voices for finding in voice.findings]
    if (top := min(voice.channel.bandwidth for voice in voices)) < _NARROW_HZ:
        flaws.append(Gauged(4, f"it holds nothing above {top:.0f} Hz"))
    if turn_levels:
        swing = max(turn_levels) - min(turn_levels)
        flaws.append(Gauged(_along(swing, {9: BEST, 27: WORST}), f"turns differ by {swing:.0f} dB"))
    return worst(flaws, "no noise, distortion, hole or jump in level")


def articulation(turns: Sequence[Clip]) -> Gauged:
    """How much of speech's rise and fall is left in each band, as an articulation index asks.

    Noise fills the troughs and muffling empties bands. Well-formed sounds can still be no words.
    """
    levels = level(np.concatenate([band_powers(turn) for turn in turns]))
    if len(levels) < 30:
        return Gauged(math.nan, "there is too little speech to measure")
    troughs, peaks = np.percentile(levels[:, 1 : EDGES_HZ.index(3200)], [5, 95], axis=0)
    depth = peaks - np.maximum(troughs, peaks.max() - 60)
    # Noise alone rises and falls by about 10 dB in bands so narrow.
    index = float(np.clip((depth - 10) / 18, 0, 1).mean())
    return Gauged(_along(index, {0.1: WORST, 0.95: BEST}), f"its articulation index is {index:.2f}")


def interruptions(call: Call, agent: Voice) -> Gauged:
    """Halfway between the worst moment and the mean. Without overlaps, hand-overs are heard."""
    moments, noun = overlaps(call), "overlap"
    if not moments:
        moments, noun = handovers(call), "hand-over"
    if not moments:
        return agent.noise() if agent.is_drowned else Gauged(math.nan, "only one side speaks")
    each = [worst([*_artefacts(call, agent, moment)], "") for moment in moments]
    overall = worst(each, f"no artefact at {len(moments)} {noun}(s)")
    return replace(overall, score=(overall.score + float(np.mean([e.score for e in each]))) / 2)


def pace(call: Call) -> Gauged:
    rates = call.speaking_rates
    if len(rates) < 2:
        return Gauged(math.nan, "one side says too little to have a pace")
    ratio = max(rates.values()) / min(rates.values())
    why = f"the agent says {rates[AGENT]:.1f} syllables a second, the caller {rates[CALLER]:.1f}"
    return Gauged(_along(ratio, {1.1: BEST, 1.4: 3, 2: WORST}), why)


def worst(parts: Sequence[Gauged], flawless: str) -> Gauged:
    flaws = sorted((part for part in parts if part.score < BEST), key=lambda part: part.score)
    return Gauged(
        flaws[0].score if flaws else BEST,
        "; ".join([*dict.fromkeys(flaw.why for flaw in flaws)][:3]) or flawless,
        tuple(mark for flaw in flaws for mark in flaw.marks),
    )


def loud_level(turn: Clip) -> float:
    """The dB of its loud syllables."""
    return float(np.percentile(level(band_powers(turn).sum(axis=1)), 95))


def _artefacts(call: Call, agent: Voice, moment: Span) -> Iterator[Gauged]:
    start, end = max(moment.start - _AROUND, 0), moment.end + _AROUND
    yield agent.noise(start, end)
    for finding in agent.findings:
        if finding.defect != "round_trip" and _meets(finding, start, end):
            yield _defect(finding)
    side = call.side(AGENT)
    if start < side.seconds - _AROUND:
        for at in clicks(side.excerpt(start, end), agent.channel.loud):
            yield _defect(Finding("click", start + at, start + at, channel=call.channel(AGENT)))


def clicks(clip: Clip, loud: float) -> list[float]:
    """The seconds of each pop, and of each stop without a fade."""
    size, reach = clip.rate // 500, 10
    if (count := (len(clip.samples) - 2) // size) <= 2 * reach:
        return []
    bends, peaks = (
        sliding_window_view(np.abs(x[: count * size]).reshape(-1, size).max(axis=1), 2 * reach + 1)
        for x in (np.diff(clip.samples, 2), clip.samples)
    )
    syllable = 10 ** (loud / 20)
    # A pitch pulse has another within 20 ms, a plosive has a tail, and a lip's smack is fainter.
    around = np.delete(bends, [reach - 1, reach, reach + 1], axis=1).max(axis=1)
    pops = bends[:, reach] > np.maximum(4 * around, 3 * syllable)
    stops = (peaks[:, reach] > syllable / 2) & (peaks[:, reach + 2 :].max(axis=1) < syllable / 50)
    frames = np.flatnonzero(np.diff(pops | stops, prepend=False) & (pops | stops)) + reach
    return [round(frame * size / clip.rate, 3) for frame in frames.tolist()]


def _gives_way(hole: Finding, others: Sequence[Span]) -> bool:
    start, end = hole.start or 0, hole.end or 0
    if end - start > _YIELD:
        return any(_meets(hole, *other) for other in others)
    # After a word or two, a quick agent has stopped and answered within a second.
    return any(
        other.start < start < other.end + _STOP_WITHIN and other.end < end for other in others
    )


def _meets(finding: Finding, start: float, end: float) -> bool:
    return (finding.start or 0) <= end and start <= (finding.end or 0)


def _defect(finding: Finding) -> Gauged:
    mark = Mark(finding.defect, finding.turn, finding.channel, finding.start, finding.end)
    return Gauged(_SCORES[finding.defect], str(finding), (mark,))


def _along(measure: float, points: dict[float, float]) -> float:
    return float(np.interp(measure, list(points), list(points.values())))
