"""HTML: the text that a browser shows, with its tables, headings and list items."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser

from lastro.documents.grids import Merged, as_grid
from lastro.documents.layout import Grid, Layout, merged_spans
from lastro.files.documents.css import (
    CssCascade,
    HtmlFormat,
    Style,
    is_indented,
    is_removed,
    stands_apart,
)
from lastro.files.documents.equations import read_mathml
from lastro.files.documents.heights import Height, is_an_ordinal_sign, spelled
from lastro.files.documents.markdown import find_footnotes
from lastro.files.documents.symbol_fonts import as_drawn

_HEADINGS = "h1, h2, h3, h4, h5, h6"
_PLACED = frozenset((*_HEADINGS.split(", "), "li", "td", "th"))
# A site's banner and footer, and a page's running head as Word and LibreOffice save it.
_FURNITURE = (
    "header, footer, [role=banner], [role=contentinfo], [role=navigation], "
    'div[title=header], div[title=footer], [style*="mso-element:header"], '
    '[style*="mso-element:footer"]'
)
_OWN_FURNITURE = ":is(article, section, main, blockquote, figure, li, td) :is(header, footer)"
_NO_TEXT_INPUTS = ("hidden", "password", "checkbox", "radio", "range", "color", "image", "file")
_SPACES = re.compile(r"[ \t\r\n\f]+")
_OPTIONAL_HYPHEN = re.compile(r"(?<=[^\W\d])\u00ad(?=[^\W\d])")
# What parts two stretches of text, the weakest first. A `_BOX` shows only where they would glue.
_BOX, _SPACE, _PARAGRAPH = "box", " ", "\n\n"
_GAPS = ("", _BOX, _SPACE, _PARAGRAPH)
_DEEPEST_LIST = 32

_Places = dict[int, tuple[int, int] | None]


def read_html(markup: str, around_struck: tuple[str, str] | None = None) -> Layout:
    """The text of a page's body. Struck text is left out, or kept between `around_struck`."""
    tree = LexborHTMLParser(markup)
    page = _HtmlReader(tree, around_struck)
    text, places = page.read(), page.places

    def starts(selector: str) -> Iterator[tuple[int, Any]]:
        return ((at[0], node) for node in tree.css(selector) if (at := places.get(node.mem_id)))

    return Layout(
        text,
        indented=merged_spans(text, page.indented),
        footnotes=find_footnotes(text),
        grids=tuple(_grids(tree, text, places)),
        headings=tuple((start, int(heading.tag[1])) for start, heading in starts(_HEADINGS)),
        items=tuple((start, _depth(item)) for start, item in starts("li")),
    )


class _Flow:
    """Text as a browser spaces it. A gap is written only once something follows it."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.length = 0
        # The end of the line so far.
        self.before = ""
        self._gap = ""
        # Each is told where the next text starts.
        self.waiting: list[list[int]] = []

    def part(self, gap: str) -> None:
        self._gap = max(self._gap, gap, key=_GAPS.index)
        if gap == _PARAGRAPH:
            self.before = ""
        elif gap == _SPACE and not self.before.endswith(" "):
            self.before += " "

    def write(self, text: str) -> None:
        if not text:
            return
        gap, last = self._gap, self.parts[-1][-1] if self.parts else "\n"
        if gap == _BOX:  # A drop cap is a box too.
            goes_on = last.isalpha() and text[0].islower()
            gap = " " * (last.isalnum() and text[0].isalnum() and not goes_on)
        if not self.parts or (gap == _SPACE and "\n" in (last, text[0])):
            gap = ""
        while self.waiting and not text.isspace():
            self.waiting.pop().append(self.length + len(gap))
        self.parts.append(gap + text)
        self.length += len(gap) + len(text)
        self.before, self._gap = (self.before + text)[-16:], ""


class _Closing(NamedTuple):
    """What is left to do once an element's children are read."""

    node: Any
    gap: str
    # Where its text starts, once it has any.
    start: list[int]
    is_quoted: bool


