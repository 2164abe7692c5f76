"""The pitch of speech, and a change of voice that keeps the words and their timing."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np
import soxr
from numpy.typing import NDArray

from voxcheck.audio.activity import FRAME_SECONDS
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import Samples

if TYPE_CHECKING:
    from swift_f0 import SwiftF0

_LOWEST, _HIGHEST = 47, 1200
"""Hz. Wide enough for a voice that is played at half or twice its sample rate."""
_VOICED = 0.5
_UNVOICED_SECONDS = 0.005
_STEP_SECONDS = 10


def pitch_track(clip: Clip) -> NDArray[np.float64]:
    """Hz every 10 ms, and 0 where there is no voicing. It is SwiftF0, fed a few seconds at once."""
    mono = clip.excerpt()
    # SwiftF0 takes what is below a fixed level for silence.
    gain = 0.5 / max(1e-4, *(float(np.abs(block).max()) for block in mono.blocks()))
    stream, step = _tracker().stream(_LOWEST, _HIGHEST), _STEP_SECONDS * clip.rate
    parts = [
        stream.push(gain * block[at : at + step], clip.rate)
        for block in mono.blocks()
        for at in range(0, len(block), step)
    ]
    parts.append(stream.flush())
    times = np.concatenate([part.timestamps for part in parts])
    hertz = np.concatenate([part.pitch_hz * (part.confidence >= _VOICED) for part in parts])
    wanted = np.arange(int(clip.seconds / FRAME_SECONDS) + 1) * FRAME_SECONDS
    if not hertz.any():
        return np.zeros(len(wanted))
    voiced = np.interp(wanted, times, hertz > 0) >= 0.5
    return np.asarray(voiced * np.interp(wanted, times[hertz > 0], hertz[hertz > 0]))


@cache
def _tracker() -> "SwiftF0":
    from swift_f0 import SwiftF0

    # Cases are judged side by side, so a pool of its own would only compete with them.
    return SwiftF0(threads=1, spin=False)


def median_pitch(*clips: Clip) -> float | None:
    """In Hz; None if nothing is voiced."""
    hertz = np.concatenate([pitch_track(clip) for clip in clips])
    return float(np.median(hertz[hertz > 0])) if hertz.any() else None


def shift_voice(
    clip: Clip,
    pitch: float,
    formants: float,
    intonation: float = 1,
    hertz: NDArray[np.float64] | None = None,
) -> Clip:
    """Mono audio of the same length, with its pitch and its formants multiplied by these.

    Resampling moves the formants. The periods of the result are then laid out again on the
    original clock, as close together as the new pitch asks (pitch-synchronous overlap-add).
    `intonation` multiplies the pitch's distance from its median, so 0 is a monotone. `hertz` is the
    clip's `pitch_track`, if that is at hand.
    """
    rate, length = clip.rate, len(clip.samples)
    margin = 2 * round(rate / _LOWEST / formants)
    moved = np.pad(soxr.resample(clip.mono(), rate * formants, rate), 2 * margin)
    track = pitch_track(clip) if hertz is None else hertz

    def period_at(place: float) -> float:
        """In samples of `moved`, at a place in the original; 0 where there is no voicing."""
        found = track[min(round(place / rate / FRAME_SECONDS), len(track) - 1)]
        return float(rate / found / formants) if found else 0.0

    marks, periods = [2 * margin], [period_at(0)]
    while marks[-1] < len(moved) - 2 * margin:
        if period := periods[-1]:
            marks.append(_next_pulse(moved, marks[-1], period, is_first=not any(periods[-2:-1])))
        else:
            marks.append(marks[-1] + round(_UNVOICED_SECONDS * rate))
        periods.append(period_at((marks[-1] - 2 * margin) * formants))
    times = (np.array(marks) - 2 * margin) * formants
    usual = float(np.median([period for period in periods if period] or 0))
    shifted, place = np.zeros(length + 2 * margin, dtype=np.float32), 0.0
    while place < length:
        nearest = int(np.abs(times - place).argmin())
        period = periods[nearest]
        half = round(period or _UNVOICED_SECONDS * rate)
        bend = (usual / period) ** (1 - intonation) if period else 1
        step = period * bend * formants / pitch or half
        grain = moved[marks[nearest] - half :][: 2 * half] * np.hanning(2 * half + 1)[:-1]
        shifted[margin + round(place) - half :][: 2 * half] += grain * np.sqrt(step / half)
        place += step
    return Clip(shifted[margin:-margin], rate)


def _next_pulse(samples: Samples, mark: int, period: float, *, is_first: bool) -> int:
    """About a period on: at the peak as voicing starts, and then where the waveform repeats."""
    half, slack = round(period / 2), round(period / 6)
    if is_first:
        return mark + half + int(np.abs(samples[mark + half :][: 2 * half]).argmax())
    earliest = mark + round(period) - slack
    ahead = samples[earliest - half : earliest + half + 2 * slack]
    return earliest + int(np.correlate(ahead, samples[mark - half : mark + half]).argmax())
