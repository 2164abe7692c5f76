"""How fast speech is, by its script or by its sound."""

import re
import unicodedata

import numpy as np

from voxcheck.audio.activity import FRAME_SECONDS
from voxcheck.audio.bands import EDGES_HZ, TINY
from voxcheck.tasks.prosody.voice import SpokenFrames

CLOSURE = 0.15
"""Seconds. A consonant may part a word by so much, so that much of a gap is no pause."""

_LEAST_SECONDS, _LEAST_SYLLABLES = 1.5, 10
_MISFIT = 2.5
_MARKUP = re.compile(r"<[^<>]*>|\[[^\[\]]*\]")
_VOWELS = re.compile("[aeiouyæøœıəаеиоуыэюяієαεηιουω]+")  # noqa: RUF001
_SPELT_WITH_VOWELS = ("LATIN", "CYRILLIC", "GREEK")
_PER_DIGIT, _PER_LETTER = 1.5, 0.55
_BANDS = EDGES_HZ.index(3800)
"""Those that a telephone has too."""
_LONGEST_LAG = 40
_UNLIKE, _SYLLABLES_IN_LAG = 0.4, 0.145
"""Read speech loses that share of its autocorrelation in that part of a syllable."""


def speaking_rate(frames: SpokenFrames, seconds: float, text: str | None) -> float:
    """Syllables a second: those of the script, unless there is none or it is not what was said."""
    written, heard = written_syllables(text or "") / seconds, heard_rate(frames)
    fits = is_brief(written, seconds) or heard / _MISFIT < written < heard * _MISFIT
    return written if written and fits else heard


def is_brief(rate: float, seconds: float) -> bool:
    """Whether it is only a word or two, which may be said at any rate."""
    return seconds < _LEAST_SECONDS and rate * seconds < _LEAST_SYLLABLES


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


def heard_rate(frames: SpokenFrames) -> float:
    """Syllables a second, from how soon the spectrum stops resembling itself.

    Counting peaks of loudness would read 15% faster as 8%, since quick syllables run together.
    """
    from scipy.ndimage import binary_closing

    closure = np.ones(round(CLOSURE / FRAME_SECONDS), bool)
    power = frames.power[frames.speaking | binary_closing(frames.speaking, closure), :_BANDS]
    loudness = (power / (np.percentile(power, 95, axis=0) + TINY)).clip(1e-5) ** 0.2
    unlike, changes = _UNLIKE * loudness.var(axis=0).mean(), [0.0]
    while changes[-1] < unlike and (step := len(changes)) < min(len(loudness), _LONGEST_LAG):
        changes.append(max(changes[-1], np.mean((loudness[step:] - loudness[:-step]) ** 2) / 2))
    lag = np.interp(unlike, changes, range(len(changes)))
    return _SYLLABLES_IN_LAG / (max(float(lag), 1) * FRAME_SECONDS)
