"""Find a quote in a source, word for word, differences of form aside."""

import re
from itertools import islice, pairwise, starmap
from typing import NamedTuple

from lastro._cached import once
from lastro.checks.quotes.clipping import Clip, find_clip
from lastro.checks.quotes.copies import VerbatimCitation
from lastro.documents.decisions.outline import OTHER_VOICES
from lastro.documents.document import Document
from lastro.facts.types import Quantity
from lastro.results.types import Span

WordRange = tuple[int, int]

# A repeated quote is tried in this many places, in case one keeps a negation that another cuts.
_MOST_PLACES = 20
_NUMBERED_ITEM = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4})(?:[.)]| ?[-–]) ")


class Location(NamedTuple):
    """Where a quote's pieces stand in a source, in words, and any harmful cut."""

    source: Document
    pieces: tuple[WordRange, ...]
    clip: Clip | None = None

    @property
    def drawback(self) -> tuple[int, bool]:
        """What makes one place worse than another: a cut, then a voice that is not the court's."""
        clipped = 0 if self.clip is None else 1 + self.clip.certain
        outline, first, last = self.source.outline, self.pieces[0][0], self.pieces[-1][1]
        section = outline.section(*self.source.wording.span(first, last)) if outline else None
        return clipped, section in OTHER_VOICES

    def spans(self) -> tuple[Span, ...]:
        """The span of each piece."""
        return tuple(starmap(self.source.span_of_words, self.pieces))


def locate(quote: Document, source: Document) -> Location | None:
    """The best place where a quote stands word for word, or None."""
    if isinstance(quote, VerbatimCitation) and quote.source is source:
        return _in_its_own_source(quote)
    return _search(quote, source)


@once
def _in_its_own_source(quote: Document) -> Location | None:
    assert isinstance(quote, VerbatimCitation)
    return _search(quote, quote.source)


def _search(quote: Document, source: Document) -> Location | None:
    if not quote.wording.words:
        return None
    whole = [(0, len(quote.wording))]
    if found := _locate_pieces(quote, whole, source):
        return found
    marked = quote.wording.pieces()
    if marked != whole and (found := _locate_pieces(quote, marked, source)):
        return found
    if len(quote.sentences) == 1:
        return None
    # Those who quote an ementa skip whole numbered items with no mark: the numbers show the gap.
    items = {
        quote.wording.word_at(start)
        for start, _ in quote.sentences
        if _NUMBERED_ITEM.match(quote.text, start)
    }
    by_item = list(pairwise(sorted(items.union(*marked))))
    found = _locate_pieces(quote, by_item, source) if by_item != marked else None
    if found and all(
        found.source.sentence_words(last - 1)[1] == last or ends in {end for _, end in marked}
        for (_, last), (_, ends) in zip(found.pieces, by_item, strict=False)
    ):
        return found
    return None


def _locate_pieces(quote: Document, pieces: list[WordRange], source: Document) -> Location | None:
    runs = [quote.wording.run(*piece) for piece in pieces]
    if not all(run in source.wording.joined for run in runs[1:]):
        return None
    best: tuple[tuple[int, bool, int], Location] | None = None
    starts = (p for p in source.wording.occurrences(runs[0]) if not cuts_a_word(source, p))
    for start in islice(starts, _MOST_PLACES):
        found = [start]
        for run in runs[1:]:
            places = source.wording.occurrences(run, found[-1][1])
            following = next((p for p in places if not cuts_a_word(source, p)), None)
            if following is None:
                return best[1] if best else None
            found.append(following)
        location = Location(source, tuple(found), find_clip(source, found))
        drawback = location.drawback
        rank = (*drawback, found[-1][1] - found[0][0])
        if best is None or rank < best[0]:
            best = rank, location
        if not any(drawback) and len(runs) == 1:
            break
    return best[1] if best else None


def cuts_a_word(source: Document, piece: WordRange) -> bool:
    """Whether a piece starts or ends inside a compound word or a figure."""
    return whole_words(source, piece) != piece


def whole_words(source: Document, piece: WordRange) -> WordRange:
    """Widen a piece that starts or ends inside "non-GAAP", "-5%" or "$1.52 billion"."""
    wording = source.wording
    first, last = piece
    if first and _hyphenated(source, first):
        first -= 1
    if last < len(wording) and _hyphenated(source, last):
        last += 1
    start, end = wording.span(*piece)
    for fact in {*source.facts_touching(start, start + 1), *source.facts_touching(end - 1, end)}:
        if isinstance(fact, Quantity) and (fact.start < start or fact.end > end):
            kept = source.text[max(start, fact.start) : min(end, fact.end)]
            rest = Document(kept, fallback=source.scan.language).facts
            if rest and rest[0].value != fact.value:
                first = min(first, wording.word_at(fact.start))
                last = max(last, wording.word_at(fact.end))
    return first, last


def _hyphenated(source: Document, word: int) -> bool:
    wording = source.wording
    if wording.gap_before(word) != "-" or not wording.words[word - 1].isalpha():
        return False
    return source.text[wording.span(word, word + 1)[0] - 1] not in "–—"
