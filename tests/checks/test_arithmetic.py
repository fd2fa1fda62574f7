"""Working is recomputed and unshown work is derived. The company and its figures are fictional."""

import random
import re

import pytest

import lastro

SOURCE = """# Quillon Mills: annual report 2031

(In millions, except per share data)

| | 2031 | 2030 |
|---|---|---|
| Revenue | $4,820 | $4,115 |
| Cost of sales | 2,930 | 2,610 |
| Operating income | 731 | 566 |
| Net income | 512 | 389 |
| Inventories | 644 | 578 |
| Current assets | 1,935 | 1,720 |
| Current liabilities | 1,240 | 1,185 |

Flour revenue was $1,350 million in 2031. Feed revenue was $915 million in 2031.
The company had 208 million shares outstanding in 2031.
For 2032, the company expects revenue of $5,100 million to $5,400 million.
"""
FONTE = "A receita líquida foi de R$ 482,0 milhões em 2031 e de R$ 411,5 milhões em 2030."


def findings(result):
    return [finding for claim in result.claims for finding in claim.findings]


# Working with a gap for its result; the right result; a slip.
SHOWN = [
    ("The change in revenue was $4,820 million - $4,115 million = ${} million.", "705", "715"),
    ("Revenue growth = (4,820 - 4,115) / 4,115 = {}%", "17.1", "19.1"),
    ("Revenue growth = (4,820 / 4,115 − 1) × 100 = {}%", "17.1", "14.6"),
    ("Average inventories = (644 + 578) / 2 = ${} million", "611", "621"),
    ("Days of inventory = 365 * 644 / 2,930 = {} days", "80.2", "82.4"),
    ("The current ratio is 1,935 ÷ 1,240 ≈ {}.", "1.56", "1.65"),
    ("Net margin = net income / revenue\n= 512 / 4,820\n= {}%", "10.6", "11.6"),
    (r"\[ \text{{Net margin}} = \frac{{512}}{{4,820}} \times 100 = {}\% \]", "10.6", "12.6"),
    (r"The current ratio is $\frac{{1935}}{{1240}} \approx {}$.", "1.56", "1.46"),
    (
        "1. Gross profit = 4,820 - 2,930 = 1,890\n2. Gross margin = 1,890 / 4,820 = {}%",
        "39.2",
        "37.2",
    ),
    ("A receita cresceu (482,0 − 411,5) / 411,5 = {}%.", "17,1", "19,1"),
    ("A variação foi de R$ 482,0 milhões − R$ 411,5 milhões = R$ {} milhões.", "70,5", "75,0"),
]


@pytest.mark.parametrize(("working", "right", "slip"), SHOWN)
def test_shown_working_is_recomputed(working, right, slip):
    source = FONTE if working.startswith("A ") else SOURCE
    sound = lastro.check_answer(working.format(right), source)
    assert sound.verdict == "matched", sound
    slipped = lastro.check_answer(working.format(slip), source)
    (fault,) = [finding for finding in findings(slipped) if finding.fault]
    assert (fault.kind, slip in fault.span.text) == ("wrong_value", True)
    assert right.replace(",", ".") in fault.message.replace(",", ".")


@pytest.mark.parametrize(
    ("working", "operand"),
    [
        ("Revenue growth = (4,820 - 4,015) / 4,015 = 20.0%", "4,015"),
        ("Net margin = 572 / 4,820 = 11.9%", "572"),
        ("Average inventories = (644 + 598) / 2 = $621 million", "598"),
        ("Gross profit = 4,820 - 2,930 = 1,890\n\nGross margin = 1,980 / 4,820 = 41.1%", "1,980"),
    ],
)
def test_right_arithmetic_on_an_invented_operand_is_a_fault(working, operand):
    result = lastro.check_answer(working, SOURCE)
    assert operand in [finding.span.text for finding in findings(result) if finding.fault], result


def test_an_operand_is_traced_to_an_earlier_step():
    answer = "Gross profit = 4,820 - 2,930 = 1,890\n\nGross margin = 1,890 / 4,820 = 39.2%"
    (last,) = [f for f in lastro.check_answer(answer, SOURCE).claims[-1].findings if f.formula]
    step, cell = last.operands
    assert (step.in_, step.start, step.text) == ("answer", answer.index("1,890"), "1,890")
    assert (cell.in_, cell.row, cell.column) == ("source", "Revenue", "2031")


