"""The numbers that count a page's lines."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from statistics import median

from lastro.documents.cells import is_value
from lastro.files.documents.pdf.lines import TextPiece, rows_of


def without_line_numbers(drawn: Sequence[list[TextPiece]]) -> list[list[TextPiece]]:
    """Each page's pieces, less the numbers that count its lines.

    A page with too few to tell is taken to have them where the other pages do.
    """
    columns = [list(_number_columns(pieces)) for pieces in drawn]
    places = {
        round(column[-1].right)
        for pieces, on_page in zip(drawn, columns, strict=True)
        for column in on_page
        if _counts_lines(column, pieces)
    }
    numbers = {
        piece
        for column in chain(*columns)
        if any(abs(column[-1].right - place) < 8 for place in places)
        for piece in column
    }
    return [[piece for piece in pieces if piece not in numbers] for pieces in drawn]


def _number_columns(pieces: list[TextPiece]) -> Iterator[list[TextPiece]]:
    """Whole numbers that stand one under another and rise in even steps."""
    columns: list[list[TextPiece]] = []
    numbers = (piece for piece in pieces if piece.text.isdecimal() and len(piece.text) < 5)
    for piece in sorted(numbers, key=lambda piece: piece.left):
        if columns and columns[-1][-1].is_over(piece):
            columns[-1].append(piece)
        else:
            columns.append([piece])
    for column in columns:
        column.sort(key=lambda piece: -piece.base)
        steps = [int(b.text) - int(a.text) for a, b in pairwise(column)] or [1]
        step = median(steps)
        if step in (1, 2, 3, 5, 10) and steps.count(int(step)) >= 0.8 * len(steps):
            yield column


def _counts_lines(column: list[TextPiece], pieces: list[TextPiece]) -> bool:
    """The numbers of paragraphs and of a table's rows stand where something starts."""
    numbers = set(column)
    rows = [row for row in rows_of(pieces) if not numbers.isdisjoint(row)]
    # The words after each number, or else those before it.
    beside = [
        " ".join(piece.text for piece in rest)
        for row in rows
        if (rest := [p for p in row if p.left > column[-1].right] or row[:-1])
    ]
    with_figures = sum(is_value(row[-1].text) for row in rows if row[-1] not in numbers)
    if len(column) < 3 or 3 * with_figures > len(rows):
        return False
    running = sum(words[0].islower() and words.count(" ") > 1 for words in beside)
    is_a_ruler = len(column) >= 20 and 4 * sum(len(row) > 2 for row in rows) <= len(rows)
    return 3 * running >= len(beside) > 0 or is_a_ruler
