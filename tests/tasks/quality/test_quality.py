import numpy as np
import pytest

from tests.project import RATE, tone
from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import Unreadable
from voxcheck.tasks.quality.task import Quality


def case(*clips, **tags):
    return Case("one", tuple(Turn(audio=Clip(clip, RATE)) for clip in clips or [tone()]), tags=tags)


@pytest.mark.parametrize("answer", [3.5, "3.5", {"mos": 3.5, "speech": 4}, [3.5]])
def test_a_rating_is_read_in_any_of_its_forms(answer):
    assert Quality().score(case(), answer).values["mos"] == 3.5


@pytest.mark.parametrize("answer", [0.9, 80, "good", "300%", None, True, float("nan"), {}, [3, 4]])
def test_anything_else_is_unreadable(answer):
    with pytest.raises(Unreadable):
        Quality().score(case(), answer)


def test_one_bad_turn_is_a_miss_though_the_mean_is_good():
    score = Quality().score(case(tone(), tone()), [4.5, 2])
    assert score.values["mos"] == 3.25
    assert score.model_miss == "turn 2 is rated 2.00, below 2.7"
    assert [mark.turn for mark in score.marks] == [2]
    assert not Quality(miss_below=2).score(case(tone(), tone()), [4.5, 2]).model_miss


def test_silence_gets_the_lowest_rating_whatever_the_judge_says():
    assert Quality().score(case(np.zeros(RATE)), 4).values["mos"] == 1


@pytest.mark.parametrize(
    ("defect", "rating", "mistaken"),
    [("none", 4, False), ("None", 2, True), ("hiss", 4, True), ("hiss", 2, False)],
)
def test_a_judge_misses_when_it_disagrees_with_the_label(defect, rating, mistaken):
    assert bool(Quality().score(case(defect=defect), rating).judge_miss) == mistaken


def test_recorded_ratings_are_gated(project):
    rows = [{"id": n, "text": "Hello", "answer": rating} for n, rating in enumerate([4, 4, 4, 2])]
    gates = {"mos": {"min": 3.4}, "poor": {"metric": "mos", "share_below": 3, "max": 0.1}}
    project.suite(cases=rows, tasks={"quality": {"judge": "recorded", "gates": gates}})
    result = project.run().failed()
    assert [(gate["value"], gate["verdict"]) for gate in result.gates] == [
        (3.5, "pass"),
        (0.25, "fail"),
    ]


@pytest.mark.parametrize(("rating", "failing"), [(4, "recall"), (2, "false_alarm_rate")])
def test_a_judge_that_always_answers_the_same_does_not_qualify(project, rating, failing):
    project.write("deaf.py", f"def judge(case):\n    return {rating}\n")
    task = {"judge": "python:deaf:judge", "qualified_by": "builtin:quality"}
    project.suite(
        cases=[{"id": "one", "audio": project.audio("one.wav")}],
        tasks={"quality": {**task, "gates": {"mos": {"min": 1.5}}}},
    )
    assert project.run().failed(failing).gate("mos")["qualified"] is False
