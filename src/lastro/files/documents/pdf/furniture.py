"""What is on a page but is not its text: heads, feet, watermarks, line numbers and side panels.

Left in, each would seem to alter a quote that runs past it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, takewhile
from statistics import median
from typing import NamedTuple

from lastro.documents.cells import is_value
from lastro.files.documents.pdf.lines import Piece, pieces_of, rows_of
from lastro.files.documents.pdf.page import Page

_EDGE_ROWS = 8
_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?i:(?:e-stj )?(?:p[aá]g(?:e|ina)?|p|fls?|folha)[. ]*)?"
    r"(?!(?:19|20)\d\d)\d{1,4}(?: ?(?:/|de|of|\|) ?\d{1,4})?[-–—)\] ]*"
)
_NOTE = re.compile(r"[(\[]?(?:\d{1,3}|[*†‡]+)[)\]]? ?[^\W\d]")
_DIGITS = re.compile(r"\d{1,12}")
_ENDS_A_SENTENCE = re.compile(r"[.;:!?][\"”’)]?$")
# A head comes again within so many pages, at the same height within so many points.
_REACH, _DRIFT, _DRIFT_ON_A_SCAN = 4, 3, 14


class Sheet(NamedTuple):
    """A page's text. `head` is read before it, and `asides` after all pages."""

    body: list[Piece]
    head: list[Piece]
    asides: list[list[Piece]]


def without_furniture(pages: Sequence[Page]) -> list[Sheet]:
    """What repeats is dropped. What stands in a margin only once is put aside."""
    drawn = [pieces_of(page.words) for page in pages]
    size = _usual_size(chain(*drawn))
    sizes = [
        _usual_size(own) if page.by_ocr else size for page, own in zip(pages, drawn, strict=True)
    ]
    repeated = _repeated(pages, drawn)
    drawn = [_without_watermarks(*own, repeated) for own in zip(pages, drawn, sizes, strict=True)]
    drawn = _without_line_numbers(drawn)
    panels = [_side_panels(*own) for own in zip(pages, drawn, sizes, strict=True)]
    rows = [rows_of(set(own).difference(*side)) for own, side in zip(drawn, panels, strict=True)]
    for own in chain(*rows):
        own.sort(key=lambda piece: (piece.left, piece.order))
    edges = _Edges(pages, rows, repeated)
    sheets = []
    for at, page in enumerate(pages):
        top = edges.running(at, rows[at], sizes[at])
        bottom = edges.running(at, rows[at][top:][::-1], sizes[at])
        body = rows[at][top : len(rows[at]) - bottom]
        asides = [own for own in panels[at] if not repeated.issuperset(own)]
        for step in (1, -1):
            # Nothing runs past the top of the first page or the foot of the last.
            if 0 <= at - step < len(pages) and (
                count := _in_a_margin(page, body[::step], sizes[at])
            ):
                asides.append(list(chain(*body[::step][:count])))
                body = body[::step][count:][::step]
        # The first page keeps its head, which may name the decision or the company.
        head = [p for p in chain(*rows[at][:top]) if not (at or _PAGE_NUMBER.fullmatch(p.text))]
        sheets.append(Sheet(list(chain(*body)), head, asides + list(map(pieces_of, page.sideways))))
    return sheets


def _usual_size(pieces: Iterable[Piece]) -> float:
    sizes: Counter[float] = Counter()
    for piece in pieces:
        sizes[piece.size] += len(piece.text)
    return sizes.most_common(1)[0][0] if sizes else 0


def _shape(piece: Piece) -> str:
    return _DIGITS.sub("0", piece.text).replace(" ", "")


def _repeated(pages: Sequence[Page], drawn: Sequence[list[Piece]]) -> set[Piece]:
    """The pieces that stand in the same place on a page nearby, alike but for its number."""
    shapes: defaultdict[tuple[int, str], list[Piece]] = defaultdict(list)
    found = set()
    for at, (page, pieces) in enumerate(zip(pages, drawn, strict=True)):
        for piece in pieces:
            shape = _shape(piece)
            for earlier in range(max(at - _REACH, 0), at):
                is_scanned = page.by_ocr or pages[earlier].by_ocr
                drift, taller = (
                    _DRIFT_ON_A_SCAN if is_scanned else _DRIFT,
                    page.height - pages[earlier].height,
                )
                for other in shapes.get((earlier, shape), ())[:60]:
                    rise = piece.base - other.base
                    if min(abs(rise), abs(rise - taller)) <= drift and _counts_pages(
                        other, piece, at - earlier
                    ):
                        found |= {piece, other}
            shapes[at, shape].append(piece)
    return found | _repeated_but_misread(pages, drawn)


def _counts_pages(earlier: Piece, later: Piece, pages: int) -> bool:
    """Whether the only numbers that differ are those of the pages. Two citations differ in more."""
    pairs = zip(_DIGITS.findall(earlier.text), _DIGITS.findall(later.text), strict=False)
    return all(int(b) - int(a) in (0, pages) for a, b in pairs)


