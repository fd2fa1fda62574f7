"""Find what a brief quotes: between quotation marks, in a block, or as a bare ementa."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from lastro.documents.layout import Layout
from lastro.law.briefs import boundaries
from lastro.law.briefs.boundaries import ENDS_A_PARAGRAPH, QUOTERS_NOTE, Quotation
from lastro.law.briefs.ementas import bare_ementas
from lastro.law.briefs.references import BriefCitation

# Fewer words in quotes are a term, not a quotation; one fewer will do before a citation.
_FEWEST_WORDS = 4
# Only marks, the quoter's note and a court's name stand between a quotation and its citation.
_TO_ITS_CITATION = re.compile(
    rf"{QUOTERS_NOTE}[\s.,;–—>*_-]*(?:[(\[][^()\[\]]{{0,40}}|[A-Z]{{2,5}}[.,\s–-]+)?"
)
_LABEL = re.compile(r"[*_]{0,2}\s?[:–—-][*_\s]*")
# "— STJ, REsp …" on the block's last line.
_SIGNATURE = re.compile(r"(?:\n[\s>]*[-–—]*|\s[–—])\s*[*_]*(?:[A-Z]{2,5}[.,]\s)?\Z")


def find_quotations(layout: Layout, cites: Sequence[BriefCitation]) -> list[Quotation]:
    """A brief's quotations in order, none inside another."""
    text, finder = layout.text, _QuotationFinder(layout, cites)
    blocks = [quotation for block in layout.indented for quotation in finder.in_block(*block)]
    found = _outermost(blocks + [finder.marked(*pair) for pair in _between_marks(text)])
    body_end = min((note.start for note in layout.footnotes), default=len(text))
    found = _outermost(found + bare_ementas(text, cites, found, body_end))
    return [
        q for q in found if len(text[q.start : q.end].split()) >= _FEWEST_WORDS - bool(q.closed_by)
    ]


def _outermost(quotations: list[Quotation]) -> list[Quotation]:
    kept: list[Quotation] = []
    for quotation in sorted(quotations, key=lambda q: (q.opens, -q.closes)):
        if not kept or quotation.opens >= kept[-1].closes:
            kept.append(quotation)
    return kept


def _between_marks(text: str) -> Iterator[tuple[int, int]]:
    """Pairs of quotation marks. A mark that never closes is passed over."""
    open_marks: list[int] = []
    for mark in re.finditer(r'["“”«»]', text):
        at = mark.start()
        if open_marks and at - open_marks[-1] > boundaries.LONGEST_QUOTATION:
            open_marks.clear()
        before, after = text[at - 1 : at], text[at + 1 : at + 2]
        straight_opens = before in " \n\t([:*_\xa0" and after not in " \n.,;)"
        closes_in_curls = "”" in text[at : at + 3000].partition("“")[0]
        if mark[0] == '"' and open_marks and text[open_marks[-1]] == "“" and closes_in_curls:
            continue  # Inside curly marks, a straight one is the quote's own.
        if mark[0] in "“«" or (mark[0] == '"' and straight_opens):
            open_marks.append(at)
        elif open_marks:
            yield open_marks.pop(), at + 1


class _QuotationFinder:
    def __init__(self, layout: Layout, cites: Sequence[BriefCitation]) -> None:
        self.text, self.cites = layout.text, cites
        self._note_starts = sorted(note.start for note in layout.footnotes)
        self._starts = [cite.start for cite in cites]

    def _cites_in(self, start: int, end: int) -> Sequence[BriefCitation]:
        return self.cites[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def _closing_cite(self, end: int) -> BriefCitation | None:
        following = self._cites_in(end, end + 120)
        if not following or not _TO_ITS_CITATION.fullmatch(self.text, end, following[0].start):
            return None
        cite = following[0]
        if bisect_left(self._note_starts, end) != bisect_left(self._note_starts, cite.start + 1):
            return None  # A footnote follows the text before it only on the page.
        if cite.bracketed:
            return cite
        # A citation that opens the next sentence is that sentence's subject.
        ends = ENDS_A_PARAGRAPH.match(self.text, cite.end) or self.text[cite.end] in ".;"
        return (
            cite if ends and (cite.detailed or "\n\n" not in self.text[end : cite.start]) else None
        )

    def marked(self, opens: int, closes: int) -> Quotation:
        text, inner = self.text, self._cites_in(opens, closes)
        cite = self._closing_cite(closes)
        label = inner and inner[0].start == opens + 1 and _LABEL.match(text, inner[0].end, closes)
        if label and not cite:  # “Súmula 7/STJ: A pretensão…”
            return boundaries.quotation(text, label.end(), closes - 1)
        found = boundaries.quotation(text, opens + 1, closes - 1, cite)
        # The marks may close after the citation.
        ends_inside = inner and not text[inner[-1].end : closes - 1].strip(" .)")
        if not cite and ends_inside and boundaries.closes(text, opens, inner[-1]):
            found = boundaries.ending_at(text, opens + 1, inner[-1])
        return found._replace(opens=opens, closes=max(closes, found.closes))

    def in_block(self, start: int, end: int) -> Iterator[Quotation]:
        """A block may hold several ementas, each closed by its citation."""
        text, after_it = self.text, self._closing_cite(end)
        for cite in self._cites_in(start, end):
            is_last = boundaries.end_of_citation(text, cite) >= end
            if is_last and len(text[start : cite.opens].split()) < _FEWEST_WORDS:
                return  # An indented line that only gives a citation quotes nothing.
            label = _LABEL.match(text, cite.end, end)
            if label and len(text[start : cite.start].split()) < _FEWEST_WORDS:
                start = label.end()  # "> Súmula 7/STJ: A pretensão…"
                continue
            if is_last and (
                signature := _SIGNATURE.search(text, max(start, cite.start - 30), cite.start)
            ):
                yield boundaries.quotation(text, start, signature.start(), cite)
                return
            if is_last and cite.bracketed:
                closes = after_it is None
            else:
                closes = cite.detailed and boundaries.closes(text, start, cite)
            if closes and cite.opens > start:
                yield boundaries.ending_at(text, start, cite)
                start = boundaries.end_of_citation(text, cite)
        if start < end:
            yield boundaries.quotation(text, start, end, after_it)
