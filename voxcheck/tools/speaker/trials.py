"""Labelled dialogues as places in a list of clips, for fitting and measuring embedding judges."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.core.backend import Backend, Calls
from voxcheck.tasks.speaker.voices import Voices, embed
from voxcheck.tools.speaker.conditions import CONDITIONS, SHORT
from voxcheck.tools.speaker.corpus import Utterance, by_speaker
from voxcheck.tools.speaker.stand_ins import StandIns

RECORDED = next(iter(CONDITIONS))
_CLIPS_AT_ONCE = 128


@dataclass(frozen=True, kw_only=True)
class Trial:
    speaker: str
    turns: tuple[int, ...]
    reference: int | None
    odd: tuple[int, ...] = ()
    """Which of the turns, counting from 0."""
    scenario: str | None = None

    @property
    def clips(self) -> tuple[int, ...]:
        return self.turns if self.reference is None else (self.reference, *self.turns)

    @property
    def has_reference(self) -> bool:
        return self.reference is not None


@dataclass(frozen=True)
class Pool:
    """The clips that trials are made of, embedded under every condition."""

    speakers: Sequence[str | None]
    """Who speaks in each, where that is known."""
    heard: Mapping[str, Voices]

    @classmethod
    async def embed(
        cls, clips: Sequence[Clip], speakers: Sequence[str | None], backend: Backend, calls: Calls
    ) -> Self:
        heard = {}
        for name, change in CONDITIONS.items():
            parts = [
                await embed([change(c) for c in clips[at : at + _CLIPS_AT_ONCE]], backend, calls)
                for at in range(0, len(clips), _CLIPS_AT_ONCE)
            ]
            heard[name] = sum(parts[1:], parts[0])
        return cls(speakers, heard)

    def voices(self, trial: Trial, condition: str = RECORDED) -> Voices:
        if condition in SHORT and trial.reference is not None:
            return self.heard[RECORDED][[trial.reference]] + self.heard[condition][trial.turns]
        return self.heard[condition][trial.clips]

    def without(self, speakers: Collection[str], trials: Sequence[Trial]) -> list[Trial]:
        """The trials in which none of these speakers is heard."""
        return [
            trial
            for trial in trials
            if trial.speaker not in speakers
            and not any(self.speakers[clip] in speakers for clip in trial.clips)
        ]


def draw_trials(
    utterances: list[Utterance],
    stand_ins: Mapping[str, StandIns],
    rng: np.random.Generator,
    *,
    dialogues: int,
    turns: int = 5,
) -> list[Trial]:
    """For each speaker, dialogues of random clips in S1, and with another's clip in S2 and S3."""
    places, trials = by_speaker(utterances), []
    for speaker, others in stand_ins.items():
        for _ in range(dialogues if len(places[speaker]) > 2 else 0):
            reference, *own = rng.permutation(places[speaker])[: turns + 1].tolist()
            odd = int(rng.integers(len(own)))
            trials.append(Trial(speaker=speaker, turns=(*own,), reference=reference, scenario="S1"))
            for scenario, names in (("S2", others.other_gender), ("S3", [others.similar])):
                if names:
                    clip = int(rng.choice(places[names[rng.integers(len(names))]]))
                    trials.append(
                        Trial(
                            speaker=speaker,
                            turns=(*own[:odd], clip, *own[odd + 1 :]),
                            reference=reference,
                            odd=(odd,),
                            scenario=scenario,
                        )
                    )
    return trials
