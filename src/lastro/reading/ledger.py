"""A document's facts and statements, each sentence and each cell read once and on demand."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from lastro._cached import cached, once
from lastro.documents.blocks import Block
from lastro.documents.cells import is_value
from lastro.documents.document import Document
from lastro.documents.sentence import Sentence
from lastro.facts.types import Fact, Moment, Quantity
from lastro.reading.cells import read_cells
from lastro.reading.frames import (
    Frame,
    frame_a_cell,
    frame_a_claim,
    frame_a_source,
    frame_of_cells,
    frames_above,
    read_frame,
)
from lastro.reading.mentions import Mention
from lastro.reading.phrases import phrases
from lastro.reading.sentences import read_statements, with_bases
from lastro.reading.statements import AROUND, Statement
from lastro.reading.tokens import PERIOD, SUBJECT, Origin, Token, is_a_name, read_tokens
from lastro.reading.values import is_unscaled, read_scale_note, scaled
from lastro.text.terms import stem

_MOST_TERMS_OF_A_TOPIC, _NEIGHBOURS, _NOTE_REACH = 4, 8, 3000
_AND, _LIST_REACH = re.compile(r",?\s+(?:\d{4},?\s+)?(?:and\s+|e\s+(?:de\s+)?)?"), 16


class SentenceReading:
    """One sentence's tokens and statements. A table's row is read by its cells instead."""

    def __init__(self, ledger: "Ledger", sentence: Sentence) -> None:
        self.index, self._ledger, self._sentence = sentence.number, ledger, sentence
        self.start, self.end = sentence.start, sentence.end
        self.tokens = read_tokens(ledger.document, self.start, self.end)

    @cached
    def statements(self) -> dict[int, Statement]:
        """Its statements in order, under the position of each one's figure."""
        found = self._ledger.read(self.tokens, self.start, self.end)
        for statement in found:
            self._ledger.frame(statement)
        return {statement.fact.start: statement for statement in found}

    @cached
    def _in_order(self) -> list[Statement]:
        return list(self.statements.values())

    def near(self, statement: Statement) -> list[Statement]:
        """Its other statements; of a long list, those around this one."""
        at = bisect_right(self._in_order, statement.fact.start, key=lambda other: other.fact.start)
        around = self._in_order[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]
        return [other for other in around if other is not statement]

    @cached
    def terms(self) -> frozenset[str]:
        """All that names a subject in it."""
        return frozenset(t.value for t in self.tokens if t.slot in SUBJECT or t.slot == "weak")

    @cached
    def vocabulary(self) -> frozenset[str]:
        """The stems of all its content words, and the terms that they stand for."""
        return self.terms.union(self._sentence.terms)

    @cached
    def is_a_topic(self) -> bool:
        """Whether it is short and has no figure, and so only says what comes next."""
        has_a_figure = any(token.slot == "figure" for token in self.tokens)
        return not has_a_figure and 0 < len(self.terms) <= _MOST_TERMS_OF_A_TOPIC

    @cached
    def is_a_forecast(self) -> bool:
        """Whether it expects something, and reports nothing."""
        return {token.value for token in self.tokens if token.slot == "status"} == {"forecast"}

    @cached
    def places(self) -> list[Token]:
        """The names that follow "in" and the like: "in China"."""
        pairs = pairwise(self.tokens)
        words = (
            word
            for mark, word in pairs
            if mark.meaning == ("mark", "in") and mark.last == word.first
        )
        return [
            word for word in words if word.slot == "word" and is_a_name(self._ledger.document, word)
        ]

    @cached
    def segments(self) -> list[Token]:
        """The words that it calls a part of the whole: "our snacks business"."""
        pairs = pairwise(self.tokens)
        return [
            word
            for word, mark in pairs
            if word.slot == "word" and mark.value == "part" and word.last == mark.first
        ]

    @cached
    def earners(self) -> list[Token]:
        """The names that it gives revenue of their own."""
        revenues = (own for own in self.statements.values() if "revenue" in own["metric"])
        return [
            t
            for own in revenues
            for t in own["word"].values()
            if own.touches(t, 0) and is_a_name(own.document, t)
        ]

    @cached
    def swappable(self) -> dict[str, dict[tuple[str, ...], list[Token]]]:
        """Its directions and periods, under their slot and the words on both sides."""
        wording = self._ledger.document.wording
        start, end = self._sentence.words.start, self._sentence.words.stop
        places: dict[str, dict[tuple[str, ...], list[Token]]] = {}
        for token in self.tokens:
            if token.slot in ("direction", "part", "year"):
                before = wording.words[max(token.first - 2, start) : token.first]
                after = wording.words[token.last : min(token.last + 2, end)]
                if len(around := (*before, *after)) > 2:
                    places.setdefault(token.slot, {}).setdefault(around, []).append(token)
        return places

    @cached
    def periods(self) -> list[Token]:
        """The periods that it speaks of, and does not only compare with."""
        if self._sentence.block.table:
            return []
        bases = {t for s in self.statements.values() if s.role == "base" for t in s.tokens(PERIOD)}
        return [
            token
            for phrase in phrases(self.tokens)
            if phrase.link != "compare"
            for token in with_bases(phrase.tokens)
            if token.slot in PERIOD and token not in bases
        ]


