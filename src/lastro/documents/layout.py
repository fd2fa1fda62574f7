"""The text of a file, and the structure that its format adds to it."""

from bisect import bisect_right
from typing import Literal, NamedTuple

# A label is read again for each cell under it, so only its start counts.
LONGEST_CELL = 600


class Footnote(NamedTuple):
    """Where a note's mark stands in the text, and where its own text does."""

    anchor: int
    start: int
    end: int


class GridCell(NamedTuple):
    """A cell that is not empty. `text` is what a person reads in it, on one line."""

    text: str
    start: int
    end: int
    column: int = 0
    span: int = 1


class Grid(NamedTuple):
    """A table as it is laid out."""

    start: int
    end: int
    rows: list[list[GridCell]]
    # How much of the layout is left. `spanned`: all. `aligned`: each cell's column, but not how far
    # a merged one reaches. `counted`: only the order of the cells that are not empty.
    columns: Literal["spanned", "aligned", "counted"] = "aligned"


class Layout(NamedTuple):
    """All offsets count in `text`."""

    text: str
    page_starts: tuple[int, ...] = ()
    # Indented passages: the block quotes.
    indented: tuple[tuple[int, int], ...] = ()
    footnotes: tuple[Footnote, ...] = ()
    grids: tuple[Grid, ...] = ()
    # Where each heading starts, with its level from 1; and each list item, with its depth.
    headings: tuple[tuple[int, int], ...] = ()
    items: tuple[tuple[int, int], ...] = ()
    # Pages from 1: those whose text comes from OCR, and those with print that was not read.
    ocr_pages: tuple[int, ...] = ()
    unread_pages: tuple[int, ...] = ()
    # The words, folded, that OCR was never sure of.
    unsure_words: frozenset[str] = frozenset()

    def is_by_ocr(self, start: int, end: int) -> bool:
        """Whether any of a stretch is on a page that was read by OCR."""
        if not self.ocr_pages:
            return False
        for note in self.footnotes:  # A note is on the page of its mark.
            if note.start <= start < note.end:
                start = end = note.anchor
        first, last = (bisect_right(self.page_starts, at) for at in (start, max(start, end - 1)))
        return any(first <= page <= last for page in self.ocr_pages)


def merged_spans(text: str, spans: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """The spans, with those that only white space parts made one."""
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and not text[merged[-1][1] : start].strip():
            start = merged.pop()[0]
        merged.append((start, end))
    return tuple(merged)
