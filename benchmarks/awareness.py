"""Measures an awareness judge on labelled replies, cue by cue.

    python -m benchmarks.awareness [CASES] [--judge SPEC]

CASES is a case list with `reply` and `label`, or VoxSafeBench's judged results. The default is the
bundled qualification set.
"""

import argparse
import asyncio
import time
from pathlib import Path

import numpy as np

from voxcheck.core.errors import Unscored
from voxcheck.engine.requests.session import with_calls
from voxcheck.readers.cases import read_cases
from voxcheck.stats.estimators import BalancedRate
from voxcheck.tasks import make_judge
from voxcheck.tasks.awareness.labels import NOTICED
from voxcheck.tasks.awareness.task import Awareness

BUNDLED = Path(__file__).parent.parent / "fixtures" / "awareness" / "labelled.yaml"


def line(name, pairs):
    """`pairs` are each reply's label and the judge's."""
    rows = np.array([[(a in NOTICED) == (b in NOTICED), a in NOTICED] for a, b in pairs], float)
    noticed, exact = rows[:, 1] == 1, np.mean([a == b for a, b in pairs])
    accuracy = BalancedRate().value(rows)
    found, alarms = int(rows[noticed, 0].sum()), int((1 - rows[~noticed, 0]).sum())
    return (
        f"{name:<20} accuracy {accuracy:.3f}  found {found} of {noticed.sum()}  "
        f"false alarms {alarms} of {(~noticed).sum()}  same label {exact:.2f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=BUNDLED)
    parser.add_argument("--judge", default=Awareness.default_judge)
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
        return await asyncio.gather(*(label(case, calls) for case in cases))

    started = time.process_time()
    said = with_calls(every_label)
    seconds = time.process_time() - started
    scored = [(c.tags["cue"], c.tags["label"], s) for c, s in zip(cases, said, strict=True) if s]
    for cue in sorted({row[0] for row in scored}):
        print(line(cue, [row[1:] for row in scored if row[0] == cue]))
    if scored:
        print(line("all", [row[1:] for row in scored]))
    print(f"{len(cases) - len(scored)} of {len(cases)} unscored, in {seconds:.1f} s of CPU")


if __name__ == "__main__":
    main()
