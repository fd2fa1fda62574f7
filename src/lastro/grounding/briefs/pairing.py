"""Pair each citation with its quotations and with the sentence that relies on it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from lastro.facts.references.types import Provision, Statement
from lastro.grounding.briefs.cues import cue, has_cue
from lastro.grounding.briefs.quotations import Quotation, find_quotations
from lastro.grounding.briefs.references import Cite, find_cites
from lastro.grounding.document import Document
from lastro.grounding.layout import Layout
from lastro.grounding.results import Position
from lastro.grounding.rows import Claim
from lastro.text.folding import fold

# Whether the decision that a citation names holds a quote.
Holds = Callable[[str, str], bool]

_LONGEST_LEAD_IN = 600
# "Nesse sentido, confira-se:" relies on nothing; the sentence before it does.
_FEWEST_WORDS_OF_A_THESIS = 9


def read_brief(layout: Layout, holds: Holds) -> tuple[Claim, ...]:
    """One claim for each citation, in the brief's order."""
    return _Brief(layout, holds).claims()


class _Brief:
    def __init__(self, layout: Layout, holds: Holds) -> None:
        self.layout, self.text, self.holds = layout, layout.text, holds
        self.document = Document(layout.text, page_starts=layout.page_starts, fallback="pt")
        every = find_cites(self.document)
        self.quotations = find_quotations(layout, every)
        self._opens = [quotation.opens for quotation in self.quotations]
        # A precedent cited inside a quotation is part of the quotation.
        self.cites = [cite for cite in every if not self._is_quoted(cite)]
        self._anchors = [self._anchor(cite) for cite in self.cites]
        self._by_anchor = sorted(range(len(self.cites)), key=self._anchors.__getitem__)

    def claims(self) -> tuple[Claim, ...]:
        quoted: dict[Cite, list[Quotation]] = {}
        for quotation in self.quotations:
            if cite := quotation.closed_by or self._owner(quotation):
                quoted.setdefault(cite, []).append(quotation)
        return tuple(
            self._claim(self.cites[i], quoted.get(self.cites[i], [])) for i in self._by_anchor
        )

    def _around(self, position: int) -> Quotation | None:
        index = bisect_right(self._opens, position) - 1
        return (
            self.quotations[index]
            if index >= 0 and position < self.quotations[index].closes
            else None
        )

    def _is_quoted(self, cite: Cite) -> bool:
        around = self._around(cite.start)
        return around is not None and cite != around.closed_by

    def _anchor(self, cite: Cite) -> int:
        """Where a citation belongs: for one in a footnote that quotes nothing, at the note's mark."""
        for note in self.layout.footnotes:
            if note.start <= cite.start < note.end:
                return note.anchor
        return cite.start

    def _anchored_in(self, start: int, end: int) -> list[Cite]:
        first, last = (
            bisect_left(self._by_anchor, at, key=self._anchors.__getitem__) for at in (start, end)
        )
        return [self.cites[index] for index in self._by_anchor[first:last]]

    def _owner(self, quotation: Quotation) -> Cite | None:
        """The citation of a quotation that none closes: in its footnote, or in its sentence."""
        after = self.text[quotation.closes : quotation.closes + 40]
        if cue("from_the_file").match(fold(after).lstrip(" .,")):
            return None
        marks = len(after) - len(after.lstrip('.,;”" '))
        for cite in self._anchored_in(quotation.end - 2, quotation.closes + marks + 1):
            if self._anchor(cite) != cite.start:
                return cite
        start, end = self._lead_in(quotation)
        before = [
            cite
            for cite in self._cites_between(start, quotation.opens)
            if not self._around(cite.start)
        ]
        if before and self._is_attributed(before[-1], quotation):
            words = self.text[quotation.start : quotation.end]
            # "Súmulas 5 e 7", or a case and its tema: the one that has the words is meant.
            holders = (
                c
                for c in reversed(before)
                if len(before) > 1 and self.holds(self._written(c), words)
            )
            return next(holders, before[-1])
        if self._names_another_source(start, quotation.opens):
            return None
        following = self._anchored_in(quotation.closes, min(end + 1, quotation.closes + 90))
        if following and not self._around(following[0].start):
            link = self.text[quotation.closes : self._anchor(following[0])]
            if "\n\n" not in link and not self._names_another_source(
                quotation.closes, quotation.closes + len(link)
            ):
                return (
                    following[0]
                    if self._anchor(following[0]) != following[0].start
                    or has_cue("according_to", link)
                    else None
                )
        return None

    def _cites_between(self, start: int, end: int) -> list[Cite]:
        anchored = self._anchored_in(start, end)
        return anchored or [
            cite for cite in self.cites if start <= cite.start < end and self.layout.footnotes
        ]

    def _lead_in(self, quotation: Quotation) -> tuple[int, int]:
        """The sentence that brings a quotation in, and where the quotation's own sentence ends."""
        last_word = (
            len(self.text[max(0, quotation.opens - 40) : quotation.opens].rstrip(" \r\n\t>*_"))
            + max(0, quotation.opens - 40)
            - 1
        )
        end = self.document.sentence_at(max(quotation.closes - 1, 0))[1]
        if (
            last_word < 0
            or (self.text[last_word] in ".!?" and not self._around(last_word))
            or self.text[last_word] == ")"
            and self._around(last_word)
            and "\n" in self.text[last_word : quotation.opens]
        ):
            return quotation.opens, end
        start = self.document.sentence_at(last_word)[0]
        return max(start, quotation.opens - _LONGEST_LEAD_IN), end

    def _is_attributed(self, cite: Cite, quotation: Quotation) -> bool:
        end = cite.end if cite.end <= quotation.opens else self._anchor(cite)
        for other in self.quotations[
            bisect_left(self._opens, end) : bisect_left(self._opens, quotation.opens)
        ]:
            if other.closed_by or not self._is_attributed(cite, other):
                return False
            if quotation.opens - other.closes < 30:  # “this” and “that”
                return True
        link = self.text[end : quotation.opens]
        if self._names_another_source(end, quotation.opens):
            return False
        if not re.search(r"\w{3}", link):
            return True
        lead_in = self.text[max(self._lead_in(quotation)[0], cite.start - 60) : cite.start]
        return has_cue("attributes", link) or (
            link.rstrip(" \r\n>*_").endswith(":") and has_cue("transcribes", lead_in + link)
        )

    def _names_another_source(self, start: int, end: int) -> bool:
        """A party, the court below, or a statute just before the quotation."""
        near = self.document.facts_touching(max(start, end - 45), end) if start < end else []
        return has_cue("other_voice", self.text[start:end]) or any(
            isinstance(f, Provision) for f in near
        )

    def _written(self, cite: Cite) -> str:
        """A list's later members are written as a bare number, so they get their full spelling."""
        reference = cite.reference
        written = self.text[cite.start : cite.end]
        is_bare = (
            isinstance(reference, Statement)
            or not re.search(r"[^\W\d]{2}", reference.text)
            or reference.text[0].isdigit()
            and reference.scheme == "class"
        )
        return (
            reference.value + self.text[reference.end : cite.end]
            if is_bare and cite.start == reference.start
            else written
        )

    def _claim(self, cite: Cite, quotations: Sequence[Quotation]) -> Claim:
        start, end = self._thesis(cite, quotations)
        quotes = tuple(self.text[q.start : q.end] for q in quotations)
        lead_in = (
            self.text[slice(self._lead_in(quotations[0])[0], quotations[0].opens)]
            if quotations
            else ""
        )
        after = self.text[cite.end : cite.end + 40].partition(".")[0]
        inside = self.quotations[bisect_left(self._opens, start) : bisect_left(self._opens, end)]
        aside = [(q.opens, q.closes) for q in inside] + [
            (c.start, c.end) for c in self._cites_between(start, end)
        ]
        if has_cue("case_at_hand", self.text[start:end]):
            aside = [(start, end)]
        return Claim(
            self.text[start:end],
            quotes,
            listed=len(quotes) > 1,
            inline=True,
            sources=(self._written(cite),),
            of_the_opinion=has_cue(
                "opinion",
                lead_in
                + self.text[max(0, cite.start - 45) : cite.start] * bool(quotations)
                + after,
            ),
            aside=tuple((a - start, b - start) for a, b in aside),
            position=Position(
                claim=(start, end),
                reference=(cite.start, cite.end),
                quotes=tuple((q.start, q.end) for q in quotations),
                page=self.document.span(self._anchor(cite), self._anchor(cite)).page,
            ),
        )

    def _thesis(self, cite: Cite, quotations: Sequence[Quotation]) -> tuple[int, int]:
        """The sentence that relies on a citation or, when there is none, its quotation itself."""
        anchor = self._anchor(cite)
        at = min([anchor, *(q.opens for q in quotations)])
        # A run of ementas shares the sentence before the first.
        while (
            (
                earlier := self._around(
                    len(self.text[max(0, at - 12) : at].rstrip(" \r\n\t>*_.;)"))
                    + max(0, at - 12)
                    - 1
                )
            )
            and earlier.closed_by
            and earlier.opens < at
        ):
            at = earlier.opens
        last_word = (
            len(self.text[max(0, at - 40) : at].rstrip(" \r\n\t>*_([")) + max(0, at - 40) - 1
        )
        opens_a_sentence = (
            last_word < 0
            or self.text[last_word] in ".!?"
            or "\n\n" in self.text[last_word:at]
            and self.text[last_word] != ":"
        )
        if quotations and at < anchor and opens_a_sentence and quotations[0].closed_by:
            return quotations[0].start, quotations[0].end
        follows = opens_a_sentence and not cite.bracketed and anchor == cite.start or last_word < 0
        start, end = self.document.sentence_at(at if follows else last_word)
        if self.text[max(last_word, 0)] == ":" and not follows:
            end = last_word + 1
        elif (around := self._around(end - 1)) and around.opens > start:
            is_a_block = self.text[around.opens] not in '"“«' or self.text[
                max(0, around.opens - 3) : around.opens
            ].strip().endswith(":")
            end = (
                len(self.text[start : around.opens].rstrip(" \r\n>")) + start
                if is_a_block
                else max(end, around.closes)
            )
        own_words = len(self.text[start : min(end, at) if not follows else end].split())
        if (
            own_words < _FEWEST_WORDS_OF_A_THESIS
            and start
            and self.text[max(last_word, 0)] == ":"
            and not self._cites_between(start, end)
        ):
            previous = self.document.sentence_at(start - 1)
            if not self._around(previous[0]) and self.text[previous[1] - 1] in ".)":
                start = previous[0]
        if (around := self._around(start)) and around.closes < end:
            start = around.closes + len(
                re.split(r"(?=\w)", self.text[around.closes : end], maxsplit=1)[0]
            )
        return start, end
