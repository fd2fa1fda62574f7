"""An answer, a question, a citation or a source, each part of it parsed once and only on demand."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from lastro._cached import cached
from lastro.documents.blocks import Block, read_blocks
from lastro.documents.decisions.outline import Outline, read_outline
from lastro.documents.layout import Layout
from lastro.documents.sentence import Sentence, Word
from lastro.facts.extract import read_facts
from lastro.facts.scan import Scan
from lastro.facts.types import Fact, Quantity
from lastro.results.types import Place, Span
from lastro.text.folding import Folded
from lastro.text.sentences import sentence_spans
from lastro.text.wording import Wording

_START = attrgetter("start")


class Document:
    """A text and its readings. `title` frames all of it: a chunk's title, or an answer's question.

    `language` settles 1.234 and 03/07/2019, and `fallback` is for a text too short to show its own.
    """

    def __init__(
        self,
        content: str | Layout,
        place: Place = "source",
        *,
        name: str | None = None,
        item: int | None = None,
        part: str | None = None,
        title: str = "",
        url: str = "",
        language: str | None = None,
        fallback: str | None = None,
    ) -> None:
        self.layout = Layout(content) if isinstance(content, str) else content
        self.text = self.layout.text
        self.is_blank = not self.text or self.text.isspace()
        self.place = place
        self.name = name
        self.item = item
        self.part = part
        self.title = title
        self.url = url or None
        self._language = language
        self._fallback = fallback
        # What `once` keeps.
        self.readings: dict[object, Any] = {}
        self._sentences: dict[int, Sentence] = {}

    @property
    def ocr_pages(self) -> tuple[int, ...]:
        """The pages whose text comes from OCR, counted from 1."""
        return self.layout.ocr_pages

    @property
    def unread_pages(self) -> tuple[int, ...]:
        """The pages with print that was not read, counted from 1."""
        return self.layout.unread_pages

    @cached
    def folded(self) -> Folded:
        """Its text without differences of form."""
        return Folded(self.text)

    @cached
    def scan(self) -> Scan:
        """Its folded text and its language, for the readers of facts."""
        return Scan(self.folded, self._language, self._fallback)

    @cached
    def wording(self) -> Wording:
        """Its words, with their places."""
        return Wording(self.folded)

    @cached
    def facts(self) -> list[Fact]:
        """The facts as they are written: no header's scale touches them."""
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
        """The kind, value and unit of each quantity that is no paraphrase."""
        written = (f for f in self.facts if isinstance(f, Quantity) and not f.paraphrase)
        return frozenset((fact.kind, fact.value, fact.unit) for fact in written)

    @cached
    def blocks(self) -> list[Block]:
        """Its paragraphs, headings, items and tables, in order."""
        return read_blocks(self.layout)

    @cached
    def sentences(self) -> list[tuple[int, int]]:
        """Their spans. None crosses a block, and a table has one for its header and each row."""
        return [span for block in self.blocks for span in self._sentences_of(block)] or [(0, 0)]

    def _sentences_of(self, block: Block) -> Iterator[tuple[int, int]]:
        at = block.start
        for row in block.table.rows if block.table else ():
            if any(map(str.isalnum, self.text[at : max(row.start, at)])) and any(
                map(str.isalpha, self.text[at : row.start])
            ):
                yield at, row.start
            if row.end > at:
                yield max(row.start, at), row.end
                at = row.end
        if at == block.start:
            yield from ((at + a, at + b) for a, b in sentence_spans(self.text[at : block.end]))

    @cached
    def outline(self) -> Outline | None:
        """Its parts, if it is a court's decision."""
        return read_outline(self.folded, self.part) if self.place == "source" else None

    @cached
    def _fact_starts(self) -> list[int]:
        return [fact.start for fact in self.facts]

    def facts_touching(self, start: int, end: int) -> list[Fact]:
        """The facts that overlap a stretch."""
        first, last = bisect_left(self._fact_starts, start), bisect_left(self._fact_starts, end)
        while first and self.facts[first - 1].end > start:
            first -= 1
        return self.facts[first:last]

    def block_at(self, position: int) -> Block:
        """The block that holds a position, or else the one before it."""
        at = bisect_right(self.blocks, position, key=_START)
        return self.blocks[max(at - 1, 0)] if self.blocks else Block("paragraph", 0, 0)

    def sentence(self, number: int) -> Sentence:
        """The sentence of a number, counted from 0."""
        kept = self._sentences
        return kept.get(number) or kept.setdefault(number, Sentence(self, number))

    def forget(self) -> None:
        """Drop what `once` has kept for it and its sentences. It is read anew if it is needed."""
        for sentence in self._sentences.values():
            sentence.readings.clear()
        self._sentences.clear()
        self.readings.clear()

    def sentences_between(self, first: int, last: int) -> list[Sentence]:
        """The sentences from one number up to, but not including, another, as far as they go."""
        return [self.sentence(at) for at in range(max(first, 0), min(last, len(self.sentences)))]

    def sentence_holding(self, position: int) -> Sentence:
        """The sentence that holds a position."""
        return self.sentence(self.sentence_index(position))

    def word_from(self, position: int) -> Word:
        """The first word from a position on, or else the last one."""
        wording = self.wording
        number = min(wording.word_at(position), len(wording.words) - 1)
        return Word(self.sentence_holding(wording.span(number, number + 1)[0]), number)

    def sentence_at(self, position: int) -> tuple[int, int]:
        """The span of the sentence that holds a position."""
        return self.sentences[self.sentence_index(position)]

    def sentence_index(self, position: int) -> int:
        """The number of the sentence that holds a position."""
        return (bisect_left(self.sentences, (position + 1,)) or 1) - 1

    def sentence_words(self, word: int) -> tuple[int, int]:
        """The first word of a word's sentence, and the first word after that sentence."""
        words = self.sentence_holding(self.wording.span(word, word + 1)[0]).words
        return words.start, words.stop

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """A stretch of the text, with its source, page and section. By default, all of it."""
        end = len(self.text) if end is None else end
        page = bisect_right(self.layout.page_starts, start) or None
        section = self.outline.section(start, end) if self.outline else None
        text = self.text[start:end]
        return Span(
            self.place,
            start,
            end,
            text,
            self.name,
            self.item,
            page,
            self.part,
            section,
            url=self.url,
        )

    def span_of_words(self, first: int, last: int) -> Span:
        """The stretch from one word up to, but not including, another."""
        return self.span(*self.wording.span(first, last))
