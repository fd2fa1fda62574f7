"""The LaTeX export, compiled. All examples are fictional."""

import re
import shutil
import subprocess
from pathlib import Path

import pypdfium2
import pytest

GROUPS = [
    r"5% & R$ 1_000 #2 {a} ~b^ \input{x}",
    "[Ação] São João, 1ª Turma, § 2º «sim» --by !`",
    "Sa\u0303o Łódź Đặng",
    "東京 हिन्दी Москва 😀",
    "a_very_long_file_name_with_no_space_in_it_at_all_2031.pdf",
]
DOCUMENT = r"""\documentclass{article}
\usepackage{booktabs}
\begin{document}
\listoftables
%s
\end{document}
"""


def compiled(engine, files):
    """The text of a paper that has these tables, none of which may stick out of its page."""
    if not shutil.which(engine):
        pytest.skip(f"needs {engine} on the PATH")
    inputs = "\n".join(rf"\input{{{file.as_posix()}}}\clearpage" for file in files)
    Path("paper.tex").write_text(DOCUMENT % inputs, encoding="utf-8")
    for _ in range(2):  # The second reads the list of tables.
        line = [engine, "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "paper"]
        done = subprocess.run(line, capture_output=True, encoding="utf-8", errors="replace")
        assert done.returncode == 0, done.stdout[-1500:]
    log = Path("paper.log").read_text("utf-8", errors="replace")
    assert re.findall(r"Overfull.*|Float too large.*|Missing character.*", log) == []
    pages = pypdfium2.PdfDocument("paper.pdf")
    return "\n".join(page.get_textpage().get_text_range() for page in pages)


@pytest.mark.parametrize(
    ("engine", "lang"), [("pdflatex", "en"), ("pdflatex", "pt"), ("xelatex", "pt")]
)
def test_every_table_compiles_and_fits_whatever_its_texts(command, write_rows, engine, lang):
    for name, fee in (("a", 7), ("b", 8)):
        rows = (
            {"claim": f"The fee is ${fee}.", "context": "The fee is $7.", "n_%東": n, "g": group}
            for n, group in enumerate(GROUPS * 9)
        )
        command(
            "check", write_rows(*rows), "--by", "g", "--by", "n_%東", "--lang", lang, "-o", name
        )
    command("compare", "a", "b", "--lang", lang, "-o", "diff")
    for name in ("b", "diff"):
        command("report", name, "--export", "tex")
    text = compiled(engine, sorted(Path().glob("*/export/*.tex")))
    for kept in ("5% & R$ 1", "#2", "--by", "[U+6771]", "100,0%" if lang == "pt" else "100.0%"):
        assert kept in text
    assert re.search(r"^44 1\b", text, re.MULTILINE)
