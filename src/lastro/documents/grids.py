"""Lay out the cells of a table whose format merges them across columns and rows."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from lastro.documents.layout import LONGEST_CELL, Grid, GridCell


class Merged(NamedTuple):
    """A cell's place in the text, or None if it is empty, and how far it reaches."""

    place: tuple[int, int] | None
    columns: int = 1
    rows: int = 1


def as_grid(
    text: str, rows: Iterable[Iterable[Merged]], shown: Callable[[str], str] = str
) -> Iterator[Grid]:
    """The grid, unless the table only lays out prose, as one of bullets and their text does."""
    laid: list[list[GridCell]] = []
    # For the column at which a tall cell starts: its last row, its width and itself.
    tall: dict[int, tuple[int, int, GridCell | None]] = {}
    for number, row in enumerate(rows):
        tall = {column: own for column, own in tall.items() if own[0] >= number}
        cells = [cell for _, _, cell in tall.values() if cell]
        column = 0
        for place, width, height in row:
            while column in tall:
                column += tall[column][1]
            written = " ".join(shown(text[slice(*place)]).split()) if place else ""
            cell = (
                GridCell(written[:LONGEST_CELL], *place, column, width)
                if place and written
                else None
            )
            cells += [cell] if cell else []
            if height > 1:
                tall[column] = number + height - 1, width, cell
            else:
                column += width
        laid.append(sorted(cells, key=lambda cell: cell.column))
    beside = [cell.text for row in laid for cell in row[1:]]
    if sum(len(row) > 1 for row in laid) > 1 and any(
        len(t) < 40 and any(map(str.isdigit, t)) for t in beside
    ):
        every = [cell for row in laid for cell in row]
        yield Grid(min(c.start for c in every), max(c.end for c in every), laid, "spanned")
