"""A decision's details, wherever and however a citation gives them."""

import pytest

from lastro import check_many
from tests.fictional import DECISIONS, build_index

CASE = "REsp 9.100.001/PR"
LOCAL = "0000123-45.2019.8.26.0100"
RIGHT = {
    "judge": "Fulana Exemplar",
    "panel": "Primeira Turma",
    "level": "1. Turma",
    "court": "STJ",
    "year": "2029",
    "month": "março de 2029",
    "day": "21 de março de 2029",
    "local": "TJSP",
}
WRONG = {
    "judge": "Sicrano Modelo",
    "panel": "Quarta Turma",
    "level": "4. Turma",
    "court": "STF",
    "year": "2028",
    "month": "maio de 2029",
    "day": "17 de março de 2029",
    "local": "TJRJ",
}
FORMS = [
    "{case}, julgado pela {panel}.",
    "A {panel}, no {case}, decidiu assim.",
    "Nesse sentido, a {panel} do STJ, ao julgar o {case}, decidiu assim.",
    "STJ. {panel}. {case}.",
    "Rel. Min. {judge}, {case}",
    "{case}, da lavra da Ministra {judge}.",
    "({case}, {judge}, 1ª Turma)",
    "**{case}**\n\n- **Relatora:** Ministra {judge}\n- **Órgão julgador:** Primeira Turma",
    "**{case}**\nRelatora: Ministra Exemplar\nÓrgão julgador: {panel}",
    "| Julgado | Relator | Órgão |\n|---|---|---|\n| {case} | Min. {judge} | 1ª Turma |",
    "| {panel} | {case} |\n| Sexta Turma | nenhum |",
    "{case}, julgado em {year}.",
    "{case}, julgado em {month}.",
    "({case}, Rel. Min. Fulana Exemplar, {year})",
    "BRASIL. Superior Tribunal de Justiça ({level}). Recurso Especial nº 9.100.001/PR.",
    "BRASIL. Superior Tribunal de Justiça. {case}. Relatora: Min. Fulana Exemplar, {day}.",
    "{case}. Relatora: Min. Fulana Exemplar. Brasília, {day}.",
    "({court}, {case}, Rel. Min. Fulana Exemplar)",
    "O {court}, no {case}, decidiu assim.",
    "({local}, Apelação Cível {number})",
    "Tema 9.002/STJ, Rel. Min. {judge}",
]
NOT_ITS_DETAILS = [
    "Diferentemente da Quarta Turma, no {case} a taxa caiu.",
    "Assim decidiu a Quarta Turma. No {case}, a taxa caiu.",
    "O Ministro Sicrano Modelo, no {case}, ficou vencido.",
    "({case}, Recurso Repetitivo, 1ª Turma)",
    "({case}, Porto Belo, 1ª Turma, Rel. Min. Fulana Exemplar)",
    "{case}, Rel. Min. Fulana Exemplar, acesso em 10/01/2031.",
    "Conforme o {case}, Rel. Min. Fulana Exemplar, em 10/01/2031 o prazo venceu.",
    "{case}\n\nA Quarta Turma pensa diferente.",
    "{case}, STF, RE 9.000.555/SP",
    "({case}, TJPR)",
    "(STF e STJ, {case})",
    "(STJ, processo {number})",
    "Tema 9.002/STJ (REsp 9.000.555/SP, Rel. Min. Sicrano Modelo)",
    # The record has no date of publication.
    "AgInt no REsp 9.300.003/CE, Rel. Min. Sicrano Modelo, 15/10/2030.",
]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    more = [
        {"processo": LOCAL, "ementa": "FAROL. Não incide a taxa."},
        {"numero": 9002, "teseFirmada": "A taxa é anual.", "relator": "FULANA EXEMPLAR"},
    ]
    return build_index(tmp_path_factory.mktemp("details"), DECISIONS + more)


def faults(index, form, details):
    """As a row's source, and as a brief."""
    text = form.format(case=CASE, number=LOCAL, **details)
    rows = [{"source": text, "claim": "Assim se decidiu."}, {"answer": text}]
    results = [list(check_many([row], index=index)) for row in rows]
    return [{fault.kind for result in each for fault in result.faults} for each in results]


@pytest.mark.parametrize("form", FORMS)
def test_details_are_compared(index, form):
    assert faults(index, form, RIGHT) == [set(), set()]
    assert faults(index, form, WRONG) == [{"wrong_metadata"}] * 2


@pytest.mark.parametrize("form", NOT_ITS_DETAILS)
def test_what_is_loosely_linked_is_not_compared(index, form):
    assert faults(index, form, {}) == [set(), set()]
