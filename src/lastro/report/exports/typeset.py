"""Tables for a paper: Markdown, and LaTeX with booktabs."""

import re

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

    def written(cell: Label | Figure) -> str:
        text = escaped(_in_words(cell, words, table.bars))
        return f"**{text}**" if isinstance(cell, Figure) and cell.strong else text

    rows = [
        [escaped(title) for title in table.header],
        ["--:" if table.figures(at) else ":--" for at in range(len(table.header))],
        *([written(cell) for cell in row] for row in table.cells()),
    ]
    lines = [f"**{escaped(table.title)}**", "", *(f"| {' | '.join(row)} |" for row in rows)]
    return "\n".join(lines + (["", escaped(table.note)] if table.note else [])) + "\n"


def as_latex(table: Table, words: Words) -> str:
    def escaped(text: str) -> str:
        return plain(text).translate(_LATEX_SIGNS)

    def written(cell: Label | Figure) -> str:
        text = escaped(_in_words(cell, words, table.bars))
        return rf"\textbf{{{text}}}" if isinstance(cell, Figure) and cell.strong else text

    columns = "".join("r" if table.figures(at) else "l" for at in range(len(table.header)))
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{escaped(f'{table.title}. {table.note}'.strip())}}}",
        rf"\label{{tab:{table.name}}}",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        " & ".join(map(escaped, table.header)) + r" \\",
        r"\midrule",
        *(" & ".join(map(written, row)) + r" \\" for row in table.cells()),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _in_words(cell: Label | Figure, words: Words, counted: bool) -> str:
    if isinstance(cell, Label):
        return cell.text
    text, interval = cell.text(words), cell.interval(words)
    text += f" ({interval})" if interval else ""
    return f"{cell.tally(words)}: {text}" if counted and cell.n else text
