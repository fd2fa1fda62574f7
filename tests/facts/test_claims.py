"""Kinds of fact, each as a claim against its source."""

import pytest

from lastro import check

FALSE = [
    ("The return was over 18%.", "The return was nearly 18%."),
    ("The return was at least 18%.", "The return was nearly 18%."),
    ("The return exceeded 18%.", "The return was nearly 18%."),
    ("The fine is at least $500.", "The fine is up to $500."),
    ("A multa é superior a 20%.", "A multa não é superior a 20%."),
    ("A multa pode exceder 20%.", "A multa não poderá exceder 20%."),
    ("The fee cannot exceed $35.", "The fee is $31."),
    ("Losses did not exceed $30 million.", "Losses were $31 million."),
    ("Book value was just over $60.", "Book value was $59.70."),
    ("Book value was nearly $60.", "Book value was $60.30."),
    ("Revenue was exactly $5 million.", "Revenue was more than $5 million."),
    ("The dose is 5 g.", "The dose is 5 mg."),
    ("The dose is 5 mg.", "The dose is 5 mcg."),
    ("The dose is 5 mg.", "The dose is 5 µg."),
    ("The plan costs $10/yr.", "The plan costs $10/mo."),
    ("The plan costs $10 annually.", "The plan costs $10 monthly."),
    ("The annual fee is $10.", "The fee is $10 a month."),
    ("Juros anuais de 1%.", "Juros mensais de 1%."),
    ("Oil costs $80 per gallon.", "Oil costs $80 per barrel."),
    ("A margem foi de 2,5%.", "A margem foi de 2,5% negativos."),
    ("O resultado foi de R$ 5 milhões.", "O resultado foi negativo em R$ 5 milhões."),
    ("It was built in the 1980s.", "It was built in the 1960s."),
    ("It was built in the 1980s for $5 million.", "It was built in 1962 for $5 million."),
    ("A usina foi erguida nos anos 80.", "A usina foi erguida na década de 1960."),
    ("prazo decenal", "prazo trienal"),
    ("O prazo prescricional é decenal.", "O prazo prescricional é de cinco anos."),
    ("A third of the 900 staff left.", "A quarter of the 900 staff left."),
    ("Over half of the staff left.", "40% of the staff left."),
    ("Over two thirds of the staff left.", "65% of the staff left."),
    ("Margin was 25%.", "It was a quarter of transition."),
    ("A pena é de 2 anos e 6 meses.", "A pena é de 6 anos e 2 meses."),
]
TRUE = [
    ("O prazo é de um ano e meio.", "O prazo é de 18 meses."),
    ("It took 18 months.", "It took a year and a half."),
    ("A pena é de 30 meses.", "A pena é de 2 (dois) anos e 6 (seis) meses."),
    ("Pagou R$ 1 milhão e 200 mil.", "Pagou R$ 1,2 milhão."),
    ("O prazo é de cinco anos.", "O prazo é quinquenal."),
    ("25% of users left.", "A quarter of users left."),
    ("More than 50% of users left.", "Over half of users left."),
    ("Losses topped $30 million.", "Losses were $31 million."),
    ("Losses did not exceed $35 million.", "Losses were $31 million."),
    ("A multa é de até 20%.", "A multa não pode ser superior a 20%."),
    ("Book value was just under $60.", "Book value was $59.70."),
    ("The dose is 0.5 g.", "The dose is 500 mg."),
    ("Juros mensais de 1%.", "Juros de 1% a.m."),
    ("O prejuízo foi de R$ 5 milhões.", "O resultado foi negativo em R$ 5 milhões."),
    ("It was built in the 1980s for $5 million.", "It was built in 1984 for $5 million."),
]
NOT_ACCUSED = [
    ("O prazo é quinquenal.", "O prazo é de cinco anos."),
    ("O prazo é quinquenal.", "A multa é de 20%, e o prazo para recorrer é de 15 dias."),
    ("Half of the 900 staff left.", "Many of the 900 staff left."),
    ("Over half of the staff left.", "62% of the staff left."),
    ("A third of the staff left.", "35% of the staff left."),
    ("Sales rose 9% in the latter half.", "Sales rose 9% and costs rose 20%."),
]


def verdicts(claim, source):
    return {check(claim, citation=quote, context=source).verdict for quote in (source, None)}


@pytest.mark.parametrize(("claim", "source"), FALSE)
def test_false_claims_fail(claim, source):
    assert verdicts(claim, source) == {"unsupported"}


@pytest.mark.parametrize(("claim", "source"), TRUE)
def test_true_claims_match(claim, source):
    assert verdicts(claim, source) == {"matched"}


@pytest.mark.parametrize(("claim", "source"), NOT_ACCUSED)
def test_a_paraphrase_is_not_accused_of_being_absent(claim, source):
    assert "unsupported" not in verdicts(claim, source)
