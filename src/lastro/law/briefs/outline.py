"""A brief's citations and quotations, to be looked up by position."""

from bisect import bisect_left, bisect_right

from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.law.briefs.boundaries import Quotation
from lastro.law.briefs.quotations import find_quotations
from lastro.law.briefs.references import BriefCitation, find_citations

_LONGEST_LEAD_IN, _NEAR = 600, 150


class Brief:
    """A brief's text, with its citations and quotations in order."""

    def __init__(self, layout: Layout) -> None:
        self.text = layout.text
        self.document = Document(layout, fallback="pt")
        every = find_citations(self.document)
        self.quotations = find_quotations(layout, every)
        self._opens = [quotation.opens for quotation in self.quotations]
        self._notes = sorted(layout.footnotes, key=lambda note: note.start)
        cites = [cite for cite in every if not self._is_quoted(cite)]
        self._marks = {cite: at for cite in cites if (at := self.mark_of(cite.start)) is not None}
        # In reading order: a footnote's citation comes where the note's mark does.
        self.cites = sorted(cites, key=lambda cite: self.anchor(cite, 0))
        # It also stands in its own note, which may quote.
        self._places = sorted(
            [(cite.start, cite) for cite in cites]
            + [(at, cite) for cite, at in self._marks.items()],
            key=lambda place: (place[0], place[1].start),
        )

    def _is_quoted(self, cite: BriefCitation) -> bool:
        """A precedent cited inside a quotation is part of the quotation."""
        around = self.quotation_at(cite.start)
        return around is not None and cite != around.closed_by

    def mark_of(self, position: int) -> int | None:
        """Where the mark stands of the footnote that a position is in, if it is in one."""
        index = bisect_right(self._notes, position, key=lambda note: note.start) - 1
        is_inside = index >= 0 and position < self._notes[index].end
        return self._notes[index].anchor if is_inside else None

    def is_in_a_note(self, cite: BriefCitation) -> bool:
        """Whether a citation stands in a footnote."""
        return cite in self._marks

    def anchor(self, cite: BriefCitation, after: int) -> int:
        """The first place, from `after` on, where a citation stands: its note's mark, or itself."""
        mark = self._marks.get(cite, -1)
        return mark if mark >= after else cite.start

    def cites_at(self, start: int, end: int) -> list[BriefCitation]:
        """The citations that start in a span, or whose footnote's mark stands in it."""
        first, last = (bisect_left(self._places, at, key=lambda p: p[0]) for at in (start, end))
        return [cite for _, cite in self._places[first:last]]

    def quotations_in(self, start: int, end: int) -> list[Quotation]:
        """The quotations that open in a span."""
        return self.quotations[bisect_left(self._opens, start) : bisect_left(self._opens, end)]

    def quotation_at(self, position: int) -> Quotation | None:
        """The quotation that holds a position, if any does."""
        index = bisect_right(self._opens, position) - 1
        inside = index >= 0 and position < self.quotations[index].closes
        return self.quotations[index] if inside else None

    def sentence_at(self, position: int) -> tuple[int, int]:
        """The span of the sentence that holds a position."""
        return self.document.sentence_at(max(position, 0))

    def paragraph_at(self, position: int) -> str:
        """The text of its block, as far as that is near. A short one has its neighbours' too."""
        block = self.document.block_at(position)
        reach = _NEAR if block.end - block.start < _NEAR else 0
        start = max(block.start - reach, position - _LONGEST_LEAD_IN, 0)
        return self.text[start : min(block.end + reach, position + _LONGEST_LEAD_IN)]

    def last_mark_before(self, position: int, skipping: str = "") -> int:
        """The last character before a position that is no space or markup; -1 at the start."""
        start = max(0, position - 40)
        return start + len(self.text[start:position].rstrip(f" \r\n\t>*_{skipping}")) - 1

    def lead_in(self, quotation: Quotation) -> int:
        """Where the sentence that brings a quotation in starts."""
        last = self.last_mark_before(quotation.opens)
        if last < 0 or self.text[last] in ".!?":
            return quotation.opens
        return max(self.sentence_at(last)[0], quotation.opens - _LONGEST_LEAD_IN)
