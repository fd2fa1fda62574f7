"""True claims that must not be accused, each beside a false one that must be. All are fictional."""

import pytest

from lastro import check, extract_facts

# A source, a claim that Lastro cannot judge, and one that it can.
OPEN = [
    (
        "The pilot, Ana Vale, 26, landed safely.",
        "The pilot is 26 years old.",
        "The pilot is 31 years old.",
    ),
    (
        "A piloto, Ana Vale, 26, pousou em segurança.",
        "A piloto tem 26 anos.",
        "A piloto tem 31 anos.",
    ),
    (
        "The crate came in at 120 pounds.",
        "The crate came in at 120 lbs.",
        "The crate came in at 150 lbs.",
    ),
    (
        "Bake the loaf at 350°F.",
        "Bake the loaf at 350°F (175°C).",
        "Bake the loaf at 350°F (220°C).",
    ),
    (
        "A trilha tem 10 milhas de extensão.",
        "A trilha tem 16 km de extensão.",
        "A trilha tem 25 km de extensão.",
    ),
    (
        "Vale and Rocha met in Lima, and signed a lease for 40 trucks.",
        "The two founders met in Lima.",
        "The founders signed a lease for two trucks.",
    ),
    (
        "Vale e Rocha se reuniram em Lima e alugaram 40 caminhões.",
        "Os dois sócios se reuniram em Lima.",
        "Os sócios alugaram dois caminhões.",
    ),
    (
        "Review: fine soup. Review: stale bread. Review: a good view.",
        "The page shows three reviews.",
        "The page shows three awards.",
    ),
    ("The cafe opens daily.", "It opens seven days a week.", "It opens five days a week."),
    ("O café abre todo dia.", "Ele abre sete dias por semana.", "Ele abre cinco dias por semana."),
    (
        '{"name": "Cafe Azul", "stars": 3.5}',
        "It is rated 3.5 out of 5 stars.",
        "It is rated 4.5 out of 5 stars.",
    ),
    (
        "O Café Azul recebeu avaliação 3,5 dos clientes.",
        "O café tem avaliação 3,5 de 5.",
        "O café tem avaliação 4,5 de 5.",
    ),
    ("The mill closed.", "Here is a summary in 120 words:", "The notice ran to 120 words."),
    ("A usina fechou.", "Segue o resumo em 120 palavras:", "O aviso tinha 120 palavras."),
    ("Fold it, then iron it.", "Here are 2 steps.", "It takes 2 irons."),
    (
        "The hints let a player rule out nine of the 10 dates.",
        "They rule out nine of the dates.",
        "They rule out eight of the dates.",
    ),
]


@pytest.mark.parametrize(("source", "undecided", "false"), OPEN)
def test_what_cannot_be_told_is_neither_accused_nor_passed(source, undecided, false):
    assert check(undecided, context=source).verdict == "unverified"
    assert check(false, context=source).verdict == "unsupported"


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("The three plants closed.", "The four plants closed."),
        ("As três usinas fecharam.", "As quatro usinas fecharam."),
        ("Acme runs two plants.", "Acme in brief. Plants: 5."),
        ("Acme opened two shops.", "Acme opened three stores."),
        ("It has four stars.", '{"name": "Cafe Azul", "star": 2.0}'),
        ("The fee is 120 lbs.", "The fee is £120."),
        ("The term is 26 months.", "The term is 26 years."),
        ("It opens seven days a week.", "It opens six days a week."),
        ("It is rated 4 out of 5.", "It is rated 4 out of 10."),
        ("The road runs 16 km to the coast.", "The road runs 30 km to the coast, 10 miles paved."),
    ],
)
def test_no_excuse_holds_against_a_figure_that_says_otherwise(claim, source):
    assert check(claim, context=source).verdict == "unsupported"


def test_a_count_must_stand_in_a_citation():
    source = "Acme opened a store in Lima."
    assert check("Acme opened two stores.", citation=source, context=source).faults


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("The calf weighed 120 to 130 pounds.", [("120", "lb"), ("130", "lb")]),
        ("It carries 4,300 pounds (1,950 kg).", [("4300", "lb"), ("1950", "kg")]),
        ("It costs 130 pounds.", [("130", "GBP")]),
        ("Heat to 160F, then 375 degrees F.", [("160", "°F"), ("375", "°F")]),
        ("Asse a 180 graus Celsius.", [("180", "°C")]),
        ("It holds 95.6 wt% ethanol.", [("95.6", "%")]),
        ('Cut strips 3"-4" wide.', [("3", None), ("4", None)]),
        ("Attach the 1099-MISC to the 1040 form, not the 20-F.", []),
        ("It is a 1200-page book.", [("1200", None)]),
        ("Passage 2 and 3 agree.", []),
        ("It opens from 9 to 5 pm, or 9-11:30 am.", []),
        ("O balcão atende de 9 a 17h.", []),
    ],
)
def test_figures_of_everyday_prose(text, read):
    assert [(fact.value, fact.unit) for fact in extract_facts(text)] == read
