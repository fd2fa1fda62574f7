"""Sheets as an XLSX file, in which a text is never a formula.

Plain cells need little of the format, and writing them here is several times as fast as XlsxWriter.
"""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import chain, islice
from math import isfinite
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from lastro.files.outputs import MARK
from lastro.report.exports.sheets import NUMBER_FORMATS, ExportSheet, Value, sheet_of
from lastro.report.tables import Table
from lastro.report.words import Words

_LONGEST_CELL, _MOST_ROWS, _LONGEST_SHEET_NAME = 32_767, 1_048_575, 31
_ROWS_IN_A_WRITE = 500
# Shorter texts are mostly codes and names, which repeat.
_LONGEST_REPEATED = 40
# What XML cannot hold is written _xHHHH_, so a text that looks like that is escaped too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

_OPEN_XML = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_OPEN_XML}/spreadsheetml/2006/main"'
_RELATION = f"{_OPEN_XML}/officeDocument/2006/relationships"
_PACKAGE = f"{_OPEN_XML}/package/2006"
_TYPE = "application/vnd.openxmlformats-"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# Style 0 is a plain cell's, 1 a header's, and then comes one for each number format.
_STYLES = {code: at for at, code in enumerate(dict.fromkeys(NUMBER_FORMATS.values()), 2)}


def tables_as_xlsx(tables: Iterable[Table], words: Words) -> bytes:
    """A workbook with a sheet for each table."""
    content = io.BytesIO()
    write_xlsx(content, (sheet_of(table, words) for table in tables))
    return content.getvalue()


def write_xlsx(file: IO[bytes], sheets: Iterable[ExportSheet]) -> None:
    """Write rows as they come. Those past a sheet's limit go on in another."""
    names: list[str] = []
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:

        def write(path: str, parts: Iterable[str]) -> None:
            # Opened by name, a member has a fixed date: one run always gives the same bytes.
            with archive.open(path, "w") as member:
                for part in chain([_DECLARATION], parts):
                    member.write(part.encode())

        for sheet in sheets:
            rows = iter(sheet.rows)
            for first in rows:
                names.append(_free_name(sheet.name, names))
                own = chain([first], islice(rows, _MOST_ROWS - 1))
                write(f"xl/worksheets/sheet{len(names)}.xml", _worksheet(sheet, own))
        if not names:  # A workbook must have a sheet.
            names.append("empty")
            write("xl/worksheets/sheet1.xml", [f"<worksheet {_MAIN}><sheetData/></worksheet>"])
        for path, text in _other_parts(names).items():
            write(path, [text])


def _free_name(name: str, taken: Sequence[str]) -> str:
    name = name[:_LONGEST_SHEET_NAME]
    return f"{name[:26]}-{len(taken) + 1}" if name.lower() in map(str.lower, taken) else name


def _worksheet(sheet: ExportSheet, rows: Iterator[Sequence[Value]]) -> Iterator[str]:
    yield (
        f'<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0"><pane xSplit="1" ySplit="1"'
        ' topLeftCell="B2" activePane="bottomRight" state="frozen"/></sheetView></sheetViews><cols>'
    )
    for at, column in enumerate(sheet.columns, 1):
        yield f'<col min="{at}" max="{at}" width="{column.width}" customWidth="1"/>'
    header = (_text(column.title).replace("<c ", '<c s="1" ', 1) for column in sheet.columns)
    yield f"</cols><sheetData><row>{''.join(header)}</row>"
    styles = [_STYLES.get(column.number_format, 0) for column in sheet.columns]
    while batch := list(islice(rows, _ROWS_IN_A_WRITE)):
        yield "".join([f"<row>{''.join(map(_cell, row, styles))}</row>" for row in batch])
    yield "</sheetData></worksheet>"


def _cell(value: Value, style: int) -> str:
    if isinstance(value, str):
        return _text(value) if len(value) > _LONGEST_REPEATED else _short_text(value)
    return f'<c s="{style}"><v>{value}</v></c>' if value is not None and isfinite(value) else "<c/>"


