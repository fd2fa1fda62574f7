"""Tie to a citation the quotations near it that no wording or layout ties to it.

Writers set quotes in too many ways to list. The decision's own text tells: a passage that repeats
it, or nearly does, is a quote of it.
"""

import re
from collections.abc import Callable, Iterator

from lastro.facts.references.types import Provision
from lastro.law.briefs import boundaries
from lastro.law.briefs.boundaries import PARAGRAPH_BREAK, Quotation
from lastro.law.briefs.cues import brief_cue, has_cue
from lastro.law.briefs.outline import Brief
from lastro.law.briefs.references import BriefCitation
from lastro.text.folding import fold

# The share of a passage's words that stand, in order, in the decision that a citation names.
Overlap = Callable[[BriefCitation, str], float]

_REACH = 1200
_CLOSE_BY = 300
_MOST_NEIGHBOURS = 4
# With no quotation marks, less than this may be a paraphrase.
_UNMARKED_SHARE = 0.85
_FEWEST_UNMARKED_WORDS = 6
# Italics and single quotes stress a phrase as often as they quote one.
_SET_OFF = re.compile(
    r"(?<![\w*])(?:\*([^*\n]{20,})\*|_([^_\n]{20,})_|['‘]([^'‘’\n]{20,})['’])(?!\w)"
)


def is_of_another_source(brief: Brief, quotation: Quotation) -> bool:
    """Whether the brief gives a quotation to a party, the court below, the file or a statute."""
    text, opens = brief.text, quotation.opens
    lead_in = text[max(brief.lead_in(quotation), opens - 80) : opens]
    after = fold(text[quotation.closes : quotation.closes + 40]).lstrip(" .,")
    # "O art. 77 dispõe: “…”", or "“…” (art. 77)".
    near = brief.document.facts_touching(max(0, opens - 24), opens) if ":" in lead_in[-4:] else []
    near += brief.document.facts_touching(quotation.closes, quotation.closes + 4)
    if any(isinstance(fact, Provision) for fact in near) or brief_cue("from_the_file").match(after):
        return True
    return has_cue("party_says", lead_in) or has_cue("from_the_file", lead_in)


def _gap(brief: Brief, cite: BriefCitation, quotation: Quotation) -> tuple[int, int]:
    at = brief.anchor(cite, 0)
    end = cite.end if at == cite.start else at
    return (end, quotation.opens) if at < quotation.opens else (quotation.closes, at)


def _neighbours(brief: Brief, quotation: Quotation, reach: int) -> list[BriefCitation]:
    near = brief.cites_at(quotation.opens - reach - 200, quotation.closes + reach)
    gaps = {cite: _gap(brief, cite, quotation) for cite in near}
    widths = {cite: end - start for cite, (start, end) in gaps.items() if end - start <= reach}
    return sorted(widths, key=widths.__getitem__)[:_MOST_NEIGHBOURS]


def best_match_nearby(brief: Brief, quotation: Quotation, overlap: Overlap) -> BriefCitation | None:
    """The nearby citation whose decision has most of a quotation, if any has enough."""
    words = brief.text[quotation.start : quotation.end]
    shares = {cite: overlap(cite, words) for cite in _neighbours(brief, quotation, _REACH)}
    return max((cite for cite in shares if shares[cite]), key=shares.__getitem__, default=None)


def nearest(
    brief: Brief, quotation: Quotation, free: Callable[[BriefCitation], bool]
) -> tuple[BriefCitation, bool] | None:
    """The citation beside a quotation, and whether what lies between plainly ties the two."""
    for cite in filter(free, _neighbours(brief, quotation, _CLOSE_BY)):
        start, end = _gap(brief, cite, quotation)
        link = brief.text[start:end]
        if len(PARAGRAPH_BREAK.findall(link)) > 1 or brief.quotations_in(start, end):
            continue
        # A heading, a table's cell or a label: "Fonte: STJ,".
        is_a_label = len(link.split()) <= 6 and not re.search(r"\.\s|\b[a-zà-ú]", link)
        return cite, (is_a_label and not cite.bracketed) or has_cue("same_decision", link)
    return None


def unmarked_quotes(brief: Brief, cite: BriefCitation, overlap: Overlap) -> list[Quotation]:
    """Passages that a colon, italics or single quotes set off, and that copy the decision."""

    def copies(start: int, end: int) -> bool:
        words = brief.text[start:end]
        if len(words.split()) < _FEWEST_UNMARKED_WORDS or brief.quotation_at(start):
            return False
        return overlap(cite, words) >= _UNMARKED_SHARE

    for start, end in _set_off(brief, cite):
        if copies(start, end):
            while (more := _next_paragraph(brief.text, end)) and copies(*more):
                end = more[1]
            return [boundaries.quotation(brief.text, start, end)]
    return []


def _set_off(brief: Brief, cite: BriefCitation) -> Iterator[tuple[int, int]]:
    text, at = brief.text, brief.anchor(cite, 0)
    end = cite.end if at == cite.start else at
    for found in _SET_OFF.finditer(text, max(0, at - _REACH), end + _REACH):
        if found.start() - end < _CLOSE_BY and at - found.end() < _CLOSE_BY:
            yield found.span(found.lastindex or 0)
    # After a colon that follows the citation, or between one and the citation.
    if colon := re.compile(r"[^:\n]{0,120}(?::|(?<=:))[*\s]*").match(text, end):
        stop = PARAGRAPH_BREAK.search(text, colon.end(), colon.end() + boundaries.LONGEST_QUOTATION)
        if stop or len(text) - colon.end() < _REACH:
            yield colon.end(), stop.start() if stop else len(text)
        yield colon.end(), brief.sentence_at(colon.end())[1]
    if cite.bracketed and (before := text.rfind(":", max(0, cite.opens - _REACH), cite.opens)) >= 0:
        yield before + 1, cite.opens


def _next_paragraph(text: str, end: int) -> tuple[int, int] | None:
    gap = PARAGRAPH_BREAK.match(text, end)
    if not gap:
        return None
    stop = PARAGRAPH_BREAK.search(text, gap.end())
    return gap.end(), stop.start() if stop else len(text)
