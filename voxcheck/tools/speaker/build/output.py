"""The files of a built set."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from voxcheck.core.errors import InputError, unknown
from voxcheck.core.files import write_whole
from voxcheck.readers.text import shown
from voxcheck.tools.speaker.build.dialogues import TARGET, Dialogue, Row

FORMAT = 1
RECORD = "build.json"
_LISTS = ("cases.jsonl", "choice.jsonl")
_SUITES = ("speaker.vox.yaml", "choice.vox.yaml")

_HEAD = f"# Made by `voxcheck build speaker`, format {FORMAT}. {RECORD} says how.\n"
_SPEAKER = f"""\
cases: {_LISTS[0]}
role: {TARGET}
tasks:
  speaker:
    gates:
      detection: {{min: 0.9}}
      localization: {{min: 0.9}}
      recall: {{min: 0.8, by: scenario}}
      false_alarm_rate: {{max: 0.1}}
      by_source: {{metric: detection, by: source, advisory: true}}
      by_length: {{metric: recall, by: length_quartile, advisory: true}}
"""
_CONTEXT = """\
  context:
    task: speaker
    sweep: {context: [false, true]}
    gates:
      recall: {by: scenario, against: {context: false}, max_regression: 0.1}
"""
_CHOICE = f"""\
cases: {_LISTS[1]}
role: {TARGET}
tasks:
  speaker_choice:
    gates:
      accuracy: {{min: 0.9}}
      ndcg1: {{advisory: true}}
      ndcg2: {{advisory: true}}
      exact_match: {{advisory: true}}
      order_bias: {{advisory: true}}
      by_source: {{metric: accuracy, by: source, advisory: true}}
"""


def refuse_to_replace(out: Path) -> None:
    if taken := [name for name in (RECORD, *_LISTS, *_SUITES) if (out / name).exists()]:
        raise InputError(
            f"{shown(out / taken[0])} exists. Choose another folder for --out, or add --overwrite"
        )


def make_cases(
    dialogues: Sequence[Dialogue], seed: int, dropped: Collection[str], converter: str
) -> tuple[list[Row], list[Row]]:
    """The `speaker` cases and the `speaker_choice` cases."""
    edges = np.percentile([dialogue.seconds for dialogue in dialogues], [25, 50, 75])

    def rows(without: Collection[str]) -> tuple[list[Row], list[Row]]:
        made = [
            each.cases(
                seed,
                without,
                converter=converter,
                length_quartile=int(sum(each.seconds > edges)) + 1,
            )
            for each in dialogues
        ]
        return [r for own, _ in made for r in own], [r for _, own in made for r in own]

    names = {row[key] for own in rows(()) for row in own for key in ("id", "dialogue")}
    if strange := sorted(set(dropped) - names):
        raise InputError(*(f"--drop: {unknown('case', name, names)}" for name in strange))
    return rows(dropped)


def write_set(
    out: Path, staged: Path, cases: list[Row], choices: list[Row], record: dict[str, Any]
) -> None:
    """Audio goes in the order of its names, so that the files' times say nothing either."""
    audio = sorted({file for row in cases for file in _files(row)})
    stale = _earlier_audio(out) - set(audio)
    for file in audio:
        write_whole(out / file, (staged / file).read_bytes())
    has_context = all(any(turn["role"] != TARGET for turn in row["turns"]) for row in cases)
    suites = _SPEAKER + _CONTEXT * has_context, _CHOICE
    for rows, listed, name, suite in zip((cases, choices), _LISTS, _SUITES, suites, strict=True):
        if rows:
            write_whole(out / listed, "".join(json.dumps(row) + "\n" for row in rows).encode())
            write_whole(out / name, (_HEAD + suite).encode())
        else:
            stale |= {listed, name}
    content = {"format": FORMAT, **record, "audio": audio}
    write_whole(out / RECORD, json.dumps(content, indent=1).encode() + b"\n")
    for file in stale:
        (out / file).unlink(missing_ok=True)


def _files(row: Row) -> Iterator[str]:
    yield row["reference"]
    yield from (turn["audio"] for turn in row["turns"] if "audio" in turn)


def _earlier_audio(out: Path) -> set[str]:
    """What an earlier build wrote here. No other file is ever removed."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        listed = set(json.loads((out / RECORD).read_bytes())["audio"])
        return listed & {f"audio/{file.name}" for file in (out / "audio").glob("*.wav")}
    return set()
