"""The lines of a PDF's pages: which are furniture, which are indented, which are footnotes."""

import re
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

_EDGE_LINES = 5
_BLOCK_INDENT_POINTS = 45
_PAGE_NUMBER = re.compile(r"(?i:p[aá]g(?:e|ina|\.)?|fls?\.)? ?\d{1,4}(?: ?(?:/|de|of) ?\d{1,4})?")
_NOTE_START = re.compile(r"(\d{1,3})\s?(?=[^\W\d]|[(“\"])")


class Line(NamedTuple):
    text: str
    left: float
    bottom: float
    size: float
    # The number of its first character on its page.
    first_character: int = 0


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop running heads and feet, or a quote that crosses a page would seem altered."""
    by_height = [sorted(page, key=lambda line: line.bottom) for page in pages]
    repeats = Counter(
        shape
        for page in by_height
        for shape in set(map(_shape, page[:_EDGE_LINES] + page[-_EDGE_LINES:]))
    )

    def furniture(from_the_edge: list[Line]) -> list[Line]:
        run = list(
            takewhile(
                lambda line: (
                    repeats[_shape(line)] >= max(2, len(pages) // 4)
                    or _PAGE_NUMBER.fullmatch(line.text)
                ),
                from_the_edge[:_EDGE_LINES],
            )
        )
        # A line of the body may repeat by chance, but it does not stand apart from the next.
        while run and len(run) < len(from_the_edge):
            if abs(from_the_edge[len(run)].bottom - run[-1].bottom) > 1.6 * run[-1].size:
                break
            run.pop()
        return run

    kept = []
    for number, (page, rising) in enumerate(zip(pages, by_height, strict=True)):
        dropped = {*furniture(rising), *furniture(rising[::-1])}
        body = [line for line in page if line not in dropped]
        # A head may be drawn last. The first page keeps its own, which may name the decision.
        late = [line for line in body if line.bottom > body[0].bottom + body[0].size]
        head = furniture(rising[::-1]) if number == 0 else []
        late = late if len(late) <= _EDGE_LINES else []
        kept.append(head + late + [line for line in body if line not in late])
    return kept


def _shape(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text), round(line.bottom / 6)


def is_indented(lines: list[Line], index: int, margin: float) -> bool:
    """A paragraph's first line is indented alone; a block's lines stand one under another."""
    left = lines[index].left
    neighbours = lines[max(index - 1, 0) : index] + lines[index + 1 : index + 2]
    goes_on_at_the_margin = index + 1 < len(lines) and lines[index + 1].left < margin + 5
    return (
        left >= margin + _BLOCK_INDENT_POINTS
        and any(abs(other.left - left) < 3 for other in neighbours)
        and (not goes_on_at_the_margin or lines[index].text[-1] in '.)”"')
    )


def split_footnotes(
    page: list[Line], size: float, margin: float
) -> tuple[list[Line], list[tuple[str, str]]]:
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
