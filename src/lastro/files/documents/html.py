"""HTML: its text, with its tables, headings and list items."""

import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from lastro.documents.grids import Merged, as_grid
from lastro.documents.layout import Grid, Layout, merged_spans
from lastro.files.documents.markdown import SUPERSCRIPTS, find_footnotes

# An indent of more than a centimetre or so, in a style attribute.
_INDENT = re.compile(
    r"(?:margin|padding)-left:\s*(?:[1-9][\d.]*(?:cm|in)|[3-9][\d.]*r?em|(?:[4-9]\d|\d{3})[\d.]*p[xt])"
)
_BLOCK_TAGS = "p, div, li, tr, h1, h2, h3, h4, h5, h6, blockquote, pre, section, article, dt, dd"
# Private-use characters stand for the structure while the text is taken out of the tree.
_LINE, _PARAGRAPH, _OPEN, _CLOSE, _EDGE = "\ue000\ue001\ue002\ue003\ue004"
_WORD = re.compile(rf"[^\s{_LINE}-{_CLOSE}]+")
_NUMBERED_EDGE = re.compile(rf"{_EDGE}(\d+){_EDGE}")
_DEEPEST_LIST = 32

_Places = dict[int, tuple[int, int]]


def read_html(markup: str) -> Layout:
    """The text of a page's body."""
    tree = LexborHTMLParser(markup.replace(_EDGE, ""))
    tree.strip_tags(["script", "style", "head", "nav", "template", "noscript"])
    for node in tree.css("sup"):
        if node.text().strip().isdigit():
            node.replace_with(node.text().strip().translate(SUPERSCRIPTS))
    for node in tree.css("p[style], div[style]"):
        if _INDENT.search(node.attributes["style"] or ""):
            _wrap(node, _OPEN, _CLOSE)
    for selector, before, after in (
        (_BLOCK_TAGS, _PARAGRAPH, _PARAGRAPH),
        ("blockquote", _OPEN, _CLOSE),
        ("br", _LINE, ""),
        ("td, th", " ", ""),
    ):
        for node in tree.css(selector):
            _wrap(node, before, after)
    headings, items = tree.css("h1, h2, h3, h4, h5, h6"), tree.css("li")
    for node in (*headings, *items, *tree.css("td, th")):
        _wrap(node, *[f"{_EDGE}{node.mem_id}{_EDGE}"] * 2)
    pieces = _NUMBERED_EDGE.split(tree.body.text() if tree.body else "")
    text, indented = _flowed("".join(pieces[::2]))
    places = _places(text, pieces)
    return Layout(
        text,
        indented=merged_spans(text, indented),
        footnotes=find_footnotes(text),
        grids=tuple(_grids(tree, text, places)),
        headings=tuple(
            (places[h.mem_id][0], int(str(h.tag)[1])) for h in headings if h.mem_id in places
        ),
        items=tuple((places[li.mem_id][0], _depth(li)) for li in items if li.mem_id in places),
    )


def _wrap(node: Any, before: str, after: str) -> None:
    node.insert_before(before)
    node.insert_after(after)


def _flowed(marked: str) -> tuple[str, list[tuple[int, int]]]:
    """The text as a browser spaces it, and its indented stretches."""
    flat = re.sub(r"[ \t\r\n]+", " ", marked)
    flat = re.sub(f" ?{_PARAGRAPH}[ {_PARAGRAPH}]*", "\n\n", re.sub(f" ?{_LINE} ?", "\n", flat))
    parts, indented, length, depth = [], [], 0, 0
    for part in re.split(f"([{_OPEN}{_CLOSE}])", flat.lstrip()):
        if part in (_OPEN, _CLOSE):
            depth += 1 if part == _OPEN else -1
            continue
        if depth:
            indented.append((length, length + len(part)))
        parts.append(part)
        length += len(part)
    return "".join(parts), indented


def _places(text: str, pieces: list[str]) -> _Places:
    """Where each numbered element that has any words stands. Only spacing has changed since."""
    places: _Places = {}
    starts: dict[int, int | None] = {}
    waiting: list[int] = []
    at = 0
    for number, piece in enumerate(pieces):
        if number % 2 and int(piece) not in starts:
            starts[int(piece)] = None
            waiting.append(int(piece))
        elif number % 2 and (start := starts[int(piece)]) is not None:
            places[int(piece)] = start, at
        for word in () if number % 2 else _WORD.findall(piece):
            at = text.index(word, at)
            while waiting:
                starts[waiting.pop()] = at
            at += len(word)
    return places


def _depth(item: Any) -> int:
    depth = 0
    while item.parent is not None and depth < _DEEPEST_LIST:
        item, depth = item.parent, depth + 1
    return depth


def _grids(tree: Any, text: str, places: _Places) -> Iterator[Grid]:
    tables = tree.css("table")
    for table, following in zip(tables, [*tables[1:], None], strict=False):
        # A table that holds another only lays out the page.
        if following is not None and table.css_first("td table") is not None:
            continue
        rows = [
            [
                Merged(places.get(cell.mem_id), _count(cell, "colspan"), _count(cell, "rowspan"))
                for cell in row.iter()
                if cell.tag in ("td", "th")
            ]
            for row in table.css("tr")
        ]
        yield from as_grid(text, rows)


def _count(cell: Any, attribute: str) -> int:
    written = (cell.attributes.get(attribute) or "").strip()
    return max(int(written), 1) if written.isdecimal() and len(written) < 4 else 1
