import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro import check

CALL = (
    "Good day 😀. Harbor revenue was $734.6 million, up 9% from a year ago. We don’t expect the"
    " plant to re-\nopen this year. Non-GAAP income fell to -3% of sales, and growth was (2.7)%."
    " We run twenty five depots. We will pay the bonus unless margins fall. If approved, the deal"
    " closes in June. Dredging rose 4% to $61 million, while towing fell 2% to $18 million."
)
RULING = (
    "TRIBUTÁRIO. ISENÇÃO. 1. A taxa de atracação não incide sobre embar-\ncações de pesca, salvo"
    " as industriais. 2. O prazo é de cinco anos. 3. A POSSIBILIDADEDE revisão foi afastada."
)


def quote_kinds(quote, source):
    result = check("It is so.", quote, source)
    return [f.kind for f in result.findings if f.relation == "citation_source"]


@pytest.mark.parametrize(
    ("quote", "source", "kinds"),
    [
        ("HARBOR  revenue\nwas $ 734.6 million", CALL, []),
        ("“We don't expect the plant to reopen this year”", CALL, []),
        ("[H]arbor revenue was $734.6 million (sic) [1] (emphasis added)", CALL, []),
        (
            "**nao** incide sobre embarcacoes de pesca, salvo as industriais. Grifei.",
            RULING,
            [],
        ),
        ("A possibilidade de revisão foi afastada (g.n.)", RULING, []),
        ("Harbor revenue was ... up 9%", CALL, ["elided"]),
        (
            "TRIBUTÁRIO. [...] O prazo é de cinco anos. (omissis) revisão foi afastada",
            RULING,
            ["elided"],
        ),
        ("TRIBUTÁRIO. ISENÇÃO. 2. O prazo é de cinco anos.", RULING, ["elided"]),
        ("Harbor revenue was $743.6 million", CALL, ["quote_altered"]),
        ("Harbor revenue was $7346 million", CALL, ["quote_altered"]),
        ("Harbor revenue was €734.6 million", CALL, ["quote_altered"]),
        ("Harbor sales was $734.6 million, up 9%", CALL, ["quote_altered"]),
        ("We do expect the plant to reopen this year.", CALL, ["quote_altered"]),
        ("A taxa de atracação incide sobre embarcações de pesca", RULING, ["quote_altered"]),
        ("income fell to 3% of sales", CALL, ["quote_altered"]),
        ("and growth was 2.7%", CALL, ["quote_altered"]),
        ("up 9% from a year ago ... Harbor revenue was", CALL, ["quote_altered"]),
        ("Harbor revenue was $734.6 million. We run twenty five depots.", CALL, ["quote_altered"]),
        # Inside a longer number or word.
        ("Harbor revenue was $73", CALL, ["quote_altered"]),
        ("Harbor revenue was $734", CALL, ["quote_altered"]),
        ("Harbor revenue was $734.6", CALL, ["quote_altered"]),
        ("five depots", CALL, ["quote_altered"]),
        ("GAAP income fell", CALL, ["quote_altered"]),
        ("3% of sales, and growth", CALL, ["quote_altered"]),
        ("open this year", CALL, ["quote_altered"]),
        ("expect the plant to reopen this year", CALL, ["quote_clipped"]),
        ("We will pay the bonus", CALL, ["quote_clipped"]),
        ("A taxa de atracação [...] incide sobre embarcações", RULING, ["quote_clipped", "elided"]),
        ("Our backlog reached a record in the spring.", CALL, ["quote_missing"]),
        ("O imposto sobre a renda é devido na fonte.", RULING, ["quote_missing"]),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) and len(value) < 150 else "",
)
def test_locates(quote, source, kinds):
    assert quote_kinds(quote, source) == kinds


@pytest.mark.parametrize(
    ("quote", "differences"),
    [
        ("Harbor revenue was $743.6 million, up 9%", [("$743.6 million", "$734.6 million")]),
        ("We do expect the plant to reopen this year", [("do", "don’t")]),
        ("We will not pay the bonus unless margins fall", [("not", "")]),
        ("We will pay the bonus unless margins rise", [("rise", "fall")]),
        ("Harbor revenue was $734.6", [("", "$734.6 million")]),
    ],
)
def test_shows_the_difference(quote, differences):
    (finding,) = check("It is so.", quote, CALL).findings
    assert [(d.span.text, d.evidence.text) for d in finding.differences] == differences


@pytest.mark.parametrize(
    "quote",
    [
        "the deal closes in June",
        "Dredging rose 4% to ... $18 million",
        "Harbor revenue was ... $61 million",
    ],
)
def test_repeating_a_cut_that_may_mislead_is_not_supported(quote):
    assert check(quote, quote, CALL).verdict in ("matched", "unverified")


def test_a_near_miss_in_repetitive_text_is_found():
    source = "The toll was paid in full. " * 20_000
    assert quote_kinds("The toll was paid in part. The toll was paid in full.", source) == [
        "quote_altered"
    ]


WORDS = ["Maré", "alta", "porto", "navio", "carga", "ação", "guindaste", "cais", "frete", "doca"]
SENTENCES = st.lists(st.sampled_from(WORDS), min_size=6, max_size=25)


@given(SENTENCES, st.sampled_from([" ", "\n", "\u00a0 "]), st.sampled_from([str.upper, str.lower]))
def test_form_never_hides_a_quote(words, space, recase):
    source = f"Início ﬁel… {' '.join(words)}. Fim."
    (span,) = check("Sim.", recase(space.join(words)), source).citations[0].located
    assert source[span.start : span.end] == span.text == " ".join(words)


@given(SENTENCES, st.data())
def test_any_changed_word_is_shown(words, data):
    changed = list(words)
    changed[data.draw(st.integers(0, len(words) - 1))] = "balsa"
    (finding,) = check("Sim.", " ".join(changed), f"Início. {' '.join(words)}. Fim.").findings
    assert finding.kind == "quote_altered"
    assert any("balsa" in difference.span.text for difference in finding.differences)


@pytest.mark.parametrize(
    "source", ["Non-GAAP profit was $5 million.", "So profit was $5 million? No."]
)
def test_a_dropped_qualifier_or_question_mark_proves_no_meaning(source):
    assert check("Profit was $5 million.", "profit was $5 million", source).verdict == "unverified"
