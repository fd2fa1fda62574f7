"""What a result keeps of its sources for a person who must judge it without them."""

import hashlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence

from lastro._cached import once
from lastro.documents.document import Document
from lastro.documents.passages import surroundings
from lastro.documents.tables import SourceTable
from lastro.reading.cells import text_of
from lastro.results.types import Result, Span, TableExcerpt, TableRow
from lastro.text.folding import Folded
from lastro.text.wording import Wording

_SHORT_SOURCES = 2000
_PLACES = 3
_WORDS_IN_A_PLACE = 40
# A word that is more frequent says little of where to look.
_MOST_OCCURRENCES = 30
# Of a table, so many rows are kept on each side of a cell, and so many columns.
_ROWS_AROUND, _MOST_COLUMNS = 2, 14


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


def table_excerpts(spans: Iterable[Span], sources: Sequence[Document]) -> tuple[TableExcerpt, ...]:
    """For each table that holds some of the spans, its header and the rows around them."""
    cells: dict[SourceTable, list[Span]] = {}
    for span in (span for span in spans if span.row is not None and span.in_ == "source"):
        source = next(
            (s for s in sources if (s.name, s.item, s.part) == (span.source, span.item, span.part)),
            None,
        )
        if source and (table := source.block_at(span.start).table):
            cells.setdefault(table, []).append(span)
    return tuple(_table_excerpt(table, own) for table, own in cells.items())


def _table_excerpt(table: SourceTable, spans: Sequence[Span]) -> TableExcerpt:
    held = [
        max(bisect_right(table.rows, span.start, key=lambda row: row.start) - 1, 0)
        for span in spans
    ]
    header = table.rows[held[0]].header
    around = {at + step for at in held for step in range(-_ROWS_AROUND, _ROWS_AROUND + 1)}
    rows = [
        table.rows[at]
        for at in sorted(around)
        if 0 <= at < len(table.rows) and (at in held or table.rows[at].header is header)
    ]
    marked = {
        column
        for row in rows
        for column, cell in row.cells.items()
        if any(cell.start <= s.start < cell.end for s in spans)
    }
    width = max(len(header), *(len(row.cells) for row in rows))
    columns = sorted(
        {*range(min(width, _MOST_COLUMNS)), *(max(column, -1 - column) for column in marked)}
    )
    shown = [
        TableRow(
            text_of(row.labels),
            tuple(
                (c.text, c.start) if (c := row.cells.get(n) or row.cells.get(-1 - n)) else None
                for n in columns
            ),
        )
        for row in rows
    ]
    names = tuple(text_of(header[n]) if n < len(header) else "" for n in columns)
    first, scale = spans[0], next((span.scale for span in spans if span.scale), None)
    return TableExcerpt(names, tuple(shown), first.source, first.item, first.page, scale)


def source_hash(sources: Sequence[Document]) -> str:
    """Tells a label that the text behind a claim has changed."""
    if len(sources) == 1:
        return _lone_hash(sources[0])
    return _hash_of(sources)


@once
def _lone_hash(source: Document) -> str:
    return _hash_of([source])


def _hash_of(sources: Sequence[Document]) -> str:
    return hashlib.sha256(b"".join(_digest(source) for source in sources)).hexdigest()[:12]


@once
def _digest(source: Document) -> bytes:
    return hashlib.sha256(source.text.encode(errors="replace")).digest()
