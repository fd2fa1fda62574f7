"""What a result keeps of its sources for a person who must judge it without them."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from lastro.documents.document import Document
from lastro.documents.passages import surroundings
from lastro.results.types import Result, Span
from lastro.text.folding import Folded
from lastro.text.wording import Wording

_SHORT_SOURCES = 2000
_PLACES = 3
_WORDS_IN_A_PLACE = 40
# A word that is more frequent says little of where to look.
_MOST_OCCURRENCES = 30


def readable_passages(result: Result, sources: Sequence[Document]) -> tuple[Span, ...]:
    """The result's passages, with some of its own sources if no evidence lies in those."""
    own = {(source.name, source.item, source.part) for source in sources}
    if any((p.source, p.item, p.part) in own for p in result.passages):
        return result.passages
    said = " ".join([result.claim, *(citation.text for citation in result.citations)])
    return result.passages + nearest_passages(said, sources)


def nearest_passages(claim: str, sources: Sequence[Document]) -> tuple[Span, ...]:
    """Short sources whole, or else the places where most of the claim's rare words meet."""
    if sum(len(source.text) for source in sources) <= _SHORT_SOURCES:
        return tuple(source.span() for source in sources if source.text.strip())
    words = dict.fromkeys(Wording(Folded(claim)).words)
    scores: Counter[tuple[int, int]] = Counter()
    for number, source in enumerate(sources):
        for word in words:
            places = source.wording.places.get(word, ())
            if len(places) <= _MOST_OCCURRENCES:
                for place in dict.fromkeys(at // _WORDS_IN_A_PLACE for at in places):
                    scores[number, place] += _MOST_OCCURRENCES * 10 // (len(places) + 1)
    spans = []
    for (number, place), _ in scores.most_common(_PLACES):
        source, first = sources[number], place * _WORDS_IN_A_PLACE
        last = min(first + _WORDS_IN_A_PLACE, len(source.wording))
        spans.append(source.span_of_words(first, last))
    return surroundings(spans, sources)


def source_hash(sources: Sequence[Document]) -> str:
    """Tells a label that the text behind a claim has changed."""
    if len(sources) == 1:
        return sources[0].once(_lone_hash)
    return _hash_of(sources)


def _lone_hash(source: Document) -> str:
    return _hash_of([source])


def _hash_of(sources: Sequence[Document]) -> str:
    return hashlib.sha256(b"".join(source.once(_digest) for source in sources)).hexdigest()[:12]


def _digest(source: Document) -> bytes:
    return hashlib.sha256(source.text.encode(errors="replace")).digest()
