import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from benchmarks.coverage import SIZES, difference_coverage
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


def test_single_items_give_mcnemars_exact_test():
    found = tally([(0, 1)] * 12 + [(1, 0)] * 3 + [(1, 1)] * 35)
    assert (found.value, found.p) == pytest.approx((9 / 50, binomtest(3, 15).pvalue))
    assert (found.low, found.high) == pytest.approx((0.01, 0.34), abs=0.02)


@st.composite
def any_cluster(draw):
    n_a = draw(st.integers(1, 12))
    n_b = draw(st.just(n_a) | st.integers(1, 12))
    cluster = draw(st.integers(0, n_a)), draw(st.integers(0, n_b)), n_a, n_b
    return [cluster] * draw(st.integers(1, 15))


@given(st.lists(any_cluster(), min_size=1, max_size=5))
def test_the_interval_leaves_out_zero_exactly_when_the_test_rejects(sorts):
    found = tally(cluster for sort in sorts for cluster in sort)
    assert -1 <= found.low <= found.value <= found.high <= 1
    assert (found.low <= 0 <= found.high) == (found.p >= 0.05)


def test_many_small_rises_and_a_few_large_falls_are_no_evidence():
    found = tally([(0, 1, 10)] * 30 + [(10, 0, 10)] * 4)
    assert found.low < found.value < 0 < found.high and found.p > 0.5


@pytest.mark.parametrize("clusters", [2, 5, 10])
@pytest.mark.parametrize("sizes", SIZES)
def test_few_clusters_of_any_size_cover_the_truth(clusters, sizes):
    assert difference_coverage(clusters, sizes, (0.1, 0.3), (1, True), 0.3, trials=200) >= 0.94


def test_a_clear_change_is_found_in_ten_clusters():
    found = tally([(1, 4, 8), (0, 3, 8), (2, 5, 8), (1, 3, 8), (1, 5, 8)] * 2)
    assert found.p < 0.01 and found.low > 0.1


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
