import pytest

from voxcheck.core.run import CaseRecord
from voxcheck.core.score import Mark
from voxcheck.tasks.speaker.task import Speaker


def record(**fields):
    return CaseRecord(suite="s", task="t", variant={}, id="a", outcome="hit", cause=None, **fields)


def test_a_case_shows_each_turn_with_the_odd_one_marked():
    case = record(evidence={"similarity": {"1": 0.9, "3": 0.4}}, marks=[Mark("another voice", 3)])
    (chart,) = Speaker.exhibits(case)
    drawn = [(point.label, point.x, point.marked) for point in chart.series[0].points]
    assert drawn == [("turn 1", 0.9, False), ("turn 3", 0.4, True)]
    (spread,) = Speaker.charts({"": [case]})
    assert [(point.x, point.y) for point in spread.series[0].points] == [(0.4, 0.5), (0.9, 1)]
    assert not [*Speaker.exhibits(record()), *Speaker.charts({"": [record()]})]


def test_a_judge_is_one_point_in_which_scenarios_weigh_equally():
    results = [("S1", 1), ("S1", 0), ("S2", 1), ("S3", 1), ("S3", 0), ("S3", 0)]
    cases = [record(use="judge", tags={"scenario": s}, values={"detected": v}) for s, v in results]
    (chart,) = Speaker.charts({"mine": cases})
    (point,) = chart.series[0].points
    assert (point.label, point.x, point.y) == ("mine", 0.5, pytest.approx(2 / 3))
