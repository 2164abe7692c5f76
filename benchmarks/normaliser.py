"""How many right readings the `spoken` normaliser accepts, and how many wrong numbers.

    python benchmarks/normaliser.py DATA [--show]

DATA has a folder for each language, named by its code, with .txt files at any depth. A line holds a
written form and its reading, in either order, with ~ or => between them. That is how the tests of
NeMo-text-processing (tests/nemo_text_processing) and of WeTextProcessing are laid out.
Only lines with digits on one side and none on the other are used.
"""

import argparse
import random
import re
from collections.abc import Iterator
from pathlib import Path

from voxcheck.tasks.words.alignment import align
from voxcheck.tasks.words.normaliser.reading import read


def pairs(folder: Path) -> dict[tuple[str, str], str]:
    """Each written form and reading, with the name of its file."""
    found = {}
    for path in sorted(folder.rglob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            sides = re.split(" => " if " => " in line else "~", line.strip())[:2]
            written = [side for side in sides if re.search(r"\d", side)]
            if len(sides) == 2 and len(written) == 1 and not line.startswith("# "):
                sides.remove(written[0])
                found[written[0], sides[0]] = path.stem
    return found


def wrong_numbers(written: str, draw: random.Random) -> Iterator[str]:
    """The text with one slip each. None is only a zero more or less, which may change nothing."""
    digits = [at for at, character in enumerate(written) if character in "0123456789"]
    if not digits:
        return
    at = draw.choice(digits)
    other = draw.choice([digit for digit in "123456789" if digit != written[at]])
    yield written[:at] + other + written[at + 1 :]
    yield written[:at] + other + written[at:]
    if written[at] != "0" and len(digits) > 1:
        yield written[:at] + written[at + 1 :]
    if swaps := [n for n in digits if n + 1 in digits and written[n] != written[n + 1]]:
        at = draw.choice(swaps)
        yield written[:at] + written[at + 1] + written[at] + written[at + 2 :]
    if mark := re.search(r"(?<![\d.,])[1-9]\d*([.,])\d?[1-9](?![\d.,])", written):
        yield written[: mark.start(1)] + written[mark.end(1) :]
    if re.match(r"-[\d.,]*[1-9]", written):
        yield written[1:]


def agree(script: str, heard: str, language: str) -> bool:
    return not align(read(script, "spoken", language), read(heard, "spoken", language)).errors


def report(folder: Path, show: bool) -> None:
    language, found, draw = folder.name, pairs(folder), random.Random(0)
    refused, passed, tried = [], [], 0
    for (written, spoken), kind in found.items():
        if not agree(written, spoken, language):
            refused.append(f"  refused {kind}: {written} ~ {spoken}")
        # A transcriber may write what it heard in words or in digits.
        for wrong in wrong_numbers(written, draw):
            tried += 2
            passed += [
                f"  PASSED {kind}: {wrong} ~ {heard}"
                for heard in (spoken, written)
                if agree(wrong, heard, language)
            ]
    if found:
        share = 1 - len(refused) / len(found)
        print(f"| {language} | {len(found):,} | {share:.1%} | {len(passed)} of {tried:,} |")
        print(*(refused + passed if show else ()), sep="\n", end="\n" * show, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", action="store_true", help="list each pair that is judged wrongly")
    options = parser.parse_args()
    folders = sorted(path for path in options.data.glob("*") if path.is_dir())
    if not folders:
        parser.error(f"{options.data} has no folder for a language. Name a folder that has")
    print("| Language | Right readings | Accepted | Wrong numbers accepted |\n|---|---|---|---|")
    for folder in folders:
        report(folder, options.show)


if __name__ == "__main__":
    main()
