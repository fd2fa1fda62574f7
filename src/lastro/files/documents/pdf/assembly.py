"""Make one text of the pages' lines, with its block quotes, and its footnotes at the end."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby, pairwise
from operator import attrgetter
from statistics import median
from typing import NamedTuple
from unicodedata import normalize

from lastro.documents.layout import Footnote, Layout, merged_spans
from lastro.files.documents.pdf.lines import PdfLine
from lastro.text.superscripts import SUPERSCRIPTS

_FULL_LINE = 30
_BLOCK_INDENT_POINTS = 45
_NOTE_START = re.compile(r"(\d{1,3}(?=\s?(?:[^\W\d]|[(“\"]|$))|[⁰¹²³⁴-⁹]{1,3})\s?")
# What a footnote's mark follows, if it is not raised: a word or a quote, with its punctuation.
_BEFORE_A_MARK = r"(?:(?<=[^\W\d]{2})|(?<=[^\W\d]{2}[.,;:])|(?<=[”\")])|(?<=[”\")][.,;]))"


class PageText(NamedTuple):
    """A page's lines in reading order, and the passages that stand beside them."""

    lines: list[PdfLine]
    asides: list[str]
    by_ocr: bool


def assemble(pages: Sequence[PageText]) -> tuple[Layout, list[tuple[int, PdfLine]]]:
    """The layout, and each line of the body with its offset in the text."""
    every = [line for page in pages for line in page.lines]
    # The margin is where the leftmost full lines start, even in a brief that is mostly quotes.
    lefts = Counter(round(line.left) for line in every if len(line.text) >= _FULL_LINE)
    margin = min((left for left, n in lefts.items() if n * 40 >= lefts.total()), default=0)
    size = median([line.size for line in every if abs(line.left - margin) < 5] or [0])
    parts: list[str] = []
    lines: list[tuple[int, PdfLine]] = []
    length, page_starts, indented = 0, [], []
    notes: list[tuple[int | None, str]] = []
    split = [_body_and_notes(page, size, margin) for page in pages]
    # As one run of lines, since a block may leave a single line on either side of a page break.
    flow = _on_one_margin([body for body, _ in split], margin)
    blocked = iter([_is_indented(flow, index, margin) for index in range(len(flow))])
    for body, page_notes in split:
        page_starts.append(length)
        page_parts = []
        for line, ending in zip(body, _endings(body), strict=False):
            lines.append((length, line))
            if next(blocked):
                indented.append((length, length + len(line.text)))
            page_parts.append(line.text + ending)
            length += len(page_parts[-1])
        page_text = "".join(page_parts)
        for number, note in page_notes:
            raised = number.translate(SUPERSCRIPTS)
            mark = _footnote_mark(page_text, number)
            if mark:  # As a plain digit, it would be a word added to the quote that it follows.
                page_text = page_text[: mark.start()] + raised + page_text[mark.end() :]
            notes.append((page_starts[-1] + mark.start() if mark else None, note))
        parts.append(page_text)
    notes += ((None, aside) for page in pages for aside in page.asides)
    footnotes = []
    for anchor, note in notes:
        parts.append(f"\n\n{note}")
        length += len(parts[-1])
        if anchor is not None:
            footnotes.append(Footnote(anchor, length - len(note), length))
    text = "".join(parts)
    return Layout(text, tuple(page_starts), merged_spans(text, indented), tuple(footnotes)), lines


def _footnote_mark(page_text: str, number: str) -> re.Match[str] | None:
    """Where a note's number stands in its page's text: raised, or else glued to a word."""
    raised = re.search(rf"(?<![⁰¹²³⁴-⁹]){number.translate(SUPERSCRIPTS)}(?![⁰¹²³⁴-⁹])", page_text)
    return raised or re.search(rf"{_BEFORE_A_MARK}{number}(?![.,/]\d|[\w%])", page_text)


def _on_one_margin(pages: Sequence[Sequence[PdfLine]], margin: float) -> list[PdfLine]:
    """A page that lies further in is moved out, unless a quotation runs into it or is brought in.

    Pages of another file, or of a scanner, have a margin of their own, and are no block quote.
    """
    flow: list[PdfLine] = []
    for lines in filter(None, pages):
        left = min((line.left for line in lines if len(line.text) >= _FULL_LINE), default=0)
        shift = left - margin
        is_led_into = flow and (
            flow[-1].text.endswith(":") or _is_indented(flow, len(flow) - 1, margin)
        )
        if shift >= _BLOCK_INDENT_POINTS and not is_led_into:
            for line in lines:
                line.left -= shift
        flow += lines
    return flow


def _endings(lines: Sequence[PdfLine]) -> list[str]:
    """What follows each line: a blank one too, where a paragraph ends."""
    steps = [a.base - b.base for a, b in pairwise(lines)]
    # The step between the lines of one paragraph is among the smallest.
    leading = min(sorted(step for step in steps if step > 0)[len(steps) // 4 :], default=0)
    # But a page may mix spacings. A full line of prose that stops in mid-sentence shows another.
    right = max((line.words[-1].right - line.column for line in lines), default=0)
    full = [_is_full(line, following, right) for line, following in pairwise(lines)]
    wider = {
        round(step)
        for step, line, is_full in zip(steps, lines, full, strict=False)
        if is_full and line.text[-1] not in '.:;!?)”"' and step < 2.8 * line.size
    }
    return [
        "\n\n" if step > 1.35 * leading and not (is_full and round(step) in wider) else "\n"
        for step, is_full in zip(steps, full, strict=True)
    ] + ["\n"]


def _is_full(line: PdfLine, following: PdfLine, right: float) -> bool:
    """Whether it is prose that runs on, or that left no room for the next word."""
    word, end = following.words[0], line.words[-1].right - line.column
    return (
        len(line.words) > 3
        and abs(line.size - following.size) < 0.5
        and (word.text.islower() or end + line.size + word.right - word.left > right)
        and all(b.left - a.right < 2 * line.size for a, b in pairwise(line.words))
    )


def _body_and_notes(
    page: PageText, size: float, margin: float
) -> tuple[list[PdfLine], list[tuple[str, str]]]:
    if page.by_ocr:  # Its sizes are estimates, which compare only with each other.
        size = median([line.size for line in page.lines] or [0])
    columns = groupby(page.lines, attrgetter("column"))
    split = [_split_footnotes(list(lines), size, margin) for _, lines in columns]
    return list(chain(*(body for body, _ in split))), list(chain(*(notes for _, notes in split)))


def _is_indented(lines: list[PdfLine], index: int, margin: float) -> bool:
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
    page: list[PdfLine], size: float, margin: float
) -> tuple[list[PdfLine], list[tuple[str, str]]]:
    """Footnotes are the small lines that end a column, from the first that opens with a number."""
    start = len(page)
    while (
        start
        and page[start - 1].size < 0.92 * size
        and page[start - 1].left < margin + _BLOCK_INDENT_POINTS
    ):
        start -= 1
    notes: list[list[str]] = []
    for index, line in enumerate(page[start:], start):
        opens = _NOTE_START.match(line.text)
        number = normalize("NFKC", opens[1]) if opens else ""
        if opens and (not notes or int(number) == int(notes[-1][0]) + 1):
            notes.append([number, line.text[opens.end() :]])
        elif notes:
            notes[-1].append(line.text)
        else:
            start = index + 1
    return page[:start], [(number, "\n".join(lines).strip()) for number, *lines in notes]
