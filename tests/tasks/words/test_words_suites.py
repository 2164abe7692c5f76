import pytest

SCRIPT = "Your parcel will arrive before noon on Friday"


def test_rates_are_pooled_and_their_tails_can_be_gated(project):
    rows = [{"id": f"good{n}", "text": SCRIPT, "answer": SCRIPT} for n in range(9)]
    rows.append({"id": "lost", "text": "Gate 12", "answer": "", "entities": ["12"]})
    gates = {
        "wer": {"max": 0.05},
        "cer": {"max": 0.05},
        "ruined": {"metric": "wer", "share_above": 0.5, "max": 0.05},
        "tail": {"metric": "wer", "percentile": 95, "max": 0.5},
        "entity_accuracy": {"min": 0.9},
    }
    project.suite(cases=project.cases(rows), tasks={"words": {"judge": "recorded", "gates": gates}})
    result = project.run().failed('dropped "gate twelve"')
    assert {gate["gate"]: (gate["value"], gate["verdict"]) for gate in result.gates} == {
        "wer": (pytest.approx(2 / 74), "pass"),
        "cer": (pytest.approx(11 / (9 * len(SCRIPT) + 11)), "pass"),
        "ruined": (pytest.approx(0.1), "fail"),
        "tail": (1, "fail"),
        "entity_accuracy": (0, "fail"),
    }
    assert result.gate("entity_accuracy")["high"] > 0.9


def test_a_baseline_made_with_another_normaliser_is_refused(project):
    rows = [{"id": n, "text": SCRIPT, "answer": SCRIPT} for n in range(12)]
    task = {"judge": "recorded", "gates": {"wer": {"max_regression": 0.01, "max": 1}}}
    project.suite(cases=project.cases(rows), tasks={"words": task})
    project.run("--vox-out", "old", out="old").passed()
    project.suite(cases="cases.jsonl", tasks={"words": {**task, "normaliser": "plain"}})
    project.run("--vox-baseline", "old").failed("normaliser")


@pytest.mark.parametrize(
    ("answer", "failing"), [("case.turns[0].text", "recall"), ("'Hello'", "false_alarm_rate")]
)
def test_a_judge_that_does_not_listen_does_not_qualify(project, answer, failing):
    project.write("deaf.py", f"def judge(case):\n    return {answer}\n")
    task = {"judge": "python:deaf:judge", "qualified_by": "builtin:words"}
    project.suite(
        cases=[{"id": "one", "text": "Hello", "audio": project.audio("one.wav")}],
        tasks={"words": {**task, "gates": {"wer": {"max": 0.1}}}},
    )
    gate = project.run().failed(failing).gate("wer")
    assert (gate["value"], gate["verdict"], gate["qualified"]) == (0, "inconclusive", False)
