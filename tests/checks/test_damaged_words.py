"""A figure that a wrongly decoded word follows never passes, and is not accused."""

from itertools import permutations

import pytest

import lastro
from lastro.facts.damage import has_damage

ENCODINGS = ("utf-8", "cp1252", "mac-roman", "cp850")
DAMAGES = {
    **{
        f"{saved} as {read}": lambda text, s=saved, r=read: text.encode(s).decode(r, "replace")
        for saved, read in permutations(ENCODINGS, 2)
    },
    "question marks": lambda text: text.encode("ascii", "replace").decode(),
    "dropped": lambda text: text.encode("ascii", "ignore").decode(),
    "twice": lambda text: text.encode().decode("latin-1").encode().decode("latin-1"),
}


def verdict(claim, context, **more):
    return next(iter(lastro.check_many([{"claim": claim, "context": context, **more}]))).verdict


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize(
    ("large", "small"),
    [
        ("R$ 5 bilhões", "R$ 5 milhões"),
        ("R$ 1,2 bilhão", "R$ 1,2 milhão"),
        ("R$ 5 BILHÕES", "R$ 5 MILHÕES"),
        ("2000 trilhões", "2000 bilhões"),
        ("cinco bilhões de reais", "cinco milhões de reais"),
        ("um bilhão de reais", "um milhão de reais"),
        ("R$ 4 a 5 bilhões", "R$ 4 a 5 milhões"),
    ],
)
def test_a_damaged_scale_is_a_doubt_on_either_side(damage, large, small):
    large, small = (f"O lucro da empresa foi de {own} no ano." for own in (large, small))
    spoil = DAMAGES[damage]
    for claim, source in (
        (spoil(large), spoil(small)),
        (spoil(large), small),
        (large, spoil(small)),
        (small, spoil(small)),
        (spoil(small), spoil(small)),
    ):
        assert verdict(claim, source) == "unverified", (claim, source)
        assert verdict(claim, source, citation=source) == "unverified", (claim, source)


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("O lucro foi de R$ 5.", "O lucro foi de R$ 5 bilh\ufffdes."),
        ("O lucro foi de R$ 5", "O lucro foi de R$ 5 bilh?es no ano."),
        ("O lucro foi de R$ 5 mil.", "O lucro foi de R$ 5 mil milh?es."),
        ("O prazo é de 5 dias.", "O prazo é de 5 dias ?teis."),
        ("Pagou 5 milhões de reais.", "Pagou 5 milhões de d—lares."),
        ("Sales were $5Â\xa0billion.", "Sales were $5Â\xa0million."),
        ("Sales were $5ÿbillion.", "Sales were $5ÿmillion."),
        ("Sales were Â£5 million.", "Sales were â‚¬5 million."),
        ("The fee is 5 â‚¬.", "The fee is 5 Â£."),
        ("O lucro subiu R$ 2.", "O lucro subiu de R$ 3 bilh?es para R$ 5 bilh?es."),
        ("O lucro foi de R$ 5.", "| Item | Valor |\n|---|---|\n| Lucro | R$ 5 bilh?es |"),
        ("O lucro foi de R$ 5 milhões.", "O lucro foi de R$ 5 bilh?es. Devia R$ 5 milhões."),
    ],
)
def test_no_other_way_lets_it_pass(claim, source):
    assert verdict(claim, source) not in ("matched", "supported")
    assert verdict(claim, source, citation=claim) not in ("matched", "supported")


@pytest.mark.parametrize("damage", [name for name in DAMAGES if name != "dropped"])
def test_a_damaged_negation_is_not_overlooked(damage):
    paid, unpaid = (f"A empresa {own}pagou a multa de R$ 5 mil." for own in ("", "não "))
    assert verdict(paid, DAMAGES[damage](unpaid)) == "unverified"
    assert verdict(DAMAGES[damage](unpaid), paid) == "unverified"
    assert verdict(unpaid.replace("5 mil", "5.000"), unpaid) == "matched"


def test_the_doubt_names_the_damage_and_spares_sound_figures():
    source = "O lucro foi de R$ 5 milh?es. A multa foi de R$ 7 mil."
    (finding,) = (
        lastro.check_answer("O lucro foi de R$ 5 milhões.", context=source).claims[0].findings
    )
    assert (finding.kind, finding.evidence.text) == ("unconfirmed", "R$ 5 milh?es")
    assert verdict("A multa foi de R$ 7.000.", source) == "matched"
    assert verdict("A multa foi de R$ 8 mil.", source) == "unsupported"


def test_sound_words_are_not_taken_for_damaged():
    words = "cores basis-point /?id=7 ações AÇÕES pães réus bilhetes trilhas"
    words += " milhas m² µg year’s million—and “milhões” IRMÃ”"
    assert [word for word in words.split() if has_damage(word)] == []
