"""Every speed target, measured beside its alternative in the same run.

    python -m benchmarks DATA [PART ...]

DATA holds speakers/manifest.csv, with the columns path, speaker and text. It prints a Markdown
table, and exits with 1 if a target is missed. Run it on an otherwise idle machine.
"""

import argparse
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

# A child process starts with its parent's peak of memory, so `framework` goes before any import.
PARTS = (
    "framework",
    "idle",
    "words",
    "pipeline",
    "detectors",
    "bootstrap",
    "demo",
    "scale",
    "hosted",
    "streaming",
    "limits",
)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; all by default")
    options = parser.parse_args()
    if strange := set(options.parts) - set(PARTS):
        parser.error(f"unknown part {strange.pop()!r}. Choose from {', '.join(PARTS)}")
    if not (options.data / "speakers" / "manifest.csv").is_file():
        parser.error(f"{options.data} has no speakers/manifest.csv. Name a folder that has")
    print("| Work | voxcheck | Beside | Result | Target |\n|---|---|---|---|---|")
    missed = 0
    for part in (part for part in PARTS if part in (options.parts or PARTS)):
        measure = import_module(f"benchmarks.speed.{part}").measure
        with TemporaryDirectory() as folder:
            for figure in measure(Path(folder), options.data.resolve()):
                print(figure, flush=True)
                missed += not figure.met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
