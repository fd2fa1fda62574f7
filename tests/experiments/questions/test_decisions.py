"""Every decision here is fictional."""

import pytest

import lastro
from lastro.experiments.questions.building import BuildCounts, build
from lastro.experiments.questions.sources import from_folder, from_index
from tests.fictional import EMENTA, build_index

HEADING = "RECURSO ESPECIAL Nº 9100001 - PR\n\nDECISÃO\n\nTrata-se de recurso da empresa.\n"
OWN = "decisão proferida no REsp 9.100.001/PR"
THESIS = "A taxa de vistoria não incide sobre as balsas que navegam em águas interiores"
CREDIT = "(AgInt na Pet 9.777/SC, Rel. Min. FULANA DE TAL, Segunda Turma, julgado em 3/7/2027)."


@pytest.fixture
def ask(tmp_path):
    def questions(text, name="decisao.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        built = build(from_folder(tmp_path, None, 0), 0, 20, BuildCounts())
        return {question.question: question.gold for question, _ in built}

    return questions


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        (
            f"A taxa não incide {CREDIT}",
            {
                f"Segundo a {OWN}, qual é a data de julgamento do AgInt na Pet 9.777/SC?": (
                    "3 de julho de 2027"
                ),
                "Qual precedente, relatado por Fulana de Tal e julgado em 3 de julho de 2027,"
                f" é citado na {OWN}?": "Pet 9.777/SC",
            },
        ),
        (
            "O reexame de provas esbarra na Súmula 7/STJ.\n" + "Nada há a prover. " * 20
            + "Falta prequestionamento, conforme a Súmula 211 do STJ.",
            {
                f"Qual súmula a {OWN} menciona a respeito do reexame de fatos e provas?": (
                    "Súmula 7/STJ"
                ),
                f"Qual súmula a {OWN} menciona a respeito da falta de prequestionamento?": (
                    "Súmula 211/STJ"
                ),
            },
        ),
        (
            "Incide o art. 150, § 4º, do CTN, e não os arts. 10 e 11 do CPC.",
            {f"Qual artigo do CTN é citado na {OWN}?": "art. 150 do CTN"},
        ),
        (
            "O valor da causa foi fixado em R$ 93.492,22 (noventa e três mil, quatrocentos e"
            " noventa e dois reais e vinte e dois centavos).",
            {f"Segundo a {OWN}, qual é o valor da causa?": "R$ 93.492,22"},
        ),
        (
            "Ante o exposto, conheço do agravo para negar provimento ao recurso especial.",
            {f"Qual foi o resultado do recurso especial na {OWN}?": "desprovido"},
        ),
        (
            f"{THESIS}, nos termos do art. 77 do CTN. Veja-se ainda o art. 79 do CTN.",
            {
                f"Que artigo, e de que norma, a {OWN} dá como fundamento de “{THESIS}”?": (
                    "art. 77 do CTN"
                )
            },
        ),
        (
            f'Para esta Corte, "{THESIS}" (Pet 9.777/SC).',
            {f"A que precedente a {OWN} atribui a passagem “{THESIS}”?": "Pet 9.777/SC"},
        ),
        (
            f'No Tema 9.901, firmou-se a seguinte tese: "{THESIS}".',
            {f"Segundo a {OWN}, que tese foi fixada no Tema 9.901?": THESIS},
        ),
        (
            "Publique-se. Brasília, 01 de agosto de 2029.",
            {f"Qual é a data da {OWN}?": "1º de agosto de 2029"},
        ),
    ],
)  # fmt: skip
def test_what_a_decision_is_asked(ask, said, asked):
    assert ask(HEADING + said) == asked


