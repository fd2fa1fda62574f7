"""Find HTML tables inside a text, as retrievers and PDF converters hand them over.

The text stays as it is, so that offsets hold in it. A tree of nodes would not keep them.
"""

import re
from collections.abc import Iterator
from html import unescape

from lastro.documents.grids import Merged, as_grid
from lastro.documents.layout import Grid

_TAG = re.compile(r"<(/?)(table|tr|t[dh])\b([^<>]*)>", re.IGNORECASE)
_NO_TEXT = r"<sup\b[^<>]*>[^<>]*</sup>|<[^<>]*>"
_MARKUP = re.compile(_NO_TEXT, re.IGNORECASE)
_PIECE = re.compile(rf"{_NO_TEXT}|&nbsp;|&#160;|\s+|([^<\s&]+|.)", re.IGNORECASE)
_BREAK = re.compile(r"<(?:br|/?p|/?div)\b", re.IGNORECASE)


def find_tagged_grids(text: str) -> Iterator[Grid]:
    """Each table, from its first tag to its last. A chunk may have cut off either end."""
    rows: list[list[Merged]] = []
    opening, cell, last = None, None, 0
    for tag in _TAG.finditer(text):
        closes, name, last = tag[1], tag[2].lower(), tag.end()
        if cell and rows:
            place = _place(text, cell.end(), tag.start())
            rows[-1].append(Merged(place, _count(cell[3], "colspan"), _count(cell[3], "rowspan")))
        cell = tag if name in ("td", "th") and not closes else None
        if name == "table":
            yield from _grid(text, rows, opening, tag.end() if closes else tag.start())
            rows, opening = [], None if closes else tag.start()
        elif name == "tr" and not closes:
            rows.append([])
            opening = tag.start() if opening is None else opening
    yield from _grid(text, rows, opening, last)


def _grid(text: str, rows: list[list[Merged]], start: int | None, end: int) -> Iterator[Grid]:
    for grid in as_grid(text, rows, _shown):
        yield grid._replace(start=start or 0, end=end)


def _place(text: str, start: int, end: int) -> tuple[int, int] | None:
    pieces = [found for found in _PIECE.finditer(text, start, end) if found[1]]
    return (pieces[0].start(), pieces[-1].end()) if pieces else None


def _shown(markup: str) -> str:
    return unescape(_MARKUP.sub(lambda tag: " " if _BREAK.match(tag[0]) else "", markup))


def _count(attributes: str, name: str) -> int:
    found = re.search(rf"{name} ?= ?[\"']?([1-9]\d{{0,2}})\b", attributes, re.IGNORECASE)
    return int(found[1]) if found else 1
