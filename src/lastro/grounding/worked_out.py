"""Find the arithmetic that may give a figure which a decision does not write.

Nothing here shows that the result is what the claim calls it. It only spares the claim a fault.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from lastro.documents.document import Document
from lastro.facts.types import Quantity
from lastro.grounding.mentions import Mention, mentions
from lastro.results.types import Span
from lastro.text.legal_cues import cue

# A figure with so many digits that count is no sum of two others by chance.
_TELLING_DIGITS = 4
# Each sum is tried with this many of those that follow it.
_NEIGHBOURS = 3
_WHOLE = Decimal(100)


class Working(NamedTuple):
    arithmetic: str
    evidence: Span


def worked_out(claimed: Mention, sources: Sequence[Document]) -> Working | None:
    fact = claimed.fact
    if not isinstance(fact, Quantity) or fact.doubtful or fact.kind == "number":
        return None
    text = claimed.document.folded.text
    for source in (source for source in sources if source.outline):
        figures = [
            (m.fact.amount, m.span())
            for m in mentions(source)
            if isinstance(m.fact, Quantity) and m.fact.unit == fact.unit and not m.doubtful
        ]
        if fact.kind == "percent":
            rest = (span for amount, span in figures if amount + fact.amount == _WHOLE)
            if cue("THE_REST").search(text) and (span := next(rest, None)):
                return Working(f"100% \N{MINUS SIGN} {span.text}", span)
        elif len(fact.amount.normalize().as_tuple().digits) >= _TELLING_DIGITS or cue(
            "ADDS_UP|THE_REST"
        ).search(text):
            for (small, lesser), (large, greater) in _pairs(figures):
                if large + small == fact.amount:
                    return Working(f"{greater.text} + {lesser.text}", greater)
                if large - small == fact.amount:
                    return Working(f"{greater.text} \N{MINUS SIGN} {lesser.text}", greater)
    return None


def _pairs(figures: list[tuple[Decimal, Span]]) -> Iterator[list[tuple[Decimal, Span]]]:
    for at, one in enumerate(figures):
        for other in figures[at + 1 : at + 1 + _NEIGHBOURS]:
            if one[0] != other[0]:
                yield sorted((one, other), key=lambda figure: figure[0])
