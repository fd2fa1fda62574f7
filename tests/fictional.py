"""Fictional decisions, and ways to write them as files."""

import json

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm

from lastro.corpus.building import RecordReader, add_records
from lastro.corpus.tables import Columns

HEADINGS = "TRIBUTÁRIO. TAXA DE FAROL. PESCA ARTESANAL."
THESIS = "A taxa de farol não incide sobre a embarcação de pesca artesanal"
INNER = "(REsp 9.000.777/SC, relator Ministro Sicrano Modelo, Segunda Turma, DJe de 2/2/2027)"
TERM = "O pedido de restituição da taxa prescreve em cinco anos"
EMENTA = f"{HEADINGS} 1. {THESIS}. {INNER}. 2. {TERM}. 3. Recurso especial provido."
OFFICIAL = (
    "(REsp n. 9.100.001/PR, relatora Ministra Fulana Exemplar, Primeira Turma,"
    " julgado em 14/3/2029, DJe de 21/3/2029.)"
)
INTEREST = "Os juros da restituição correm desde cada pagamento indevido"
SUMULA = "A taxa de farol é devida uma só vez por viagem"

DECISIONS = [
    {
        "processo": "REsp 9100001 / PR",
        "relator": "Ministra FULANA EXEMPLAR (9001)",
        "orgao_julgador": "T1 - PRIMEIRA TURMA",
        "data_julgamento": "14/03/2029",
        "publicacao": "DJe 21/03/2029",
        "ementa": EMENTA,
    },
    {
        "processo": "AgInt no REsp 9300003 / CE",
        "relator": "Sicrano Modelo",
        "data_julgamento": "09/10/2030",
        "ementa": f"TRIBUTÁRIO. JUROS. 1. {INTEREST}. 2. Agravo interno não provido.",
        "acordao": "Vencido o Sr. Ministro Beltrano Fictício, Relator, negaram provimento.",
    },
    {
        "numero_decisao": "3909-900.123",
        "numero_processo": "10880.900123/2029-11",
        "ementa": "MULTA. Afasta-se a multa.",
    },
    {
        "numero_decisao": "3909-900.456",
        "numero_processo": "10880.900123/2029-11",
        "ementa": "EMBARGOS. Não há omissão.",
    },
    {
        "id": "stj-991",
        "numero": 991,
        "enunciado": f"{SUMULA}.",
        "status": "cancelada",
        "tema": "FAROL",
    },
    {"id": "stf-991", "numero": 991, "enunciado": "O farol é bem de uso especial da União."},
    {
        "numero": 9001,
        "teseFirmada": "A taxa de farol é tributo sujeito a homologação.",
        "situacao": "Julgado",
    },
]


def build_index(folder, rows=DECISIONS):
    table, path = folder / "records.jsonl", folder / "juris.db"
    table.write_text("\n".join(map(json.dumps, rows)))
    tally = add_records(path, RecordReader([table], Columns({})))
    assert tally.added == len(rows)
    return path


def write_docx(path, paragraphs):
    """Each paragraph is a text, or (text, {"indent": cm}) or (text, {"footnote": text})."""
    document, notes = docx.Document(), []
    for item in paragraphs:
        text, options = item if isinstance(item, tuple) else (item, {})
        paragraph = document.add_paragraph(text)
        paragraph.paragraph_format.left_indent = Cm(options.get("indent", 0))
        if "footnote" in options:
            id = len(notes) + 1
            mark = f'<w:r {nsdecls("w")}><w:footnoteReference w:id="{id}"/></w:r>'
            paragraph._p.append(parse_xml(mark))
            notes.append(
                f'<w:footnote w:id="{id}"><w:p><w:r><w:t>{options["footnote"]}</w:t></w:r></w:p>'
                "</w:footnote>"
            )
    xml = f"<w:footnotes {nsdecls('w')}>{''.join(notes)}</w:footnotes>".encode()
    part = Part(
        PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, xml, document.part.package
    )
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(path)


def write_pdf(browser, path, html):
    """A real PDF, with a running head and page numbers."""
    page = browser.new_page()
    page.set_content(f'<meta charset="utf-8">{html}')
    small = '<div style="font-size:9px;margin:auto">{}</div>'
    page.pdf(
        path=path,
        format="A5",
        margin=dict.fromkeys(("top", "bottom", "left", "right"), "2cm"),
        display_header_footer=True,
        header_template=small.format("Documento fictício"),
        footer_template=small.format('Página <span class="pageNumber"></span>'),
    )
    page.close()
