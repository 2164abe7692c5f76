"""Prediction-powered estimates, and the test of how their labels were chosen."""

import numpy as np
import pytest
from scipy.stats import binomtest

from voxcheck.stats.correction import PartlyLabelled
from voxcheck.stats.selection import is_selective


def sample(judge, people, outcomes="mean", ends=(1, 5), size=1):
    """The first cases are the labelled ones. Each case is given `size` times, as a group."""
    judged = np.column_stack([judge, np.ones(len(judge))])
    true = np.full_like(judged, np.nan)
    true[: len(people)] = np.column_stack([people, np.ones(len(people))])
    judged, true, groups = (a.repeat(size, axis=0) for a in (judged, true, np.arange(len(judge))))
    return PartlyLabelled(judged, true, groups, outcomes, ends)


def scores(seed=0):
    rng = np.random.default_rng(seed)
    people = rng.normal(3, 0.5, 2000)
    return people + rng.normal(0.5, 0.3, 2000), people


def test_with_many_labels_it_agrees_with_ppi_python():
    judge, people = scores()
    # ppi_mean_ci(people[:400], judge[:400], judge[400:], alpha=0.05), in ppi-python 0.2.3
    expected = (2.95567, 3.01871)
    assert sample(judge, people[:400]).estimate()[1:] == pytest.approx(expected, abs=0.002)


def test_a_useless_judge_gives_what_the_labels_give_alone():
    own = sample(scores(1)[0], scores()[1][:100])
    assert own.estimate() == pytest.approx(own.estimate(use_judge=False), abs=0.01)


def test_copies_within_a_group_add_no_certainty():
    judge, people = scores()
    copied = sample(judge, people[:50], size=5).estimate()
    assert copied == pytest.approx(sample(judge, people[:50]).estimate(), abs=0.01)


@pytest.mark.parametrize("bad", [0, 1, 5])
def test_a_rate_from_labels_alone_has_about_the_exact_upper_bound(bad):
    high = sample(np.zeros(500), np.arange(100) < bad, "rate", (0, 1)).estimate()[2]
    assert high == pytest.approx(binomtest(bad, 100).proportion_ci().high, rel=0.07)


@pytest.mark.parametrize(
    ("outcomes", "ends"), [("rate", (0, 1)), ("count", (0, np.inf)), ("mean", (0, 4))]
)
def test_labels_that_all_agree_with_the_judge_leave_room_for_those_unseen(outcomes, ends):
    judge = np.arange(100_000) % 2
    value, low, high = sample(judge, judge[:40], outcomes, ends).estimate()
    assert value == pytest.approx(0.5)
    assert min(value - low, high - value) > 3 / 40


def test_labels_that_hold_no_flagged_case_do_not_overrule_the_flags():
    value, *_ = sample(np.arange(100) >= 80, np.zeros(10), "rate", (0, 1)).estimate()
    assert value == pytest.approx(0.2)


@pytest.mark.parametrize("labels", [10, 100])
def test_a_rare_fault_that_the_judge_half_misses_is_covered(labels):
    rng, covered = np.random.default_rng(0), 0
    for _ in range(200):
        bad = rng.random(300) < 0.05
        judge = bad & (rng.random(300) < 0.5)
        _, low, high = sample(judge, bad[:labels], "rate", (0, 1)).estimate()
        covered += low <= 0.05 <= high
    assert covered >= 0.93 * 200


EACH = np.arange(200)


@pytest.mark.parametrize(
    ("values", "chosen", "groups"),
    [
        (EACH, EACH < 10, EACH),
        (EACH, (EACH < 10) | (EACH >= 190), EACH),
        (EACH < 8, (EACH < 8) | (EACH % 10 == 0), EACH),
        (EACH, EACH < 50, EACH // 5),
        (EACH % 10, EACH % 10 == 0, EACH // 10),
    ],
    ids=["lowest", "both ends", "flagged and a tenth", "worst groups", "worst of each group"],
)
def test_labels_that_follow_the_scores_are_told_from_random_ones(values, chosen, groups):
    assert is_selective(values.astype(float), chosen, groups)


def test_random_cases_and_random_groups_are_accepted():
    rng, groups = np.random.default_rng(0), EACH // 10
    values = rng.normal(size=20)[groups] + rng.normal(0, 0.1, 200)
    for _ in range(20):
        assert not is_selective(values, rng.permutation(200) < 20, groups)
        assert not is_selective(values, (rng.permutation(20) < 10)[groups], groups)
