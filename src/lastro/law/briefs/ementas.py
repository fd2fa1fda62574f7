"""Find transcriptions that have no marks and no indent, by how they start and what ends them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from heapq import merge

from lastro.law.briefs import boundaries
from lastro.law.briefs.boundaries import ELISION, ITEM, PARAGRAPH_BREAK, Quotation
from lastro.law.briefs.cues import cue, has_cue
from lastro.law.briefs.references import Cite
from lastro.text.folding import fold

# A transcription may start after a colon, or at a paragraph's start.
_OPENING = re.compile(r"(?:(?P<colon>:)\*{0,2}\s+|\n[ \t\r]*\n\s*|\A\s*)")
_LEAD_IN_LENGTH = 260
# A passage that does not look like an ementa is taken for a quote only up to this length.
_LONGEST_PLAIN_PASSAGE = 1500


def bare_ementas(
    text: str, cites: Sequence[Cite], marked: Sequence[Quotation], limit: int
) -> list[Quotation]:
    walk = _Walk(text, limit)
    openings = (
        (found.end(), found) for found in _OPENING.finditer(text, 0, limit) if found.end() < limit
    )
    citations = ((cite.start, cite) for cite in cites if cite.start < limit)
    cite_starts = {cite.start for cite in cites}
    cite_ends = {cite.end for cite in cites}
    opens = [quotation.opens for quotation in marked]
    for at, event in merge(openings, citations, key=lambda event: event[0]):
        around = bisect_right(opens, at) - 1
        if at < walk.floor or (around >= 0 and at < marked[around].closes):
            continue
        walk.reach(at)
        if isinstance(event, Cite):
            walk.meet_citation(event)
        elif isinstance(event, re.Match) and at >= walk.floor:
            lists_precedents = not cite_starts.isdisjoint((at, at + 1))
            if boundaries.opens_an_ementa(text, at) or not lists_precedents:
                walk.meet_opening(event, not cite_ends.isdisjoint(range(at - 12, at)))
    walk.leave_open(limit)
    return walk.found


class _Walk:
    """Goes through the text, knowing whether a transcription is open."""

    def __init__(self, text: str, limit: int) -> None:
        self.text, self.limit = text, limit
        self.found: list[Quotation] = []
        self.floor = 0
        self._start: int | None = None
        self._is_an_ementa = False
        self._has_paragraphs = PARAGRAPH_BREAK.search(text) is not None

    def _open(self, at: int) -> None:
        self._start, self._is_an_ementa = at, boundaries.opens_an_ementa(self.text, at)

    def leave_open(self, limit: int) -> None:
        if self._start is not None and self._is_an_ementa:
            self.found.append(
                boundaries.left_open(self.text, self._start, limit, self._has_paragraphs)
            )
            self.floor = self.found[-1].closes
        self._start = None

    def reach(self, at: int) -> None:
        if self._start is not None and self._has_ended(self.text[self._start : at]):
            self.leave_open(at)

    def _has_ended(self, passage: str) -> bool:
        has_items = ITEM.search(passage) is not None
        looks_the_part = self._is_an_ementa or ITEM.match(ELISION.sub("", passage[:20]).lstrip())
        if len(passage) > (
            boundaries.LONGEST_QUOTATION if looks_the_part else _LONGEST_PLAIN_PASSAGE
        ):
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
        titled = cue("ementa_title").match(fold(passage[:16]))
        return len(prose) > (0 if has_items or not self._is_an_ementa else 6 if titled else 1)

    def meet_citation(self, cite: Cite) -> None:
        start = self._start
        if start is not None and cite.opens > start and boundaries.closes(self.text, start, cite):
            self.found.append(boundaries.ending_at(self.text, start, cite))
            self._start, self.floor = None, boundaries.past(self.text, cite)
            if boundaries.opens_an_ementa(self.text, self.floor) or ELISION.match(
                self.text, self.floor
            ):
                self._open(self.floor)

    def meet_opening(self, opening: re.Match[str], after_a_citation: bool) -> None:
        at = opening.end()
        lead_in = self.text[max(0, opening.start() - _LEAD_IN_LENGTH) : opening.start()]
        lead_in = lead_in.replace(".)", ")")
        lead_in = re.split(r"(?<=[a-zà-ú]{4}|..[\d\"”]\)|...[\"”])\.\s|\n\s*\n", lead_in)[-1]
        is_a_title = cue("ementa_title").fullmatch(f"{fold(lead_in).strip()}:")
        brought_in = opening["colon"] and not is_a_title and has_cue("transcribes", lead_in)
        is_an_ementa = boundaries.opens_an_ementa(self.text, at)
        if self._start is not None and self._is_an_ementa:
            sets_off = is_an_ementa or "\n" in opening[0] or ELISION.match(self.text, at)
            if not (brought_in and sets_off) or lead_in.isupper():
                return  # a colon or a paragraph of the ementa's own
            self.leave_open(at)
        elif not (brought_in or is_an_ementa):
            return
        self._open(at)
        # "Veja-se o REsp …: 1. …" quotes an ementa without its headings.
        if after_a_citation and brought_in and ITEM.match(self.text[at : at + 16]):
            self._is_an_ementa = True
        # The ruling under appeal is quoted from the file, so no citation closes it.
        if opening["colon"] and (
            has_cue("from_the_file", lead_in) or has_cue("court_below", lead_in)
        ):
            self.leave_open(self.limit)
