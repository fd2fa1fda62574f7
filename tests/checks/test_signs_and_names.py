"""A figure keeps its sign and its owner, however briefly it is given. All is fictional."""

import pytest

import lastro

INCOME = "| In millions | 2031 | 2030 |\n|---|---|---|\n| Net income (loss) | (15) | 32 |"
RESULTADO = "| R$ mil | 2031 | 2030 |\n|---|---|---|\n| Resultado financeiro | (8.200) | 3.100 |"
ARMS = "Mortality was 12.5% in the control group and 7.5% in the treated group."
PLANS = (
    "The Pro plan costs $49 per month and includes 20 seats. "
    "The Basic plan costs $19 per month and includes 5 seats."
)
TOWNS = "| Município | População |\n|---|---|\n| Serra Alva | 52.300 |\n| Rio Manso | 31.700 |"
ASSETS = "| | Floating rate assets £m |\n|---|---|\n| Euro | 10.5 |\n| Other | 31.2 |"


@pytest.mark.parametrize(
    ("question", "answer", "source", "right", "wrong"),
    [
        (None, "Net {} was $32 million in 2030.", INCOME, "income", "loss"),
        ("Net income in 2031?", "{}$15 million", INCOME, "-", ""),
        (
            None,
            "O resultado financeiro foi {} em R$ 8,2 milhões em 2031.",
            RESULTADO,
            "negativo",
            "positivo",
        ),
        ("What was mortality in the treated group?", "{}%.", ARMS, "7.5", "12.5"),
        ("How many seats does Basic include?", "{}", PLANS, "5", "20"),
        (None, "Serra Alva tem {} mil habitantes.", TOWNS, "52,3", "31,7"),
        (None, "Euro floating rate assets were {}.", ASSETS, "£10.5 million", "10.5%"),
    ],
)
def test_the_right_one_passes_and_the_other_does_not(question, answer, source, right, wrong):
    assert lastro.check_answer(answer.format(right), source, question).passed
    assert not lastro.check_answer(answer.format(wrong), source, question).passed


def test_a_lone_no_is_a_claim_and_no_abbreviation():
    source = "Revenue was $480 million in 2031. Plant No. 4 made 12,000 tons."
    answer = lastro.check_answer("No. Revenue was $480 million.", source, "Did revenue grow?")
    assert [claim.verdict for claim in answer.claims] == ["unverified", "matched"]
    assert len(lastro.check_answer("Plant No. 4 made 12,000 tons.", source).claims) == 1
