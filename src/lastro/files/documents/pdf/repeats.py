"""The pieces of text that come again in the same place on other pages."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, product

from lastro.files.documents.pdf.lines import TextPiece
from lastro.files.documents.pdf.page import PdfPage

# A head comes again within so many pages, and at the same height within so many points.
REACH, _DRIFT, _DRIFT_ON_A_SCAN = 4, 3, 14
_DIGITS = re.compile(r"\d{1,12}")
_MOST_ALIKE_ON_A_PAGE = 60


def shape_of(piece: TextPiece) -> str:
    """Its text with every number the same."""
    return _DIGITS.sub("0", piece.text).replace(" ", "")


def repeated_pieces(pages: Sequence[PdfPage], drawn: Sequence[list[TextPiece]]) -> set[TextPiece]:
    """The pieces that a page nearby has too, alike but for the page's number."""
    shapes: defaultdict[tuple[int, str], list[TextPiece]] = defaultdict(list)
    found = _alike_but_misread(pages, drawn)
    for at, (page, pieces) in enumerate(zip(pages, drawn, strict=True)):
        for piece in pieces:
            shape = shape_of(piece)
            for earlier in range(max(at - REACH, 0), at):
                for other in shapes.get((earlier, shape), ())[:_MOST_ALIKE_ON_A_PAGE]:
                    is_level = _is_level(piece.base - other.base, page, pages[earlier])
                    if is_level and _counts_pages(other, piece, at - earlier):
                        found |= {piece, other}
            shapes[at, shape].append(piece)
    return found


def _is_level(rise: float, page: PdfPage, other: PdfPage) -> bool:
    """Measured from the foot or from the top, as pages may differ in size."""
    drift = _DRIFT_ON_A_SCAN if page.by_ocr or other.by_ocr else _DRIFT
    return min(abs(rise), abs(rise - page.height + other.height)) <= drift


def _counts_pages(earlier: TextPiece, later: TextPiece, pages: int) -> bool:
    """Whether the only numbers that differ are those of the pages. Two citations differ in more."""
    pairs = zip(_DIGITS.findall(earlier.text), _DIGITS.findall(later.text), strict=False)
    return all(int(b) - int(a) in (0, pages) for a, b in pairs)


def _alike_but_misread(
    pages: Sequence[PdfPage], drawn: Sequence[list[TextPiece]]
) -> set[TextPiece]:
    """OCR reads the same letterhead a little differently each time."""
    found: set[TextPiece] = set()
    for (other, before), (page, after) in pairwise(zip(pages, drawn, strict=True)):
        if page.by_ocr or other.by_ocr:
            from rapidfuzz.fuzz import ratio

            outer = (piece for piece in after if not 0.1 < piece.base / page.height < 0.9)
            for piece, twin in product(outer, before):
                is_level = _is_level(piece.base - twin.base, page, other)
                if is_level and ratio(piece.text, twin.text) > 85:
                    found |= {piece, twin}
    return found
