"""Tables for a paper: Markdown, and LaTeX with booktabs."""

import re
from collections.abc import Callable

from lastro.files.outputs import MARK
from lastro.report.tables import Figure, Label, Table
from lastro.report.words import Words, plain

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~$#]")
_LATEX_SIGNS = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {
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
        "–": "--",
        "−": "$-$",
        "…": r"\ldots{}",
        "→": r"$\rightarrow$",
        "α": r"$\alpha$",
        "κ": r"$\kappa$",
    }
)


def as_markdown(table: Table, words: Words) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", plain(text))

    sides, (header, *rows) = _set(table, words, escaped, "**{}**")
    rule = ["--:" if side == "r" else ":--" for side in sides]
    lines = [f"<!-- {MARK} -->", "", f"**{escaped(table.title)}**", ""]
    lines += (f"| {' | '.join(row)} |" for row in (header, rule, *rows))
    return "\n".join(lines + (["", escaped(table.note)] if table.note else [])) + "\n"


def as_latex(table: Table, words: Words) -> str:
    def escaped(text: str) -> str:
        return plain(text).translate(_LATEX_SIGNS)

    sides, rows = _set(table, words, escaped, r"\textbf{{{}}}")
    header, *body = (" & ".join(row) + r" \\" for row in rows)
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{escaped(f'{table.title}. {table.note}'.strip())}}}",
        rf"\label{{tab:{table.name}}}",
        rf"\begin{{tabular}}{{{sides}}}",
        r"\toprule",
        header,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _set(
    table: Table, words: Words, escaped: Callable[[str], str], bold: str
) -> tuple[str, list[list[str]]]:
    """Each column's alignment, l or r; and the header and the rows, escaped."""

    def written(cell: Label | Figure) -> str:
        if isinstance(cell, Label):
            return escaped(cell.text)
        interval = cell.interval(words)
        text = escaped(cell.text(words) + (f" ({interval})" if interval else ""))
        return bold.format(text) if cell.strong else text

    sides = "".join("r" if table.figures(at) else "l" for at in range(len(table.header)))
    header, cells = [escaped(title) for title in table.header], table.cells()
    rows = [[written(cell) for cell in row] for row in cells]
    if table.bars:
        sides += "r"
        header.insert(-1, escaped(words.say("page.count")))
        for row, (*_, rate) in zip(rows, cells, strict=True):
            row.insert(-1, escaped(rate.tally(words)) if isinstance(rate, Figure) else "")
    return sides, [header, *rows]
