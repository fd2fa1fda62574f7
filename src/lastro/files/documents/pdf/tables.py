"""Put the cells of a PDF's table under their headers, by where they stand on the page."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lastro.documents.cells import is_value, joined
from lastro.documents.layout import Grid, GridCell, Layout
from lastro.documents.text_tables import find_grids, lines_of
from lastro.files.documents.pdf.lines import PdfLine

# In points: a gap that parts two cells, and how far a header may start before the first figure.
_GAP, _OVERHANG = 6, 70
_MOST_HEADER_LINES, _HEADER_REACH = 24, 1200
_WORD = re.compile(r"\S+")


class Box(NamedTuple):
    """Where some text stands on its page."""

    left: float
    right: float
    bottom: float
    page: int


Locate = Callable[[int, int], Box]
_Column = tuple[float, float]


def grids_of(layout: Layout, lines: Sequence[tuple[int, PdfLine]]) -> tuple[Grid, ...]:
    """The tables among the body's lines, each of which comes with its offset in the text."""
    text, starts = layout.text, [start for start, _ in lines]

    def point(position: int, past: int) -> tuple[float, float]:
        start, line = lines[max(bisect_right(starts, position) - 1, 0)]
        at = max(bisect_right(line.starts, position - start) - 1, 0)
        word = line.words[at]
        share = min((position + past - start - line.starts[at]) / len(word.text), 1)
        return word.left + share * (word.right - word.left), line.base

    def locate(start: int, end: int) -> Box:
        left, bottom = point(start, 0)
        return Box(left, point(end - 1, 1)[0], bottom, bisect_right(layout.page_starts, start))

    grids: list[Grid] = []
    for grid in find_grids(text, 0, lines[-1][0] + len(lines[-1][1].text) if lines else 0):
        floor = grids[-1].end if grids else 0
        grids.append(_placed(grid, text, floor, locate) if grid.columns == "counted" else grid)
    return tuple(grids)


def _placed(grid: Grid, text: str, floor: int, locate: Locate) -> Grid:
    """A grid that was found in the text, with its columns read from the page.

    Its header is sought no further back than `floor`. If the page shows none, the grid stands.
    """
    rows = [joined(row) for row in grid.rows]
    first = next(at for at, row in enumerate(rows) if _is_data(row))
    body = rows[first:]
    boxes = {
        cell: locate(max(cell.start, cell.end - len(cell.text.lstrip("R$€£ "))), cell.end)
        for row in body
        for cell in row
        if is_value(cell.text)
    }
    widest = _widest(body)
    columns = _columns(
        [boxes[cell] for row in body for cell in row[-widest:] if cell in boxes and len(row) > 2]
    )
    if len(columns) < 2:
        return grid
    header = list(_header(text, floor, body[0][0].start, columns, locate))
    if not any(cell.column for row in header for cell in row):
        return grid
    laid = [_row(text, row, boxes, columns) for row in body]
    return Grid(
        min(cell.start for row in header for cell in row), grid.end, [*header, *laid], "spanned"
    )


def _is_data(row: Sequence[GridCell]) -> bool:
    return any(
        is_value(cell.text) and not re.fullmatch(r"(?:19|20)\d\d", cell.text) for cell in row[1:]
    )


