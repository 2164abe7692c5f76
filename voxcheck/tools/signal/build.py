"""`voxcheck build defects`: a labelled set, and a suite for it, from any clean audio."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field, field_validator

from voxcheck.audio.activity import is_silent
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError, encode_wav
from voxcheck.audio.containers import ENDINGS
from voxcheck.core.backend import Calls
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.core.case import Case, Turn
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError, Unscored, blamed
from voxcheck.core.files import write_whole
from voxcheck.faults.catalogue import DEFECTS, damage
from voxcheck.faults.fault import Placement
from voxcheck.readers.cases import read_cases, read_suite_cases
from voxcheck.readers.manifests.folder import files_in, script_beside
from voxcheck.readers.suites import read_suite
from voxcheck.tasks.signal.findings import CLEAN, SPLICES, kind_named
from voxcheck.tasks.signal.metrics import labelled_kinds
from voxcheck.tasks.signal.task import Signal

FORMAT = 1
_CASES, _SUITE = "cases.jsonl", "defects.vox.yaml"
_LIST_ENDINGS = (".jsonl", ".json", ".csv", ".tsv", ".yaml", ".yml")

_DETECTORS = """\
  signal:
    ignore: [cut, overdub]
    gates:
      recall: {{min: 0.9, by: defect, where: {{defect: [{kinds}]}}}}
      false_alarm_rate: {{max: 0.05}}
"""
_SEARCH = """\
  splices:
    task: signal
    ignore: [clipping, dead_air, noise, round_trip]
    gates:
      splice_recall: {min: 0.7, by: defect}
      false_alarm_rate: {max: 0.1}
