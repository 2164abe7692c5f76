"""A segment with its odd turns, as the cases and the audio of a set."""

import random
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import encode_wav
from voxcheck.audio.loudness import block_powers, loudness
from voxcheck.core.files import write_whole
from voxcheck.tasks.speaker.metrics import TRUE_ORDER
from voxcheck.tools.speaker.build.segments import Segment
from voxcheck.tools.speaker.corpus import Utterance

TARGET = "target"
_LUFS, _HIGHEST_PEAK = -26.0, 0.95

Row = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Dialogue:
    """Everything but audio, so that a large set need not be held in memory."""

    name: str
    speaker: str
    source: str
    turns: list[Row]
    reference: str
    odd: int
    """The number of the turn that the scenarios differ in."""
    seconds: float
    """Its length as recorded."""
    versions: dict[str, Row]
    """That turn in each scenario."""
    stand_ins: Mapping[str, str]

    def cases(
        self, seed: int, dropped: Collection[str], **tags: Any
    ) -> tuple[list[Row], list[Row]]:
        """Its `speaker` cases and its `speaker_choice` case, without the dropped ones."""
        rng = random.Random(f"{seed} {self.name} cases")
        shuffled = rng.sample(sorted(self.versions), len(self.versions))
        ids = {s: f"{self.name}-{letter}" for s, letter in zip(shuffled, "abc", strict=False)}
        kept = [s for s in shuffled if ids[s] not in dropped and self.name not in dropped]
        shared = {"group": self.speaker, "dialogue": self.name, "source": self.source, **tags}
        shared |= {"reference": self.reference}
        cases = [
            {
                "id": ids[scenario],
                "scenario": scenario,
                "inconsistent": [] if scenario == "S1" else [self.odd],
                **({} if scenario == "S1" else {"stand_in": self.stand_ins[scenario]}),
                **shared,
                "turns": self._with(self.versions[scenario]),
            }
            for scenario in kept
        ]
        if "S1" not in kept or len(kept) < 2 or f"{self.name}-choice" in dropped:
            return cases, []
        # Shuffled again, or the order of the candidates would follow the letters of the ids.
        rng.shuffle(kept)
        # A turn must have text or audio. Either way, the task hides it from the judge.
        masked = self.versions["S1"]
        masked = {key: masked[key] for key in ("role", "text" if "text" in masked else "audio")}
        choice = {
            "id": f"{self.name}-choice",
            "masked_turn": self.odd,
            "candidates": [self.versions[scenario]["audio"] for scenario in kept],
            "ranking": [kept.index(scenario) + 1 for scenario in TRUE_ORDER if scenario in kept],
            **shared,
            "turns": self._with(masked),
        }
        return cases, [choice]

    def _with(self, version: Row) -> list[Row]:
        return [version if n == self.odd else turn for n, turn in enumerate(self.turns, 1)]


def write_dialogue(
    name: str,
    segment: Segment,
    place: int,
    odd_turns: Mapping[str, tuple[str, Utterance]],
    folder: Path,
) -> Dialogue:
    """`odd_turns` has, for each scenario, the stand-in and what replaces the turn at `place`."""
    versions = {"S1": segment.turns[place]} | {s: turn for s, (_, turn) in odd_turns.items()}
    heard = [*(segment.turns[at] for at in segment.targets), *versions.values()]
    files = dict(_written([each.audio for each in (segment.reference, *heard)], folder))
    # If only some had a transcript, its absence could mark the odd turn.
    has_text = all(each.text for each in heard)
    others = dict.fromkeys(t.speaker for t in segment.turns if t.speaker != segment.speaker)
    roles = {speaker: f"other {number}" for number, speaker in enumerate(others, 1)}

    def own(turn: Utterance) -> Row:
        text = {"text": turn.text} if has_text else {}
        return {"role": TARGET, **text, "audio": files[turn.audio]}

    # Other speakers are there only as text, so one without a transcript is left out.
    kept = [at for at, turn in enumerate(segment.turns) if turn.text or turn.speaker not in roles]
    return Dialogue(
        name=name,
        speaker=segment.speaker,
        source=segment.turns[place].source,
        turns=[
            {"role": roles[turn.speaker], "text": turn.text} if turn.speaker in roles else own(turn)
            for turn in (segment.turns[at] for at in kept)
        ],
        reference=files[segment.reference.audio],
        odd=kept.index(place) + 1,
        seconds=segment.turns[place].audio.seconds,
        versions={scenario: own(turn) for scenario, turn in versions.items()},
        stand_ins={scenario: speaker for scenario, (speaker, _) in odd_turns.items()},
    )


def _written(clips: list[Clip], folder: Path) -> Iterator[tuple[Clip, str]]:
    """All at one rate, one loudness and one format, and named by a hash of their sound."""
    rate = min(clip.rate for clip in clips)
    levelled = {}
    for clip in clips:
        samples = clip.mono(rate) - clip.mono(rate).mean()
        levelled[clip] = samples * 10 ** ((_LUFS - loudness(block_powers([samples], rate))) / 20)
    gain = min(1.0, _HIGHEST_PEAK / max(float(np.abs(each).max()) for each in levelled.values()))
    for clip, samples in levelled.items():
        encoded = encode_wav(samples * gain, rate, exact=False)
        file = f"audio/{Clip.from_bytes(encoded).digest[:16]}.wav"
        write_whole(folder / file, encoded)
        yield clip, file
