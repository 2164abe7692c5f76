import itertools
import time

import numpy as np
import pytest

from tests.engine.harness import measure
from tests.project import tone


def cases(misses, count=40, prefix=""):
    return [
        {"id": f"{prefix}{n}", "text": ["a", f"b{n}"], "answer": [2] * (n < misses), "half": n % 2}
        for n in range(count)
    ]


@pytest.fixture
def run(tmp_path):
    def run(cases, baseline=None, release=False, entry=(), accept=False, **gate):
        gates = {"consistent_rate": {"max_regression": 0.02, **gate}}
        task = {"judge": "recorded", "unqualified": "a test", "gates": gates, **dict(entry)}
        return measure(
            tmp_path,
            cases=cases,
            tasks={"speaker": task},
            baseline=baseline,
            release=release,
            accept=baseline.saved.run.id if accept else None,
        )

    return run


@pytest.mark.parametrize(
    ("misses", "verdict", "change"),
    [(0, "pass", -0.05), (2, "pass", 0), (3, "inconclusive", 0.025), (12, "fail", 0.25)],
)
def test_a_regression_fails_only_if_its_interval_excludes_zero(run, misses, verdict, change):
    gate = run(cases(misses), run(cases(2))).gate()
    assert (gate.verdict, gate.regression.value, gate.regression.pairs) == (verdict, change, 40)
    assert ("smallest regression that 40 cases could show" in gate.reason) == (misses == 3)


def test_the_worst_cases_are_those_that_got_worse(run):
    gate = run(cases(12), run(cases(2))).gate()
    assert [lead.id for lead in gate.worst] == ["2", "3", "4", "5", "6"]


def test_cases_pair_by_id_whatever_their_order(run):
    change = run(cases(10), run(cases(10)[::-1])).gate().regression
    assert (change.value, change.low, change.high) == (0, 0, 0)


def test_a_limit_still_fails_where_nothing_regressed(run):
    assert run(cases(10), run(cases(10)), min=0.9).gate().verdict == "fail"


def test_without_a_baseline_other_limits_decide_except_in_a_release(run):
    gate = run(cases(0), min=0.5).gate()
    assert (gate.verdict, "unchecked" in gate.warnings[0]) == ("pass", True)
    assert run(cases(0), release=True, min=0.5).gate().verdict == "inconclusive"
    assert run(cases(0)).gate().verdict == "inconclusive"


def test_separate_samples_are_compared_slice_by_slice(run):
    last_week = run(cases(0, 100, "old"))
    this_week = [{**case, "answer": [2] * case["half"]} for case in cases(0, 60, "new")]
    assert "pairs only 0 of 60" in run(this_week, last_week).gate().reason
    gates = run(this_week, last_week, paired=False, by="half").gates
    assert [(g.verdict, g.regression.value) for g in gates] == [("pass", 0), ("fail", 1)]


@pytest.mark.parametrize(("changed", "verdict"), [(4, "pass"), (5, "inconclusive")])
def test_a_case_whose_input_changed_is_no_pair(run, changed, verdict):
    now = [
        {**case, "text": ["a", "new"]} if n < changed else case for n, case in enumerate(cases(0))
    ]
    assert run(now, run(cases(0))).gate().verdict == verdict


def test_a_baselines_unscored_cases_do_not_flatter(run):
    before = [{**case, "answer": None} if n < 20 else case for n, case in enumerate(cases(0))]
    assert "pairs only 20 of 40" in run(cases(20), run(before), accept=True).gate().reason


@pytest.mark.parametrize(
    ("entry", "reason"),
    [({"judge": lambda case: []}, "another judge"), ({"locate": False}, "locate was False")],
)
def test_a_baseline_that_was_measured_otherwise_is_refused(run, entry, reason):
    gate = run(cases(0), run(cases(0), entry=entry), min=0).gate()
    assert (gate.verdict, reason in gate.reason) == ("inconclusive", True)


def test_a_partial_baseline_is_refused(run):
    before = run(cases(0))
    before.saved.run.partial = True
    assert "partial run" in run(cases(0), before).gate().reason


def test_a_baseline_that_did_not_pass_is_refused_until_it_is_accepted(run):
    red = run(cases(10), min=0.9)
    refused = run(cases(10), red).gate()
    assert refused.verdict == "inconclusive"
    assert f"--vox-accept-baseline={red.saved.run.id}" in refused.reason
    accepted = run(cases(10), red, accept=True).gate()
    assert (accepted.verdict, "did not pass" in accepted.warnings[0]) == ("pass", True)


@pytest.mark.parametrize(("kept", "verdict"), [(12, "pass"), (11, "pass"), (1, "inconclusive")])
def test_pairing_covers_the_baselines_cases_too(run, kept, verdict):
    gate = run(cases(0, kept), run(cases(0, 12))).gate()
    assert gate.verdict == verdict
    assert any("gone" in warning for warning in gate.warnings) == (kept == 11)


