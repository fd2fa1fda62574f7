import random
from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from lastro.stats.paired import PairedTally, holm, mcnemar


def tally(clusters):
    paired = PairedTally()
    for cluster in clusters:
        paired.add(*cluster)
    return paired.difference()


@given(st.integers(0, 3000), st.integers(1, 3000))
def test_mcnemar_is_the_exact_binomial_test(rose, fell):
    assert mcnemar(rose, fell) == pytest.approx(
        binomtest(rose, rose + fell).pvalue, rel=1e-9, abs=1e-300
    )


def test_holm_keeps_the_order_and_never_falls():
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def test_single_items_give_bonett_and_prices_interval():
    found = tally([(0, 1)] * 12 + [(1, 0)] * 3 + [(1, 1)] * 35)
    up, down = 13 / 52, 4 / 52
    margin = 1.959964 * sqrt((up + down - (up - down) ** 2) / 52)
    assert (found.value, found.low, found.high) == pytest.approx(
        (9 / 50, up - down - margin, up - down + margin)
    )


def test_copies_of_an_item_add_no_evidence():
    single = [(0, 1, 1)] * 8 + [(1, 0, 1)] * 2 + [(0, 0, 1)] * 10
    once, copied = tally(single), tally((a * 10, b * 10, 10) for a, b, _ in single)
    assert (copied.low, copied.high, copied.p) == pytest.approx((once.low, once.high, once.p))


def test_the_interval_covers_the_truth_when_items_move_together():
    rng, covered = random.Random(0), 0
    for _ in range(600):
        clusters = []
        for _ in range(30):
            n, risk, bad_day = rng.randint(1, 8), rng.random() * 0.4, rng.random() < 0.25
            in_a = sum(rng.random() < risk for _ in range(n))
            in_b = sum(rng.random() < risk + 0.4 * bad_day for _ in range(n))
            clusters.append((in_a, in_b, n))
        found = tally(clusters)
        covered += found.low <= 0.1 <= found.high
    assert covered / 600 >= 0.94


def test_no_pairs_give_nulls():
    found = tally([])
    assert (found.value, found.low, found.p) == (None, None, None)
