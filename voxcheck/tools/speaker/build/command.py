"""`voxcheck build speaker`."""

import asyncio
import os
import random
from collections import Counter
from collections.abc import Mapping
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from pydantic import Field, PrivateAttr, model_validator

from voxcheck.backends import make_backend
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case, Turn
from voxcheck.core.chat import Chat
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError, Unreadable
from voxcheck.core.requests import Embed
from voxcheck.readers.text import read_text, shown
from voxcheck.tasks.speaker.voices import embed
from voxcheck.tools.speaker.build.converters import Converter, make_converter
from voxcheck.tools.speaker.build.dialogues import Dialogue, write_dialogue
from voxcheck.tools.speaker.build.output import RECORD, make_cases, refuse_to_replace, write_set
from voxcheck.tools.speaker.build.screening import Coherence, flaw
from voxcheck.tools.speaker.build.segments import LEAST_REFERENCE_SECONDS, Extractor, Segment
from voxcheck.tools.speaker.corpus import Utterance, by_speaker, read_corpus
from voxcheck.tools.speaker.stand_ins import StandIns, find_stand_ins, with_genders

_CLIPS_A_SPEAKER = 12
"""Enough to know a voice by, and to find a clip of about the right length among."""

Spec = str | dict[str, Any]


class BuildSpeaker(Command):
    """Make a labelled set for speaker judges from your own recordings.

    Each dialogue is written as it is (S1), with one turn in a voice of the other gender (S2), with
    that turn in the most similar voice (S3), and as a choice among the three. The same recordings
    and seed give the same files.
    """

    positional = ("data",)

    data: Path
    """A folder with a folder for each speaker, a LibriSpeech download, or a manifest."""
    out: Path = Path("speaker_set")
    """The folder to write to. Default: speaker_set."""
    turns: int = Field(default=5, ge=1)
    """The speaker's turns in each dialogue."""
    most_turns: int = Field(default=20, ge=1)
    """The most turns in a dialogue, counting everyone's."""
    dialogues: int = Field(default=3, ge=1)
    """The most dialogues for each speaker."""
    converter: Spec = "speaker"
    """Where the odd turn comes from: speaker (a clip of the other person), pitch (a shift of pitch
    and formants) or python:MODULE:FUNCTION."""
    embedder: Spec = "ge2e"
    """The speaker embedding model that finds each speaker's most similar other speaker."""
    text_judge: Spec | None = None
    """A language model that leaves out excerpts that do not read as a conversation."""
    drop: list[str] = Field(default_factory=list)
    """Cases or dialogues that a listener rejected: their ids, or files with one id a line."""
    seed: int = Field(default=0, ge=0)
    """The random seed."""
    overwrite: bool = False
    """Replace a set that is already there."""
    _flaws: dict[Path | None, str | None] = PrivateAttr(default_factory=dict)
    _left_out: dict[str, str] = PrivateAttr(default_factory=dict)
    """Recordings and dialogues, each with the reason."""

    @model_validator(mode="after")
    def _turns_fit(self) -> Self:
        if self.turns > self.most_turns:
            raise ValueError(f"{self.turns} turns are more than --most-turns allows. Raise it")
        return self

    async def run(self, calls: Calls) -> int:
        if not self.overwrite:
            refuse_to_replace(self.out)
        converter = make_converter(self.converter, calls)
        embedder = make_backend(self.embedder, Embed, Path.cwd())
        reader = make_backend(self.text_judge, Chat, Path.cwd()) if self.text_judge else None
        dropped = self._dropped()
        utterances = self._read()
        extractor = Extractor(
            turns=self.turns, most_turns=self.most_turns, usable=self._usable, seed=self.seed
        )
        segments = extractor.segments(utterances, self.dialogues)
        if reader is not None and segments:
            segments = await self._coherent(segments, reader, calls)
        self._require(bool(segments))
        known = self._sample(utterances)
        if len(by_speaker(known)) < 2:
            raise InputError("only one speaker has usable audio, so no other voice can be had")
        ungendered = sorted({u.speaker for u in known} - {u.speaker for u in known if u.gender})
        known = with_genders(known)
        stand_ins = find_stand_ins(known, await embed([u.audio for u in known], embedder, calls))
        with TemporaryDirectory(prefix="voxcheck-") as staged:
            made = await self._convert(segments, known, stand_ins, converter, Path(staged))
            self._require(bool(made))
            cases, choices = make_cases(made, self.seed, dropped, converter.label)
            if len({case["scenario"] == "S1" for case in cases}) < 2:
                raise InputError("--drop leaves no consistent case, or no other kind. Drop fewer")
            record = self.model_dump(include={"seed", "turns", "most_turns", "dialogues"}) | {
                "converter": converter.label,
                "embedder": embedder.label,
                "text_judge": reader and reader.label,
                "gender_guessed_from_pitch": ungendered,
                "left_out": dict(sorted(self._left_out.items())),
                "dropped": dropped,
            }
            write_set(self.out, Path(staged), cases, choices, record)
        self._report(cases, choices, ungendered, {each.speaker for each in utterances if each.clip})
        return 0

    def _read(self) -> list[Utterance]:
        """Without an earlier set that lies among the recordings, which would pass for a speaker."""
        earlier = (self.out / "audio").resolve()
        if self.out.resolve() == self.data.resolve():
            raise InputError("--out is the folder of recordings. Choose another")
        return [
            each
            for each in read_corpus(self.data)
            if not (each.clip and each.clip.path and each.clip.path.resolve().parent == earlier)
        ]

    def _dropped(self) -> list[str]:
        lists = (read_text(Path(n)).splitlines() if Path(n).is_file() else [n] for n in self.drop)
        return sorted({name.strip() for names in lists for name in names} - {""})

    def _usable(self, utterance: Utterance) -> bool:
        if (clip := utterance.clip) is None or clip.path is None:
            return False
        if clip.path not in self._flaws:
            self._flaws[clip.path] = found = flaw(clip)
            root = self.data if self.data.is_dir() else self.data.parent
            if found:
                self._left_out[Path(os.path.relpath(clip.path, root)).as_posix()] = found
        return self._flaws[clip.path] is None

    def _sample(self, utterances: list[Utterance]) -> list[Utterance]:
        """A few usable recordings of each speaker."""
        sample: list[Utterance] = []
        for speaker, places in by_speaker(utterances).items():
            random.Random(f"{self.seed} {speaker} sample").shuffle(places)
            own = (utterances[place] for place in places)
            sample += islice(filter(self._usable, own), _CLIPS_A_SPEAKER)
        return sample

    async def _coherent(
        self, segments: Mapping[str, Segment], reader: Backend, calls: Calls
    ) -> dict[str, Segment]:
        if not all(any(t.dialogue and t.text for t in s.turns) for s in segments.values()):
            raise InputError(
                "--text-judge reads conversations, and some of these recordings have no "
                "transcript or belong to no dialogue. Give a dialogue manifest, or leave it out"
            )

        async def screen(name: str, segment: Segment) -> None:
            turns = tuple(Turn(role=turn.speaker, text=turn.text) for turn in segment.turns)
            try:
                if not await Coherence(backend=reader).answer(Case(name, turns), None, calls):
                    self._left_out[name] = "incoherent"
            except Unreadable:
                self._left_out[name] = "no readable answer from the text judge"

        await asyncio.gather(*(screen(name, segment) for name, segment in segments.items()))
        return {name: segment for name, segment in segments.items() if name not in self._left_out}

    async def _convert(
        self,
        segments: Mapping[str, Segment],
        known: list[Utterance],
        stand_ins: Mapping[str, StandIns],
        converter: Converter,
        folder: Path,
    ) -> list[Dialogue]:
        recordings = {name: [known[at] for at in own] for name, own in by_speaker(known).items()}
        # Every position is odd equally often, so that a judge gains nothing by favouring one.
        rng = random.Random(self.seed)
        positions = list(islice(cycle(rng.sample(range(self.turns), self.turns)), len(segments)))
        rng.shuffle(positions)
        made = []
        for (name, segment), position in zip(segments.items(), positions, strict=True):
            place, others = segment.targets[position], stand_ins[segment.speaker]
            chosen = {"S2": rng.choice(others.other_gender)} if others.other_gender else {}
            odd_turns = {
                scenario: (
                    other,
                    await converter(segment.turns[place], recordings[other], scenario),
                )
                for scenario, other in (chosen | {"S3": others.similar}).items()
            }
            if found := next(filter(None, (flaw(t.audio) for _, t in odd_turns.values())), None):
                self._left_out[name] = f"conversion {found}"
            else:
                made.append(write_dialogue(name, segment, place, odd_turns, folder))
        return made

    def _require(self, any_left: bool) -> None:
        if not any_left:
            raise InputError(
                f"no dialogue can be made. One needs {self.turns} usable clips of a speaker within "
                f"{self.most_turns} turns, and another of {LEAST_REFERENCE_SECONDS:g} s or more as "
                f"its reference. Add recordings, or lower --turns. {self._screened()}".strip()
            )

    def _screened(self) -> str:
        counts = Counter(self._left_out.values()).most_common()
        return "Left out: " * bool(counts) + ", ".join(f"{n} {reason}" for reason, n in counts)

    def _report(
        self,
        cases: list[dict[str, Any]],
        choices: list[dict[str, Any]],
        ungendered: list[str],
        speakers: set[str],
    ) -> None:
        counts = Counter(case["scenario"] for case in cases)
        used = len({case["group"] for case in cases})
        kinds = ", ".join(f"{counts[scenario]} {scenario}" for scenario in sorted(counts))
        lines = [
            f"{kinds} and {len(choices)} choice cases, from {used} of {len(speakers)} speakers.",
            self._screened() and f"{self._screened()}. {shown(self.out / RECORD)} lists them.",
            f"The gender of {len(ungendered)} speakers was guessed from pitch." * bool(ungendered),
            "There is no S2, which needs speakers of both genders." * (not counts["S2"]),
            f"Try a judge on them: pytest {shown(self.out)}",
        ]
        print("\n".join(filter(None, lines)))
