"""How many syllables a script has, and how many can be heard."""

import re
import unicodedata

import numpy as np

from voxcheck.audio.background import loud_level
from voxcheck.audio.bands import EDGES_HZ, level
from voxcheck.tasks.prosody.voice import SpokenFrames

_MARKUP = re.compile(r"<[^<>]*>|\[[^\[\]]*\]")
_VOWELS = re.compile("[aeiouyæøœıəаеиоуыэюяієαεηιουω]+")  # noqa: RUF001
_SPELT_WITH_VOWELS = ("LATIN", "CYRILLIC", "GREEK")
_PER_DIGIT, _PER_LETTER = 1.5, 0.55
_VOWEL_BANDS = slice(EDGES_HZ.index(300), EDGES_HZ.index(2250))


def written_syllables(text: str) -> float:
    """An estimate for any alphabet. It is the same for every reading, so its error cancels."""
    return sum(map(_in_word, _MARKUP.sub(" ", text).lower().replace("-", " ").split()))


def _in_word(word: str) -> float:
    count, spelt = 0.0, ""
    for sign in unicodedata.normalize("NFC", word):
        if unicodedata.name(sign, "").startswith(_SPELT_WITH_VOWELS):
            spelt += unicodedata.normalize("NFD", sign)[0]
        elif sign.isdigit() or sign in "$€£¥%&@":
            count += _PER_DIGIT
        elif sign.isalpha():
            count += 1 if unicodedata.east_asian_width(sign) == "W" else _PER_LETTER
    # A last e is silent in some languages and not in others.
    vowels = len(_VOWELS.findall(spelt)) - bool(re.search("[^aeiouy]e$", spelt)) / 2
    return count + (max(vowels, 1) if spelt else 0)


def heard_syllables(frames: SpokenFrames) -> float:
    """Peaks of loudness in the vowels' band, with a dip on either side."""
    from scipy.signal import find_peaks

    power = frames.power[:, _VOWEL_BANDS].sum(axis=1) * frames.speaking
    levels = level(np.convolve(power, np.hanning(7) / 3))
    return len(find_peaks(levels, height=loud_level(levels) - 25, prominence=2, wlen=60)[0])
