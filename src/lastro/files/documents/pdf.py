"""PDF: the text layer, less running heads and feet, with footnotes moved to the end."""

import re
import threading
from collections import Counter
from statistics import median
from typing import Any, NamedTuple

import pypdfium2

from lastro._errors import InputError
from lastro.files.inputs import Input
from lastro.grounding.layout import Footnote, Layout, merged_blocks

# PDFium is not thread-safe.
_LOCK = threading.Lock()
# A scan may carry a stamp or a signature line as text.
_FEWEST_CHARACTERS_A_PAGE = 20
_EDGE_LINES = 4
_BLOCK_INDENT_POINTS = 45
# PDFium joins the halves of a broken word, and leaves one of these where the line ended.
_LINE = re.compile(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_NOTE_START = re.compile(r"(\d{1,3})\s?(?=[^\W\d]|\()")


class _Line(NamedTuple):
    text: str
    left: float
    bottom: float
    size: float


def read_pdf(file: Input) -> Layout:
    try:
        with _LOCK, file.open_bytes() as data:
            document = pypdfium2.PdfDocument(data.read())
            pages = [_lines(page.get_textpage()) for page in document]
            document.close()
    except pypdfium2.PdfiumError:
        raise InputError("documents.bad_pdf") from None
    pages = _without_furniture(pages)
    if sum(len(line.text) for page in pages for line in page) < _FEWEST_CHARACTERS_A_PAGE * max(
        len(pages), 1
    ):
        raise InputError("documents.scanned")
    return _layout(pages)


def _lines(page: Any) -> list[_Line]:
    lines = []
    last = page.count_chars() - 1
    for found in _LINE.finditer(page.get_text_range()):
        if text := found[0].strip():
            first = min(found.start() + found[0].index(text[0]), last)
            _, bottom, _, top = page.get_charbox(min(first + len(text) // 2, last), loose=True)
            left = page.get_charbox(first, loose=True)[0]
            lines.append(_Line(re.sub("[\x02\ufffe]", "-", text), left, bottom, top - bottom))
    return lines


def _without_furniture(pages: list[list[_Line]]) -> list[list[_Line]]:
    """Drop what repeats at the edges of pages, or a quote that crosses one would seem altered."""

    def edges(page: list[_Line]) -> list[_Line]:
        by_height = sorted(page, key=lambda line: line.bottom)
        return by_height[:_EDGE_LINES] + by_height[-_EDGE_LINES:]

    def shape(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.bottom / 6)

    repeats = Counter(key for page in pages for key in set(map(shape, edges(page))))
    kept = []
    for number, page in enumerate(pages):
        furniture = {
            line for line in edges(page) if repeats[shape(line)] >= max(2, len(pages) // 4)
        }
        if number == 0 and page:  # The first page's head may be what names the decision.
            middle = median(line.bottom for line in page)
            furniture = {line for line in furniture if line.bottom < middle}
        kept.append([line for line in page if line not in furniture])
    return kept


def _layout(pages: list[list[_Line]]) -> Layout:
    every = [line for page in pages for line in page]
    lefts = Counter(round(line.left) for line in every)
    margin = min((left for left, count in lefts.items() if count * 12 >= len(every)), default=0)
    size = median(line.size for line in every if line.left < margin + 5) if margin else 0
    parts: list[str] = []
    length, page_starts, indented, notes = 0, [], [], []
    for page in pages:
        body, page_notes = _split_footnotes(page, size, margin)
        page_starts.append(length)
        steps = [a.bottom - b.bottom for a, b in zip(body, body[1:], strict=False)]
        page_parts = []
        for index, line in enumerate(body):
            if _is_indented(body, index, margin):
                indented.append((length, length + len(line.text)))
            apart = index < len(steps) and steps[index] > 1.35 * median(steps)
            page_parts.append(line.text + ("\n\n" if apart else "\n"))
            length += len(page_parts[-1])
        page_text = "".join(page_parts)
        parts.append(page_text)
        for number, note in page_notes:
            mark = re.search(
                rf"(?:(?<=[^\W\d]{{2}})|(?<=[^\W\d]{{2}}[.,;:])|(?<=[”\")])|(?<=[”\")][.,;])) ?{number}(?![\w.,/%]\w|\w)",
                page_text,
            )
            notes.append((page_starts[-1] + mark.start() if mark else None, note))
    footnotes = []
    for anchor, note in notes:
        parts.append(f"\n\n{note}")
        length += len(parts[-1])
        if anchor is not None:
            footnotes.append(Footnote(anchor, length - len(note), length))
    text = "".join(parts)
    return Layout(text, tuple(page_starts), merged_blocks(text, indented), tuple(footnotes))


def _is_indented(lines: list[_Line], index: int, margin: float) -> bool:
    """A paragraph's first line is indented alone; a block's lines stand one under another."""
    left = lines[index].left
    neighbours = lines[max(index - 1, 0) : index] + lines[index + 1 : index + 2]
    goes_on_at_the_margin = index + 1 < len(lines) and lines[index + 1].left < margin + 5
    return (
        left >= margin + _BLOCK_INDENT_POINTS
        and any(abs(other.left - left) < 3 for other in neighbours)
        and (not goes_on_at_the_margin or lines[index].text[-1] in '.)”"')
    )


def _split_footnotes(
    page: list[_Line], size: float, margin: float
) -> tuple[list[_Line], list[tuple[str, str]]]:
    """Footnotes are the small lines that end a page, from the first that opens with a number."""
    start = len(page)
    while (
        start
        and page[start - 1].size < 0.92 * size
        and page[start - 1].left < margin + _BLOCK_INDENT_POINTS
    ):
        start -= 1
    notes: list[list[str]] = []
    for index, line in enumerate(page[start:], start):
        opens = _NOTE_START.match(line.text) or re.fullmatch(r"(\d{1,3})", line.text)
        if opens and (not notes or int(opens[1]) == int(notes[-1][0]) + 1):
            notes.append([opens[1], line.text[opens.end() :]])
        elif notes:
            notes[-1].append(line.text)
        else:
            start = index + 1
    return page[:start], [(number, "\n".join(lines).strip()) for number, *lines in notes]
