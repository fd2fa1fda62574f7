"""All sources here are fictional."""

import random

import pytest

from lastro import check

CALL = (
    "Welcome to Orrery's third quarter 2031 call. Revenue was $910 million, up 7% from a year ago. "
    "Lens revenue grew 11% to $530 million, while mirror revenue fell 2% to $380 million. "
    "Gross margin was 38.4%, an improvement of 120 basis points. "
    "GAAP EPS was $0.84 and adjusted EPS was $0.97. "
    "Operating expenses were $220 million, compared with $200 million in the second quarter. "
    "We had a net loss of $14 million in our Iberian unit. "
    "Free cash flow in the Baltic unit was $61 million. Churn fell from 9% to 5%. "
    "Orders in Peru and Chile were $44 million and $27 million, respectively. "
    "We have 4,100 employees. For the full year, we expect revenue of $3.5 to $3.7 billion."
)
RULING = (
    "1. O auto exige R$ 640.000,00 de IRPJ e R$ 230.000,00 de CSLL. "
    "2. A multa de ofício foi reduzida de 150% para 75%, e os juros são de 1% ao mês. "
    "3. Arbitram-se R$ 20.000,00 (vinte mil reais) por danos morais e R$ 8.500,00 por danos "
    "materiais. 4. Honorários de 12% (doze por cento) sobre o valor da causa. "
    "5. A receita bruta foi de R$ 12 milhões em 2026 e de R$ 15 milhões em 2027. "
    "6. Em 2027 houve prejuízo de R$ 2,1 milhões. 7. O prazo decadencial é de cinco anos."
)


def outcome(claim, context, citation=None):
    result = check(claim, context=context, citation=citation)
    kinds = (f.kind for f in result.findings if f.kind not in ("other_form", "rounded"))
    return " ".join([result.verdict, *kinds]).removeprefix("unsupported ")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Q3 sales came to $910 million.", "matched"),
        ("The mirror business brought in $380 million.", "matched"),
        ("Non-GAAP earnings were $0.97 a share.", "matched"),
        ("In Q2, operating costs were $200 million, against $220 million in Q3.", "matched"),
        ("Churn improved to 5%.", "matched"),
        ("Orders in Chile were $27 million.", "matched"),
        ("At $530 million, lens revenue was above mirror revenue at $380 million.", "matched"),
        ("A receita subiu 7%.", "matched"),
        ("Mirror revenue was $530 million.", "wrong_subject"),
        ("Lens revenue was $910 million.", "wrong_subject"),
        ("Operating margin was 38.4%.", "wrong_subject"),
        ("Adjusted EPS was $0.84.", "wrong_subject"),
        ("Net income was $910 million.", "wrong_subject"),
        ("The Baltic unit had a net loss of $14 million.", "wrong_subject"),
        ("Orders in Peru were $27 million.", "wrong_subject"),
        ("Orrery has 4,100 customers.", "wrong_subject"),
        ("Full-year revenue was $3.5 billion.", "wrong_subject"),
        ("Churn fell by 5%.", "wrong_subject"),
        ("Second quarter revenue was $910 million.", "wrong_period"),
        ("Third quarter operating expenses were $200 million.", "wrong_period"),
        ("Revenue rose 7% sequentially.", "wrong_period"),
        ("It expects fourth quarter revenue of $3.5 to $3.7 billion.", "wrong_period"),
        ("Mirror revenue grew 2%.", "wrong_direction"),
        ("Gross margin contracted 120 basis points.", "wrong_direction"),
        ("Operating expenses fell to $220 million.", "wrong_direction"),
        ("The Iberian unit made a net profit of $14 million.", "wrong_direction"),
        ("Churn went from 5% to 9%.", "wrong_direction wrong_direction"),
        ("Prism revenue was $530 million.", "unverified unconfirmed"),
        ("Churn was 9%.", "unverified unconfirmed"),
        ("Revenue did not grow 7%.", "unverified unconfirmed"),
        ("Operating expenses rose $20 million.", "matched derived"),
        ("Operating expenses were up 10% sequentially.", "matched derived"),
        ("Churn fell 4 percentage points.", "matched derived"),
        ("Orders in Peru and Chile totaled $71 million.", "matched derived"),
        ("Lens revenue exceeded mirror revenue by $150 million.", "matched derived"),
        ("Gross margin was previously 37.2%.", "matched derived"),
        ("Operating expenses fell $20 million.", "wrong_direction derived"),
        ("Mirror revenue exceeded lens revenue by $150 million.", "wrong_direction derived"),
    ],
)
def test_a_call(claim, expected):
    assert outcome(claim, CALL) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("A exigência de CSLL é de R$ 230.000,00.", "matched"),
        ("A penalidade foi reduzida a 75%.", "matched"),
        ("O dano moral foi fixado em R$ 20.000,00.", "matched"),
        ("O faturamento bruto de 2027 foi de R$ 15 milhões.", "matched"),
        ("A exigência de CSLL é de R$ 640.000,00.", "wrong_subject"),
        ("A multa é de 1% ao mês.", "wrong_subject"),
        ("O dano material foi fixado em R$ 20.000,00.", "wrong_subject"),
        ("Os honorários são de 12% sobre o valor da condenação.", "wrong_subject"),
        ("A receita líquida de 2026 foi de R$ 12 milhões.", "wrong_subject"),
        ("O prazo prescricional é de cinco anos.", "wrong_subject"),
        ("Em 2026, a receita bruta foi de R$ 15 milhões.", "wrong_period"),
        ("A multa foi majorada para 75%.", "wrong_direction"),
        ("A multa foi mantida em 150%.", "wrong_direction"),
        ("Em 2027 houve lucro de R$ 2,1 milhões.", "wrong_direction"),
        ("IRPJ e CSLL somam R$ 870.000,00.", "matched derived"),
        ("A receita bruta cresceu 25% em 2027.", "matched derived"),
    ],
)
def test_a_ruling(claim, expected):
    assert outcome(claim, RULING) == expected


