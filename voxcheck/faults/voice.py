"""Another voice that says the same words: pitch and formants move towards the other sex's."""

from voxcheck.audio.codec import Samples
from voxcheck.audio.pitch import median_pitch, shift_voice
from voxcheck.faults.fault import Fault, NotApplicable, Struck, Target

_WOMEN_ABOVE_HZ = 165
_FORMANT_SHARE = 1 / 2
"""Between men and women, formants differ by a third of the semitones that pitch does. Here they
move further, since nothing else that tells two people apart is changed."""
_LEAST_SECONDS = 0.8
"""A listener needs this much of each voice."""


def _converted(target: Target, semitones: float) -> Samples:
    if (hertz := median_pitch(target.clip)) is None:
        raise NotApplicable("it has no voiced speech")
    factor = 2 ** (semitones / 12 * (-1 if hertz > _WOMEN_ABOVE_HZ else 1))
    return target.levelled(shift_voice(target.clip, factor, factor**_FORMANT_SHARE).samples)


def _other_voice(target: Target, semitones: float) -> Struck:
    return target.rewrite(_converted(target, semitones))


def _voice_change(target: Target, semitones: float) -> Struck:
    gap, (start, *_, end) = target.gap(), target.boundaries()[0]
    if min(gap - start, end - gap) < _LEAST_SECONDS * target.rate:
        raise NotApplicable("it is too short to hold two voices")
    target.rewrite(target.voice[:gap], _converted(target, semitones)[gap:])
    return gap, int(end)


FAULTS = (
    Fault(
        name="other_voice", strike=_other_voice, wording="a voice {:g} semitones away",
        unit="semitones", mildest=1, worst=12, usual=9, ladder=(3, 6, 9),
        needs="turns", once=True, like="pitch_shift",
    ),
    Fault(
        name="voice_change", strike=_voice_change, wording="a change of {:g} semitones midway",
        unit="semitones", mildest=1, worst=12, usual=9, ladder=(3, 6, 9),
        needs="turns", once=True, like="pitch_shift",
    ),
)  # fmt: skip
