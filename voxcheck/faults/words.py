"""Speech that does not say its script. A word is a word-long stretch between two deep dips."""

from itertools import combinations, pairwise

import numpy as np

from voxcheck.faults.fault import Fault, NotApplicable, Struck, Target

_WORD_SECONDS = (0.22, 0.6)
_LEAST_REST_SECONDS = 0.2


def _word(target: Target) -> tuple[int, int]:
    """The stretch with the clearest ends and the most speech, give or take the seed."""
    (places, depths), speech = target.boundaries(), target.speech()
    shortest, longest = (seconds * target.rate for seconds in _WORD_SECONDS)
    merits = {}
    for first in range(len(places)):
        for one, other in combinations(range(first, min(first + 5, len(places))), 2):
            start, end = int(places[one]), int(places[other])
            spoken = speech[start // target.hop : end // target.hop].sum() * target.hop
            rest = (speech.sum() * target.hop - spoken) / target.rate
            if shortest <= spoken <= longest and rest >= _LEAST_REST_SECONDS:
                merits[start, end] = min(depths[one], depths[other]) * spoken / (end - start)
    if not merits:
        raise NotApplicable("it has no words that can be told apart")
    return max(merits, key=lambda span: merits[span] * target.rng.uniform(0.7, 1))


def _dropped_word(target: Target, count: float) -> Struck:
    for _ in range(round(count)):
        start, end = _word(target)
        target.rewrite(target.voice[:start], target.voice[end:])
    return start, start


def _repeated_word(target: Target, count: float) -> Struck:
    (start, end), voice = _word(target), target.voice
    target.rewrite(voice[:end], *[voice[start:end]] * round(count), voice[end:])
    return end, end + round(count) * (end - start)


def _babble(target: Target, share: float) -> Struck:
    """The last syllables are shuffled and reversed: the voice goes on, and the words do not."""
    places, voice = target.boundaries()[0], target.voice
    places = places[np.abs(places - (places[-1] - share * (places[-1] - places[0]))).argmin() :]
    if len(places) < 3:
        raise NotApplicable("it has too few syllables")
    syllables = [voice[start:end][::-1] for start, end in pairwise(places)]
    shuffled = (syllables[n] for n in target.rng.permutation(len(syllables)))
    target.rewrite(voice[: places[0]], *shuffled, voice[places[-1] :])
    return int(places[0]), int(places[-1])


def _same_audio(target: Target, on: float) -> Struck:
    if target.donor is None:
        raise NotApplicable("no other case has other words")
    return target.rewrite(target.donor.mono(target.rate))


def _drop_text(words: list[str], count: float, donor: list[str]) -> list[str]:
    middle = len(words) // 2
    return words[:middle] + words[middle + round(count) :]


def _repeat_text(words: list[str], count: float, donor: list[str]) -> list[str]:
    middle = len(words) // 2
    return words[:middle] + words[middle : middle + 1] * round(count) + words[middle:]


def _babble_text(words: list[str], share: float, donor: list[str]) -> list[str]:
    kept = int(len(words) * (1 - share))
    return words[:kept] + [word[::-1] for word in words[kept:]]


FAULTS = (
    Fault(
        name="dropped_word", strike=_dropped_word, wording="{:g} dropped in each turn",
        unit="words", mildest=1, worst=10, usual=1, ladder=(1, 2),
        needs="script", in_text=_drop_text,
    ),
    Fault(
        name="repeated_word", strike=_repeated_word, wording="{:g} repeated in each turn",
        unit="repeats", mildest=1, worst=20, usual=1, ladder=(1, 3),
        needs="script", in_text=_repeat_text,
    ),
    Fault(
        name="babble", strike=_babble, wording="babble for the last {:.0%}",
        unit="share of the speech", mildest=0.05, worst=1, usual=0.5, ladder=(0.25, 0.5, 1),
        needs="script", in_text=_babble_text,
    ),
    Fault(
        name="same_audio", strike=_same_audio, wording="one output for every text",
        unit="on", mildest=1, worst=1, usual=1, ladder=(1,),
        needs="script", in_calls=False, in_text=lambda words, on, donor: donor or words,
    ),
)  # fmt: skip
