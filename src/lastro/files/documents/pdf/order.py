"""The order in which a page is read: down each column of prose, and across each table.

Where the page's shape leaves a choice, the order of drawing settles it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from operator import attrgetter

from lastro.documents.cells import is_value
from lastro.files.documents.pdf.lines import PdfLine, TextPiece, is_level, rows_of

_Rows = Sequence[list[TextPiece]]
_ORDER = attrgetter("order")
_MOST_GUTTERS_TRIED = 12
_MOST_CUTS = 30
# In lines. Sides this tall that were drawn one after the other are columns, even in capitals.
_TALL_COLUMN = 15


def in_reading_order(
    pieces: Sequence[TextPiece], column: float = 0, cuts: int = 0
) -> Iterator[PdfLine]:
    """The lines that the pieces make. `column` is how far right of the first theirs starts."""
    rows = rows_of(pieces)
    found = _columns(rows) if cuts < _MOST_CUTS else None
    if not found:
        for band in _bands(rows):
            yield from (PdfLine(row, column) for row in _as_cells(band) or band)
        return
    first, last, gutter = found
    left, right = _sides(rows[first:last], gutter)
    shift = min(piece.left for piece in right) - min(piece.left for piece in left)
    above, below = list(chain(*rows[:first])), list(chain(*rows[last:]))
    for part, offset in ((above, 0), (left, 0), (right, shift), (below, 0)):
        yield from in_reading_order(part, column + offset, cuts + 1)


def _sides(rows: _Rows, gutter: float) -> tuple[list[TextPiece], list[TextPiece]]:
    pieces = list(chain(*rows))
    return [p for p in pieces if p.left < gutter], [p for p in pieces if p.left >= gutter]


def _columns(rows: _Rows) -> tuple[int, int, float] | None:
    """The longest run of rows that a gutter parts into prose on both sides, and the gutter."""
    found = []
    for gutter in _gutters(list(chain(*rows))):
        crossed = [any(piece.left < gutter < piece.right for piece in row) for row in rows]
        for is_crossed, run in groupby(range(len(crossed)), crossed.__getitem__):
            numbers = list(run)
            if not is_crossed and len(numbers) > 2:
                first, last = _trimmed(rows, numbers[0], numbers[-1] + 1, gutter)
                if _are_columns(*_sides(rows[first:last], gutter)):
                    found.append((first, last, gutter))
    return max(found, key=lambda cut: (cut[1] - cut[0], -cut[2]), default=None)


def _gutters(pieces: list[TextPiece]) -> list[float]:
    """Where one may be: before lines that start together, or where the drawing goes back up."""
    margin = min((piece.left for piece in pieces), default=0)
    inner = [p for p in pieces if p.left > margin + 6 * p.size and not is_value(p.text)]
    starts = Counter(int(piece.left) - 2 for piece in inner).most_common(_MOST_GUTTERS_TRIED)
    drawn = sorted(pieces, key=_ORDER)
    ends = [
        max(piece.right for piece in drawn[max(at - 3 * _TALL_COLUMN, 0) : at]) + 1
        for at in range(1, len(drawn))
        if drawn[at].base - drawn[at - 1].base > _TALL_COLUMN * drawn[at].size
    ]
    return [*(start for start, count in starts if count > 1), *ends[:_MOST_GUTTERS_TRIED]]


def _trimmed(rows: _Rows, first: int, last: int, gutter: float) -> tuple[int, int]:
    """Less the short lines above and below the columns, such as a date and the next heading."""
    left, right = _sides(rows[first:last], gutter)
    if not left or not right:
        return first, last
    while rows[first][0].left >= gutter and rows[first][0].order < min(map(_ORDER, left)):
        first += 1
    end = max(map(_ORDER, right))
    for at in range(first + 1, last):
        piece, above = rows[at][0], rows[at - 1][0]
        if piece.base < right[-1].base - piece.size and above.base - piece.base > 1.7 * piece.size:
            by_columns = left[0].order < right[0].order and above.order < right[0].order
            is_last = at == last - 1 and last < len(rows) and piece.size >= above.size
            if piece.order > end and (by_columns or is_last):
                return first, at
    return first, last


def _are_columns(left: list[TextPiece], right: list[TextPiece]) -> bool:
    if len(left) < 3 or len(right) < 2:
        return False
    on_the_left = set(left)
    # How many lines were drawn on one side before each turn to the other.
    turns = [
        len(rows_of(run))
        for _, run in groupby(sorted(left + right, key=_ORDER), on_the_left.__contains__)
    ]
    if len(turns) == 2 and turns[0] >= _TALL_COLUMN and _is_words(left) and _is_words(right):
        return True
    if not (_is_prose(left) and _is_prose(right)):
        return False
    # The spaces of justified lines may fall one under another, but not so evenly or for so long.
    starts = [row[0].left for row in rows_of(right)]
    aligned = sum(start - min(starts) < 2 for start in starts)
    if aligned < max(0.3 * len(starts), 2 if len(turns) < 4 else 4):
        return False
    # A table of text is drawn a cell at a time, and a cell has several lines.
    is_downwards = all(b.base < a.base + a.size for a, b in pairwise(sorted(left, key=_ORDER)))
    return not (is_downwards and len(turns) > 3 and 3 * sum(n > 1 for n in turns) > len(turns))


def _is_words(pieces: Sequence[TextPiece]) -> bool:
    """Whether few are figures, or the labels of a form."""
    return 4 * sum(is_value(p.text) or p.text[-1] == ":" for p in pieces) < len(pieces)


def _is_prose(pieces: Sequence[TextPiece]) -> bool:
    """Whether sentences run on from line to line, as the entries of a table do not."""
    rows = rows_of(pieces)
    texts = [" ".join(piece.text for piece in row) for row in rows]
    right = max(piece.right for piece in pieces)
    running = sum(
        text.count(" ") > 1
        and not is_value(row[-1].text if len(row) > 1 else "")
        and (text[0].islower() or (right - row[-1].right < 1 and len(text) > 25))
        for text, row in zip(texts, rows, strict=True)
    )
    return running > 0.4 * len(rows)


def _is_under(above: TextPiece, piece: TextPiece) -> bool:
    return 0.5 * piece.size < above.base - piece.base < 1.8 * piece.size and above.is_over(piece)


def _bands(rows: _Rows) -> Iterator[_Rows]:
    """Runs of rows that wrapped text ties together: paragraphs, and the rows of a table."""
    row_of = {piece: at for at, row in enumerate(rows) for piece in row}
    reach = list(range(len(rows)))
    for above, piece in pairwise(sorted(row_of, key=_ORDER)):
        if _is_under(above, piece):
            reach[row_of[above]] = max(reach[row_of[above]], row_of[piece])
    start = end = 0
    for at in range(len(rows)):
        end = max(end, reach[at])
        if at == end:
            yield rows[start : at + 1]
            start = at + 1


def _as_cells(band: _Rows) -> list[list[TextPiece]] | None:
    """Its lines as they were drawn, if that was cell by cell from the left."""
    if len(band) == 1:
        return None
    drawn = sorted(chain(*band), key=_ORDER)
    lines, edge = [[drawn[0]]], drawn[0].right
    for before, piece in pairwise(drawn):
        if is_level(before, piece) and piece.left >= before.left:
            lines[-1].append(piece)
            edge = max(edge, piece.right)
            continue
        if piece.base < before.base:
            is_a_list = before.text[-1] == piece.text[-1] == ":" or (
                is_value(before.text) and is_value(piece.text)
            )
            if is_a_list and before.is_over(piece):  # A table that was drawn column by column.
                return None
            edge = max(edge, piece.right) if piece.right > lines[-1][0].left else piece.right
        elif piece.left < edge - 1 or piece.order > before.order + 1:
            return None
        else:
            edge = piece.right
            if is_value(piece.text) or piece.text in "$€£":  # It goes with a label that wraps.
                lines[-1].append(piece)
                continue
        lines.append([piece])
    return lines
