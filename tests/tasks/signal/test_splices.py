import json

import numpy as np
import pytest

from tests.tasks.signal.speech import FIXTURES, NO_TORCH, RATE, call, case_of, quiet, speech
from voxcheck.audio.defects import damage
from voxcheck.backends.ctc import CTC
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks.signal.judges import Detectors, SpliceSearch
from voxcheck.tasks.signal.metrics import METRICS
from voxcheck.tasks.signal.splices import Seam, clues, find_splices, fitted
from voxcheck.tasks.signal.task import Signal


@pytest.mark.parametrize(
    ("metric", "label", "searches"),
    [
        ("defect_rate", "cut", False),
        ("recall", "noise", False),
        ("recall", "truncate_utterance", True),
        ("splice_rate", None, True),
    ],
)
def test_the_search_runs_exactly_when_a_gate_needs_it(metric, label, searches):
    (gated,) = [each for each in METRICS if each.name == metric]
    judge = Detectors().for_gates([(gated, [case_of(speech(), defect=label)])])
    assert isinstance(judge, SpliceSearch) == searches


def test_most_splices_are_placed_without_a_script_even_late_in_long_audio():
    lead = np.tile(speech().samples, 5)
    placed = 0
    for seed in range(8):
        made = damage(speech(), ("cut", "overdub")[seed % 2], seed)
        found = find_splices(np.concatenate([lead, made.clip.samples]), RATE, None, 5, 0)
        start, end = (len(lead) / RATE + seconds for seconds in (made.start, made.end))
        assert all(start - 0.35 < finding.start < end + 0.05 for finding in found)
        placed += bool(found)
    assert placed >= 6


@pytest.mark.parametrize("samples", [quiet(2), quiet(0.01), speech().samples])
def test_there_is_no_splice_in_silence_or_clean_speech(samples):
    assert find_splices(samples, RATE, None, 5, 0) == []


def test_a_misfit_counts_for_more_when_the_rest_of_the_script_fits():
    def weight(here, elsewhere):
        words = [
            {"word": "sample", "start": n, "end": n + 0.6, "misfit": here if n == 2 else elsewhere}
            for n in range(5)
        ]
        return np.dot(clues(Seam(2.3, 1), [], words), fitted().weights["scripted"])

    assert weight(20, 0) > weight(20, 20) > weight(0, 20)


def test_a_call_is_searched_side_by_side_with_no_model():
    made = damage(call(), "overdub", 0)
    judge = SpliceSearch(backend=CTC(name="no-such-model"))
    answer = with_calls(lambda calls: judge.answer(case_of(made.clip, "Hi."), Signal(), calls))
    (found,) = answer["findings"]
    assert (found["defect"], found["channel"]) == ("overdub", 0)
    assert (found["start"], found["end"]) == pytest.approx((made.start, made.end), abs=0.03)


def test_the_script_is_used_and_a_rerun_loads_nothing(project):
    rows = map(json.loads, (FIXTURES / "with_splices.jsonl").read_text().splitlines())
    chosen = [
        {**row, "audio": str(FIXTURES / row["audio"])}
        for row in rows
        if "text" in row and row["group"] in ("07", "08", "10")
    ]
    gates = {"recall": {"min": 0.8}, "false_alarm_rate": {"max": 0}}
    project.suite(cases=chosen, tasks={"signal": {"gates": gates}})
    first = project.run().passed()
    assert "near '" in first.case("10-cut")["answer"]["findings"][0]["detail"]
    project.write("conftest.py", NO_TORCH)
    again = project.run(env={"HF_HUB_OFFLINE": "1"}).passed()
    assert [case["marks"] for case in again.cases] == [case["marks"] for case in first.cases]