# A claim with a gap; the true figure; a false one; the operands.
UNSHOWN = {
    "change": ("Revenue rose by ${} million from 2030 to 2031.", "705", "745", "4,820 4,115"),
    "growth": ("Net income grew {}% in 2031.", "31.6", "24.0", "512 389"),
    "share": ("Flour revenue was {}% of revenue in 2031.", "28.0", "33.5", "1,350 4,820"),
    "margin": ("The operating income margin was {}% in 2031.", "15.2", "13.8", "731 4,820"),
    "ratio": (
        "The ratio of current assets to current liabilities was {} in 2031.",
        "1.56",
        "1.45",
        "1,935 1,240",
    ),
    "per share": ("Net income per share was ${} in 2031.", "2.46", "2.86", "512 208"),
    "midpoint": (
        "The midpoint of expected revenue for 2032 is ${} million.",
        "5,250",
        "5,350",
        "5,100 5,400",
    ),
    "average": (
        "Average inventories over 2030 and 2031 were ${} million.",
        "611",
        "631",
        "644 578",
    ),
    "sum": ("Flour and feed revenue totalled ${} million in 2031.", "2,265", "2,365", "1,350 915"),
    "Portuguese": ("A receita líquida cresceu {}% em 2031.", "17,1", "14,6", "482,0 411,5"),
}


@pytest.mark.parametrize("kind", UNSHOWN)
def test_unshown_work_is_derived_from_what_the_claim_names(kind):
    claim, true, false, operands = UNSHOWN[kind]
    source = FONTE if kind == "Portuguese" else SOURCE
    result = lastro.check_answer(claim.format(true), source)
    assert result.verdict == "matched", result
    (derived,) = [finding for finding in findings(result) if finding.kind == "derived"]
    assert all(source[span.start : span.end] == span.text for span in derived.operands)
    figures = {re.search(r"\d[\d,]*", span.text)[0] for span in derived.operands}
    assert figures == set(operands.split())
    assert all(figure in derived.formula for figure in figures)
    assert not lastro.check_answer(claim.format(false), source).passed


@pytest.mark.parametrize(
    ("question", "answer", "verdict"),
    [
        ("By how much did revenue grow in 2031?", "17.1%", "matched"),
        ("What was the net income margin in 2031?", "10.6%", "matched"),
        ("By how much did revenue grow in 2031?", "31.6%", "unsupported"),
        (None, "Revenue fell 17.1% in 2031.", "unsupported"),
        (None, "Revenue rose by $705 billion from 2030 to 2031.", "unsupported"),
        # It looks computed, and the source lacks what would settle it.
        (None, "The ratio of net income to equity was 0.18 in 2031.", "unverified"),
        (None, "Flour revenue was 41% of domestic revenue in 2031.", "unverified"),
        # An amount that the source states otherwise, and a plain one that it never gives.
        (None, "Net income was $705 million in 2031.", "unsupported"),
        (None, "The company paid a fine of $37 million in 2031.", "unsupported"),
    ],
)
def test_a_figure_is_derived_refuted_or_left_unverified(question, answer, verdict):
    result = lastro.check_answer(answer, SOURCE, question)
    assert result.verdict == verdict, result


FORMULAS = {
    "{a} + {b} - {c}": lambda a, b, c: a + b - c,
    "{a} - {b} - {c}": lambda a, b, c: a - b - c,
    "({a} - {b}) / {c}": lambda a, b, c: (a - b) / c,
    "{a} / ({b} + {c})": lambda a, b, c: a / (b + c),
    "{a} + {b} / {c}": lambda a, b, c: a + b / c,
    "{a} × {b} ÷ {c}": lambda a, b, c: a * b / c,
    "({a} + {b} + {c}) / 3": lambda a, b, c: (a + b + c) / 3,
    "{a} / (({b} + {c}) / 2)": lambda a, b, c: a / ((b + c) / 2),
}


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_random_formula_passes_only_with_its_result_and_the_sources_operands(formula):
    chance = random.Random(formula)
    for _ in range(10):
        a, b, c, invented = chance.sample(range(3001, 9999, 50), 4)
        source = f"Flour sales were ${a:,}. Feed sales were ${b:,}. Bran sales were ${c:,}."
        slip = chance.choice([0.8, 1.25])
        for first, factor, verdict in (
            (a, 1, "matched"),
            (a, slip, "unsupported"),
            (invented, 1, "unsupported"),
        ):
            working = formula.format(a=f"{first:,}", b=f"{b:,}", c=f"{c:,}")
            value = FORMULAS[formula](first, b, c) * factor
            result = lastro.check_answer(f"The result is {working} = {value:,.3f}.", source)
            assert result.verdict == verdict, (source, result)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Net margin in 2031 = 512 / 4,820 = 10.6%", "matched"),
        ("Net margin in 2031 = net income / revenue = 731 / 4,820 = 15.2%", "unverified"),
        ("Net margin in 2031 = 389 / 4,820 = 8.1%", "unverified"),
        ("Revenue growth = (512 - 389) / 389 = 31.6%", "unverified"),
        ("Revenue growth = (4,820 - 4,115) / 4,820 = 14.6%", "unverified"),
        ("Revenue fell by (4,820 - 4,115) / 4,115 = 17.1% in 2031.", "unsupported"),
        ("The gross margin was 39.2% in 2031.", "matched"),
        ("The operating margin was 15.2% in 2031.", "matched"),
        ("The operating margin was 13.8% in 2031.", "unsupported"),
        ("Return on equity was 18.3% in 2031.", "unverified"),
        ("The quick ratio was 0.83 in 2031.", "unverified"),
        ("Feed revenue grew 8.3% in 2031.", "unverified"),
    ],
)
def test_a_result_is_held_to_its_name(answer, verdict):
    assert lastro.check_answer(answer, SOURCE).verdict == verdict