def test_a_slice_that_has_gone_is_missed(run):
    before = run(cases(0), by="half")
    assert {gate.verdict for gate in run(cases(0), before, by="half").gates} == {"pass"}
    assert "only 20 of 40 earlier" in run(cases(0)[::2], before, by="half").gate().reason


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [({"a": 1}, {"a": 1}, "pass"), ({}, {"a": 1}, "inconclusive"), ({"a": 1}, {}, "inconclusive")],
)
def test_a_judges_setting_that_was_added_or_removed(run, old, new, verdict):
    def judge(case, a=0):
        return []

    before = run(cases(0), entry={"judge": {"use": judge, **old}})
    assert run(cases(0), before, entry={"judge": {"use": judge, **new}}).gate().verdict == verdict


@pytest.mark.parametrize(("heard", "verdict"), [("twenty one cats", "pass"), ("no", "fail")])
def test_a_baseline_from_older_scoring_is_scored_again_from_its_answers(tmp_path, heard, verdict):
    def words(answer, baseline=None):
        rows = [{"id": str(n), "text": "21 cats", "answer": answer} for n in range(10)]
        task = {"judge": "recorded", "gates": {"wer": {"max_regression": 0.01}}}
        return measure(tmp_path, cases=rows, tasks={"words": task}, baseline=baseline)

    before = words("twenty one cats")
    before.saved.run.tasks[0].settings["normaliser_revision"] = 0
    for case in before.saved.cases:  # as if that normaliser had got every word wrong
        case.values = dict.fromkeys(case.values, 3.0)
    gate = words(heard, before).gate()
    assert (gate.verdict, gate.regression.baseline) == (verdict, 0)
    assert "scored again" in gate.warnings[0]


def test_a_baseline_from_an_older_detector_is_judged_again_from_its_audio(tmp_path):
    def signal(gain, baseline=None):
        def speak(text):
            return np.clip(gain * tone(200 + len(text), seconds=1), -1, 1), 16000

        task = {"gates": {"loudness": {"max_regression": 1}}}
        rows = [{"id": str(n), "text": "a" * (n + 1)} for n in range(4)]
        return measure(tmp_path, cases=rows, model=speak, tasks={"signal": task}, baseline=baseline)

    before = signal(1)
    true = before.gate().value
    before.saved.run.tasks[0].judge_settings["method"] = "older"
    for case in before.saved.cases:
        case.values["loudness"] = -60
    assert signal(1, before).gate().regression.baseline == pytest.approx(true)
    assert signal(0.2, before).gate().verdict == "fail"


def test_the_first_run_says_how_to_get_a_baseline(run):
    assert "`pytest --vox-out=baseline`" in run(cases(0)).gate().reason


@pytest.mark.parametrize(("hertz", "warned"), [(220, True), (230, False)])
def test_another_checkpoint_with_the_same_outputs_is_remarked_on(tmp_path, hertz, warned):
    def with_model(step, hertz, baseline=None):
        model = {"use": lambda text, step: (tone(hertz), 16000), "step": step}
        task = {"judge": lambda case: [], "gates": {"consistent_rate": {"min": 1}}}
        tasks = {"speaker": task}
        return measure(tmp_path, cases=cases(0, 2), model=model, tasks=tasks, baseline=baseline)

    warnings = with_model(2, hertz, with_model(1, 220)).saved.run.warnings
    assert any("identical to the baseline's" in each for each in warnings) == warned


def test_every_take_of_a_random_model_counts(tmp_path):
    draws = itertools.count()

    def speak(text):
        return tone(seconds=0.2 if text == "b0" and next(draws) == 0 else 0.1), 16000

    def judge(case):
        return [2] * (case.turns[1].audio.seconds > 0.15)

    task = {"judge": judge, "gates": {"consistent_rate": {"min": 0}}}
    result = measure(
        tmp_path, cases=cases(0, 2), model={"use": speak, "repeats": 4}, tasks={"speaker": task}
    )
    assert (result.gate().value, result.gate().n, result.gate().groups) == (7 / 8, 2, 2)
    assert result.case("0").outcome == "miss"


def test_a_stored_output_never_passes_for_a_fresh_timing(tmp_path):
    spoken = []

    def speak(text):
        spoken.append(text)
        time.sleep(0.02)
        return tone(seconds=0.1), 16000

    def run(**gates):
        tasks = {name: {"task": "speaker", "judge": "recorded"} for name in ("one", "two")}
        tasks["one"]["gates"] = gates
        model = {"use": speak, "version": "1"}
        return measure(tmp_path, cases=cases(0, 1), model=model, tasks=tasks)

    assert run().saved.cases[0].values["synthesis_seconds"] >= 0.04
    assert "synthesis_seconds" not in run().saved.cases[0].values
    assert len(spoken) == 2
    gate = run(real_time_factor={"max": 0.1}).gate()
    assert (gate.verdict, gate.unchecked, len(spoken)) == ("fail", False, 4)
