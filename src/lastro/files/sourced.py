"""Rows whose gold is the court's record of the decision that each one cites."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.files.fields import Fields, field_called, headers_for
from lastro.files.grades import answer_column, make_row, read_answer, take_answer
from lastro.grading.fields.headers import may_cite, part_named
from lastro.grading.fields.values import is_absent
from lastro.grading.graded import as_shown
from lastro.grading.grader import GradeRow, NoGold
from lastro.law.decisions.records import citable

SOURCED_HEADERS = headers_for(["source"])
# A longer cell under "Acórdão" or "Decisão" is its text, and what that cites is another decision.
_LONGEST_CITATION = 250
# A proceeding may have several decisions, so a decision's own number is tried first.
_NUMBERS = ("case", "process_number")


def count_record_columns(headers: Collection[str]) -> int:
    """How many of a row's cells name parts of a record, if one of them could say which record."""
    if not any(may_cite(header) or field_called(header) == "source" for header in headers):
        return 0
    return sum(bool(part_named(header)) or may_cite(header) for header in headers)


def parse_sourced_row(id: str | int, fields: Fields) -> GradeRow:
    """A row to grade, whose answer is its `answer` object or, with none, all its other columns."""
    whole = answer_column(fields)
    row = make_row(id, take_answer(fields) if whole else None, NoGold("not_an_object"), fields)
    # The columns stay in `meta` too, as any of them may be the one to group by.
    columns = dict(row.meta)
    if not row.source:
        row = replace(row, source=_take_citation(columns))
    if whole:
        return row
    if not columns:
        raise InputError("grade.no_fields")
    return replace(row, answer=read_answer(columns, row.gold))


def _take_citation(columns: dict[str, Any]) -> str:
    """The cell that cites the decision. It is not graded, as the record was found by it."""
    cells = {
        name: as_shown(cell).strip()
        for name, cell in columns.items()
        if may_cite(name) and not is_absent(cell) and len(as_shown(cell)) <= _LONGEST_CITATION
    }
    numbers = [name for part in _NUMBERS for name in cells if part_named(name) == part]
    for name in (*numbers, *cells):
        if citation := _as_a_citation(cells[name], columns):
            del columns[name]
            return citation
    if not numbers:
        raise InputError("grade.no_source")
    return as_shown(columns.pop(numbers[0]))


def _as_a_citation(cell: str, columns: Mapping[str, Any]) -> str | None:
    """A bare number takes the class in its row."""
    classes = (as_shown(value) for name, value in columns.items() if part_named(name) == "class")
    spellings = (cell, *(f"{name} {cell}" for name in classes if len(name) <= _LONGEST_CITATION))
    return next(filter(citable, spellings), None)
