"""Find transcriptions that have no marks and no indent, by how they start and what ends them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from heapq import merge

from lastro.law.briefs import boundaries
from lastro.law.briefs.boundaries import ELISION, ITEM, PARAGRAPH_BREAK, Quotation
from lastro.law.briefs.cues import brief_cue, has_cue
from lastro.law.briefs.references import BriefCitation
from lastro.text.folding import fold

# A transcription may start after a colon, or at a paragraph's start.
_OPENING = re.compile(r"(?:(?P<colon>:)\*{0,2}\s+|\n[ \t\r]*\n\s*|\A\s*)")
_LEAD_IN_LENGTH = 260
# A passage that does not look like an ementa is taken for a quote only up to this length.
_LONGEST_PLAIN_PASSAGE = 1500


def bare_ementas(
    text: str, cites: Sequence[BriefCitation], marked: Sequence[Quotation], limit: int
) -> list[Quotation]:
    """The ementas before `limit` that are quoted outside the `marked` quotations."""
    scanner = _EmentaScanner(text, limit)
    openings = (
        (found.end(), found) for found in _OPENING.finditer(text, 0, limit) if found.end() < limit
    )
    citations = ((cite.start, cite) for cite in cites if cite.start < limit)
    cite_starts = {cite.start for cite in cites}
    cite_ends = {cite.end for cite in cites}
    opens = [quotation.opens for quotation in marked]
    for at, event in merge(openings, citations, key=lambda event: event[0]):
        around = bisect_right(opens, at) - 1
        if at < scanner.resume_at or (around >= 0 and at < marked[around].closes):
            continue
        scanner.advance_to(at)
        if isinstance(event, BriefCitation):
            scanner.on_citation(event)
        elif isinstance(event, re.Match) and at >= scanner.resume_at:
            lists_precedents = not cite_starts.isdisjoint((at, at + 1))
            if boundaries.opens_an_ementa(text, at) or not lists_precedents:
                scanner.on_opening(event, not cite_ends.isdisjoint(range(at - 12, at)))
    scanner.end_unclosed(limit)
    return scanner.found


class _EmentaScanner:
    """Goes through the text, knowing whether a transcription is open."""

    def __init__(self, text: str, limit: int) -> None:
        self.text, self.limit = text, limit
        self.found: list[Quotation] = []
        self.resume_at = 0
        self._start: int | None = None
        self._is_an_ementa = False
        self._has_paragraphs = PARAGRAPH_BREAK.search(text) is not None

    def _open(self, at: int) -> None:
        self._start, self._is_an_ementa = at, boundaries.opens_an_ementa(self.text, at)

    def end_unclosed(self, limit: int) -> None:
        if self._start is not None and self._is_an_ementa:
            self.found.append(
                boundaries.unclosed_ementa(self.text, self._start, limit, self._has_paragraphs)
            )
            self.resume_at = self.found[-1].closes
        self._start = None

    def advance_to(self, at: int) -> None:
        if self._start is not None and self._has_ended(self.text[self._start : at]):
            self.end_unclosed(at)

    def _has_ended(self, passage: str) -> bool:
        has_items = ITEM.search(passage) is not None
        looks_like_one = self._is_an_ementa or ITEM.match(ELISION.sub("", passage[:20]).lstrip())
        longest = boundaries.LONGEST_QUOTATION if looks_like_one else _LONGEST_PLAIN_PASSAGE
        if len(passage) > longest:
            return True
        if boundaries.is_own_voice(passage[-3000:]):
            return True
        # An ementa's paragraphs are headings, numbered items and elisions; CARF's have prose too.
        prose = [
            paragraph
            for paragraph in PARAGRAPH_BREAK.split(passage)[1:]
            if paragraph
            and not (ITEM.match(paragraph) or paragraph[:12].isupper() or paragraph[0] in "([")
            and not re.match(r"[\w\s-]{4,30}:\s*\S", paragraph)
        ]
        if has_items or not self._is_an_ementa:
            return bool(prose)
        is_titled = brief_cue("ementa_title").match(fold(passage[:16]))
        return len(prose) > (6 if is_titled else 1)

    def on_citation(self, cite: BriefCitation) -> None:
        start = self._start
        if start is not None and cite.opens > start and boundaries.closes(self.text, start, cite):
            self.found.append(boundaries.ending_at(self.text, start, cite))
            self._start, self.resume_at = None, boundaries.end_of_citation(self.text, cite)
            if boundaries.opens_an_ementa(self.text, self.resume_at) or ELISION.match(
                self.text, self.resume_at
            ):
                self._open(self.resume_at)

    def on_opening(self, opening: re.Match[str], after_a_citation: bool) -> None:
        at = opening.end()
        lead_in = self.text[max(0, opening.start() - _LEAD_IN_LENGTH) : opening.start()]
        lead_in = lead_in.replace(".)", ")")
        lead_in = re.split(r"(?<=[a-zà-ú]{4}|..[\d\"”]\)|...[\"”])\.\s|\n\s*\n", lead_in)[-1]
        is_a_title = brief_cue("ementa_title").fullmatch(f"{fold(lead_in).strip()}:")
        is_introduced = opening["colon"] and not is_a_title and has_cue("transcribes", lead_in)
        is_an_ementa = boundaries.opens_an_ementa(self.text, at)
        if self._start is not None and self._is_an_ementa:
            sets_off = is_an_ementa or "\n" in opening[0] or ELISION.match(self.text, at)
            if not (is_introduced and sets_off) or lead_in.isupper():
                return  # a colon or a paragraph of the ementa's own
            self.end_unclosed(at)
        elif not (is_introduced or is_an_ementa):
            return
        self._open(at)
        # "Veja-se o REsp …: 1. …" quotes an ementa without its headings.
        if after_a_citation and is_introduced and ITEM.match(self.text[at : at + 16]):
            self._is_an_ementa = True
        # The ruling under appeal is quoted from the file, so no citation closes it.
        if opening["colon"] and (
            has_cue("from_the_file", lead_in) or has_cue("court_below", lead_in)
        ):
            self.end_unclosed(self.limit)
