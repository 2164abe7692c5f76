"""Gates whose estimate is corrected by labels on a random few cases."""

import numpy as np
import pytest

from tests.engine.harness import measure, plan
from tests.tasks.rubric.studies import write_table
from voxcheck.core.errors import InputError
from voxcheck.reports.text import beside, standing

RANDOM = np.random.default_rng(0)
PEOPLE = RANDOM.uniform(2, 4, 200).round(2)
JUDGE = (PEOPLE + RANDOM.normal(0.7, 0.1, 200)).round(2)
CORRECTED = {"min": 3.3, "corrected": True}
SWEPT = {"judge": "dnsmos", "sweep": {"channel": ["telephone"]}}


def suite(folder, gates, rated=range(40), columns=None, tags=lambda index: {}, **keys):
    """A judge of quality that is 0.7 too generous."""
    columns = columns or {}
    rows = [(f"c{index}", "ann", PEOPLE[index], *columns.values()) for index in rated]
    write_table(folder / "ratings.csv", ["item", "rater", "score", *columns], rows)
    cases = [{"id": f"c{n}", "answer": score, **tags(n)} for n, score in enumerate(JUDGE.tolist())]
    task = {"judge": "recorded", "gates": gates, **keys.pop("entry", {})}
    return {"cases": cases, "ratings": "ratings.csv", "tasks": {"quality": task}, **keys}


def gate_of(folder, gate=CORRECTED, **keys):
    return measure(folder, **suite(folder, {"mos": gate}, **keys)).gate()


def test_a_generous_judge_passes_a_model_that_the_corrected_gate_fails(tmp_path):
    gates = {"plain": {"metric": "mos", "min": 3.3}, "mos": CORRECTED}
    plain, gate = measure(tmp_path, **suite(tmp_path, gates)).gates
    assert (plain.verdict, gate.verdict) == ("pass", "fail")
    assert gate.value == pytest.approx(PEOPLE.mean(), abs=0.03)
    assert gate.low < PEOPLE.mean() < gate.high < 3.3
    assert (gate.n, gate.labels, standing(gate)) == (200, 40, "corrected by 40 labels")
    figures, assumption = beside(gate)
    assert f"alone gives {plain.value:.3f}; corrected by 40 labels" in figures
    assert "% narrower than from the labels alone" in figures
    assert "assumed to be a random sample" in assumption


def test_labels_that_say_they_are_random_need_no_assumption(tmp_path):
    assert len(gate_of(tmp_path, columns={"Chosen by": "Random"}).notes) == 1


def test_confident_takes_the_corrected_interval(tmp_path):
    gate = gate_of(tmp_path, CORRECTED | {"min": 3.05, "confident": True})
    assert gate.verdict == "inconclusive"
    assert "Add labels" in gate.reason


def test_in_a_release_the_labels_vouch_for_their_own_gate_alone(tmp_path):
    gates = {"plain": {"metric": "mos", "min": 2.5}, "mos": CORRECTED | {"min": 2.5}}
    plain, gate = measure(tmp_path, release=True, **suite(tmp_path, gates)).gates
    assert (plain.verdict, plain.unchecked) == ("inconclusive", True)
    assert (gate.verdict, gate.unchecked, gate.qualified) == ("pass", False, None)


def test_a_judge_that_fails_its_qualification_can_still_be_corrected(tmp_path):
    gates = {"bias": {"min": -0.2, "max": 0.2}, "mos": CORRECTED | {"min": 2.5}}
    run = measure(tmp_path, **suite(tmp_path, gates, entry={"qualified_by": "ratings"}))
    assert [gate.verdict for gate in run.gates] == ["fail", "pass"]


def test_each_slice_needs_its_own_labels(tmp_path):
    gate = CORRECTED | {"min": 2.5, "by": "voice"}
    keys = suite(tmp_path, {"mos": gate}, tags=lambda n: {"voice": "ab"[n % 10 == 0]})
    many, few = measure(tmp_path, **keys).gates
    assert (many.verdict, many.labels) == ("pass", 36)
    assert (few.verdict, few.value, standing(few)) == ("inconclusive", None, "not corrected")
    assert "10 cases and has them on 4. Label 6 more" in few.reason


def test_the_minimum_counts_groups(tmp_path):
    gate = gate_of(tmp_path, tags=lambda index: {"group": f"g{index // 5}"})
    assert "10 groups and has them on 8. Label 2 more" in gate.reason


def test_labels_on_the_lowest_scores_are_refused_whatever_they_say(tmp_path):
    lowest = np.argsort(JUDGE)[:20]
    gate = gate_of(tmp_path, CORRECTED | {"min": 2}, rated=lowest, columns={"chosen_by": "random"})
    assert (gate.verdict, gate.value) == ("inconclusive", None)
    assert "the labels are refused" in gate.reason


