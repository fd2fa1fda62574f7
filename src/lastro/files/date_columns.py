"""Dates that a spreadsheet program wrote otherwise than a court does, in a column of dates."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import chain, islice

from lastro.files.json_records import Record

_ROWS_CONSULTED = 1000
_SLASHED = re.compile(r"\s*(\d\d?)/(\d\d?)/(\d{4})(?: [\d:]+(?: [AP]M)?)?\s*")
# A date whose format was lost is its count of days. These run from 1954 to 2064.
_DAY_ZERO = date(1899, 12, 30)
_SERIAL = re.compile(r"([2-5]\d{4})(?:[.,]\d+)?")


def with_dates_mended(records: Iterable[Record], columns: list[str]) -> Iterator[Record]:
    """Such a column is read day first, unless its own dates show that the month comes first."""
    records = iter(records)
    first = list(islice(records, _ROWS_CONSULTED if columns else 0))
    rows = [row for _, row in first if isinstance(row, dict)]
    orders = {name: _is_month_first(row.get(name) for row in rows) for name in columns}
    for record in chain(first, records):
        for name, month_first in orders.items():
            if isinstance(row := record.value, dict) and name in row:
                row[name] = _mended(row[name], month_first)
        yield record


def _is_month_first(cells: Iterable[object]) -> bool:
    dates = [found for cell in cells if (found := _SLASHED.fullmatch(str(cell)))]
    return any(int(own[2]) > 12 for own in dates) and all(int(own[1]) <= 12 for own in dates)


def _mended(cell: object, month_first: bool) -> object:
    if serial := _SERIAL.fullmatch(str(cell)):
        return str(_DAY_ZERO + timedelta(int(serial[1])))
    if month_first and (found := _SLASHED.fullmatch(str(cell))):
        with suppress(ValueError):
            return str(date(int(found[3]), int(found[1]), int(found[2])))
    return cell
