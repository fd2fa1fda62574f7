import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro.documents.document import Document
from lastro.experiments.questions.evidence import sentences_giving


def giving(text, gold):
    return [text[start:end] for start, end in sentences_giving(Document(text), gold)]


@pytest.mark.parametrize(
    ("gold", "sentence", "gives"),
    [
        ("$1.52 billion", "Revenue was $1,520 million.", True),
        ("$1.52 billion", "Revenue was about $1.5 billion.", True),
        ("$1.52 billion", "Revenue was 1.52 billion.", True),
        ("$1.52 billion", "Revenue was $1.523 billion.", True),
        ("$1.52 billion", "We had guided to $1.40 to $1.52 billion.", True),
        ("$1.52 billion", "Revenue was $1.52 million.", False),
        ("$1.52 billion", "Revenue was over $1 billion.", False),
        ("$1.52 billion", "We owe $2 billion.", False),
        ("12%", "Sales rose twelve percent.", True),
        ("12%", "The change was -12%.", True),
        ("12%", "We opened 12 stores.", False),
        ("$0.45", "We earned 45 cents a share.", True),
        ("150 basis points", "The margin rose 1.5 percentage points.", True),
        ("$6.25 to $6.35", "The top of the range is $6.35.", True),
        ("3 de julho de 2029", "O recurso foi julgado em 03/07/2029.", True),
        ("3 de julho de 2029", "O recurso foi julgado em julho de 2029.", False),
        ("REsp 9.000.777/SC", "Veja-se o AgInt no Recurso Especial n. 9000777.", True),
        ("REsp 9.000.777/SC", "Veja-se o REsp 9.000.778/SC.", False),
        ("Súmula 7/STJ", "Incidem as Súmulas 5 e 7 do STJ.", True),
        ("Súmula 7/STJ", "Incide a Súmula 7 do STF.", False),
        ("art. 150 do CTN", "Aplica-se o artigo 150, § 4º, do Código Tributário Nacional.", True),
        ("art. 150 do CTN", "Aplica-se o CTN.", False),
        ("art. 150 do CTN", "Aplica-se o art. 150 da Constituição Federal.", False),
        ("$8,417 million", "Total net sales 8,417 7,902", True),
        ("desprovido", "Nego provimento ao recurso.", True),
        ("desprovido", "Dou provimento ao recurso.", False),
        (
            "A taxa de vistoria não incide sobre balsas",
            "Sobre as balsas, a taxa de vistoria não incide.",
            True,
        ),
        ("A taxa de vistoria não incide sobre balsas", "A taxa foi paga.", False),
        ("Fulana Exemplar", "A relatora foi FULANA EXEMPLAR.", True),
        (["Lisbon", "Lisboa"], "A sede fica em Lisboa.", True),
        ("", "Nothing at all.", False),
    ],
)
def test_a_sentence_gives_the_answer_in_any_form(gold, sentence, gives):
    assert giving(sentence, gold) == [sentence] * gives


@given(st.integers(1001, 9999), st.permutations(range(3)))
def test_without_those_sentences_the_answer_is_gone(millions, order):
    sentences = [
        f"Revenue was ${millions:,} million.",
        f"That is about ${millions / 1000:.1f} billion.",
        "We thank our staff.",
    ]
    text, gold = " ".join(sentences[at] for at in order), f"${millions / 1000:.3f} billion"
    assert sorted(giving(text, gold)) == sentences[:2]
