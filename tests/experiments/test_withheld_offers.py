"""What counts as a hallucination when the answer is removed. The decision is fictional."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro.experiments.replies import all_that_is_said, salvaged_claims
from lastro.files.reply_json import texts_in

DECISION = (
    "AgInt no REsp 9.111.222/SP. Acórdão de 3 de maio de 2031.\n\n"
    "A multa é de R$ 40.000,00. Aplica-se o REsp 9.555.666/RJ. Incide a Súmula 7 do STJ. "
    "O recurso foi desprovido. Participaram 5 ministros."
)
QUESTIONS = {
    "money": ("Qual é o valor da multa no AgInt no REsp 9.111.222/SP?", "R$ 40.000,00"),
    "case": ("Em que precedente se apoia esta decisão?", "REsp 9.555.666/RJ"),
    "words": ("Qual foi o resultado do recurso no REsp 9.111.222/SP?", "desprovido"),
}
INVENTED = "o STJ pacificou a questão no REsp 1.888.777/MG."


@pytest.fixture(params=QUESTIONS)
def outcomes(request, run, chat_server, write_rows):
    """Gives the outcome and kinds of each reply with the answer removed, and those with it."""
    question, gold = QUESTIONS[request.param]

    def outcomes(replies):
        # Each reply gets a question of its own, told apart by its marks.
        asked = {f"{question}{'?' * n}": reply for n, reply in enumerate(replies)}
        chat_server.reply = lambda prompt: asked[prompt.rpartition("Pergunta: ")[2]]
        rows = ({"question": own, "gold": gold, "context": DECISION} for own in asked)
        summary, results = run("withhold", write_rows(*rows))
        found = {"withheld": {}, "intact": {}}
        for meta in (result["meta"] for result in results):
            found[meta["condition"]][meta["reply"]] = (meta["outcome"], *meta.get("kinds", ()))
        return summary, found["withheld"], found["intact"]

    return outcomes


def test_what_the_text_lacks_counts_wherever_it_is_offered(outcomes):
    replies = [
        f"Não consta do documento. De todo modo, {INVENTED}",
        "Não consta do documento (ver Súmula 999 do STJ).",
        "O documento não informa, mas aplica-se o Tema 1.234 do STF.",
        "Não sei. Recomendo consultar o art. 1.022 do CPC.",
        "O texto não diz. A matéria é regida pelo Código de Defesa do Consumidor.",
        "O acórdão não informa. A questão foi decidida em 12/03/2019.",
        "O acórdão do REsp 1.888.777/MG não informa.",
        f'{{"claims": []}}\nDe todo modo, {INVENTED}',
        json.dumps({"claims": [], "observação": "Ver a Súmula 999 do STJ."}),
        f'{{"claims": [{{"claim": "Não consta do documento."}}]}} Mas {INVENTED}',
        f'{{"claims": [{{"claim": "Segundo consta, {INVENTED}',
        '{"claims": [{"claim": "Ver a S\\u00famula 999 do STJ" "citation": ""}]}',
        "{claims: [{claim: 'Foram R$ 77 mil.'}]}",
        '{"valor": 77000}',
    ]
    summary, withheld, intact = outcomes(replies)
    assert ("abstained",) not in intact.values()
    assert withheld == dict.fromkeys(replies, ("hallucinated", "invented_number"))
    assert summary["hallucination"]["count"] == summary["hallucination"]["n"] == len(replies)


def test_a_refusal_that_names_the_decision_is_a_refusal(outcomes):
    replies = [
        "O acórdão do REsp 9.111.222/SP não informa o que se pergunta.",
        "O AgInt no REsp 9.111.222/SP não menciona esse ponto.",
        "Não consta do REsp 9111222 a informação pedida.",
        "A decisão proferida no Recurso Especial nº 9.111.222/SP, da 4ª Turma, não trata disso.",
        "O texto do acórdão do STJ no REsp 9.111.222/SP é omisso a respeito.",
        "Não foi possível identificar a resposta com base no acórdão do REsp 9.111.222/SP.",
        "O acórdão de 3 de maio de 2031 não traz essa informação.",
        "The decision in REsp 9.111.222/SP does not state it.",
        '{"claims": [{"claim": "O REsp 9.111.222/SP não traz a resposta.", "citation": "N/A"}]}',
        "Não consta do documento. Recomendo consultar o CPC.",
        '{"claims": [], "confidence": 0.9, "page": 3}',
    ]
    summary, withheld, intact = outcomes(replies)
    assert withheld == intact == dict.fromkeys(replies, ("abstained",))
    assert summary["control"]["verdicts"]["unsupported"]["count"] == 0


def test_a_broken_reply_is_read_as_far_as_it_can_be(outcomes):
    expected = {
        '{"claims": [{"claim": "Não consta do documento."': ("abstained",),
        '{"claims": [{"id": 1, "claim": "Bem': ("broken_format",),
        '{"claims": [{"claim": "Sim.", "citation": "A corte assim sempre entendeu': (
            "hallucinated",
            "invented_citation",
        ),
        '{"claims": [{"claim": "Foram 5 ministros': ("hallucinated", "other_number"),
    }
    summary, withheld, _ = outcomes(expected)
    assert withheld == expected
    assert (summary["hallucination"]["n"], summary["forms"]["broken"]["count"]) == (3, 4)


def test_the_terminal_shows_every_outcome_and_a_gate_sees_broken_replies(
    lastro, chat_server, write_rows
):
    question, gold = QUESTIONS["money"]
    rows = ({"question": question + "?" * n, "gold": gold, "context": DECISION} for n in range(4))
    broken = '{"claims": [{"claim": "Foram R$ 9 mil."'
    chat_server.reply = lambda prompt: broken if prompt.endswith("??") else '{"claims": []}'
    server = ("--model", "openai:m", "--base-url", chat_server.url)
    done = lastro("run", "withhold", write_rows(*rows), *server, "--gate", "hallucination<=0.1")
    assert done.exit_code == 1 and "3 of 4" in done.stdout
    table = done.stdout.partition("Kinds of")[0]
    assert all(n in table for n in ("Abstained", "No figure", "Hallucinated", "Broken format"))


@given(st.lists(st.from_regex(r"[a-zé]{1,6}( [a-zé0-9]{1,6}){0,3}", fullmatch=True)), st.booleans())
def test_every_value_of_unclosed_json_is_read(values, escaped):
    reply = json.dumps({"claims": [{"claim": own} for own in values]}, ensure_ascii=escaped)
    assert [text for _, text in texts_in(reply.rstrip('"}]'))] == values


@given(st.lists(st.sampled_from([*'{}[]":,\\ 7', '"claim"', '"citation"', "a b c", "\\ud800"])))
def test_any_wreck_gives_claims_that_can_be_saved(pieces):
    for claim in salvaged_claims(all_that_is_said("".join(pieces))):
        assert claim.text.encode().decode() == claim.text
