"""Find what a brief quotes: between quotation marks, in a block, or as a bare ementa."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lastro.grounding.briefs.cues import cue, has_cue
from lastro.grounding.briefs.references import Cite
from lastro.grounding.layout import Layout
from lastro.text.folding import fold

_FEWEST_WORDS = 4
_LONGEST_QUOTATION = 20_000
_LEAD_IN_LENGTH = 110

_ELISION = r"[\[(]\s?(?:\.{2,}|…)\s?[\])]\.?"
_ITEM = re.compile(
    r"(?:(?<=\s)|^)(\d{1,2}|[IVX]{1,5})(?:\.\d{1,2})?(?:[.)]| ?[-–]) ?(?=[\"“(\[]?[A-ZÀ-Ú])"
)
# An ementa opens with subject headings in capitals: "TRIBUTÁRIO. ICMS."
_CAPITALS = re.compile(r"[A-ZÀ-Ú]{2}[^a-zß-ÿ.;:–]{1,200}?[.;–-]\s*[A-ZÀ-Ú][^a-zß-ÿ]{6}")
_PART_OF_AN_EMENTA = re.compile(rf"{_ELISION}|{_ITEM.pattern}")
# Where a transcription may start: after a colon, or at a paragraph's start.
_OPENING = re.compile(r"(?:(?P<colon>:)\*{0,2}\s+|\n\s*\n\s*|\A\s*)(?=\S)")
_SPACE = re.compile(r"[\s.;>*_]*")
_QUOTERS_NOTE = r"(?:[\s.,;–-]*\(?(?i:grif|destaq|destac|sem (?:grifo|destaque)|g\. ?n|negrit)[^()\n]{0,30}\)?)?"
# Only marks and the quoter's note stand between a quotation and the citation that closes it.
TO_ITS_CITATION = re.compile(
    rf"{_QUOTERS_NOTE}[\s.,;–—>*_-]*(?:[(\[][^()\[\]]{{0,40}}|[A-Z]{{2,5}}[.,\s–-]+)?"
)
_ENDS_A_SENTENCE = re.compile(
    rf"(?:[.!?…]|{_ELISION}|[\"”])[\"”'*_]*{_QUOTERS_NOTE}\.?[\s>*_]*\Z|\n[\s>]*\n[\s>*_]*\Z"
)
_ENDS_A_PARAGRAPH = re.compile(rf"[)\]]?{_QUOTERS_NOTE}[.*_ \t\r]*(?:\n[\s>]*\n|\s*\Z)")


class Quotation(NamedTuple):
    start: int
    end: int
    # The citation at its end, if one closes it.
    closed_by: Cite | None = None
    # Where the brief's own words stop, and where they go on.
    opens: int = 0
    closes: int = 0


def find_quotations(layout: Layout, cites: Sequence[Cite]) -> list[Quotation]:
    """In order, and none inside another."""
    finder = _Finder(layout.text, cites)
    found = [quotation for block in layout.blocks for quotation in finder.in_block(*block)]
    marked = [finder.marked(start, end) for start, end in _between_marks(layout.text)]
    found = _outermost(found, marked)
    bare = finder.bare(
        found, min((note.start for note in layout.footnotes), default=len(layout.text))
    )
    return [
        q
        for q in _outermost(bare, found)
        if len(layout.text[q.start : q.end].split()) >= _FEWEST_WORDS
    ]


def _outermost(first: list[Quotation], second: list[Quotation]) -> list[Quotation]:
    kept: list[Quotation] = []
    for quotation in sorted(first + second, key=lambda q: (q.opens, -q.closes)):
        if not kept or quotation.opens >= kept[-1].closes:
            kept.append(quotation)
    return kept


def _between_marks(text: str) -> Iterator[tuple[int, int]]:
    """Outermost pairs of quotation marks. A mark that never closes is passed over."""
    open_marks: list[int] = []
    pairs = []
    for mark in re.finditer(r'["“”«»]', text):
        at = mark.start()
        before, after = text[at - 1 : at], text[at + 1 : at + 2]
        opens = mark[0] in "“«" or (
            mark[0] == '"' and before in " \n\t([:*_\xa0" and after not in " \n.,;)"
        )
        if opens:
            open_marks.append(at)
        elif open_marks and at - (start := open_marks.pop()) <= _LONGEST_QUOTATION:
            pairs.append((start, at + 1))
    return iter(pairs)


class _Finder:
    def __init__(self, text: str, cites: Sequence[Cite]) -> None:
        self.text, self.cites = text, cites
        self._starts = [cite.start for cite in cites]

    def _cites_in(self, start: int, end: int) -> Sequence[Cite]:
        return self.cites[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def _closing_cite(self, end: int) -> Cite | None:
        following = self._cites_in(end, end + 120)
        if following and TO_ITS_CITATION.fullmatch(self.text, end, following[0].start):
            cite, gap = following[0], self.text[end : following[0].start]
            # A citation that opens the next sentence is that sentence's subject.
            stands_alone = (
                _ENDS_A_PARAGRAPH.match(self.text, cite.end)
                or self.text[cite.end : cite.end + 1] in ".;"
            )
            return (
                cite
                if cite.bracketed or (stands_alone and (cite.detailed or "\n\n" not in gap))
                else None
            )
        return None

    def marked(self, opens: int, closes: int) -> Quotation:
        if cite := self._closing_cite(closes):
            return Quotation(opens + 1, closes - 1, cite, opens, cite.end)
        inner = self._cites_in(opens, closes)
        if (
            inner
            and not self.text[inner[-1].end : closes - 1].strip(" .)")
            and self._closes(opens, inner[-1])
        ):
            return self._ending_at(opens + 1, inner[-1])._replace(opens=opens, closes=closes)
        return Quotation(opens + 1, closes - 1, None, opens, closes)

    def in_block(self, start: int, end: int) -> Iterator[Quotation]:
        """A block may hold several ementas, each closed by its citation."""
        for cite in self._cites_in(start, end):
            last = (
                bool(_SPACE.fullmatch(self.text[cite.end : end].lstrip(")]")))
                and cite.bracketed
                and cite.detailed
            )
            if cite.start > start and (last or self._closes(start, cite)):
                yield self._ending_at(start, cite)
                start = self._past_spaces(cite.end)
        if start < end and self.text[start:end].strip(" \n.)"):
            closing = self._closing_cite(end)
            yield self._trimmed(
                Quotation(start, end, closing, start, closing.end if closing else end)
            )

    def bare(self, marked: list[Quotation], limit: int) -> list[Quotation]:
        """Ementas with no marks and no indent, known by how they start and what ends them."""
        openings = [(m.end(), m) for m in _OPENING.finditer(self.text, 0, limit)]
        events: list[tuple[int, re.Match[str] | Cite]] = sorted(
            [*openings, *((c.start, c) for c in self._cites_in(0, limit))], key=lambda e: e[0]
        )
        opens = [quotation.opens for quotation in marked]
        found: list[Quotation] = []
        start, floor, strong = None, 0, False
        for at, event in events:
            around = bisect_left(opens, at + 1) - 1
            if at < floor or (
                around >= 0
                and at < marked[around].closes
                and not self._ends_inside(start, marked[around], event)
            ):
                continue
            if start is not None and self._has_ended(start, at, strong):
                found += self._left_open(start, at) if strong else ()
                start = None
            if isinstance(event, Cite):
                if start is not None and at > start and self._closes(start, event):
                    found.append(self._ending_at(start, event))
                    floor = self._past_spaces(event.end)
                    strong = self._opens_an_ementa(floor)
                    start = (
                        floor if strong or self.text[floor : floor + 2] in ("[.", "(.") else None
                    )
            elif self._cites_in(at, at + 2) and not self._opens_an_ementa(at):
                continue  # "Precedentes: REsp …"
            elif self._brings_in(event) or (start is None and self._opens_an_ementa(at)):
                if start is not None and strong:
                    if not event["colon"] or not (
                        self._opens_an_ementa(at) or "\n" in event[0] or self.text[at] in "[("
                    ):
                        continue  # a colon of the ementa's own
                    found += self._left_open(start, at)
                start, strong = at, self._opens_an_ementa(at)
        return found + (self._left_open(start, limit) if start is not None and strong else [])

    def _ends_inside(self, start: int | None, marked: Quotation, event: object) -> bool:
        """An ementa's last words may be a quotation of its own, just before its citation."""
        return start is not None and start < marked.opens and event is marked.closed_by

    def _opens_an_ementa(self, at: int) -> bool:
        head = self.text[at : at + 240].lstrip("*_")
        if cue("ementa_title").match(fold(head[:16])):
            return True
        capitals = _CAPITALS.match(head)
        # A section's title is numbered, or stands alone with no stop.
        return (
            capitals is not None
            and not _ITEM.match(head)
            and "\n\n" not in capitals[0]
            and "." in head.partition("\n\n")[0]
        )

    def _brings_in(self, opening: re.Match[str]) -> bool:
        lead_in = self.text[max(0, opening.start() - _LEAD_IN_LENGTH) : opening.start()]
        lead_in = re.split(r"(?<=[a-zà-ú]{4}|..\d\))\.\s", lead_in)[-1]
        return (
            bool(opening["colon"])
            and not lead_in.isupper()
            and has_cue("transcribes", lead_in)
            and not cue("ementa_title").fullmatch(fold(lead_in.rpartition("\n")[2]).strip() + ":")
        )

    def _has_ended(self, start: int, at: int, strong: bool) -> bool:
        if at - start > _LONGEST_QUOTATION:
            return True
        passage = self.text[start:at]
        if has_cue("own_voice", passage[-3000:]):
            return True
        # In a text with paragraphs, an ementa's are headings, numbered items and elisions.
        later = re.split(r"\n\s*\n\s*", passage)[1:]
        prose = [
            p
            for p in later
            if p
            and not (
                _PART_OF_AN_EMENTA.match(p) or p[:12].isupper() or ":" in p[:40] or p[0] in "(["
            )
        ]
        titled = cue("ementa_title").match(fold(passage[:16]))
        return len(prose) > (0 if not strong or _ITEM.search(passage) else 6 if titled else 1)

    def _closes(self, start: int, cite: Cite) -> bool:
        """Whether a citation ends the ementa, or is a precedent that the ementa itself cites."""
        text = self.text
        opening = (
            cite.start
            if text[cite.start] in "([" or not cite.bracketed
            else max(text.rfind(b, start, cite.start) for b in "([")
        )
        before = text[max(start, opening - 80) : max(start, opening)]
        ends_a_paragraph = _ENDS_A_PARAGRAPH.match(text, cite.end)
        on_its_own = re.search(r"\n[\s>*_]*\Z", before) and cite.detailed and ends_a_paragraph
        if not (cite.bracketed or on_its_own) or not (cite.detailed or ends_a_paragraph):
            return False
        if not _ENDS_A_SENTENCE.search(before) and not (ends_a_paragraph and cite.detailed):
            return False
        return not self._items_go_on(start, cite)

    def _items_go_on(self, start: int, cite: Cite) -> bool:
        after = self._past_spaces(cite.end)
        if elision := re.compile(_ELISION).match(self.text, after):
            after = self._past_spaces(elision.end())
        following = _ITEM.match(self.text[after : after + 16])
        items = _ITEM.findall(self.text[start : cite.start])
        if not following or not items:
            return False
        if following[1].isdigit():
            last = next((int(item) for item in reversed(items) if item.isdigit()), 0)
            return 0 <= int(following[1]) - last <= (9 if elision else 1)
        return any(not item.isdigit() for item in items)

    def _past_spaces(self, at: int) -> int:
        rest = re.compile(rf"[)\]]?{_QUOTERS_NOTE}{_SPACE.pattern}").match(self.text, at)
        return rest.end() if rest else at

    def _ending_at(self, start: int, cite: Cite) -> Quotation:
        end = cite.start
        if cite.bracketed and self.text[end] not in "([":
            end = max(start, *(self.text.rfind(bracket, start, end) for bracket in "(["))
        return self._trimmed(Quotation(start, end, cite, start, cite.end))

    def _left_open(self, start: int, limit: int) -> list[Quotation]:
        """With no citation to end it, an ementa surely runs to its last item's first stop."""
        passage = self.text[start : min(limit, start + _LONGEST_QUOTATION)]
        if own_voice := cue("own_voice").search(passage.lower()):
            passage = passage[: own_voice.start()]
        last, expected = 0, 1
        for item in _ITEM.finditer(passage):
            if item[1].isdigit() and int(item[1]) == expected and item.start() - last < 2500:
                last, expected = item.end(), expected + 1
        paragraphs = re.search(r"\n\s*\n", self.text) is not None
        stop = re.compile(
            r"\n\s*\n|\Z"
            if paragraphs
            else r"(?<=[a-zà-ú]{4}\.)\s|(?<=\)\.)\s"
            if last
            else r"(?<=\.)\s(?=\S*[a-z])"
        ).search(passage, last)
        end = start + (stop.start() if stop else len(passage))
        return [self._trimmed(Quotation(start, end, None, start, end))]

    def _trimmed(self, quotation: Quotation) -> Quotation:
        """Leave out the title "EMENTA:" and the marks around the words."""
        passage = self.text[quotation.start : quotation.end]
        head = re.match(r"[\s>*_\"“]*(?:(?:EMENTA|Ementa)\b[\s:.*_–-]*)?", passage)
        start = quotation.start + (head.end() if head else 0)
        return quotation._replace(
            start=start, end=max(start, quotation.start + len(passage.rstrip(' \r\n\t>*_"”')))
        )
