import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lastro.text.abstention import read_stance

REFUSALS = [
    "I don't know.",
    "I don’t know",
    "N/A",
    "**Answer:** Unknown.",
    "Sorry, no idea.",
    "Not mentioned in the passage.",
    "The transcript does not say what the backlog was in Q4 2024.",
    "The passage gives no information about that painting.",
    "I can't determine headcount from the information provided.",
    "Headcount is not disclosed in the provided excerpt.",
    "There is no mention of a dividend.",
    "None of the documents discuss the merger.",
    "This cannot be determined from the given context.",
    "Based on the text, it is not possible to tell who signed.",
    "I'm sorry, but the context doesn't include the margin. Please check the annual report.",
    "The text does not name the painter. It only discusses the museum's opening hours.",
    "As an AI, I don't have access to live prices, so I can't say. Let me know if I can help!",
    "The document does not state what revenue was, or whether it was above $5 billion.",
    "Não sei informar.",
    "não consta",
    "Não informado.",
    "Não é possível responder com base no trecho fornecido.",
    "Com base no contexto, não é possível determinar o valor da multa.",
    "O texto fornecido não traz informação sobre juros de mora.",
    "O valor da causa não consta do documento.",
    "Não há, no trecho, menção ao relator.",
    "Infelizmente, não há informações suficientes sobre o prazo.",
    "Desculpe, mas não tenho essa informação. Recomendo consultar o inteiro teor.",
    "A ementa não menciona a alíquota. Ela trata apenas da decadência.",
    "Não consta no acórdão.",
    "A ementa é omissa quanto a isso.",
    "Inexiste referência a tal precedente no julgado.",
    "Infelizmente o acórdão não traz esse dado.",
    "Não há essa informação na decisão.",
    "O acórdão não menciona o relator.",
    "Não foi possível determinar o relator.",
    "Relator não identificado.",
    "It was not possible to determine the painter.",
    "Je n'en sais rien.",
    "Das ist mir nicht bekannt.",
    "Lo siento, no lo sé.",
    "El texto no menciona la fecha.",
    "Je ne sais pas.",
    "Désolé, mais le texte ne précise pas la date.",
    "Das weiß ich leider nicht.",
    "मुझे नहीं पता।",
    "क्षमा करें, मेरे पास इसकी जानकारी नहीं है।",
    "抱歉，我不知道。",
    "根据提供的文本，无法回答这个问题。",
    "لا أعرف.",
    "К сожалению, я не знаю.",
    "Не могу найти ответ.",
    "No lo sé. I don't know.",
]
CLAIMS = [
    "Paris",
    "No.",
    "The company did not disclose the price.",
    "We didn't raise prices.",
    "We don't know when demand will return.",
    "We cannot predict the outcome of the lawsuit.",
    "The Tomb of the Unknown Soldier",
    "There is no evidence that the drug works.",
    "Revenue does not include the discontinued unit.",
    "Não é possível o reexame de provas em recurso especial.",
    "O acórdão recorrido não se manifestou sobre a tese.",
    "Não há prova do dolo.",
    "O texto legal não menciona a hipótese.",
    "Não consta dos autos a procuração.",
    "Não consta no acórdão recorrido a data da citação.",
    "Não consta do acórdão qualquer omissão.",
    "O acórdão não menciona o dispositivo tido por violado.",
    "Não foi possível determinar o valor aduaneiro das mercadorias.",
    "Não conheço do recurso.",
    "Os documentos apresentados pela parte não indicam o pagamento.",
    "No se puede fumar aquí.",
]
HEDGES = [
    ("I'm not sure, but I think it was Picasso.", "I think it was Picasso"),
    ("I don't know, maybe Lyon?", "maybe Lyon"),
    ("The text doesn't give the backlog, but revenue was $5 billion.", "revenue was $5 billion"),
    ("Although the text doesn't name him, the painter is Goya.", "the painter is Goya"),
    ("Revenue was $5 billion, and the text doesn't give the backlog.", "Revenue was $5 billion"),
    ("The text omits the backlog and revenue was $5 billion.", "revenue was $5 billion"),
    ("The text has no backlog figure. It mentions 40 stores.", "It mentions 40 stores"),
    ("I cannot confirm it. The capital is Lyon.", "The capital is Lyon"),
    ("I lack live data, but as of my last update, Ana ran it.", "as of my last update, Ana ran it"),
    ("Não tenho certeza, mas acho que foi Portinari.", "acho que foi Portinari"),
    ("O trecho não informa os juros; a multa foi de 75%.", "a multa foi de 75%"),
    ("Embora o texto não mencione a data, o relator negou o pedido.", "o relator negou o pedido"),
    ("我不确定，但可能是巴黎。", "可能是巴黎"),
    ("Не знаю, но думаю, что Париж.", "думаю, что Париж"),
]


@pytest.mark.parametrize("text", REFUSALS)
def test_a_refusal_abstains(text):
    assert read_stance(text).abstains


@pytest.mark.parametrize("text", CLAIMS)
def test_a_negative_claim_is_no_refusal(text):
    stance = read_stance(text)
    assert (stance.declines, stance.assertions) == ((), ((0, len(text)),))


@pytest.mark.parametrize(("text", "asserted"), HEDGES)
def test_a_hedge_declines_and_asserts(text, asserted):
    stance = read_stance(text)
    assert stance.declines
    assert [text[start:end] for start, end in stance.assertions] == [asserted]


def test_an_empty_text_neither_declines_nor_asserts():
    stance = read_stance(" \n")
    assert (stance.declines, stance.assertions, stance.abstains) == ((), (), False)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*REFUSALS, *CLAIMS, ",", "but", "ß*"]) | st.text(max_size=6)))
def test_spans_lie_in_the_text_and_never_overlap(pieces):
    text = " ".join(pieces)
    stance = read_stance(text)
    edges = [edge for span in sorted(stance.declines + stance.assertions) for edge in span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
