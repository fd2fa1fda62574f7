"""Sheets as an XLSX file, in which a text is never a formula."""

import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from lastro.files.outputs import MARK
from lastro.report.exports.sheets import ExportSheet, Value, sheet_of
from lastro.report.tables import Table
from lastro.report.words import Words

_LONGEST_CELL, _MOST_ROWS, _LONGEST_SHEET_NAME = 32_767, 1_048_575, 31


def tables_as_xlsx(tables: Iterable[Table], words: Words) -> bytes:
    """A workbook with a sheet for each table."""
    return as_xlsx(sheet_of(table, words) for table in tables)


def as_xlsx(sheets: Iterable[ExportSheet], scratch: Path | None = None) -> bytes:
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


def _begin(workbook: Any, sheet: ExportSheet) -> Any:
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
