"""Find tables in plain text: between bars or tabs, as CSV, or flattened from a PDF."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from lastro.documents.cells import CURRENCY, VALUE, is_amount, is_value
from lastro.documents.layout import LONGEST_CELL, Grid, GridCell
from lastro.languages import LANGUAGES, table, words_of_all_languages
from lastro.text.folding import Folded, fold
from lastro.text.patterns import any_of
from lastro.text.sentences import LIST_MARK

_RULE = re.compile(r"[ \t|:+=-]*-[ \t|:+=-]*")
_BAR = re.compile(r"(?<!\\)\|")
_PIECE = re.compile(rf"(?<!\S)(?:{VALUE}|{CURRENCY}|\)?%|\))(?!\S)")
_FOOTNOTE = re.compile(r"\(\d\)")
_ENDS_IN_A_VALUE = re.compile(r"(?:[\d)%$€£–—−#*-]|\d ?(?:x|bps?|pts?|pp|p\.p\.)|(?i:n/?[am]))\Z")
_ITEM = re.compile(LIST_MARK)
_WIDE_GAP = re.compile(r"\S+(?: \S+)*")
# In characters: a label or a line of a header, and the end of a line that may hold values.
_LONGEST_LABEL, _LONGEST_HEADER_LINE, _LONGEST_VALUES = 160, 110, 400
_MOST_LINES_BETWEEN_ROWS, _MOST_HEADER_LINES = 4, 30


class Line(NamedTuple):
    """A line of a text, without the white space around it."""

    text: str
    start: int
    end: int


def lines_of(text: str, start: int, end: int) -> Iterator[Line]:
    """Every line of a stretch, empty ones included."""
    for line in text[start:end].split("\n"):
        plain = line.strip()
        at = start + line.find(plain)
        yield Line(plain, at, at + len(plain))
        start += len(line) + 1


def find_grids(text: str, start: int, end: int) -> list[Grid]:
    """The tables in a stretch of text, in order."""
    lines = list(lines_of(text, start, end))
    grids: list[Grid] = []
    since = at = 0
    while at < len(lines):
        mark = "|" if "|" in lines[at].text else "\t" if "\t" in lines[at].text else ""
        last = at
        while (
            mark
            and last < len(lines)
            and mark in text[_line_start(text, lines[last]) : lines[last].end]
        ):
            last += 1
        if last - at > 1 and (grid := _separated(text, lines[at:last], mark)):
            grids += [*_flattened(text, lines[since:at]), grid]
            since = last
        at = max(last, at + 1)
    if not grids and (grid := read_csv_grid(text, start, end, strict=True)):
        return [grid]
    return grids + list(_flattened(text, lines[since:]))


def _line_start(text: str, line: Line) -> int:
    return text.rfind("\n", 0, line.start) + 1


def _cell(text: str, start: int, end: int, column: int = 0) -> GridCell:
    written = text[start:end]
    start += len(written) - len(written.lstrip())
    plain = " ".join(written.replace("\u200b", "").replace("**", "").replace("\\$", "$").split())
    return GridCell(plain[:LONGEST_CELL], start, start + len(written.strip()), column)


def _separated(text: str, lines: Sequence[Line], mark: str) -> Grid | None:
    rows, sizes = [], set()
    for line in lines:
        if _RULE.fullmatch(line.text):
            continue
        start = line.start if mark == "|" else _line_start(text, line)
        cuts = [
            found.start()
            for found in (_BAR if mark == "|" else re.compile("\t")).finditer(text, start, line.end)
        ]
        edges = (
            [start - 1] * (mark == "\t" or cuts[:1] != [start])
            + cuts
            + [line.end] * (cuts[-1:] != [line.end - 1])
        )
        cells = [_cell(text, a + 1, b, n) for n, (a, b) in enumerate(pairwise(edges))]
        sizes.add(len(cells))
        rows.append([cell for cell in cells if cell.text])
    is_ruled = len(rows) < len(lines)
    if not is_ruled and not any(is_amount(cell.text) for row in rows for cell in row[1:]):
        return None
    return Grid(
        lines[0].start,
        lines[-1].end,
        rows,
        "aligned" if len(sizes) == 1 or is_ruled or mark == "\t" else "counted",
    )


def read_csv_grid(text: str, start: int, end: int, *, strict: bool = False) -> Grid | None:
    """A stretch as CSV. If `strict`, only where every line has the same number of fields."""
    lines = [line for line in lines_of(text, start, min(end, start + 4000)) if line.text][:20]
    best, most = "", 0
    for mark in ",;\t":
        if strict and not all(mark in line.text and ": " not in line.text for line in lines[:-1]):
            continue
        rows = list(csv.reader((line.text.replace("\r", " ") for line in lines), delimiter=mark))
        score = sum(is_amount(cell.strip()) for row in rows for cell in row[1:])
        # "Receita;1,5" has a decimal comma, and its header shows the separator.
        sizes = [len(row) for row in rows]
        score = score * sizes.count(max(sizes, default=0)) + (mark != ",") * bool(score)
        if score > most and not (
            strict
            and (
                len(set(sizes[:-1])) > 1
                or len(rows) < 3
                or ", " in lines[0].text
                or any(map(is_amount, rows[0]))
            )
        ):
            best, most = mark, score
    if not best:
        return None
    field = re.compile(rf' *(?:"((?:[^"]|"")*+)"|([^{best}\n]*))[^{best}\n]*({best}|\n|\Z)')
    grid, column = Grid(start, end, [[]]), 0
    for found in field.finditer(text, start, end):
        cell = _cell(text, *found.span(1 if found[1] is not None else 2), column)
        grid.rows[-1].extend([cell] if cell.text else [])
        column = column + 1 if found[3] == best else 0
        grid.rows.extend([] if column else [[]])
    return grid


def trailing_values(text: str, line: Line) -> list[GridCell]:
    """The run of figures that ends a line."""
    if not _ENDS_IN_A_VALUE.search(line.text, max(len(line.text) - 8, 0)):
        return []
    cells: list[GridCell] = []
    for found in _PIECE.finditer(text, max(line.start, line.end - _LONGEST_VALUES), line.end):
        if cells and text[cells[-1].end : found.start()].strip():
            cells = []
        cells.append(_cell(text, *found.span()))
    if len(cells) > 2 and _FOOTNOTE.fullmatch(cells[0].text) and "," in cells[1].text:
        cells = cells[1:]
    if (
        len(cells) > 1
        and _is_a_year(cells[0])
        and not _is_a_year(cells[1])
        and cells[0].start > line.start
    ):
        cells = cells[1:]  # "Balance at December 31, 2030"
    is_an_item = len(cells) == 1 and _ITEM.match(line.text)
    return cells if cells and cells[-1].end == line.end and not is_an_item else []


def _flattened(text: str, lines: Sequence[Line]) -> Iterator[Grid]:
    """Rows on a line each, or cells on a line each: a label, and then its figures."""
    rows: list[list[GridCell]] = []
    header: list[Line] = []
    above: list[Line] = []
    for line in (line for line in lines if line.text):
        values = trailing_values(text, line)
        label = _cell(text, line.start, values[0].start if values else line.end)
        goes_on = bool(rows and values and not above and not label.text)
        heads = (
            goes_on and _is_a_year(values[0]) and is_amount(rows[-1][-1].text) and len(rows[-1]) > 2
        )
        if goes_on and not heads and (len(rows[-1]) < 3 or len(values) < 3):
            rows[-1] += values
            continue
        opens = any(is_value(cell.text) and not _is_a_year(cell) for cell in values) and (
            label.text or above or goes_on
        )
        if (
            not opens
            or _runs_on(label.text)
            or (not label.text and above and _runs_on(above[-1].text))
        ):
            above = [*above[-_MOST_HEADER_LINES:], line]
            continue
        if above and (
            not label.text or (label.text[0].islower() and len(above[-1].text) < _LONGEST_LABEL)
        ):
            label = _cell(text, above.pop().start, label.end if label.text else values[0].start)
        if rows and (len(above) > _MOST_LINES_BETWEEN_ROWS or any(map(_ends_a_table, above))):
            yield from _grid(text, header, rows)
            rows = []
        if rows:
            rows += ([_cell(text, own.start, own.end)] for own in above)
        else:
            header = above
        rows.append([label, *values] if label.text else values)
        above = []
    yield from _grid(text, header, rows)


def _is_a_year(cell: GridCell) -> bool:
    return is_value(cell.text) and cell.text[:2] in ("19", "20") and not is_amount(cell.text)


def _runs_on(label: str) -> bool:
    """Whether words lead into a figure as a sentence does."""
    last = fold(label[-24:]).rpartition(" ")[2]
    is_linked = last in words_of_all_languages("words", "function_words") and len(last) > 1
    return len(label) > _LONGEST_LABEL or is_linked or label[-1:] in ("=", ":") or last in _months()


def _is_prose(line: Line) -> bool:
    return len(line.text) > _LONGEST_HEADER_LINE or (
        line.text[-1] in ".:" and not line.text.isupper() and len(line.text) > 40
    )


def _ends_a_table(line: Line) -> bool:
    return (
        _is_prose(line)
        or sum(found.lastgroup == "point" for found in _header_part().finditer(fold(line.text))) > 1
        or _is_a_year(GridCell(line.text, 0, 0))
    )


@cache
def _months() -> frozenset[str]:
    return frozenset(month for own in LANGUAGES for month in table(own, "calendar")["months"])


@cache
def _header_part() -> re.Pattern[str]:
    def listed(key: str) -> str:
        return "|".join(sorted(words_of_all_languages("tables", key))).replace(" ", r"\s{1,3}")

    year, month = r"(?:19|20)\d\d", any_of(_months())
    label = r"(?:[1-4][qt]|[qt][1-4]|[12]s|[369]m|fy) ?(?:fy)?'?(?:20)?\d\d"
    point = rf"\d\d?[./]\d\d?[./]\d{{2,4}}|{label}|{year}"
    change = rf"(?:[%$]\s)?{any_of(words_of_all_languages('tables', 'changes'))}\b|[∆δ]%?"
    return re.compile(
        rf"(?<!\w)(?:(?P<versus>(?:{point})\s?(?:vs\.?|x|/|versus)\s?(?:{point}))|(?P<point>{point})(?!\d)"
        rf"|(?P<length>{listed('lengths')})\b|(?P<change>{change})"
        rf"|(?P<day>{month}\.?\s\d\d?\b|\d\d? (?:de )?{month}\b))"
    )


def _grid(text: str, above: list[Line], rows: list[list[GridCell]]) -> Iterator[Grid]:
    filled = [row for row in rows if any(is_amount(cell.text) for cell in row[1:])]
    if not filled:
        return
    prose = [at for at, line in enumerate(above) if _is_prose(line)]
    above = above[prose[-1] + 1 :] if prose else above
    width = max(sum(is_value(cell.text) for cell in row) for row in filled)
    header, above, sections = _header(text, above, width)
    is_headed = bool(header) and width > 1
    if is_headed or len(filled) >= (
        2 if width > 1 or header or any(line.text[0] == "(" for line in above[-2:]) else 4
    ):
        start = above[0].start if header else rows[0][0].start
        yield Grid(start, rows[-1][-1].end, [*header, *sections, *rows], "counted")


def _header(
    text: str, above: list[Line], width: int
) -> tuple[list[list[GridCell]], list[Line], list[list[GridCell]]]:
    """The header's rows, its lines, and the sections between it and the first row.

    Line breaks tell nothing here, so each kind of part makes a row: lengths, days, then years.
    """
    if not above:
        return [], [], []
    folded = Folded(text[above[0].start : above[-1].end])
    parts: dict[str, list[GridCell]] = {}
    for found in _header_part().finditer(folded.text):
        start, end = (above[0].start + at for at in folded.span(*found.span()))
        parts.setdefault(found.lastgroup or "", []).append(_cell(text, start, end))
    points = sorted([*parts.get("point", ()), *parts.get("versus", ())], key=lambda c: c.start)
    if len(points) > 1 or (points and width == 1):
        points = points[-width:]
        changes = [
            cell for cell in parts.get("change", ()) if cell.start > points[0].start
        ] or parts.get("change", [])
        if len(points) < width and "versus" not in parts and changes:
            in_order = sorted([*points, *changes], key=lambda cell: cell.start)
            points = (
                in_order
                if len(in_order) == width and in_order[0] in points
                else [*points, changes[-1]]
            )
        days = [c for c in parts.get("day", ()) if c.start > points[0].start - _LONGEST_LABEL]
        header = [row for row in (parts.get("length"), days, points) if row]
        first, last = min(row[0].start for row in header), max(c.end for row in header for c in row)
        lines = [line for line in above if line.end > first]
        rest = [[_cell(text, line.start, line.end)] for line in lines if line.start > last]
        return header, lines, rest
    return _worded_header(text, above, width)


def _worded_header(
    text: str, above: list[Line], width: int
) -> tuple[list[list[GridCell]], list[Line], list[list[GridCell]]]:
    """Names a line each, or on one line where they can be told apart."""
    last = above[-1]
    for pattern in (_WIDE_GAP, re.compile(r"\S+")) if width > 1 else ():
        cells = [
            _cell(text, *found.span()) for found in pattern.finditer(text, last.start, last.end)
        ]
        if len(cells) in (width, width + 1) and all(
            c.text and not c.text[0].islower() for c in cells
        ):
            return [cells], [last], []
    return [], above, []
