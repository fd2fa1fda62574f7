"""Records in XLSX and ODS workbooks."""

import zlib
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from lastro._errors import InputError, SheetRow
from lastro.files.fields import plain_name
from lastro.files.header import ROWS_ABOVE_A_HEADER, Header, NoHeader, Wanted
from lastro.files.inputs import Input
from lastro.files.json_records import Record
from lastro.files.limits import open_package
from lastro.files.sheets.cells import filled_rows
from lastro.files.sheets.ods import survey_ods
from lastro.files.sheets.xlsx import survey_xlsx

_UNREADABLE = (
    BadZipFile, CalamineError, EOFError, ExpatError, LookupError, RuntimeError, ValueError,
    zlib.error,
)  # fmt: skip
Rows = Iterator[tuple[int, list[Any]]]


class _Table(NamedTuple):
    sheet: str
    score: float
    # The header, and then the rows below it.
    rows: Rows
    names: frozenset[str]


def read_sheets(file: Input, wanted: Wanted) -> Iterator[Record]:
    """The rows of each sheet that has the table. A cover or a sheet of notes is passed over."""
    tables = [_table(sheet, rows, wanted) for sheet, rows in read_grids(file)]
    for table in _chosen(tables, file):
        number, cells = next(table.rows)
        try:
            header = Header(cells, wanted)
        except InputError as error:
            raise error.at(None, SheetRow.of(table.sheet, number)) from None
        yield from (
            Record(SheetRow.of(table.sheet, number), header.row(cells, number))
            for number, cells in table.rows
            if header.is_data(cells)
        )


def read_grids(file: Input) -> list[tuple[str, Rows]]:
    """Each visible sheet's name, and its rows that are not empty, with their numbers."""
    file.require_at_most()
    try:
        return list(_sheets(file))
    except InputError as error:
        raise error.at(file.name) from None
    except _UNREADABLE:
        raise InputError("errors.bad_workbook").at(file.name) from None


def _sheets(file: Input) -> Iterator[tuple[str, Rows]]:
    with file.open_bytes() as data:
        package = open_package(data)
        survey = (survey_ods if "content.xml" in package.namelist() else survey_xlsx)(package)
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
    names = [
        sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
    ]
    if file.sheet is not None:
        names = [name for name in book.sheet_names if name.casefold() == file.sheet.casefold()]
        if not names:
            known = ", ".join(book.sheet_names)
            raise InputError("errors.no_such_sheet", sheet=file.sheet, known=known)
    for name in names:
        if name in survey.sheets and survey.sheets[name].height:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield name, filled_rows(rows, survey.sheets[name])


def _table(sheet: str, rows: Rows, wanted: Wanted) -> _Table:
    top = list(islice(rows, ROWS_ABOVE_A_HEADER))
    scores = [wanted.score(cells) for _, cells in top] or [0]
    below = top[scores.index(max(scores)) :]
    names = frozenset(plain_name(str(cell)) for _, cells in below[:1] for cell in cells) - {""}
    return _Table(sheet, max(scores), chain(below, rows), names)


def _chosen(tables: list[_Table], file: Input) -> list[_Table]:
    """Sheets are one table in parts if they differ only by columns left out."""
    best = max((table.score for table in tables), default=0)
    if tables and not best:
        raise NoHeader("errors.no_header")
    found = [table for table in tables if table.score >= min(best, 2)]
    widest = max((table.names for table in found), key=len, default=frozenset())
    if any(not table.names <= widest for table in found):
        example = f"{file.path.name}#{found[0].sheet}"
        names = ", ".join(table.sheet for table in found)
        raise InputError("errors.several_sheets", names=names, example=example)
    return found
