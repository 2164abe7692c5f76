import pytest
from scipy.stats import binomtest

from tests.engine.harness import measure, plan
from tests.project import tone
from voxcheck.core.errors import InputError


def answers(hits, misses=0, unscored=0, **tags):
    listed = [[]] * hits + [[2]] * misses + [None] * unscored
    prefix = "".join(map(str, tags.values()))
    return [{"id": f"{prefix}{n}", "answer": answer, **tags} for n, answer in enumerate(listed)]


def similarities(*values):
    return [
        {"id": str(n), "answer": {"inconsistent": [], "similarity": {1: value}}}
        for n, value in enumerate(values)
    ]


def suite(cases, metric="consistent_rate", **gate):
    return {"cases": cases, "tasks": {"speaker": {"judge": "recorded", "gates": {metric: gate}}}}


@pytest.fixture
def gated(tmp_path):
    return lambda *arguments, **gate: measure(tmp_path, **suite(*arguments, **gate))


@pytest.mark.parametrize(
    ("gate", "verdict"),
    [
        ({"min": 0.85}, "pass"),
        ({"min": "85%"}, "pass"),
        ({"min": 0.851}, "fail"),
        ({"max": 0.85}, "pass"),
        ({"min": 0.5, "max": 0.8}, "fail"),
        ({"min": 0.6, "confident": True}, "pass"),
        ({"min": 0.8, "confident": True}, "inconclusive"),
        ({"min": 0.9, "confident": True}, "inconclusive"),
        ({"min": 0.99, "confident": True}, "fail"),
    ],
)
def test_seventeen_of_twenty(gated, gate, verdict):
    record = gated(answers(17, 3), **gate).gate()
    assert (record.value, record.verdict) == (0.85, verdict)
    assert (record.low, record.high) == pytest.approx(binomtest(17, 20).proportion_ci(), abs=0.015)


def test_a_near_miss_does_not_read_as_the_limit(gated):
    assert (
        "0.8996 is below min 0.9"
        in gated(similarities(0.8996), "similarity", min=0.9).gate().reason
    )


def test_cases_of_one_group_count_for_less(gated):
    grouped = [
        case for g in range(12) for case in answers(*([5, 0] if g > 2 else [0, 5]), group=f"{g}-")
    ]
    loose = [{**case, "group": None} for case in grouped]
    wide, narrow = (gated(cases, min=0).gate() for cases in (grouped, loose))
    assert (wide.value, wide.groups, narrow.groups) == (narrow.value, 12, 60)
    assert wide.high - wide.low > 2 * (narrow.high - narrow.low)


def test_confident_needs_ten_groups(gated):
    cases = [case for g in range(9) for case in answers(50, group=f"{g}-")]
    gate = gated(cases, min=0.1, confident=True).gate()
    assert (gate.verdict, "needs 10 groups" in gate.reason) == ("inconclusive", True)


def test_by_holds_for_each_value_and_keeps_cases_without_one(gated):
    cases = answers(9, voice="amy") + answers(1, 1, voice="joe") + answers(0, 1)
    verdicts = {g.slice["voice"]: g.verdict for g in gated(cases, min=0.8, by="voice").gates}
    assert verdicts == {"amy": "pass", "joe": "fail", "(none)": "fail"}


def test_where_matches_numbers_and_text_alike(gated):
    cases = answers(2, speed=1) + answers(0, 2, speed="2") + answers(0, 2, speed=3)
    gate = gated(cases, min=0, where={"speed": ["1", 2.0]}).gate()
    assert (gate.n, gate.value) == (4, 0.5)


@pytest.mark.parametrize(
    ("tail", "value"),
    [
        ({}, 0.7),
        ({"percentile": 25}, 0.2),
        ({"share_below": 0.8}, 0.25),
        ({"share_above": 0.8}, 0.5),
    ],
)
def test_tails(gated, tail, value):
    gate = gated(similarities(0.2, 0.8, 0.9, 0.9), "similarity", advisory=True, **tail).gate()
    assert gate.value == pytest.approx(value)
    assert gate.worst[0].id == "0"


def test_a_gate_on_a_tail_names_what_it_measured(gated):
    gate = gated(similarities(0.2, 0.8, 0.9, 0.9), "similarity", share_below=0.8, max=0.1).gate()
    assert "share with similarity below 0.8 (0.25) is above max 0.1" in gate.reason


def test_allowed_unscored_cases_count_as_the_worst(gated):
    cases = answers(9, unscored=1)
    assert gated(cases, min=0.5).gate().verdict == "inconclusive"
    assert gated(cases, min=0.5, allow_unscored=0.09).gate().verdict == "inconclusive"
    gate = gated(cases, min=0.95, allow_unscored="10%").gate()
    assert (gate.value, gate.n, gate.unscored, gate.verdict) == (0.9, 10, 1, "inconclusive")
    assert "could not measure 1 of 10" in gate.reason
    assert gated(answers(8, 1, 1), min=0.95, allow_unscored="10%").gate().verdict == "fail"


