import decimal
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro import extract_facts


def read(text, language=None):
    facts = extract_facts(text, language=language)
    return "; ".join(
        " ".join(filter(None, (fact.bound, fact.value, fact.unit, fact.per and f"/{fact.per}")))
        for fact in facts
        if fact.kind in ("number", "money", "percent")
    )


ENGLISH = [
    ("Sales were $4.7 billion", "4700000000 USD"),
    (
        "$4.7bn, $12 mln, US$ 3MM, USD200 and 40k",
        "4700000000 USD; 12000000 USD; 3000000 USD; 200 USD; 40000",
    ),
    ("a fee of £9.5m on 2.4m shares", "9500000 GBP; 2400000"),
    ("It paid **$1.5** billion", "1500000000 USD"),
    ("sales of $5 million² on 40 m²", "5000000 USD; 40 m²"),
    ("a $5-million charge", "5000000 USD"),
    ("$7 million Canadian dollars", "7000000 CAD"),
    ("₹35 lakh and 2.6 trillion won", "3500000 INR; 2600000000000 KRW"),
    ("COP3 .8 trillion after COP26", "3800000000000 COP"),
    ("the dividend is 18 cents, or 18¢", "0.18 USD; 0.18 USD"),
    ("ten dollars and five cents", "10.05 USD"),
    ("a price of 65 euros 38 on the day", "65.38 EUR"),
    ("up 40 basis points, 2 percentage points and 3 pts", "0.4 pp; 2 pp; 3 pp"),
    ("the index fell 300 points at 12 points of sale", "300; 12"),
    ("leverage of 2.5x, or three times EBITDA", "2.5 x; 3 x"),
    ("a 52-week year, two and a half years", "52 week; 2.5 year"),
    ("interest of 2% per month", "2 % /month"),
    ("it was 3% a year ago", "3 %"),
    ("twenty-five basis points", "0.25 pp"),
    ("two hundred and six stores", "206"),
    ("one point five billion", "1500000000"),
    ("a billion dollars and a quarter of a million users", "1000000000 USD; 250000"),
    ("two million and three million", "2000000; 3000000"),
    ("two thirds of sales", "0.666667"),
    ("we spent 13, uh, billion", "13000000000"),
    ("the loss was ($5 million)", "-5000000 USD"),
    ("sales of $5 million (12%)", "5000000 USD; 12 %"),
    ("a margin of (1.2)% on $(3.4) million", "-1.2 %; -3400000 USD"),
    ("growth was −3% and minus 4 percent", "-3 %; -4 %"),
    ("plus or minus 2%", "2 %"),
    ("- 5 stores closed", "5"),
    ("revenue--$5 million--rose", "5000000 USD"),
    ("$1.2-1.4 billion", "1200000000 USD; 1400000000 USD"),
    ("between $850 and $1 billion", "850000000 USD; 1000000000 USD"),
    ("between 5 and 6 percent", "5 %; 6 %"),
    ("the range is 5% -6%", "5 %; 6 %"),
    ("from $500,000 to $1 million", "500000 USD; 1000000 USD"),
    ("EPS of $2.50 and $3 billion of sales", "2.5 USD; 3000000000 USD"),
    ("we paid $0.25 to 3 million holders", "0.25 USD; 3000000"),
    ("stores rose by 200 to 15%", "200; 15 %"),
    ("a 3-to-5 year plan", "3 year; 5 year"),
    ("roughly 6% to 7%", "about 6 %; about 7 %"),
    (
        "more than $1 billion, at least 4 and 5% or less",
        "more 1000000000 USD; at_least 4 %; at_most 5 %",
    ),
    ("it went up to $6", "6 USD"),
    ("we have 2000 employees and 1 234 567 users", "2000; 1234567"),
    ("3 real estate deals and 2 bi-weekly calls", "3; 2"),
    ("5 million pounds of copper", "5000000 lb"),
    ("We opened one store, and one of ours closed", "1"),
    ("It rose १२%", "12 %"),
    ("Revenue was 1.5 mil-\nlion", "1500000"),
    ("so-\nSpeaker 11: right", ""),
    ("the 10-K, 8-K, 401(k), S&P 500, B2B, 3D, COVID-19, Phase 3 and 4th or twenty-first", ""),
    ("see [2], [3, 4], passage 2 and slides 4, 5 and 6", ""),
    ("at 10:30 or 9 a.m., 24/7, on 192.168.1.2 or https://example.com/5?q=30%25", ""),
    ("1. Buy it.\n2) Sell it: (3) done", ""),
    ("On slide 5, 300 stores appear", "300"),
    ("9" * 5000, ""),
    ("3M Company, 7-Eleven, v2.1.3, 5G and (212) 555-0199 【2】【4:0†source】", ""),
    ("3M reported 3M users", "3000000"),
    ("3.2 × 10^5, 4 x 10⁻² or 1.5e3 and 10^6", "320000; 0.04; 1500; 1000000"),
    ("a fee of CHF 1'200", "1200 CHF"),
    ("half of them, a third of us", ""),
    ("it is not above 5% and never less than 2%", "at_most 5 %; at_least 2 %"),
    ("a monthly fee of $5, and $3/gallon", "5 USD /month; 3 USD /gal"),
    ("on slide 4 monthly sales, and 2 years and 3 months", "27 month"),
    ("of the 28, 86% left", "28; 86 %"),
]
PORTUGUESE = [
    ("A multa é de R$ 4.321,09", "4321.09 BRL"),
    ("São R$ 3 bi, R$ 2,5 mi e US$ 40 mil", "3000000000 BRL; 2500000 BRL; 40000 USD"),
    ("Custou dois milhões e meio de reais", "2500000 BRL"),
    ("meio milhão de dólares", "500000 USD"),
    ("Pagou mil, duzentos e trinta reais e dez centavos", "1230.1 BRL"),
    ("a quantia de R$ 10.000,00 (dez mil reais)", "10000 BRL"),
    ("prazo de 5 (cinco) anos", "5 year"),
    ("multa de 10% (vinte por cento)", "10 %; 20 %"),
    ("juros de 1% ao mês e 12% a.a.", "1 % /month; 12 % /year"),
    ("15 dias úteis ou um ano", "15 business day; 1 year"),
    ("caiu meio ponto percentual, ou 50 pontos-base", "0.5 pp; 0.5 pp"),
    ("entre 10 e 20% do valor", "10 %; 20 %"),
    ("de R$ 1,2 a R$ 1,4 bilhão", "1200000000 BRL; 1400000000 BRL"),
    ("cerca de 3 mil pessoas e mais de dez lojas", "about 3000; more 10"),
    ("dois vírgula cinco por cento", "2.5 %"),
    ("Uma vez que um dos réus juntou uma prova", ""),
    ("Há apenas um réu", "1"),
    ("às fls. 12/15, 18 e 20, no item 3.2 e no 4º andar, às 14h30", ""),
    ("EMENTA. 1. O pedido procede. 2 - Recurso provido.", ""),
    ("Ana, OAB/SP 123.456, telefone (11) 98765-4321 ou +55 11 3456-7890", ""),
    ("reajuste de 28, 86% sobre R$ 100.000, 00", "28.86 %; 100000 BRL"),
    ("pagou R$ 500, 30 dias depois, com 10, 20% de multa", "500 BRL; 30 day; 10; 20 %"),
    ("pena de 2 anos, 6 meses e 10 dias", "30 month; 10 day"),
    ("prazos de 2 anos e 6 meses, respectivamente", "2 year; 6 month"),
    ("2 milhões e 300 mil reais", "2300000 BRL"),
    ("pagou R$ 1 milhão e 200 mil ações", "1000000 BRL; 200000"),
    ("ficou negativo em 3 trimestres, no prazo quinquenal", "3 quarter"),
    ("Foram tre\u0302s milho\u0303es", "3000000"),
]


