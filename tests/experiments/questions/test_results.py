"""Every company and figure here is fictional."""

from collections import Counter

import pytest

import lastro
from lastro.experiments.questions.building import BuildCounts, build
from lastro.experiments.questions.sources import from_folder

WELCOME = "Welcome to Orrery's third quarter 2031 earnings call.\n"
BEM_VINDOS = "Bem-vindos à teleconferência de resultados do 2º trimestre de 2031 da Serra Azul.\n"
Q3 = "the third quarter of 2031"


@pytest.fixture
def ask(tmp_path):
    def questions(text, name="call.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return [q for q, _ in build(from_folder(tmp_path, None, 0), 0, 20, BuildCounts())]

    return questions


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("Revenue was $1.52 billion.", {f"What was Orrery's revenue in {Q3}?": "$1.52 billion"}),
        (
            "Net sales grew 6.5% year over year to $412 million.",
            {
                f"What were Orrery's net sales in {Q3}?": "$412 million",
                f"By what percentage did Orrery's net sales rise in {Q3}, year over year?": "6.5%",
            },
        ),
        (
            "Net income was $31 million, or $0.37 per diluted share.",
            {
                f"What was Orrery's net income in {Q3}?": "$31 million",
                f"What was Orrery's net income per share in {Q3}?": "$0.37",
            },
        ),
        (
            "In Clocks, adjusted EBITDA was $35 million compared with $29 million last year.",
            {f"What was Orrery's adjusted EBITDA in Clocks in {Q3}?": "$35 million"},
        ),
        (
            "Speaker 2: Um, we, we ended the quarter with, uh, $240 million in cash.",
            {f"What was Orrery's cash at the end of {Q3}?": "$240 million"},
        ),
        (
            "Year-to-date, we returned $45.2 million to shareholders.",
            {
                "How much did Orrery return to shareholders in the first nine months of 2031?": (
                    "$45.2 million"
                )
            },
        ),
        (
            "We expect full-year capex to be between $1.2 and $1.4 billion.",
            {"What capex does Orrery expect for fiscal year 2031?": "$1.2 to $1.4 billion"},
        ),
        (
            "In the third quarter of 2030, gross margin was 41.5%.",
            {"What was Orrery's gross margin in the third quarter of 2030?": "41.5%"},
        ),
        (
            "We expect capex of $35 million.",
            {"What capex does Orrery expect, according to the document?": "$35 million"},
        ),
        (
            "Sales in our Clocks segment declined 4.5% on an organic basis.",
            {
                f"By what percentage did Orrery's sales in its Clocks segment fall in {Q3},"
                " on an organic basis?": "4.5%"
            },
        ),
        (
            "Software represented 62% of total revenues.",
            {f"What percentage of Orrery's total revenues did software make up in {Q3}?": "62%"},
        ),
        (
            "We repaid $120 million of debt, and we lost $0.39 per share.",
            {
                f"What amount of debt did Orrery repay in {Q3}?": "$120 million",
                f"How much did Orrery lose per share in {Q3}?": "$0.39",
            },
        ),
        (
            "Revenue was $5.1 million higher.",
            {f"By what amount did Orrery's revenue rise in {Q3}?": "$5.1 million"},
        ),
        (
            "We achieved a 76% retention rate.",
            {f"What was Orrery's retention rate in {Q3}?": "76%"},
        ),
    ],
)
def test_a_statement_becomes_a_question(ask, said, asked):
    assert {q.question: q.gold for q in ask(WELCOME + said)} == asked


@pytest.mark.parametrize(
    "said",
    [
        "Revenue was $5.1 million. Revenue was $6.2 million.",
        "Revenue was $5.1 million. Total net sales were $6.2 million.",
        "Let me turn to the Clocks segment. Operating margin was 12.4%.",
        "In brass parts, revenue was $5.1 million.",
        "Excluding the sale, net income was $5.1 million.",
        "Last year, revenue was $5.1 million.",
        "That compares with net income of $5.1 million.",
        "Revenue was more than $5 million.",
        "If demand holds, revenue of $5.1 million is within reach.",
        "Can you confirm? Analysts ask whether revenue was $5.1 million?",
        "Revenue was 2 trillion 642.3 billion won.",
        "Revenue rose 8% when excluding the sale.",
        "According to the trade body, revenue was $5.1 million.",
        "We had $5.1 million in cash, credit and other funds.",
        "In our Clocks segment, demand held. Revenue was $5.1 million.",
        "Our <inaudible> revenue was $5.1 million.",
        "Our return on equity was between 14% and 18%.",
        "We expect an operating margin of 16% for fiscal 2030.",
        "The impact was $5.1 million.",
        "You said that your revenue was $5.1 million.",
    ],
)
def test_nothing_is_asked_without_one_sure_answer(ask, said):
    assert ask(WELCOME + said) == []


def test_citations_are_every_restatement_and_no_chance_likeness(ask):
    restated = [
        "Revenue was $1.52 billion.",
        "That $1,520 million is a record.",
        "With revenue near $1.5 billion, we are proud.",
    ]
    asked = ask(WELCOME + "\n".join([*restated, "Our debt is still some $1.5 billion."]))
    assert [list(q.citations) for q in asked if q.gold == "$1.52 billion"] == [restated]


def test_one_value_of_two_measures_is_cited_apart(ask):
    said = ["Revenue rose 8%.", "Operating costs rose 8%."]
    (question,) = ask(WELCOME + " ".join(said))
    assert question.citations == (said["costs" in question.question],)


