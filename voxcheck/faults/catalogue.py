"""Every fault by its name, and how one is planted in a clip."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.audio.sides import copy_gain, is_empty
from voxcheck.faults import calls, edits, prosody, signal, voice, words
from voxcheck.faults.fault import Edit, Fault, NotApplicable, Placement, Struck, Target

FAULTS = {
    fault.name: fault
    for kind in (words, voice, signal, prosody, calls, edits)
    for fault in kind.FAULTS
}
DEFECTS = {
    name: FAULTS["metallic" if name == "round_trip" else name]
    for name in ("clipping", "dead_air", "noise", "round_trip", "cut", "overdub")
}
"""The six of the paper on judging full-duplex calls, under the names that label them."""

_TURN_PAUSE, _MARGIN = 1.0, 0.05


@dataclass(frozen=True, kw_only=True)
class Damage:
    """A damaged clip, and where to listen. A cut has no length: `start` and `end` are its seam."""

    clip: Clip
    defect: str
    strength: float
    channel: int
    start: float
    end: float
    edits: Sequence[Edit] = ()


def plant(
    clip: Clip,
    name: str | Fault,
    seed: int | np.random.Generator,
    *,
    strength: float | None = None,
    channel: int = 0,
    placement: Placement = "speech",
    donor: Clip | None = None,
) -> Damage:
    """Damage one channel, or raise `NotApplicable` if nothing would change that could be heard.

    Without a `strength`, one of the paper's is drawn, or else the fault's usual one is taken.
    """
    if isinstance(name, str) and name not in (known := DEFECTS | FAULTS):
        raise ValueError(f"unknown defect {name!r}. Choose from: {', '.join(known)}")
    fault, name = (known[name], name) if isinstance(name, str) else (name, name.name)
    if not 0 <= channel < clip.channels:
        raise ValueError(f"the audio has {clip.channels} channel(s), so no channel {channel}")
    rng = np.random.default_rng(seed)
    drawn = float(rng.uniform(*fault.paper)) if fault.paper else fault.usual
    strength = drawn if strength is None else strength
    if not min(fault.mildest, fault.worst) <= strength <= max(fault.mildest, fault.worst):
        raise ValueError(
            f"the strength of {name} runs from {fault.mildest:g} to {fault.worst:g} "
            f"({fault.unit}), not {strength:g}"
        )
    audio = clip.samples.reshape(len(clip.samples), -1).copy()
    target = Target(audio, clip.rate, rng, channel, placement, donor)
    start, end = _strike(fault, target, strength)
    if np.array_equal(target.audio.ravel(), clip.samples.ravel()):
        raise NotApplicable("it would change nothing")
    return Damage(
        clip=Clip(target.audio, clip.rate),
        defect=name,
        strength=strength,
        channel=channel,
        start=start / clip.rate,
        end=end / clip.rate,
        edits=tuple(target.edits),
    )


def damage(
    clip: Clip,
    defect: str,
    seed: int | np.random.Generator,
    *,
    strength: float | None = None,
    channel: int = 0,
    placement: Placement = "speech",
) -> Damage | None:
    """`plant`, with None for a fault that does not apply."""
    with suppress(NotApplicable):
        return plant(clip, defect, seed, strength=strength, channel=channel, placement=placement)
    return None


def moved(seconds: float, edits: Sequence[Edit]) -> float:
    """Where a moment of the source lies in the damaged clip."""
    for start, end, new_end in edits:
        if seconds >= end:
            seconds += new_end - end
        elif seconds > start:
            seconds = start + (seconds - start) * (new_end - start) / (end - start)
    return seconds


def _strike(fault: Fault, target: Target, strength: float) -> Struck:
    if not target.speech().any():
        raise NotApplicable("it is silent")
    if fault.needs == "audio":
        return fault.strike(target, strength)
    channels = target.audio.shape[1]
    sides = [Clip(side, target.rate) for side in target.audio.T[:2]]
    is_call = channels > 1 and copy_gain(*sides) is None and not any(map(is_empty, sides))
    if fault.needs == "call":
        if not is_call:
            raise NotApplicable("it is not a call with two sides")
        return fault.strike(target, strength)
    if is_call:
        return _strike_turns(fault, target, strength)
    alone = replace(target, audio=target.voice[:, None].copy(), channel=0, edits=target.edits)
    struck = fault.strike(alone, strength)
    target.audio = np.tile(alone.audio, channels)
    return struck


def _strike_turns(fault: Fault, target: Target, strength: float) -> Struck:
    """One side of a call, an utterance at a time and from the last, so that the sides keep step."""
    turns = calls.sides_speech(target, _TURN_PAUSE)[0] if fault.in_calls else []
    if fault.once:
        turns = sorted(turns, key=lambda turn: turn[1] - turn[0])[-1:]
    struck, why = None, NotApplicable("a call has no turn that it could strike")
    for start, end in reversed(turns):
        margin = round(_MARGIN * target.rate)
        start, end = max(start - margin, 0), min(end + margin, len(target.audio))
        turn = Target(target.voice[start:end, None].copy(), target.rate, target.rng)
        try:
            first, last = _strike(fault, turn, strength)
        except NotApplicable as error:
            why = error
            continue
        target.replace(start, end, turn.voice)
        struck = start + first, start + last
    if struck is None:
        raise why
    return struck
