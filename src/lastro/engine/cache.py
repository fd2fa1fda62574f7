"""Rows often repeat a context, which is then parsed once."""

from lastro.answers.rows import Passage
from lastro.documents.document import Document
from lastro.documents.store import DOCUMENTS


def context_document(passage: Passage, item: int | None, language: str | None) -> Document:
    """A row's context, or its passage number `item`."""
    return DOCUMENTS.get(
        (passage, item, language),
        lambda: Document(
            passage.text, name=passage.id, item=item, title=passage.title, language=language
        ),
    )
