"""Which sentences of a document hold a term."""

from lastro._cached import once
from lastro.documents.document import Document
from lastro.text.terms import terms


def sentences_with(document: Document, term: str) -> list[int]:
    """Their numbers, in order."""
    return _concordance(document).get(term, [])


@once
def _concordance(document: Document) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for number, (start, end) in enumerate(document.sentences):
        for term in dict.fromkeys(terms(document.text[start:end])):
            found.setdefault(term, []).append(number)
    return found