def _repeated_but_misread(pages: Sequence[Page], drawn: Sequence[list[Piece]]) -> set[Piece]:
    """OCR reads the same letterhead a little differently each time."""
    found: set[Piece] = set()
    for (one, before), (other, after) in pairwise(zip(pages, drawn, strict=True)):
        if one.by_ocr or other.by_ocr:
            from rapidfuzz.fuzz import ratio

            for piece in (own for own in after if not 0.1 < own.base / other.height < 0.9):
                for twin in (
                    own for own in before if abs(own.base - piece.base) < _DRIFT_ON_A_SCAN
                ):
                    if ratio(piece.text, twin.text) > 85 and not _ENDS_A_SENTENCE.search(
                        piece.text
                    ):
                        found |= {piece, twin}
    return found


def _without_watermarks(
    page: Page, pieces: list[Piece], size: float, repeated: set[Piece]
) -> list[Piece]:
    """A watermark is large or pale, and lies across the text, or where it does on other pages."""
    plain = [piece for piece in pieces if not piece.pale and piece.size < 1.6 * size]

    def is_one(mark: Piece) -> bool:
        is_large = mark.size >= 1.6 * size
        if not (is_large or mark.pale) or len(mark.text) < 3:
            return False
        is_inside = 0.12 < mark.base / page.height < 0.85
        if is_inside and mark in repeated and (mark.size > 3 * size or (is_large and mark.pale)):
            return True
        return any(
            mark.base - 0.5 * own.size < own.base < mark.base + 0.65 * mark.size
            and min(mark.right, own.right) - max(mark.left, own.left) > own.size
            for own in plain
        )

    return [piece for piece in pieces if not is_one(piece)]


def _without_line_numbers(drawn: Sequence[list[Piece]]) -> list[list[Piece]]:
    """A page that is too short to show them for what they are has them where the others do."""
    columns = [list(_number_columns(pieces)) for pieces in drawn]
    places = {
        round(column[-1].right)
        for pieces, own in zip(drawn, columns, strict=True)
        for column in own
        if _counts_lines(column, pieces)
    }
    numbers = {
        piece
        for column in chain(*columns)
        if any(abs(column[-1].right - place) < 8 for place in places)
        for piece in column
    }
    return [[piece for piece in pieces if piece not in numbers] for pieces in drawn]


