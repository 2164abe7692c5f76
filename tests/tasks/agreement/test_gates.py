"""A judge held against people and planted defects, in suites."""

from itertools import combinations

import krippendorff
import numpy as np
import pytest
from scipy.stats import spearmanr

from tests.engine.harness import measure, plan
from tests.project import RATE, tone
from tests.tasks.rubric.studies import CLARITY, long_rows, rated, simulate, write_table
from voxcheck import Case, Clip, Turn
from voxcheck.core.errors import InputError
from voxcheck.tasks.rubric.task import Rubric

SHOWN = {"advisory": True}
TRUTH, PEOPLE = simulate()
GOOD = np.rint(TRUTH)


def test_the_figures_are_those_of_the_reference_libraries(tmp_path):
    judge = np.clip(GOOD + np.random.default_rng(1).integers(-2, 2, len(GOOD)), 1, 5)
    with_people = np.mean([spearmanr(judge, rater).statistic for rater in PEOPLE.T])
    among = np.mean([spearmanr(*pair).statistic for pair in combinations(PEOPLE.T, 2)])
    expected = {
        "within_1": np.mean(abs(judge - PEOPLE.mean(axis=1)) <= 1 + 1e-9),
        "bias": judge.mean() - PEOPLE.mean(),
        "rho_judge_human": with_people,
        "rho_human_human": among,
        "rho_gap": among - with_people,
        "abs_rho_gap": abs(among - with_people),
        "rho_judge_mean": spearmanr(judge, PEOPLE.sum(axis=1)).statistic,
        "alpha": krippendorff.alpha(PEOPLE.T, level_of_measurement="ordinal"),
        "people_within_1": np.mean(np.ptp(PEOPLE, axis=1) <= 1),
        "rater_spread": np.ptp(PEOPLE.mean(axis=0)),
        "people_mean": PEOPLE.mean(),
    }
    run = rated(tmp_path, judge, PEOPLE, dict.fromkeys(expected, SHOWN))
    assert {gate.gate: gate.value for gate in run.gates} == pytest.approx(expected)
    assert all(gate.low < gate.value < gate.high for gate in run.gates)
    assert all(gate.slice == {"dimension": CLARITY} for gate in run.gates)


def test_the_judge_is_measured_on_rated_cases_and_the_model_on_all(tmp_path):
    people = PEOPLE[:20].copy()
    people[::2, 0] = people[::5, 2] = np.nan
    gates = {"within_1": {"min": 0.6}, CLARITY: {"min": 2}, "speech_clarity": SHOWN}
    run = rated(tmp_path, GOOD, people, gates, qualified_by="ratings")
    assert (run.gate("within_1").n, run.gate(CLARITY).n) == (20, 60)
    assert (run.gate(CLARITY).value, run.gate(CLARITY).verdict) == (GOOD.mean(), "pass")
    assert (run.gate(CLARITY).qualified, run.gate("speech_clarity").qualified) == (True, False)


def test_an_unrated_case_is_no_miss_where_only_the_judge_is_gated(tmp_path):
    run = rated(tmp_path, [*GOOD, 1], PEOPLE, {"within_1": {"min": 0.6}})
    assert run.case("c60").outcome == "hit"


def test_a_judge_is_qualified_dimension_by_dimension(tmp_path):
    def case(n, people):
        ratings = {name: {"a": people - 1, "b": people} for name in (CLARITY, "speech_clarity")}
        return {
            "id": n,
            "answer": {CLARITY: people, "speech_clarity": 8 - people},
            "ratings": ratings,
        }

    cases = [case(n, 5 - 2 * (n % 2)) for n in range(20)]
    gates = {"within_1": {"min": 0.6}, CLARITY: {"min": 2}, "speech_clarity": {"min": 2}}
    task = {"judge": "recorded", "qualified_by": "ratings", "gates": gates}
    run = measure(tmp_path, cases=cases, tasks={"rubric": task})
    assert run.gate(CLARITY).verdict == "pass"
    assert run.gate("speech_clarity").verdict == "inconclusive"
    assert run.case("0").cause == "speech_clarity is 3, but people gave 4.5"


def test_what_people_do_alone_cannot_qualify_a_judge(tmp_path):
    gates = {"alpha": {"min": 0}, CLARITY: {"min": 2}}
    with pytest.raises(InputError, match="any judge would pass"):
        rated(tmp_path, GOOD, PEOPLE, gates, qualified_by="ratings")