RANGE = "Revenue is expected to be $500 million to $540 million."
YEARS = "| In millions | 2031 | 2030 | 2029 |\n|---|---|---|---|\n| Revenue | 60 | 50 | 43 |"
TWO_COMPANIES = [
    {"title": "Alder Corp", "text": "Revenue was $210 million."},
    {"title": "Birch Inc", "text": "Revenue was $340 million."},
]
ARMS = "A mortalidade foi de 12,5% no grupo controle e de 7,5% no grupo tratado."


@pytest.mark.parametrize(
    ("answer", "source", "right", "wrong"),
    [
        ("The midpoint is ${} million.", RANGE, "520", "540"),
        ("The middle of the range is ${} million.", RANGE, "520", "540"),
        (
            "O ponto médio é de R$ {} milhões.",
            "A projeção de receita é de R$ 70 milhões a R$ 90 milhões.",
            "80",
            "90",
        ),
        ("Average revenue over the three years was ${} million.", YEARS, "51", "60"),
        ("Birch's revenue exceeded Alder's by ${} million.", TWO_COMPANIES, "130", "150"),
        ("A mortalidade foi {} pontos percentuais menor no grupo tratado.", ARMS, "5", "3"),
        ("Operating margin {} 1.4 percentage points in 2031.", SOURCE, "rose", "fell"),
        (
            "Operating margin was {}% in 2031.",
            "Norvik reported revenue of $480 million in 2031. Operating income was $72 million.",
            "15",
            "18",
        ),
        (
            "As mulheres eram {}% dos pacientes.",
            "O estudo incluiu 240 pacientes, dos quais 144 eram mulheres.",
            "60",
            "40",
        ),
        (r"$$\frac{{482{{,}}0}}{{411{{,}}5}} \approx {}$$ é a razão.", FONTE, "1{,}17", "1{,}27"),
    ],
)
def test_only_the_result_passes_and_no_operand_in_its_place(answer, source, right, wrong):
    assert lastro.check_answer(answer.format(right), source).passed
    assert not lastro.check_answer(answer.format(wrong), source).passed


@pytest.mark.parametrize(
    "answer",
    [
        "The average of $60 million and $50 million is $55 million.",
        "- 2031: $60 million\n- 2030: $50 million\n- Average: $55 million",
    ],
)
def test_operands_beside_their_result_are_not_taken_for_it(answer):
    question = "What was average revenue in 2030 and 2031?"
    assert lastro.check_answer(answer, YEARS, question).verdict == "matched"


def test_working_on_another_subjects_figure_does_not_pass():
    source = "Pro costs $49 per month. Starter costs $19 per month."
    question = "What does Pro cost for a year?"
    assert lastro.check_answer("$49 × 12 = $588 per year.", source, question).passed
    result = lastro.check_answer("$19 × 12 = $228 per year.", source, question)
    assert result.verdict == "unverified"
    assert findings(result)[0].evidence.text == "$49 per month"


def test_a_date_in_brackets_is_no_division():
    answer = "Entre a extinção (19/12/2022) e o crime (17/02/2023) passou menos tempo."
    result = lastro.check_answer(answer, context="Extinção em 19/12/2022. Crime em 17/02/2023.")
    assert not any(claim.faults for claim in result.claims)
