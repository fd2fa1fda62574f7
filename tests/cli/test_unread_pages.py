"""No run gives an all-clear over pages that it did not read. All texts here are fictional."""

import json
import shutil

import pytest

import lastro
from tests.pdf_pages import image, lines, scan_of, write

TYPED = "A Súmula 991 do STJ foi cancelada. A receita da balsa foi de R$ 5 milhões."
SCANNED = "O lucro da travessia noturna foi de R$ 2 milhões no ano."
GATE = "--gate", "verdicts.unsupported<=1"


@pytest.fixture
def pdf(tmp_path):
    scan = scan_of(tmp_path / "sheet.pdf", lines(SCANNED, width=50, y=420))
    (tmp_path / "files").mkdir()
    return write(tmp_path / "files/a.pdf", [lines(TYPED), [image()], [image()]], images=[scan])


@pytest.fixture
def no_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")


@pytest.mark.usefixtures("no_tesseract")
def test_a_briefs_unread_pages_come_first_and_fail_every_gate(pdf, fictional_index, command):
    shown = command("check", pdf, "--index", fictional_index, "-o", "run", *GATE, status=1)
    assert shown.index("Pages 2–3 of the document") < shown.index("a.pdf: ")
    page = (pdf.parent.parent / "run/report.html").read_text()
    assert "<h1>The check is incomplete: 2 pages were not read" in page
    assert "No fault" not in page + shown
    checked = lastro.Checker(index=fictional_index).check_document(pdf).claims
    assert [own.pages[0].unread for own in checked if own.verdict == "unverified"] == [(2, 3)]


@pytest.mark.usefixtures("no_tesseract")
def test_what_may_be_on_an_unread_page_is_not_accused(pdf, command, write_rows, tmp_path):
    rows = write_rows({"claim": "Houve lucro.", "citation": SCANNED, "source": "a.pdf"})
    command("check", rows, "--sources", "files", "-o", "run", *GATE, status=1)
    result = json.loads((tmp_path / "run/results.jsonl").read_text())
    assert result["verdict"] == "unverified" and "2–3" in result["findings"][0]["message"]
    assert json.loads((tmp_path / "run/summary.json").read_text())["coverage"]["pages_unread"] == 2


@pytest.mark.usefixtures("no_tesseract")
def test_a_decision_with_unread_pages_is_not_indexed(pdf, command):
    assert "were not read: 2–3" in " ".join(command("index", pdf, "-o", "i.db", status=2).split())


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_pages_read_by_ocr_are_said_to_be(pdf, command, write_rows):
    rows = write_rows({"claim": SCANNED, "source": "a.pdf"})
    shown = command("check", rows, "--sources", "files", "--gate", "answers.passed>=1")
    assert "Pages 2–3 of a.pdf were read by OCR" in shown


def test_a_copy_of_the_answer_is_no_source(command, tmp_path):
    for name in ("answer.txt", "answer (1).md"):
        (tmp_path / name).write_text(f"{SCANNED}\n")
    (tmp_path / "filing.txt").write_text("O lucro da travessia noturna foi de R$ 7 milhões no ano.")
    command("check", "answer.txt", "--sources", ".", "--gate", "verdicts.unsupported>=1")
