import random

import pytest

from benchmarks.coverage import SIZES, rate_coverage
from lastro.stats.rates import Rate, Tallies, Tally


def rate(*clusters):
    tally = Tally()
    for count, n in clusters:
        tally.add(count, n)
    return tally.rate()


def test_nothing_measured_is_null():
    assert rate((0, 0)) == Rate(None, 0, 0, None, None)


def test_independent_items_get_wilsons_interval():
    found = rate(*[(1, 1)] * 81, *[(0, 1)] * 182)
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_interval_covers_the_truth_when_claims_fail_together():
    chance, covered = random.Random(7), 0
    for _ in range(400):
        risks = [chance.betavariate(0.6, 1.4) for _ in range(40)]
        found = rate(*((sum(chance.random() < risk for _ in range(8)), 8) for risk in risks))
        covered += found.low <= 0.3 <= found.high
    assert 0.92 <= covered / 400 <= 0.98


@pytest.mark.parametrize("clusters", [2, 3, 5, 10])
@pytest.mark.parametrize("sizes", SIZES)
def test_few_clusters_of_any_size_cover_the_truth(clusters, sizes):
    assert 0.93 <= rate_coverage(clusters, sizes, 0.3, 0.3, trials=600) < 1


def test_many_rates_at_once_equal_each_alone():
    chance = random.Random(0)
    clusters = [chance.choices("abc", [9, 3, 1], k=chance.randint(0, 5)) for _ in range(50)]
    tallies = Tallies()
    for cluster in clusters:
        tallies.add(cluster, len(cluster))
    for name in "abcd":
        assert tallies.rate(name) == rate(*((own.count(name), len(own)) for own in clusters))