def _text(text: str) -> str:
    if len(text) > _LONGEST_CELL:
        text = f"{text[: _LONGEST_CELL - 1]}…"
    if "_x" in text or not text.replace("\n", "").isprintable():
        text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    inside = escape(text, quote=False)
    return f'<c t="inlineStr"><is><t xml:space="preserve">{inside}</t></is></c>' if text else "<c/>"


_short_text = lru_cache(maxsize=4096)(_text)


def _other_parts(names: Sequence[str]) -> dict[str, str]:
    """The text of each member of the archive that is not a sheet, by its path."""
    sheets = [f"worksheets/sheet{at}.xml" for at in range(1, len(names) + 1)]
    spreadsheet = f"{_TYPE}officedocument.spreadsheetml"
    types = {
        "xl/workbook.xml": f"{spreadsheet}.sheet.main",
        "xl/styles.xml": f"{spreadsheet}.styles",
        "docProps/core.xml": f"{_TYPE}package.core-properties",
    } | {f"xl/{sheet}": f"{spreadsheet}.worksheet" for sheet in sheets}
    overrides = (f'<Override PartName="/{p}" ContentType="{t}+xml"/>' for p, t in types.items())
    listed = (
        f'<sheet name="{escape(name)}" sheetId="{at}" r:id="rId{at}"/>'
        for at, name in enumerate(names, 1)
    )
    return {
        "[Content_Types].xml": (
            f'<Types xmlns="{_PACKAGE}/content-types">'
            f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{"".join(overrides)}</Types>'
        ),
        "_rels/.rels": _relationships(
            {
                "xl/workbook.xml": f"{_RELATION}/officeDocument",
                "docProps/core.xml": f"{_PACKAGE}/relationships/metadata/core-properties",
            }
        ),
        "docProps/core.xml": (
            f'<cp:coreProperties xmlns:cp="{_PACKAGE}/metadata/core-properties"'
            ' xmlns:dc="http://purl.org/dc/elements/1.1/">'
            f"<dc:description>{MARK}</dc:description></cp:coreProperties>"
        ),
        "xl/workbook.xml": (
            f'<workbook {_MAIN} xmlns:r="{_RELATION}"><bookViews><workbookView/></bookViews>'
            f"<sheets>{''.join(listed)}</sheets></workbook>"
        ),
        "xl/_rels/workbook.xml.rels": _relationships(
            dict.fromkeys(sheets, f"{_RELATION}/worksheet") | {"styles.xml": f"{_RELATION}/styles"}
        ),
        "xl/styles.xml": _style_sheet(),
    }


def _relationships(types: dict[str, str]) -> str:
    listed = (
        f'<Relationship Id="rId{at}" Type="{type}" Target="{target}"/>'
        for at, (target, type) in enumerate(types.items(), 1)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(listed)}</Relationships>'


def _style_sheet() -> str:
    font, plain = '<sz val="11"/><name val="Calibri"/>', 'fillId="0" borderId="0"'
    # Number formats under 164 are the format's own.
    formats = (f'<numFmt numFmtId="{164 + at}" formatCode="{c}"/>' for c, at in _STYLES.items())
    numbers = (
        f'<xf numFmtId="{164 + at}" fontId="0" {plain} xfId="0" applyNumberFormat="1"/>'
        for at in _STYLES.values()
    )
    return (
        f"<styleSheet {_MAIN}><numFmts>{''.join(formats)}</numFmts>"
        f"<fonts><font>{font}</font><font><b/>{font}</font></fonts>"
        '<fills><fill><patternFill patternType="none"/></fill>'
        '<fill><patternFill patternType="gray125"/></fill></fills>'
        "<borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>"
        f'<cellStyleXfs><xf numFmtId="0" fontId="0" {plain}/></cellStyleXfs>'
        f'<cellXfs><xf numFmtId="0" fontId="0" {plain} xfId="0"/>'
        f'<xf numFmtId="0" fontId="1" {plain} xfId="0" applyFont="1" applyAlignment="1">'
        f'<alignment vertical="top" wrapText="1"/></xf>{"".join(numbers)}</cellXfs>'
        '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
    )
