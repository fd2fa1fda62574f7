"""CSV and XLSX. Numbers stay numbers, texts stay texts, and nothing becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from lastro.files.outputs import MARK
from lastro.report.tables import Figure, Label, Table
from lastro.report.words import Words

Value = str | float | None

# What a spreadsheet would run as a formula, or round as a number though it names a process.
_MISREAD = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]|\d{12,}$")
_LONGEST_CELL, _MOST_ROWS, _LONGEST_SHEET_NAME = 32_767, 1_048_575, 31
_NUMBER_FORMATS = {"percent": "0.0%", "points": "+0.0;-0.0;0.0", "decimal": "0.000", "p": "0.000"}


class Column(NamedTuple):
    title: str
    width: int = 14
    number_format: str = "General"


class Sheet(NamedTuple):
    name: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Value]]


def sheet_of(table: Table, words: Words) -> Sheet:
    """A column of rates becomes several: the value, its interval's ends, its count and its n."""
    cells = table.cells()
    columns, values = [], []
    for at, title in enumerate(table.header):
        figures = table.figures(at)
        shown = _NUMBER_FORMATS.get(figures[0].unit, "General") if figures else "General"
        columns.append(Column(title or table.title, 16 if figures else 32, shown))
        values.append([_part(row[at], "value") for row in cells])
        for part in ("low", "high", "count", "n"):
            if any(getattr(figure, part) is not None for figure in figures):
                name = f"{title}: {words.say(f'page.{part}')}"
                columns.append(Column(name, 16, shown if part in ("low", "high") else "General"))
                values.append([_part(row[at], part) for row in cells])
    return Sheet(table.name, columns, list(zip(*values, strict=True)))


def _part(cell: Label | Figure, part: str) -> Value:
    if isinstance(cell, Label):
        return cell.text if part == "value" else None
    value: float | None = getattr(cell, part)
    return value * 100 if value is not None and cell.unit == "points" else value


def as_csv(table: Table, words: Words) -> str:
    text = io.StringIO()
    write_csv(text, sheet_of(table, words), words)
    return text.getvalue()


def write_csv(file: TextIO, sheet: Sheet, words: Words) -> None:
    """As a spreadsheet in the reader's language expects it."""

    def written(value: Value) -> Value:
        if isinstance(value, str):
            return f"'{value}" if _MISREAD.match(value) else value
        if isinstance(value, float):
            return f"{value:.10g}".replace(".", words.decimal_mark)
        return value

    file.write("\ufeff")  # Without it, Excel reads a legacy code page.
    writer = csv.writer(file, delimiter=words.separator)
    writer.writerow(written(column.title) for column in sheet.columns)
    writer.writerows(map(written, row) for row in sheet.rows)


def tables_as_xlsx(tables: Iterable[Table], words: Words) -> bytes:
    return as_xlsx(sheet_of(table, words) for table in tables)


def as_xlsx(sheets: Iterable[Sheet], scratch: Path | None = None) -> bytes:
    """A workbook's bytes. With a `scratch` folder, its rows wait there and not in memory."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    content = io.BytesIO()
    mode = {"constant_memory": True, "tmpdir": scratch} if scratch else {"in_memory": True}
    workbook = Workbook(content, {**mode, "nan_inf_to_errors": True})
    # A fixed date, so that one run always gives the same bytes.
    workbook.set_properties({"created": datetime(2000, 1, 1), "comments": MARK})
    for sheet in sheets:
        for at, row in enumerate(sheet.rows):
            if at % _MOST_ROWS == 0:
                worksheet = _begin(workbook, sheet)
            _write_row(worksheet, at % _MOST_ROWS + 1, row)
    try:
        workbook.close()
    except FileCreateError as error:
        raise error.args[0] from None  # The OSError that it wraps.
    return content.getvalue()


def _begin(workbook: Any, sheet: Sheet) -> Any:
    name = sheet.name[:_LONGEST_SHEET_NAME]
    if name.lower() in (taken.name.lower() for taken in workbook.worksheets()):
        name = f"{name[:-5]}-{len(workbook.worksheets()) + 1}"
    worksheet = workbook.add_worksheet(name)
    worksheet.freeze_panes(1, 1)
    bold = workbook.add_format({"bold": True, "text_wrap": True, "valign": "top"})
    for at, column in enumerate(sheet.columns):
        style = workbook.add_format({"num_format": column.number_format})
        worksheet.set_column(at, at, column.width, style)
        worksheet.write_string(0, at, column.title, bold)
    return worksheet


def _write_row(worksheet: Any, at: int, row: Sequence[Value]) -> None:
    for column, value in enumerate(row):
        if isinstance(value, str):
            fitting = value if len(value) <= _LONGEST_CELL else f"{value[: _LONGEST_CELL - 1]}…"
            # XlsxWriter takes a text in <r> tags for its own rich text, and would not escape it.
            worksheet.write_string(at, column, f"{fitting} " if value[:3] == "<r>" else fitting)
        elif value is not None:
            worksheet.write_number(at, column, value)
