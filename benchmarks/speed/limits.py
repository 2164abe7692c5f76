"""Unusual input: an unrelated transcript, many raters, a list that is too long."""

import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from functools import partial
from io import StringIO
from pathlib import Path

import numpy as np

from benchmarks.speed.timing import Figure, recordings
from voxcheck.cli import main
from voxcheck.core.errors import InputError
from voxcheck.core.suite import MOST_ROWS
from voxcheck.readers.manifests import list_cases
from voxcheck.tasks.words.alignment import align
from voxcheck.tasks.words.normaliser.reading import read

_CASES = 200


def measure(folder: Path, data: Path) -> Iterator[Figure]:
    words = " ".join(row["text"] for row in recordings(data)).split()

    def unrelated(count: int) -> None:
        drawn = np.random.default_rng(0).choice(words, (2, count))
        align(read(" ".join(drawn[0])), read(" ".join(drawn[1])))

    short, long = (_seconds(partial(unrelated, count)) for count in (1000, 4000))
    yield Figure(
        work="Aligning 1,000 unrelated words",
        ours=f"{short:.1f} s",
        beside=f"4,000 words, {long:.1f} s",
        result=f"{long / short:.1f} times as long",
        target="Under 2 s; at most 16",
        met=short < 2 and long / short <= 16,
    )
    _seconds(_agreement(folder, 3))  # pays for the imports
    few, many = (_seconds(_agreement(folder, raters)) for raters in (12, 120))
    yield Figure(
        work=f"`voxcheck agree`, 120 raters of {_CASES} cases",
        ours=f"{many:.1f} s",
        beside=f"12 raters, {few:.1f} s",
        result=f"{many / few:.1f} times as long",
        target="At most 10",
        met=many / few <= 10,
    )
    slowest = max(_seconds(partial(_refuse, file)) for file in _long_lists(folder))
    yield Figure(
        work="Refusing 1,000,001 rows of CSV, JSON Lines, JSON or YAML",
        ours=f"{slowest:.1f} s at most",
        target="Under 2 s",
        met=slowest < 2,
    )


def _agreement(folder: Path, raters: int) -> Callable[[], object]:
    random = np.random.default_rng(0)
    truth = random.uniform(1, 5, (_CASES, 1))
    scores = np.clip(np.rint(truth + random.normal(0, 0.8, (_CASES, raters + 1))), 1, 5)
    rows = [f"c{case},r{rater},{score:.0f}" for (case, rater), score in np.ndenumerate(scores)]
    (table := folder / f"{raters}.csv").write_text("\n".join(["item,rater,score", *rows]))
    return partial(main, ["agree", str(table), "--judge", "r0"])


def _long_lists(folder: Path) -> Iterator[Path]:
    numbers = range(MOST_ROWS + 1)
    objects = [f'{{"id": "c{n}", "text": "hello"}}' for n in numbers]
    for ending, lines in {
        "csv": ["id,text", *(f"c{n},hello" for n in numbers)],
        "jsonl": objects,
        "json": ["[", ",\n".join(objects), "]"],
        "yaml": [f"- id: c{n}" for n in numbers],
    }.items():
        (file := folder / f"cases.{ending}").write_text("\n".join(lines))
        yield file


def _refuse(file: Path) -> None:
    with suppress(InputError):
        list_cases(file.name, file, has_model=True, calls=False)
        raise SystemExit(f"{file.name} was not refused")


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    with redirect_stdout(StringIO()):
        work()
    return time.process_time() - started
