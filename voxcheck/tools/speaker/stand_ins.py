"""Whose voice takes over a turn in each scenario."""

from dataclasses import dataclass, replace

from voxcheck.audio.pitch import median_pitch
from voxcheck.tasks.speaker.voices import Voices, unit
from voxcheck.tools.speaker.corpus import Utterance, by_speaker

_WOMEN_ABOVE_HZ = 170


@dataclass(frozen=True)
class StandIns:
    other_gender: list[str]
    """For S2. Empty if the speaker's gender is not known, or no one has the other."""
    similar: str
    """For S3."""


def find_stand_ins(utterances: list[Utterance], voices: Voices) -> dict[str, StandIns]:
    """For each speaker; from the same source, unless it has no one to offer."""
    places = by_speaker(utterances)
    centres = {name: unit(voices.vectors[own].mean(axis=0)) for name, own in places.items()}
    source = {name: utterances[own[0]].source for name, own in places.items()}
    gender = {each.speaker: each.gender for each in utterances if each.gender}

    def nearby(speaker: str, names: list[str]) -> list[str]:
        return [name for name in names if source[name] == source[speaker]] or names

    found = {}
    for speaker, centre in centres.items():
        others = [name for name in places if name != speaker]
        _, similar = max((centres[name] @ centre, name) for name in nearby(speaker, others))
        opposite = [n for n in others if {gender.get(n), gender.get(speaker)} == {"F", "M"}]
        opposite = nearby(speaker, opposite)
        found[speaker] = StandIns([n for n in opposite if n != similar] or opposite, similar)
    return found


def with_genders(utterances: list[Utterance]) -> list[Utterance]:
    """With a guess from pitch for each speaker whose gender is not given."""
    genders = {each.speaker: each.gender for each in utterances if each.gender}
    for speaker, own in by_speaker(utterances).items():
        if speaker not in genders and (
            hz := median_pitch(*(utterances[at].audio for at in own[:5]))
        ):
            genders[speaker] = "F" if hz > _WOMEN_ABOVE_HZ else "M"
    return [replace(each, gender=genders.get(each.speaker)) for each in utterances]
