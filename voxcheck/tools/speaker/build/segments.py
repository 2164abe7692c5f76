"""Choosing the excerpts that a set is made of."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from voxcheck.tools.speaker.corpus import Utterance

LEAST_REFERENCE_SECONDS = 3.0

Usable = Callable[[Utterance], bool]


@dataclass(frozen=True)
class Segment:
    """Some turns of one speaker with the others' between them, and a reference from outside."""

    turns: tuple[Utterance, ...]
    reference: Utterance

    @property
    def speaker(self) -> str:
        return self.reference.speaker

    @property
    def targets(self) -> list[int]:
        """The places of the speaker's own turns."""
        return [at for at, turn in enumerate(self.turns) if turn.speaker == self.speaker]


@dataclass(frozen=True, kw_only=True)
class Extractor:
    turns: int
    most_turns: int
    usable: Usable
    seed: int

    def segments(self, utterances: Sequence[Utterance], each: int) -> dict[str, Segment]:
        """At most `each` for every speaker, by name. Audio is opened only as it is needed."""
        dialogues, recordings = defaultdict(list), defaultdict(list)
        for utterance in utterances:
            if utterance.dialogue is not None:
                dialogues[utterance.source, utterance.dialogue].append(utterance)
            if utterance.clip is not None:
                recordings[utterance.speaker].append(utterance)
        found = {}
        for speaker, own in sorted(recordings.items()):
            rng = random.Random(f"{self.seed} {speaker}")
            own = rng.sample(own, len(own))
            keys = dict.fromkeys((u.source, u.dialogue) for u in own if u.dialogue is not None)
            if keys:
                segments = (s for key in keys for s in self._excerpts(dialogues[key], own))
            else:
                segments = (s for s in self._assembled(own, rng))
            for number, segment in enumerate(islice(segments, each), 1):
                found[f"{speaker}-{number}"] = segment
        return found

    def _excerpts(self, dialogue: list[Utterance], own: list[Utterance]) -> Iterator[Segment]:
        """Runs of the speaker's turns that do not overlap. A flawed turn ends a run."""
        run: list[int] = []
        for at, turn in enumerate(dialogue):
            if turn.speaker != own[0].speaker:
                continue
            run = [*run, at] if self.usable(turn) else []
            run = [earlier for earlier in run if at - earlier < self.most_turns]
            if len(run) == self.turns:
                turns = tuple(dialogue[run[0] : at + 1])
                # From the same conversation if it can be, so that the room is the same too.
                outside = sorted(own, key=lambda each: each.dialogue != turn.dialogue)
                if reference := self._reference(outside, turns):
                    yield Segment(turns, reference)
                run = [] if reference else run[1:]

    def _assembled(self, own: list[Utterance], rng: random.Random) -> Iterator[Segment]:
        """Dialogues put together from loose clips, those used least so far first."""
        uses: Counter[int] = Counter()
        made: set[frozenset[int]] = set()
        while True:
            queue = sorted(rng.sample(own, len(own)), key=lambda each: uses[id(each)])
            if (reference := self._reference(queue, ())) is None:
                return
            spare = (each for each in queue if self._differs(each, [reference]))
            turns: list[Utterance] = []
            while len(turns) < self.turns and (turn := next(spare, None)):
                turns += [turn] * self._differs(turn, turns)
            chosen = frozenset(map(id, turns))
            if len(turns) < self.turns or chosen in made:
                return
            made.add(chosen)
            uses.update([*chosen, id(reference)])
            yield Segment(tuple(rng.sample(turns, len(turns))), reference)

    def _reference(self, pool: Sequence[Utterance], turns: Sequence[Utterance]) -> Utterance | None:
        heard = [turn for turn in turns if turn.speaker == pool[0].speaker]
        fitting = (each for each in pool if self._differs(each, heard))
        return next(
            (each for each in fitting if each.audio.seconds >= LEAST_REFERENCE_SECONDS), None
        )

    def _differs(self, utterance: Utterance, others: Sequence[Utterance]) -> bool:
        """Whether it is usable, and no copy of one of these."""
        return self.usable(utterance) and all(utterance.clip != each.clip for each in others)
