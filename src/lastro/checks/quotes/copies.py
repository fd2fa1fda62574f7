"""Answers cite the same sentences again and again, so a source keeps those that it has lent."""

from lastro._cached import once
from lastro.documents.document import Document

# A source keeps citations of up to this many times its own length, each counted with its overhead.
_ROOM, _OVERHEAD = 2, 50


class Copy(Document):
    """A citation that stands in `source` letter for letter."""

    source: Document


class _Copies(dict[tuple[str, int | None, str | None], Copy]):
    def __init__(self, source: Document) -> None:
        self.room = _ROOM * (len(source.text) + _OVERHEAD)


@once
def _copies_of(source: Document) -> _Copies:
    return _Copies(source)


def citation_of(
    source: Document | None, text: str, item: int | None, language: str | None
) -> Document:
    """`source` is the citation's first, which lends it a language if it is too short to tell."""
    if source is None:
        return Document(text, "citation", item=item, language=language)
    copies, key = _copies_of(source), (text, item, language)
    if key in copies:
        return copies[key]
    cost = len(text) + _OVERHEAD
    kind = Copy if cost <= copies.room and text in source.text else Document
    citation = kind(text, "citation", item=item, language=language, fallback=source.scan.language)
    if isinstance(citation, Copy):
        citation.source, copies[key] = source, citation
        copies.room -= cost
    return citation
