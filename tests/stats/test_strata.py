import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.coverage import RUNS, run_coverage
from lastro.stats.agreement import cohen_kappa
from lastro.stats.rates import wilson
from lastro.stats.strata import Estimate, Stratum, flag_kappa, total


@st.composite
def strata(draw):
    count, others, undecided, unseen = (draw(st.integers(0, most)) for most in (9, 9, 2, 200))
    return Stratum(count + others + undecided + unseen + 1, count + others, count, undecided)


@pytest.mark.parametrize("name", ["typical", "ten labels a stratum", "rare misses"])
def test_the_corrected_rate_covers_the_truth(name):
    corrected, recall, kappa = run_coverage(RUNS[name], trials=1500, kappa_trials=40)
    assert 0.935 <= corrected <= 0.99
    assert 0.935 <= recall <= 0.995
    assert kappa >= 0.85


def test_one_stratum_has_wilsons_interval():
    found = total([Stratum(1000, 40, 12)], finite=False)
    assert found == pytest.approx([300, *(1000 * limit for limit in wilson(0.3, 40))])


def test_a_stratum_whose_sample_shows_no_error_may_still_hold_some():
    value, low, high = total([Stratum(20, 20, 18), Stratum(1000, 30, 0)], finite=True)
    assert (value, low) == (18, 18)
    assert 100 < high - 18 < 120


def test_an_unlabelled_stratum_may_hold_anything():
    assert total([Stratum(20, 20, 5), Stratum(70, 0, 0)], finite=True) == (5, 5, 75)


def test_undecided_items_are_not_counted_and_may_go_either_way():
    assert total([Stratum(10, 8, 4, undecided=2)], finite=True) == (4, 4, 6)
    assert total([Stratum(1000, 1, 1, undecided=99)], finite=True).value == 10


@given(st.lists(strata(), min_size=1, max_size=5), st.booleans())
def test_a_total_lies_within_its_interval_and_the_run(drawn, finite):
    value, low, high = total(drawn, finite=finite)
    assert 0 <= low <= value <= high <= sum(stratum.size for stratum in drawn) + 1e-9


def test_a_flags_kappa_is_cohens_and_its_interval_follows_the_seed():
    totals = Estimate(80, 70, 88), 100, Estimate(45, 20, 90), 900
    table = {("f", "f"): 80, ("f", "p"): 20, ("p", "f"): 45, ("p", "p"): 855}
    found = flag_kappa(*totals, seed=1)
    assert found.value == pytest.approx(cohen_kappa(table).value)
    assert found == flag_kappa(*totals, seed=1) != flag_kappa(*totals, seed=2)
