"""Lay out styled texts in lines and columns, to fit a terminal.

rich would do it, but loading it slows a short job: see `benchmarks/report.py`.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple
from unicodedata import category, east_asian_width

_GUTTER = 2


class StyledText(NamedTuple):
    """A text and its style in a terminal."""

    text: str
    style: str = ""


Line = list[StyledText]


def width_of(text: str) -> int:
    """In a terminal's cells: two for an ideograph, and none for a mark on another letter."""
    spacing = (char for char in text if category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in spacing)


def wrapped(parts: Line, line_width: int) -> Iterator[Line]:
    """Lines of whole words. Each word keeps its style."""
    whole, end = "".join(part.text for part in parts), 0
    for words in wrap(whole, max(line_width, 1), break_long_words=False, break_on_hyphens=False):
        start = whole.index(words, end)
        end, at, line = start + len(words), 0, []
        for text, style in parts:
            line.append(StyledText(text[max(0, start - at) : max(0, end - at)], style))
            at += len(text)
        yield line


def grid(rows: Sequence[Line], right: Container[int], line_width: int) -> Iterator[Line]:
    """Columns side by side, the widest wrapped if need be. Those in `right` align right."""
    widths = _widths(list(zip_longest(*rows, fillvalue=StyledText(""))), line_width)
    for row in rows:
        cells = (wrapped([cell], width) for cell, width in zip(row, widths, strict=False))
        for pieces in zip_longest(*cells, fillvalue=[StyledText("")]):
            line: Line = []
            for at, [piece] in enumerate(pieces):
                padding = StyledText(" " * (widths[at] - width_of(piece.text)))
                line += (padding, piece) if at in right else (piece, padding)
                line.append(StyledText(" " * _GUTTER))
            yield line


def _widths(columns: Sequence[Sequence[StyledText]], line_width: int) -> list[int]:
    """No column is narrower than its longest word, so that no figure is ever cut."""
    widths = [max(width_of(cell.text) for cell in cells) for cells in columns]
    least = [max(width_of(w) for cell in cells for w in cell.text.split(" ")) for cells in columns]
    for _ in range(sum(widths) + _GUTTER * (len(widths) - 1) - line_width):
        if loose := [at for at, width in enumerate(widths) if width > least[at]]:
            widths[max(loose, key=widths.__getitem__)] -= 1
    return widths
