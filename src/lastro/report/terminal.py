"""Write to the terminal. Users' text is never markup, and never a control code."""

import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import typer

from lastro.report.columns import Line, StyledText, grid, wrapped
from lastro.report.tables import Figure, Label, Table
from lastro.report.words import Words, plain

Item = TypeVar("Item")
# A text, or a text and its style.
Styled = str | tuple[str, str]

_SECONDS_BEFORE_A_BAR = 0.5
_MOST_ROWS = 40
_INDENT = 2
# With more columns of intervals than this, each goes under its value.
_MOST_INTERVALS_BESIDE = 2
_STYLES = {
    "good": "green",
    "alike": "green",
    "matched": "blue",
    "partial": "yellow",
    "bad": "red",
    "doubt": "yellow",
}


def print_error(text: str) -> None:
    """Print one line on standard error."""
    print(plain(text), file=sys.stderr)


def progress(items: Iterable[Item], total: int | None, label: str) -> Iterator[Item]:
    """Pass the items on, with a bar on standard error once the work has proved long."""
    remaining = iter(items)
    started, watched = time.monotonic(), sys.stderr.isatty()
    for done, item in enumerate(remaining, 1):
        yield item
        if watched and time.monotonic() - started > _SECONDS_BEFORE_A_BAR:
            from rich.console import Console
            from rich.progress import Progress

            with Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            ) as bar:
                yield from bar.track(remaining, total, completed=done, description=label)


def _pieces(parts: Iterable[Styled]) -> Line:
    styled = (part if isinstance(part, tuple) else (part, "") for part in parts)
    return [StyledText(plain(words), style) for words, style in styled]


def _painted(piece: StyledText) -> str:
    """A style is "bold", "dim", a colour, or some of them."""
    names = piece.style.split()
    if not names or not piece.text:
        return piece.text
    weights: dict[str, Any] = {name: True for name in names if name in ("bold", "dim")}
    colour = next((name for name in names if name not in weights), None)
    return typer.style(piece.text, fg=colour, **weights)


def _wants_colour() -> bool | None:
    """None leaves it to whether the stream is a terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return True if os.environ.get("FORCE_COLOR") else None


class Terminal:
    """Prints lines and tables that fit the terminal's width."""

    def __init__(self, lang: str, to_stderr: bool = False) -> None:
        self.words = Words(lang)
        self._to_stderr = to_stderr
        self._width = shutil.get_terminal_size().columns

    def line(self, *parts: Styled, indent: int = 0) -> None:
        """Print some texts, each in its style, as one line."""
        pieces = _pieces(parts)
        # Only indented prose is wrapped, so that a path or an error stays whole in a log.
        for line in wrapped(pieces, self._width - indent) if indent else [pieces]:
            self._print(line, indent)

    def _print(self, line: Line, indent: int) -> None:
        while line and not line[-1].text.strip():
            line.pop()
        text = " " * indent + "".join(map(_painted, line))
        typer.echo(text, err=self._to_stderr, color=_wants_colour())

    def heading(self, text: str) -> None:
        """Print a blank line and a title."""
        self.line()
        self.line((text, "bold"))

    def table(self, rows: Iterable[Iterable[Styled]], right: Iterable[int] = ()) -> None:
        """`right` lists the columns that hold numbers."""
        for line in grid([_pieces(row) for row in rows], set(right), self._width - _INDENT):
            self._print(line, _INDENT)

    def show(self, table: Table) -> None:
        """Print a table's title and its first rows."""
        if not table.rows:
            return
        cells, places = table.cells()[:_MOST_ROWS], range(len(table.header))
        ranged = {at for at in places if any(f.low is not None for f in table.figures(at))}
        beside = len(ranged) <= _MOST_INTERVALS_BESIDE
        # Each column as its title, whether it holds numbers, and its cells.
        columns: list[tuple[str, bool, list[Styled]]] = []
        for at, title in enumerate(table.header):
            own = [row[at] for row in cells]
            if table.bars and at == places[-1]:
                columns.append(("", True, [self._tally(cell) for cell in own]))
            columns.append((title, bool(table.figures(at)), [self._value(cell) for cell in own]))
            if beside and at in ranged:
                columns.append(("", True, [self._interval(cell) for cell in own]))
        rows: list[list[Styled]] = [] if table.bars else [[(c[0], "dim") for c in columns]]
        for n, row in enumerate(cells):
            rows.append([column[2][n] for column in columns])
            if table.bars and isinstance(row[0], Label) and row[0].note:
                rows[-1].append((row[0].note, "dim"))
            if not beside:
                rows.append([self._interval(cell) for cell in row])
        self.heading(table.title)
        self.table(rows, right=[at for at, column in enumerate(columns) if column[1]])
        if (more := len(table.rows) - _MOST_ROWS) > 0:
            self.line((self.words.say("statistics.more_in_summary", count=more), "dim"), indent=2)

    def _value(self, cell: Label | Figure) -> Styled:
        if isinstance(cell, Label):
            return cell.text, _STYLES.get(cell.tone or "", "")
        return cell.text(self.words), "bold" if cell.strong else ""

    def _interval(self, cell: Label | Figure) -> Styled:
        return (cell.interval(self.words), "dim") if isinstance(cell, Figure) else ""

    def _tally(self, cell: Label | Figure) -> Styled:
        return cell.tally(self.words) if isinstance(cell, Figure) else ""

    def closing(self, summary: Mapping[str, Any], report: Path | None) -> None:
        """Print the errors, the gates and the report's path."""
        say = self.words.say
        if summary["errors"] or summary["gates"] or report:
            self.line()
        if summary["errors"]:
            self.line((say("errors", count=summary["errors"]), "bold red"))
        for gate in summary["gates"]:
            self.line((self.words.gate(gate, summary), "green" if gate["passed"] else "bold red"))
        if report:
            self.line(say("report_at", path=report))
