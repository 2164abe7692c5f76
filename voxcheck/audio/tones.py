"""What a telephone line carries besides speech: key tones, ringing, a busy tone, hold music."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxcheck.audio.clip import Clip
from voxcheck.audio.speech import Span

KEY_SECONDS = 0.2
"""From one key to the next. Its tone lasts half of that."""
_KEYPAD, _ROWS_HZ, _COLUMNS_HZ = "123A456B789C*0#D", (697, 770, 852, 941), (1209, 1336, 1477, 1633)
_RATE = 8000

RINGING, BUSY, MUSIC = "ringing", "busy_tone", "hold_music"
_PAIRS: dict[tuple[int, ...], str] = {(440, 480): RINGING, (400, 450): RINGING, (480, 620): BUSY}
_SINGLES = (400, 425, 440, 450)
"""Hz, after ITU-T E.180. Where a country has a single tone, only its rhythm says what it means."""
_OFF_HZ, _PURE = 10, 0.85
_LONGEST_GAP, _LONGEST_BUSY = 5.2, 0.8
_SHORTEST_TONE = 0.6
"""Seconds. A high voice can hold one pitch for less."""
_WINDOW = 1024
_SHORTEST_MUSIC, _HEARD_SECONDS = 1.0, 10


class LineSound(NamedTuple):
    kind: str
    start: float
    end: float


def key_tones(keys: str) -> Clip:
    """DTMF, from the start of the first tone to the end of the last."""
    times = np.arange(round(KEY_SECONDS / 2 * _RATE)) / _RATE
    parts = []
    for row, column in (divmod(_KEYPAD.index(key), 4) for key in keys):
        pair = np.sin(2 * np.pi * np.outer([_ROWS_HZ[row], _COLUMNS_HZ[column]], times))
        parts += [0.2 * pair.sum(axis=0), np.zeros_like(times)]
    return Clip(np.concatenate(parts[:-1]), _RATE)


def call_tones(side: Clip, sounds: Sequence[Span], others: Sequence[Span]) -> Iterator[LineSound]:
    """Each stretch of ringing or busy tone among a side's sounds. `others` are the caller's."""
    runs: list[tuple[tuple[int, ...], list[Span]]] = []
    for sound in sounds:
        if tone := _tone(side, sound):
            same = runs and runs[-1][0] == tone and sound.start - runs[-1][1][-1].end < _LONGEST_GAP
            runs += [] if same else [(tone, [])]
            runs[-1][1].append(sound)
    for tone, bursts in runs:
        start, end = bursts[0].start, bursts[-1].end
        gaps = [after.start - before.end for before, after in pairwise(bursts)]
        quick = gaps and max(*gaps, *(burst.seconds for burst in bursts)) < _LONGEST_BUSY
        # A beep after each of the caller's turns is an answer of a kind, and no rhythm.
        rhythm = gaps and not all(
            any(before.end <= other.start and other.end <= after.start for other in others)
            for before, after in pairwise(bursts)
        )
        lasts = sum(burst.seconds for burst in bursts) >= _SHORTEST_TONE
        if lasts and (len(tone) > 1 or tone == (425,) or rhythm):
            yield LineSound(_PAIRS.get(tone) or (BUSY if quick else RINGING), start, end)


def is_music(side: Clip, sound: Span) -> bool:
    """Of a sound that is no voice: whether it has notes, which stand out and change."""
    from scipy.ndimage import median_filter

    if sound.seconds < _SHORTEST_MUSIC:
        return False
    spectra = _spectra(side, sound)[:, _bin(150) : _bin(3400)]
    peaks = spectra > 8 * median_filter(spectra, size=(1, 25))
    in_notes = (spectra * peaks).sum() / spectra.sum()
    notes = np.unique(np.rint(12 * np.log2(spectra.argmax(axis=1) + _bin(150))))
    return bool(in_notes > 0.15 and len(notes) > 1)


def _tone(side: Clip, sound: Span) -> tuple[int, ...] | None:
    if sound.seconds < 0.2:
        return None
    power = _spectra(side, sound).sum(axis=0)[: _bin(3400)]
    power[: _bin(200)] = 0  # hum

    def share(hertz: int) -> float:
        return float(power[_bin(hertz - _OFF_HZ) : _bin(hertz + _OFF_HZ) + 1].sum() / power.sum())

    pairs = (p for p in _PAIRS if min(map(share, p)) > 0.15 and sum(map(share, p)) > _PURE)
    single = max(_SINGLES, key=share)
    return next(pairs, (single,) if share(single) > _PURE else None)


def _spectra(side: Clip, sound: Span) -> NDArray[np.float64]:
    end = min(sound.end, sound.start + _HEARD_SECONDS)
    samples = side.excerpt(min(sound.start, side.seconds - 0.01), end).mono(_RATE)
    samples = np.pad(samples, (0, max(_WINDOW - len(samples), 0)))
    frames = np.lib.stride_tricks.sliding_window_view(samples, _WINDOW)[:: _WINDOW // 2]
    return np.asarray(np.abs(np.fft.rfft(frames * np.hanning(_WINDOW), 2 * _WINDOW)) ** 2 + 1e-12)


def _bin(hertz: float) -> int:
    return round(hertz * 2 * _WINDOW / _RATE)