def test_an_unreadable_answer_is_a_miss_and_leaves_no_denominator(tmp_path):
    gates = {"within_1": {"min": 0.6}, "bias": {"max": 1}}
    run = rated(tmp_path, [9, *GOOD[1:]], GOOD[:, None], gates)
    assert run.gate("within_1").value == pytest.approx(59 / 60)
    assert run.gate("bias").verdict == "inconclusive"


def test_a_constant_judge_has_no_correlation_and_cannot_beat_the_naive_ones(tmp_path):
    gates = {
        "within_1": {"min": 0.6},
        "demanding": {"metric": "within_1", "beat_naive": True},
        "rho_gap": {"max": 0.07},
    }
    run = rated(tmp_path, [5] * 60, np.maximum(PEOPLE, 4), gates)
    assert run.gate("within_1").verdict == "pass"
    assert run.gate("within_1").naive == {"always_5": 1, "random": 1}
    assert run.gate("demanding").verdict == "fail"
    assert (run.gate("rho_gap").value, run.gate("rho_gap").blocks) == (None, True)


def test_a_random_judge_meets_the_papers_gap_where_people_disagree(tmp_path):
    scores = np.random.default_rng(3).integers(1, 6, (400, 4)).astype(float)
    gates = {"rho_gap": {"max": 0.07}, "demanding": {"metric": "rho_gap", "beat_naive": True}}
    run = rated(tmp_path, scores[:, 0], scores[:, 1:], gates)
    assert (run.gate("rho_gap").verdict, run.gate("rho_gap").advisory) == ("pass", False)
    assert run.gate("demanding").blocks


def test_a_judge_that_listens_beats_the_naive_ones_and_may_beat_people(tmp_path):
    names = ("within_1", "rho_judge_human", "rho_gap")
    run = rated(tmp_path, TRUTH, PEOPLE, {name: {"beat_naive": True} for name in names})
    assert [gate.verdict for gate in run.gates] == ["pass"] * 3
    assert run.gate("rho_gap").value < 0


@pytest.mark.parametrize(
    ("count", "gate", "decides"),
    [
        (60, {"max": 0.07}, False),
        (200, {"max": 0.07}, True),
        (60, {"max": 0.3}, True),
        (60, {"max": 0.07, "confident": True}, True),
    ],
)
def test_a_tight_gap_on_few_cases_is_inconclusive(tmp_path, count, gate, decides):
    truth, people = simulate(count)
    found = rated(tmp_path, truth[::-1], people, {"rho_gap": gate}).gate()
    assert (found.verdict, found.blocks) == ("fail" if decides else "inconclusive", True)
    assert (" more, or only report it" in found.reason) != decides


def test_a_shift_keeps_rank_and_fails_until_an_offset_is_applied(tmp_path):
    people = np.clip(PEOPLE, 3, 5)
    shifted = people.mean(axis=1) - 1.5
    gates = {
        "within_1": {"min": 0.6},
        "bias": {"min": -0.5, "max": 0.5},
        "rho_gap": {"max": 0.15},
        "corrected_within_1": {"min": 0.9},
    }
    verdicts = [gate.verdict for gate in rated(tmp_path, shifted, people, gates).gates]
    assert verdicts == ["fail", "fail", "pass", "pass"]
    run = rated(tmp_path, shifted, people, gates, offsets={CLARITY: 1.5})
    assert run.gate("bias").value == pytest.approx(0, abs=1e-6)
    assert not any(gate.blocks for gate in run.gates)


def test_strata_regions_and_their_difference(tmp_path):
    gates = {
        "by_codec": {"metric": "bias", "by": "codec", **SHOWN},
        "by_region": {"metric": "within_1", "by": f"{CLARITY}_region", **SHOWN},
        "difference": {"where": {"dimension": CLARITY}, **SHOWN},
    }
    people = np.tile([[5.0, 4], [2, 2]], (10, 1))
    run = rated(
        tmp_path,
        [4, 4, 5, 3] * 5,
        people,
        gates,
        tags=lambda index: {"codec": bool(index % 2)},
        contrast={"codec": [True, False]},
    )
    assert run.gate("by_codec", codec="true").value == 1.5
    assert run.gate("by_region", audio_clarity_region="ceiling").value == 1
    assert run.gate("by_region", audio_clarity_region="below").value == 0.5
    assert run.gate("difference").value == -1


