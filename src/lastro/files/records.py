"""Read the records of a JSONL, JSON or CSV file, each with its line."""

import csv
import json
import re
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple, TextIO

from lastro._errors import InputError
from lastro.files.fields import plain_name
from lastro.files.inputs import LARGEST_FILE_IN_MEMORY, Input

_SEPARATORS = ",;\t|"
_LINES_ABOVE_A_HEADER = 30
_DEEPEST_NESTING = 64
# Where an exported JSON document keeps its list of records.
_LIST_KEYS = ("response", "docs", "data", "rows", "records", "results", "items")
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".xlsm", ".parquet")
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,]*")


class Record(NamedTuple):
    line: int
    # A line that cannot be read is an InputError here, so that the lines after it still can be.
    value: Any


class NoHeader(InputError):
    """The file is not a table of the kind wanted."""


def read_records(source: Input, headers: frozenset[str]) -> Iterator[Record]:
    """`headers` are plain names, one of which a table's header must have."""
    if source.suffix in _SPREADSHEETS:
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
    first = next((line.strip() for line in file if line.strip()), "")
    file.seek(0)
    if not first:
        return
    is_json = re.match(r'\{\s*(?:["}]|$)|\[\s*(?:[{\]]|$)', first)
    if suffix in (".csv", ".tsv") or not (is_json or suffix in (".json", ".jsonl", ".ndjson")):
        yield from _table(file, headers)
    elif first[0] == "[" or first[-1] in "{[" or (suffix == ".json" and first[-1] != "}"):
        yield from _document(file.read(), headers)
    else:
        for number, line in enumerate(file, 1):
            if line.strip():
                yield from _line(line, number, headers)


def _line(line: str, number: int, headers: frozenset[str]) -> Iterator[Record]:
    try:
        value, end = _decode(line, len(line) - len(line.lstrip()))
        if line[end:].strip(" \t\r\n,"):
            raise InputError("errors.bad_json", column=end + 1, detail="Extra data")
    except InputError as error:
        yield Record(number, error)
    else:
        yield from (Record(number, item) for item in _unwrapped(value, headers))


def _document(text: str, headers: frozenset[str]) -> Iterator[Record]:
    """An array of records, or one or more objects that span lines."""
    at = len(text) - len(text.lstrip())
    in_array = text[at] == "["
    at += in_array
    line, counted = 1, 0
    while (gap := _BETWEEN_VALUES.match(text, at)) and (at := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        if text[at] in "[]" and in_array == (text[at] == "]"):
            in_array, at = not in_array, at + 1
            continue
        value, at = _decode(text, at)
        yield from (Record(line, item) for item in _unwrapped(value, headers))
    if in_array:
        raise InputError("errors.cut_short").at(None, text.count("\n") + 1)


def _decode(text: str, start: int) -> tuple[Any, int]:
    try:
        value, end = _DECODER.raw_decode(text, start)
        if _depth(value) <= _DEEPEST_NESTING:
            if re.search(r"\\u[dD]", text[start:end]):
                json.dumps(value, ensure_ascii=False).encode()
            return value, end
    except json.JSONDecodeError as error:
        problem = InputError("errors.bad_json", column=error.colno, detail=error.msg)
        raise problem.at(None, error.lineno) from None
    except ValueError as error:  # half a surrogate pair, or a number of thousands of digits
        problem = InputError("errors.bad_json", column=1, detail=str(error).partition(":")[0])
        raise problem.at(None, text.count("\n", 0, start) + 1) from None
    except RecursionError:
        pass
    line = text.count("\n", 0, start) + 1
    raise InputError("errors.too_deep", limit=_DEEPEST_NESTING).at(None, line)


def _depth(value: Any) -> int:
    children = value.values() if isinstance(value, dict) else value
    nested = (child for child in children if isinstance(child, dict | list))
    return 1 + max(map(_depth, nested), default=0) if isinstance(value, dict | list) else 0


def _unwrapped(value: Any, headers: frozenset[str]) -> list[Any]:
    if isinstance(value, dict):
        key = next((key for key in _LIST_KEYS if isinstance(value.get(key), dict | list)), None)
        if key and headers.isdisjoint(plain_name(name) for name in value if name != key):
            inner = value[key]
            found = inner if isinstance(inner, list) else _unwrapped(inner, headers)
            if found != [inner]:
                return found
    return [value]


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
