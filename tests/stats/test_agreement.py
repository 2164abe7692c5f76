"""The weighted statistics equal the reference libraries' on the cases repeated that many times."""

import warnings
from itertools import combinations

import krippendorff
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import spearmanr
from statsmodels.stats.contingency_tables import mcnemar as reference_mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from voxcheck.stats import agreement
from voxcheck.stats.agreement import (
    Panel,
    chance_between,
    held_out_offsets,
    ordinal_alpha,
    rater_means,
    rho_among,
    rho_with,
    within,
)
from voxcheck.stats.proportions import holm, mcnemar, newcombe, wilson
from voxcheck.stats.ranks import spearman

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@st.composite
def studies(draw):
    """A table with gaps, a judge, and weights: plain ones, then two bootstrap draws."""
    cases, raters = draw(st.integers(1, 25)), draw(st.integers(1, 5))
    top, missing = draw(st.sampled_from([1, 2, 5, 100])), draw(st.sampled_from([0, 0.3, 0.7]))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    table = random.integers(1, top + 1, (cases, raters)) / draw(st.sampled_from([1, 3]))
    gaps = random.random(table.shape) < missing
    gaps[np.arange(cases), random.integers(raters, size=cases)] = False
    table[gaps] = np.nan
    weights = np.vstack([np.ones(cases), random.multinomial(cases, [1 / cases] * cases, 2)])
    return table, random.integers(1, top + 1, cases).astype(float), weights


def repeated(values, weights):
    return np.repeat(values, weights.astype(int), axis=0)


def rho(x, y):
    with warnings.catch_warnings(action="ignore"):
        return spearmanr(x, y).statistic if len(x) > 1 else np.nan


def mean_rho(pairs, weights):
    rhos = [
        rho(repeated(x[both], weights[both]), repeated(y[both], weights[both]))
        for x, y in pairs
        if (both := ~np.isnan(x + y)).sum() >= 3
    ]
    defined = [each for each in rhos if not np.isnan(each)]
    return np.mean(defined) if defined else np.nan


def same(ours, theirs):
    np.testing.assert_allclose(ours, theirs, atol=1e-9)


@seeded
@given(studies())
def test_correlations_equal_scipy(study):
    table, judge, weights = study
    panel = Panel.of(table)
    same(rho_among(panel)(weights), [mean_rho(combinations(table.T, 2), w) for w in weights])
    with_judge = [(judge, rater) for rater in table.T]
    same(rho_with(judge, panel)(weights), [mean_rho(with_judge, w) for w in weights])
    plain = [rho(repeated(judge, w), repeated(panel.means, w)) for w in weights]
    same(spearman(judge, panel.means)(weights), plain)


@seeded
@given(studies())
def test_alpha_equals_krippendorff(study):
    def reference(table):
        try:
            with warnings.catch_warnings(action="ignore"):
                return krippendorff.alpha(table.T, level_of_measurement="ordinal")
        except ValueError:  # one value only, or no case with two ratings
            return np.nan

    table, _, weights = study
    same(ordinal_alpha(Panel.of(table))(weights), [reference(repeated(table, w)) for w in weights])


@seeded
@given(studies())
def test_means_and_chance_equal_plain_loops(study):
    table, judge, weights = study
    panel = Panel.of(table)
    people = np.nanmean(table, axis=1)
    same(panel.means, people)
    blind = [within(repeated(judge, w)[:, None], repeated(people, w)).mean() for w in weights]
    same(chance_between(judge, people - 1, people + 1)(weights), blind)
    with warnings.catch_warnings(action="ignore"):
        means = np.array([np.nanmean(repeated(table, w), axis=0) for w in weights])
    same(rater_means(panel)(weights), means[:, : panel.raters.max() + 1])


def test_many_draws_are_batched_without_changing_any():
    random = np.random.default_rng(0)
    panel = Panel.of(random.integers(100, size=(300, 6)).astype(float))
    weights = random.multinomial(300, [1 / 300] * 300, 200).astype(float)
    for statistic in (rho_among(panel), ordinal_alpha(panel)):
        same(statistic(weights)[::37], [statistic(w[None])[0] for w in weights[::37]])


def test_a_distance_of_exactly_one_is_within_one():
    assert within(np.array([13 / 3, 4.4, 4.41]), np.array([10 / 3, 3.4, 3.4])).tolist() == [1, 1, 0]


def test_an_offset_is_never_fitted_on_its_own_group():
    errors, groups = np.array([-1.0, -1.0, -2.0, 9.0]), np.array([0, 0, 1, 2])
    same(held_out_offsets(errors, groups, np.ones((1, 4))), [[-3.5, -3.5, -7 / 3, 4 / 3]])


@seeded
@given(st.integers(1, 300).flatmap(lambda n: st.tuples(*[st.integers(0, n)] * 2, st.just(n))))
def test_intervals_and_mcnemar_equal_statsmodels(counts):
    one, other, total = counts
    same(wilson(one, total), proportion_confint(one, total, method="wilson"))
    theirs = confint_proportions_2indep(one, total, other, total, method="newcomb")
    same(newcombe(one, other, total), theirs)
    exact = reference_mcnemar([[0, one], [other, 0]], exact=True).pvalue
    assert mcnemar(one, other) == pytest.approx(exact)


@settings(seeded, max_examples=15)  # multipletests collects garbage on every call
@given(st.lists(st.floats(0, 1) | st.sampled_from([0.01, 0.05]), min_size=1, max_size=20))
def test_holm_equals_statsmodels(p_values):
    same(holm(p_values), multipletests(p_values, method="holm")[1])


def test_many_raters_keep_the_exact_value_and_nearly_the_exact_interval(monkeypatch):
    random = np.random.default_rng(3)
    truth = random.uniform(1, 5, (80, 1))
    panel = agreement.Panel.of(np.clip(np.rint(truth + random.normal(0, 1, (80, 40))), 1, 5))
    weights = random.multinomial(80, np.full(80, 1 / 80), 200).astype(float)
    sampled = agreement.rho_among(panel)
    monkeypatch.setattr(agreement, "_SAMPLED_PAIRS", 10**6)
    exact = agreement.rho_among(panel)
    assert sampled(np.ones((1, 80))) == exact(np.ones((1, 80)))
    assert 1e-9 < abs(sampled(weights).std() / exact(weights).std() - 1) < 0.05