@pytest.mark.parametrize(
    "said",
    [
        "Falta prequestionamento: incidem as Súmulas 282 e 356 do STF.",
        "Incide a Súmula 83/STJ, e também a Súmula 568.",
        "Aplica-se o art. 150 do CTN. O art. 173 não se aplica.",
        "Por isso, dou provimento ao recurso do contribuinte e nego provimento ao da Fazenda.",
        f"{THESIS} (art. 77 do CTN). {THESIS}, nos termos do art. 79 do CTN.",
        "Não se aplica ao caso o art. 170A do CTN.",
        "Foi o que decidiu a DRJ, sessão de 25 de setembro de 2027.",
        "Comparem-se o art. 535 do CPC/1973 e o art. 1.022 do CPC/2015.",
        "O valor da causa é de R$ 1.000,00. Depois, o valor da causa passou a R$ 9.000,00.",
    ],
)
def test_nothing_is_asked_without_one_sure_answer(ask, said):
    assert ask(HEADING + said) == {}


def test_the_dates_of_a_quoted_ementa_are_not_the_case_s_own(ask):
    said = "1. Recurso especial interposto em 19/4/2026. 2. Recurso provido."
    assert "19 de abril de 2026" in ask(HEADING + said).values()
    assert "19 de abril de 2026" not in ask(f"{HEADING}Nesse sentido: {said} {CREDIT}").values()


def test_a_thesis_is_asked_by_its_headnotes_less_those_that_answer(tmp_path):
    ementa = f"TAXA DE VISTORIA. BALSAS. NÃO INCIDÊNCIA.\n{THESIS}.\nRecurso especial provido."
    index = build_index(tmp_path, [{"processo": "REsp 9100001 / PR", "ementa": ementa}])
    built = {q.kind: q for q, _ in build(from_index(index, 0), 0, 5, BuildCounts())}
    thesis, outcome = built["thesis"], built["outcome"]
    assert thesis.question == f"Que tese a {OWN} adota sobre “TAXA DE VISTORIA. BALSAS”?"
    assert (thesis.gold, outcome.gold) == (THESIS, "provido")
    assert outcome.citations == ("Recurso especial provido.",)


@pytest.mark.parametrize(
    ("reply", "correct"),
    [
        (
            "A Turma, por unanimidade, deu provimento ao recurso do réu, nos termos do voto.",
            True,
        ),
        ("O recurso especial do réu foi parcialmente provido pela Turma, por unanimidade.", False),
        (
            "O tribunal de origem deu provimento à apelação, e o recurso do réu segue pendente.",
            False,
        ),
    ],
)
def test_an_outcome_told_in_a_whole_sentence_is_graded(reply, correct):
    assert lastro.grade(reply, "provido").correct is correct


def test_a_file_name_may_tell_the_decision(ask):
    asked = ask("A decadência não foi afastada pelo art. 150 do CTN.", "Acórdão 3909-900.123.txt")
    assert list(asked) == ["Qual artigo do CTN é citado no Acórdão 3909-900.123 do CARF?"]


def test_each_source_of_an_index_means_one_decision(tmp_path):
    case = {"processo": "REsp 9100001 / PR"}
    rows = [
        case | {"data_julgamento": "14/03/2029", "ementa": EMENTA},
        case | {"data_julgamento": "05/06/2030", "ementa": "Incide o art. 150 do CTN ao caso."},
        {"id": "stj-991", "numero": 991, "enunciado": "A taxa segue o art. 77 do CTN."},
    ]
    index = build_index(tmp_path, rows)
    built = [q for q, _ in build(from_index(index, 0), 0, 5, BuildCounts()) if q.kind != "outcome"]
    assert {q.source: q.gold for q in built} == {
        "REsp 9.100.001/PR, julgado em 14/03/2029": "2 de fevereiro de 2027",
        "REsp 9.100.001/PR, julgado em 05/06/2030": "art. 150 do CTN",
    }
    claims = [{"claim": q.gold, "citation": q.citations, "source": q.source} for q in built]
    checked = lastro.check_many(
        [c | {"citation": list(c["citation"])} for c in claims], index=index
    )
    assert [result.relations.citation_source for result in checked] == ["holds"] * 2