@pytest.mark.parametrize(
    "claim",
    [
        "Revenue rose $20 million.",
        "Operating expenses were up 10% year over year.",
        "Operating expenses were $20 million.",
    ],
)
def test_arithmetic_on_another_subject_or_period_derives_nothing(claim):
    result = check(claim, context=CALL)
    assert result.verdict == "unsupported"
    assert "derived" not in {finding.kind for finding in result.findings}


def test_operands_come_from_the_citation():
    assert "derived" not in outcome("Churn fell 4 points.", CALL, "We have 4,100 employees.")


def test_the_arithmetic_is_shown_with_its_operands():
    result = check("Operating expenses grew 10%.", context=CALL)
    assert result.findings[0].message.endswith(
        "($220 million − $200 million) ÷ $200 million = 10.00%."
    )
    assert [span.text for span in result.evidence] == ["$220 million", "$200 million"]


def test_a_finding_points_at_both_subjects():
    result = check("Operating margin was 38.4%.", context=CALL)
    (finding,) = result.findings
    assert (finding.span.text, finding.evidence.text) == ("Operating margin", "Gross margin")
    assert CALL[finding.evidence.start : finding.evidence.end] == "Gross margin"
    assert result.checked == ("facts", "binding")
    assert result.relations.claim_source == "fails"


def test_any_occurrence_that_binds_is_enough():
    source = "Costs fell 6%. Revenue rose 6%."
    assert outcome("Revenue grew 6%.", source) == "matched"
    assert outcome("Revenue grew 6%.", source, "Costs fell 6%.") == "uncited"
    assert outcome("Revenue fell 6%.", source) == "wrong_direction"


def test_an_earlier_sentence_sets_the_period():
    source = "First, the full year. Revenue was $8 billion. Now Q4. Revenue was $3 billion."
    assert outcome("Q4 revenue was $3 billion.", source) == "matched"
    assert outcome("Q4 revenue was $8 billion.", source) == "wrong_period"
    assert outcome("Q4 revenue was $8 billion.", "Revenue was $8 billion.") == "matched"


def test_a_year_named_in_passing_ends_with_a_return_to_the_quarter():
    source = (
        "Welcome to our second quarter call. Rates fell in the second half of 2029. "
        "Loans in the second quarter were $500 million. Deposits rose $760 million."
    )
    assert outcome("Deposits rose $760 million in the second quarter of 2030.", source) != (
        "wrong_period"
    )


def test_an_estimate_does_not_take_over_the_tense_before_it():
    source = "Capex was $41 million and we currently estimate 2030 capex to be $80 million."
    assert outcome("It expects capex of $80 million in 2030.", source) == "matched"


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        (
            "A multa foi de R$ 8.000,00 e os juros, de R$ 1.200,00.",
            "Os juros foram de R$ 1.200,00.",
            "Os juros foram de R$ 8.000,00.",
        ),
        (
            "Revenue was $80 million and capex, $12 million.",
            "Capex was $12 million.",
            "Capex was $80 million.",
        ),
    ],
)
def test_a_comma_may_stand_for_the_second_verb(source, true, false):
    assert (outcome(true, source), outcome(false, source)) == ("matched", "wrong_subject")


def test_each_of_many_names_keeps_its_own_figure():
    generator = random.Random(0)
    names = ["".join(generator.choices("bcdfglmnprt", k=6)).title() for _ in range(150)]
    amounts = generator.sample(range(10, 999), len(names))
    pairs = list(zip(names, amounts, strict=True))
    source = ", ".join(f"{name} revenue was ${amount} million" for name, amount in pairs)
    for (name, amount), (_, other) in (generator.sample(pairs, 2) for _ in range(20)):
        assert outcome(f"{name} sales were ${amount} million.", source) == "matched"
        assert outcome(f"{name} sales were ${other} million.", source) == "wrong_subject"


