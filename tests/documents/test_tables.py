"""One fictional statement gives the same verdicts in every format. All figures are invented."""

import csv
import random
import re

import docx
import pytest
import xlsxwriter

import lastro
from tests.fictional import write_pdf

CAPTIONS = {"en": "(In millions, except per share data)", "pt": "(R$ mil, exceto por ação)"}
GRIDS = {
    "en": [
        ["", "2031", "2030"],
        ["Revenue", "$4,820", "$4,115"],
        ["Interest expense", "236", "198"],
        ["Restructuring charges", "—", "57"],
        ["Operating income", "731", "(84)"],
        ["Diluted earnings per share", "$2.45", "$1.37"],
    ],
    "pt": [
        ["", "2031", "2030"],
        ["Receita líquida", "4.820", "4.115"],
        ["Despesas financeiras", "236", "198"],
        ["Dividendos pagos", "—", "57"],
        ["Resultado operacional", "731", "(84)"],
        ["Lucro por ação", "2,45", "1,37"],
    ],
}
# A true claim, and its cell's row, column and scale.
TRUE = {
    "en": [
        ("Revenue was $4,820 million in 2031.", 1, "2031", 10**6),
        ("Revenue was $4.1 billion in 2030.", 1, "2030", 10**6),
        ("Interest expense was $198 million in 2030.", 2, "2030", 10**6),
        ("Restructuring charges were $57 million in 2030.", 3, "2030", 10**6),
        ("Restructuring charges were $0 in 2031.", 3, "2031", 10**6),
        ("Operating income was -$84 million in 2030.", 4, "2030", 10**6),
        ("Diluted earnings per share were $2.45 in 2031.", 5, "2031", 1),
    ],
    "pt": [
        ("A receita líquida foi de R$ 4.820 mil em 2031.", 1, "2031", 10**3),
        ("A receita líquida foi de R$ 4,1 milhões em 2030.", 1, "2030", 10**3),
        ("Os dividendos pagos foram de R$ 57 mil em 2030.", 3, "2030", 10**3),
        ("O resultado operacional foi negativo em R$ 84 mil em 2030.", 4, "2030", 10**3),
        ("O lucro por ação foi de R$ 2,45 em 2031.", 5, "2031", 1),
    ],
}
# A false claim, its fault, and what the message quotes from the table.
FALSE = {
    "en": [
        ("Revenue was $236 million in 2031.", "wrong_subject", "4,820"),
        ("Revenue was $4,115 million in 2031.", "wrong_period", "4,820"),
        ("Revenue was $4,820 in 2031.", "wrong_unit", "million"),
        ("Revenue was $4,820 billion in 2031.", "wrong_unit", "million"),
        ("Revenue was $4,910 million in 2031.", "wrong_value", "4,820"),
        ("Restructuring charges were $57 million in 2031.", "wrong_period", "2030"),
        ("Operating income was $84 million in 2030.", "wrong_direction", "84"),
        ("Diluted earnings per share were $2.45 million in 2031.", "wrong_unit", "2.45"),
    ],
    "pt": [
        ("A receita líquida foi de R$ 236 mil em 2031.", "wrong_subject", "4.820"),
        ("A receita líquida foi de R$ 4.115 mil em 2031.", "wrong_period", "4.820"),
        ("A receita líquida foi de R$ 4.820 milhões em 2031.", "wrong_unit", "4.820"),
        ("A receita líquida foi de R$ 4.820 em 2031.", "wrong_unit", "4.820"),
        ("A receita líquida foi de R$ 4.820 bilhões em 2031.", "wrong_unit", "4.820"),
        ("O lucro por ação foi de R$ 1,37 em 2031.", "wrong_period", "2,45"),
    ],
}


def markdown(caption, grid):
    lines = [f"| {' | '.join(row)} |" for row in (grid[0], ["---"] * len(grid[0]), *grid[1:])]
    return "\n".join([caption, "", *lines])


def html(caption, grid):
    """As filings are typeset: spans in the header, and "$" and ")" in cells of their own."""
    head = "".join(f"<th colspan=3>{year}</th>" for year in grid[0][1:])
    rows = ["<td rowspan=2></td><th colspan=6>Quillon</th>", head]
    for label, *cells in grid[1:]:
        parts = (part for cell in cells for part in re.fullmatch(r"(\$?)(.+?)(\)?)", cell).groups())
        rows.append(f"<td>{label}</td>" + "".join(f"<td align=right>{p}</td>" for p in parts))
    return f"<p>{caption}</p><table width=100%><tr>{'</tr><tr>'.join(rows)}</tr></table>"


def write(path, caption, grid, request):
    if path.suffix == ".pdf":
        write_pdf(request.getfixturevalue("browser"), path, html(caption, grid))
    elif path.suffix == ".docx":
        document = docx.Document()
        document.add_paragraph(caption)
        table = document.add_table(0, 3)
        for row in grid:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
        document.save(path)
    elif path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path, {"strings_to_numbers": True}) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([[caption], *grid]):
                sheet.write_row(
                    number, 0, [c.replace(".", "") if "R$" in caption else c for c in row]
                )
    elif path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=";" if "R$" in caption else ",").writerows(
                [[caption], *grid]
            )
    elif path.suffix == ".txt":
        between = " " if path.stem == "rows" else "\n"
        path.write_text("\n".join([caption, *(between.join(r).strip() for r in grid)]), "utf-8")
    else:
        path.write_text((html if path.suffix == ".html" else markdown)(caption, grid), "utf-8")


