import random
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.coverage import PANELS, panel_coverage
from lastro.stats.agreement import cohen_kappa, krippendorff_alpha

items = st.lists(st.text("abcd", min_size=1, max_size=5), max_size=25)


def table(rows):
    return {(str(a), str(b)): n for a, row in enumerate(rows) for b, n in enumerate(row)}


def test_alpha_of_krippendorffs_nominal_example_with_missing_data():
    """Krippendorff (2011), Computing Krippendorff's Alpha-Reliability: 4 observers, 12 units."""
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    alpha = krippendorff_alpha(
        "".join(unit).replace(".", "") for unit in zip(*observers, strict=True)
    )
    assert (round(alpha.value, 3), alpha.n) == (0.743, 11)


def test_kappa_and_its_standard_error_in_the_sas_agreement_study():
    """SAS/STAT User's Guide, The FREQ Procedure: two dermatologists rate 88 patients."""
    kappa = cohen_kappa(table([[10, 4, 1, 0], [5, 10, 12, 2], [2, 4, 12, 5], [0, 2, 6, 13]]))
    assert (round(kappa.value, 4), round(kappa.standard_error, 4), kappa.n) == (0.3449, 0.0724, 88)
    # The published limits are Wald's, which ours approach as the sample grows.
    assert (kappa.low, kappa.high) == pytest.approx((0.2030, 0.4868), abs=0.005)


@given(items)
def test_alpha_is_what_its_definition_gives(units):
    paired = [unit for unit in units if len(unit) > 1]
    pooled = "".join(paired)
    alpha = krippendorff_alpha(units)
    if len(set(pooled)) < 2:
        assert (alpha.value, alpha.low, alpha.high) == (None, None, None)
        assert alpha.reason == ("one_label" if paired else "no_shared_item")
        return
    observed = sum((a != b) / (len(unit) - 1) for unit in paired for a, b in permutations(unit, 2))
    expected = sum(a != b for a, b in permutations(pooled, 2)) / (len(pooled) - 1)
    assert alpha.value == pytest.approx(1 - observed / expected)
    assert -1 <= alpha.low <= alpha.value <= alpha.high <= 1
    assert alpha.low < alpha.high


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), min_size=1))
def test_kappa_does_not_mind_which_reviewer_is_first(pairs):
    one, other = cohen_kappa(Counter(pairs)), cohen_kappa(Counter(p[::-1] for p in pairs))
    assert (one.value, one.low, one.high) == pytest.approx((other.value, other.low, other.high))


def test_alphas_standard_error_is_near_the_bootstraps():
    stats = pytest.importorskip("scipy.stats")
    rng = random.Random(0)
    units = [rng.choice(["aaa", "aa", "bb", "bbbb", "cc", "aab", "bc"]) for _ in range(200)]
    found = stats.bootstrap(
        [range(200)],
        lambda drawn: krippendorff_alpha(units[int(at)] for at in drawn).value,
        n_resamples=300,
        method="percentile",
        random_state=0,
    )
    assert krippendorff_alpha(units).standard_error == pytest.approx(found.standard_error, rel=0.12)


def test_perfect_agreement_is_less_sure_with_fewer_items():
    few, many = (krippendorff_alpha(["aa", "bb"] * n) for n in (3, 300))
    assert few.value == many.value == few.high == 1
    assert few.low < 0.2 < 0.98 < many.low < 1


def test_a_reviewer_who_never_varies_has_kappa_zero_and_a_wide_interval():
    kappa = cohen_kappa(table([[27, 3]]))
    assert kappa.value == pytest.approx(0)
    assert kappa.low < 0 < 0.4 < kappa.high


@pytest.mark.parametrize("name", ["10 items", "30 items, a rare label", "15 items, 5 reviewers"])
def test_the_intervals_cover_the_truth(name):
    assert all(0.92 <= covered <= 0.99 for covered in panel_coverage(PANELS[name], trials=600))
