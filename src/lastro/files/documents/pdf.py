"""PDF: the text layer, less running heads and feet, with footnotes moved to the end."""

import re
import threading
from bisect import bisect_right
from collections import Counter
from contextlib import closing
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import Any

import pypdfium2

from lastro._errors import InputError
from lastro.documents.layout import Footnote, Grid, Layout, merged_spans
from lastro.documents.text_tables import find_grids
from lastro.files.documents.markdown import SUPERSCRIPTS
from lastro.files.documents.pages import Line, is_indented, split_footnotes, without_furniture
from lastro.files.documents.pdf_tables import Box, placed
from lastro.files.inputs import Input

# PDFium is not thread-safe.
_LOCK = threading.Lock()
# A scan may carry a stamp or a signature line as text.
_FEWEST_CHARACTERS_A_PAGE = 20
_FULL_LINE = 30
# PDFium joins the halves of a broken word, and leaves one of these where the line ended.
_LINE = re.compile(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?")
# What a footnote's mark follows: a word or a quote, with its punctuation.
_BEFORE_A_MARK = r"(?:(?<=[^\W\d]{2})|(?<=[^\W\d]{2}[.,;:])|(?<=[”\")])|(?<=[”\")][.,;]))"


def read_pdf(file: Input) -> Layout:
    """The text of a PDF, with its tables. Raises InputError for a scan or a damaged file."""
    try:
        with _LOCK, file.open_bytes() as data, closing(pypdfium2.PdfDocument(data.read())) as pdf:
            pages = without_furniture([_lines(page.get_textpage()) for page in pdf])
            size = sum(len(line.text) for page in pages for line in page)
            if size < _FEWEST_CHARACTERS_A_PAGE * max(len(pages), 1):
                raise InputError("documents.scanned")
            layout, lines = _layout(pages)
            return layout._replace(grids=_grids(pdf, layout, lines))
    except pypdfium2.PdfiumError:
        raise InputError("documents.bad_pdf") from None


def _grids(pdf: Any, layout: Layout, lines: list[tuple[int, Line]]) -> tuple[Grid, ...]:
    """`lines` are those of the body, each with its offset in the text."""
    text, starts = layout.text, [start for start, _ in lines]

    @lru_cache(maxsize=2)
    def characters(page: int) -> Any:
        return pdf[page].get_textpage()

    def edges(position: int) -> tuple[float, ...]:
        start, line = lines[max(bisect_right(starts, position) - 1, 0)]
        page = characters(bisect_right(layout.page_starts, start) - 1)
        index = min(line.first_character + position - start, page.count_chars() - 1)
        return tuple(page.get_charbox(index, loose=True))

    def locate(start: int, end: int) -> Box:
        left, bottom, *_ = edges(start)
        return Box(left, edges(end - 1)[2], bottom, bisect_right(layout.page_starts, start))

    grids: list[Grid] = []
    for grid in find_grids(text, 0, lines[-1][0] + len(lines[-1][1].text) if lines else 0):
        floor = grids[-1].end if grids else 0
        grids.append(placed(grid, text, floor, locate) if grid.columns == "counted" else grid)
    return tuple(grids)


def _lines(page: Any) -> list[Line]:
    lines: list[Line] = []
    last = page.count_chars() - 1
    for found in _LINE.finditer(page.get_text_range()):
        if text := found[0].strip():
            first = min(found.start() + found[0].index(text[0]), last)
            _, bottom, _, top = page.get_charbox(min(first + len(text) // 2, last), loose=True)
            left = page.get_charbox(first, loose=True)[0]
            line = Line(re.sub("[\x02\ufffe]", "-", text), left, bottom, top - bottom, first)
            if lines and text.isdigit() and _is_raised_beside(line, lines[-1]):
                lines[-1] = lines[-1]._replace(text=lines[-1].text + text.translate(SUPERSCRIPTS))
            else:
                lines.append(line)
    return lines


def _is_raised_beside(mark: Line, line: Line) -> bool:
    return mark.size < line.size and 0 < mark.bottom - line.bottom < line.size


def _layout(pages: list[list[Line]]) -> tuple[Layout, list[tuple[int, Line]]]:
    every = [line for page in pages for line in page]
    # The margin is where the leftmost full lines start, even in a brief that is mostly quotes.
    lefts = Counter(round(line.left) for line in every if len(line.text) >= _FULL_LINE)
    margin = min((left for left, n in lefts.items() if n * 40 >= lefts.total()), default=0)
    size = median([line.size for line in every if abs(line.left - margin) < 5] or [0])
    parts: list[str] = []
    lines: list[tuple[int, Line]] = []
    length, page_starts, indented, notes = 0, [], [], []
    split = [split_footnotes(page, size, margin) for page in pages]
    # As one run of lines, since a block may leave a single line on either side of a page break.
    flow = [line for body, _ in split for line in body]
    blocked = iter([is_indented(flow, index, margin) for index in range(len(flow))])
    for body, page_notes in split:
        page_starts.append(length)
        steps = [a.bottom - b.bottom for a, b in pairwise(body)]
        # The step between the lines of one paragraph is among the smallest.
        leading = min(sorted(step for step in steps if step > 0)[len(steps) // 4 :], default=0)
        page_parts = []
        for index, line in enumerate(body):
            lines.append((length, line))
            if next(blocked):
                indented.append((length, length + len(line.text)))
            apart = index < len(steps) and steps[index] > 1.35 * leading
            page_parts.append(line.text + ("\n\n" if apart else "\n"))
            length += len(page_parts[-1])
        page_text = "".join(page_parts)
        for number, note in page_notes:
            raised = number.translate(SUPERSCRIPTS)
            mark = re.search(rf"{_BEFORE_A_MARK}(?:{raised}|{number})(?![.,/]\d|[\w%])", page_text)
            if mark:  # As a plain digit, it would be a word added to the quote that it follows.
                page_text = page_text[: mark.start()] + raised + page_text[mark.end() :]
            notes.append((page_starts[-1] + mark.start() if mark else None, note))
        parts.append(page_text)
    footnotes = []
    for anchor, note in notes:
        parts.append(f"\n\n{note}")
        length += len(parts[-1])
        if anchor is not None:
            footnotes.append(Footnote(anchor, length - len(note), length))
    text = "".join(parts)
    return Layout(text, tuple(page_starts), merged_spans(text, indented), tuple(footnotes)), lines