def _widest(body: Sequence[Sequence[GridCell]]) -> int:
    """How many figures the longer rows have. One more, in a few, is the end of a label."""
    sizes = sorted(sum(is_value(cell.text) for cell in row) for row in body if len(row) > 1)
    return sizes[-1 - len(sizes) // 8]


def _columns(boxes: Sequence[Box]) -> list[_Column]:
    columns: list[_Column] = []
    for left, right, _, _ in sorted(boxes):
        if columns and left < columns[-1][1] + 2:
            left, right = columns[-1][0], max(right, columns.pop()[1])
        columns.append((left, right))
    return columns


def _nearest(box: Box, columns: Sequence[_Column]) -> int:
    return min(
        range(len(columns)),
        key=lambda at: max(columns[at][0] - box.right, box.left - columns[at][1]),
    )


def _row(
    text: str, row: list[GridCell], boxes: dict[GridCell, Box], columns: Sequence[_Column]
) -> list[GridCell]:
    values = [cell for cell in row if cell in boxes and boxes[cell].right > columns[0][0] - _GAP]
    cells = [cell._replace(column=1 + _nearest(boxes[cell], columns)) for cell in values]
    if labels := [cell for cell in row if cell not in values]:
        start, end = labels[0].start, labels[-1].end
        cells.insert(0, GridCell(" ".join(text[start:end].split()), start, end))
    return cells


def _phrases(text: str, start: int, end: int, locate: Locate) -> list[tuple[GridCell, Box]]:
    phrases: list[tuple[int, int, Box]] = []
    for word in _WORD.finditer(text, start, end):
        first, box = word.start(), locate(*word.span())
        if phrases and -1 < box.left - phrases[-1][2].right < _GAP:
            first, _, before = phrases.pop()
            box = before._replace(right=box.right)
        phrases.append((first, word.end(), box))
    return [(GridCell(text[a:b], a, b), box) for a, b, box in phrases]


def _header(
    text: str, floor: int, end: int, columns: Sequence[_Column], locate: Locate
) -> Iterator[list[GridCell]]:
    """The rows above the body, from the top down, as far as prose or a title."""
    lines = [line for line in lines_of(text, max(floor, end - _HEADER_REACH), end) if line.text]
    edge, body = columns[0][0], locate(end, end + 1)
    found: list[tuple[GridCell, Box]] = []
    for line in reversed(lines[-_MOST_HEADER_LINES:]):
        phrases = _phrases(text, line.start, line.end, locate)
        beside = [box for _, box in phrases if box.right > edge - _GAP]
        is_headed = any(box.right > edge - _GAP for _, box in found)
        if any(b.left < edge - _OVERHANG for b in beside) or phrases[0][1].page != body.page:
            break
        if not beside and (is_headed or len(found) > 3):
            break
        found += phrases
    rows: list[list[tuple[GridCell, Box]]] = []
    for phrase in sorted(found, key=lambda phrase: -phrase[1].bottom):
        if not rows or rows[-1][0][1].bottom - phrase[1].bottom > 3:
            rows.append([])
        rows[-1].append(phrase)
    for row in rows:
        yield sorted(_spanned(row, columns), key=lambda cell: (cell.column, cell.start))


def _spanned(row: Sequence[tuple[GridCell, Box]], columns: Sequence[_Column]) -> Iterator[GridCell]:
    """A phrase is centred over the columns that it heads, and may not reach the outer ones."""
    over = {
        cell: [
            at for at, (a, b) in enumerate(columns) if box.left < b + _GAP and box.right > a - _GAP
        ]
        or [_nearest(box, columns)]
        for cell, box in row
        if box.right > columns[0][0] - 2 * _GAP
    }
    for cell, box in row:
        if cell not in over:
            yield cell
            continue
        first, last = over[cell][0], over[cell][-1]
        free = set(range(len(columns))).difference(
            *(taken for other, taken in over.items() if other is not cell)
        )
        between = first == last and not (
            box.left < columns[first][1] and box.right > columns[first][0]
        )
        if last > first or between:
            windows = [
                (a, b)
                for a in range(first + 1)
                for b in range(last, len(columns))
                if free.issuperset({*range(a, first), *range(last + 1, b + 1)})
            ]
            pitch = (columns[-1][1] - columns[0][1]) / (len(columns) - 1)
            centred = [
                (a, b)
                for a, b in windows
                if abs(columns[a][1] - pitch * 0.8 + columns[b][1] - box.left - box.right)
                < pitch * 0.7
            ]
            first, last = max(
                centred, key=lambda window: window[1] - window[0], default=(first, last)
            )
        yield cell._replace(column=1 + first, span=1 + last - first)