def planted(index):
    """Eight clean calls, then a clipped and a noisy copy of each."""
    defect = ("none", "clipping", "noise")[index // 8]
    return {"defect": defect, **({"baseline": f"c{index % 8}"} if index >= 8 else {})}


def test_defect_recall_is_a_drop_from_the_calls_own_baseline(tmp_path):
    judge = [5, 3] * 4 + [5, 3] * 4 + [4, 2.5] * 4
    people = np.repeat([[5.0, 5, 4], [4, 4, 3], [5, 4, 3]], 8, axis=0)
    each = {"by": "defect", "where": {"dimension": CLARITY}}
    gates = {
        "defect_recall": {"min": 0.5, **each},
        "defect_recall_gap": {"min": 0, **each},
        "within_1": {"where": {"natural": True}, **SHOWN},
    }
    run = rated(tmp_path, judge, people, gates, planted)
    clipping, noise = (run.gate("defect_recall", defect=d) for d in ("clipping", "noise"))
    assert (clipping.value, clipping.verdict, noise.value, noise.n) == (0, "fail", 0.5, 8)
    assert "McNemar p 0.0078, people notice more" in clipping.notes[0]
    gap = run.gate("defect_recall_gap", defect="clipping")
    assert (gap.value, gap.high) == pytest.approx((-1, -0.541), abs=1e-3)
    assert run.gate("defect_recall_gap", defect="noise").value == 0.5
    assert run.gate("within_1").n == 8

    _, forest = Rubric.charts({"": run.saved.cases})
    assert forest.title == "Defects noticed in audio_clarity"
    assert [(p.label, p.x, p.marked) for p in forest.series[0].points] == [
        ("clipping", -1, True),
        ("noise", 0.5, True),
    ]


def test_a_missing_baseline_is_refused_and_an_unscored_one_is_no_pass(tmp_path):
    gates = {"defect_recall": {"min": 0.5, "where": {"dimension": CLARITY}}}
    with pytest.raises(InputError, match="'c1' is held against unknown case 'c00'"):
        rated(
            tmp_path,
            [5, 1],
            PEOPLE[:1],
            gates,
            lambda n: {"defect": "x", "baseline": "c00"} if n else {},
        )
    run = rated(tmp_path, [None] + [5] * 7 + [1] * 16, PEOPLE[:1], gates, planted)
    assert (run.gate().verdict, run.gate().unscored) == ("inconclusive", 2)


def test_a_judge_that_is_never_readable_fails(tmp_path):
    each = {"min": 0.5, "beat_naive": True, "where": {"dimension": CLARITY}}
    run = rated(tmp_path, [9] * 24, PEOPLE[:24], {"within_1": each, "defect_recall": each}, planted)
    assert [(gate.value, gate.verdict) for gate in run.gates] == [(0, "fail")] * 2
    assert [gate.naive["random"] for gate in run.gates] == [0, 0]


def test_a_quality_predictor_is_measured_the_same_way(tmp_path):
    write_table(tmp_path / "mos.csv", ["item", "rater", "score"], long_rows(PEOPLE[:30]))
    turns = (Turn(audio=Clip(tone(), RATE)),)
    cases = [Case(f"c{n}", turns, tags={"answer": score}) for n, score in enumerate(TRUTH)]
    gates = {"within_1": {"min": 0.9}, "rho_gap": {"max": 0.2}, "mos": {"min": 2}}
    task = {"judge": "recorded", "ratings": "mos.csv", "qualified_by": "ratings", "gates": gates}
    run = measure(tmp_path, cases=cases, tasks={"quality": task})
    assert run.gate("within_1").n == 30
    assert (run.gate("mos").verdict, run.gate("mos").qualified) == ("pass", True)


@pytest.mark.parametrize(
    ("ratings", "problem"),
    [
        ({CLARITY: {"a": 80}}, "is 80. Put it on the scale of 1 to 5"),
        ({"audio_clarty": {"a": 3}}, "Did you mean 'audio_clarity'"),
        ({"score": {"a": 3}}, "name no dimension"),
        ([4, 5], "Write it as"),
    ],
)
def test_ratings_that_do_not_fit_the_rubric_are_refused(tmp_path, ratings, problem):
    with pytest.raises(InputError, match=problem):
        plan(tmp_path, cases=[{"id": "a", "ratings": ratings}], tasks={"rubric": None})
