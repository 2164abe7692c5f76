"""The gate key `corrected`: its coverage in simulation, and its width on real ratings.

    python -m benchmarks.corrected DATA

DATA holds vcc2020_quality_en.csv (item, rater, score) and vcc2020_quality_jp_means.csv (item,
jp_mean). If ppi-python is installed, it is measured on the same draws. It exits with 1 if a target
is missed.
"""

import argparse
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy import special, stats

from voxcheck.readers.ratings import UNNAMED, read_ratings
from voxcheck.stats.correction import PartlyLabelled
from voxcheck.stats.selection import is_selective

CASES, LABELS, LEAST_COVERAGE = 1000, (10, 20, 50, 100, 200), 0.93
RANGES = {"mean": (1, 5), "rate": (0, 1), "count": (0, np.inf)}


def latent(rng, size, cases):
    """Standard normal, with a correlation of 0.3 within each group of `size` cases."""
    shared = np.repeat(rng.normal(size=cases // size), size)
    return 0.3**0.5 * shared + 0.7**0.5 * rng.normal(size=cases)


def scores(rng, size, cases, *, centre=3.3, whole=False, useless=False):
    quality = centre + 0.7 * latent(rng, size, cases)
    judge = rng.normal(4, 0.7, cases) if useless else quality + 0.5 + 0.3 * latent(rng, size, cases)
    people = np.clip(np.rint(quality) if whole else quality, 1, 5)
    return "mean", np.clip(judge, 1, 5), people, np.ones(cases)


def flags(rng, size, cases, *, rate, recall, false_alarms):
    bad, chance = (special.ndtr(latent(rng, size, cases)) for _ in range(2))
    return "rate", chance < np.where(bad < rate, recall, false_alarms), bad < rate, np.ones(cases)


def errors(rng, size, cases, *, ruined=0.0):
    """The transcriber repairs a fifth of the errors, and gets 3% of the other words wrong."""
    words = rng.integers(5, 25, cases)
    wrong = rng.binomial(words, np.where(special.ndtr(latent(rng, size, cases)) < ruined, 1, 0.02))
    return "count", rng.binomial(wrong, 0.8) + rng.binomial(words - wrong, 0.03), wrong, words


GOOD = {"recall": 0.9, "false_alarms": 0.05}
WORLDS = {
    "Scores, judge 0.5 too high": scores,
    "Scores, useless judge": partial(scores, useless=True),
    "Whole scores, most of them 5": partial(scores, centre=4.9, whole=True),
    "Rate 0.3, recall 0.9, false alarms 0.05": partial(flags, rate=0.3, **GOOD),
    "Rate 0.3, useless judge": partial(flags, rate=0.3, recall=0.3, false_alarms=0.3),
    "Rate 0.02, recall 0.9, false alarms 0.05": partial(flags, rate=0.02, **GOOD),
    "Rate 0.05, recall 0.5, no false alarms": partial(flags, rate=0.05, recall=0.5, false_alarms=0),
    "Rate 0.05, useless judge": partial(flags, rate=0.05, recall=0.2, false_alarms=0.2),
    "`wer` 0.02": errors,
    "`wer` 0.02, and 3% of clips ruined": partial(errors, ruined=0.03),
}
DESIGNS = {
    "single cases": (1, False),
    "cases in groups of 20": (20, False),
    "groups of 5": (5, True),
}


def sample(outcomes, judge, people, sizes, chosen, groups):
    true = np.full((len(judge), 2), np.nan)
    true[chosen] = np.column_stack([people, sizes])[chosen]
    judged = np.column_stack([judge, sizes]).astype(float)
    return PartlyLabelled(judged, true, groups, outcomes, RANGES[outcomes])


def draw(rng, labels, size, whole_groups):
    """Labels in at least 10 groups, since a gate gives no interval with fewer."""
    while True:
        if whole_groups:
            return np.isin(
                np.arange(CASES) // size, rng.permutation(CASES // size)[: labels // size]
            )
        chosen = rng.permutation(CASES) < labels
        if len(set(np.flatnonzero(chosen) // size)) >= 10:
            return chosen


def simulate(world, labels, size, whole_groups, runs):
    """The coverage, and the mean width as a share of that from the labels alone."""
    rng = np.random.default_rng(0)
    _, _, people, sizes = world(rng, 1, 1_000_000)
    truth, found = people.sum() / sizes.sum(), []
    for _ in range(runs):
        chosen = draw(rng, labels, size, whole_groups)
        own = sample(*world(rng, size, CASES), chosen, np.arange(CASES) // size)
        found.append([*own.estimate()[1:], *own.estimate(use_judge=False)[1:]])
    low, high, alone_low, alone_high = np.array(found).T
    width = np.mean(high - low) / np.mean(alone_high - alone_low)
    return np.mean((low <= truth) & (truth <= high)), width


def coverage(runs):
    print("Coverage, the lowest of", ", ".join(DESIGNS), "(width against the labels alone)")
    print("| Labels |", " | ".join(map(str, LABELS)), "|")
    lowest = 1.0
    for name, world in WORLDS.items():
        row = []
        for labels in LABELS:
            designs = [d for d in DESIGNS.values() if not d[1] or labels >= 10 * d[0]]
            results = [simulate(world, labels, *design, runs) for design in designs]
            lowest = min(lowest, covered := min(each for each, _ in results))
            row.append(f"{covered:.1%} ({results[0][1]:.2f})")
        print(f"| {name} |", " | ".join(row), "|", flush=True)
    return lowest >= LEAST_COVERAGE


def refusals(runs):
    rng, refused = np.random.default_rng(0), []
    worlds = list(WORLDS.values())
    for run in range(3 * runs):
        size, whole_groups = list(DESIGNS.values())[run % 3]
        _, judge, _, sizes = worlds[run % len(worlds)](rng, size, CASES)
        chosen = draw(rng, 50, size, whole_groups)
        refused.append(is_selective(judge / sizes, chosen, np.arange(CASES) // size))
    print(f"Random samples refused: {sum(refused)} of {len(refused)}")
    return fmean(refused) < 0.005


def vcc2020(data, runs):
    """Each run draws its cases from all the items with replacement, so the truth is their mean."""
    english = read_ratings(data / "vcc2020_quality_en.csv").scores
    japanese = read_ratings(data / "vcc2020_quality_jp_means.csv").scores
    items = sorted(english.keys() & japanese.keys())
    people = np.array([fmean(english[item][UNNAMED].values()) for item in items])
    judge = np.array([japanese[item][UNNAMED]["jp_mean"] for item in items])
    print(f"VCC2020: {len(items)} items, people {people.mean():.3f}, judge {judge.mean():.3f}")
    rng, met = np.random.default_rng(0), True
    for labels in LABELS:
        found = {}
        for _ in range(runs):
            cases = rng.integers(len(items), size=CASES)
            for name, each in intervals(judge[cases], people[cases], labels).items():
                found.setdefault(name, []).append(each)
        print(f"  {labels} labels")
        for name, rows in found.items():
            value, low, high = np.array(rows).T
            covered = np.mean((low <= people.mean()) & (people.mean() <= high))
            apart = np.mean(np.abs(value - np.array(found["corrected"])[:, 0]))
            print(
                f"    {name:13} width {np.mean(high - low):.3f}, covers {covered:.1%}, "
                f"mean distance from the corrected value {apart:.4f}"
            )
            met &= name != "corrected" or covered >= LEAST_COVERAGE
    return met


def intervals(judge, people, labels):
    own = sample("mean", judge, people, np.ones(CASES), slice(labels), np.arange(CASES))
    rated = people[:labels]
    reach = special.stdtrit(labels - 1, 0.975) * stats.sem(rated)
    found = {
        "corrected": own.estimate(),
        "labels alone": (rated.mean(), rated.mean() - reach, rated.mean() + reach),
    }
    if find_spec("ppi_py"):
        from ppi_py import ppi_mean_ci

        low, high = np.ravel(ppi_mean_ci(rated, judge[:labels], judge[labels:], alpha=0.05))
        found["ppi-python"] = ((low + high) / 2, low, high)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=2000, help="for each figure")
    options = parser.parse_args()
    runs = options.runs
    return int(not all([coverage(runs), refusals(runs), vcc2020(options.data, runs)]))


if __name__ == "__main__":
    sys.exit(main())
