"""The framework's own cost with an instant judge, beside plain parametrized pytest."""

import json
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.speed.timing import Cost, Figure, in_turns, pytest, voxcheck

FEW, MANY, ROUNDS = 2400, 24000, 3
PLAIN = """
import json, pytest
CASES = [json.loads(line) for line in open("cases.jsonl")]

@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_case(case):
    assert case["answer"] is not None
"""
JUDGE = "def judge(case, answer):\n    return answer\n"
JUDGES = {"recorded": "recorded", "function": "python:instant:judge"}


def measure(folder: Path, data: Path) -> Iterator[Figure]:
    (folder / "test_plain.py").write_text(PLAIN)
    (folder / "instant.py").write_text(JUDGE)
    for name, judge in JUDGES.items():
        task = {"judge": judge, "gates": {"consistent_rate": {"min": 0.9}}}
        suite = {"cases": "cases.jsonl", "tasks": {"speaker": task}}
        (folder / f"{name}.vox.yaml").write_text(json.dumps(suite))
    plain = partial(pytest, folder, "test_plain.py")
    ours = [partial(voxcheck, folder, f"{name}.vox.yaml") for name in JUDGES]
    for count in (FEW, MANY):
        write_cases(folder, count, with_audio=False)
        beside, *costs = in_turns(ROUNDS, plain, *ours)
        for name, cost in zip(JUDGES, costs, strict=True):
            yield compared(f"{count:,} cases, {name} judge", count, cost, beside)
    yield report(folder / "voxcheck-out" / "report.html")
    # None of these files exists, so a collection that read one would fail.
    write_cases(folder, MANY, with_audio=True)
    listing = (partial(each, "--collect-only", "-q") for each in (ours[0], plain))
    yield compared(f"Collecting {MANY:,} cases", MANY, *in_turns(ROUNDS, *listing))


def write_cases(folder: Path, count: int, with_audio: bool) -> None:
    with (folder / "cases.jsonl").open("w") as file:
        for n in range(count):
            text = [f"This is turn {turn} of the dialogue with number {n}." for turn in range(5)]
            case = {"id": f"case{n}", "text": text, "group": n // 24, "voice": f"v{n % 7}"}
            if with_audio:
                case["audio"] = [f"audio/{n}/{turn}.wav" for turn in range(5)]
            file.write(json.dumps({**case, "answer": [2] if n % 20 == 0 else []}) + "\n")


def compared(work: str, count: int, ours: Cost, plain: Cost) -> Figure:
    ratio = ours.seconds / plain.seconds
    each = 1000 * ours.seconds / count
    return Figure(
        work=work,
        ours=f"{ours.seconds:.1f} s, {each:.2f} ms a case, {ours.megabytes:.0f} MB",
        beside=f"Plain pytest, {plain.seconds:.1f} s",
        result=f"{ratio:.1f} times as long",
        target="At most 2, under 600 MB",
        met=ratio <= 2 and ours.megabytes < 600,
    )


def report(page: Path) -> Figure:
    """From asking for the page until a search has answered and a case is open."""
    from tests.reports.browser.driver import Tab, start, until

    with start("chromium", page.parent) as driver:
        tab, started = Tab(driver, page.parent), time.perf_counter()
        driver.get(page.as_uri())
        tab.fill("#search", "case1234")
        tab.click(".case > summary")
        until(lambda: tab.run("return !!document.querySelector('.detail')"))
        seconds = time.perf_counter() - started
    megabytes = page.stat().st_size / 1e6
    return Figure(
        work=f"The report of {MANY:,} cases, in Chromium",
        ours=f"{megabytes:.0f} MB, usable in {seconds:.1f} s",
        target="Under 30 MB and 2 s",
        met=megabytes < 30 and seconds < 2,
    )
