"""The suite of `make demo`, with a cold cache."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.timing import Figure, voxcheck

SUITE = Path(__file__).resolve().parents[2] / "suites" / "release.vox.yaml"


def measure(folder: Path, data: Path) -> Iterator[Figure]:
    flags = ("--vox-release", "--vox-out=out", "-p", "no:cacheprovider")
    voxcheck(folder, SUITE, *flags, "--vox-cache=downloads")
    cold = voxcheck(folder, SUITE, *flags, "--vox-cache=cold")
    megabytes = (folder / "out" / "report.html").stat().st_size / 1e6
    yield Figure(
        work="`make demo`, once installed",
        ours=f"{cold.seconds:.0f} s, and a report of {megabytes:.1f} MB",
        target="Under a minute and 5 MB",
        met=cold.seconds < 60 and megabytes < 5,
    )
