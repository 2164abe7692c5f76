"""The right words in the right voice, at the wrong pace or pitch, or with long silences."""

import numpy as np
import soxr
from numpy.typing import NDArray

from voxcheck.audio.activity import frame_levels
from voxcheck.audio.pitch import pitch_track, shift_voice
from voxcheck.faults.fault import Fault, NotApplicable, Struck, Target

_TAIL_DB = 30
"""A tail's noise lies this far below the loudest frame."""
_GRAIN_SECONDS, _SEARCH_SECONDS = 0.015, 0.008
_TRAIL_SECONDS = 0.05
_FLAT_SEMITONES = 1.5


def _long_pause(target: Target, seconds: float) -> Struck:
    gap, pause = target.gap(), target.background(round(seconds * target.rate))[:, target.channel]
    # A speaker trails off into a pause. To stop dead would be dead air.
    before, after = target.voice[:gap].copy(), target.voice[gap:].copy()
    for edge in (before[::-1], after):
        fading = edge[: round(_TRAIL_SECONDS * target.rate)]
        fading *= np.linspace(0, 1, len(fading), dtype=np.float32) ** 2
    target.rewrite(before, pause, after)
    return gap, gap + len(pause)


def _long_tail(target: Target, seconds: float) -> Struck:
    """A decoder that misses its stop goes on with a dull hiss."""
    from scipy.signal import lfilter

    hiss = lfilter([1], [1, -0.9], target.rng.standard_normal(round(seconds * target.rate)))
    level = 10 ** ((frame_levels(target.voice, target.rate).max() - _TAIL_DB) / 20)
    end = len(target.voice)
    return end, target.rewrite(target.voice, np.asarray(hiss * level / hiss.std(), np.float32))[1]


def _tempo(target: Target, factor: float) -> Struck:
    """The pitch stays: each grain is taken where it best continues the last (WSOLA)."""
    hop, reach = round(_GRAIN_SECONDS * target.rate), round(_SEARCH_SECONDS * target.rate)
    length, margin = round(len(target.voice) / factor), reach + hop
    source, window = np.pad(target.voice, (margin, 10 * margin)), np.hanning(2 * hop + 1)[:-1]
    made, taken = np.zeros(length + 3 * hop, np.float32), reach - hop
    for at in range(0, length + hop, hop):
        earliest, natural = round(at * factor), source[taken + hop :][: 2 * hop]
        choices = source[earliest : earliest + 2 * reach + 2 * hop]
        taken = earliest + (int(np.correlate(choices, natural).argmax()) if at else reach)
        made[at : at + 2 * hop] += window * source[taken : taken + 2 * hop]
    return target.rewrite(made[hop : hop + length])


def _wrong_rate(target: Target, factor: float) -> Struck:
    return target.rewrite(soxr.resample(target.voice, target.rate * factor, target.rate))


def _pitch(target: Target) -> NDArray[np.float64]:
    if not (hertz := pitch_track(target.clip)).any():
        raise NotApplicable("it has no voiced speech")
    return hertz


def _pitch_shift(target: Target, semitones: float) -> Struck:
    shifted = shift_voice(target.clip, 2 ** (semitones / 12), 1, hertz=_pitch(target))
    return target.rewrite(target.levelled(shifted.samples))


def _monotone(target: Target, share: float) -> Struck:
    hertz = _pitch(target)
    if np.ptp(np.percentile(12 * np.log2(hertz[hertz > 0]), [10, 90])) < _FLAT_SEMITONES:
        raise NotApplicable("its pitch is flat already")
    flattened = shift_voice(target.clip, 1, 1, 1 - share, hertz)
    return target.rewrite(target.levelled(flattened.samples))


FAULTS = (
    Fault(
        name="long_pause", strike=_long_pause, wording="a pause of {:g} s",
        unit="seconds", mildest=0.1, worst=60, usual=2.5, ladder=(1, 1.5, 2.5, 5), needs="turns",
    ),
    Fault(
        name="long_tail", strike=_long_tail, wording="a tail of {:g} s",
        unit="seconds", mildest=0.1, worst=60, usual=4, ladder=(1, 2.5, 4, 8),
        needs="turns", in_calls=False,
    ),
    Fault(
        name="too_fast", strike=_tempo, wording="{:g} times the pace",
        unit="times the pace", mildest=1.01, worst=3,
        usual=1.15, ladder=(1.05, 1.1, 1.15, 1.3), needs="turns",
    ),
    Fault(
        name="too_slow", strike=_tempo, wording="{:g} times the pace",
        unit="times the pace", mildest=0.99, worst=0.3,
        usual=0.85, ladder=(0.95, 0.9, 0.85, 0.7), needs="turns", lowers=True,
    ),
    # The milder two are 22,050 Hz played at 24,000, and 16,000 played at 22,050.
    Fault(
        name="wrong_rate", strike=_wrong_rate, wording="{:g} times the sample rate",
        unit="times the sample rate", mildest=0.25, worst=4,
        usual=2, ladder=(1.09, 1.38, 2), needs="turns",
    ),
    Fault(
        name="pitch_shift", strike=_pitch_shift, wording="{:+g} semitones",
        unit="semitones", mildest=-12, worst=12, usual=3, ladder=(1, 2, 3, 6), needs="turns",
    ),
    Fault(
        name="monotone", strike=_monotone, wording="{:.0%} less intonation",
        unit="share of the pitch's movement that is lost", mildest=0.05, worst=1,
        usual=1, ladder=(0.3, 0.6, 1), needs="turns", lowers=True,
    ),
)  # fmt: skip
