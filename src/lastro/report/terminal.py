"""Write to the terminal. Users' text is never markup, and never a control code."""

import re
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from lastro.report.words import Words

Item = TypeVar("Item")

_CONTROL_CODES = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SECONDS_BEFORE_A_BAR = 0.5


def plain(text: object) -> str:
    return re.sub(r"\s+", " ", _CONTROL_CODES.sub("\ufffd", str(text)))


def print_error(text: str) -> None:
    print(plain(text), file=sys.stderr)


def progress(items: Iterable[Item], total: int | None, label: str) -> Iterator[Item]:
    """Pass the items on, with a bar on standard error once the work has proved long."""
    remaining = iter(items)
    started = time.monotonic()
    for done, item in enumerate(remaining, 1):
        yield item
        if sys.stderr.isatty() and time.monotonic() - started > _SECONDS_BEFORE_A_BAR:
            from rich.progress import Progress

            with Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            ) as bar:
                yield from bar.track(remaining, total, completed=done, description=label)


class Terminal:
    def __init__(self, lang: str, to_stderr: bool = False) -> None:
        self.words = Words(lang)
        self._console = Console(stderr=to_stderr, markup=False, highlight=False, emoji=False)

    def line(self, *parts: str | tuple[str, str], indent: int = 0) -> None:
        """Each part is a text, or a text and its style."""
        styled = (part if isinstance(part, tuple) else (part, "") for part in parts)
        text = Text.assemble(*((plain(words), style) for words, style in styled))
        # Only indented prose is wrapped, so that a path or an error stays whole in a log.
        for line in text.wrap(self._console, self._console.width - indent) if indent else [text]:
            line.rstrip()
            self._console.print(Text(" " * indent) + line, soft_wrap=True)

    def heading(self, text: str) -> None:
        self.line()
        self.line((text, "bold"))

    def table(
        self, rows: Iterable[Iterable[str | tuple[str, str]]], right: Iterable[int] = ()
    ) -> None:
        """`right` lists the columns that hold numbers."""
        table = Table.grid(padding=(0, 2))
        for row in rows:
            styled = (cell if isinstance(cell, tuple) else (cell, "") for cell in row)
            table.add_row(*(Text(plain(words), style) for words, style in styled))
        for index, column in enumerate(table.columns):
            column.justify = "right" if index in right else "left"
        self._console.print(Padding.indent(table, 2))

    def rate(self, rate: Mapping[str, Any]) -> list[str | tuple[str, str]]:
        words = self.words
        return [
            words.number(rate["count"]),
            words.percent(rate["value"]),
            (words.interval(rate), "dim"),
        ]

    def closing(self, summary: Mapping[str, Any], report: Path | None) -> None:
        say = self.words.say
        if summary["errors"] or summary["gates"] or report:
            self.line()
        if summary["errors"]:
            self.line((say("errors", count=summary["errors"]), "bold red"))
        for gate in summary["gates"]:
            self.line((self.words.gate(gate, summary), "green" if gate["passed"] else "bold red"))
        if report:
            self.line(say("report_at", path=report))