@pytest.mark.parametrize(("text", "expected"), ENGLISH + PORTUGUESE, ids=lambda value: value[:40])
def test_reads(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("We sold 1.234 of the units", None, "1.234"),
        ("Vendemos 1.234 das unidades", None, "1234"),
        ("We sold 1.234 of the units", "pt", "1234"),
        ("1,234", "pt-BR", "1.234"),
        ("The fine was R$ 1.234", None, "1234 BRL"),
        ("The debt was R$ 1.234 billion", None, "1234000000 BRL"),
        ("They paid three million for it", "pt", "3000000"),
    ],
)
def test_language_settles_separators(text, language, expected):
    assert read(text, language) == expected


def test_the_callers_decimal_precision_rounds_nothing():
    with decimal.localcontext(prec=3):
        assert read("$1,234,567.89") == "1234567.89 USD"


@given(st.integers(0, 10**14), st.sampled_from(["en", "pt"]))
def test_any_amount_reads_back(cents, language):
    amount = Decimal(cents) / 100
    written = f"{amount:,.2f}".translate(str.maketrans(",.", ".,") if language == "pt" else {})
    (fact,) = extract_facts(f"Total: € {written}.", language=language)
    assert (Decimal(fact.value), fact.unit, fact.text) == (amount, "EUR", f"€ {written}")


PIECES = [
    *"0123456789.,-()%$/ \n*²½'[]:xQéﬁ\u0301\u200b😀",
    *("R$", " million", " mil", " e ", " and ", " to ", "one", " um ", " March ", " de ", " a "),
    *(" half ", " point ", " cents", " reais", "2024", "hundred"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_ordered_facts_with_true_spans(text):
    facts = extract_facts(text)
    assert all(fact.text and text[fact.start : fact.end] == fact.text for fact in facts)
    assert [fact.start for fact in facts] == sorted(fact.start for fact in facts)
