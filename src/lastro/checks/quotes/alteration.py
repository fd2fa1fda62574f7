"""Find the passage that a quote nearly repeats, and the words in which the two differ."""

from collections import Counter
from typing import NamedTuple

import msgspec

from lastro.checks.quotes.location import WordRange, whole_words
from lastro.documents.document import Document
from lastro.languages import words_of_all_languages
from lastro.results.types import Difference, Span

# The share of a quote's words that must stand in a passage for it to be that passage, altered.
_ALTERED_SHARE = 0.6
# These bound the work on a long or repetitive source.
_RARE_WORDS = 24
_PLACES_PER_WORD = 200
_WINDOWS = 4
_BAND = 8
# Shorter runs of shared words occur by chance, so they may not stretch a passage.
_ANCHOR_LENGTH = 3


class _Block(msgspec.Struct, frozen=True, gc=False):
    """A run of words that the quote and the source share."""

    quote: int
    source: int
    size: int


class Alteration(NamedTuple):
    """The passage that a quote nearly repeats. `share` of the quote's words stand in it."""

    source: Document
    passage: Span
    # Empty when every piece is there, but in another order.
    differences: tuple[Difference, ...]
    share: float


def find_alteration(quote: Document, source: Document) -> Alteration | None:
    """The passage of a source that holds most of a quote's words, if any holds enough."""
    shared, content = 0, False
    differences: list[Difference] = []
    ranges: list[WordRange] = []
    unplaced: list[WordRange] = []
    function_words = words_of_all_languages("words", "function_words")
    for piece in quote.wording.pieces():
        blocks = _best_blocks(quote, piece, source, ranges[-1][1] if ranges else 0)
        size = sum(block.size for block in blocks)
        if size * 2 < piece[1] - piece[0]:
            unplaced.append(piece)
            continue
        shared += size
        content = content or any(
            word.isalpha() and word not in function_words
            for block in blocks
            for word in quote.wording.words[block.quote : block.quote + block.size]
        )
        extent, found = _differences(quote, piece, source, blocks)
        ranges.append(extent)
        differences += found
    share = shared / max(len(quote.wording), 1)
    if not ranges or share < _ALTERED_SHARE or not (content or share == 1):
        return None
    first, last = min(first for first, _ in ranges), max(last for _, last in ranges)
    differences += (_difference(quote, piece, source, (last, last)) for piece in unplaced)
    return Alteration(source, source.span_of_words(first, last), tuple(differences), share)


def _best_blocks(quote: Document, piece: WordRange, source: Document, near: int) -> list[_Block]:
    words = quote.wording.words
    places = source.wording.places
    present = [index for index in range(*piece) if words[index] in places]
    votes: Counter[int] = Counter()
    for index in sorted(present, key=lambda i: len(places[words[i]]))[:_RARE_WORDS]:
        shifts = piece[0] - index, piece[0] - index + _BAND // 2
        own = places[words[index]][:_PLACES_PER_WORD]
        votes.update({(place + shift) // _BAND for place in own for shift in shifts})
    fewest = min(sorted(votes.values())[-_WINDOWS:], default=0)
    bands = [band for band, count in votes.items() if count >= fewest]
    length = piece[1] - piece[0]
    best: list[_Block] = []
    tried: list[list[_Block]] = []
    for band in sorted(bands, key=lambda band: (-votes[band], abs(band * _BAND - near)))[:_WINDOWS]:
        # A tight window keeps a near twin out; a wide one reaches past a dropped sentence.
        for margin in (_BAND, _BAND + max(length, 40)):
            window = (band * _BAND - margin, (band + 1) * _BAND + length + margin)
            loose = _blocks(quote, piece, source, window)
            if loose in tried:
                continue
            tried.append(loose)
            blocks = _tightened(quote, piece, source, loose)
            if _worth(blocks) > _worth(best):
                best = blocks
    return best


def _worth(blocks: list[_Block]) -> float:
    """Shared words, less a little for each break and each word skipped."""
    if not blocks:
        return 0
    shared = sum(block.size for block in blocks)
    skipped = blocks[-1].source + blocks[-1].size - blocks[0].source - shared
    return shared - 0.2 * (len(blocks) - 1) - 0.05 * skipped


def _blocks(quote: Document, piece: WordRange, source: Document, window: WordRange) -> list[_Block]:
    from rapidfuzz.distance import LCSseq  # Slow to load, and most quotes are exact.

    start = max(window[0], 0)
    edits = LCSseq.editops(
        quote.wording.words[slice(*piece)], source.wording.words[start : window[1]]
    )
    return [
        _Block(piece[0] + block.a, start + block.b, block.size)
        for block in edits.as_matching_blocks()
        if block.size
    ]


def _tightened(
    quote: Document, piece: WordRange, source: Document, blocks: list[_Block]
) -> list[_Block]:
    """Align again, no further out than the outermost long runs leave room for."""
    if not blocks:
        return blocks
    long_enough = min(_ANCHOR_LENGTH, max(block.size for block in blocks))
    anchors = [block for block in blocks if block.size >= long_enough]
    head, tail = anchors[0], anchors[-1]
    before, after = head.quote - piece[0], piece[1] - tail.quote - tail.size
    window = (
        head.source - before - (3 if before else 0),
        tail.source + tail.size + after + (3 if after else 0),
    )
    return _blocks(quote, piece, source, window)


def _differences(
    quote: Document, piece: WordRange, source: Document, blocks: list[_Block]
) -> tuple[WordRange, list[Difference]]:
    head, tail = blocks[0], blocks[-1]
    # Words of the quote beyond the shared ones replace as many of the source's, in that sentence.
    first = max(head.source - (head.quote - piece[0]), source.sentence_words(head.source)[0])
    last = min(
        tail.source + piece[1] - tail.quote, source.sentence_words(tail.source + tail.size - 1)[1]
    )
    first, last = whole_words(source, (first, max(last, tail.source + tail.size)))
    found = []
    mine, theirs = piece[0], first
    for block in [*blocks, _Block(piece[1], last, 0)]:
        quoted, written = (mine, block.quote), (theirs, block.source)
        if quote.wording.run(*quoted) != source.wording.run(*written):
            found.append(_difference(quote, quoted, source, written))
        mine, theirs = block.quote + block.size, block.source + block.size
    return (first, last), found


def _difference(
    quote: Document, quoted: WordRange, source: Document, written: WordRange
) -> Difference:
    return Difference(_with_its_unit(quote, quoted), _with_its_unit(source, written))


def _with_its_unit(document: Document, words: WordRange) -> Span:
    start, end = document.wording.span(*words)
    for fact in document.facts_touching(start, end) if start < end else ():
        if fact.kind in ("money", "percent"):
            start, end = min(start, fact.start), max(end, fact.end)
    return document.span(start, end)
