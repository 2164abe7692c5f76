import numpy as np
import pytest

from tests.engine.harness import measure, plan
from voxcheck.core.errors import InputError

CASES = [{"id": f"c{n}", "text": "Hi", "x": 3 + n / 10} for n in range(12)]
MOS = {"range": [1, 5], "better": "higher"}


def run(folder, judge, gates, cases=CASES, baseline=None, release=False, **settings):
    tasks = {"measure": {"judge": judge, "gates": gates, **settings}}
    return measure(folder, cases=cases, tasks=tasks, baseline=baseline, release=release)


def test_a_lone_number_is_the_one_that_the_gates_name(tmp_path):
    gates = {"mos": {"min": 3.5}, "tail": {"metric": "mos", "percentile": 5, "min": 3.5}}
    result = run(tmp_path, lambda case, x: np.float64(x), gates, miss_below=3.05, **MOS)
    mean, tail = result.gates
    assert (mean.verdict, tail.verdict, tail.value) == ("pass", "fail", 3)
    assert mean.low < mean.value == pytest.approx(3.55)
    assert [case.cause for case in result.saved.cases if case.cause] == ["mos is 3, below 3.05"]


@pytest.mark.parametrize(("better", "verdicts"), [("higher", "fp"), ("lower", "pf"), (None, "ff")])
def test_its_direction_says_what_a_regression_is(tmp_path, better, verdicts):
    def shifted(shift, baseline=None):
        cases = [{**case, "x": case["x"] + shift} for case in CASES]
        gates = {"pace": {"min": 0, "max_regression": 0.1}}
        return run(tmp_path, "recorded:x", gates, cases, baseline, better=better)

    assert "".join(shifted(by, shifted(0)).gate().verdict[0] for by in (-1, 1)) == verdicts


def test_several_numbers_with_their_own_settings(tmp_path):
    numbers = {"mos": None, "hiss": {"range": [None, 0], "better": "lower", "miss_above": -40}}
    gates = {"mos": {"min": 3}, "hiss": {"max": -50}}
    answer = {"mos": 4, "hiss": -30, "model": "v2"}
    result = run(tmp_path, lambda case: answer, gates, numbers=numbers, **MOS)
    assert [gate.verdict for gate in result.gates] == ["pass", "fail"]
    assert result.case("c0").cause == "hiss is -30, above -40"


def test_a_list_has_a_number_for_each_turn(tmp_path):
    cases = [{"id": "a", "text": ["Hi", "Bye"]}]
    result = run(tmp_path, lambda case: [2, 5], {"mos": {"min": 3}}, cases, miss_below=3)
    assert (result.gate().value, result.case("a").outcome) == (3.5, "miss")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (7, "mos is 7, not a number from 1 to 5"),
        (float("nan"), "not a number"),
        (None, "not a number"),
        ([], "it lists 0 numbers"),
        ({"moss": 4}, "the answer has no 'mos', only moss"),
    ],
)
def test_what_is_no_number_in_range_is_never_a_pass(tmp_path, answer, cause):
    gate = run(tmp_path, lambda case: answer, {"mos": {"min": 2}}, **MOS).gate()
    assert gate.verdict == "inconclusive"
    assert cause in gate.reason


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ({"judge": None}, "no default judge"),
        ({"range": [5, 1]}, "Write the least first"),
        ({"range": 5}, r"write it as \[least, most\]"),
        ({"range": [1, 5], "gates": {"mos": {"min": 7}}}, "mos runs from 1 to 5"),
        ({"numbers": {"mos": None}, "gates": {"moss": {"min": 3}}}, "Did you mean 'mos'"),
        ({"numbers": {"real_time_factor": None}}, "has a meaning already"),
    ],
)
def test_mistakes_are_refused(tmp_path, task, message):
    with pytest.raises(InputError, match=message):
        plan(tmp_path, cases=CASES, tasks={"measure": {"judge": str, **task}})


@pytest.mark.parametrize(("sign", "verdict"), [(1, "pass"), (-1, "inconclusive")])
def test_ratings_qualify_the_function(tmp_path, sign, verdict):
    cases = [
        {"id": f"c{n}", "text": "Hi", "x": 1 + n % 5, "ratings": {"mos": {"ann": 1 + n % 5}}}
        for n in range(40)
    ]
    gates = {"mos": {"min": 2}, "rho_judge_mean": {"min": 0.8}}
    settings = {"release": True, "qualified_by": "ratings", **MOS}
    result = run(tmp_path, lambda case, x: 3 + sign * (x - 3), gates, cases, **settings)
    assert result.gate("mos").verdict == verdict


def test_a_release_with_its_report_and_its_comparison(project):
    project.write("mine.py", "def mos(case, x): return {'mos': x}")
    task = {"task": "measure", "judge": "python:mine:mos", "gates": {"mos": {"min": 3}}, **MOS}
    project.suite(cases=CASES, tasks={"naturalness": task})
    project.run("--vox-release").failed("judge not checked")
    project.suite(cases=CASES, tasks={"naturalness": {**task, "unqualified": "it is ours"}})
    result = project.run("--vox-release").passed()
    assert "could not be drawn" not in (result.out / "report.html").read_text()
    assert "mos [mos]" in project.voxcheck("compare", result.out, result.out).passed().output
