"""Hand the judge a claim whose facts are spelled as its evidence spells them.

The rules have already compared those, and an entailment model cannot: it finds that $1,520 million
contradicts $1.52 billion.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from lastro.documents.document import Document
from lastro.facts.compare import compare
from lastro.facts.types import Fact, Quantity
from lastro.languages import words_of_all_languages
from lastro.results.types import Result, Span
from lastro.text.patterns import any_of

# A span of a text, and what to write in its place.
Edit = tuple[int, int, str]
_LONGEST_LEAD = 40


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text with the edits made. Of those that overlap, the first is."""
    pieces: list[str] = []
    at = 0
    for start, end, written in sorted(edits):
        if start >= at:
            pieces += text[at:start], written
        at = max(at, end)
    return "".join(pieces) + text[at:]


def respellings(claim: Document, result: Result) -> list[Edit]:
    """Edits that write each fact which differs only in form as its evidence does."""
    facts = {(fact.start, fact.end): fact for fact in claim.facts}
    return [
        (fact.start, fact.end, note.evidence.text)
        for note in result.findings
        if note.kind in ("other_form", "rounded")
        and note.evidence
        and note.span.in_ == "claim"
        and (fact := facts.get((note.span.start, note.span.end)))
        and _is_only_form(fact, note.evidence)
    ]


def _is_only_form(fact: Fact, evidence: Span) -> bool:
    """A sign or a bound is part of the meaning, and "$1.45" lacks the scale of its range."""
    if not isinstance(fact, Quantity):
        return True
    if evidence.row is not None:
        return False  # A cell is read with its header.
    signed = fact.amount < 0 or evidence.text.startswith(("-", "−", "("))
    return not (signed or fact.text.startswith(evidence.text)) and fact.bound in (None, "about")


def with_its_periods(statement: str, premise: str, sources: Sequence[Document]) -> str:
    """The statement with its periods as the premise spells them, or without those it omits.

    A call names its quarter once, and then not again beside each figure.
    """
    facts = Document(statement).facts
    claimed = [fact for fact in facts if fact.kind == "period"]
    if not claimed:
        return statement
    stated = [fact for fact in Document(premise).facts if fact.kind == "period"]
    has_a_figure = any(isinstance(fact, Quantity) and not fact.doubtful for fact in facts)
    edits: list[Edit] = []
    for period in claimed:
        if same := _agreeing(period, stated):
            edits.append((period.start, period.end, same.text))
        elif has_a_figure and not stated and any(_is_named(period, s) for s in sources):
            lead = _lead().search(statement, max(period.start - _LONGEST_LEAD, 0), period.start)
            edits.append((lead.start() if lead else period.start, period.end, ""))
    said = " ".join(edited(statement, edits).split()).lstrip(", ")
    return said[0].upper() + said[1:]


def _is_named(period: Fact, source: Document) -> bool:
    return any(f.kind == "period" and compare(period, f).agrees for f in source.facts)


def _agreeing(period: Fact, facts: Iterable[Fact]) -> Fact | None:
    """One that says no more than the period does: "2019" is not "the fourth quarter of 2019"."""
    agreeing = (f for f in facts if f.kind == "period" and compare(period, f).agrees)
    return next((f for f in agreeing if f.value.removeprefix("FY") in period.value), None)


@cache
def _lead() -> re.Pattern[str]:
    leads = any_of(words_of_all_languages("meaning", "before_a_period"))
    return re.compile(rf"(?:\b{leads} )+$", re.IGNORECASE)
