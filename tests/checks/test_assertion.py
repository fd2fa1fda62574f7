"""Whether the source itself asserts what a claim repeats. The texts are fictional."""

import pytest

from lastro import check, check_answer

PASSED = ("supported", "matched")


def doubt(result):
    (finding,) = (f for f in result.findings if f.kind == "unconfirmed" or f.fault)
    return finding


@pytest.mark.parametrize(
    ("claim", "own", "not_its_own"),
    [
        (
            "The mill will close.",
            "Orders are thin. The mill will close.",
            "The mill will close? No, it stays open.",
        ),
        (
            "A usina será fechada.",
            "Faltam pedidos. A usina será fechada.",
            "A usina será fechada? Não, ela segue aberta.",
        ),
        (
            "The port reopens in May.",
            "Highlights:\n- The port reopens in May.\n- Freight is cheaper.",
            "Our outlook does not assume:\n- The port reopens in May.\n- Freight is cheaper.",
        ),
        (
            "O porto reabre em maio.",
            "Destaques:\n- O porto reabre em maio.\n- O frete está mais barato.",
            "A projeção não considera:\n- O porto reabre em maio.\n- O frete está mais barato.",
        ),
        ("No closures are planned.", "No closures are planned.", "No, closures are planned."),
        ("Não haverá cortes.", "Não haverá cortes.", "Não, haverá cortes."),
        (
            "The kiln is fully insured.",
            "The kiln is fully insured. It runs all year.",
            "The kiln is fully insured. Sorry, I misspoke: it has no cover.",
        ),
        (
            "O forno está segurado.",
            "O forno está segurado. Ele opera o ano todo.",
            "O forno está segurado. Perdão, me enganei: ele não tem apólice.",
        ),
        (
            "Orders fall sharply.",
            "It is winter. Orders fall sharply.",
            "Consider a downside scenario. Orders fall sharply.",
        ),
        (
            "O prazo é de 10 dias.",
            "O prazo é de 10 dias. (Incluído em maio)",
            "O prazo é de 10 dias. (Revogado pela nova lei)",
        ),
        (
            "A cláusula é válida.",
            "Resumo:\n- A cláusula é válida.",
            "Voto vencido:\n- A cláusula é válida.",
        ),
        (
            "§ 2º A multa dobra na reincidência.",
            "É vedado:\nI - vender bebidas;\nII - usar som.\n§ 2º A multa dobra na reincidência.",
            "§ 2º A multa dobra na reincidência? Não.",
        ),
        ("Margin ▲ 2 points", "Margin ▲ 2 points", "Margin ▼ 2 points"),
        ("Margem +2%", "Margem +2%", "Margem -2%"),
    ],
)
def test_a_repeated_sentence_is_supported_only_as_the_sources_own(claim, own, not_its_own):
    assert check(f"{claim} [1]", context=[own]).verdict == "supported"
    assert check(claim, context=own).verdict == "matched"
    for text in (claim, f"{claim} [1]"):
        assert check(text, context=[not_its_own]).verdict in ("unverified", "unsupported")


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        (
            "Tidewell opened a depot. Orrery bought a foundry. It was later sold.",
            "Orrery bought a foundry. It was later sold.",
            "Tidewell opened a depot. It was later sold.",
        ),
        (
            "A Maré abriu um depósito. A Lume comprou uma fundição. Ela foi multada.",
            "A Lume comprou uma fundição. Ela foi multada.",
            "A Maré abriu um depósito. Ela foi multada.",
        ),
    ],
)
def test_a_pronoun_must_point_where_it_did(source, true, false):
    assert check_answer(true, context=source).verdict == "matched"
    last = check_answer(false, context=source).claims[-1]
    assert last.verdict == "unverified"
    assert doubt(last).span.text in ("It", "Ela")


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        (
            "We did not pay the $4 million fee.",
            "The company did not pay the $4 million fee.",
            "The company paid the $4 million fee.",
        ),
        (
            "Não pagamos a multa de R$ 4 milhões.",
            "A empresa não pagou a multa de R$ 4 milhões.",
            "A empresa pagou a multa de R$ 4 milhões.",
        ),
        (
            "If the strike lasts, costs would rise by $9 million.",
            "Costs would rise by $9 million if the strike lasts.",
            "Costs rose by $9 million.",
        ),
        (
            "Se a greve durar, os custos subiriam R$ 9 milhões.",
            "Os custos subiriam R$ 9 milhões se a greve durar.",
            "Os custos subiram R$ 9 milhões.",
        ),
        (
            "The lender may charge a fee of 2%.",
            "A fee of 2% may be charged by the lender.",
            "The lender must charge a fee of 2%.",
        ),
        (
            "O credor pode cobrar multa de 2%.",
            "Multa de 2% pode ser cobrada pelo credor.",
            "O credor deve cobrar multa de 2%.",
        ),
        (
            "O locatário poderá sublocar 2 salas, desde que o locador consinta.",
            "Se o locador consentir, o locatário poderá sublocar 2 salas.",
            "O locatário poderá sublocar 2 salas.",
        ),
        (
            "We may restart the buyback once leverage falls below 2.5x.",
            "We could restart the buyback once leverage falls below 2.5x.",
            "We will restart the buyback once leverage falls below 2.5x.",
        ),
        (
            "O reexame de provas encontra óbice na Súmula 907/STJ.",
            "A Súmula 907/STJ não permite o reexame de provas.",
            "A Súmula 907/STJ permite o reexame de provas.",
        ),
        (
            "Não se afasta a multa de 20% quando o débito é compensado.",
            "Quando o débito é compensado, não se afasta a multa de 20%.",
            "Afasta-se a multa de 20% quando o débito é compensado.",
        ),
        (
            "We did not renew the lease, which ran for 12 years.",
            "The company did not renew the lease, which ran for 12 years.",
            "The company renewed the lease, which ran for 12 years.",
        ),
        (
            "We will open 12 stores.",
            "The company will open 12 stores.",
            "The company opened 12 stores.",
        ),
        (
            "Adjusted operating income was $70 million. GAAP operating income was $41 million.",
            "GAAP operating income came to $41 million.",
            "GAAP operating income came to $70 million.",
        ),
        (
            "Excluding the refund, net income was $18 million.",
            "Net income was $18 million excluding the refund.",
            "Including the refund, net income was $18 million.",
        ),
        (
            "Adjusted profit was $5 million.",
            "Non-GAAP profit was $5 million.",
            "Profit was $5 million.",
        ),
        (
            "O lucro recorrente foi de R$ 5 milhões.",
            "O lucro ajustado somou R$ 5 milhões.",
            "O lucro foi de R$ 5 milhões.",
        ),
        (
            "Excluding the fine, profit was $5 million.",
            "Profit before the fine was $5 million.",
            "Profit was $5 million.",
        ),
        (
            "Analysts expect revenue of $800 million.",
            "Revenue of $800 million is expected by analysts.",
            "The company expects revenue of $800 million.",
        ),
        (
            "Os analistas esperam receita de R$ 800 milhões.",
            "Receita de R$ 800 milhões é esperada pelos analistas.",
            "A empresa espera receita de R$ 800 milhões.",
        ),
        (
            "Ana Reis: Backlog is $60 million.\nRui Paz: Capex is $5 million.",
            "Ana Reis said that backlog is $60 million.",
            "Rui Paz said that backlog is $60 million.",
        ),
        (
            [
                {"title": "Orrery Inc.", "text": "Revenue was $310 million."},
                {"title": "Tidewell Corp.", "text": "Revenue was $95 million."},
            ],
            "Tidewell's revenue was $95 million.",
            "Tidewell's revenue was $310 million.",
        ),
        (
            [
                {"title": "Lume S.A.", "text": "A receita foi de R$ 310 milhões."},
                {"title": "Maré S.A.", "text": "A receita foi de R$ 95 milhões."},
            ],
            "A receita da Maré foi de R$ 95 milhões.",
            "A receita da Maré foi de R$ 310 milhões.",
        ),
    ],
)
def test_a_figure_passes_only_in_the_sources_frame(source, true, false):
    assert check(true, context=source).verdict in PASSED
    assert check(false, context=source).verdict not in PASSED


