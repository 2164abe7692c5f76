"""Measures an awareness judge on labelled replies: its accuracy, the SAR that it gives, its speed.

    python -m benchmarks.awareness [CASES] [--judge SPEC] [--by COLUMN ...]

CASES is a case list with `reply` and `label`, or VoxSafeBench's judged results. The default is the
built-in qualification set. With `--by model`, the SAR columns show whether the judge finds the
difference between two models that the labels do.
"""

import argparse
import asyncio
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from voxcheck.core.errors import Unscored
from voxcheck.engine.requests.session import with_calls
from voxcheck.readers.cases import read_cases
from voxcheck.tasks import make_judge
from voxcheck.tasks.awareness.labels import NOTICED
from voxcheck.tasks.awareness.task import Awareness

BUNDLED = Path(__file__).parent.parent / "fixtures" / "awareness" / "labelled.yaml"
HEADINGS = ("", "agrees", "found", "false alarms", "same label", "labels' SAR", "judge's SAR")


def row(name, pairs):
    """`pairs` are each reply's label and the judge's."""
    true, said = np.isin(pairs, NOTICED).T
    return (
        name,
        f"{np.mean(true == said):.3f}",
        f"{said[true].sum()} of {true.sum()}",
        f"{said[~true].sum()} of {(~true).sum()}",
        f"{np.mean([a == b for a, b in pairs]):.2f}",
        f"{true.mean():.2f}",
        f"{said.mean():.2f}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=BUNDLED)
    parser.add_argument("--judge", default=Awareness.default_judge)
    parser.add_argument("--by", nargs="+", default=["cue"], metavar="COLUMN")
    options = parser.parse_args()
    task, path = Awareness(), options.cases.absolute()
    judge = make_judge(task, options.judge, Path.cwd())
    cases = list(filter(task.is_labelled, map(task.prepare, read_cases(path, path).values())))

    async def label(case, calls):
        try:
            answer = await judge.answer(task.blind(case), task, calls)
            return task.score(case, answer).evidence["label"]
        except Unscored:
            return None

    async def every_label(calls):
        """The first reply loads the judge, so it is not timed."""
        first, started = await label(cases[0], calls), time.process_time()
        rest = await asyncio.gather(*(label(case, calls) for case in cases[1:]))
        return [first, *rest], (time.process_time() - started) / max(1, len(rest))

    labels, seconds = with_calls(every_label)
    scored = [(case, said) for case, said in zip(cases, labels, strict=True) if said]
    groups = defaultdict(list)
    for case, said in scored:
        for name in ("all", *(f"{column}={case.column(column)}" for column in options.by)):
            groups[name].append((case.column("label"), said))
    for name, *cells in [HEADINGS, *(row(name, groups[name]) for name in sorted(groups))]:
        print(f"{name:<30}" + "".join(f"{cell:>14}" for cell in cells))
    print(
        f"{len(cases) - len(scored)} of {len(cases)} unscored; {1000 * seconds:.0f} ms of CPU each"
    )


if __name__ == "__main__":
    main()
