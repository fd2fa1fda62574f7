"""The text of a document or a spreadsheet. Each format's library loads on use."""

from lastro._errors import InputError
from lastro.documents.layout import Layout
from lastro.files.documents.markdown import read_markdown
from lastro.files.inputs import SHEET_SUFFIXES, Input

DOCUMENT_SUFFIXES = (".pdf", ".docx", ".html", ".htm", ".md", ".txt", ".doc", ".odt", ".rtf")


def read_document(file: Input) -> Layout:
    """A file's text and layout. Raises InputError if it cannot be read."""
    file.require_at_most()
    try:
        if file.suffix == ".pdf":
            from lastro.files.documents.pdf import read_pdf

            return read_pdf(file)
        if file.suffix == ".docx":
            from lastro.files.documents.word import read_docx

            return read_docx(file)
        if file.suffix in (".doc", ".odt", ".rtf"):
            raise InputError("documents.save_as_docx")
        if file.suffix in (".html", ".htm"):
            from lastro.files.documents.html import read_html

            return read_html(file.text)
        if file.suffix in (*SHEET_SUFFIXES, ".csv", ".tsv"):
            from lastro.files.documents.spreadsheets import read_csv, read_workbook

            return read_workbook(file) if file.suffix in SHEET_SUFFIXES else read_csv(file.text)
        return read_markdown(file.text)
    except InputError as error:
        raise error.at(file.name) from None
