import math

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.multitest import multipletests

from twinchart.stats.agreement import kappa_terms, phi_matrix, quadratic_kappa
from twinchart.stats.intervals import bootstrap, exact_ratio, gaffke
from twinchart.stats.power import p_under
from twinchart.stats.ranks import rank_intervals, spearman
from twinchart.stats.testing import holm, size_to_clear, size_with_no_events


def limits(scores, span=(0, 1), seed=0):
    scores = np.asarray(scores, dtype=float)
    interval = gaffke(scores, scores, span, seed)
    return interval.low.value, interval.high.value


@pytest.mark.parametrize(
    ("events", "size"), [(0, 1), (1, 1), (0, 72), (1, 50), (72, 600), (599, 600), (9, 9)]
)
def test_on_zeros_and_ones_gaffke_is_clopper_pearson(events, size):
    exact = stats.binomtest(events, size).proportion_ci(method="exact")
    assert limits([1] * events + [0] * (size - events)) == pytest.approx((exact.low, exact.high), abs=1e-9)


def test_p_values_are_twice_the_binomial_tail():
    scores = np.array([1.0] * 40 + [0.0] * 560)
    interval = gaffke(scores, scores, (0, 1), 0)
    assert interval.low.p_value(0.05) == pytest.approx(2 * stats.binom.sf(39, 600, 0.05))
    assert interval.high.p_value(0.09) == pytest.approx(2 * stats.binom.cdf(40, 600, 0.09))


def test_pooled_gamma_draws_agree_with_a_dirichlet_weight_per_score():
    scores = np.random.default_rng(1).choice([-1, -0.5, 0, 1 / 3, 1], 150, p=[0.05, 0.05, 0.7, 0.1, 0.1])
    weights = stats.dirichlet.rvs(np.ones(151), size=50_000, random_state=2)
    low = np.quantile(weights @ np.append(scores, -1), 0.025)
    high = np.quantile(weights @ np.append(scores, 1), 0.975)
    assert limits(scores, (-1, 1)) == pytest.approx((low, high), abs=0.003)


def test_the_order_of_scores_does_not_matter():
    scores = np.random.default_rng(1).choice([0, 0.5, 1], 80)
    assert limits(scores) == limits(scores[::-1])


def test_bootstrap_agrees_with_scipy():
    rows = np.random.default_rng(3).poisson((2, 3), (400, 2)).astype(float)
    ours = bootstrap(rows, lambda sums: sums[:, 0] / sums[:, 1], seed=0)
    theirs = stats.bootstrap(
        rows.T, lambda a, b, axis: a.sum(axis) / b.sum(axis), paired=True, method="percentile", rng=0
    ).confidence_interval
    assert (ours.low.value, ours.high.value) == pytest.approx(theirs, abs=0.005)
    assert ours.high.p_value(2) < 1e-6
    assert bootstrap(rows[:5], lambda sums: sums[:, 0], seed=0) is None


def test_exact_ratio_is_the_binomial_interval_as_odds():
    split = stats.binomtest(30, 42).proportion_ci(method="exact")
    assert exact_ratio(30, 12) == pytest.approx([share / (1 - share) for share in split])
    assert exact_ratio(0, 5)[0] == 0
    assert exact_ratio(5, 0)[1] == math.inf


def test_kappa_agrees_with_scikit_learn_where_a_level_is_unused():
    random = np.random.default_rng(4)
    first = random.choice([0, 1, 3, 4], 300)
    second = np.where(random.random(300) < 0.6, first, random.choice([0, 1, 4], 300))
    expected = cohen_kappa_score(first, second, labels=range(5), weights="quadratic")
    assert quadratic_kappa(kappa_terms(first * 1.0, second * 1.0).sum(axis=0)) == pytest.approx(expected)


def test_holm_agrees_with_statsmodels():
    random = np.random.default_rng(5)
    for _ in range(20):
        p_values = random.random(6) ** 6
        assert holm(p_values) == list(multipletests(p_values, method="holm")[0])


def test_phi_is_pearsons_correlation_over_the_rows_that_have_both():
    indicators = (np.random.default_rng(6).random((200, 3)) < 0.3) * 1.0
    indicators[:40, 1], indicators[:, 2] = np.nan, 0
    phi = phi_matrix(indicators)
    assert phi[0, 1] == phi[1, 0] == pytest.approx(stats.pearsonr(*indicators[40:, :2].T).statistic)
    assert np.isnan(phi[0, 2])


def test_spearman_and_its_exact_p_agree_with_scipy():
    first, second = np.array([1.0, 2, 3, 4, 5, 6]), np.array([2.0, 1, 4, 4, 9, 5])
    exact = stats.permutation_test(
        (first,), lambda one: stats.spearmanr(one, second).statistic, permutation_type="pairings"
    )
    assert spearman(first, second, 0) == pytest.approx((exact.statistic, exact.pvalue))


def test_ranks_part_models_that_differ_and_seldom_those_that_do_not():
    random = np.random.default_rng(7)
    scores = (random.random((600, 3)) < (0.4, 0.1, 0.1)) * 1.0
    assert rank_intervals(scores, scores, 0) == [(3, 3), (1, 2), (1, 2)]
    unknown = np.where([False, True, True], 1.0, scores)
    assert rank_intervals(scores, unknown, 0) == [(1, 3)] * 3
    equals = ((random.random((150, 5)) < 0.15) * 1.0 for _ in range(100))
    assert sum(set(rank_intervals(scores, scores, 0)) != {(1, 5)} for scores in equals) <= 9


@pytest.mark.parametrize(("margin", "size"), [(0.05, 72), (0.02, 183)])
def test_the_fewest_patients_that_can_pass(margin, size):
    assert size_with_no_events(margin) == size
    assert limits([0] * size)[1] < margin <= limits([0] * (size - 1))[1]


@pytest.mark.parametrize("rate", [0.005, 0.02, 0.035])
def test_the_advised_size_usually_reaches_a_pass(rate):
    size = size_to_clear(0.05 - rate, math.sqrt(rate * (1 - rate)), 1 - rate)
    most_events = max(k for k in range(size // 20 + 1) if stats.beta.ppf(0.975, k + 1, size - k) < 0.05)
    assert 0.75 < stats.binom.cdf(most_events, size, rate) < 0.97


def test_the_quick_tail_is_gaffkes():
    scores = np.array([-1, -0.5, 0, 0.25, 1])
    for counts in ([0, 0, 183, 0, 0], [3, 9, 200, 4, 1], [0, 1, 30, 1, 0], [400, 90, 9000, 50, 380]):
        sample = np.repeat(scores, counts)
        limit = gaffke(sample, sample, (-1, 1), seed=0).high.value
        assert p_under(np.array([counts], dtype=float), scores, 1, limit) == pytest.approx(0.05, abs=0.005)
