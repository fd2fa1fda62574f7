"""Terse claims that drop what sets their figure apart. All examples are fictional."""

import pytest

from lastro import check


@pytest.mark.parametrize(
    ("source", "doubtful", "true"),
    [
        (
            "Second quarter earnings were $3.10 per share. We expect earnings of $12.70 per share.",
            "Q2 earnings per share $12.70.",
            "Acme sees earnings per share of $12.70.",
        ),
        (
            "O lucro do 2º trimestre foi de R$ 3 milhões. Esperamos lucro de R$ 12 milhões.",
            "Lucro de R$ 12 milhões no 2º trimestre.",
            "A Acme espera lucro de R$ 12 milhões.",
        ),
        (
            "Sales were up 28% year over year and up 20% compared to 2019.",
            "Sales rose 20%.",
            "Sales rose 20% compared to 2019.",
        ),
        (
            "As vendas subiram 28% ante o ano anterior e subiram 20% em relação a 2019.",
            "As vendas cresceram 20%.",
            "As vendas cresceram 20% em relação a 2019.",
        ),
        (
            "Fourth quarter revenue was $3 billion. For the full year, revenue was $11 billion. "
            "Net income was $2.07 per share.",
            "Q4 earnings per share $2.07.",
            "Full-year earnings per share $2.07.",
        ),
    ],
)
def test_a_dropped_frame_is_a_doubt(source, doubtful, true):
    assert check(doubtful, context=source).verdict == "unverified"
    assert check(true, context=source).verdict == "matched"


@pytest.mark.parametrize(
    ("source", "true", "misdated"),
    [
        (
            "No 2T31, a receita foi de R$ 5 milhões, alta de 8% sobre o 2T30.",
            "A receita do 2T31 foi de R$ 5 milhões, alta de 8%.",
            "A receita cresceu 8% no 2T30.",
        ),
        (
            "Em 2031, a receita foi de R$ 5 milhões, alta de 8% sobre o ano de 2030.",
            "A receita cresceu 8% em 2031.",
            "A receita cresceu 8% em 2030.",
        ),
        (
            "In Q2 2031, revenue grew 8% over Q2 2030.",
            "Revenue grew 8% in Q2 2031.",
            "Revenue grew 8% in Q2 2030.",
        ),
    ],
)
def test_a_change_is_not_of_the_period_that_it_is_measured_against(source, true, misdated):
    assert check(true, context=source).verdict == "matched"
    result = check(misdated, context=source)
    assert result.verdict == "unverified"
    assert "30" in result.findings[0].span.text


@pytest.mark.parametrize("verb", ["crescem", "sobem", "aumentam", "avançam"])
def test_a_direction_in_the_plural_is_read(verb):
    result = check("As vendas caem 8%.", context=f"As vendas {verb} 8% no ano.")
    assert [fault.kind for fault in result.faults] == ["wrong_direction"]


@pytest.mark.parametrize(
    ("denial", "clause"),
    [
        ("It is false that", "sales rose 5% to $3 million."),
        ("It is wrong to say that", "sales rose 5% to $3 million."),
        ("É mentira que", "as vendas subiram 5% para R$ 3 milhões."),
        ("É incorreto afirmar que", "as vendas subiram 5% para R$ 3 milhões."),
    ],
)
def test_a_clause_that_is_called_false_is_denied_on_either_side(denial, clause):
    denied, asserted = f"{denial} {clause}", clause.capitalize()
    assert check(denied, context=asserted).verdict == "unverified"
    assert check(asserted, context=denied).verdict == "unverified"
    assert check(denied, context=denied).verdict == "matched"


@pytest.mark.parametrize(
    ("claim", "source", "verdict"),
    [
        ("Revenue was not $5 billion but $4.2 billion.", "Revenue was $4.2 billion.", "matched"),
        ("O lucro não foi de R$ 5 mil, mas de R$ 4 mil.", "O lucro foi de R$ 4 mil.", "matched"),
        ("Revenue was not $4.2 billion.", "Revenue was $4.2 billion.", "unverified"),
        ("Revenue was not $5 billion but $4 billion.", "Revenue was $3 billion.", "unsupported"),
        ("Revenue was less than $4.2 billion.", "Revenue was $4.2 billion.", "unverified"),
        ("Revenue was at least $4.2 billion.", "Revenue was $4.2 billion.", "matched"),
        ("The maximum fee is $40.", "The minimum fee is $40.", "unverified"),
        (
            "Hardware, the larger segment at $2.7 billion, shrank 4%.",
            "Hardware revenue fell 4% to $2.7 billion.",
            "unverified",
        ),
    ],
)
def test_a_figure_that_is_denied_bounded_or_compared(claim, source, verdict):
    assert check(claim, context=source).verdict == verdict


def test_a_finding_is_told_once_and_names_what_differs():
    assert len(check("O IPTU cabe à locatária.", context="O IPTU cabe ao locador.").findings) == 1
    yearly = check(
        "O aluguel anual é de R$ 2.500,00.", context="O aluguel mensal é de R$ 2.500,00."
    )
    assert "another period" in yearly.faults[0].message