class _HtmlReader:
    def __init__(self, tree: Any, around_struck: tuple[str, str] | None) -> None:
        self._tree, self._styles, self._around_struck = tree, CssCascade(tree), around_struck
        self._flow = _Flow()
        # A superscript or subscript is spelled whole, however many elements it is in.
        self._script_parts: list[str] = []
        self._height: Height = "line"
        self._skipped = _furniture(tree)
        self._hidden_mathml = _hidden_mathml(tree)
        self._skipped.update(self._hidden_mathml.values())
        self._quotes_open = 0
        self.places: _Places = {}
        self.indented: list[tuple[int, int]] = []

    def read(self) -> str:
        """A stack stands in for recursion, since pages nest without limit."""
        body = self._tree.body
        if body is None:
            return ""
        # A linked sheet may put any colour behind white text. A script shows a hidden body.
        look = HtmlFormat(has_a_background=bool(self._tree.css_first("link[rel=stylesheet]")))
        for node in (self._tree.root, body):
            look = look.within(self._styles.of(node) | {"visibility": "visible"})
        stack: list[tuple[Any, HtmlFormat] | _Closing] = _children(body, look)
        while stack:
            step = stack.pop()
            if isinstance(step, _Closing):
                self._close(step)
            elif isinstance(step[0], str):
                self._add(*step)
            elif step[0].mem_id not in self._skipped:
                stack += self._open(*step)
        self._flush_script()
        return "".join(self._flow.parts)

    def _open(self, node: Any, outer: HtmlFormat) -> list[Any]:
        tag, style = node.tag, self._styles.of(node)
        if is_removed(style) and node.mem_id not in self._hidden_mathml:
            return []
        look, gap = outer.within(style), _gap(style, outer)
        is_quoted = not self._quotes_open and (
            tag == "blockquote" or (tag in ("p", "div") and is_indented(style))
        )
        closing = _Closing(node, gap, [], is_quoted)
        self._quotes_open += is_quoted
        self._part(gap)
        if is_quoted or tag in _PLACED:
            self._flow.waiting.append(closing.start)
        if tag == "br":
            self._flush_script()
            self._flow.write("\n")
        elif (text := _own_text(node)) is not None:
            self._add(text, look)
        else:
            opens, closes = ([("“", look)], [("”", look)]) if tag == "q" else ([], [])
            return [closing, *closes, *_children(node, look), *opens]
        return [closing]

    def _close(self, closing: _Closing) -> None:
        node, gap, start, is_quoted = closing
        self._part(gap)
        place = (start[0], self._flow.length) if start else None
        if node.tag in _PLACED:
            self.places[node.mem_id] = place
        if is_quoted:
            self._quotes_open -= 1
            if place:
                self.indented.append(place)

    def _part(self, gap: str) -> None:
        if gap:
            self._flush_script()
            self._flow.part(gap)

    def _add(self, text: str, look: HtmlFormat) -> None:
        if not text:
            return
        if not look.is_seen:  # It still takes up its room.
            self._part(_BOX)
            return
        text = as_drawn(_OPTIONAL_HYPHEN.sub("", text), look.font)
        if look.height != self._height or look.struck:
            self._flush_script()
        if look.struck and not is_an_ordinal_sign(text, self._flow.before):
            if self._around_struck:
                self._write(text.join(self._around_struck))
            elif text != text.strip():
                self._flow.part(_SPACE)
        elif look.height != "line":
            self._height = look.height
            self._script_parts.append(text)
        elif look.keeps_lines:
            self._flow.write(text)
        else:
            self._write(text)

    def _flush_script(self) -> None:
        if self._script_parts:
            self._write(spelled("".join(self._script_parts), self._height, self._flow.before))
            self._script_parts, self._height = [], "line"

    def _write(self, text: str) -> None:
        words = _SPACES.split(text)
        if text and not words[0]:
            self._flow.part(_SPACE)
        self._flow.write(" ".join(filter(None, words)))
        if text and not words[-1]:
            self._flow.part(_SPACE)


def _children(node: Any, look: HtmlFormat) -> list[Any]:
    """Its elements and texts, the last first."""
    return [
        (child.text(deep=False) if child.tag == "-text" else child, look)
        for child in node.iter(include_text=True)
        if child.tag != "-comment"
    ][::-1]


def _gap(style: Style, outer: HtmlFormat) -> str:
    display = style.get("display", "inline")
    if display == "table-cell" or outer.separates_its_children:
        return _PARAGRAPH if display == "block" else _SPACE
    if not display.startswith(("inline", "contents", "none", "initial", "unset", "ruby")):
        return _PARAGRAPH
    return _BOX if stands_apart(style) else ""


def _own_text(node: Any) -> str | None:
    """What an equation or a form's field shows. None for an element that shows its children."""
    if node.tag == "math":
        text = read_mathml(node)
        return f" {text} " if node.attributes.get("display") == "block" else text
    if node.tag == "input":
        is_typed = (node.attributes.get("type") or "").lower() not in _NO_TEXT_INPUTS
        return (node.attributes.get("value") or "") if is_typed else ""
    if node.tag == "select":
        chosen = node.css_first("option[selected]") or node.css_first("option")
        return str(chosen.text()) if chosen else ""
    return None


def _furniture(tree: Any) -> set[int]:
    """An article's own header is text, and so is any that holds the title or the notes."""
    of_the_text = {node.mem_id for node in tree.css(_OWN_FURNITURE)}
    return {
        node.mem_id
        for node in tree.css(_FURNITURE)
        if node.mem_id not in of_the_text
        and not (node.tag in ("header", "footer") and node.css_first("h1, h2, sup, li[id], p[id]"))
    }


def _hidden_mathml(tree: Any) -> dict[int, int]:
    """Sites hide MathML beside a drawing of the equation. For each such wrapper, its drawing."""
    return {
        drawing.prev.mem_id: drawing.mem_id
        for drawing in tree.css("[aria-hidden=true]")
        if drawing.prev and drawing.prev.child and drawing.prev.child.tag == "math"
    }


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
        rows = (
            [
                Merged(places[cell.mem_id], _count(cell, "colspan"), _count(cell, "rowspan"))
                for cell in row.iter()
                if cell.mem_id in places
            ]
            for row in table.css("tr")
        )
        yield from as_grid(text, rows)


def _count(cell: Any, attribute: str) -> int:
    written = (cell.attributes.get(attribute) or "").strip()
    return max(int(written), 1) if written.isdecimal() and len(written) < 4 else 1
