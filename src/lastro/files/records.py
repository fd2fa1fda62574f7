"""Read the records of a JSONL, JSON or CSV file, each with its line."""

import csv
import re
import sys
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from lastro._errors import InputError
from lastro.files.fields import plain_name
from lastro.files.inputs import LARGEST_FILE_IN_MEMORY, Input
from lastro.files.json_records import Record as Record
from lastro.files.json_records import read_lines, read_values

TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")
_SEPARATORS = ",;\t|"
_LINES_ABOVE_A_HEADER = 30
_LONGEST_FIRST_LINE = 2**20
SPREADSHEETS = (".xlsx", ".xls", ".ods", ".xlsm", ".parquet")


class NoHeader(InputError):
    """The file is not a table of the kind wanted."""


def read_records(source: Input, headers: frozenset[str]) -> Iterator[Record]:
    """`headers` are plain names, one of which a table's header must have."""
    if source.suffix in SPREADSHEETS:
        raise InputError("errors.spreadsheet").at(source.name)
    with source.open() as file:
        try:
            yield from _read(file, source.suffix, headers)
        except UnicodeDecodeError:
            limit = LARGEST_FILE_IN_MEMORY // 2**20
            raise InputError("errors.large_not_utf8", limit=limit).at(source.name) from None
        except InputError as error:
            raise error.at(source.name, error.line) from None


def _read(file: TextIO, suffix: str, headers: frozenset[str]) -> Iterator[Record]:
    lines = iter(lambda: file.readline(_LONGEST_FIRST_LINE), "")
    first = next((line.strip() for line in lines if line.strip()), "")
    file.seek(0)
    if not first:
        return
    is_json = re.match(r'\{\s*(?:["}]|$)|\[\s*(?:[{\]]|$)', first)
    if suffix in (".csv", ".tsv") or not (is_json or suffix in (".json", ".jsonl", ".ndjson")):
        yield from _table(file, headers)
    elif first[0] == "[" or first[-1] in "{[" or (suffix == ".json" and first[-1] != "}"):
        yield from read_values(file, headers)
    else:
        yield from read_lines(file, headers)


def _table(file: TextIO, headers: frozenset[str]) -> Iterator[Record]:
    csv.field_size_limit(min(sys.maxsize, 2**31 - 1))
    above, separator = _find_header(file, headers)
    file.seek(0)
    reader = csv.reader(
        islice(file, above, None), delimiter=separator, skipinitialspace=separator != "\t"
    )
    names = [name.strip() for name in next(reader)]
    plain = [plain_name(name) for name in names]
    if repeated := next(
        (n for n, p in zip(names, plain, strict=True) if p in headers and plain.count(p) > 1), None
    ):
        raise InputError("errors.repeated_column", name=repeated).at(None, above + 1)
    line = above + reader.line_num + 1
    for cells in reader:
        if any(cell.strip() for cell in cells) and [cell.strip() for cell in cells] != names:
            yield Record(line, _row(names, cells, separator))
        line = above + reader.line_num + 1


def _row(names: list[str], cells: list[str], separator: str) -> dict[str, str] | InputError:
    if any(cell.strip() for cell in cells[len(names) :]):
        return InputError(
            "errors.extra_cells", cells=len(cells), columns=len(names), separator=separator
        )
    # A quote that never closes swallows the rows below it.
    if len(cells) < len(names) and cells[-1].count("\n") and cells[-1].count(separator):
        return InputError("errors.open_quote")
    return {name: cell for name, cell in zip(names, cells, strict=False) if name}


def _find_header(file: TextIO, headers: frozenset[str]) -> tuple[int, str]:
    """How many lines stand above the header, and the separator: those that name most columns."""
    best, most = None, 0
    for index, line in enumerate(islice(file, _LINES_ABOVE_A_HEADER)):
        for separator in _SEPARATORS:
            cells = (cell for cell in line[:10_000].split(separator) if len(cell) < 80)
            known = len(headers.intersection(map(plain_name, cells)))
            if known > most:
                best, most = (index, separator), known
    if best is None:
        raise NoHeader("errors.no_header")
    return best
