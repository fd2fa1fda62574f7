"""What was filled in on a page: its fields, and text typed over it."""

from typing import Any

import pypdfium2.raw as pdfium

from lastro.files.documents.pdf.words import PageFrame, PdfWord

_BOXES = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_WITH_TEXT = (
    pdfium.FPDF_FORMFIELD_TEXTFIELD,
    pdfium.FPDF_FORMFIELD_COMBOBOX,
    pdfium.FPDF_FORMFIELD_LISTBOX,
    pdfium.FPDF_FORMFIELD_UNKNOWN,
)
_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW

# A check box's sign, and its edges on the page.
CheckBox = tuple[str, tuple[float, float, float, float]]


def filled_page(pdf: Any, index: int) -> tuple[Any, list[CheckBox]]:
    """A page with its fields made part of it, and its check boxes.

    Signatures, stamps and comments are annotations too, and are left out.
    """
    page = pdf[index]
    form = pdf.formenv.raw if pdf.formenv else None
    boxes = []
    for at in reversed(range(pdfium.FPDFPage_GetAnnotCount(page))):
        note = pdfium.FPDFPage_GetAnnot(page, at)
        kind = pdfium.FPDFAnnot_GetSubtype(note)
        field = pdfium.FPDFAnnot_GetFormFieldType(form, note)
        is_seen = not pdfium.FPDFAnnot_GetFlags(note) & _UNSEEN
        if is_seen and field in _BOXES:
            edges = pdfium.FS_RECTF()
            pdfium.FPDFAnnot_GetRect(note, edges)
            sign = "☒" if pdfium.FPDFAnnot_IsChecked(form, note) else "☐"
            boxes.append((sign, (edges.left, edges.bottom, edges.right, edges.top)))
        pdfium.FPDFPage_CloseAnnot(note)
        has_text = kind == pdfium.FPDF_ANNOT_FREETEXT or (
            kind == pdfium.FPDF_ANNOT_WIDGET and (field in _WITH_TEXT or not form)
        )
        if not (is_seen and has_text):
            pdfium.FPDFPage_RemoveAnnot(page, at)
    if pdfium.FPDFPage_GetAnnotCount(page):
        pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
        page.close()
        page = pdf[index]
    return page, boxes


def as_word(box: CheckBox, frame: PageFrame) -> PdfWord:
    """A check box, as a sign on its line."""
    left, bottom, right, top = frame.rectangle(*box[1])
    size = min(top - bottom, 11) or 1
    return PdfWord(box[0], left, right, (bottom + top) / 2 - 0.35 * size, size)
