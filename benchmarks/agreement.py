"""The agreement statistics on published and real ratings.

    python -m benchmarks.agreement DATA

DATA holds duplex_table8_counts.csv (defect, dimension, n, k_lalm, k_human, paper_flag),
vcc2020_quality_en.csv (item, rater, score) and vcc2020_quality_jp_means.csv (item, jp_mean).
It exits with 1 if a target is missed.
"""

import argparse
import csv
import json
import resource
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from voxcheck.tasks.shared.agreement.defects import Cell

MOST_SECONDS = 10
FLAGS = {"the judge notices more": "L>H", "people notice more": "H>L"}


def table_8(data):
    """The counts do not say which clips each side saw, and the flags do not depend on it."""
    with (data / "duplex_table8_counts.csv").open() as file:
        rows = list(csv.DictReader(file))
    readings = []
    for row in rows:
        clips = np.arange(int(row["n"]))[:, None]
        readings.append(Cell(1.0 * (clips < [int(row["k_lalm"]), int(row["k_human"])])).reading)
    same = sum(FLAGS.get(r, "") == row["paper_flag"] for r, row in zip(readings, rows, strict=True))
    print(f"Table 8: {same} of {len(rows)} flags; {readings.count('underpowered')} underpowered")
    return same == len(rows) > 0


def vcc2020(data):
    command = [sys.executable, "-m", "voxcheck", "agree", data / "vcc2020_quality_en.csv", "--json"]
    command += ["--scores", data / "vcc2020_quality_jp_means.csv", "--judge", "jp_mean"]
    started = time.perf_counter()
    output = subprocess.run(command, check=True, capture_output=True).stdout
    seconds, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"VCC2020: {seconds:.1f} s, of CPU {used.ru_utime + used.ru_stime:.1f} s")
    figures = json.loads(output)["dimensions"]["score"]
    naive = ("within_1_always_5", "within_1_random")
    for name in ("within_1", *naive, "bias", "rho_judge_human", "rho_human_human", "alpha"):
        print("  {:18} {value:.3f} ({low:.3f} to {high:.3f})".format(name, **figures[name]))
    return seconds < MOST_SECONDS


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    return int(not all([table_8(data), vcc2020(data)]))


if __name__ == "__main__":
    sys.exit(main())