@pytest.mark.parametrize("language", ["en", "pt"])
@pytest.mark.parametrize(
    "name", ["a.md", "a.html", "a.docx", "a.xlsx", "a.csv", "a.pdf", "rows.txt", "cells.txt"]
)
def test_every_format_gives_the_same_verdicts(tmp_path, request, name, language):
    grid = GRIDS[language]
    write(tmp_path / name, CAPTIONS[language], grid, request)

    def checked(cases):
        rows = [{"claim": case[0], "source": name} for case in cases]
        return zip(lastro.check_many(rows, sources=tmp_path), cases, strict=True)

    for result, (_, row, column, scale) in checked(TRUE[language]):
        assert result.verdict == "matched", result
        cells = [(c.row, c.column.removeprefix("Quillon "), c.scale or 1) for c in result.evidence]
        assert cells == [(grid[row][0], column, scale)], result
    for result, (_, kind, quoted) in checked(FALSE[language]):
        assert [fault.kind for fault in result.faults] == [kind], result
        assert quoted.replace(".", "") in result.faults[0].message.replace(".", "")


QUARTERS = (
    "# Quillon Mills: second quarter of fiscal 2032, ended September 30, 2031\n\n"
    + markdown(
        "(In millions)",
        [
            ["", "Three months ended September 30, 2031", "Three months ended September 30, 2030"],
            ["Revenue", "$1,260", "$1,045"],
            ["Net income", "143", "118"],
        ],
    )
)


@pytest.mark.parametrize(
    ("claim", "faults"),
    [
        ("Revenue was $1,260 million in the second quarter of fiscal 2032.", []),
        ("Revenue was $1,260 million in Q2 FY2032.", []),
        ("Revenue was $1,260 million in the quarter ended September 30, 2031.", []),
        ("Revenue was $1,260 million, up from $1,045 million a year earlier.", []),
        ("Net income was $118 million a year earlier.", []),
        ("Revenue was $1,045 million in the second quarter of fiscal 2032.", ["wrong_period"]),
        ("Revenue was $1,260 million in Q2 FY2031.", ["wrong_period"]),
        ("Revenue was $1,260 million in the first quarter of fiscal 2032.", ["wrong_period"]),
        ("Revenue was $1,260 million in the quarter ended September 30, 2030.", ["wrong_period"]),
        ("Net income was $143 million a year earlier.", ["wrong_period"]),
    ],
)
def test_periods_resolve_against_the_documents_own(claim, faults):
    result = lastro.check(claim, context=QUARTERS)
    assert [fault.kind for fault in result.faults] == faults, result
    assert result.verdict == ("unsupported" if faults else "matched")


@pytest.mark.parametrize("seed", range(8))
def test_in_a_random_table_a_figure_passes_for_its_own_cell_alone(seed):
    chance = random.Random(seed)
    names = ["Revenue", "Net income", "Inventories", "Goodwill", "Total assets", "Total debt"]
    labels, years = chance.sample(names, 3), chance.sample(["2029", "2030", "2031"], 3)
    figures = iter(chance.sample(range(2101, 99_999, 10), 9))
    cells = {(label, year): f"{next(figures):,}" for label in labels for year in years}
    grid = [["", *years], *([label, *(cells[label, y] for y in years)] for label in labels)]
    scale = chance.choice(["thousand", "million"])
    table = markdown(f"(Dollars in {scale}s)", grid)
    faults = {(True, True): [], (True, False): ["wrong_period"], (False, True): ["wrong_subject"]}
    for label, year in cells:
        for (row, column), figure in cells.items():
            result = lastro.check(f"{label} came to ${figure} {scale} in {year}.", context=table)
            place, kinds = (row == label, column == year), [fault.kind for fault in result.faults]
            assert result.verdict == ("matched" if all(place) else "unsupported"), (table, result)
            assert kinds == faults.get(place, kinds), (table, result)


@pytest.mark.parametrize("dash", "-–—")
def test_a_dash_before_a_figure_is_a_cell_of_its_own(dash):
    table = (
        f"(In millions)\n2031 2030\nRevenue 4,820 4,115\nLegal costs {dash} 57\nInterest 236 198"
    )
    verdicts = [
        lastro.check(f"Legal costs were $57 million in {year}.", context=table).verdict
        for year in (2030, 2031)
    ]
    assert verdicts == ["matched", "unsupported"]


@pytest.mark.parametrize("note", ["(R$ mil)", "(Em milhares de reais)", "Valores em R$ mil"])
def test_a_note_in_portuguese_gives_thousands(note):
    table = f"{note}\n\n| | 2031 | 2030 |\n|---|---|---|\n| Receita | 4.820 | 4.115 |"
    verdicts = [
        lastro.check(f"A receita foi de R$ 4.820 {scale} em 2031.", context=table).verdict
        for scale in ("mil", "milhões")
    ]
    assert verdicts == ["matched", "unsupported"]


def test_a_fiscal_label_reaches_the_column_of_a_year_before():
    assert (
        lastro.check("Revenue was $1,045 million in Q2 FY2031.", context=QUARTERS).verdict
        == "matched"
    )


def test_a_table_is_read_after_an_empty_first_line():
    table = "\n| In millions | 2031 |\n|---|---|\n| Revenue | 734.6 |\n"
    assert lastro.check("Revenue was $734.6 million.", context=table).verdict == "matched"
