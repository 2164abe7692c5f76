"""Faults of the waveform. Four follow Appendix C of the paper on judging full-duplex calls."""

import numpy as np
import soxr

from voxcheck.audio.spectrum import bandwidth, spectrogram
from voxcheck.faults.edits import lost_speech
from voxcheck.faults.fault import Fault, NotApplicable, Struck, Target, window_sums

_CLICKS_A_SECOND, _CLICK_SECONDS = 2, 0.0001


def _clipping(target: Target, share: float) -> Struck:
    voice = target.voice
    limit = share * np.abs(voice).max()
    if not len(over := np.flatnonzero(np.abs(voice) > limit)):
        raise NotApplicable("no sample is high enough to be clipped")
    np.clip(voice, -limit, limit, out=voice)
    return int(over[0]), int(over[-1]) + 1


def _wrap_around(target: Target, decibels: float) -> Struck:
    """As a cast to 16 bits does to samples past full scale."""
    loud = target.voice * (10 ** (decibels / 20) / np.abs(target.voice).max())
    if not len(over := np.flatnonzero(np.abs(loud) > 1)):
        raise NotApplicable("no sample passes full scale")
    target.voice[:] = np.rint(loud * 32768).astype(np.int32).astype(np.int16) / 32768
    return int(over[0]), int(over[-1]) + 1


def _clicks(target: Target, height: float) -> Struck:
    voice, width = target.voice, max(1, round(_CLICK_SECONDS * target.rate))
    count = max(2, round(_CLICKS_A_SECOND * len(voice) / target.rate))
    places = np.sort(target.rng.uniform(0.05, 0.95, count) * len(voice)).astype(int)
    height *= float(np.abs(voice).max())
    for at in places:
        # Towards zero, so that a click never clips as well.
        voice[at : at + width] -= np.copysign(height, voice[at])
    return int(places[0]), int(places[-1]) + width


def _noise(target: Target, snr_db: float) -> Struck:
    """White noise on every channel, measured against this one's loudest half second."""
    window = min(len(target.voice), target.rate // 2)
    loudest = window_sums(np.square(target.voice, dtype=np.float64), window).max() / window
    noise = target.rng.standard_normal(target.audio.shape, dtype=np.float32)
    noise *= np.sqrt(loudest) / 10 ** (snr_db / 20)
    target.audio += noise
    return 0, len(noise)


def _dead_air(target: Target, seconds: float) -> Struck:
    span = lost_speech(target, seconds, (0.2, 0.8))
    target.voice[span] = 0
    return span.start, span.stop


def _metallic(target: Target, low_rate: float) -> Struck:
    """Down with no filter and up by straight lines, so that both steps fold the spectrum."""
    times = np.arange(len(target.voice))
    kept = np.arange(0, len(times), target.rate / low_rate)
    folded = np.interp(times, kept, np.interp(kept, times, target.voice))
    if low_rate >= target.rate or not folded.any():
        raise NotApplicable(f"it has no sound above {low_rate / 2:g} Hz to fold")
    # The level is kept, as far as full scale allows.
    ceiling = max(1.0, float(np.abs(target.voice).max()))
    gain = min(np.linalg.norm(target.voice) / np.linalg.norm(folded), ceiling / abs(folded).max())
    target.voice[:] = gain * folded
    return 0, len(times)


def _lost_top_band(target: Target, hertz: float) -> Struck:
    power = spectrogram(np.ascontiguousarray(target.voice), target.rate)
    if not len(power) or bandwidth(power.sum(axis=0)) < 1.1 * hertz:
        raise NotApplicable(f"it has no sound above {hertz:g} Hz to lose")
    narrow = soxr.resample(np.pad(target.voice, (0, target.hop)), target.rate, 2 * hertz)
    target.voice[:] = soxr.resample(narrow, 2 * hertz, target.rate)[: len(target.voice)]
    return 0, len(target.voice)


def _inaudible(target: Target, seconds: float) -> Struck:
    """Inverted and a moment late, so that a judge's samples and frames all differ."""
    late = round(seconds * target.rate)
    target.audio *= -1
    return target.replace(0, 0, target.audio[late:0:-1])


INAUDIBLE = Fault(
    name="inaudible", strike=_inaudible, wording="an inaudible change",
    unit="seconds", mildest=0, worst=0.01, usual=0.007,
)  # fmt: skip
"""No fault at all. A judge that finds such a copy worse than its source raises a false alarm."""
FAULTS = (
    Fault(
        name="clipping", strike=_clipping, wording="clipping at {:g} of the peak",
        unit="share of the peak", mildest=1, worst=0.01,
        usual=0.4, ladder=(0.85, 0.6, 0.4, 0.2), paper=(0.85, 0.85),
    ),
    Fault(
        name="wrap_around", strike=_wrap_around, wording="overflow by {:g} dB",
        unit="dB past full scale", mildest=0, worst=20, usual=3, ladder=(0.5, 3, 6),
    ),
    Fault(
        name="clicks", strike=_clicks, wording="clicks at {:g} of the peak",
        unit="share of the peak", mildest=0, worst=1, usual=0.8, ladder=(0.1, 0.3, 0.8),
    ),
    Fault(
        name="noise", strike=_noise, wording="{:g} dB noise",
        unit="dB of signal over noise", mildest=80, worst=-30,
        usual=10, ladder=(30, 20, 10, 0), paper=(-8, -2),
    ),
    Fault(
        name="dead_air", strike=_dead_air, wording="{:g} s of dead air",
        unit="seconds", mildest=0.01, worst=10,
        usual=0.4, ladder=(0.1, 0.2, 0.4, 0.8), paper=(0.2, 0.8),
    ),
    Fault(
        name="metallic", strike=_metallic, wording="a round trip through {:g} Hz",
        unit="Hz", mildest=48000, worst=2000, usual=8000, ladder=(12000, 8000), paper=(8000, 8000),
    ),
    Fault(
        name="lost_top_band", strike=_lost_top_band, wording="nothing above {:g} Hz",
        unit="Hz", mildest=24000, worst=1000, usual=4000, ladder=(8000, 6000, 4000, 2500),
    ),
)  # fmt: skip
