"""One of the catalogue's faults in a finished case, and the sample of cases that gets it."""

import hashlib
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case
from voxcheck.core.degrading import changed
from voxcheck.core.errors import Unscored
from voxcheck.faults import Damage, Fault, NotApplicable, plant
from voxcheck.faults.fault import Edit
from voxcheck.modes.transcribe import TRANSCRIPT


def seeded_order(ids: Iterable[str], seed: int) -> list[str]:
    """By hash, so that adding a case leaves most of a sample, and its stored answers, as it was."""
    return sorted(ids, key=lambda id_: hashlib.sha256(ascii((seed, id_)).encode()).digest())


@dataclass(frozen=True)
class Planted:
    case: Case
    source: Clip | None = None
    damage: Damage | None = None
    """The first clip that was struck, before and after. None for a transcript."""


@dataclass(frozen=True, eq=False)
class Planting:
    """Every task gets the same broken audio from it."""

    fault: Fault
    strength: float
    seed: int = 0
    donor: Case | None = None
    """The case whose output `same_audio` gives to the others."""
    transcribed: bool = False
    """Whether the model's output is a transcript, and the audio only its input."""
    made: dict[tuple[str, int, Clip], Damage] = field(default_factory=dict)
    spared: set[str] = field(default_factory=set)
    """The cases that it was asked to break, and does not apply to."""

    def __call__(self, case: Case) -> Case:
        try:
            return self.plant(case).case
        except NotApplicable:
            self.spared.add(case.id)
            return case

    def plant(self, case: Case) -> Planted:
        """Raises `NotApplicable` if the fault would not really be in the case."""
        if self.transcribed:
            return Planted(self._in_transcript(case))
        return self._in_turns(case) if case.call is None else self._in_call(case)

    def _in_turns(self, case: Case) -> Planted:
        turns = {n: (t.audio, t.text) for n, t in case.judged.items() if t.audio is not None}
        struck, why = dict[int, Damage](), NotApplicable("the cases have no audio")
        if turns and self.fault.needs == "call":
            raise NotApplicable("the cases are not calls")
        for number in sorted(turns, key=lambda n: -turns[n][0].seconds * self.fault.once):
            clip, text = turns[number]
            try:
                self._require_script(text)
                if (key := (case.id, number, clip)) not in self.made:
                    self.made[key] = self._damage(case, clip, number, 0, self._donated(text))
            except NotApplicable as error:
                why = error
                continue
            struck[number] = self.made[key]
            if self.fault.once:
                break
        if not struck:
            raise why
        first = next(iter(struck))
        broken = case.with_audio({number: each.clip for number, each in struck.items()})
        return Planted(broken, turns[first][0], struck[first])

    def _in_call(self, case: Case) -> Planted:
        assert case.call is not None
        self._require_script(case.call.text or " ".join(t.text or "" for t in case.judged.values()))
        edits, struck = list[Edit](), list[tuple[Clip, Damage]]()

        def change(both: Clip, side: int) -> Clip:
            struck.append((both, made := self._damage(case, both, 0, side, None)))
            edits.extend(made.edits)
            return made.clip

        try:
            return Planted(changed(case, change, edits), *struck[0])
        except Unscored as error:
            raise NotApplicable(str(error)) from None

    def _in_transcript(self, case: Case) -> Case:
        if (strike := self.fault.in_text) is None:
            raise NotApplicable("the model makes no audio")
        texts, donor = _transcripts(case), _transcripts(self.donor or case)[0].split()
        broken = [" ".join(strike(text.split(), self.strength, donor)) for text in texts]
        if [text.split() for text in broken] == [text.split() for text in texts]:
            raise NotApplicable("it would change no transcript")
        return case.with_tags(transcript=broken[0] if len(broken) == 1 else broken)

    def _require_script(self, text: str | None) -> None:
        if self.fault.needs != "script":
            return
        if not (text and text.strip()):
            raise NotApplicable("the cases have no script, so their words are not known")
        # Where words are spaced apart, one alone may have several dips but has no other to keep.
        if self.fault.name != "same_audio" and text.isascii() and text.strip(" .?!").isalpha():
            raise NotApplicable("each script is a single word")

    def _donated(self, text: str | None) -> Clip | None:
        first = next(iter(self.donor.judged.values()), None) if self.donor else None
        return first.audio if first and first.text != text else None

    def _damage(self, case: Case, clip: Clip, turn: int, side: int, donor: Clip | None) -> Damage:
        name = self.fault.name
        rng = np.random.default_rng([self.seed, zlib.crc32(ascii((name, case.id, turn)).encode())])
        return plant(clip, self.fault, rng, strength=self.strength, channel=side, donor=donor)


def _transcripts(case: Case) -> list[str]:
    texts = case.tags[TRANSCRIPT]
    return [texts] if isinstance(texts, str) else list(texts)
