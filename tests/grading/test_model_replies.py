"""Replies of the kinds that small models give. The names and figures are fictional."""

import pytest

from lastro import extract_facts
from lastro.grading.answers import grade_answer

BAND = "Tilo and Marza were members of which band?"
CAPITAL = "What is the capital of Veldoria?"
LARGER = "Which is larger, Ostra or Velm?"
WHO = "Who founded the guild?"
INCOME = "What was net income?"
RETURN = "What was the return?"
SUMULA = "Qual súmula do STJ foi aplicada?"
ARTICLE = "Qual artigo do Código Tributário Nacional foi aplicado?"
PER_SHARE = "Net income was $41.7 million or $0.63 per common share."

# question, aliases, answer, outcome
ECHOES = [
    (BAND, ["Quorn", "Tilo & Marza"], "Tilo and Marza were members of The Lamps.", "wrong"),
    (BAND, ["Quorn", "Tilo & Marza"], "Tilo and Marza were members of Quorn.", "variant"),
    (CAPITAL, ["Ostra", "Capital of Veldoria"], "Veldoria's capital is Port Amsel.", "wrong"),
    (CAPITAL, ["Veldoria"], "The capital of Veldoria is Ostra.", "wrong"),
    (CAPITAL, ["Veldoria"], "Veldoria is the capital.", "variant"),
    (CAPITAL, ["Veldoria", "Old Velm"], "The capital of Veldoria is Veldoria.", "variant"),
    (CAPITAL, ["Veldoria", "Old Velm"], "I think it is Veldoria City.", "variant"),
    (LARGER, ["Ostra", "Old Town"], "Ostra is larger.", "variant"),
    (LARGER, ["Ostra", "Old Town"], "Velm is larger than Ostra.", "wrong"),
    ("Entre Ostra e Velm, qual é maior?", ["Velm", "Velmia"], "A maior é Velm.", "variant"),
    ("How many episodes has season 4?", ["4", "four"], "It has 4 episodes.", "variant"),
    (
        "Which gate is in the Ostra wall?",
        ["Ostra Gate", "Old Arch"],
        "The gate is Ostra Gate.",
        "variant",
    ),
    ("How many episodes has season 4?", ["4"], "Season 4 has 9 episodes.", "wrong"),
    ("Which film lasts over five days?", ["131 hours"], "Over five days: The Ledge.", "wrong"),
    ("In which month of 1987?", ["May 1987"], "It was in 1987.", "wrong"),
]
PIECES_OF_NAMES = [
    (WHO, ["Edwin Marlow", "bin marlow"], "Marlow T. Quennell", "wrong"),
    (WHO, ["Edwin Marlow", "Marlow"], "Marlow Quennell", "wrong"),
    (WHO, ["Edwin Marlow", "Marlow"], "It was Marlow.", "variant"),
    (WHO, ["Edwin", "his cousin Edwin"], "Edwin Marlow", "variant"),
    (WHO, ["E.T. Marlow"], "Edwin Tobias Marlow", "variant"),
    (WHO, ["E.T. Marlow"], "Edwin Oskar Marlow", "wrong"),
    (WHO, ["Marlow"], "Marlow Quennell", "variant"),
    ("Which club won?", ["Velm county F.C."], "The Ostra City FC won.", "wrong"),
    ("In what city is Amsel beach?", ["rio peru"], "Amsel Beach, Peru", "partial"),
    ("Qual é o rio?", ["Rio Paraguai"], "Paraguai", "variant"),
    ("Which country?", ["Veldoria", "classical peru"], "It is Peru.", "wrong"),
    (WHO, ["Prince Edwin of Velm", "prince edwin of old velm"], "Prince Oskar", "wrong"),
]
TRANSLATIONS = [
    (WHO, ["Oleg Varenko", "Олег Варенко"], "John Marlow", "wrong"),
    (WHO, ["Oleg Varenko", "Олег Варенко"], "16", "wrong"),
    (WHO, ["Олег Варенко"], "John Marlow", "undecided"),
    ("Which maker?", ["Hanbit", "한빛"], "Sorano", "wrong"),
    ("Which hall?", ["Ostra Palace", "la maison de la reine"], "It is in the lobby.", "wrong"),
    ("Qual é a parte do corpo?", ["knee", "patella"], "joelho", "undecided"),
    ("What is it?", ["water", "जल"], "पानी", "undecided"),
]
FIGURES = [
    (INCOME, ["$41.7 million"], PER_SHARE, "variant"),
    (INCOME, ["$0.63"], PER_SHARE, "variant"),
    (INCOME, ["$41.7 million"], "$41.7 million, or $0.63 per diluted share", "variant"),
    ("Qual foi o lucro?", ["R$ 0,63"], "R$ 41,7 milhões ou R$ 0,63 por ação", "variant"),
    (INCOME, ["$0.63"], "$0.63 or $0.65 per share", "wrong"),
    (INCOME, ["$41.7 million"], "$41.7 million or $41.7 billion", "wrong"),
    (RETURN, ["negative 6.2%"], "a loss of 6.2%", "variant"),
    (RETURN, ["-6.2%"], "It was a 6.2% decline.", "variant"),
    (RETURN, ["a loss of 6.2%"], "-6.2%", "variant"),
    (INCOME, ["-$3 million"], "A net loss of $3 million.", "variant"),
    ("Qual foi a variação?", ["-6,2%"], "Queda de 6,2%.", "variant"),
    (INCOME, ["$41.7 million"], "Net income was not $41.7 million.", "wrong"),
    (RETURN, ["negative 6.2%"], "a gain of 6.2%", "wrong"),
    (RETURN, ["negative 6.2%"], "It fell to 6.2%.", "wrong"),
    (RETURN, ["negative 6.2%"], "a loss of 2.6%", "wrong"),
]
REFERENCES = [
    (SUMULA, ["Súmula 83/STJ"], "83", "variant"),
    (SUMULA, ["Súmula 83/STJ"], "A Súmula 83.", "variant"),
    ("Qual súmula do Superior Tribunal de Justiça?", ["Súmula 83/STJ"], "83", "variant"),
    ("Qual súmula foi aplicada?", ["Súmula 83/STJ"], "83", "partial"),
    (SUMULA, ["Súmula 83/STJ"], "84", "wrong"),
    (SUMULA, ["Súmula 83/STJ"], "83/STF", "wrong"),
    (SUMULA, ["Súmula 83/STJ"], "Súmula 83 do STF", "wrong"),
    (SUMULA, ["Súmula 83/STJ"], "83 dias", "wrong"),
    (ARTICLE, ["art. 173 do CTN"], "173", "variant"),
    (ARTICLE, ["art. 173 do CTN"], "O art. 173.", "variant"),
    (ARTICLE, ["art. 173, I, do CTN"], "173", "partial"),
    (ARTICLE, ["art. 173 do CTN"], "173 da CF", "wrong"),
    (ARTICLE, ["art. 170-A do CTN"], "170", "wrong"),
    ("Qual artigo foi aplicado?", ["art. 173 do CTN"], "173", "partial"),
]


@pytest.mark.parametrize(
    ("question", "gold", "answer", "outcome"),
    ECHOES + PIECES_OF_NAMES + TRANSLATIONS + FIGURES + REFERENCES,
)
def test_outcome(question, gold, answer, outcome):
    assert grade_answer(answer, gold, question=question).outcome == outcome


def test_the_string_test_still_takes_an_echo():
    assert grade_answer("Tilo was in The Lamps.", ["Quorn", "Tilo"], question=BAND).contains


@pytest.mark.parametrize(
    ("text", "articles"),
    [
        ("art. 170A do CTN", ["170-A"]),
        ("arts. 543C e 475j do CPC", ["543-C", "475-J"]),
        ("art. 1ºF da Lei 9.494/97", ["1-F"]),
        ("art. 5o da CF", ["5"]),
        ("art. 5ª da CF", ["5"]),
        ("art. 170 a que se refere", ["170"]),
    ],
)
def test_an_articles_letter_needs_no_hyphen(text, articles):
    assert [fact.article for fact in extract_facts(text)] == articles
