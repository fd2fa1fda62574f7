"""Scanned pages are read by Tesseract, or else named as unread."""

import shutil

import pytest

from lastro._errors import InputError
from lastro.files.documents.pdf import ocr
from lastro.files.documents.pdf.spelling import mended
from tests.pdf_pages import image, lines, read, scan_of, text, write

TYPED = "The tenant must pay the rent whenever the landlord has asked for it in good time."
SCANNED = "O prazo para o pedido de restituição é de cinco anos, contados do pagamento indevido."
STAMP = [text(570, 100, "Assinado digitalmente por Ana Exemplo", 7, matrix="0 1 -1 0")]
needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")


@pytest.fixture
def scan(tmp_path):
    return scan_of(tmp_path / "sheet.pdf", lines(SCANNED, width=50, y=700))


@pytest.fixture
def partly_scanned(tmp_path, scan):
    """A typed page, a scan with a stamp, a blank page and a blank scan."""
    pages = [lines(TYPED), [image(), *STAMP, text(520, 810, "fls. 2")], [], [image(1)]]
    return write(tmp_path / "a.pdf", pages, images=[scan, (8, 8, b"\xf0" * 64)])


@needs_tesseract
def test_a_scan_is_read_and_said_to_be(partly_scanned):
    layout = read(partly_scanned)
    assert layout.text.split() == f"{TYPED} {SCANNED}".split()
    assert (layout.ocr_pages, layout.unread_pages) == ((2,), ())
    assert not layout.is_by_ocr(0, 10) and layout.is_by_ocr(0, len(TYPED) + 10)


@needs_tesseract
@pytest.mark.parametrize("turn", ["-1 0 0 -1 595 842", "0 1 -1 0 842 0", "1 .03 -.03 1 10 0"])
def test_a_sheet_may_lie_askew_or_upside_down(tmp_path, turn):
    sheet = scan_of(tmp_path / "sheet.pdf", lines(SCANNED, width=50, y=600), turn)
    assert (
        read(write(tmp_path / "a.pdf", [[image()]], images=[sheet])).text.split() == SCANNED.split()
    )


def test_without_tesseract_a_scan_is_unread(partly_scanned, monkeypatch):
    monkeypatch.setenv("PATH", "")
    layout = read(partly_scanned)
    assert layout.text.split() == TYPED.split()
    assert (layout.ocr_pages, layout.unread_pages) == ((), (2,))


@needs_tesseract
def test_a_page_that_tesseract_fails_on_is_unread(partly_scanned, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TESSDATA_PREFIX", str(tmp_path))
        assert read(partly_scanned).unread_pages == (2,)
    monkeypatch.setattr(ocr, "SECONDS_A_PAGE", 0)
    assert read(partly_scanned).unread_pages == (2,)


def test_a_whole_scan_without_tesseract_says_how_to_get_it(tmp_path, scan, monkeypatch):
    monkeypatch.setenv("PATH", "")
    stamps = [*STAMP, text(72, 300, "Documento assinado digitalmente por Ana Exemplo")]
    with pytest.raises(InputError, match="apt install tesseract-ocr-por"):
        read(write(tmp_path / "a.pdf", [[image(), *stamps]], images=[scan]))


def test_a_picture_of_print_among_typed_text_is_unread_and_a_logo_is_not(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    pasted = scan_of(tmp_path / "sheet.pdf", lines(f"{SCANNED} " * 7, y=400))
    logo = scan_of(tmp_path / "sheet.pdf", [text(72, 770, "EXEMPLO & MODELO ADVOGADOS", 16)])
    pages = [[image(at), *lines(f"{TYPED} " * 9, y=700 - 7 * at)] for at in (0, 1)]
    assert read(write(tmp_path / "a.pdf", pages, images=[pasted, logo])).unread_pages == (1,)


@pytest.mark.parametrize("mode", ["3 Tr", "0 Tr"])
def test_an_ocr_layer_is_its_pages_text(tmp_path, scan, monkeypatch, mode):
    monkeypatch.setenv("PATH", "")
    page = [*lines(SCANNED, width=50, y=700, before=mode), image()]
    layout = read(write(tmp_path / "a.pdf", [page], images=[scan]))
    assert layout.text.split() == SCANNED.split()
    assert (layout.ocr_pages, layout.unread_pages) == ((1,), ())


@pytest.mark.parametrize(
    ("word", "right"),
    [
        ("(Aglnt", "(AgInt"),
        ("AglInt", "AgInt"),
        ("EDel", "EDcl"),
        ("1830065/5P,", "1830065/SP,"),
        ("1634949/R],", "1634949/RJ,"),
        ("Agente", "Agente"),
        ("8.137/55", "8.137/55"),
    ],
)
def test_a_citations_abbreviations_are_mended(word, right):
    assert mended(word) == right


def test_an_eight_before_an_ordinal_is_the_sign_of_a_paragraph():
    assert (mended("8", "1º,"), mended("8", "dias")) == ("§", "8")
