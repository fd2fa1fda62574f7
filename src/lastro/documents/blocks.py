"""Cut a text into blocks, each with the blocks that frame it.

One scanner reads Markdown and plain text alike, since most sources are neither purely: a CommonMark
parser takes a PDF's indented lines for code, and its headings for the start of a paragraph.
"""

import json
import re
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import Literal

from lastro.documents.layout import Grid, Layout
from lastro.documents.tables import SourceTable, read_table
from lastro.documents.tagged_tables import find_tagged_grids
from lastro.documents.text_tables import Line, find_grids, lines_of
from lastro.languages import words_of_all_languages
from lastro.text.folding import fold
from lastro.text.sentences import LIST_MARK
from lastro.text.superscripts import RAISED_DIGITS

# A `stem` ends in a colon and brings in what follows. A `label` opens its own block: a speaker's
# name, or the "Revenue:" of a bullet. A `field` is a value in JSON, and its `key`s frame it.
Kind = Literal["paragraph", "heading", "stem", "item", "label", "table", "field", "key"]

_HASHES = re.compile(r"(#{1,6})[ \t]")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_]{1,120}?(?<![.!?])\1:?")
_ITEM = re.compile(rf"(?:{LIST_MARK}|[●◦▪·][ \t]*)")
# A statute or a contract leaves no empty line between a list and its next provision.
_PROVISION = re.compile(r"(?i:art(?:\.|igo|icle)|§|section|cl[aá]usula) ?\d|Parágrafo único")
_BREAK_LINE = re.compile(r"(?:[-*_=] ?){3,}|```.*")
_LABEL = re.compile(
    r"(?:\*\*)?[^\W\d][^\n:.!?$%=]{0,60}(?::(?!//|\d)|(?<=[a-z*]) (?:--?|[–—])(?= [A-Z]))"
)
_AMOUNT = re.compile(r"[$€£] ?\d|\d ?%|=")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"(\s*:)?|[{}\[\]]|[^\s,{}\[\]"]+')
_NAME_OR_PERIOD = re.compile(
    r"(?!true|false|null)(?:[^\W\d][\w&-]* ){0,3}"
    r"(?:[^\W\d][\w&-]*|(?:19|20)\d\d(?:-\d\d-\d\d)?|\d[QT]\d\d)"
)
_FENCED = re.compile(r"\s*(?:```\w*\s*)?([{\[].*[}\]])\s*(?:```\s*)?", re.DOTALL)
# Below Markdown's six: a line in bold, a plain title, and a plain one that only gives a date.
_BOLD, _PLAIN, _DATED = 7, 8, 9
_MOST_WORDS_IN_A_TITLE = 12
# Closing marks, a note's mark, and what an answer has in place of a marker.
_AFTER_A_STOP = f'*_"”)] \u200b{RAISED_DIGITS}'
# A text is wrapped when this share of its long lines go on in lower case.
_LONG_LINE, _WRAPPED_SHARE, _SHORT_SHARE = 40, 0.2, 0.6
_MOST_GOVERNORS = 8


@dataclass(frozen=True, eq=False, slots=True)
class Block:
    """A stretch of text. Its `governors` frame it, the outermost first."""

    kind: Kind
    start: int
    end: int
    governors: tuple["Block", ...] = ()
    # Whether marks show it to be a heading or an item. A title in plain text is only a guess.
    marked: bool = True
    table: SourceTable | None = None


def read_blocks(layout: Layout) -> list[Block]:
    """The blocks in order. A label or a key is only found among the governors."""
    text = layout.text
    if (found := _FENCED.fullmatch(text)) and _is_json(found[1]):
        return _fields(text, *found.span(1))
    scanner, at = _Scanner(layout), 0
    grids = layout.grids or find_tagged_grids(text)
    for grid in (*grids, Grid(len(text), len(text), [])):
        found_in_text = (
            find_grids(text, at, grid.start) if text.find("\n", at, grid.start) >= 0 else []
        )
        for own in (*found_in_text, grid):
            scanner.scan(at, own.start)
            scanner.add_table(own)
            at = own.end
    return scanner.blocks


