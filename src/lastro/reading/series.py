"""One subject at several times: a table's row, or "$5, compared with $4 a year ago"."""

from typing import Literal

from lastro._cached import once
from lastro.documents.document import Document
from lastro.documents.tables import SourceTable
from lastro.reading.calendar import calendar_of, month_count
from lastro.reading.ledger import ledger
from lastro.reading.statements import HEADER, Statement

# How far a period lies before another.
Step = Literal["now", "last_year", "last_quarter", "other"]

_STEPS: dict[int, Step] = {
    0: "now",
    2: "last_quarter",
    3: "last_quarter",
    4: "last_quarter",
    11: "last_year",
    12: "last_year",
    13: "last_year",
}


def end_of(statement: Statement) -> int | None:
    """The month in which its period ends, counted from year 0, as far as its labels tell."""
    if month := month_count(statement.slots):
        return month
    year, part = list(statement["year"]), list(statement["part"])
    if len(year) != 1 or len(part) > 1:
        return None
    months = int(part[0][1]) * (3 if part[0][0] == "Q" else 6) if part else 12
    return int(year[0]) * 12 + months


def series_of(statement: Statement) -> list[Statement]:
    """The cells of its table that differ from it only in time, the latest first, with itself."""
    cell = statement.mention.cell
    if not cell or end_of(statement) is None:
        return [statement]
    tables = _series_by_table(statement.document)
    if cell.table not in tables:
        source = ledger(statement.document)
        found: dict[object, list[Statement]] = {}
        dated = filter(
            end_of,
            filter(None, map(source.statement, source.between(cell.table.start, cell.table.end))),
        )
        for own in sorted((s for s in dated if s.mention.cell), key=lambda s: -(end_of(s) or 0)):
            found.setdefault(_subject(own), []).append(own)
        tables.setdefault(cell.table, found)
    return tables[cell.table].get(_subject(statement), [statement])


@once
def _series_by_table(document: Document) -> dict[SourceTable, dict[object, list[Statement]]]:
    return {}


def _subject(statement: Statement) -> object:
    cell = statement.mention.cell
    assert cell
    # With the periods across the top, a series is a row. Otherwise it runs down a column.
    place = statement.first("year") or statement.first("month")
    is_a_row = (
        bool(cell.header)
        and place is not None
        and place.place == (cell.header[-1].start, cell.header[-1].end)
    )
    named = frozenset(word for word, own in statement.stems.items() if own >= HEADER)
    kind = (
        statement.role == "change",
        statement.fact.kind == "percent",
        frozenset(statement["length"]),
    )
    return cell.row.start if is_a_row else -1 - cell.column, named, kind


def earlier_than(statement: Statement) -> Statement | None:
    """The latest amount of its subject, if this one is of an earlier time."""
    if not statement.mention.cell:
        return statement.current()
    latest = series_of(statement)[0]
    return latest if end_of(latest) != end_of(statement) else None


def steps_back(
    statement: Statement, now: Statement | None, source: Document | None = None
) -> Step | None:
    """How far its period lies before another statement's, or else before its source's own."""
    for shift in ("last_year", "last_quarter"):
        if shift in statement["shift"]:
            return shift
    source = source or statement.document
    if (
        now
        and (mine := end_of(statement))
        and (theirs := end_of(now))
        and all(bool(statement[slot]) == bool(now[slot]) for slot in ("part", "month"))
    ):
        return _STEPS.get(theirs - mine, "other")
    calendar = calendar_of(source)
    own = dict(calendar.own) if source.place == "source" else {}
    if not calendar.year and len(calendar.named["year"]) > 1:
        own.pop("year", None)  # The year that it names most may be the next, or the last.
    own |= {slot: set(now[slot]) for slot in ("part", "year", "month") if now and now[slot]}
    if now and (month := month_count(now.slots)) and not statement["month"]:
        year, quarter = calendar.label(month)
        own |= {
            "year": {*own["year"], str(year)},
            "part": {f"Q{quarter}"} if calendar.anchor else own.get("part", set()),
        }
    years = {int(then) - int(year) for year in statement["year"] for then in own.get("year", ())}
    for slot in ("part", "month"):
        if statement[slot] and own.get(slot) and own[slot].isdisjoint(statement[slot]):
            before = {f"Q{(int(part[1]) + 2) % 4 + 1}" for part in own[slot] if part[0] == "Q"}
            return "other" if before.isdisjoint(statement[slot]) else "last_quarter"
    if years and not (statement.role == "base" and 0 in years):
        return "now" if 0 in years else "last_year" if 1 in years else "other"
    if any(statement[slot] and own.get(slot) for slot in ("part", "month")):
        return (
            "last_year"
            if statement.role == "base" and statement.document is source
            else None
            if statement["year"]
            else "now"
        )
    return None