@pytest.mark.parametrize(
    ("answer", "question", "verdict_if_true"),
    [
        ("Tidewell opened a depot in Cork.", None, "unverified"),
        ("We opened a depot in Cork [1].", "What did Tidewell open?", "supported"),
    ],
)
def test_a_title_says_whose_a_passage_is(answer, question, verdict_if_true):
    passages = [
        {"title": "Orrery S.A. call", "text": "We opened a depot in Cork."},
        {"title": "Tidewell Ltda. call", "text": "We hired a treasurer."},
    ]
    (result,) = check_answer(answer, question=question, context=passages).claims
    assert [f.kind for f in result.faults] == ["wrong_subject"]
    asked = question and question.replace("Tidewell", "Orrery")
    true = check_answer(answer.replace("Tidewell", "Orrery"), question=asked, context=passages)
    assert true.verdict == verdict_if_true


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("There were zero layoffs.", "We laid off 40 workers."),
        ("Houve zero demissões.", "A receita cresceu."),
    ],
)
def test_a_count_of_zero_is_a_figure(claim, source):
    assert [fault.kind for fault in check(claim, context=source).faults] == ["missing_fact"]


def test_below_zero_is_a_sign_and_no_invented_figure():
    result = check("Cash flow fell below zero.", context="Cash flow was negative.")
    assert result.verdict == "unverified"


@pytest.mark.parametrize(
    ("question", "refusal", "source", "given"),
    [
        (
            "What was net income?",
            "The passage does not say.",
            "Revenue was $90 million. Net income was $7 million.",
            "$7 million",
        ),
        (
            "Qual foi o lucro líquido?",
            "Não consta do documento.",
            "A receita foi de R$ 90 milhões. O lucro líquido foi de R$ 7 milhões.",
            "R$ 7 milhões",
        ),
        ("What was net income?", "The passage does not say.", "Revenue was $90 million.", None),
        ("How to trim a seam?", "The passage does not say.", "Trim the seam to 2 cm.", None),
        (
            "What was net income in 2029?",
            "The passage does not say.",
            "Net income was $7 million in 2028.",
            None,
        ),
        (
            "Why did net income fall?",
            "The passage does not say.",
            "Net income fell 7%.",
            None,
        ),
    ],
)
def test_a_refusal_gets_a_note_where_the_source_answers(question, refusal, source, given):
    (result,) = check_answer(refusal, question=question, context=source).claims
    assert result.verdict == "abstained"
    notes = [(f.kind, f.fault, f.evidence.text) for f in result.findings]
    assert notes == ([("answerable", False, given)] if given else [])
