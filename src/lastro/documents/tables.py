"""Give each cell of a grid its labels: its row's, its section's and its column's."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from lastro.documents.cells import is_amount, is_value, joined
from lastro.documents.layout import Grid, GridCell
from lastro.languages import words_of_all_languages
from lastro.text.folding import fold
from lastro.text.terms import words

_HAS_AN_AMOUNT = re.compile(r"[$€£] ?(?!000)\d|\d ?%")
_HAS_A_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\b(?:[1-4][QT]|FY ?)\d\d\b")
_MOST_HEADER_ROWS = 8


class SourceRow(NamedTuple):
    """A row of the body. `cells` are by column; where that is not known, it is below 0."""

    labels: tuple[GridCell, ...]
    # The rows above that have only a label, the outermost first.
    sections: tuple[GridCell, ...]
    cells: dict[int, GridCell]
    # For each column, its header's cells from the top down.
    header: Sequence[Sequence[GridCell]]
    # What the header has above the row labels.
    corner: tuple[GridCell, ...]
    start: int
    end: int


@dataclass(eq=False)
class SourceTable:
    """A grid, read."""

    start: int
    end: int
    rows: list[SourceRow] = field(default_factory=list)


def read_table(grid: Grid) -> SourceTable:
    """The table's body, each row with the header and sections that it stands under."""
    rows = _with_labels_first([row for row in map(joined, grid.rows) if row])
    heads = _header_flags(rows, grid.columns != "counted")
    body = [row for row, head in zip(rows, heads, strict=True) if not head]
    columns = (
        _Counted(body)
        if grid.columns == "counted"
        else _AlignedColumns(body, grid.columns == "spanned")
    )
    table = SourceTable(grid.start, grid.end)
    pending: list[list[GridCell]] = []
    header: list[list[GridCell]] = [[] for _ in range(columns.count)]
    corner: tuple[GridCell, ...] = ()
    sections: list[GridCell] = []
    just_opened = False
    for row, head in zip(rows, heads, strict=True):
        if head:
            pending.append(row)
            continue
        if pending:
            new, stub = columns.header(pending)
            # A header further down may give the years alone, under the first one's "Year ended".
            header = [
                [*old[: -len(own)], *own] if own else []
                for old, own in zip(header, new, strict=True)
            ]
            corner, sections, pending = (*corner[:2], *stub), [], []
        labels, cells = columns.split(row)
        if not cells:
            # A dated section, such as "Year ended 2019", outlasts the sections within it.
            dated = [s for s in sections[:1] if _is_dated(s) and not any(map(_is_dated, labels))]
            sections = [*(sections[-2:] if just_opened else dated), *labels]
        # A cell that is merged down stands in an earlier row's text.
        floor = table.rows[-1].end if table.rows else 0
        start, end = (
            min((c.start for c in row if c.start >= floor), default=floor),
            max(floor, *(c.end for c in row)),
        )
        table.rows.append(
            SourceRow(labels, tuple(sections) if cells else (), cells, header, corner, start, end)
        )
        just_opened = not cells
        if cells and sections and _is_a_total(labels) and not _is_dated(sections[-1]):
            sections.pop()
    return table


def _with_labels_first(rows: list[list[GridCell]]) -> list[list[GridCell]]:
    """An export may put the labels after the figures."""
    body = [row for row in rows if any(is_amount(cell.text) for cell in row)]
    if not body or not all(is_amount(row[0].text) and not is_value(row[-1].text) for row in body):
        return rows
    last = body[0][-1].column
    return [
        [c._replace(column=0) for c in row if c.column == last]
        + [c._replace(column=c.column + 1) for c in row if c.column != last]
        for row in rows
    ]


def _is_dated(cell: GridCell) -> bool:
    return _HAS_A_YEAR.search(cell.text) is not None


@cache
def _lengths() -> re.Pattern[str]:
    return re.compile("|".join(sorted(words_of_all_languages("tables", "lengths"))))


def _has_a_length(cell: GridCell) -> bool:
    return _lengths().search(fold(cell.text)) is not None


def _is_a_length(cell: GridCell) -> bool:
    return _lengths().fullmatch(fold(cell.text)) is not None


def _is_a_total(labels: Sequence[GridCell]) -> bool:
    return not labels or words(labels[0].text)[:1] in (["total"], ["totals"], ["subtotal"])


