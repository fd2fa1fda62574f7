import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

EARLIER_RUNS = Path(__file__).parent / "earlier_runs"
ROW = {"id": "50001230020314047000", "claim": "=The fee is $8.", "context": "The fee is $7."}


def text(path):
    return Path(path).read_text("utf-8")


@pytest.fixture
def run(command, write_rows):
    command("check", write_rows({**ROW, "model": "a", "tokens": 12}), "-o", "run")


def test_each_command_is_redrawn_as_it_was_first_drawn(command, write_rows):
    command("demo", "--lang", "pt", "-o", ".")
    command("facts", write_rows({"text": "Sales rose 3% in May."}), "-o", "facts")
    command("compare", "pt", "pt", "-o", "diff")
    for name in ("pt", "pt-grade", "brief", "facts", "diff"):
        first = text(f"{name}/report.html")
        Path(name, "report.html").unlink()
        command("report", name)
        assert text(f"{name}/report.html") == first, name


@pytest.mark.parametrize(
    ("name", "headline"),
    [
        ("brief", "3 de 7 citações têm falha"),
        ("facts", "17 facts read"),
        ("compare", "1 of 2 results changed: 1 got worse"),
    ],
)
def test_runs_of_the_first_release_open(command, name, headline):
    shutil.copytree(EARLIER_RUNS / name, name)
    command("report", name, "--export", "all")
    assert headline in text(f"{name}/report.html")
    assert text(f"{name}/summary.json") == text(EARLIER_RUNS / name / "summary.json")


def test_another_language_says_what_stays_untranslated(command, run):
    command("report", "run", "--lang", "pt")
    page = text("run/report.html")
    assert "O que deu errado" in page and "mantêm a redação original" in page


def test_results_become_a_spreadsheet(command, run):
    command("report", "run", "--export", "XLSX,latex")
    names = {path.name for path in Path("run/export").iterdir()}
    assert names == {"results.xlsx", "tables.xlsx", "verdicts.tex", "faults.tex", "numbers.tex"}
    sheet = CalamineWorkbook.from_path("run/export/results.xlsx").get_sheet_by_index(0)
    row = dict(zip(*sheet.to_python(), strict=True))
    assert (row["id"], row["claim"], row["meta.tokens"]) == (ROW["id"], ROW["claim"], 12)
    assert (row["findings"], row["findings_en"]) == ("wrong_value", "Wrong value")
    assert row["messages"] == "The claim says $8; the source says $7."


def test_an_export_replaces_no_other_file_unasked(command, run):
    Path("paper").mkdir()
    Path("paper/results.csv").write_text("mine")
    assert "--overwrite" in command("report", "run", "--export", "paper", status=2)
    assert [path.read_text() for path in Path("paper").iterdir()] == ["mine"]
    command("report", "run", "--export", "paper", "--overwrite")
    command("report", "run", "--export", "paper")
    assert {path.suffix for path in Path("paper").iterdir()} == {
        ".csv", ".xlsx", ".md", ".tex", ".svg",
    }  # fmt: skip


@pytest.mark.parametrize("asked", ["pdf", "csv,exel"])
def test_an_unknown_format_is_not_taken_for_a_folder(command, run, asked):
    assert "is not a format" in command("report", "run", "--export", asked, status=2)


def test_a_damaged_run_is_named_and_keeps_its_page(command, run):
    page, summary = text("run/report.html"), json.loads(text("run/summary.json"))
    for change, told in (({"verdicts": 3}, "summary.json"), ({"command": "fly"}, "`fly`")):
        Path("run/summary.json").write_text(json.dumps(summary | change))
        assert told in command("report", "run", status=2)
    Path("run/summary.json").write_text(json.dumps(summary))
    Path("run/results.jsonl").write_text(text("run/results.jsonl") + '{"id": 2, "ke')
    assert "results.jsonl, line 2" in command("report", "run", status=2)
    assert text("run/report.html") == page


def test_a_check_that_writes_no_page_loads_no_templates(write_rows, tmp_path):
    arguments = [sys.executable, "-X", "importtime", "-m", "lastro", "check", write_rows(ROW)]
    loaded = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True).stderr
    assert "lastro.report.claims" in loaded
    assert "jinja2" not in loaded and "xlsxwriter" not in loaded
