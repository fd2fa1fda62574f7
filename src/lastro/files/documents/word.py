"""DOCX: paragraphs in order, then the footnotes and endnotes."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from lastro._errors import InputError
from lastro.documents.grids import Merged, as_grid
from lastro.documents.layout import Footnote, Grid, Layout, merged_spans
from lastro.files.documents.word_text import NOTE_MARKS, DocxTextWriter, shown_within
from lastro.files.inputs import Input
from lastro.files.limits import LARGEST_DOCX_XML, open_package, too_large
from lastro.text.folding import fold

# A block quote is indented 4 cm by the Brazilian standard; lists and drafts use less.
_BLOCK_INDENT_CM = 1.2
_QUOTE_STYLES = ("quote", "citacao", "ementa", "block text", "transcricao", "jurisprudencia")
_HEADING_STYLE = re.compile(r"(?:heading|titulo|title) ?([1-6])?")
_WIDEST_CELL = 1000


def read_docx(file: Input) -> Layout:
    """The body and its notes. Headers, footers and comments are no part of it."""
    try:
        with file.open_bytes() as data:
            parts = open_package(data).infolist()
            xml = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
            if xml > LARGEST_DOCX_XML:
                raise too_large("docx_text", LARGEST_DOCX_XML)
            return _layout(docx.Document(data))
    except InputError:
        raise
    except (zipfile.BadZipFile, OpcError, KeyError, ValueError, SyntaxError, zlib.error):
        raise InputError("documents.bad_docx") from None


def _layout(document: Any) -> Layout:
    writer = DocxTextWriter(document)
    writer.write(document.element.body)
    spans = dict(writer.spans)
    written = [(Paragraph(p, document), span) for p, span in spans.items() if span[0] < span[1]]
    indents = [_indent(paragraph) for paragraph, _ in written]
    # The body's own indent is the least that much of the text has.
    amounts: Counter[float] = Counter()
    for indent, (_, (start, end)) in zip(indents, written, strict=True):
        amounts[indent] += end - start
    margin = min((i for i, amount in amounts.items() if amount * 40 >= amounts.total()), default=0)
    quoted = [
        span
        for indent, (paragraph, span) in zip(indents, written, strict=True)
        if _has_a_quote_style(paragraph)
        or (indent >= margin + _BLOCK_INDENT_CM and not _is_listed(paragraph))
    ]
    footnotes = [
        Footnote(writer.anchors[key], *span)
        for key, note in _notes(document)
        if key in writer.anchors and (span := writer.write(note))[0] < span[1]
    ]
    text = writer.text
    levels = ((start, _HEADING_STYLE.fullmatch(_style_name(p))) for p, (start, _) in written)
    return Layout(
        text,
        indented=merged_spans(text, quoted),
        footnotes=tuple(footnotes),
        grids=tuple(_grids(document, text, spans)),
        headings=tuple((start, int(style[1] or 1)) for start, style in levels if style),
        items=tuple((start, _list_depth(p)) for p, (start, _) in written if _is_listed(p)),
    )


def _grids(document: Any, text: str, spans: dict[Any, tuple[int, int]]) -> Iterator[Grid]:
    for table in document.element.body.xpath(".//w:tbl[not(.//w:tbl)]"):
        rows: list[list[Merged]] = []
        above: dict[int, tuple[int, int] | None] = {}
        for row in shown_within(table, qn("w:tr")):
            column = row.grid_before
            rows.append([Merged(None, column)] if column else [])
            for cell in shown_within(row, qn("w:tc")):
                inside = [spans[p] for p in cell.iter(qn("w:p")) if p in spans]
                if cell.vMerge != "continue":
                    above[column] = (inside[0][0], inside[-1][1]) if inside else None
                rows[-1].append(Merged(above.get(column), min(cell.grid_span, _WIDEST_CELL)))
                column += cell.grid_span
        yield from as_grid(text, rows)


def _list_depth(paragraph: Any) -> int:
    """Word gives it in the numbering, or in a style such as "List Bullet 2"."""
    level = (
        "".join(paragraph._p.xpath("w:pPr/w:numPr/w:ilvl/@w:val")) or _style_name(paragraph)[-1:]
    )
    return int(level) if level.isdecimal() else 0


def _notes(document: Any) -> list[tuple[tuple[str, str], Any]]:
    return [
        ((kind, note.get(qn("w:id"))), note)
        for kind in NOTE_MARKS.values()
        for relation in document.part.rels.values()
        if relation.reltype.endswith(f"/{kind}s")
        for note in parse_xml(relation.target_part.blob).iter(qn(f"w:{kind}"))
    ]


def _indent(paragraph: Any) -> float:
    indent, style = paragraph.paragraph_format.left_indent, paragraph.style
    for _ in range(8):  # styles inherit, and a damaged file may do so in a circle
        if indent is not None or style is None:
            break
        indent, style = style.paragraph_format.left_indent, style.base_style
    return round(indent.cm, 1) if indent else 0.0


def _style_name(paragraph: Any) -> str:
    return fold(paragraph.style.name or "") if paragraph.style is not None else ""


def _has_a_quote_style(paragraph: Any) -> bool:
    return any(word in _style_name(paragraph) for word in _QUOTE_STYLES)


def _is_listed(paragraph: Any) -> bool:
    return "list" in _style_name(paragraph) or bool(paragraph._p.xpath("w:pPr/w:numPr"))