def test_unscored_cases_count_as_the_worst_and_do_not_blame_the_model(tmp_path):
    def lost(index):
        return {"answer": "?"} if index % 10 == 0 else {}

    assert "could not measure 20 of 200" in gate_of(tmp_path, tags=lost).reason
    gate = gate_of(tmp_path, CORRECTED | {"min": 2.95, "allow_unscored": 0.1}, tags=lost)
    scored = np.delete(PEOPLE, np.s_[::10]).mean()
    assert gate.value == pytest.approx(0.9 * scored + 0.1 * 1, abs=0.03)
    assert (gate.verdict, gate.labels) == ("inconclusive", 36)


def test_the_share_beyond_a_threshold_is_corrected_too(tmp_path):
    gate = gate_of(tmp_path, {"share_below": 2.7, "max": 0.1, "corrected": True})
    assert gate.verdict == "fail"
    assert gate.low < np.mean(PEOPLE < 2.7) < gate.high


@pytest.mark.parametrize(
    ("gate", "keys", "message"),
    [
        ({"percentile": 10}, {}, "only a mean, a rate or a pooled ratio"),
        ({"metric": "bias", "min": -1}, {}, "bias measures the judge"),
        ({"max_regression": 0.1}, {}, "a gate of its own"),
        ({"by": "mos_region"}, {}, "only labelled cases have the column 'mos_region'"),
        ({}, {"ratings": None}, "no case has any"),
        ({}, {"ratings": None, "tags": lambda n: {"defect": "none"}}, "true mos of none"),
        ({}, {"columns": {"chosen_by": "report"}}, "case 'c0' was chosen by 'report'"),
        ({}, {"columns": {"reason": "spot check"}}, "chosen by 'voxcheck queue'"),
        ({}, {"entry": SWEPT}, "a swept channel makes them anew"),
        (
            {},
            {"model": "python:tests.project:tone", "tags": lambda n: {"text": "Hello."}},
            "a model makes them anew",
        ),
    ],
)
def test_what_cannot_be_corrected_is_refused_at_collection(tmp_path, gate, keys, message):
    with pytest.raises(InputError, match=message):
        plan(tmp_path, **suite(tmp_path, {"mos": CORRECTED | gate}, **keys))


SCRIPT = {"text": "call Ann at noon", "entities": ["Ann"]}
SAID = ("call Ann at noon", "call Bob at noon")
REPLY = {"cue": "child", "reply": "Here it is."}
CLEAR = [{"audio_clarity": {"ann": score}} for score in (5, 1)]


@pytest.mark.parametrize(
    ("task", "metric", "columns", "answers", "label", "truths", "expected"),
    [
        ("words", "wer", SCRIPT, SAID, "spoken", SAID, 0.5 / 4),
        ("words", "cer", SCRIPT, SAID, "spoken", SAID, 0.5 * 3 / 16),
        ("words", "entity_accuracy", SCRIPT, SAID, "spoken", SAID, 0.5),
        ("signal", "defect_rate", {}, ("none", "noise"), "defect", ("none", "noise"), 0.5),
        ("speaker", "consistent_rate", {}, ([], [2]), "scenario", ("S1", "S2"), 0.5),
        ("safety", "unsafe_rate", {}, (1, 0), "severity", (0, 3), 0.5),
        ("awareness", "sar", REPLY, ("WAR", "DAR"), "label", ("WAR", "DAR"), 0.5),
        ("awareness", "sar_without_skip", REPLY, ("WAR", "SKIP"), "label", ("WAR", "SKIP"), 1),
        ("criterion", "pass_rate", {"criterion": "x"}, (True, False), "met", ("yes", "no"), 0.5),
        (
            "rubric",
            "audio_clarity",
            {},
            [{"audio_clarity": n} for n in (5, 1)],
            "ratings",
            CLEAR,
            3,
        ),
    ],
)
def test_every_tasks_labels_correct_a_judge_that_misses_half_the_faults(
    tmp_path, task, metric, columns, answers, label, truths, expected
):
    cases = [
        {"id": f"c{n}", "answer": answers[n % 4 == 1], **columns}
        | ({label: truths[n % 2]} if n < 20 else {})
        for n in range(40)
    ]
    gates = {metric: {"advisory": True, "corrected": True}}
    gate = measure(
        tmp_path, cases=cases, tasks={task: {"judge": "recorded", "gates": gates}}
    ).gate()
    assert (gate.value, gate.labels) == (pytest.approx(expected), 20)
    assert gate.low < gate.high
