"""Which words of a claim, a citation or a passage a result highlights."""

from lastro.grounding.results import Result, Span
from lastro.report.cards import Piece, highlighted

_UNMARKED = ("elided", "unconfirmed", "ambiguous_reference")


def same_text(one: Span, other: Span) -> bool:
    return (one.in_, one.source, one.item, one.part) == (
        other.in_,
        other.source,
        other.item,
        other.part,
    )


def marked(result: Result, place: str, text: str, passage: Span | None = None) -> list[Piece]:
    """A claim, a citation or a passage, with what the result says of it highlighted."""
    marks = [(span, "quoted") for citation in result.citations for span in citation.located]
    marks += ((span, "backing" if len(span.text) < 60 else "quoted") for span in result.evidence)
    for finding in reversed(result.findings):
        style = (
            "fault"
            if finding.fault
            else "backing"
            if finding.kind in ("other_form", "rounded")
            else "quoted"
        )
        if finding.differences and finding.evidence:
            marks.append((finding.evidence, "quoted"))
            marks += ((side, style) for d in finding.differences for side in (d.span, d.evidence))
        elif finding.kind not in _UNMARKED:
            whole = (
                len(finding.span.text) == len(text)
                and place != "reference"
                and finding.kind != "quote_missing"
            )
            marks += [] if whole else [(finding.span, style)]
            if finding.evidence:
                marks.append(
                    (finding.evidence, "quoted" if finding.kind == "quote_misattributed" else style)
                )
    offset = passage.start if passage else 0
    own = (
        (span.start, span.end, style)
        for span, style in marks
        if (
            same_text(span, passage)
            if passage
            else place == (span.part if span.part == "reference" else span.in_)
            and text.startswith(span.text, span.start)
        )
    )
    return highlighted(text, own, offset)
