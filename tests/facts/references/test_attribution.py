import pytest

from lastro.facts.references.attribution import read_attribution


def summary(attribution):
    names = ("rapporteur_for_decision", "panel", "judged", "published", "court", "state")
    parts = (*attribution.rapporteurs, *(getattr(attribution, name) for name in names))
    return " | ".join(part.value for part in parts if part)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "(REsp n. 123.456/SP, relatora Ministra Ana de Sá, Terceira Turma, "
            "julgado em 7/11/2020, DJe de 9/11/2020.)",
            "Ana de Sá | 3ª Turma | 2020-11-07 | 2020-11-09 | SP",
        ),
        (
            "Rel. Min. Rui Maia, Rel. p/ acórdão Min. Ana Torres, 1ª T., j. 3.4.19, DJe 5/4/19",
            "Rui Maia | Ana Torres | 1ª Turma | 2019-04-03 | 2019-04-05",
        ),
        ("CARF, Acórdão nº 3202-001.234, sessão de 28/01/2014", "2014-01-28 | CARF"),
        ("Acórdão CARF n. 3202-001.234, processo 12345.678901/2012-34", "CARF"),
        ("Ac. 3202-001.234 (CARF), Conselheira Ana Torres", "Ana Torres | CARF"),
        (
            "STJ - REsp: 123456 SP 2019/0123456-7, Relator.: Ministro RUI MAIA, "
            "Data de Julgamento: 27/05/2024, T4 - QUARTA TURMA, Data de Publicação: DJe 29/05/2024",
            "RUI MAIA | 4ª Turma | 2024-05-27 | 2024-05-29 | STJ | SP",
        ),
        (
            "Relator(a): RUI MAIA, Tribunal Pleno, julgado em 22-08-2023, "
            "PROCESSO ELETRÔNICO DJe-213 DIVULG 22-09-2023 PUBLIC 25-09-2023",
            "RUI MAIA | Plenário | 2023-08-22 | 2023-09-25",
        ),
        (
            "TJ-SP, Des. Rui J. Maia, 5ª Câmara de Direito Privado, j. 1º de março de 2021",
            "Rui J. Maia | 5ª Câmara Direito Privado | 2021-03-01 | TJSP",
        ),
        (
            "Rel. Min. Rui\nMaia (Juiz Convocado do TRF 5ª Região), por maioria, D Je 1.2.22",
            "Rui Maia | 2022-02-01",
        ),
    ],
)
def test_whole_citations(text, expected):
    attribution = read_attribution(text)
    assert summary(attribution) == expected
    assert attribution.end == len(text)


@pytest.mark.parametrize(
    ("own", "rest"),
    [
        (", Rel. Min. Rui Maia, DJe 1/2/2020", "; REsp 654.321/RJ, Rel. Min. Ana Torres"),
        (", Rel. Min. Rui Maia", ", REsp 654.321/RJ, Segunda Turma"),
        (", Rel. Min. Rui Maia)", ". A Segunda Turma discorda."),
        (", Rel. Min. Rui Maia", ". Ministra Ana Torres discorda."),
        ("", " e REsp 654.321/RJ, Rel. Min. Ana Torres"),
        ("", " foi citado pela parte."),
    ],
)
def test_where_it_ends(own, rest):
    case = "Veja-se (REsp 123.456/SP"
    text = case + own + rest
    attribution = read_attribution(text, len(case))
    assert attribution.end == len(case + own)
    for name in attribution.rapporteurs:
        assert text[name.start : name.end] == name.text == "Rui Maia"


def test_empty_text():
    assert summary(read_attribution("")) == ""
