"""The strict numeric evidence counts of Zhao et al.: exact kind, value and unit, nothing else."""

from collections.abc import Sequence
from itertools import filterfalse

from lastro.documents.document import Document
from lastro.results.types import NumericEvidence


def numeric_evidence(
    claim: Document, citations: Sequence[Document], sources: Sequence[Document]
) -> NumericEvidence:
    """For each relation, how many quantities match exactly, and how many there are."""
    return NumericEvidence(
        claim_source=_matched([claim], sources),
        citation_source=_matched(citations, sources),
        claim_citation=_matched([claim], citations),
    )


def _matched(these: Sequence[Document], those: Sequence[Document]) -> tuple[int, int]:
    if not those:
        return 0, 0
    quantities = missing = [quantity for document in these for quantity in document.quantities]
    for other in those:
        if missing:
            missing = list(filterfalse(other.exact_quantities.__contains__, missing))
    return len(quantities) - len(missing), len(quantities)
