"""Tell a quote that OCR misread, or whose source it misread, from one that was altered."""

from collections.abc import Sequence

from lastro.checks.quotes.alteration import Alteration
from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.results.types import Span
from lastro.text.misreading import may_differ_by_ocr

_LEAST_LIKENESS = 75
# A longer quote has enough words left whole to be found by them.
_SHORT_QUOTE_WORDS = 12


def may_be_misread(said: str, found: Span, source: Document, scan: Layout | None) -> bool:
    """Whether `said` may be what the source has at `found`. `scan` is the file it was read from."""
    unsure = scan.unsure_words if scan else frozenset()
    if source.layout.is_by_ocr(found.start, found.end):
        unsure |= source.layout.unsure_words
    elif not scan and "\ufffd" not in found.text:
        return False
    return may_differ_by_ocr(said, found.text, unsure)


def without_misreadings(alteration: Alteration, scan: Layout | None) -> Alteration:
    """The alteration, less the differences that OCR could have made."""
    real = (
        own
        for own in alteration.differences
        if not may_be_misread(own.span.text, own.evidence, alteration.source, scan)
    )
    return alteration._replace(differences=tuple(real))


def find_misread(
    quote: Document, sources: Sequence[Document], scan: Layout | None
) -> tuple[Document, Span] | None:
    """Where a short quote stands, letter by letter, if too few of its words were read whole."""
    if len(quote.wording) > _SHORT_QUOTE_WORDS:
        return None
    for source in (own for own in sources if scan or own.ocr_pages):
        from rapidfuzz.fuzz import partial_ratio_alignment

        near = partial_ratio_alignment(
            quote.folded.text, source.folded.text, score_cutoff=_LEAST_LIKENESS
        )
        if near and near.dest_start < near.dest_end:
            start, end = source.folded.span(near.dest_start, near.dest_end)
            first, last = max(source.wording.word_at(start + 1) - 1, 0), source.wording.word_at(end)
            for words in ((first, last), (first + 1, last), (first, last - 1)):
                found = source.span_of_words(*words)
                if found.text and may_be_misread(quote.text, found, source, scan):
                    return source, found
    return None
