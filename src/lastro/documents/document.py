"""A claim, a citation or a source, each part of it parsed once and only when needed."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from lastro._cached import cached
from lastro.documents.decisions.outline import Outline, read_outline
from lastro.facts.extract import read_facts
from lastro.facts.scan import Scan
from lastro.facts.types import Fact, Quantity
from lastro.results.types import Place, Span
from lastro.text.folding import Folded
from lastro.text.sentences import sentence_spans
from lastro.text.wording import Wording

T = TypeVar("T")


class Document:
    def __init__(
        self,
        text: str,
        place: Place = "source",
        *,
        name: str | None = None,
        item: int | None = None,
        part: str | None = None,
        page_starts: Sequence[int] = (),
        language: str | None = None,
        fallback: str | None = None,
    ) -> None:
        self.text = text
        self.is_blank = not text or text.isspace()
        self.place = place
        self.name = name
        self.item = item
        self.part = part
        self._page_starts = page_starts
        self._language = language
        self._fallback = fallback
        self._readings: dict[object, Any] = {}

    def as_a_claim(self) -> "Document":
        """The same text as a claim, which need not be parsed again."""
        claim = Document(self.text, "claim")
        claim.folded, claim.scan, claim.wording = self.folded, self.scan, self.wording
        claim.facts = self.facts
        return claim

    def once(self, read: Callable[["Document"], T]) -> T:
        """What another module reads in this document, kept for as long as the document is."""
        if read not in self._readings:
            self._readings[read] = read(self)
        reading: T = self._readings[read]
        return reading

    @cached
    def folded(self) -> Folded:
        return Folded(self.text)

    @cached
    def scan(self) -> Scan:
        return Scan(self.folded, self._language, self._fallback)

    @cached
    def wording(self) -> Wording:
        return Wording(self.folded)

    @cached
    def facts(self) -> list[Fact]:
        return read_facts(self.scan, with_doubtful=True)

    @cached
    def quantities(self) -> list[tuple[str, str, str | None]]:
        """The kind, value and unit of each quantity that is surely one."""
        return [
            (fact.kind, fact.value, fact.unit)
            for fact in self.facts
            if isinstance(fact, Quantity) and not fact.doubtful
        ]

    @cached
    def exact_quantities(self) -> frozenset[tuple[str, str, str | None]]:
        written = (f for f in self.facts if isinstance(f, Quantity) and not f.paraphrase)
        return frozenset((fact.kind, fact.value, fact.unit) for fact in written)

    @cached
    def sentences(self) -> list[tuple[int, int]]:
        return list(sentence_spans(self.text))

    @cached
    def outline(self) -> Outline | None:
        """Its parts, if it is a court's decision."""
        return read_outline(self.folded, self.part) if self.place == "source" else None

    @cached
    def _fact_starts(self) -> list[int]:
        return [fact.start for fact in self.facts]

    def facts_touching(self, start: int, end: int) -> list[Fact]:
        first, last = bisect_left(self._fact_starts, start), bisect_left(self._fact_starts, end)
        while first and self.facts[first - 1].end > start:
            first -= 1
        return self.facts[first:last]

    def sentence_at(self, position: int) -> tuple[int, int]:
        return self.sentences[self.sentence_index(position)]

    def sentence_index(self, position: int) -> int:
        return (bisect_left(self.sentences, (position + 1,)) or 1) - 1

    def sentence_words(self, word: int) -> tuple[int, int]:
        """The first word of a word's sentence, and the first word after that sentence."""
        start, end = self.sentence_at(self.wording.span(word, word + 1)[0])
        return self.wording.word_at(start), self.wording.word_at(end)

    def span(self, start: int = 0, end: int | None = None) -> Span:
        end = len(self.text) if end is None else end
        page = bisect_right(self._page_starts, start) or None
        section = self.outline.section(start, end) if self.outline else None
        text = self.text[start:end]
        return Span(self.place, start, end, text, self.name, self.item, page, self.part, section)

    def span_of_words(self, first: int, last: int) -> Span:
        return self.span(*self.wording.span(first, last))
