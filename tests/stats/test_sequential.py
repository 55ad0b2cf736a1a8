"""The sequential tests, against their formulas written out plainly."""

import math

import numpy as np
import pytest
from scipy.optimize import brentq

from twinchart.stats.sequential import SequentialTest, size_to_pass, unrejected

FAIL_STAKES, PASS_STAKES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4), (0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.95)


def e_fail(scores, t):
    return sum(math.prod(1 - c + c * x / t for x in scores) for c in FAIL_STAKES) / 7


def e_pass(scores, t):
    return sum(math.prod(1 - c + c * (1 - x) / (1 - t) for x in scores) for c in PASS_STAKES) / 7


def known(scores, span=(0.0, 1.0), tests=1):
    return SequentialTest(np.array(scores, float), np.array(scores, float), span, tests)


def draws(rate, size, seed=0):
    return (np.random.default_rng(seed).binomial(2, rate, size) / 2).tolist()


@pytest.mark.parametrize("rate", [0.005, 0.11])
def test_thresholds_are_those_of_the_formulas(rate):
    scores, looks = draws(rate, 300), range(1, 301)
    test = known(scores, tests=3)
    assert test.fails(0.05).tolist() == [n >= 100 and e_fail(scores[:n], 0.05) >= 120 for n in looks]
    assert test.passes(0.05).tolist() == [e_pass(scores[:n], 0.05) >= 40 for n in looks]
    assert test.fails(0.05).any() != test.passes(0.05).any()


def test_the_interval_ends_where_an_e_has_just_reached_its_threshold():
    scores = draws(0.2, 130)
    low = brentq(lambda t: max(e_fail(scores[:n], t) for n in range(100, 131)) - 80, 0.02, 0.5)
    high = brentq(lambda t: max(e_pass(scores[:n], t) for n in range(1, 131)) - 40, 0.1, 0.9)
    assert unrejected(known(scores, tests=2), -math.inf, 0.05) == pytest.approx((low, high))
    above = unrejected(known([1 - x for x in scores], tests=2), 0.95, math.inf)
    assert above == pytest.approx((1 - high, 1 - low))


def test_an_absent_score_moves_nothing_and_an_unknown_one_only_widens():
    scores = np.array(draws(0.2, 100))
    low, high = known(scores).limits()
    assert known([*scores, *[np.nan] * 30]).limits() == (low, high)
    unknown = np.arange(100) % 10 == 0
    wider = SequentialTest(np.where(unknown, 0, scores), np.where(unknown, 1, scores), (0.0, 1.0)).limits()
    assert wider[0] < low < high < wider[1]


@pytest.mark.parametrize(("up", "down"), [(0, 0), (0.005, 0.005), (0.06, 0.01), (0.01, 0.06), (0.3, 0.1)])
def test_a_two_sided_interval_agrees_with_both_tests_at_every_margin(up, down):
    scores = np.random.default_rng(1).choice([1, -1, 0], 1_500, p=[up, down, 1 - up - down])
    test = known(scores, (-1.0, 1.0), tests=6)
    for margin in (0.005, 0.02, 0.1):
        low, high = unrejected(test, -margin, margin)
        sides = (test, test.mirrored())
        assert low <= up - down <= high
        assert (low > margin or high < -margin) == any(side.fails(margin).any() for side in sides)
        assert (-margin < low and high < margin) == all(side.passes(margin).any() for side in sides)


@pytest.mark.parametrize("gap", [0.01, 0.05, 0.5])
def test_the_fewest_scores_that_pass(gap):
    size = size_to_pass(gap)
    assert e_pass([0] * (size - 1), gap) < 40 <= e_pass([0] * size, gap)