def test_a_figure_under_a_condition_is_no_second_answer(ask):
    said = "Net income was $31 million. Excluding the sale, net income was $29 million."
    assert [question.gold for question in ask(WELCOME + said)] == ["$31 million"]


def test_the_finest_form_is_the_gold(ask):
    (question,) = ask(WELCOME + "Revenue was $399 million. Total revenue was $399.3 million.")
    assert (question.gold, len(question.citations)) == ("$399.3 million", 2)


def test_a_file_name_tells_the_company_and_the_period(ask):
    (question,) = ask("Free cash flow was $88 million.", "ORR_q2_2031.txt")
    assert question.question == "What was ORR's free cash flow in the second quarter of 2031?"


def test_a_last_quarter_must_tell_itself_from_its_year(ask):
    said = "Revenue was $88 million. For the full year, net income was $21 million."
    assert {question.question for question in ask(said, "ORR_q4_2031.txt")} == {
        "What was ORR's revenue, according to the document?",
        "What was ORR's net income in fiscal year 2031?",
    }
    twice = "Revenue was $88 million. For the full year, revenue was $301 million."
    assert "$88 million" not in [question.gold for question in ask(twice, "ORR_q4_2031.txt")]


def test_an_annual_report_needs_no_quarter(ask):
    (question,) = ask("In 2030, operating income was $21 million.")
    assert question.question == "What was the company's operating income in fiscal year 2030?"


def test_results_in_portuguese(ask):
    said = (
        "A receita líquida foi de R$ 2,84 bilhões, alta de 6,5% sobre o ano anterior."
        " Os investimentos somaram R$ 1.250 milhões no trimestre."
        " Encerramos o trimestre com dívida líquida de R$ 910 milhões."
    )
    where = "da Serra Azul no segundo trimestre de 2031"
    questions = ask(BEM_VINDOS + said)
    assert {q.question: q.gold for q in questions} == {
        f"Qual foi a receita líquida {where}?": "R$ 2,84 bilhões",
        f"Em que percentual cresceu a receita líquida {where}, em relação ao ano anterior?": "6,5%",
        f"Quais foram os investimentos {where}?": "R$ 1.250 milhões",
        "Qual foi a dívida líquida da Serra Azul ao fim do segundo trimestre de 2031?": (
            "R$ 910 milhões"
        ),
    }
    assert {q.language for q in questions} == {"pt"}


@pytest.mark.parametrize(
    ("said", "question", "gold"),
    [
        ("O índice de Basileia ficou em 16,2%.", "Qual foi o índice de Basileia {}?", "16,2%"),
        ("A margem EBITDA atingiu 31,4% no 2T31.", "Qual foi a margem EBITDA {}?", "31,4%"),
        (
            "Registramos lucro líquido de R$ 55,1 milhões.",
            "Qual foi o lucro líquido {}?",
            "R$ 55,1 milhões",
        ),
        (
            "O EBITDA ajustado somou R$ 412 milhões.",
            "Qual foi o EBITDA ajustado {}?",
            "R$ 412 milhões",
        ),
        (
            "As despesas de pessoal recuaram 3,4%.",
            "Em que percentual caíram as despesas de pessoal {}?",
            "3,4%",
        ),
        (
            "Houve aumento de 7,2% nas receitas de serviços.",
            "Em que percentual cresceram as receitas de serviços {}?",
            "7,2%",
        ),
        (
            "O lucro bruto apresentou alta de 9,1%.",
            "Em que percentual cresceu o lucro bruto {}?",
            "9,1%",
        ),
        ("O lucro bruto teve queda de 9,1%.", "Em que percentual caiu o lucro bruto {}?", "9,1%"),
        (
            "A receita líquida é de R$ 88 milhões.",
            "Qual foi a receita líquida {}?",
            "R$ 88 milhões",
        ),
        (
            "A Companhia registrou prejuízo de R$ 12 milhões.",
            "Qual foi o prejuízo {}?",
            "R$ 12 milhões",
        ),
    ],
)
def test_a_statement_in_portuguese_becomes_a_question(ask, said, question, gold):
    where = "da Serra Azul no segundo trimestre de 2031"
    assert {q.question: q.gold for q in ask(BEM_VINDOS + said)} == {question.format(where): gold}


def test_the_year_after_sobre_is_a_base_and_not_the_period(ask):
    said = "O lucro líquido foi de R$ 19 bilhões no ano de 2030, alta de 11,1% sobre o ano de 2029."
    (change,) = (q.question for q in ask(said) if q.gold == "11,1%")
    assert "na comparação com 2029" in change and "no ano de 2029" not in change


def test_grade_accepts_a_right_answer_in_another_form(ask):
    (question,) = ask(WELCOME + "We expect full-year capex to be between $1.2 and $1.4 billion.")
    answers = ("between $1,200 million and $1,400 million", "$1.2 to $1.5 billion")
    right, wrong = (lastro.grade(a, question.gold, question=question.question) for a in answers)
    assert (right.outcome, wrong.outcome != "variant") == ("variant", True)


def test_nine_in_ten_real_transcripts_yield_three(shared):
    sources = from_folder(shared / "data/en/ectsum/transcripts", None, 0)
    counts = Counter(question.source for question, _ in build(sources, 0, 3, BuildCounts()))
    assert sum(count == 3 for count in counts.values()) >= 92
