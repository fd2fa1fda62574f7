"""Tell running heads and feet from lines of the text that happen to come twice."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise, takewhile

from lastro.documents.cells import is_value
from lastro.files.documents.pdf.lines import TextPiece
from lastro.files.documents.pdf.page import PdfPage
from lastro.files.documents.pdf.repeats import REACH, shape_of

_Row = list[TextPiece]
_EDGE_ROWS = 8
PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?i:(?:e-stj )?(?:p[aá]g(?:e|ina)?|p|fls?|folha)[. ]*)?"
    r"(?!(?:19|20)\d\d)\d{1,4}(?: ?(?:/|de|of|\|) ?\d{1,4})?[-–—)\] ]*"
)
_NOTE = re.compile(r"[(\[]?(?:\d{1,3}|[*†‡]+)[)\]]? ?[^\W\d]")
_ENDS_A_SENTENCE = re.compile(r"[.;:!?][\"”’)]?$")


class Heads:
    """The heads and feet of one file. Its methods take a page's rows from one edge inwards."""

    def __init__(
        self, pages: Sequence[PdfPage], rows: Sequence[list[_Row]], repeated: set[TextPiece]
    ) -> None:
        self._pages, self._repeated = pages, repeated
        text_rows = [[row[0] for row in page if not self._may_run(row)] for page in rows]
        # How low and how high each page's own text goes.
        self._extents = [(page[-1].base, page[0].base) if page else (0, 0) for page in text_rows]
        steps = sorted(a.base - b.base for page in text_rows for a, b in pairwise(page)) or [0]
        self._leading, self._paragraph_step = steps[len(steps) // 3], steps[len(steps) * 9 // 10]
        self._styles = set(map(_style, chain(*text_rows)))
        self._places = Counter(_place(row[0]) for row in chain(*rows) if row[0] in repeated)

    def running(self, at: int, rows: Sequence[_Row]) -> int:
        """How many of the rows of the page at this index are its head, or its foot."""
        page = self._pages[at]
        alike = list(takewhile(self._may_run, rows))
        run = list(takewhile(lambda row: self._is_outside(at, row), alike))
        # The whole page may be a copy of another, and a table needs its title and its unit.
        if len(alike) > _EDGE_ROWS or any(map(_has_figures, rows[len(run) : len(run) + 4])):
            run = list(takewhile(lambda row: not _is_within(row, page, 0.1), run))
        while run and not self._is_everywhere(run, page):
            if not self._is_text(run[-1], rows[len(run) : len(run) + 1], page):
                break
            run.pop()
        return len(run)

    def _may_run(self, row: _Row) -> bool:
        same = [piece for piece in row if piece in self._repeated]
        if len(same) == len(row) or PAGE_NUMBER.fullmatch(_text(row)):
            return not _is_a_note(row)
        # Far from a running title there may be a part that changes, such as a chapter's name.
        return (
            (len(row), len(same)) == (2, 1)
            and row[1].left - row[0].right > 5 * row[0].size
            and not any(is_value(piece.text) for piece in row if piece not in same)
        )

    def _is_outside(self, at: int, row: _Row) -> bool:
        """Whether it stands where the pages nearby have no text of their own."""
        pages, base = self._pages, row[0].base
        if not self._repeated.issuperset(row):
            return not _is_within(row, pages[at], 0.13)
        near = range(max(at - REACH, 0), min(at + REACH + 1, len(pages)))
        others = [self._extents[n] for n in near if n != at and pages[n].height == pages[at].height]
        taken = sum(low - 2 <= base <= high + 2 for low, high in others)
        return 2 * taken <= len(others) and not _is_within(row, pages[at], 0.25)

    def _is_text(self, row: _Row, inwards: Sequence[_Row], page: PdfPage) -> bool:
        """Whether it is set as the text is, and as near to it as another line or paragraph."""
        piece, text = row[0], _text(row)
        step = abs(piece.base - inwards[0][0].base) if inwards else page.height
        is_sized_alike = bool(inwards) and abs(piece.size / inwards[0][0].size - 1) < 0.05
        if PAGE_NUMBER.fullmatch(text):
            return piece not in self._repeated and is_sized_alike and step < 1.5 * piece.size
        ends = bool(_ENDS_A_SENTENCE.search(text))
        is_set_alike = _style(piece) in self._styles
        if not inwards:
            return is_set_alike and ends
        if is_sized_alike and step < 1.6 * piece.size:
            return True
        usual = self._paragraph_step if ends else min(self._leading, 2.4 * piece.size)
        return is_set_alike and step < 1.1 * usual

    def _is_everywhere(self, run: Sequence[_Row], page: PdfPage) -> bool:
        """Whether its innermost row is on too many pages for chance, however it is set."""
        row, pages = run[-1], len(self._pages)
        shape, height = _place(row[0])
        count = sum(self._places[shape, height + near] for near in (-1, 0, 1))
        if len(row) > 2 or count <= max(0.7 * pages, 1):
            return False
        is_short = row[-1].right - row[0].left < 0.55 * page.width
        is_a_title = is_short and not _ENDS_A_SENTENCE.search(row[-1].text)
        return is_a_title or count > 3 or (count == pages and pages + len(run) > 3)


def small_print(page: PdfPage, rows: Sequence[_Row], size: float) -> int:
    """How many rows from the edge stand small and apart in the margin: an address, or a stamp."""
    for count, (row, inner) in enumerate(pairwise(rows[:_EDGE_ROWS]), 1):
        piece = row[0]
        is_small = all(part.size < 0.92 * size for part in row) and not is_value(row[-1].text)
        if not is_small or _is_within(row, page, 0.12) or _NOTE.match(_text(row)):
            break
        is_apart = abs(piece.base - inner[0].base) > 1.8 * piece.size
        if is_apart and inner[0].size > 1.05 * piece.size:
            return count
    return 0


def _text(row: _Row) -> str:
    return " ".join(piece.text for piece in row)


def _style(piece: TextPiece) -> tuple[int, int]:
    return round(piece.left), round(piece.size)


def _place(piece: TextPiece) -> tuple[str, int]:
    return shape_of(piece), round(piece.base / 4)


def _is_within(row: _Row, page: PdfPage, margin: float) -> bool:
    return margin < row[0].base / page.height < 1 - margin


def _has_figures(row: _Row) -> bool:
    return sum(is_value(piece.text) for piece in row) > 1


def _is_a_note(row: _Row) -> bool:
    """With one footnote a page, "1 Idem." and "2 Idem." count the pages too."""
    return bool(_NOTE.match(_text(row)) and _ENDS_A_SENTENCE.search(row[-1].text))
