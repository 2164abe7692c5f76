"""By simulation: how often intervals cover the truth, and how often chance trips max_regression.

python benchmarks/intervals.py
"""

from collections import Counter
from collections.abc import Callable

import numpy as np

from voxcheck import Case, Gate
from voxcheck.core.metric import Metric
from voxcheck.core.run import CaseRecord
from voxcheck.core.text import aligned
from voxcheck.engine.gates.comparison import compare
from voxcheck.engine.gates.observations import Observations
from voxcheck.engine.gates.verdicts import against_baseline
from voxcheck.stats.bootstrap import Floats
from voxcheck.stats.estimators import Estimator, Rate, Ratio

RANDOM = np.random.default_rng(0)
GROUPS = (3, 5, 10, 20, 50, 200)
RUINED, SLIPS = 0.03, 0.02
"""Of clips, the share in which most words are wrong; of other words, the share that are."""
BLANK = CaseRecord(suite="", task="", variant={}, id="", outcome="hit", cause=None)

Draw = Callable[[int], tuple[Floats, np.ndarray]]


def rates(truth: float, likeness: float, sizes: tuple[int, int]) -> Draw:
    """Groups whose own rates scatter about the truth, with this correlation within a group."""

    def draw(count: int) -> tuple[Floats, np.ndarray]:
        weight = 1 / max(likeness, 1e-9) - 1
        own = RANDOM.beta(truth * weight, (1 - truth) * weight, count)
        groups = np.repeat(np.arange(count), RANDOM.integers(*sizes, size=count, endpoint=True))
        return (RANDOM.random(len(groups)) < own[groups]).astype(float)[:, None], groups

    return draw


def word_errors(ruined: float, words: np.ndarray) -> Floats:
    chance = np.where(RANDOM.random(len(words)) < ruined, 0.8, SLIPS)
    return np.column_stack([RANDOM.binomial(words, chance), words]).astype(float)


def clips(ruined: float) -> Draw:
    return lambda count: (word_errors(ruined, RANDOM.integers(6, 21, count)), np.arange(count))


def coverage(estimator: Estimator, draw: Draw, truth: float, trials: int) -> list[str]:
    covered = (
        [
            low <= truth <= high
            for low, high in (estimator.interval(*draw(n)) for _ in range(trials))
        ]
        for n in GROUPS
    )
    return [f"{np.mean(each):.1%}" for each in covered]


def coverages() -> list[list[str]]:
    rows = [["coverage, by number of groups", *map(str, GROUPS)]]
    for name, likeness, sizes in (
        ("single cases", 0, (1, 1)),
        ("groups of 5, correlation 0.1", 0.1, (5, 5)),
        ("groups of 1 to 15, correlation 0.3", 0.3, (1, 15)),
    ):
        for truth in (0.5, 0.85, 0.97):
            figures = coverage(Rate(), rates(truth, likeness, sizes), truth, 4000)
            rows.append([f"rate {truth}, {name}", *figures])
    for ruined in (0, RUINED):
        truth = ruined * 0.8 + (1 - ruined) * SLIPS
        rows.append(
            [f"wer, {ruined:.0%} of clips ruined", *coverage(Ratio(), clips(ruined), truth, 1000)]
        )
    return rows


def scored(takes: list[Floats]) -> list[tuple[Case, CaseRecord]]:
    pairs = []
    for number, rows in enumerate(zip(*takes, strict=True)):
        first, *others = ({"count": row[0], "of": row[-1]} for row in rows)
        record = BLANK.model_copy(
            update={"id": str(number), "values": first, "other_takes": others}
        )
        pairs.append((Case(str(number)), record))
    return pairs


def false_regressions(trials: int = 500) -> list[list[str]]:
    """An unchanged random model against its own last run, with `max_regression: 0.02`."""
    wer = Metric(
        name="wer",
        about="",
        observe=lambda case, values: (values["count"], values["of"]),
        estimator=Ratio(),
        better="lower",
    )
    rate = Metric(name="rate", about="", observe=lambda case, values: (values["count"],))
    models: dict[str, tuple[Metric, Callable[[np.ndarray], Floats]]] = {
        "wer, no clip ruined": (wer, lambda words: word_errors(0, words)),
        f"wer, {RUINED:.0%} ruined": (wer, lambda words: word_errors(RUINED, words)),
        "rate 0.95": (rate, lambda words: (RANDOM.random((len(words), 1)) < 0.95).astype(float)),
    }
    gate, sizes = Gate(max_regression=0.02), (20, 50, 100, 200)
    rows = [["fail / inconclusive, by number of cases", *map(str, sizes)]]
    for name, (metric, model) in models.items():
        for repeats in (1, 3):
            rows.append([f"{name}, repeats {repeats}"])
            for size in sizes:
                verdicts: Counter[str] = Counter()
                for _ in range(trials):
                    words = RANDOM.integers(6, 21, size)
                    now, before = (scored([model(words) for _ in range(repeats)]) for _ in "ab")
                    change = compare(metric, now, before, "the baseline", paired=True).change
                    verdicts[
                        against_baseline(gate, Observations.of(metric, now), change).verdict
                    ] += 1
                shares = (verdicts[verdict] / trials for verdict in ("fail", "inconclusive"))
                rows[-1].append(" / ".join(f"{share:.1%}" for share in shares))
    return rows


if __name__ == "__main__":
    for table in (coverages, false_regressions):
        print("\n".join(aligned(table())), end="\n\n", flush=True)
