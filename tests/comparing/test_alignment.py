"""Which claim of an answer stands for which of another. All examples are fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro.comparing.alignment import align
from lastro.comparing.items import Side

REVENUE, MARGIN = "Revenue was $5 million in 2031.", "Gross margin was 41% in 2031."
STAFF, DEBT = "Orrery hired 300 engineers.", "Net debt fell to $2 million."


def sides(claims):
    pairs = ((claim, None) if isinstance(claim, str) else claim for claim in claims)
    return [Side("matched", text, source=source) for text, source in pairs]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        pytest.param([REVENUE, MARGIN], [STAFF, REVENUE, MARGIN], {1: 0, 2: 1}, id="inserted"),
        pytest.param([REVENUE, MARGIN, STAFF], [STAFF, REVENUE], {0: 2, 1: 0}, id="moved"),
        pytest.param(
            [REVENUE, MARGIN],
            ["In 2031 gross margins were 43%.", "2031 revenues came to $6 million."],
            {0: 1, 1: 0},
            id="reworded and moved",
        ),
        pytest.param(
            ["Revenue was $7.", "Costs were $9."],
            ["Costs were $7.", "Revenue was $9."],
            {0: 1, 1: 0},
            id="the subject says more than the figure",
        ),
        pytest.param(
            [REVENUE, MARGIN, STAFF],
            [REVENUE, "A margem bruta caiu.", STAFF],
            {0: 0, 1: 1, 2: 2},
            id="rewritten between the same neighbours",
        ),
        pytest.param([REVENUE], [STAFF], {0: 0}, id="each answer's only claim"),
        pytest.param([REVENUE, MARGIN], [STAFF, DEBT], {}, id="nothing in common"),
        pytest.param(
            [("O dano é presumido.", "REsp 1"), ("O dano é presumido.", "REsp 2")],
            [("O prejuízo dispensa prova.", "REsp 2"), ("O prejuízo dispensa prova.", "REsp 1")],
            {0: 1, 1: 0},
            id="a reworded sentence keeps its citations",
        ),
        pytest.param(
            [("O dano moral é presumido.", "REsp 1"), ("A multa é devida.", "REsp 2")],
            [("O dano moral é presumido.", "REsp 3"), ("A multa é devida.", "REsp 4")],
            {0: 0, 1: 1},
            id="a sentence cites another decision",
        ),
    ],
)
def test_counterparts(a, b, expected):
    assert align(sides(a), sides(b)) == expected


ANSWERS = st.lists(st.sampled_from([REVENUE, MARGIN, STAFF, DEBT, "", "Revenue rose."]), min_size=1)


@given(ANSWERS, ANSWERS)
def test_no_claim_pairs_twice_and_equal_claims_always_pair(a, b):
    pairs = align(sides(a), sides(b))
    assert len(set(pairs.values())) == len(pairs)
    equal = sum(a[other] == b[at] for at, other in pairs.items())
    assert equal == sum(min(a.count(claim), b.count(claim)) for claim in set(a))


def test_a_long_answer_that_is_all_reworded():
    a = [f"Store {n} sold {n + 5000} units." for n in range(2000)]
    b = [f"{n + 5000} units were sold at store {n}." for n in range(2000)]
    assert align(sides(a), sides(b[::-1])) == {1999 - n: n for n in range(2000)}