class _Scanner:
    def __init__(self, layout: Layout) -> None:
        self.blocks: list[Block] = []
        self._text, self._levels, self._depths = (
            layout.text,
            dict(layout.headings),
            dict(layout.items),
        )
        self._end = len(layout.text.rstrip())
        self._full_width = _width_of_a_full_line(layout.text)
        self._headings: list[tuple[int, Block]] = []
        self._items: list[tuple[int, Block]] = []
        self._stem: Block | None = None

    def scan(self, start: int, end: int) -> None:
        run: list[Line] = []
        after_a_gap = True
        for line in lines_of(self._text, start, end):
            is_a_gap = not line.text or _BREAK_LINE.fullmatch(line.text) is not None
            if run and (is_a_gap or self._breaks(run[-1], line)):
                self._add(run, after_a_gap)
                run, after_a_gap = [], False
            if is_a_gap:
                after_a_gap = True
            else:
                run.append(line)
        if run:
            self._add(run, after_a_gap)

    def add_table(self, grid: Grid) -> None:
        if grid.rows:
            self.blocks.append(
                Block("table", grid.start, grid.end, self._governors(), table=read_table(grid))
            )
            self._stem, self._items = None, []

    def _level(self, line: Line) -> int | None:
        if hashes := _HASHES.match(line.text):
            return len(hashes[1])
        return self._levels.get(line.start) or (_BOLD if _BOLD_LINE.fullmatch(line.text) else None)

    def _breaks(self, line: Line, following: Line) -> bool:
        """Whether a line ends its block, with no empty line after it."""
        if _ITEM.match(following.text) or self._level(line) or self._level(following):
            return True
        opening, last = following.text[0], fold(line.text[-24:]).rpartition(" ")[2]
        if opening.islower() or opening in "=≈×÷/+)]}>" or line.text[-1] in ",;-–=+/([":
            return False
        if last in words_of_all_languages("words", "function_words") or (
            line.text.isupper() and following.text.isupper()
        ):
            return False
        return not self._full_width or len(line.text) < _SHORT_SHARE * self._full_width

    def _governors(self) -> tuple[Block, ...]:
        stems = [self._stem] if self._stem else []
        framing = [*(b for _, b in self._headings), *stems, *(b for _, b in self._items)]
        return tuple(framing[-_MOST_GOVERNORS:])

    def _add(self, lines: list[Line], after_a_gap: bool) -> None:
        first, start, end = lines[0], lines[0].start, lines[-1].end
        level, mark = self._level(first), _ITEM.match(first.text)
        indent = start - self._text.rfind("\n", max(start - 40, 0), start) - 1 if start else 0
        if not level and (mark or start in self._depths):
            # A bullet under a numbered item is within it, however it is indented.
            depth = self._depths.get(start, 2 * indent + (not first.text[0].isalnum()))
            self._items = [(d, b) for d, b in self._items if d < depth]
            block = Block(
                "item", start, end, self._labelled(start + (mark.end() if mark else 0), end)
            )
            self._items.append((depth, block))
        elif level or self._is_a_title(lines):
            block = self._add_heading(start, end, level)
        else:
            previous = self.blocks[-1] if self.blocks else None
            if _PROVISION.match(first.text):
                self._stem, self._items = None, []
            elif not (self._items and (0 < indent < 40 or not after_a_gap)):
                if self._items or (after_a_gap and previous is not self._stem):
                    self._stem = None
                self._items = []
            is_a_stem = lines[-1].text.rstrip("*_").endswith(":")
            if is_a_stem:
                self._stem = None
            block = Block(
                "stem" if is_a_stem else "paragraph", start, end, self._labelled(start, end)
            )
            self._stem = block if is_a_stem else self._stem
        self.blocks.append(block)

    def _is_a_title(self, lines: list[Line]) -> bool:
        text = lines[0].text
        return (
            len(lines) == 1
            and lines[0].end < self._end
            and text.count(" ") < _MOST_WORDS_IN_A_TITLE
            and text.rstrip(_AFTER_A_STOP)[-1:] not in ".!?:;,"
            and (text[0].isupper() or text[0].isdigit() or text[0] == "(")
            and ":" not in text
            and not _AMOUNT.search(text)
        )

    def _add_heading(self, start: int, end: int, level: int | None) -> Block:
        rank = level or (_DATED if re.search(r"\d\d", self._text[start:end]) else _PLAIN)
        # Plain titles in a row are the lines of one.
        stacked = not level and bool(self.blocks) and self.blocks[-1].kind == "heading"
        self._headings = [
            (r, b) for r, b in self._headings[-_MOST_GOVERNORS:] if r < rank or stacked
        ]
        self._stem, self._items = None, []
        block = Block("heading", start, end, self._governors(), marked=bool(level))
        self._headings.append((rank, block))
        return block

    def _labelled(self, start: int, end: int) -> tuple[Block, ...]:
        label = _LABEL.match(self._text, start, end)
        own = [Block("label", start, label.end())] if label and label.end() < end - 2 else []
        return (*self._governors(), *own)


def _width_of_a_full_line(text: str) -> float:
    """Zero unless the text is wrapped."""
    lines = [line.strip() for line in text[:200_000].split("\n")]
    long = [(len(a), b[0].islower()) for a, b in pairwise(lines) if len(a) > _LONG_LINE and b]
    wrapped = [length for length, goes_on in long if goes_on]
    return median(wrapped) if len(wrapped) > _WRAPPED_SHARE * len(long) else 0


def _is_json(text: str) -> bool:
    try:
        return bool(json.loads(text)) and '"' in text
    except (ValueError, RecursionError):
        return False


def _fields(text: str, start: int, end: int) -> list[Block]:
    """A value is framed by its keys, and by a name or a year that stands beside it."""
    keys: list[Block | None] = [None]
    objects: list[list[int]] = [[]]
    fields: list[Block] = []
    for token in _JSON_TOKEN.finditer(text, start, end):
        written, quoted = token[0], token[0][0] == '"'
        if written in "{[":
            keys.append(None)
            objects.append([])
        elif written in "}]":
            members = objects.pop()
            if keys.pop():
                _frame_by_each_other(text, fields, members)
        elif token[1]:
            keys[-1] = Block("key", token.start() + 1, token.start() + written.rindex('"'))
        elif written.strip('" '):
            governors = tuple(filter(None, keys[-_MOST_GOVERNORS:]))
            objects[-1].append(len(fields))
            fields.append(Block("field", token.start() + quoted, token.end() - quoted, governors))
    return fields


def _frame_by_each_other(text: str, fields: list[Block], members: list[int]) -> None:
    named = [
        at for at in members if _NAME_OR_PERIOD.fullmatch(text, fields[at].start, fields[at].end)
    ]
    labels = tuple(Block("key", fields[at].start, fields[at].end) for at in named[:_MOST_GOVERNORS])
    for at in set(members).difference(named):
        *outer, own = fields[at].governors
        fields[at] = replace(fields[at], governors=(*outer, *labels, own))
