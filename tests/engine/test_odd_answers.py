"""What is no answer is neither scored nor kept, and spoils only its own case."""

import numpy as np
import pytest

from tests.engine.harness import measure
from tests.project import tone

CASES = [{"id": name, "text": name, "audio": "a.wav"} for name in ("hello", "odd")]


class Result:
    def __repr__(self):
        return "odd"


def circular():
    answer = {"text": "odd"}
    answer["self"] = answer
    return answer


@pytest.mark.parametrize(
    ("odd", "outcome"),
    [
        (lambda: "odd", "hit"),
        (Result, "unscored"),
        (lambda: [Result()], "unscored"),
        (circular, "unscored"),
    ],
    ids=["text", "object", "objects", "circular"],
)
def test_a_judge_that_returns_no_data(project, odd, outcome):
    def judge(case):
        return odd() if case.id == "odd" else "hello"

    project.audio("a.wav")
    task = {"judge": {"use": judge, "version": "1"}, "gates": {"wer": {"max": 0.1}}}
    result = measure(project.path, cases=CASES, tasks={"words": task})
    assert [case.outcome for case in result.saved.cases] == ["hit", outcome]
    assert all(case.line() for case in result.saved.cases)


@pytest.mark.parametrize("first", ["speech", "bytes", "samples", "file", "silence"])
def test_empty_audio_is_asked_for_again(tmp_path, first):
    (tmp_path / "empty.wav").touch()
    empty = {"bytes": b"", "samples": (np.zeros(0), 16000), "file": tmp_path / "empty.wav"}
    outputs = [(empty | {"silence": (np.zeros(8000), 16000)}).get(first, (tone(), 16000))]
    outputs += [(tone(), 16000)]
    model = {"use": lambda text: outputs.pop(0), "version": "1"}
    task = {"judge": lambda case: "hello", "gates": {"wer": {"max": 0.1}}}
    cases = [{"id": "a", "text": "hello"}]
    runs = [measure(tmp_path, cases=cases, model=model, tasks={"words": task}) for _ in range(2)]
    assert [run.gate().verdict for run in runs] == ["pass" if first == "speech" else "fail", "pass"]
    assert len(outputs) == (first == "speech")
