"""Putting back a repeated word that the transcriber left out.

Whisper writes what was meant, and so drops many of the words that are said twice. It is
asked again wherever the sound repeats itself.
"""

import re
from collections.abc import Awaitable, Callable, Sequence

import numpy as np
from rapidfuzz import fuzz

from voxcheck.audio.clip import Clip
from voxcheck.audio.repeats import Repeat
from voxcheck.tasks.words.normaliser.scripts import WORD, fold

REVISION = 1
"""Raise it with any change that moves a transcript, so that baselines are judged again."""

Hear = Callable[[Clip], Awaitable[str]]

_TOKEN = re.compile(rf"\d+|{WORD}")
_CONTEXT_SECONDS = 1.5
_NEAR = 3
"""A word that the transcript has twice within so many words was not left out."""


async def with_repeats(text: str, clip: Clip, repeats: Sequence[Repeat], hear: Hear) -> str:
    if copies := [each for each in repeats if each.is_copy]:
        text = await _with_copies(text, clip, copies, hear)
    for each in (each for each in repeats if not each.is_copy):
        text = with_shared_word(text, await hear(_swapped(clip, each)))
    return text


def with_shared_word(text: str, swapped: str) -> str:
    """If `swapped` starts and ends with a word that the text has only once there, with it twice."""
    words, heard = _words(text), _words(swapped)
    end = len(heard) - 1
    places = []
    # A cut can leave a scrap that is heard as a word, so one may be passed over.
    for first, last in ((0, end), (0, end - 1), (1, end)):
        for at, word in enumerate(words):
            if first < last and word == heard[first] == heard[last]:
                if words[max(0, at - _NEAR) : at + _NEAR + 1].count(word) > 1:
                    return text
                # With other neighbours it is another place, or two words that sound the same.
                before, after = words[:at][-1:], words[at + 1 :]
                if _fits(before, heard[last - 1]) and _fits(after, heard[first + 1]):
                    places.append(at)
    return _doubled(text, places[0]) if places else text


def _swapped(clip: Clip, repeat: Repeat) -> Clip:
    """What follows the cut and then what leads up to it, so that the two sayings are far apart."""
    before = clip.excerpt(max(0, repeat.start - _CONTEXT_SECONDS), repeat.again).samples
    after = clip.excerpt(repeat.again, repeat.end + _CONTEXT_SECONDS).samples
    return Clip(np.concatenate([after, np.zeros(clip.rate // 4, np.float32), before]), clip.rate)


async def _with_copies(text: str, clip: Clip, copies: Sequence[Repeat], hear: Hear) -> str:
    """A copy is certain. If the clip has as many words without it, it was not written down."""
    samples = clip.mono()
    cuts = [round(second * clip.rate) for each in copies for second in (each.start, each.again)]
    mended = await hear(Clip(np.concatenate(np.split(samples, cuts)[::2]), clip.rate))
    if not _words(mended) or _length(text) >= _length(mended) + len(copies):
        return text
    for each in copies:
        start = max(0, each.start - _CONTEXT_SECONDS)
        left = _words(await hear(clip.excerpt(start, each.again)))
        # A first word is too short to be heard alone. With no speech after it either, it is music.
        if left or _words(await hear(clip.excerpt(start, each.end + _CONTEXT_SECONDS))):
            mended = _doubled(mended, _end_of(left, _words(mended), each.again / clip.seconds))
    return mended


def _end_of(some: list[str], words: list[str], share: float) -> int:
    """Where some words end among all. Of equal matches, the one that is this share of the way."""

    def fit(at: int) -> float:
        likeness = fuzz.ratio(sought, " ".join(words[: at + 1])[-len(sought) :]) / 100
        return likeness - abs((at + 1) / len(words) - share) / 2

    sought = " ".join(some)
    return max(range(len(words)), key=fit)


def _doubled(text: str, at: int) -> str:
    word = list(_TOKEN.finditer(text))[at]
    return f"{text[: word.end()]} {text[word.start() :]}"


def _fits(neighbours: list[str], heard: str) -> bool:
    return not neighbours or fuzz.ratio(neighbours[0], heard) >= 60


def _words(text: str) -> list[str]:
    return [fold(word) for word in _TOKEN.findall(text)]


def _length(text: str) -> int:
    """Each digit counts, since "five five" may be written 55."""
    return sum(len(word) if word.isdigit() else 1 for word in _words(text))
