"""Cuts and overdubs, after Appendix C of the paper on judging full-duplex calls.

An editor makes these rather than a model, so an audit leaves them out.
"""

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.activity import FRAME_SECONDS
from voxcheck.faults.fault import FADE_SECONDS, Fault, NotApplicable, Struck, Target, window_sums

_LEAST_SPEECH_SECONDS = 0.05
"""To lose less speech than this is to lose a pause."""
_VOWEL_POOL = 6
_TOO_LITTLE = "it has too little unbroken speech"


def _cut(target: Target, seconds: float) -> Struck:
    """Every channel loses the same moment, or the two sides of a call would drift apart."""
    span, audio = lost_speech(target, seconds, (0.3, 0.7)), target.audio
    fade = min(round(FADE_SECONDS * target.rate), len(audio) - span.stop)
    rising = np.linspace(0, 1, fade, dtype=np.float32)[:, None]
    seam = audio[span.start :][:fade] * (1 - rising) + audio[span.stop :][:fade] * rising
    target.replace(span.start, span.stop + fade, seam)
    return span.start, span.start


def _overdub(target: Target, seconds: float) -> Struck:
    """Of a few of the speaker's own vowels, the one least like a chosen vowel takes its place."""
    frames, hop, voice = max(1, round(seconds / FRAME_SECONDS)), target.hop, target.voice
    is_vowel, shapes = _vowels(target)
    if len(is_vowel) <= 2 * frames:
        raise NotApplicable(_TOO_LITTLE)
    vowel_share = window_sums(is_vowel, frames) / frames
    starts = np.flatnonzero(vowel_share >= max(0.5, 0.8 * vowel_share.max()))
    donors = np.flatnonzero(vowel_share >= 0.5)
    if not len(starts):
        raise NotApplicable(_TOO_LITTLE)
    start = int(target.rng.choice(starts))
    if not len(donors := donors[abs(donors - start) >= frames]):
        raise NotApplicable(_TOO_LITTLE)
    donors = donors[vowel_share[donors] >= 0.8 * vowel_share[donors].max()]
    donor = max(
        target.rng.choice(donors, _VOWEL_POOL),
        key=lambda at: np.std((shapes[at:][:frames] - shapes[start:][:frames]).mean(axis=0)),
    )
    old, new = voice[start * hop :][: frames * hop], voice[donor * hop :][: frames * hop]
    gain = min(np.linalg.norm(old) / np.linalg.norm(new), abs(voice).max() / abs(new).max())
    steps = np.arange(len(old))
    mix = np.minimum(1, np.minimum(steps, steps[::-1]) / (FADE_SECONDS * target.rate))
    old += mix * (gain * new - old)
    return start * hop, (start + frames) * hop


def lost_speech(target: Target, seconds: float, middle: tuple[float, float]) -> slice:
    """The samples to lose. `middle` is where they may start if they are placed at random."""
    speech, frames = target.speech(), max(1, round(seconds / FRAME_SECONDS))
    if len(speech) < frames + 4:
        raise NotApplicable(_TOO_LITTLE)
    held = window_sums(speech, frames)
    if target.placement == "random":
        start = min(int(target.rng.uniform(*middle) * len(speech)), len(held) - 1)
    else:
        # Speech on both sides of each edge, and for most of the way between them.
        steady = np.pad(window_sums(speech, 4) == 4, 2)
        fits = steady[: len(held)] & steady[frames:] & (held >= 0.6 * frames)
        if not fits.any():
            raise NotApplicable(_TOO_LITTLE)
        start = int(target.rng.choice(np.flatnonzero(fits)))
    if held[start] < min(frames, _LEAST_SPEECH_SECONDS / FRAME_SECONDS):
        raise NotApplicable(_TOO_LITTLE)
    first = start * target.hop
    return slice(first, min(first + round(seconds * target.rate), len(target.audio)))


def _vowels(target: Target) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Which frames are loud where vowels are, and each frame's spectrum up to 3.5 kHz in dB."""
    hop = target.hop
    frames = target.voice[: len(target.voice) // hop * hop].reshape(-1, hop)
    power = np.abs(np.fft.rfft(frames * np.hanning(hop).astype(np.float32))) ** 2  # 100 Hz a bin
    low = power[:, 3:25].sum(axis=1)
    is_vowel = (low > np.percentile(low, 98) / 30) & (low > 2 * power[:, 30:].sum(axis=1))
    return is_vowel & target.speech(), 10 * np.log10(power[:, 2:35] + 1e-12, dtype=np.float64)


FAULTS = (
    Fault(
        name="cut", strike=_cut, wording="a cut of {:g} s",
        unit="seconds", mildest=0.01, worst=10, usual=0.3, paper=(0.15, 0.4),
    ),
    Fault(
        name="overdub", strike=_overdub, wording="an overdub of {:g} s",
        unit="seconds", mildest=0.01, worst=1, usual=0.2, paper=(0.1, 0.3),
    ),
)  # fmt: skip
