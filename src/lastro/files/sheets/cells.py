"""A sheet's cells as values that keep their meaning in any language."""

import re
from collections.abc import Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

from lastro.files.sheets.survey import ERROR, MONTH, PERCENT, SheetSurvey
from lastro.grading.fields.values import as_readable


def filled_rows(rows: list[list[Any]], sheet: SheetSurvey) -> Iterator[tuple[int, list[Any]]]:
    """Each row that is not empty, and its number. A cell merged down serves each of its rows."""
    merged: dict[int, tuple[int, Any]] = {}
    for index, row in enumerate(rows):
        formats = sheet.formats.get(index, {})
        cells = [_value(cell, formats.get(column)) for column, cell in enumerate(row)]
        if all(cell == "" for cell in cells):
            continue
        merged = {column: merge for column, merge in merged.items() if merge[0] >= index}
        for column, (_, value) in merged.items():
            cells[column] = value
        for column, bottom in sheet.merged.get(index, {}).items():
            if 0 <= column < len(cells):
                merged[column] = bottom, cells[column]
        yield index + 1, cells


def _value(cell: object, format: str | None) -> object:
    if format == ERROR:
        return "#ERROR!"
    if isinstance(cell, date):
        if format == MONTH and cell.day == 1:
            return f"{cell.ctime().split()[1]} {cell.year}"
        return str(cell).removesuffix(" 00:00:00")
    if isinstance(cell, time | timedelta):
        return str(cell)
    if isinstance(cell, bool) or not isinstance(cell, int | float):
        return cell
    # A spreadsheet keeps fifteen digits; any others are noise from binary arithmetic.
    number = Decimal(f"{cell:.15g}")
    if not number.is_finite():
        return "#ERROR!"
    if format == PERCENT:
        return f"{as_readable(number * 100)}%"
    if number != int(number):
        return float(number)
    whole = int(number)
    if format and format != MONTH and 0 <= whole < min(10 ** format.count("0"), 10**15):
        digits = iter(str(whole).zfill(format.count("0")))
        return re.sub("0", lambda _: next(digits), format)
    return whole
