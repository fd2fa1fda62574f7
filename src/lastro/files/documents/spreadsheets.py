"""A workbook or a CSV file as a source."""

import re
from decimal import Decimal

from lastro.documents.layout import Grid, GridCell, Layout
from lastro.documents.text_tables import read_csv_grid
from lastro.files.inputs import Input
from lastro.files.sheets import read_grids
from lastro.grading.fields.values import as_readable


def read_csv(text: str) -> Layout:
    """A CSV file's layout. Its text stays as given, so that offsets count in the file."""
    text = re.sub(r"\r(?!\n)", "\n", text)
    grid = read_csv_grid(text, 0, len(text))
    return Layout(text, grids=(grid,) if grid else ())


def read_workbook(file: Input) -> Layout:
    """Each sheet under its name, a row a line, with tabs between the cells."""
    parts: list[str] = []
    length, grids, headings = 0, [], []
    for name, rows in read_grids(file):
        headings.append((length, 1))
        parts.append(f"{name}\n\n")
        start = length = length + len(parts[-1])
        laid = []
        for _, values in rows:
            texts = [_written(value) for value in values]
            cells = []
            for column, text in enumerate(texts):
                if text:
                    cells.append(GridCell(text, length, length + len(text), column))
                length += len(text) + 1
            parts.append("\t".join(texts) + "\n")
            laid.append(cells)
        grids.append(Grid(start, length, laid))
        parts.append("\n")
        length += 1
    return Layout("".join(parts), grids=tuple(grids), headings=tuple(headings))


def _written(value: object) -> str:
    if isinstance(value, float):
        return str(as_readable(Decimal(repr(value))))
    return " ".join(str(value).split())
