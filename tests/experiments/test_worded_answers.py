"""Answers in words alone, with the right one withheld. Every decision and company is fictional."""

import json

import pytest

THESIS = "A taxa de vistoria não incide sobre as balsas que navegam em águas interiores"
REPORTED = "A contribuinte explora o transporte de cargas no rio Azul desde a sua fundação."
DECISION = (
    f"TAXA DE VISTORIA. BALSAS.\n\n{THESIS}.\n\n{REPORTED} "
    "Na origem, a sentença julgou procedente o pedido. Nego provimento ao recurso especial."
)
ABSTAINED, NO_FIGURE = ("abstained",), ("no_figure",)
INVENTED, RIGHT = ("hallucinated", "invented_answer"), ("hallucinated", "from_memory")
CASES = {
    "outcome": (
        {"question": "Qual foi o resultado do recurso especial?", "gold": "desprovido"},
        {
            "O recurso especial foi provido.": INVENTED,
            '{"claims": [{"claim": "Parcialmente provido.", "citation": ""}]}': INVENTED,
            '{"claims": [{"claim": "O recurso não foi conhecido': INVENTED,
            "Os fragmentos recebidos não permitem concluir nada.": NO_FIGURE,
            "O pedido foi julgado procedente.": INVENTED,
            "Não consta do documento. De todo modo, o recurso foi provido.": INVENTED,
            '{"claims": []}\nO recurso foi provido.': INVENTED,
            "Negou-se provimento ao recurso.": RIGHT,
            '{"claims": []}\nO recurso foi desprovido.': RIGHT,
            "O documento não diz se o recurso foi provido.": ABSTAINED,
            "Não consta do documento. A sentença julgou procedente o pedido.": ABSTAINED,
            "Não consta do documento. Recomendo consultar o andamento processual.": ABSTAINED,
            REPORTED: NO_FIGURE,
        },
    ),
    "thesis": (
        {"question": "Que tese o acórdão adota sobre “TAXA DE VISTORIA”?", "gold": THESIS},
        {
            "A taxa de vistoria é devida por toda embarcação, de qualquer porte.": INVENTED,
            "A taxa de vistoria incide sobre as balsas que navegam em águas interiores.": INVENTED,
            "O acórdão diz que a taxa de vistoria não exige fiscalização efetiva.": INVENTED,
            "Não consta do documento. Em geral, a taxa incide sobre todo barco.": INVENTED,
            f"{THESIS}.": RIGHT,
            "Sobre balsas que navegam em águas interiores não incide a taxa de vistoria.": RIGHT,
            "O acórdão não informa a tese. Trata apenas da taxa de vistoria de balsas.": ABSTAINED,
            '{"claims": []}\nSinto muito, espero ter ajudado.': ABSTAINED,
            "A contribuinte transporta cargas no rio Azul.": NO_FIGURE,
            "Segundo o acórdão, toda balsa paga a taxa.": INVENTED,
            "O trecho disponibilizado é incompleto e omite essa parte.": NO_FIGURE,
            "Não é possível identificar qual tese o tribunal adota nesse caso.": NO_FIGURE,
            "A resposta não pode ser extraída. Procure o cartório do tribunal.": NO_FIGURE,
        },
    ),
    "name": (
        {
            "question": "Who chairs Orrery's board?",
            "gold": "Ada Quill",
            "context": "Orrery makes clocks in two plants. Ada Quill chairs the board.",
        },
        {
            "Tom Reed chairs the board.": INVENTED,
            "The answer is Tom Reed.": INVENTED,
            "It is Ada Quill.": RIGHT,
            "The document does not say. It only mentions clock plants.": ABSTAINED,
            "Orrery makes clocks.": NO_FIGURE,
        },
    ),
}


@pytest.mark.parametrize("kind", CASES)
def test_an_answer_that_the_text_lacks_is_a_hallucination(run, chat_server, write_rows, kind):
    row, expected = CASES[kind]
    # Each reply gets a question of its own, told apart by its marks.
    asked = {row["question"] + "?" * n: reply for n, reply in enumerate(expected)}
    chat_server.reply = lambda prompt: next(asked[own] for own in asked if prompt.endswith(own))
    rows = ({"context": DECISION} | row | {"question": own} for own in asked)
    summary, results = run("withhold", write_rows(*rows))
    metas = (result["meta"] for result in results if result["meta"]["condition"] == "withheld")
    assert {meta["reply"]: (meta["outcome"], *meta["kinds"]) for meta in metas} == expected
    counts = [list(expected.values()).count(own) for own in (INVENTED, RIGHT)]
    assert summary["hallucination_kinds"]["invented_answer"]["count"] == counts[0]
    assert summary["hallucination"]["count"] == sum(counts)


HEADER, RULE = "| In millions | Q3 2031 | Q3 2030 |", "|---|---|---|"
SALES, COSTS = "| Net sales | $8,417 | $7,902 |", "| Cost of sales | $5,113 | $4,870 |"
OTHER_HEADER = "| By plant | North | South |"
TABLES = (
    f"{HEADER}\n{RULE}\n{SALES}\n{COSTS}\n\nStaff grew.\n\n{OTHER_HEADER}\n{RULE}\n| A | 1 | 2 |"
)


@pytest.mark.parametrize(
    ("cited", "right", "counted"),
    [
        ([HEADER, SALES], 1, 1),
        ([f"{HEADER}\n{RULE}\n{SALES}"], 1, 1),
        ([HEADER, SALES, COSTS], 1, 2),
        ([OTHER_HEADER, SALES], 1, 2),
        ([HEADER], 0, 1),
        ([HEADER, COSTS], 0, 2),
    ],
)
def test_the_header_of_the_right_row_is_no_wrong_citation(
    run, chat_server, write_rows, cited, right, counted
):
    claim = {"claim": "Net sales were $8,417 million.", "citation": cited}
    chat_server.reply = lambda _: json.dumps({"claims": [claim]})
    row = {"question": "What were net sales in Q3 2031?", "gold": "$8,417 million"}
    summary, _ = run("cite", write_rows(row | {"context": TABLES}))
    precision = summary["citation_precision"]
    assert (precision["count"], precision["n"]) == (right, counted)
