"""A table for a paper, in LaTeX with booktabs, laid out to fit an article's page."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from lastro.report.exports.typeset import TypesetCell, typeset
from lastro.report.tables import Table
from lastro.report.words import Words, plain

# What fits in the article class, in digits: a line at full size and in small print.
_LINE, _SMALL_LINE = 62, 78
_GUTTER, _SMALL_GUTTER = 3, 2
_WIDEST_TEXT, _WIDEST_HEADER, _LONGEST_WORD = 18, 12, 12
# And the lines of a table on one page.
_LINES, _SMALL_LINES = 32, 40

_SIGNS = {sign: f"\\{sign}" for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # After a row's end, these two would be read as options of the line break.
    "[": "{[}",
    "*": "{*}",
    '"': "''",  # Babel makes it a command.
    "`": r"\textasciigrave{}",
    "–": "--",
    "−": "$-$",
    "…": r"\ldots{}",
    "→": r"$\rightarrow$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "α": r"$\alpha$",
    "κ": r"$\kappa$",
    "\u200c": "{}",
    "\u200b": r"\allowbreak{}",
}
# Two hyphens would be set as a dash.
_BEFORE_A_HYPHEN = re.compile("-(?=-)")
# Every engine sets these in its default font.
_SAFE = re.compile(r"(?![«»ÐÞðþ])[ -~\xa1-\xff—‘’“”€]")
# A character that the engine or the font lacks would stop pdfLaTeX, or vanish in the others.
_CHARACTER_MACROS = r"""\providecommand{\lastrocode}[1]{{\scriptsize[U+#1]}\allowbreak}
\ifdefined\Umathchar
\providecommand{\lastrochar}[2]{\iffontchar\font`#2 #2\else\lastrocode{#1}\fi}
\providecommand{\lastrolatin}{\lastrochar}
\else
\providecommand{\lastrochar}[2]{\lastrocode{#1}}
\providecommand{\lastrolatin}[2]{\ifcsname u8:\detokenize{#2}\endcsname
{\fontencoding{T1}\selectfont#2}\else\lastrocode{#1}\fi}
\fi"""
_LAST_LATIN = 0x24F


class _Column(NamedTuple):
    """A column of a table that is too wide as it is. `width` is in digits."""

    at: int
    width: int
    is_text: bool


def as_latex(table: Table, words: Words) -> str:
    """One `table` environment; or several, if it has more rows or columns than a page holds."""
    sides, header, rows = typeset(table, words)
    widths = [max(_width(row[at].inline) for row in (header, *rows)) for at in range(len(sides))]
    if sum(widths) + _GUTTER * len(widths) <= _LINE:
        bodies = [_plain(sides, header, part) for part in _pages(rows, [1] * len(rows), _LINES)]
    else:
        bodies = list(_fitted(sides, header, rows))
    floats = []
    for at, body in enumerate(bodies):
        title = f"{table.title} ({at + 1}/{len(bodies)})" if bodies[1:] else table.title
        # The list of tables is set where the macros are unknown.
        listed = _escaped("".join(c if c in _SIGNS or _SAFE.match(c) else "?" for c in title))
        lines = [rf"\caption[{{{listed}}}]{{{_escaped(title)}}}"]
        lines += [rf"\label{{tab:{table.name}{f'-{at + 1}' if at else ''}}}", r"\smallskip", *body]
        if table.note:
            lines.append(rf"\par\smallskip{{\footnotesize {_escaped(table.note)}\par}}")
        text = "\n".join(lines)
        macros = f"{_CHARACTER_MACROS}\n" if r"\lastro" in text else ""
        floats.append(f"\\begin{{table}}\n\\centering\n{macros}{text}\n\\end{{table}}\n")
    # LaTeX holds only so many floats that wait for a place.
    batches = ("".join(floats[at : at + 10]) for at in range(0, len(floats), 10))
    return "% Needs \\usepackage{booktabs}\n" + "\\clearpage\n".join(batches)


def _plain(
    sides: str, header: Sequence[TypesetCell], rows: Sequence[Sequence[TypesetCell]]
) -> list[str]:
    head, *body = ([_bold(e, _escaped(e.inline)) for e in row] for row in (header, *rows))
    return _tabular(sides, head, body)


def _fitted(
    sides: str, header: Sequence[TypesetCell], rows: Sequence[Sequence[TypesetCell]]
) -> Iterator[list[str]]:
    """In small print, with texts wrapped, each interval under its value, and columns in parts."""
    first, *others = (_column(at, side, header[at], rows) for at, side in enumerate(sides))
    parts = [[first]]
    for column in others:
        if sum(own.width + _SMALL_GUTTER for own in (*parts[-1], column)) > _SMALL_LINE:
            parts.append([first])
        parts[-1].append(column)
    for part in parts:
        spare = _SMALL_LINE - sum(column.width + _SMALL_GUTTER for column in part)
        if first.is_text:
            longest = max((_width(row[0].text) for row in rows), default=0)
            part[0] = first._replace(width=max(first.width, min(longest, first.width + spare)))
        spec = "".join(f"p{{{c.width / 2 + 0.5:g}em}}" if c.is_text else "r" for c in part)
        head = [_header(header[column.at].text, column) for column in part]
        heights = [max(_height(row[column.at], column) for column in part) for row in rows]
        for page in _pages(rows, heights, _SMALL_LINES):
            body = [[_cell(row[column.at], column) for column in part] for row in page]
            tabular = _tabular(f"@{{}}{spec}@{{}}", head, body)
            yield [r"{\footnotesize\setlength{\tabcolsep}{0.45em}", *tabular, "}"]


def _column(
    at: int, side: str, title: TypesetCell, rows: Sequence[Sequence[TypesetCell]]
) -> _Column:
    widths = (max(_width(r[at].text), ceil(0.9 * _width(_range_of(r[at])))) for r in rows)
    heading = min(_width(title.text), _WIDEST_HEADER)
    return _Column(at, max(min(max(widths, default=1), _WIDEST_TEXT), heading), side == "l")


def _range_of(entry: TypesetCell) -> str:
    """Its interval as it stands under its value, which has the percent sign."""
    return entry.interval and f"({entry.interval.replace('%', '').replace(' … ', '…')})"


def _height(entry: TypesetCell, column: _Column) -> int:
    return 2 if entry.interval else ceil(1.2 * _width(entry.text) / (1.2 + column.width)) or 1


def _pages(
    rows: Sequence[Sequence[TypesetCell]], heights: Sequence[int], most: int
) -> list[list[Sequence[TypesetCell]]]:
    pages: list[list[Sequence[TypesetCell]]] = [[]]
    used = 0
    for row, height in zip(rows, heights, strict=True):
        if used + height > most and pages[-1]:
            pages.append([])
            used = 0
        pages[-1].append(row)
        used += height
    return pages


def _header(text: str, column: _Column) -> str:
    if _width(text) <= column.width:
        return _escaped(text)
    side = "raggedright" if column.is_text else "raggedleft"
    return rf"\parbox[b]{{{column.width / 2 + 0.5:g}em}}{{\{side} {_wrappable(text)}\strut}}"


def _cell(entry: TypesetCell, column: _Column) -> str:
    if column.is_text:
        return rf"\parbox[t]{{\hsize}}{{\raggedright {_wrappable(entry.text)}\strut}}"
    value = _bold(entry, _escaped(entry.text))
    if not entry.interval:
        return value
    under = rf"\scriptsize {_escaped(_range_of(entry))}"
    return rf"\begin{{tabular}}[t]{{@{{}}r@{{}}}}{value}\\{under}\end{{tabular}}"


def _bold(entry: TypesetCell, text: str) -> str:
    return rf"\textbf{{{text}}}" if entry.strong else text


def _tabular(spec: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    head, *body = (" & ".join(row) + r" \\" for row in (header, *rows))
    rules = r"\toprule", head, r"\midrule", *body, r"\bottomrule"
    return [rf"\begin{{tabular}}{{{spec}}}", *rules, r"\end{tabular}"]


def _width(text: str) -> int:
    """About how many digits wide it is set, at worst."""
    widths = (7 if not _SAFE.match(c) and c not in _SIGNS else _letter_width(c) for c in text)
    return ceil(sum(widths))


def _letter_width(char: str) -> float:
    return 1.7 if char in "%…−+→<>&#@" or char.isupper() else 0.6 if char in " .,:;()" else 1


def _wrappable(text: str) -> str:
    """Escaped, with places to break inside a long word such as a file's name."""
    words = plain(text).split(" ")
    return _escaped(" ".join("\u200b".join(wrap(word, _LONGEST_WORD)) for word in words))


def _escaped(text: str) -> str:
    """LaTeX that sets the text as it is."""
    composed = unicodedata.normalize("NFC", plain(text))
    return "".join(map(_character, _BEFORE_A_HYPHEN.sub("-\u200c", composed)))


def _character(char: str) -> str:
    if char in _SIGNS or _SAFE.match(char):
        return _SIGNS.get(char, char)
    macro = "lastrolatin" if ord(char) <= _LAST_LATIN else "lastrochar"
    return rf"\{macro}{{{ord(char):04X}}}{{{char}}}"
