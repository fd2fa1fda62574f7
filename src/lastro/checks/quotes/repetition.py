"""Tell whether a claim repeats its located citation, which is proof of meaning with no judge."""

import re
from collections.abc import Sequence

from lastro.checks.quotes.location import Location, locate
from lastro.documents.document import Document
from lastro.facts.damage import has_damage
from lastro.facts.types import Quantity
from lastro.text.sentences import LIST_MARK

_LIST_MARK = re.compile(LIST_MARK)
# Fewer words than this open a sentence, or make a whole one, by chance.
_FEWEST_WORDS, _SHORTEST_SENTENCE = 4, 3
# In characters: how far past a cut the scale and unit of its last figure may run.
_NEXT_WORDS = 48


def find_repetition(
    claim: Document, cited: Sequence[Location], passages: Sequence[Document]
) -> Location | None:
    """Where the claim stands, if it is a whole citation, or whole sentences of one."""
    found = _find_its_words(claim, cited, passages)
    # Words that differed may have been damaged alike.
    if found and (
        _has_a_damaged_figure(claim, 0, len(claim.text))
        or any(_has_a_damaged_figure(found.source, own.start, own.end) for own in found.spans())
    ):
        return None
    return found


def _find_its_words(
    claim: Document, cited: Sequence[Location], passages: Sequence[Document]
) -> Location | None:
    if claim.text.rstrip().endswith("?"):
        return None
    for citation in cited:
        found = locate(claim, citation.source)
        if found is None:
            continue
        if found.pieces == citation.pieces or _extent(found) == _extent(citation):
            return found
        first, last = _extent(found)
        if any(
            start <= first and last <= end for start, end in citation.pieces
        ) and _is_whole_sentences(found):
            return found
    for passage in passages:
        if (found := locate(claim, passage)) and _is_whole_sentences(found):
            return found
    return None


def find_opening(claim: Document, sources: Sequence[Document], anywhere: bool) -> Location | None:
    """Where a sentence of the source opens with the claim's words, with no harmful cut."""
    length = len(claim.wording)
    if not anywhere and (length < _SHORTEST_SENTENCE or claim.text.rstrip().endswith("?")):
        return None
    for found in filter(None, (locate(claim, source) for source in sources)):
        source, first = found.source, found.pieces[0][0]
        asks = source.text[source.sentence_at(found.spans()[0].start)[1] - 1] == "?"
        start, end = source.sentence_words(first)
        opens = start == first and (length >= _FEWEST_WORDS or end == found.pieces[0][1])
        if not (found.clip or asks or found.pieces[1:]) and (anywhere or opens):
            return found
    return None


def _has_a_damaged_figure(document: Document, start: int, end: int) -> bool:
    return has_damage(document.text[start : end + _NEXT_WORDS]) and any(
        isinstance(fact, Quantity) and fact.damaged for fact in document.facts_touching(start, end)
    )


def _extent(location: Location) -> tuple[int, int]:
    return location.pieces[0][0], location.pieces[-1][1]


def _is_whole_sentences(location: Location) -> bool:
    source = location.source
    for first, last in location.pieces:
        start, _ = source.sentence_at(source.wording.span(first, last)[0])
        number = _LIST_MARK.match(source.text, start)
        opens = first in (
            source.wording.word_at(start),
            source.wording.word_at(number.end() if number else start),
        )
        if not opens or source.sentence_words(last - 1)[1] != last:
            return False
    return True
