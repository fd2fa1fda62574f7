"""Records in CSV, whatever the separator."""

import csv
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from lastro._errors import InputError
from lastro.files.header import ROWS_ABOVE_A_HEADER, Header, NoHeader, Wanted
from lastro.files.json_records import Record
from lastro.files.limits import LARGEST_ROW, refuse_many_values, too_large

_SEPARATORS = ",;\t|"


class _Lines:
    """A file's lines, until those of one row pass the limit."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self.number = self._row_length = 0
        self.row_start = 1

    def start_row(self) -> None:
        self.row_start, self._row_length = self.number + 1, 0

    def __iter__(self) -> Iterator[str]:
        while line := self._file.readline(LARGEST_ROW + 1 - self._row_length):
            self.number += 1
            self._row_length += len(line)
            if self._row_length > LARGEST_ROW:
                raise too_large("row", LARGEST_ROW).at(None, self.row_start)
            refuse_many_values(line, self.row_start)
            yield line


def read_csv(file: TextIO, wanted: Wanted) -> Iterator[Record]:
    """A record for each row below the header. The header and the separator are detected."""
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_ROW))
    above, separator = _find_header(file, wanted)
    file.seek(0)
    lines = _Lines(file)
    reader = csv.reader(
        islice(lines, above, None), delimiter=separator, skipinitialspace=separator != "\t"
    )
    try:
        header = Header(next(reader), wanted)
    except InputError as error:
        raise error.at(None, above + 1) from None
    yield from _rows(enumerate(reader, above + 2), lines, header, separator)


def _rows(
    rows: Iterator[tuple[int, list[str]]], lines: _Lines, header: Header, separator: str
) -> Iterator[Record]:
    lines.start_row()
    for number, cells in rows:
        if header.is_data(cells):
            error = _width_error(header, cells, separator)
            yield Record(lines.row_start, error or header.row(cells, number))
        lines.start_row()


def _width_error(header: Header, cells: list[str], separator: str) -> InputError | None:
    columns = len(header.names)
    if len(cells) == columns:
        return None
    if any(cell.strip() for cell in cells[columns:]):
        return InputError(
            "errors.extra_cells", cells=len(cells), columns=columns, separator=separator
        )
    # A quote that never closes swallows the rows below it.
    if len(cells) < columns and "\n" in cells[-1] and separator in cells[-1]:
        return InputError("errors.open_quote")
    return None


def _find_header(file: TextIO, wanted: Wanted) -> tuple[int, str]:
    """How many lines stand above the header, and the separator: those that name most columns."""
    best, most = None, 0.0
    lines = _Lines(file)
    for index, line in enumerate(islice(lines, ROWS_ABOVE_A_HEADER)):
        lines.start_row()
        for separator in _SEPARATORS:
            score = wanted.score(cell.strip('"\r\n') for cell in line[:10_000].split(separator))
            if score > most:
                best, most = (index, separator), score
    if best is None:
        raise NoHeader("errors.no_header")
    return best
