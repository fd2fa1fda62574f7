"""Tables as sheets of numbers and texts; and a sheet as CSV, in which nothing is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TextIO

from lastro.report.tables import Figure, Label, Table
from lastro.report.words import Words

Value = str | float | None

# What a spreadsheet would run as a formula, or round as a number though it names a process.
_MISREAD = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]|\d{12,}$")
NUMBER_FORMATS = {"percent": "0.0%", "points": "+0.0;-0.0;0.0", "decimal": "0.000", "p": "0.000"}


class Column(NamedTuple):
    """A sheet's column. `width` is in characters."""

    title: str
    width: int = 14
    number_format: str = "General"


class ExportSheet(NamedTuple):
    """A sheet, whose rows may be read only once."""

    name: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Value]]


def sheet_of(table: Table, words: Words) -> ExportSheet:
    """A column of rates becomes several: the value, its interval's ends, its count and its n."""
    cells = table.cells()
    columns, values = [], []
    for at, title in enumerate(table.header):
        figures = table.figures(at)
        shown = NUMBER_FORMATS.get(figures[0].unit, "General") if figures else "General"
        columns.append(Column(title or table.title, 16 if figures else 32, shown))
        values.append([_part(row[at], "value") for row in cells])
        for part in ("low", "high", "count", "n"):
            if any(getattr(figure, part) is not None for figure in figures):
                name = f"{title}: {words.say(f'page.{part}')}"
                columns.append(Column(name, 16, shown if part in ("low", "high") else "General"))
                values.append([_part(row[at], part) for row in cells])
    return ExportSheet(table.name, columns, list(zip(*values, strict=True)))


def _part(cell: Label | Figure, part: str) -> Value:
    if isinstance(cell, Label):
        return cell.text if part == "value" else None
    value: float | None = getattr(cell, part)
    return value * 100 if value is not None and cell.unit == "points" else value


def as_csv(table: Table, words: Words) -> str:
    """The text of a table's CSV file."""
    text = io.StringIO()
    write_csv(text, sheet_of(table, words), words)
    return text.getvalue()


def write_csv(file: TextIO, sheet: ExportSheet, words: Words) -> None:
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
