"""A claim's clauses, names, dates and codes against the source's words. The texts are fictional."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro import check

PASSED = ("supported", "matched")


@pytest.mark.parametrize(
    ("source", "true", "added"),
    [
        ("Revenue was $44 million.", "Revenue came to $44 million", " and the treasurer resigned"),
        (
            "A receita foi de R$ 44 milhões.",
            "A receita somou R$ 44 milhões",
            " e o tesoureiro renunciou",
        ),
    ],
)
def test_a_clause_with_no_counterpart_is_marked(source, true, added):
    assert check(f"{true}.", context=source).verdict == "matched"
    result = check(f"{true}{added}.", context=source)
    assert result.verdict == "unverified"
    (finding,) = result.findings
    assert finding.span.text.split()[-2:] == added.split()[-2:]
    assert finding.span.start >= len(true)
    told = f"{source} {added.split(maxsplit=1)[1].capitalize()}."
    assert check(f"{true}{added}.", context=told).verdict == "matched"


@pytest.mark.parametrize(
    ("source", "said", "found"),
    [
        ("O locatário paga o seguro do imóvel em 30 dias.", "locador", "locatário"),
        ("O protesto interrompe o prazo de 5 anos da cobrança.", "suspende", "interrompe"),
        ("O agravante pagará as custas em 15 dias.", "agravado", "agravante"),
        ("The tenant pays the insurance premium within 30 days.", "landlord", "tenant"),
        ("The employer signs the transfer form within 10 days.", "employee", "employer"),
    ],
)
def test_a_near_copy_shows_the_word_that_it_exchanges(source, said, found):
    result = check(source.replace(found, said), context=source)
    assert result.verdict not in PASSED
    assert (said, found) in [(f.span.text, f.evidence.text) for f in result.findings]


@pytest.mark.parametrize(
    ("source", "claim", "pair"),
    [
        (
            "Em 30 dias, a multa moratória cede à multa isolada, e subsiste a multa isolada.",
            "Em 30 dias, a multa moratória cede à multa isolada, e subsiste a multa moratória.",
            ("moratória", "isolada"),
        ),
        (
            "Within 30 days, the seller fully repays the buyer in cash.",
            "Within 30 days, the buyer fully repays the seller in cash.",
            ("buyer", "seller"),
        ),
        (
            "O protesto do título interrompe o prazo de 5 anos.",
            "Segundo o documento, o protesto do título suspende o prazo de 5 anos.",
            ("suspende", "interrompe"),
        ),
    ],
)
def test_an_exchange_is_found_among_repeated_words_and_after_an_attribution(source, claim, pair):
    (finding,) = check(claim, context=source).findings
    assert (finding.span.text, finding.evidence.text) == pair


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("Diluted earnings per share were $1.07.", "Diluted EPS was $1.07."),
        ("Vendemos 40 lojas em março.", "A empresa vendeu 40 lojas em março."),
        ("Ferries, barges and tugs pay a 2% fee.", "Tugs, barges and ferries pay a 2% fee."),
        ("A taxa de 2% pode ser reconhecida.", "Pode-se reconhecer a taxa de 2%."),
        ("Barges and tugs pay a 2% fee.", "Tugs and barges pay a 2% fee."),
        (
            "The seller repays the buyer $5 million.",
            "The buyer is repaid $5 million by the seller.",
        ),
    ],
)
def test_another_form_or_order_of_the_same_words_is_no_exchange(source, claim):
    assert not any("in place of" in f.message for f in check(claim, context=source).findings)


@pytest.mark.parametrize(
    ("source", "true", "false", "kind"),
    [
        (
            "The notes were issued on May 3, 2027 and mature on June 9, 2031.",
            "The notes mature on June 9, 2031.",
            "The notes mature on May 3, 2027.",
            "wrong_period",
        ),
        (
            "A ação foi ajuizada em 3/5/2027 e julgada em 9/4/2028.",
            "A ação foi julgada em 9/4/2028.",
            "A ação foi julgada em 3/5/2027.",
            "wrong_period",
        ),
        (
            "Doors open at 9:30 a.m. and the vote starts at 11:00 a.m.",
            "The vote starts at 11:00 a.m.",
            "The vote starts at 9:30 a.m.",
            "wrong_period",
        ),
        (
            "A audiência começa às 14h30.",
            "O início da audiência é às 14h30.",
            "A audiência começa às 15h30.",
            "wrong_value",
        ),
        (
            "The invoice is INV-204871, and the refund is INV-204955.",
            "The refund is INV-204955.",
            "The refund is INV-204871.",
            "wrong_reference",
        ),
    ],
)
def test_dates_times_and_codes_are_bound_to_what_they_name(source, true, false, kind):
    assert check(true, context=source).verdict in PASSED
    assert [f.kind for f in check(false, context=source).faults] == [kind]


@pytest.mark.parametrize(
    ("source", "false"),
    [
        (
            "In March, Orrery paid Tidewell $3 million.",
            "In March, Tidewell paid Orrery $3 million.",
        ),
        ("Em março, Lume pagou a Maré R$ 3 milhões.", "Em março, Maré pagou a Lume R$ 3 milhões."),
        ("The $3 million deal was led by Ana Reis.", "The $3 million deal was led by Rui Paz."),
    ],
)
def test_parties_keep_their_places(source, false):
    assert check(false, context=source).verdict not in PASSED


SENTENCES = [
    "The mill will close?",
    "We did not pay the $4 million fee.",
    "If the strike lasts, costs would rise 9%.",
    "Sorry, I misspoke.",
    "Ana Reis: It was later sold.",
    "O locador paga o seguro às 14h30.",
    "A ação foi ajuizada em 3/5/2027 e julgada em 9/4/2028.",
    "Não, haverá cortes:\n- INV-204871",
]


@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4), st.integers(0, 10_000))
def test_every_unverified_says_why_at_a_true_place(sentences, seed):
    source, draw = " ".join(sentences), random.Random(seed)
    words = draw.choice(sentences).split()
    words[draw.randrange(len(words))] = draw.choice(draw.choice(SENTENCES).split())
    claim = " ".join(words)
    result = check(claim, context=source)
    assert result.verdict != "unverified" or any(f.message for f in result.findings)
    for span in (span for f in result.findings for span in (f.span, f.evidence) if span):
        assert {"claim": claim, "source": source}[span.in_][span.start : span.end] == span.text
