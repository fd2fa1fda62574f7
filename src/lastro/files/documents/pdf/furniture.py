"""What is on a page but is not its text: heads, feet, watermarks, line numbers and side panels.

Left in, each would seem to alter a quote that runs past it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from lastro.files.documents.pdf.heads import PAGE_NUMBER, Heads, small_print
from lastro.files.documents.pdf.line_numbers import without_line_numbers
from lastro.files.documents.pdf.lines import TextPiece, pieces_of, rows_of
from lastro.files.documents.pdf.page import PdfPage
from lastro.files.documents.pdf.repeats import repeated_pieces

# As a share of the page's width.
_WIDEST_PANEL = 0.26
_Extent = tuple[float, float]


class PageContent(NamedTuple):
    """A page's text. `head` is read before it, and `asides` after all pages."""

    body: list[TextPiece]
    head: list[TextPiece]
    asides: list[list[TextPiece]]


def without_furniture(pages: Sequence[PdfPage]) -> list[PageContent]:
    """Each page's text, less its running heads, watermarks, line numbers and side panels.

    What repeats is dropped. What stands in a margin only once is put aside.
    """
    drawn = [pieces_of(page.words) for page in pages]
    usual = _usual_size(chain(*drawn))
    sizes = [_usual_size(drawn[at]) if page.by_ocr else usual for at, page in enumerate(pages)]
    repeated = repeated_pieces(pages, drawn)
    drawn = [
        _without_watermarks(*on_page, repeated) for on_page in zip(pages, drawn, sizes, strict=True)
    ]
    drawn = without_line_numbers(drawn)
    prose = [_prose(page, pieces, repeated) for page, pieces in zip(pages, drawn, strict=True)]
    panels = []
    for at, page in enumerate(pages):
        prose_nearby = list(filter(None, prose[max(at - 2, 0) : at + 3]))
        panels.append(list(_side_panels(page, drawn[at], sizes[at], repeated, prose_nearby)))
    beside = set(chain(*chain(*panels)))
    rows = [rows_of(piece for piece in pieces if piece not in beside) for pieces in drawn]
    heads = Heads(pages, rows, repeated)
    contents = []
    for at, page in enumerate(pages):
        top = heads.running(at, rows[at])
        body = rows[at][top:]
        body = body[: len(body) - heads.running(at, body[::-1])]
        asides = [panel for panel in panels[at] if not repeated.issuperset(panel)]
        # Nothing runs past the top of the first page or the foot of the last.
        if at and (count := small_print(page, body, sizes[at])):
            asides.append(list(chain(*body[:count])))
            body = body[count:]
        if at + 1 < len(pages) and (count := small_print(page, body[::-1], sizes[at])):
            asides.append(list(chain(*body[-count:])))
            body = body[:-count]
        # The first page keeps its head, which may name the decision or the company.
        head = [p for p in chain(*rows[at][:top]) if not (at or PAGE_NUMBER.fullmatch(p.text))]
        contents.append(
            PageContent(list(chain(*body)), head, asides + list(map(pieces_of, page.sideways)))
        )
    return contents


def _usual_size(pieces: Iterable[TextPiece]) -> float:
    sizes: Counter[float] = Counter()
    for piece in pieces:
        sizes[piece.size] += len(piece.text)
    return sizes.most_common(1)[0][0] if sizes else 0


def _without_watermarks(
    page: PdfPage, pieces: list[TextPiece], size: float, repeated: set[TextPiece]
) -> list[TextPiece]:
    """A watermark is large or pale, and lies across the text, or where it does on other pages."""
    plain = [piece for piece in pieces if not piece.pale and piece.size < 1.6 * size]

    def is_one(mark: TextPiece) -> bool:
        is_large = mark.size >= 1.6 * size
        if not (is_large or mark.pale) or len(mark.text) < 3:
            return False
        is_inside = 0.12 < mark.base / page.height < 0.85
        if is_inside and mark in repeated and (mark.size > 3 * size or (is_large and mark.pale)):
            return True
        return any(
            mark.base - 0.5 * piece.size < piece.base < mark.base + 0.65 * mark.size
            and min(mark.right, piece.right) - max(mark.left, piece.left) > piece.size
            for piece in plain
        )

    return [piece for piece in pieces if not is_one(piece)]


def _prose(page: PdfPage, pieces: list[TextPiece], repeated: set[TextPiece]) -> _Extent | None:
    """How far to the left and to the right a page's own long lines go."""
    long = [p for p in _inner(page, pieces) if p.right - p.left > _WIDEST_PANEL * page.width]
    lines = [piece for piece in long if piece not in repeated] or long
    return (min(p.left for p in lines), max(p.right for p in lines)) if lines else None


def _inner(page: PdfPage, pieces: list[TextPiece]) -> list[TextPiece]:
    return [piece for piece in pieces if 0.08 < piece.base / page.height < 0.92]


def _side_panels(
    page: PdfPage,
    pieces: list[TextPiece],
    size: float,
    repeated: set[TextPiece],
    near: list[_Extent],
) -> Iterator[list[TextPiece]]:
    """Narrow text beside the prose, that does not keep to its lines as labels and figures do.

    `near` is where the prose of the pages around it stands.
    """
    if not (extent := _prose(page, pieces, repeated) or next(iter(near), None)):
        return
    (left, right), inner, widest = extent, _inner(page, pieces), _WIDEST_PANEL * page.width
    for side in (
        [p for p in pieces if p.right < left - 4],
        [p for p in pieces if p.left > right + 4],
    ):
        panel = set(side).intersection(inner)
        has_words = 2 * sum(any(map(str.isalpha, p.text[2:])) for p in panel) > len(panel)
        if not has_words or max(p.right for p in side) - min(p.left for p in side) > widest:
            continue
        bases = {piece.base for piece in inner if piece not in panel}
        offsets = [min((abs(piece.base - base) for base in bases), default=0) for piece in panel]
        orders = [piece.order for piece in panel]
        is_small, is_repeated = _usual_size(panel) < 0.9 * size, repeated.issuperset(panel)
        is_drawn_apart = len(panel) > 1 and max(orders) - min(orders) < len(side)
        is_off_the_lines = sum(offset < 1.5 for offset in offsets) < 0.7 * len(panel)
        is_beside = min(offsets) < 0.8 * size or (is_small and is_repeated)
        # In the text's own type, it is a label if other pages have their prose there.
        if not is_small and any(a < p.right and p.left < b for a, b in near for p in panel):
            continue
        if is_beside and is_small + is_repeated + is_drawn_apart + is_off_the_lines >= 2:
            yield side