@pytest.mark.parametrize("key", ["max", "max_regression"])
def test_an_error_rate_that_was_meant_as_a_percentage_is_refused(tmp_path, key):
    def planned(limit):
        task = {"judge": "recorded", "gates": {"wer": {key: limit}}}
        return plan(
            tmp_path, cases=[{"id": "a", "text": "a", "answer": "a"}], tasks={"words": task}
        )

    assert planned("5%").jobs[0].checks[0].gate.model_dump()[key] == 0.05
    with pytest.raises(InputError, match=r'Write 0\.05 or "5%"'):
        planned(5)


@pytest.mark.parametrize(("limit", "verdict"), [(0.8, "pass"), (800, "inconclusive")])
def test_milliseconds_for_seconds_do_not_pass_a_release(tmp_path, limit, verdict):
    call = {"id": "a", "answer": {"caller": [[0, 2]], "agent": [[2.5, 4]]}}
    task = {"judge": "recorded", "unqualified": "a test"}
    task["gates"] = {"response_latency": {"max": limit}}
    gate = measure(tmp_path, cases=[call], tasks={"timing": task}, release=True).gate()
    assert (gate.verdict, "write 0.8" in gate.reason) == (verdict, limit == 800)


def test_allowed_failures_count_as_the_worst(tmp_path):
    def speak(text):
        return None if text == "0" else (tone(), 16000)

    cases = [{"id": str(n), "text": [str(n), "again"], "answer": []} for n in range(10)]
    for allowance, verdict in (("allow_unscored", "fail"), ("allow_failed", "pass")):
        gate = measure(tmp_path, model=speak, **suite(cases, min=0.9, **{allowance: 0.1})).gate()
        assert (gate.value, gate.failed, gate.verdict) == (0.9, 1, verdict)


@pytest.mark.parametrize("similarity", [{}, {1: float("nan")}])
def test_a_number_that_the_judge_does_not_give_is_not_a_pass(gated, similarity):
    cases = [{"id": "a", "answer": {"inconsistent": [], "similarity": similarity}}]
    gate = gated(cases, "similarity", min=-1).gate()
    assert (gate.verdict, gate.value) == ("inconclusive", None)


def test_an_unreadable_answer_is_a_miss_on_trial_and_unscored_otherwise(gated):
    cases = [
        {"id": "a", "scenario": "S1", "answer": []},
        {"id": "b", "scenario": "S2", "inconsistent": [1], "answer": "hard to say"},
    ]
    on_trial, in_use = gated(cases, "detection", min=0.5), gated(cases, min=0)
    assert (on_trial.gate().value, on_trial.gate().verdict) == (0.5, "pass")
    assert (on_trial.case("b").outcome, in_use.case("b").outcome) == ("miss", "unscored")
    assert in_use.gate().verdict == "inconclusive"


@pytest.mark.parametrize(
    ("gate", "message"),
    [
        ({}, "it has no limit"),
        ({"min": 85}, 'Write 0.85 or "85%"'),
        ({"min": "high"}, "is not a number"),
        ({"min": float("nan")}, "is not a number"),
        ({"min": 0.9, "max": 0.1}, "Swap them"),
        ({"min": 0, "by": "vioce"}, "Did you mean 'voice'?"),
        ({"min": 0, "by": {"voice": ["amy", "joe"]}}, "no case matches voice: joe"),
        ({"min": 0, "where": {"accent": "x"}}, "unknown column 'accent'"),
        ({"min": 0, "percentile": 0.95}, "Write 95"),
        ({"min": 0, "allow_unscored": 1}, "measures nothing"),
        ({"max_regression": 2}, "runs from 0 to 1"),
        ({"min": 0, "metric": "detection"}, "no case has any"),
        ({"min": 0, "metric": "self_agreement"}, "repeats"),
        ({"max": 1, "metric": "real_time_factor"}, "none runs here"),
    ],
)
def test_a_gate_that_cannot_work_is_refused_with_its_place(tmp_path, gate, message):
    with pytest.raises(InputError, match=r"tasks\.speaker\.gates\.\w+: ") as error:
        plan(tmp_path, **suite(answers(2, voice="amy"), **gate))
    assert message in str(error.value)


def test_a_judge_metric_is_refused_on_a_models_output(tmp_path):
    cases = [{"id": "a", "text": ["x", "y"], "scenario": "S1", "answer": []}]
    with pytest.raises(InputError, match="cannot describe what a model"):
        plan(tmp_path, model=lambda text: None, **suite(cases, "detection", min=0.5))


def test_a_model_with_nothing_to_say_is_refused(tmp_path):
    cases = [{"id": "a", "audio": ["x.wav", "y.wav"], "answer": []}]
    with pytest.raises(InputError, match="leaves the model nothing to say"):
        plan(tmp_path, model=lambda text: None, **suite(cases, min=0.5))
