import json

import pytest

from lastro.corpus.building import RecordReader
from lastro.corpus.tables import Columns
from tests.fictional import EMENTA, write_docx, write_pdf


def read(path, **mapped):
    return list(RecordReader([path], Columns(mapped)))


def details(record):
    return (record.numbers, record.rapporteur, record.panel, record.judged, record.published)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            [
                {
                    "numeroProcesso": "9100001",
                    "numeroRegistro": "202900000019",
                    "siglaClasse": "AgInt no REsp",
                    "nomeOrgaoJulgador": "PRIMEIRA TURMA",
                    "ministroRelator": "FULANA EXEMPLAR",
                    "dataPublicacao": "DJEN       DATA:21/03/2029",
                    "dataDecisao": "20290314",
                    "ementa": EMENTA,
                }
            ],
            (
                ("AgInt no REsp 9.100.001", "2029/0000001-9"),
                "FULANA EXEMPLAR",
                "PRIMEIRA TURMA",
                "2029-03-14",
                "2029-03-21",
            ),
        ),
        (
            {
                "responseHeader": {},
                "response": {
                    "numFound": 1,
                    "docs": [
                        {
                            "numero_decisao_s": "3909-900123",
                            "numero_processo_s": "10880900123202911",
                            "nome_relator_s": "Não Informado",
                            "dt_sessao_tdt": "0001-01-04T00:00:00Z",
                            "decisao_txt": ["Negou-se provimento."],
                            "ementa_s": EMENTA,
                        }
                    ],
                },
            },
            (("Acórdão 3909-900.123", "10880.900123/2029-11"), "", "", "", ""),
        ),
    ],
    ids=["stj-open-data", "carf-solr"],
)
def test_courts_exports_are_read_as_they_are(tmp_path, content, expected):
    (tmp_path / "a.json").write_text(json.dumps(content, indent=1))
    (record,) = read(tmp_path / "a.json")
    assert (details(record), record.ementa) == (expected, EMENTA)


def test_other_tables_are_mapped(tmp_path):
    (tmp_path / "a.csv").write_text("Julgado;Quem;Resumo\nREsp 9100001/PR;Fulana Exemplar;Texto.\n")
    (record,) = read(tmp_path / "a.csv", case="Julgado", rapporteur="quem", ementa="Resumo")
    assert (record.label, record.rapporteur, record.ementa) == (
        "REsp 9.100.001/PR",
        "Fulana Exemplar",
        "Texto.",
    )


DECISION = [
    "Superior Tribunal de Justiça",
    "AgInt no RECURSO ESPECIAL Nº 9100001 - PR",
    "RELATORA : MINISTRA FULANA EXEMPLAR",
    "EMENTA",
    EMENTA,
    "ACÓRDÃO",
    "Vistos e relatados estes autos, acordam os Ministros da Primeira Turma, por unanimidade.",
    "Brasília, 14 de março de 2029 (Data do Julgamento)",
]


@pytest.mark.parametrize("suffix", [".txt", ".html", ".docx", ".pdf"])
def test_a_document_is_identified_from_its_heading(tmp_path, request, suffix):
    path, html = tmp_path / f"a{suffix}", "".join(f"<p>{line}</p>" for line in DECISION)
    if suffix == ".docx":
        write_docx(path, DECISION)
    elif suffix == ".pdf":
        write_pdf(request.getfixturevalue("browser"), path, html)
    else:
        path.write_text(html if suffix == ".html" else "\n".join(DECISION), encoding="utf-8")
    (record,) = read(path)
    assert details(record) == (
        ("AgInt no REsp 9.100.001/PR",),
        "MINISTRA FULANA EXEMPLAR",
        "1ª Turma",
        "2029-03-14",
        "",
    )
    assert "".join(record.ementa.split()) == EMENTA.replace(" ", "")


def test_a_text_that_only_cites_a_case_is_not_that_case(tmp_path):
    (tmp_path / "a.txt").write_text(
        "Como se decidiu no REsp 9.100.001/PR, nada é devido.", encoding="utf-8"
    )
    assert [error.key for error in read(tmp_path / "a.txt")] == ["index.no_heading"]


def test_every_public_table_of_decisions_is_read(shared):
    numberless = ("dicionario", "stj-llm-extractions")
    for folder in ("stj-*", "carf-*", "sumulas-temas", "tj"):
        for path in sorted((shared / "data/pt").glob(f"{folder}/*")):
            records = read(path)
            readable = not any(name in str(path) for name in numberless)
            assert records
            assert all(isinstance(record, Exception) != readable for record in records), path
            if readable and "sumulas-temas" in str(path):
                series = "Súmula" if "sumulas" in path.name else "Tema"
                assert all(record.label.startswith(series) for record in records), path