def _header_flags(rows: list[list[GridCell]], aligned: bool) -> list[bool]:
    """Which rows head the columns: those above the figures, and any later run of periods."""
    amounts = [
        any(is_amount(c.text) or _HAS_AN_AMOUNT.search(c.text) for c in row[len(row) > 1 :])
        for row in rows
    ]
    first = amounts.index(True) if True in amounts else len(rows)
    if first > _MOST_HEADER_ROWS or not any(is_amount(c.text) for row in rows for c in row):
        first = min(first, 1)
    left = min((row[0].column for row in rows[first:]), default=0)

    def is_a_section(at: int) -> bool:
        row = rows[at]
        if len(row) > 1:
            return False
        return row[0].column <= left if aligned else any(len(r) > 1 for r in rows[:at])

    while first and is_a_section(first - 1):
        first -= 1
    flags = [at < first for at in range(len(rows))]
    for at in range(len(rows) - 1, first, -1):
        beside = [c for c in rows[at] if c.column > left or not aligned]
        if (
            not amounts[at]
            and beside
            and not all(is_value(c.text) and not _is_dated(c) for c in beside)
        ):
            has_no_label = aligned and len(beside) == len(rows[at])
            years = sum(map(_is_dated, beside)) >= (2 if len(rows[at]) > 1 or not aligned else 1)
            flags[at] = (years or has_no_label) and any(amounts[at + 1 : at + 6])
    return flags