class Ledger:
    """All that is read of one document. Threads may share it: of two readings, the first stays."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._statements: dict[Mention, Statement] = {}
        self._groups: list[list[Statement]] = []

    def __getitem__(self, index: int) -> SentenceReading:
        return reading_of(self.document.sentence(index))

    def release(self) -> None:
        """Undo its cycles, so that it is freed at once: collecting them takes a tenth of a check.

        Its statements must no longer be in use.
        """
        for group in self._groups:
            group.clear()
        self.document.forget()

    def before(self, index: int, count: int) -> list[SentenceReading]:
        """So many sentences before one, the nearest first."""
        return [self[at] for at in range(index - 1, max(index - count, 0) - 1, -1)]

    @cached
    def company(self) -> frozenset[str]:
        """The words of the name in "Norvik reported revenue of", if the text opens with that."""
        opening = (self[at].statements for at in range(min(len(self.document.sentences), 3)))
        first = next((own for found in opening for own in found.values()), None)
        verb, measure = (first.first("status"), first.first("metric")) if first else (None, None)
        if not (first and verb and measure and verb.last <= measure.first):
            return frozenset()
        return frozenset(t.value for t in first["word"].values() if t.last <= verb.first)

    @cached
    def mentions(self) -> list[Mention]:
        """Every fact in order, a table's as its cells give them."""
        document = self.document
        found: list[Mention] = []
        at = 0
        may_have_tables = "\n" in document.text or "<" in document.text or document.layout.grids
        for block in [own for own in document.blocks if own.table] if may_have_tables else ():
            found += map(self._in_prose, document.facts_touching(at, block.start))
            found += self._in_a_table(block)
            at = block.end
        found += map(self._in_prose, document.facts_touching(at, len(document.text)))
        return sorted(found, key=lambda mention: mention.fact.start) if at else found

    def _in_prose(self, fact: Fact) -> Mention:
        readings = self._with_lent_scales((fact,))
        if isinstance(fact, Moment) and fact.value == str(fact.year):
            # "December 31, 2031 and 2030" is two dates.
            for date in self.document.facts_touching(fact.start - _LIST_REACH, fact.start - 1):
                if (
                    isinstance(date, Moment)
                    and date.day
                    and date.year
                    and _AND.fullmatch(self.document.text, date.end, fact.start)
                ):
                    readings += (
                        replace(
                            date,
                            year=fact.year,
                            value=fact.value + date.value[4:],
                            start=fact.start,
                            end=fact.end,
                        ),
                    )
        return Mention(self.document, readings)

    def _in_a_table(self, block: Block) -> Iterator[Mention]:
        assert block.table
        document, rows = self.document, block.table.rows
        for cell, readings in read_cells(document, block):
            yield Mention(document, self._with_lent_scales(readings), cell)
        body = sorted((cell.start, cell.end) for row in rows for cell in row.cells.values())
        for fact in document.facts_touching(block.start, block.end):
            before = bisect_left(body, (fact.end,))
            if not before or body[before - 1][1] <= fact.start:
                yield Mention(document, (fact,))
        # A date may be split between the rows of a header.
        for header in {tuple(own) for row in rows for own in row.header if len(own) > 1}:
            dates = {token.fact for token in frame_of_cells(document, header).of({"day"})}
            for date in filter(None, dates if document.place == "source" else ()):
                yield Mention(
                    document, (replace(date, start=header[-1].start, end=header[-1].end),)
                )

    def _with_lent_scales(self, readings: tuple[Fact, ...]) -> tuple[Fact, ...]:
        """An answer may give its scale apart from its figures, or leave that to the question."""
        fact, document = readings[0], self.document
        if not isinstance(fact, Quantity) or not is_unscaled(fact) or not self.has_a_scale_note:
            return readings
        start, end = document.sentence_at(fact.start)
        if document.place == "claim":
            start = max(start - _NOTE_REACH, 0)
        texts = (
            document.text[max(start, fact.start - _NOTE_REACH) : min(end, fact.end + 80)],
            document.title,
        )
        scales = dict.fromkeys(scale for text in texts for scale in read_scale_note(text).scales)
        return *readings, *(scaled(fact, scale) for scale in scales)

    @cached
    def has_a_scale_note(self) -> bool:
        """Whether it may say somewhere that its figures are in thousands or millions."""
        text = f"{self.document.folded.text} {self.document.title.lower()}"
        return any(word in text for word in ("illions", "thousands", "em mil", "$ mil", "000)"))

    @cached
    def _starts(self) -> list[int]:
        return [mention.fact.start for mention in self.mentions]

    def between(self, start: int, end: int) -> list[Mention]:
        """The mentions that overlap a stretch."""
        first, last = bisect_left(self._starts, start), bisect_left(self._starts, end)
        while first and self.mentions[first - 1].fact.end > start:
            first -= 1
        return self.mentions[first:last]

    def statement(self, mention: Mention) -> Statement | None:
        """What is said of a mention, if it is a figure."""
        if known := self._statements.get(mention):
            return known
        if not isinstance(mention.fact, Quantity) or mention.doubtful:
            return None
        sentence = self.document.sentence_index(mention.fact.start)
        if not mention.cell:
            said = self[sentence].statements.get(mention.fact.start)
            return said and self._statements.setdefault(mention, said)
        own = mention.cell.row.cells[mention.cell.column]
        if is_value(own.text):
            found = [Statement(mention, self.document, mention.fact, sentence)]
            found[0].group = found
        else:
            found = self.read(read_tokens(self.document, own.start, own.end), own.start, own.end)
        for statement in found:
            frame_a_cell(statement, mention.cell)
            self.frame(statement)
            self._statements.setdefault(statement.mention, statement)
        return self._statements.get(mention)

    def read(self, tokens: list[Token], start: int, end: int) -> list[Statement]:
        """The statements of a stretch, by its own words alone."""
        here = {mention.fact.start: mention for mention in self.between(start, end)}
        tokens = [
            t
            for t in tokens
            if t.slot != "figure"
            or (t.fact and t.fact.start in here and isinstance(here[t.fact.start].fact, Quantity))
        ]
        return read_statements(self.document, (start, end), tokens, here)

    def frame(self, statement: Statement) -> None:
        """Add what stands above a statement: its topic, its headings, and the title or question."""
        is_a_claim = self.document.place == "claim"
        if is_a_claim:
            self._groups.append(statement.group)
        (frame_a_claim if is_a_claim else frame_a_source)(statement, self.frames(statement))
        block = self.document.block_at(statement.fact.start)
        for earlier in self.before(statement.sentence, 1) if is_a_claim and not block.table else ():
            if earlier.start >= block.start:  # "Its revenue" is of what the writer has just named.
                named = [token for token in earlier.tokens if token.slot == "word"]
                statement.frame += named
                statement.add_stems((token.value for token in named), AROUND)

    def frames(self, statement: Statement) -> Iterator[Frame]:
        """All that stands above a statement, the nearest first."""
        document = self.document
        yield from self._topic(statement)
        yield from frames_above(document, statement.fact.start)
        if document.title:
            origin: Origin = "question" if document.place == "claim" else "heading"
            yield read_frame(document.title, document.scan.language, origin)

    def _topic(self, statement: Statement) -> Iterator[Frame]:
        """A table's caption, or a sentence just before such as "Turning to Cloud."."""
        document, cell = self.document, statement.mention.cell
        if document.place == "claim":
            return
        index = document.sentence_index(cell.table.start) if cell else statement.sentence
        for sentence in self.before(index, 1):
            place = sentence.start, sentence.end
            if not document.block_at(sentence.start).table and (cell or sentence.is_a_topic):
                yield read_frame(
                    document.text[slice(*place)], document.scan.language, "heading", place
                )

    @cached
    def by_term(self) -> dict[str, list[Statement]]:
        """Every statement, under each term of its subject and of its frame."""
        found: dict[str, list[Statement]] = {}
        for statement in filter(None, map(self.statement, self.mentions)):
            stems = statement.stems if statement.mention.cell else ()
            for term in {*statement.terms, *statement.frame_terms, *stems}:
                found.setdefault(term, []).append(statement)
        return found

    def with_term(self, term: str, position: int, count: int) -> list[Statement]:
        """The statements of a subject that stand nearest to a position."""
        found = self.by_term.get(term, [])
        at = bisect_right(found, position, key=lambda statement: statement.fact.start)
        first = max(min(at - count // 2, len(found) - count), 0)
        return found[first : first + count]

    @cached
    def stems(self) -> frozenset[str]:
        """The stems of all its words, and of its title's."""
        title = read_frame(self.document.title, self.document.scan.language, "stated")
        return frozenset((*map(stem, self.document.wording.places), *title.stems))


@once
def ledger(document: Document) -> Ledger:
    """The document's ledger."""
    return Ledger(document)


@once
def reading_of(sentence: Sentence) -> SentenceReading:
    """A sentence's tokens and statements."""
    return SentenceReading(ledger(sentence.document), sentence)


def statement_of(mention: Mention) -> Statement | None:
    """What its document says of a mention, if it is a figure."""
    return ledger(mention.document).statement(mention)