def _number_columns(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Whole numbers that stand one under another and rise in even steps."""
    columns: list[list[Piece]] = []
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


def _counts_lines(column: list[Piece], pieces: list[Piece]) -> bool:
    """The numbers of paragraphs and of a table's rows stand where something starts."""
    numbers = set(column)
    rows = [row for row in rows_of(pieces) if not numbers.isdisjoint(row)]
    beside = [own for row in rows if (own := [piece for piece in row if piece not in numbers])]
    if len(column) < 3 or 3 * sum(is_value(row[-1].text) for row in beside) > len(beside):
        return False
    running = sum(row[0].text[0].islower() and len(row[0].words) > 3 for row in beside)
    is_a_ruler = len(column) >= 20 and 4 * sum(len(row) > 1 for row in beside) <= len(beside)
    is_outermost = all(numbers & {row[0], row[-1]} for row in rows)
    return is_outermost and (3 * running >= len(beside) > 0 or is_a_ruler)


def _side_panels(page: Page, pieces: list[Piece], size: float) -> list[list[Piece]]:
    """Narrow text beside the prose, that does not keep to its lines as labels and figures do."""
    prose = [
        p for p in pieces if abs(p.size - size) < 0.1 * size and p.right - p.left > 0.3 * page.width
    ]
    if not prose:
        return []
    left, right = min(piece.left for piece in prose), max(piece.right for piece in prose)
    panels = []
    for side in (
        [p for p in pieces if p.right < left - 4],
        [p for p in pieces if p.left > right + 4],
    ):
        others = set(pieces).difference(side)
        inner = [piece for piece in side if 0.08 < piece.base / page.height < 0.92]
        if not inner or max(p.right for p in side) - min(p.left for p in side) > 0.28 * page.width:
            continue
        bases = {round(piece.base) + near for piece in others for near in (-1, 0, 1)}
        level = sum(round(piece.base) in bases for piece in inner)
        orders = [piece.order for piece in inner]
        is_drawn_apart = len(inner) > 1 and max(orders) - min(orders) < len(side)
        is_small = _usual_size(inner) < 0.9 * size
        has_words = 2 * sum(any(map(str.isalpha, p.text[2:])) for p in inner) > len(inner)
        is_beside = any(
            min(p.base for p in prose) - size < own.base < max(p.base for p in prose) + size
            for own in inner
        )
        is_off_the_lines = level < 0.7 * len(inner)
        if has_words and is_beside and is_small + is_drawn_apart + is_off_the_lines >= 2:
            panels.append(side)
    return panels


class _Edges:
    """Tells running heads and feet from lines of the text that happen to come twice."""

    def __init__(
        self, pages: Sequence[Page], rows: Sequence[list[list[Piece]]], repeated: set[Piece]
    ) -> None:
        self._pages, self._repeated = pages, repeated
        own = [[row[0] for row in page if not self._may_run(row)] for page in rows]
        # How low and how high each page's own text goes.
        self._extents = [(page[-1].base, page[0].base) if page else (0, 0) for page in own]
        steps = sorted(a.base - b.base for page in own for a, b in pairwise(page))
        self._leading = steps[len(steps) // 3] if steps else 0
        self._paragraph_step = steps[len(steps) * 9 // 10] if steps else 0
        self._pages_with = Counter(
            shape for page in rows for shape in {_shape(row[0]) for row in page}
        )
        self._lefts = Counter(round(piece.left) for piece in chain(*own))

    def _may_run(self, row: list[Piece]) -> bool:
        """Beside a running title there may be a part that changes, such as a chapter's name."""
        if _PAGE_NUMBER.fullmatch(" ".join(piece.text for piece in row)):
            return True
        same = [piece for piece in row if piece in self._repeated]
        is_wordy = any(len(piece.text) > 3 and not is_value(piece.text) for piece in same)
        has_figures = any(is_value(piece.text) for piece in row if piece not in same)
        return len(same) == len(row) or (
            len(row) == 2
            and bool(same)
            and not has_figures
            and (is_wordy or bool(_PAGE_NUMBER.fullmatch(same[0].text)))
            and min(map(lambda p: p.left, row[1:])) - row[0].right > 5 * row[0].size
        )

    def running(self, at: int, rows: Sequence[list[Piece]], size: float) -> int:
        """How many of a page's rows, counted from its edge, are its head or its foot."""
        run = list(
            takewhile(
                lambda row: self._may_run(row) and self._is_outside(at, row), rows[:_EDGE_ROWS]
            )
        )
        while run and self._is_text(run[-1], rows[len(run) :], size, self._pages[at].width):
            run.pop()
        return len(run)

    def _is_outside(self, at: int, row: list[Piece]) -> bool:
        """Whether it stands where the pages nearby have no text of their own."""
        base, height = row[0].base, self._pages[at].height
        if row[0] not in self._repeated:
            return not 0.15 < base / height < 0.88
        near = range(max(at - _REACH, 0), min(at + _REACH + 1, len(self._pages)))
        others = [
            self._extents[own] for own in near if own != at and self._pages[own].height == height
        ]
        taken = sum(low - 2 <= base <= high + 2 for low, high in others)
        return 2 * taken <= len(others) and (
            len(self._pages) > 2 or not 0.25 < base / height < 0.75
        )

    def _is_text(
        self, row: list[Piece], inwards: Sequence[list[Piece]], size: float, width: float
    ) -> bool:
        """Whether it is set as the text is, and as near to it as another line or paragraph."""
        piece, text = row[0], " ".join(own.text for own in row)
        is_short = len(row) == 1 and piece.right - piece.left < 0.55 * width
        is_everywhere = self._pages_with[_shape(piece)] > max(0.7 * len(self._pages), 1)
        if (
            is_short
            and is_everywhere
            and piece in self._repeated
            and not _ENDS_A_SENTENCE.search(text)
        ):
            return False
        if not inwards:
            return (
                not _PAGE_NUMBER.fullmatch(text)
                and abs(piece.size - size) < 0.05 * size
                and bool(_ENDS_A_SENTENCE.search(text))
            )
        inner = inwards[0][0]
        step = abs(piece.base - inner.base)
        if abs(piece.size - inner.size) > 0.05 * size:
            return False
        if _PAGE_NUMBER.fullmatch(text):
            return piece not in self._repeated and step < 1.5 * piece.size
        is_aligned = self._lefts[round(piece.left)] > 0 or len(row) > 2
        if step < 1.6 * piece.size or (is_aligned and step < 1.1 * min(self._leading, 2.4 * size)):
            return True
        return (
            is_aligned and step < 1.1 * self._paragraph_step and bool(_ENDS_A_SENTENCE.search(text))
        )


def _in_a_margin(page: Page, rows: Sequence[list[Piece]], size: float) -> int:
    """How many rows from the edge are small print that stands apart: an address, or a stamp."""
    for count, (row, inner) in enumerate(pairwise(rows[:_EDGE_ROWS]), 1):
        piece = row[0]
        is_small = all(own.size < 0.92 * size for own in row) and not is_value(row[-1].text)
        if (
            not is_small
            or 0.12 < piece.base / page.height < 0.9
            or _NOTE.match(" ".join(own.text for own in row))
        ):
            break
        if abs(piece.base - inner[0].base) > 1.8 * piece.size and inner[0].size > 1.05 * piece.size:
            return count
    return 0
