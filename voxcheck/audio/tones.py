"""The tones of a telephone line."""

import numpy as np

from voxcheck.audio.clip import Clip

KEY_SECONDS = 0.2
"""From one key to the next. Its tone lasts half of that."""
_KEYPAD, _ROWS_HZ, _COLUMNS_HZ = "123A456B789C*0#D", (697, 770, 852, 941), (1209, 1336, 1477, 1633)
_RATE = 8000


def key_tones(keys: str) -> Clip:
    """DTMF, from the start of the first tone to the end of the last."""
    times = np.arange(round(KEY_SECONDS / 2 * _RATE)) / _RATE
    parts = []
    for row, column in (divmod(_KEYPAD.index(key), 4) for key in keys):
        pair = np.sin(2 * np.pi * np.outer([_ROWS_HZ[row], _COLUMNS_HZ[column]], times))
        parts += [0.2 * pair.sum(axis=0), np.zeros_like(times)]
    return Clip(np.concatenate(parts[:-1]), _RATE)
