import csv
import io
import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from lastro.report.charts import RatesChart, StackedChart
from lastro.report.drawing import svg
from lastro.report.exports.latex import as_latex
from lastro.report.exports.sheets import as_csv
from lastro.report.exports.typeset import as_markdown
from lastro.report.exports.workbook import tables_as_xlsx
from lastro.report.tables import Label, Table, estimate, share
from lastro.report.words import Words

EN, PT = Words("en"), Words("pt")
RATE = share({"value": 0.25, "count": 1, "n": 4, "low": 0.05, "high": 0.7})
NO_RATE = share({"value": None, "count": 0, "n": 0, "low": None, "high": None})
FALL = estimate({"value": -0.125, "low": -0.25, "high": 0.5}, "points")
PROCESS = "50001230020314047000"
TEXTS = ["=1+1", "+1", "-1", "@A1", " =1", "{=1}", PROCESS, "007", "http://a.test", "<r>&</r>"]
SVG = "{http://www.w3.org/2000/svg}"


def table(*names):
    return Table("t", "Title", ["", "rate", "change"], [[name, RATE, FALL] for name in names])


def test_a_csv_has_a_column_for_each_number_in_the_readers_notation():
    assert as_csv(table("a"), EN).splitlines() == [
        "\ufeffTitle,rate,rate: 95% low,rate: 95% high,rate: count,rate: n,"
        "change,change: 95% low,change: 95% high",
        "a,0.25,0.05,0.7,1,4,-12.5,-25,50",
    ]
    assert as_csv(table("a;b"), PT).splitlines()[1] == '"a;b";0,25;0,05;0,7;1;4;-12,5;-25;50'


def test_no_text_of_a_csv_becomes_a_formula_or_is_rounded():
    _, *rows = csv.reader(io.StringIO(as_csv(table(*TEXTS), EN)))
    guarded = [row[0][1:] for row in rows if row[0].startswith("'")]
    assert guarded == ["=1+1", "+1", "-1", "@A1", " =1", PROCESS]


# XlsxWriter would take a text in <r> tags for rich text, so that one gains a space.
IN_A_WORKBOOK = [f"{text} " if text.startswith("<r>") else text for text in TEXTS]


def test_a_workbook_keeps_texts_as_texts_and_numbers_as_numbers():
    content = tables_as_xlsx([table(*TEXTS), table("same name")], EN)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    _, *rows = workbook.get_sheet_by_index(0).to_python()
    assert [row[0] for row in rows] == IN_A_WORKBOOK
    assert rows[0][1:] == [0.25, 0.05, 0.7, 1, 4, -12.5, -25, 50]
    assert len(workbook.sheet_names) == 2
    sheet = zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert not re.search(rb"<f[ >]|hyperlink", sheet)


def test_libreoffice_reads_every_text_and_format_of_a_workbook(tmp_path):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice on the PATH")
    texts = ["a\x01b", "_x0041_", "two\nlines", "ação 東京 😀"]
    (tmp_path / "t.xlsx").write_bytes(tables_as_xlsx([table(*TEXTS, *texts)], EN))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76", "t.xlsx"]
    subprocess.run(["soffice", profile, *convert], cwd=tmp_path, check=True, capture_output=True)
    _, *rows = csv.reader(io.StringIO((tmp_path / "t.csv").read_text("utf-8")))
    assert [row[0] for row in rows] == IN_A_WORKBOOK + texts
    assert rows[0][1:] == ["25.0%", "5.0%", "70.0%", "1", "4", "-12.5", "-25.0", "+50.0"]


def test_rows_past_a_sheets_limit_go_on_in_another(monkeypatch):
    monkeypatch.setattr("lastro.report.exports.workbook._MOST_ROWS", 2)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(tables_as_xlsx([table(*"abcde")], EN)))
    sheets = [workbook.get_sheet_by_name(name).to_python() for name in workbook.sheet_names]
    assert ["".join(row[0] for row in rows[1:]) for rows in sheets] == ["ab", "cd", "e"]


def test_markdown_and_latex_are_escaped():
    hostile = table("[a](b) | <i> 5% & $x_1$\n\\input{~}")
    assert as_markdown(hostile, EN).splitlines()[-1] == (
        r"| \[a\](b) \| \<i\> 5% \& \$x\_1\$ \\input{\~} | 25.0% (5.0%–70.0%)"
        " | −12.5 (−25.0 … +50.0) |"
    )
    assert (
        r"{[}a](b) \textbar{} \textless{}i\textgreater{} 5\% \& \$x\_1\$"
        r" \textbackslash{}input\{\textasciitilde{}\}"
    ) in as_latex(hostile, EN)


@settings(max_examples=50)
@given(st.text())
def test_no_text_changes_the_shape_of_a_table_or_breaks_a_chart(text):
    for write, separator, count in ((as_markdown, "|", 4), (as_latex, "&", 2)):
        (row,) = (line for line in write(table(text), EN).splitlines() if "70.0" in line)
        assert re.sub(r"\\.", "", row).count(separator) == count
    ElementTree.fromstring(svg(RatesChart("c", text, {text: {text: RATE, "none": NO_RATE}}), EN))


def test_a_stacked_chart_sets_its_panels_side_by_side_and_to_scale():
    outcomes = [Label("right", tone="good"), Label("wrong", tone="bad")]
    panels = {"small": {"clean": [3, 1], "hindi": [0, 0]}, "large": {"clean": [2, 2]}}
    drawn = ElementTree.fromstring(svg(StackedChart("c", "Outcomes", outcomes, panels), EN))
    widths = {
        group.findtext(f"{SVG}title"): float(group.find(f"{SVG}rect").get("width"))
        for group in drawn.iter(f"{SVG}g")
        if group.findtext(f"{SVG}title")
    }
    assert widths["right: 3 (75.0%)"] == pytest.approx(3 * widths["wrong: 1 (25.0%)"])
    assert widths["right: 2 (50.0%)"] == pytest.approx(2 * widths["wrong: 1 (25.0%)"])
    texts = {text.text: text for text in drawn.iter(f"{SVG}text")}
    assert texts["small"].get("y") == texts["large"].get("y")
    assert {"Outcomes", "right", "wrong", "clean", "hindi"} <= set(texts)
