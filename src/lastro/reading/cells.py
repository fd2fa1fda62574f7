"""Read a table's figures: each with its labels, its currency and its scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, takewhile

from msgspec.structs import replace

from lastro.documents.blocks import Block
from lastro.documents.cells import is_value
from lastro.documents.document import Document
from lastro.documents.layout import GridCell
from lastro.documents.tables import SourceRow, SourceTable
from lastro.facts.types import Fact, Quantity
from lastro.languages import words_of_all_languages
from lastro.reading.values import (
    ScaleNote,
    decimal_convention,
    is_unscaled,
    read_scale_note,
    read_value,
    scaled,
)
from lastro.text.terms import NAME_BREAK, words

# A note further above its table than this, in characters, may be another table's.
_CAPTION_REACH = 700
_NOTE_REACH = 6000
# With a decimal part, a figure this small may be per share under any label.
_LARGEST_PER_SHARE = 1000
_CENT = Decimal("0.01")


@dataclass(frozen=True, eq=False, slots=True)
class Cell:
    """Where a figure stands in its table."""

    table: SourceTable
    row: SourceRow
    column: int
    # What its figure is multiplied by: 1 if it needs nothing, and None if no note says.
    scale: int | None
    # Whether the note that gives the scale is surely this table's.
    is_sure_of_scale: bool = True

    @property
    def header(self) -> Sequence[GridCell]:
        """Its column's header, from the top down."""
        return self.row.header[self.column] if self.column >= 0 else ()

    @property
    def row_label(self) -> str:
        """The label of its row, or else of its section."""
        return text_of(self.row.labels or self.row.sections[-1:])

    @property
    def column_label(self) -> str:
        """Its column's header on one line."""
        return text_of(self.header)


def text_of(cells: Sequence[GridCell]) -> str:
    """Some cells' texts on one line."""
    return " ".join(cell.text for cell in cells)


def read_cells(document: Document, block: Block) -> Iterator[tuple[Cell, tuple[Fact, ...]]]:
    """Each fact in the table's body, with all its readings, the likeliest first."""
    assert block.table
    table = block.table
    texts = [cell.text for row in table.rows for cell in row.cells.values() if is_value(cell.text)]
    convention = decimal_convention(texts, document.scan.conventions_at(0))
    caption, is_sure = _note_above(document, block)
    values = [read_value(text, 0, 0, convention) for text in texts]
    currencies = {value.unit for value in values if value and value.kind == "money"}
    currency = currencies.pop() if len(currencies) == 1 else None
    for row in table.rows:
        for column, own in row.cells.items():
            if not is_value(own.text):
                for fact in document.facts_touching(own.start, own.end):
                    yield Cell(table, row, column, 1), (fact,)
            elif value := read_value(own.text, own.start, own.end, convention):
                cell = Cell(table, row, column, 1)
                notes = [read_scale_note(c.text) for c in _from_the_nearest(cell)]
                note = next((note for note in notes if note.scales), caption)
                named = next((n.currency for n in (*notes, caption) if n.currency), None)
                scale, readings = _readings(value, cell, note, currency or named)
                yield Cell(table, row, column, scale, is_sure or note is not caption), readings


def _from_the_nearest(cell: Cell) -> Iterator[GridCell]:
    """All that may give a cell's scale. A note over one column holds for the others."""
    row = cell.row
    others = (own for header in row.header for own in header)
    return chain(row.labels, reversed(cell.header), reversed(row.sections), row.corner, others)


def _note_above(document: Document, block: Block) -> tuple[ScaleNote, bool]:
    """The nearest note outside the table's header, and whether it is surely this table's."""
    assert block.table
    text = document.text
    inside = (text_of(row.labels) for row in takewhile(lambda row: not row.cells, block.table.rows))
    above = text[max(block.start - _CAPTION_REACH, 0) : block.start].splitlines()[::-1]
    governors = (text[own.start : own.end] for own in reversed(block.governors))
    near = [
        note
        for line in chain(inside, above, governors, [document.title])
        if (note := read_scale_note(line)).scales
    ]
    if near:
        return min(near, key=lambda note: note.is_of_shares), True
    below = text[block.end : block.end + _CAPTION_REACH].splitlines()
    further = text[max(block.start - _NOTE_REACH, 0) : block.start].splitlines()[::-1]
    notes = [note for line in (*further, *below) if (note := read_scale_note(line)).scales]
    is_the_only_one = len({note.scales for note in notes}) == 1 and len(text) <= _NOTE_REACH
    return (notes[0], is_the_only_one) if notes else (ScaleNote(), False)


def _readings(
    value: Quantity, cell: Cell, note: ScaleNote, currency: str | None
) -> tuple[int | None, tuple[Quantity, ...]]:
    if not is_unscaled(value):
        return 1, (value,)
    own = f"{text_of(cell.row.labels)} {cell.column_label}"
    said, sections = words(NAME_BREAK.sub(" ", own)), words(text_of(cell.row.sections[-1:]))

    def says(key: str, *texts: list[str]) -> bool:
        return not words_of_all_languages("tables", key).isdisjoint(chain(*texts))

    if not value.unit and ("%" in own or says("percentages", said)):
        return 1, (replace(value, kind="percent", unit="%"), value)
    if not value.unit and says("cents", said):
        return 1, (replace(scaled(value, _CENT), kind="money", unit=currency or "USD"), value)
    scales: list[int] = list(note.scales[:1])
    per_share = words_of_all_languages("tables", "per_share")
    is_of_shares = says("shares", said, sections)
    has_cents = value.step < 1 and abs(value.amount) < _LARGEST_PER_SHARE
    is_per_share = any(phrase in " ".join([*said, *sections]) for phrase in per_share)
    if is_per_share and has_cents and not says("counts", said):
        scales = [1, *note.scales[:1]] if says("averages", said, sections) else [1]
    elif is_of_shares:
        scales = [*note.scales[::-1], *[1] * (note.has_exceptions or not note.scales)]
    elif (
        # Under "Floating rate assets, £m", only a row's own label may make it a rate.
        says(
            "unscaled", words(cell.row_label) if read_scale_note(cell.column_label).scales else said
        )
        or says("counts", said)
        or (has_cents and (note.has_exceptions or value.step == _CENT))
    ):
        scales.append(1)
    forms = [value]
    if currency and not value.unit:
        # With no sign of its own, it may be money or a count.
        forms = [replace(value, kind="money", unit=currency), replace(value, counts=True)]
    if (
        not value.unit
        and not note.scales
        and "%" in text_of((*cell.row.corner, *cell.row.sections))
    ):
        forms.insert(0, replace(value, kind="percent", unit="%"))
    readings = (scaled(form, scale) for scale in scales or [1] for form in forms)
    return (scales[0] if scales else None), tuple(readings)
