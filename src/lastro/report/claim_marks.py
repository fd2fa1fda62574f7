"""Which words of a claim, a citation or a passage a result highlights."""

from bisect import bisect_right
from collections.abc import Iterator

from lastro.report.cards import Piece, highlighted
from lastro.results.types import Finding, Result, Span, TableExcerpt

_UNMARKED = ("elided", "ambiguous_reference")
_AGREEING = ("other_form", "rounded", "derived")
# Findings whose evidence is a place to read, and not the words that differ.
_SHOWN_AS_A_PASSAGE = ("quote_misattributed", "not_entailed", "unrelated", "nonexistent")
_LONGEST_FACT = 60


def same_text(one: Span, other: Span) -> bool:
    """Whether two spans count their offsets in one text."""
    return (one.in_, one.source, one.item, one.part) == (
        other.in_,
        other.source,
        other.item,
        other.part,
    )


def marked(result: Result, place: str, text: str, passage: Span | None = None) -> list[Piece]:
    """A claim, a citation or a passage, with what the result says of it highlighted."""

    def here(span: Span) -> bool:
        if passage:
            return same_text(span, passage)
        own = span.part if span.part == "reference" else span.in_
        return own == place and text.startswith(span.text, span.start)

    marks = _marks(result, "" if place == "reference" else text)
    own = ((span.start, span.end, style) for span, style in marks if here(span))
    return highlighted(text, own, passage.start if passage else 0)


def spans_in(passage: Span, result: Result) -> list[Span]:
    """The highlighted spans that start in a passage."""
    spans = (span for span, _ in _marks(result, ""))
    return [s for s in spans if same_text(s, passage) and passage.start <= s.start < passage.end]


def marks_of_cells(result: Result, table: TableExcerpt) -> dict[int, str]:
    """The style of each highlighted cell of a table, under the cell's position in its source."""
    starts = sorted(cell[1] for row in table.rows for cell in row.cells if cell)
    cells = (
        (span, style)
        for span, style in _marks(result, "")
        if span.row is not None
        and (span.in_, span.source, span.item) == ("source", table.source, table.item)
    )
    ends = {cell[1]: cell[1] + len(cell[0]) for row in table.rows for cell in row.cells if cell}
    placed = (
        (starts[at - 1], span, style)
        for span, style in cells
        if (at := bisect_right(starts, span.start))
    )
    return {start: style for start, span, style in placed if span.start <= ends[start]}


def _marks(result: Result, whole: str) -> Iterator[tuple[Span, str]]:
    """The widest first, since a later mark covers an earlier one."""
    yield from ((span, "quoted") for citation in result.citations for span in citation.located)
    yield from ((span, "quoted") for finding in result.findings for span in finding.sentences)
    yield from ((span, "quoted") for finding in result.findings for span in finding.operands)
    for span in sorted(result.evidence, key=lambda span: -len(span.text)):
        yield span, "backing" if len(span.text) < _LONGEST_FACT else "quoted"
    findings = sorted(result.findings, key=_precedence)
    for finding in reversed(findings):
        yield from _marks_of(finding, whole)


def is_doubted_in_part(finding: Finding, whole: str) -> bool:
    """Whether it doubts some words of a text, and not all of it."""
    return finding.kind == "unconfirmed" and finding.span.text != whole


def _precedence(finding: Finding) -> tuple[bool, bool]:
    """A few words before a judge's sentences, and a fault before a note."""
    return bool(finding.sentences), not finding.fault


def _marks_of(finding: Finding, whole: str) -> Iterator[tuple[Span, str]]:
    style = "fault" if finding.fault else "backing" if finding.kind in _AGREEING else "quoted"
    if finding.differences and finding.evidence:
        yield finding.evidence, "quoted"
        yield from ((side, style) for d in finding.differences for side in (d.span, d.evidence))
    elif finding.kind == "unconfirmed":
        if is_doubted_in_part(finding, whole):
            yield finding.span, "unsure"
        if found := finding.evidence:
            yield found, "unsure" if len(found.text) < _LONGEST_FACT else "quoted"
    elif finding.kind not in _UNMARKED:
        # To highlight all of a text points at nothing, unless all of it is invented.
        if finding.span.text != whole or finding.kind == "quote_missing":
            yield finding.span, style
        if finding.evidence and not finding.formula:
            yield finding.evidence, "quoted" if finding.kind in _SHOWN_AS_A_PASSAGE else style
