"""A table's cells as texts, as a paper sets them; and such a table in Markdown."""

import re
from typing import NamedTuple

from lastro.files.outputs import MARK
from lastro.report.tables import Figure, Label, Table
from lastro.report.words import Words, plain

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~$#]")


class TypesetCell(NamedTuple):
    """A cell's text, not yet escaped."""

    text: str
    interval: str = ""
    strong: bool = False

    @property
    def inline(self) -> str:
        """The text, followed by its interval if it has one."""
        return f"{self.text} ({self.interval})" if self.interval else self.text


def typeset(table: Table, words: Words) -> tuple[str, list[TypesetCell], list[list[TypesetCell]]]:
    """Each column's alignment, l or r; the header; and the rows. A bar gives way to its count."""

    def entry(cell: Label | Figure) -> TypesetCell:
        if isinstance(cell, Label):
            return TypesetCell(cell.text)
        return TypesetCell(cell.text(words), cell.interval(words), cell.strong)

    sides = "".join("r" if table.figures(at) else "l" for at in range(len(table.header)))
    header, cells = [TypesetCell(title) for title in table.header], table.cells()
    rows = [[entry(cell) for cell in row] for row in cells]
    if table.bars:
        sides += "r"
        header.insert(-1, TypesetCell(words.say("page.count")))
        for row, (*_, rate) in zip(rows, cells, strict=True):
            row.insert(-1, TypesetCell(rate.tally(words) if isinstance(rate, Figure) else ""))
    return sides, header, rows


def as_markdown(table: Table, words: Words) -> str:
    """A pipe table, under its title and over its note."""

    def escaped(text: str) -> str:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", plain(text))

    sides, header, rows = typeset(table, words)
    head, *body = (
        [f"**{escaped(own.inline)}**" if own.strong else escaped(own.inline) for own in row]
        for row in (header, *rows)
    )
    rule = ["--:" if side == "r" else ":--" for side in sides]
    lines = [f"<!-- {MARK} -->", "", f"**{escaped(table.title)}**", ""]
    lines += (f"| {' | '.join(row)} |" for row in (head, rule, *body))
    return "\n".join(lines + (["", escaped(table.note)] if table.note else [])) + "\n"
