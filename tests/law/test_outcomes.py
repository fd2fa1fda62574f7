import random

import pytest

from lastro import check

# All of these decisions are fictional.
TWO_SIDES = "8. Recurso especial da Fazenda Nacional provido; do contribuinte, não conhecido."
CARF = (
    "Acordam os membros do colegiado, por unanimidade de votos, em negar provimento ao recurso de"
    " ofício e, quanto ao recurso voluntário, pelo voto de qualidade, em dar-lhe provimento parcial"
    " para afastar a multa, vencidos os Conselheiros Fulano e Beltrana, que negavam provimento."
)
BOTH = "Acordam, por maioria, em negar provimento ao recurso de ofício e ao recurso voluntário."
SINGLE_JUDGE = (
    "DECISÃO Trata-se de agravo contra decisão que inadmitiu o recurso especial."
    " O acórdão foi assim ementado: TAXA. Apelação provida."
    " É o relatório. Decido. Nesse sentido: TAXA DE BALSA. Recurso especial provido. (REsp"
    " 9.100.001/PR, Primeira Turma.) Ante o exposto, conheço do agravo para negar provimento ao"
    " recurso especial. Publique-se."
)
NAMELESS = (
    "Acordam os Ministros, por maioria, vencido o Sr. Ministro Fulano, negar provimento ao recurso."
)


def outcome(claim, source):
    result = check(claim, context=source)
    return " ".join([result.verdict, *(f.kind for f in result.faults)])


@pytest.mark.parametrize(
    ("claim", "source", "expected"),
    [
        ("Foi dado provimento ao recurso da Fazenda Nacional.", TWO_SIDES, "matched"),
        ("O STJ não conheceu do recurso especial do contribuinte.", TWO_SIDES, "matched"),
        ("The court granted the Treasury's appeal.", TWO_SIDES, "matched"),
        ("Foi dado provimento ao recurso do contribuinte.", TWO_SIDES, "unsupported wrong_subject"),
        ("The taxpayer's appeal was granted.", TWO_SIDES, "unsupported wrong_subject"),
        ("O recurso da Fazenda foi desprovido.", TWO_SIDES, "unsupported wrong_direction"),
        ("O recurso da Fazenda não foi provido.", TWO_SIDES, "unsupported wrong_direction"),
        (
            "Os recursos da Fazenda e do contribuinte foram providos.",
            TWO_SIDES,
            "unsupported wrong_subject",
        ),
        (
            "O acórdão afirma que o recurso da Fazenda foi negado.",
            TWO_SIDES,
            "unsupported wrong_direction",
        ),
        ("O recurso do contribuinte não foi provido.", TWO_SIDES, "unverified"),
        ("O recurso do contribuinte foi rejeitado.", TWO_SIDES, "unverified"),
        ("O recurso voluntário foi provido em parte.", CARF, "matched"),
        ("O CARF negou provimento ao recurso de ofício, por unanimidade.", CARF, "matched"),
        ("O contribuinte teve seu recurso parcialmente provido.", CARF, "matched"),
        ("O CARF negou provimento ao recurso voluntário.", CARF, "unsupported wrong_subject"),
        ("O CARF deu provimento ao recurso voluntário.", CARF, "unsupported wrong_direction"),
        ("O CARF deu provimento ao recurso voluntário para afastar a multa.", CARF, "unverified"),
        (
            "Por unanimidade, o recurso voluntário foi provido em parte.",
            CARF,
            "unsupported wrong_direction",
        ),
        ("Por maioria, o recurso voluntário foi provido em parte.", CARF, "unverified"),
        ("A decisão foi unânime.", CARF, "unverified"),
        ("O recurso voluntário foi desprovido.", BOTH, "matched"),
        ("Recursos de ofício e voluntário negados.", BOTH, "matched"),
        ("A decisão foi tomada por maioria.", BOTH, "matched"),
        ("A decisão foi unânime.", BOTH, "unsupported wrong_direction"),
        ("O julgamento foi convertido em diligência.", BOTH, "unsupported wrong_direction"),
        ("O recurso especial foi desprovido.", SINGLE_JUDGE, "matched"),
        ("O recurso especial foi provido.", SINGLE_JUDGE, "unsupported wrong_direction"),
        ("O recurso foi desprovido.", NAMELESS, "matched"),
        ("O recurso do contribuinte foi desprovido.", NAMELESS, "unverified"),
    ],
)
def test_outcomes(claim, source, expected):
    assert outcome(claim, source) == expected


@pytest.mark.parametrize(
    "claim",
    [
        "O recurso especial foi inadmitido.",
        "O Tribunal de origem deu provimento ao recurso.",
        "O recurso foi provido pelo Tribunal de origem.",
        "No REsp 9.100.001/PR, o recurso especial foi provido.",
        "O recurso especial deve ser provido quando há omissão.",
        "A parte pediu que fosse dado provimento ao recurso especial.",
        "O recurso especial foi interposto contra acórdão que deu provimento à apelação.",
    ],
)
def test_only_this_decisions_outcome_is_accused(claim):
    assert not check(claim, context=SINGLE_JUDGE).faults


def test_a_finding_shows_both_outcomes():
    (finding,) = check("O recurso da Fazenda foi desprovido.", context=TWO_SIDES).findings
    assert finding.span.text == "O recurso da Fazenda foi desprovido"
    assert finding.evidence.text == "Recurso especial da Fazenda Nacional provido"


def test_other_texts_have_no_outcomes():
    assert outcome("The appeal was denied.", "Our appeal was granted in March.") == "unverified"


def test_any_jumble_of_a_rulings_words_gives_exact_spans():
    words = f'{TWO_SIDES} {CARF} {SINGLE_JUDGE} ﬁm ; , ( " : \n'.split(" ")
    rng = random.Random(6)
    for _ in range(150):
        claim, source = (" ".join(rng.choices(words, k=rng.randint(1, n))) for n in (12, 60))
        claim = f"{claim} foi provido."
        result = check(claim, context=source)
        for span in [*result.evidence, *(f.evidence for f in result.findings if f.evidence)]:
            assert source[span.start : span.end] == span.text


def test_an_outcome_in_another_tense_is_no_added_denial():
    ruling = "Acordam os membros do colegiado, por unanimidade, negar provimento ao recurso."
    assert outcome("A turma negou provimento ao recurso.", ruling) == "matched"
