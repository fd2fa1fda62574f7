"""Answers cite the same sentences again and again, so a source keeps its citations, parsed."""

from lastro._cached import once
from lastro.documents.document import Document

# A source keeps citations of up to this many times its own length, each counted with its overhead.
_BUDGET, _OVERHEAD = 2, 50


class VerbatimCitation(Document):
    """A citation that stands in `source` letter for letter."""

    source: Document


class _Copies(dict[tuple[str, int | None, str | None], VerbatimCitation]):
    def __init__(self, source: Document) -> None:
        self.budget = _BUDGET * (len(source.text) + _OVERHEAD)


@once
def _copies_of(source: Document) -> _Copies:
    return _Copies(source)


def citation_of(
    source: Document | None, text: str, item: int | None, language: str | None
) -> Document:
    """A citation's document. `source` lends it a language, and keeps it if it has its text."""
    if source is None:
        return Document(text, "citation", item=item, language=language)
    copies, key = _copies_of(source), (text, item, language)
    if key in copies:
        return copies[key]
    cost = len(text) + _OVERHEAD
    kind = VerbatimCitation if cost <= copies.budget and text in source.text else Document
    citation = kind(text, "citation", item=item, language=language, fallback=source.scan.language)
    if isinstance(citation, VerbatimCitation):
        citation.source, copies[key] = source, citation
        copies.budget -= cost
    return citation
