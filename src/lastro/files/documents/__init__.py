"""The text of a PDF, DOCX, HTML, Markdown or text file. Each format's library loads on use."""

from lastro._errors import InputError
from lastro.documents.layout import Layout
from lastro.files.documents.markup import read_html, read_markdown
from lastro.files.inputs import Input

DOCUMENT_SUFFIXES = (".pdf", ".docx", ".html", ".htm", ".md", ".txt", ".doc", ".odt", ".rtf")


def read_document(file: Input) -> Layout:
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
        return (
            read_html(file.text) if file.suffix in (".html", ".htm") else read_markdown(file.text)
        )
    except InputError as error:
        raise error.at(file.name) from None