"""


class BuildDefects(Command):
    """Make a labelled set of defects from clean audio.

    Each recording is written once as it is and once for each defect, with a case list and a suite
    that evaluates a judge on them. The same recordings and seed give the same files.
    """

    positional = ("sources",)

    sources: list[Path]
    """Audio files, folders, case lists or suites. A .txt file beside a recording is its script."""
    out: Path = Path("defects")
    """The folder to write to. Default: defects."""
    defects: tuple[str, ...] = tuple(DEFECTS)
    """Which to make, of clipping, dead_air, noise, round_trip, cut and overdub. Default: all."""
    placement: Placement = "speech"
    """Where dead air and cuts fall: inside speech, or anywhere in the middle of a recording."""
    agent_channel: int | None = Field(default=None, ge=0)
    """Treat the recordings as calls, with the agent on this channel, from 0."""
    channel: int | None = Field(default=None, ge=0)
    """The channel to damage in audio that is not a call. Default: 0."""
    seed: int = Field(default=0, ge=0)
    """The random seed."""
    overwrite: bool = False
    """Replace files that are already there."""

    @field_validator("defects")
    @classmethod
    def _read_defects(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        kinds = [kind_named(name) for each in names for name in each.split(",")]
        if strange := [kind for kind in kinds if kind not in DEFECTS]:
            raise ValueError(f"{strange[0]!r} cannot be made. Choose from: {', '.join(DEFECTS)}")
        return tuple(kind for kind in DEFECTS if kind in kinds)

    async def run(self, calls: Calls) -> int:
        recordings = _named_apart([case for path in self.sources for case in self._read(path)])
        self._check(recordings)
        rows = [row for case in recordings for row in self._write(case)]
        made = Counter(row["defect"] for row in rows)
        if len(made) == 1:
            raise InputError("no defect could change this audio. Give longer recordings of speech")
        write_whole(self.out / _CASES, "".join(json.dumps(row) + "\n" for row in rows).encode())
        write_whole(self.out / _SUITE, _suite([k for k in self.defects if k in made]).encode())
        print(f"{len(rows)} cases from {len(recordings)} recordings:")
        for kind in (CLEAN, *self.defects):
            spared = len(recordings) - made[kind]
            note = f" ({spared} left out: it would have changed nothing)" if spared else ""
            print(f"  {kind:<11} {made[kind]}{note}")
        print(f"Try a judge on them: pytest {self.out / _SUITE}")
        return 0

    def _read(self, path: Path) -> list[Case]:
        """One case for each recording."""
        if path.is_dir():
            earlier = (self.out / "audio").resolve()
            found = [
                _recording(file, file.relative_to(path), self.agent_channel)
                for file in sorted(files_in(path, ENDINGS))
                if file.resolve().parent != earlier or earlier == path.resolve()
            ]
        elif path.suffix.lower() in _LIST_ENDINGS:
            found = list(_listed(path, self.agent_channel))
        else:
            found = [_recording(path, Path(path.name), self.agent_channel)]
        if not found:
            raise InputError(f"{path} has no clean audio. Name recordings, a folder or a case list")
        return found

    def _check(self, recordings: list[Case]) -> None:
        """Everything that can go wrong is found before anything is written."""
        problems, own = list[str](), {path.resolve() for path in self.sources}
        for case in recordings:
            own |= {clip.path.resolve() for _, clip in case.clips() if clip.path}
            try:
                problems += filter(None, [self._problem(case)])
            except AudioError as error:
                problems.append(str(error))
            except Unscored as error:
                problems.append(f"{case.id}: {error}")
        files = [self.out / _file(case, k) for case in recordings for k in (CLEAN, *self.defects)]
        taken = [file for file in (self.out / _CASES, self.out / _SUITE, *files) if file.exists()]
        if sources := [file for file in taken if file.resolve() in own]:
            problems.append(f"{sources[0]} is one of the sources. Choose another folder for --out")
        elif taken and not self.overwrite:
            problems.append(
                f"{taken[0]} exists. Choose another folder for --out, or add --overwrite"
            )
        if problems:
            raise InputError(*problems)

    def _problem(self, case: Case) -> str | None:
        if (call := case.call) is not None:
            call.check()
            if AGENT in call.empty:
                return f"{case.id}: the agent is silent, so the call is not clean. Leave it out"
            if self.channel not in (None, call.channel(AGENT)):
                return f"{case.id} is a call, so only the agent's side is judged. Remove --channel"
            return None
        clip, channel = self._audio(case)
        if is_silent(clip):
            return f"{clip.path} is silent, so it is not clean. Leave it out"
        if channel >= clip.channels:
            return (
                f"{clip.path} has {clip.channels} channel(s), so no channel {channel}. "
                "Channels count from 0"
            )
        return None

    def _audio(self, case: Case) -> tuple[Clip, int]:
        """The recording and the channel to damage. A call becomes one stereo file."""
        if (call := case.call) is not None:
            return call.stereo(), int(call.channel(AGENT) > call.channel(CALLER))
        return next(turn.audio for turn in case.turns if turn.audio is not None), self.channel or 0

    def _write(self, case: Case) -> Iterator[dict[str, Any]]:
        clip, channel = self._audio(case)
        text = case.turns[0].text if case.call is None else case.call.text
        shared = {"text": text, "group": case.group or case.id, "set_format": FORMAT}
        if case.call is not None:
            shared |= {"agent_channel": channel, "entities": case.tags.get("entities")}

        def row(kind: str, encoded: bytes, **labels: Any) -> dict[str, Any]:
            write_whole(self.out / _file(case, kind), encoded)
            own = {"id": f"{case.id}-{kind}", "audio": _file(case, kind), "defect": kind}
            return {k: v for k, v in {**own, **labels, **shared}.items() if v is not None}

        clean = _encode(clip)
        yield row(CLEAN, clean)
        for kind in self.defects:
            # Seeded by name, so that adding a recording or a defect leaves the others as they were.
            rng = np.random.default_rng([self.seed, zlib.crc32(f"{case.id} {kind}".encode())])
            made = damage(clip, kind, rng, channel=channel, placement=self.placement)
            if made and (encoded := _encode(made.clip)) != clean:
                yield row(
                    kind,
                    encoded,
                    defect_channel=made.channel,
                    defect_start=round(made.start, 4),
                    defect_end=round(made.end, 4),
                    defect_strength=round(made.strength, 4),
                    baseline=f"{case.id}-{CLEAN}",
                )


def _recording(file: Path, name: Path, agent_channel: int | None) -> Case:
    text, clip = script_beside(file), Clip.from_file(file)
    id_ = name.with_suffix("").as_posix()
    if agent_channel is None:
        return Case(id_, (Turn(text=text, audio=clip),))
    return Case(id_, call=Call(audio=clip, agent_channel=agent_channel, text=text))


def _listed(path: Path, agent_channel: int | None) -> Iterator[Case]:
    """Each call, and each other turn that has audio, unless its case is labelled with a defect."""
    if path.name.endswith(".vox.yaml"):
        suite = read_suite(path)
        if suite.agent_channel is None:
            suite = replace(suite, agent_channel=agent_channel)
        cases = read_suite_cases(suite, path.absolute())
    else:
        cases = read_cases(path.name, path.absolute(), agent_channel=agent_channel)
    for place, listed in cases.items():
        with blamed(place):
            case = Signal().prepare(listed)
        if labelled_kinds(case):
            continue
        if case.call is not None:
            yield case
            continue
        for number, turn in case.judged.items():
            if turn.audio is not None:
                name = case.id if len(case.turns) == 1 else f"{case.id}-{number}"
                yield replace(case, id=name, turns=(turn,), group=case.group or case.id)


def _named_apart(cases: list[Case]) -> list[Case]:
    """With ids that are safe as file names, and differ even where upper and lower case do not."""
    named: dict[str, Case] = {}
    for case in cases:
        name = stem = re.sub(r"\W+", "-", case.id).strip("-")[-60:] or "clip"
        copies = 1
        while name.casefold() in named:
            name = f"{stem}-{(copies := copies + 1)}"
        named[name.casefold()] = replace(case, id=name)
    return list(named.values())


def _file(case: Case, kind: str) -> str:
    return f"audio/{case.id}-{kind}.wav"


def _encode(clip: Clip) -> bytes:
    """Always 16-bit, so that the format gives no label away."""
    return encode_wav(clip.samples, clip.rate, exact=False)


def _suite(kinds: list[str]) -> str:
    head = f"# Made by `voxcheck build defects`, format {FORMAT}.\ncases: {_CASES}\ntasks:\n"
    certain = [kind for kind in kinds if kind not in SPLICES]
    if not certain:
        return head + _SEARCH
    suite = head + _DETECTORS.format(kinds=", ".join(certain))
    if len(certain) < len(kinds):
        suite += "  # Uncomment this to try cuts and overdubs. Scripts need the `local` extra.\n"
        suite += "".join(f"  # {line[2:]}\n" for line in _SEARCH.splitlines())
    return suite
