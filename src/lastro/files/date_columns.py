"""The dates in a table's columns of dates, however a spreadsheet or pandas wrote them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cached_property, lru_cache
from typing import NamedTuple

from lastro._errors import InputError
from lastro.facts.moments import full_year, serial_date
from lastro.files.fields import plain_name, words_of
from lastro.files.json_records import Record
from lastro.languages import LANGUAGES, table, words_of_all_languages
from lastro.text.folding import fold

_LONGEST_CELL = 80
_TIME = r"(?:,? [\d:.]+(?: ?[AaPp][Mm])?)?"
_IN_FIGURES = re.compile(rf"(?<![\d/.])(\d\d?)([/.-])(\d\d?)\2(\d{{4}}|\d\d)(?![\d/]){_TIME}")
_ISO = re.compile(r"\W*\d{4}-\d\d-")
_MONTH_NAMED = [
    re.compile(rf"{start}(?P<year>\d{{4}}|\d\d){_TIME}")
    for start in (r"(?P<day>\d\d?)-(?P<month>[a-z]+)\.?-", r"(?P<month>[a-z]+)\.? (?P<day>\d\d?), ")
]
_WHOLE_NUMBER = re.compile(r"(-?\d{5,19})(?:[.,]\d+)?")
# pandas counts seconds, or their thousandths and so on, from 1970. These days run from 1973 to
# 2099, so that only one unit fits. In its default unit, a midnight may be as early as 1900.
_EPOCH, _EPOCH_DAYS, _EARLY_DAYS = date(1970, 1, 1), range(1158, 47_482), range(-25_567, 1158)
_TICKS_A_DAY = tuple(86_400 * 1000**power for power in range(4))
_OPENS_WITH_A_DATE = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d")


class _UnambiguousDate(NamedTuple):
    """A date that can be read in only one order, and its line."""

    month_first: bool
    written: str
    line: int


class DateColumns:
    """Rewrites the dates in a file's columns of dates.

    A file has one order: the day first, unless one of its dates shows that the month is.

    `read` reads the file from its start. `fields` are the plain names of the columns in use, or
    None if every column is a value to grade, where dates in two orders are left as they stand.
    """

    def __init__(self, read: Callable[[], Iterable[Record]], fields: frozenset[str] | None) -> None:
        self._read, self._fields = read, fields

    def records(self) -> Iterator[Record]:
        """The file's records, with each date that a court would not write so in ISO form."""
        for record in self._read():
            if isinstance(row := record.value, dict):
                for name in filter(self._is_in_use, _date_columns(tuple(row))):
                    row[name] = self._normalised(row[name])
            yield record

    def _is_in_use(self, name: str) -> bool:
        return self._fields is None or plain_name(name) in self._fields

    def _normalised(self, cell: object) -> object:
        if isinstance(cell, list):
            return [self._normalised(part) for part in cell]
        if isinstance(cell, dict) or len(text := str(cell).strip()) > _LONGEST_CELL:
            return cell
        found = _in_figures(text)
        is_month_first = found and self._is_month_first
        with suppress(ValueError):
            if not found:
                day = _from_a_count(text) or _from_a_months_name(text)
                return str(day) if day else cell
            if is_month_first:
                day = _date(found[4], int(found[1]), int(found[3]))
                return f"{text[: found.start()]}{day}{text[found.end() :]}"
        return cell

    @cached_property
    def _is_month_first(self) -> bool:
        """Columns not in use tell only if those in use do not: another program may add them."""
        in_use: dict[bool, _UnambiguousDate] = {}
        others: dict[bool, _UnambiguousDate] = {}
        for name, found_date in self._unambiguous_dates():
            (in_use if self._is_in_use(name) else others).setdefault(
                found_date.month_first, found_date
            )
        if len(in_use) > 1 and self._fields is not None:
            first, second = sorted(in_use.values(), key=lambda found: found.line)
            values = {"value": second.written, "other": first.written, "line": first.line}
            raise InputError("errors.two_date_orders", **values).at(None, second.line)
        return list(in_use or others) == [True]

    def _unambiguous_dates(self) -> Iterator[tuple[str, _UnambiguousDate]]:
        with suppress(InputError):  # The main pass reports it, at its line.
            for line, row in self._read():
                if not isinstance(row, dict):
                    continue
                for name in _date_columns(tuple(row)):
                    if found_date := _unambiguous_date(str(row[name]), line):
                        yield name, found_date


@lru_cache(maxsize=64)
def _date_columns(names: tuple[str, ...]) -> list[str]:
    words = words_of_all_languages("fields", "date_words")
    return [name for name in names if isinstance(name, str) and words_of(name) & words]


def _in_figures(text: str) -> re.Match[str] | None:
    """After an ISO date, three numbers are its time."""
    return None if _ISO.match(text) else _IN_FIGURES.search(text)


def _unambiguous_date(text: str, line: int) -> _UnambiguousDate | None:
    if len(text) > _LONGEST_CELL or not (found := _in_figures(text)):
        return None
    month, day = sorted((int(found[1]), int(found[3])))
    with suppress(ValueError):
        if _date(found[4], month, day).day > 12:
            return _UnambiguousDate(int(found[1]) == month, found[0], line)
    return None


def _date(year: str, month: int, day: int) -> date:
    return date(int(year) if len(year) > 2 else full_year(int(year)), month, day)


def _from_a_months_name(text: str) -> date | None:
    """As a spreadsheet shows it: "3-jul-19", "Jul 3, 2019"."""
    for found in filter(None, (form.fullmatch(fold(text)) for form in _MONTH_NAMED)):
        for language in LANGUAGES:
            if month := table(language, "calendar")["months"].get(found["month"]):
                return _date(found["year"], month, int(found["day"]))
    return None


def _from_a_count(text: str) -> date | None:
    if not (found := _WHOLE_NUMBER.fullmatch(text)):
        return None
    if serial := serial_date(found[1]):
        return serial
    count = int(found[1])
    for ticks in _TICKS_A_DAY:
        days, rest = divmod(count, ticks)
        # 201907031200 is noon on a day of 2019, and no moment of 1976.
        if days in _EPOCH_DAYS and not (rest and _OPENS_WITH_A_DATE.match(text)):
            return _EPOCH + timedelta(days)
    days, rest = divmod(count, _TICKS_A_DAY[1])
    return _EPOCH + timedelta(days) if days and days in _EARLY_DAYS and not rest else None
