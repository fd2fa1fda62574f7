"""The reader of expressions, against Python's own arithmetic and at its limits."""

from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lastro
from lastro.grading.maths.equality import are_equal
from lastro.grading.maths.expressions import evaluate
from lastro.grading.maths.latex import without_latex
from lastro.grading.maths.parser import DEEPEST, MOST_LEXEMES, find_expressions

seeded = settings(max_examples=150, derandomize=True, deadline=None)


def combined(parts):
    """Each is a value, in plain notation and in LaTeX."""
    sign, (a, plain_a, tex_a), (b, plain_b, tex_b) = parts
    if sign == "/" and b:
        return a / b, f"({plain_a})/({plain_b})", rf"\frac{{{tex_a}}}{{{tex_b}}}"
    if sign == "*":
        return a * b, f"({plain_a})*({plain_b})", rf"\left({tex_a}\right) \cdot ({tex_b})"
    if sign == "^":
        return a**2, f"({plain_a})²", f"({tex_a})^{{2}}"
    return a - b, f"{plain_a} - ({plain_b})", f"{tex_a}-({tex_b})"


numbers = st.integers(1, 99).map(lambda n: (Fraction(n), str(n), str(n)))
sums = st.recursive(
    numbers, lambda own: st.tuples(st.sampled_from("/*^-"), own, own).map(combined), max_leaves=5
)
small = st.integers(1, 30)


def read(text):
    (found,) = find_expressions(without_latex(text), "en")
    return found.expression


@seeded
@given(sums)
def test_plain_notation_and_latex_have_the_value_that_python_gives(parts):
    value, plain, latex = parts
    assert evaluate(read(f"{plain} + 1")) == evaluate(read(f"${latex} + 1$")) == value + 1


@seeded
@given(small, small, st.integers(-1, 1))
def test_a_product_equals_its_expansion_and_no_neighbour(a, b, error):
    expanded = read(f"x^2 + {a + b}x + {a * b + error}")
    product = read(f"(x + {a})(x + {b})")
    assert are_equal(product, expanded) is are_equal(expanded, product) is (error == 0)


@seeded
@given(small, small, small, st.integers(0, 1))
def test_a_mixed_number_is_right_only_by_value(whole, above, more, error):
    below = above + more
    gold = rf"\frac{{{whole * below + above + error}}}{{{below}}}"
    assert lastro.grade(f"It is {whole} {above}/{below}.", gold).correct == (error == 0)


@seeded
@given(st.integers(0, 23), st.integers(0, 59), st.sampled_from([0, 1, 12]))
def test_a_time_is_right_on_either_clock(hour, minute, error):
    said = f"{hour % 12 or 12}:{minute:02} {'pm' if hour > 11 else 'am'}"
    assert lastro.grade(said, f"{(hour + error) % 24:02}h{minute:02}").correct == (error == 0)


PIECES = [*"12x+-*/^!=<()[]{},|√²½$ ", r"\frac", r"\sqrt", r"\int", "9^9", "1e9999", "sin"]
soups = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@seeded
@given(soups, soups)
def test_any_notation_is_compared_alike_both_ways(one, other):
    mine, theirs = (list(find_expressions(without_latex(own), "en")) for own in (one, other))
    assert all(before.end <= after.start for before, after in pairwise(mine))
    for a in mine:
        for b in theirs:
            assert are_equal(a.expression, b.expression) == are_equal(b.expression, a.expression)


@pytest.mark.parametrize(
    "huge",
    [
        "9^9^9",
        "(9999999999!)/2",
        "2^(10^400)",
        "(" * (DEEPEST + 1) + "1+1" + ")" * (DEEPEST + 1),
        "+".join(["1"] * MOST_LEXEMES),
        "1/(1-1)",
    ],
)
def test_what_has_no_value_within_the_limits_is_undecided(huge):
    assert lastro.grade(huge, "7").reasons == ("not_comparable",)
    assert lastro.grade(f"It is ${huge}$.", huge).correct


def test_code_is_not_run(tmp_path):
    lastro.grade(f"1+len(open('{tmp_path}/x','w').name)", "2")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("answer", "gold", "outcome"),
    [
        (r"\boxed{5!}", "120", "variant"),
        (r"\boxed{5!}", "5", "wrong"),
        ("The answer is 5!", "5", "variant"),
        (r"\boxed{25\%}", "0.25", "variant"),
        ("0.25", "25%", "variant"),
        ("500%", "5", "wrong"),
    ],
)
def test_a_factorial_and_a_percentage_are_compared_by_value(answer, gold, outcome):
    assert lastro.grade(answer, gold).outcome == outcome
