from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro import extract_facts
from lastro.facts.compare import compare, may_agree


def compared(claimed, evidence):
    return " ".join(filter(None, compare(extract_facts(claimed)[0], extract_facts(evidence)[0])))


@pytest.mark.parametrize(
    ("claimed", "evidence", "expected"),
    [
        ("$3.4 billion", "$3.4 billion", "identical"),
        ("USD 3,400M", "$3.4 billion", "other_form"),
        ("0.75 percentage points", "75 bps", "other_form"),
        ("24 months", "two years", "other_form"),
        ("$3.4 billion", "$3.42 billion", "compatible rounded"),
        ("about 780", "777", "compatible rounded"),
        ("780", "777", "different value"),
        ("about 1.6", "1.52", "different value"),
        ("1.50", "1.52", "different value"),
        ("$3.42 billion", "$3.4 billion", "different precision"),
        ("2 years", "18 months", "different value"),
        ("more than 40%", "42.6%", "compatible within_bound"),
        ("more than $1 million", "$2 billion", "different value"),
        ("less than $1.5 billion", "$1.52 billion", "different bound"),
        ("up to $57 million", "up to $50 million", "different value"),
        ("more than 200", "more than 225", "compatible within_bound"),
        ("nearly $60", "$60.30", "different bound"),
        ("nearly $60", "$63.61", "different value"),
        ("$50 annually", "$50 per ton", "other_form"),
        ("the 1980s", "1984", "compatible less_specific"),
        ("1984", "the 1980s", "different precision"),
        ("about 10.0", "13", "different value"),
        ("less than 225", "more than 225", "different bound"),
        ("$3.4 million", "$3.4 billion", "different scale"),
        ("$3.4 million", "$3.42 billion", "different scale"),
        ("$96 million", "€96 million", "different currency"),
        ("1.5%", "150 bps", "different unit"),
        ("5 months", "5 years", "different unit"),
        ("1% ao ano", "1% ao mês", "different unit"),
        ("5%", "-5%", "different sign"),
        ("$43.6 million", "43.6 million in all", "compatible unit_unstated"),
        ("$2.4 million", "2.4 million shares", "different unit"),
        ("two thirds", "67%", "compatible rounded"),
        ("12%", "$7", "different kind"),
        ("2025-03-14", "March 14, 2025", "other_form"),
        ("March 2025", "March 14, 2025", "compatible less_specific"),
        ("March 14, 2025", "March 2025", "different precision"),
        ("Q4 2024", "fourth quarter", "compatible less_specific"),
        ("Q4 2024", "4Q23", "different value"),
    ],
)
def test_compares(claimed, evidence, expected):
    assert compared(claimed, evidence) == expected


@given(st.integers(1000, 10**7), st.integers(0, 2), st.integers(-3, 3))
def test_a_claim_agrees_only_if_it_rounds_the_source(thousandths, places, steps_off):
    exact, step = Decimal(thousandths) / 1000, Decimal(1).scaleb(-places)
    claimed = abs(exact.quantize(step, ROUND_HALF_UP) + steps_off * step)
    agrees = not compared(f"${claimed} million", f"${exact} million").startswith("different")
    assert agrees == (abs(claimed - exact) <= step / 2)


def test_the_quick_test_passes_every_pair_that_agrees():
    figures = ("2", "2.4", "24", "-2", "2.04", "2,000", "50", "120", "two thirds of", "66")
    forms = ("{}", "${} million", "{}%", "{} million", "{} months", "{} years", "{} basis points")
    hedges = ("", "about ", "more than ", "nearly ")
    texts = (hedge + form.format(n) for hedge in hedges for form in forms for n in figures)
    dates = ("2,020", "2020", "FY2021", "Q1", "Q1 2020", "May 2020", "the 2020s", "REsp 1.234")
    facts = [found[0] for text in (*texts, *dates) if (found := extract_facts(text))]
    refused = [(one, other) for one in facts for other in facts if not may_agree(one, other)]
    assert len(refused) > 1000
    for pair in refused:
        comparison = compare(*pair)
        assert not comparison.agrees, pair
        assert comparison.reason != "sign", pair