def test_any_jumble_of_words_gets_a_verdict_with_true_spans():
    generator = random.Random(1)
    words = f"{CALL} {RULING} ( ) ; respectively from to".split()
    for _ in range(300):
        source = " ".join(generator.choices(words, k=25))
        claim = " ".join(generator.sample(source.split(), 12))
        for finding in check(claim, context=source).findings:
            assert claim[finding.span.start : finding.span.end] == finding.span.text


SEGMENTS = (
    "Lens Services revenue fell 4%. Turning to the next slide. Its sister did better. "
    "Revenue was flat there. On the year, OMX revenue rose 19%. "
    "EBITDA in this segment climbed 31%. Our frozen business grew 13%. "
    "Our snacks business did well, delivering two-year retail sales growth of 21%. "
    "We grew for the full fiscal year, including a 5% increase in organic sales. "
    "We increased capex by $130 million. "
    "We pulled our levers, capturing $20 million of synergies, managing our storm costs, which "
    "were $36 million. EBITDA was $129.5 million, which included $5.4 million of state aid. "
    "Net income was $50 million, including a $7 million legal charge."
)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("OMX EBITDA climbed 31%.", "matched"),
        ("Lens Services EBITDA climbed 31%.", "unverified unconfirmed"),
        ("Snacks retail sales grew 21%.", "matched"),
        ("Frozen retail sales grew 21%.", "unverified unconfirmed"),
        ("Organic sales rose 5% in the fourth quarter.", "wrong_period"),
        ("Capex was $130 million higher.", "matched"),
        ("Capex was $130 million.", "wrong_subject"),
        ("Storm costs were $36 million.", "matched"),
        ("Storm costs were $20 million.", "wrong_subject"),
        ("Excluding state aid, EBITDA was $124.1 million.", "matched derived"),
        ("Without the legal charge, net income was $57 million.", "matched derived"),
    ],
)
def test_a_subject_or_a_part_that_stands_apart_from_its_figure(claim, expected):
    assert outcome(claim, SEGMENTS) == expected


@pytest.mark.parametrize(
    "claim",
    [
        "Excluding state aid, EBITDA was $134.9 million.",
        "Excluding taxes, EBITDA was $124.1 million.",
        "Without the legal charge, net income was $43 million.",
    ],
)
def test_only_the_named_part_is_left_out_and_with_its_sign(claim):
    assert check(claim, context=SEGMENTS).verdict == "unsupported"


PLANS = (
    "Orrery's is making good progress. Thank you all. Net sales were $865 million, down 8%. "
    "We had a fine autumn. It was warm. Our Orrery's brand sales were down 25%. "
    "Revenue was up 15.4% on a reported basis and up 12.2% on an FX-neutral basis. "
    "We reaffirm our EPS guidance of $12.75. Of revenues, 48% came from outside the United States. "
    "Under the repurchase plan, we have $2 billion remaining. It was a good year. It went well. "
    "Demand was best in China where our revenues were up 62%. We plan to close 35% of our stores. "
    "Adjusted EPS grew 5%. Bookings were 95% of prior year bookings."
)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Orrery's sales fell 8% to $865 million.", "matched"),
        ("Reported revenue grew 15.4%.", "matched"),
        ("Orrery reported FX-neutral revenue growth of 12.2%.", "matched"),
        ("Reported revenue grew 12.2%.", "wrong_subject"),
        ("It reaffirmed EPS guidance of $12.75.", "matched"),
        ("It raised EPS guidance to $12.75.", "unverified unconfirmed"),
        ("48% of revenues came from the United States.", "unverified unconfirmed"),
        ("It repurchased $2 billion of shares.", "unverified unconfirmed"),
        ("Revenue in China was up 62%.", "matched"),
        ("Revenue in Japan was up 62%.", "unverified unconfirmed"),
        ("It plans to close 35% of its stores.", "matched"),
        ("It closed 35% of its stores.", "unverified unconfirmed"),
        ("Gross profit rose 5%.", "wrong_subject"),
        ("Bookings grew 95%.", "wrong_subject"),
    ],
)
def test_an_opposite_a_plan_or_another_place_is_not_matched(claim, expected):
    assert outcome(claim, PLANS) == expected


def test_a_refund_is_not_a_retention():
    source = "Admite-se a retenção de 25% dos valores pagos."
    result = check("Admite-se a devolução de 25%.", context=source)
    assert result.verdict == "unverified"
    assert [(f.span.text, f.evidence.text) for f in result.findings] == [("devolução", "retenção")]