class _AlignedColumns:
    """Columns by position. Cells that overlap are of one column, and a header may span several."""

    def __init__(self, body: list[list[GridCell]], spanned: bool) -> None:
        self._spanned = spanned
        left = min((row[0].column for row in body), default=0)
        starts = [c.column for row in body for c in row if is_amount(c.text) and c.column > left]
        labelled = any(not is_amount(row[0].text) for row in body if row[0].column == left)
        self._first = min(starts, default=left + 1) if labelled else left
        worded = (c for row in body for c in row if left < c.column < self._first)
        # Words between the label and the figures are more of the label, unless they hold a figure.
        self._first = min(
            (c.column for c in worded if _HAS_AN_AMOUNT.search(c.text)), default=self._first
        )
        ranges = {
            (c.span, c.column)
            for row in body
            for c in row
            if c.column + c.span > self._first and c.column > left - (not labelled)
        }
        taken: set[int] = set()
        found = []
        for span, column in sorted(ranges):
            if taken.isdisjoint(range(column, column + span)):
                found.append((column, column + span))
                taken.update(range(column, column + span))
        self._ranges, self._left = sorted(found), left if labelled else left - 1
        self._ends = [end for _, end in self._ranges]
        self.count = len(found)

    def _under(self, cell: GridCell) -> range:
        if cell.column <= self._left:
            return range(0)
        first = last = bisect_right(self._ends, cell.column)
        while last < self.count and self._ranges[last][0] < cell.column + cell.span:
            last += 1
        return range(first, last)

    def split(self, row: list[GridCell]) -> tuple[tuple[GridCell, ...], dict[int, GridCell]]:
        placed = [(cell, self._under(cell)) for cell in row]
        labels = tuple(cell for cell, under in placed if not under)
        return labels, {under[-1]: cell for cell, under in placed if under}

    def header(self, rows: list[list[GridCell]]) -> tuple[list[list[GridCell]], list[GridCell]]:
        header: list[list[GridCell]] = [[] for _ in range(self.count)]
        corner: list[GridCell] = []
        for row in rows:
            placed = [(cell, under) for cell in row if (under := self._under(cell))]
            corner += (cell for cell in row if not self._under(cell))
            for cell, under in placed if self._spanned else self._spread(placed, row is rows[-1]):
                for column in under:
                    header[column] += [cell] * (cell not in header[column])
        # A centred "Quarter ended" may reach over only some of the dates that it heads.
        lengths = {
            column: own[0] for column, own in enumerate(header) if own and _is_a_length(own[0])
        }
        for column, own in enumerate(header) if lengths else ():
            if (
                column not in lengths
                and any(map(_is_dated, own))
                and not any(map(_has_a_length, own))
            ):
                nearest = min(lengths, key=lambda other: abs(other - column))
                own[:0] = [lengths[nearest]] * (abs(nearest - column) == 1)
        return header, corner

    def _spread(
        self, placed: list[tuple[GridCell, range]], last: bool
    ) -> list[tuple[GridCell, range]]:
        """Markdown and CSV have no spans: a merged header stands in one of its columns."""
        if not placed or (last and len(placed) > 1 and not all(_is_dated(c) for c, _ in placed)):
            return placed
        if len(placed) == 1:
            return (
                placed
                if names_a_change(placed[0][0]) and placed[0][1][0]
                else [(placed[0][0], range(self.count))]
            )
        size, rest = divmod(self.count, len(placed))
        starts = [under[0] for _, under in placed]
        if not rest and [start // size for start in starts] == list(range(len(placed))):
            starts = list(range(0, self.count, size))
        elif last:
            return placed
        elif starts[0] < size:
            starts[0] = 0
        return [
            (c, range(a, b))
            for (c, _), (a, b) in zip(placed, pairwise([*starts, self.count]), strict=True)
        ]


class _Counted:
    """Columns by counting, where only the order of a row's cells is left."""

    def __init__(self, body: list[list[GridCell]]) -> None:
        sizes = Counter(len(self._values(row)) for row in body)
        del sizes[0]
        commonest = max(sizes.values(), default=0)
        self.count = max((size for size, n in sizes.items() if n * 4 >= commonest), default=0)
        self._plain = self.count

    def _values(self, row: list[GridCell]) -> list[GridCell]:
        return row if is_amount(row[0].text) and len(row) > 1 else row[1:]

    def split(self, row: list[GridCell]) -> tuple[tuple[GridCell, ...], dict[int, GridCell]]:
        values = self._values(row)
        extra = len(values) - self.count
        if 0 < extra <= 1 and len(values) < len(row):
            values = values[extra:]  # a note's number, or a label that ends in a figure
        labels = tuple(row[: len(row) - len(values)])
        if self._plain <= len(values) <= self.count:
            return labels, dict(enumerate(values))
        return labels, {-1 - at: cell for at, cell in enumerate(values)}

    def header(self, rows: list[list[GridCell]]) -> tuple[list[list[GridCell]], list[GridCell]]:
        header: list[list[GridCell]] = [[] for _ in range(self.count)]
        corner: list[GridCell] = []
        for row in reversed(rows):
            groups = self._groups(row, header)
            if groups is None and len(row) > 1 and not _is_dated(row[0]):
                groups = self._groups(row[1:], header)
                corner[:0], row = (row[:1], row[1:]) if groups else ([], row)
            if groups is None:
                corner[:0] = row
                continue
            for cell, columns in zip(row, groups, strict=True):
                for column in columns:
                    header[column].insert(0, cell)
        changes = [any(map(names_a_change, cells)) for cells in header]
        # A row may leave out the changes at its end, and its other cells are still in place.
        self._plain = (
            changes.index(True) if True in changes and changes == sorted(changes) else self.count
        )
        return header, corner

    def _groups(self, row: list[GridCell], below: list[list[GridCell]]) -> list[range] | None:
        """The columns under each cell of a header's row, if they can be told."""
        count, size = self.count, len(row)
        if size > count or (size == 1 and count > 1 and names_a_change(row[0])):
            return None
        changes = [names_a_change(cell) for cell in row]
        plain = changes.count(False)
        tops = [cells[0].text if cells else "" for cells in below]
        # Each group of columns starts with the same label again: 2023 2022 2021 2023 2022.
        starts = [at for at, top in enumerate(tops) if top and top == tops[0]]
        ends_in_changes = 0 < plain < size and changes == sorted(changes)
        if size == count or (len(starts) != size and not ends_in_changes and not count % size):
            starts = list(range(0, count, count // size))
        elif len(starts) != size and ends_in_changes:
            if any(tops):
                plain_columns = next(
                    (at for at, top in enumerate(tops) if not _HAS_A_YEAR.search(top)), count
                )
            else:
                plain_columns = plain
            rest = count - plain_columns
            if not rest or plain_columns % plain or rest % (size - plain) or not plain_columns:
                return None
            starts = [
                *range(0, plain_columns, plain_columns // plain),
                *range(plain_columns, count, rest // (size - plain)),
            ]
        elif len(starts) != size:
            return None
        return [range(a, b) for a, b in pairwise([*starts, count])]


def names_a_change(cell: GridCell) -> bool:
    """Whether a header's cell is over changes, and not over amounts."""
    signed = not {"∆", "Δ"}.isdisjoint(cell.text)
    return signed or not words_of_all_languages("tables", "changes").isdisjoint(words(cell.text))
