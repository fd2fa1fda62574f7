"""Read the records of a JSONL, JSON, CSV, XLSX or ODS file, each with its line."""

import re
from collections.abc import Callable, Collection, Iterator

from lastro._errors import InputError
from lastro.files.date_columns import DateColumns
from lastro.files.fields import plain_name
from lastro.files.header import NoHeader as NoHeader
from lastro.files.header import Wanted
from lastro.files.inputs import SHEET_SUFFIXES, Input
from lastro.files.json_records import FILLER, read_lines, read_values
from lastro.files.json_records import Record as Record
from lastro.files.limits import LARGEST_IN_MEMORY, LARGEST_ROW, MIB

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
# Tables that are told to be saved in another format. The older Excel formats do not show which
# numbers are percentages.
_OTHER_TABLES = (".xls", ".xlsb", ".numbers", ".parquet")
TABLE_SUFFIXES = (".csv", ".tsv", *_JSON_SUFFIXES, *SHEET_SUFFIXES, *_OTHER_TABLES)


def read_records(
    source: Input,
    headers: frozenset[str],
    *,
    any_field: bool = False,
    mapped_in_full: bool = True,
    count_others: Callable[[Collection[str]], int] | None = None,
) -> Iterator[Record]:
    """The file's records. Raises InputError, with the file and line, if it cannot be read.

    `headers` are plain names, one of which a table's header must have.

    With `any_field`, every column may be a field. Without `mapped_in_full`, a column that `--map`
    names may be left for another file to have. `count_others` recognises a header that has none of
    those names.
    """
    columns = source.columns
    if not any_field:
        columns.refuse_unknown_fields(headers)
    named = headers.union(map(plain_name, columns.values()))
    wanted = Wanted(named, columns, any_field, mapped_in_full, count_others)
    dates = DateColumns(lambda: _renamed(source, wanted), None if any_field else headers)
    try:
        yield from dates.records()
    except InputError as error:
        raise error.at(source.name, error.line) from None


def _renamed(source: Input, wanted: Wanted) -> Iterator[Record]:
    columns = source.columns
    names: list[str] = []
    for record in _read(source, wanted):
        if columns and isinstance(record.value, dict):
            names = names or list(record.value)
            record = Record(record.line, columns.renamed(record.value))
        yield record
    if names and wanted.mapped_in_full:
        columns.refuse_missing_columns(names)


def _read(source: Input, wanted: Wanted) -> Iterator[Record]:
    suffix = source.suffix
    if suffix in _OTHER_TABLES:
        raise InputError("errors.other_table")
    if suffix in SHEET_SUFFIXES:
        from lastro.files.sheets import read_sheets

        yield from read_sheets(source, wanted)
        return
    with source.open() as file:
        lines = iter(lambda: file.readline(MIB), "")
        first = next((line.strip() for line in lines if not FILLER.fullmatch(line)), "")
        file.seek(0)
        if not first:
            return
        is_json = re.match(r'\{\s*(?:["}]|$)|\[\s*(?:[{\]]|$)', first)
        # A `.json` file is often one object with all the rows inside it.
        largest = LARGEST_IN_MEMORY if suffix == ".json" else LARGEST_ROW
        if suffix in (".csv", ".tsv") or not (is_json or suffix in _JSON_SUFFIXES):
            from lastro.files.csv_records import read_csv

            yield from read_csv(file, wanted)
        elif first[0] == "[" or first[-1] in "{[" or (suffix == ".json" and first[-1] != "}"):
            yield from read_values(file, wanted.headers, largest)
        else:
            yield from read_lines(file, wanted.headers, largest)
