"""A PDF as a person sees it: the words that show, in reading order, less the pages' furniture."""

import os
import shutil
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import zip_longest
from typing import Any

import pypdfium2

from lastro._errors import InputError
from lastro.documents.layout import Layout
from lastro.files.documents.pdf.assembly import PageText, assemble
from lastro.files.documents.pdf.furniture import PageContent, without_furniture
from lastro.files.documents.pdf.lines import pieces_of, rows_of
from lastro.files.documents.pdf.ocr import recognise
from lastro.files.documents.pdf.order import in_reading_order
from lastro.files.documents.pdf.page import PdfPage, picture_for_ocr, read_page
from lastro.files.documents.pdf.pixels import Picture
from lastro.files.documents.pdf.spelling import mended
from lastro.files.documents.pdf.tables import grids_of
from lastro.files.inputs import Input
from lastro.text.misreading import ocr_words

# PDFium is not thread-safe.
_LOCK = threading.Lock()
_MOST_PAGES_AT_ONCE = 8
# OCR finds a few words in any photograph.
_STRAY_WORDS = 20


def read_pdf(file: Input) -> Layout:
    """A PDF's text and tables. Raises InputError if it is damaged, or all an unread scan."""
    with _opened(file) as pdf:
        with _LOCK:
            pages = [read_page(pdf, index) for index in range(len(pdf))]
        scans = [index for index, page in enumerate(pages) if page.needs_ocr]
        if scans and shutil.which("tesseract"):
            with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_PAGES_AT_ONCE)) as pool:
                read = pool.map(partial(_with_ocr, pdf), scans, [pages[at] for at in scans])
                for index, page in zip(scans, read, strict=True):
                    pages[index] = page
    by_ocr = [word for page in pages if page.by_ocr for word in page.words]
    for word, following in zip_longest(by_ocr, by_ocr[1:]):
        word.text = mended(word.text, following.text if following else "")
    contents = without_furniture(pages)
    unread = tuple(number for number, page in enumerate(pages, 1) if page.needs_ocr)
    if unread and not any(map(_has_text, pages, contents)):
        raise InputError(
            "documents.illegible" if shutil.which("tesseract") else "documents.scanned"
        )
    layout, lines = assemble(list(map(_page_text, pages, contents)))
    return layout._replace(
        grids=grids_of(layout, lines),
        ocr_pages=tuple(number for number, page in enumerate(pages, 1) if page.by_ocr),
        unread_pages=unread,
        unsure_words=_unsure_words(pages),
    )


def read_every_line(file: Input) -> str:
    """Each page from top to bottom, with its furniture, for a reader that knows the layout."""
    with _opened(file) as pdf, _LOCK:
        pages = [read_page(pdf, index) for index in range(len(pdf))]
    rows = (row for page in pages for row in rows_of(pieces_of(page.words)))
    return "\n".join(" ".join(piece.text for piece in row) for row in rows)


@contextmanager
def _opened(file: Input) -> Iterator[Any]:
    try:
        with _LOCK, file.open_bytes() as data:
            pdf = pypdfium2.PdfDocument(data.read())
            pdf.init_forms()
        try:
            yield pdf
        finally:
            with _LOCK:
                pdf.close()
    except pypdfium2.PdfiumError:
        raise InputError("documents.bad_pdf") from None


def _with_ocr(pdf: Any, index: int, page: PdfPage) -> PdfPage:
    """The page with what OCR reads beside its own words, which stay as they are."""

    def picture(quarters: int) -> Picture:
        with _LOCK:
            return picture_for_ocr(pdf, index, page.is_garbled, quarters)

    recognised = recognise(picture)
    if recognised is None:
        return page
    if not recognised.is_legible:
        return page._replace(needs_ocr=len(recognised.words) > _STRAY_WORDS)
    words = [word for word in recognised.words if word.painted]
    if recognised.quarters:  # Its own words now run across the page, as stamps do.
        return PdfPage(recognised.width, recognised.height, words, [], by_ocr=True)
    return page._replace(words=words + page.words, needs_ocr=False, by_ocr=True)


def _unsure_words(pages: list[PdfPage]) -> frozenset[str]:
    words = [word for page in pages if page.by_ocr for word in page.words]
    sure, unsure = (
        " ".join(w.text for w in words if w.sure is is_sure) for is_sure in (True, False)
    )
    return frozenset(ocr_words(unsure)).difference(ocr_words(sure))


def _has_text(page: PdfPage, content: PageContent) -> bool:
    """Whether it has more than the stamps that a scan is given."""
    return bool(content.body) and not (page.needs_ocr and page.has_only_stamps)


def _page_text(page: PdfPage, content: PageContent) -> PageText:
    lines = [*in_reading_order(content.head), *in_reading_order(content.body)]
    asides = ["\n".join(line.text for line in in_reading_order(aside)) for aside in content.asides]
    return PageText(lines, asides, page.by_ocr)
