"""A document's figures and the periods that frame them, each sentence read once and on demand."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

from lastro._cached import cached
from lastro.documents.document import Document
from lastro.facts.types import Fact, Moment, Quantity
from lastro.reading.figures import Figure
from lastro.reading.lexicon import unlisted
from lastro.reading.phrases import phrases
from lastro.reading.sentences import read_figures, with_bases
from lastro.reading.tokens import PERIOD, SUBJECT, Token, read_tokens

_LONGEST_HEADING = 4
_NEIGHBOURS = 8


class Sentence:
    def __init__(self, document: Document, index: int) -> None:
        self._document, self._index = document, index
        self.tokens = read_tokens(document, *document.sentences[index])
        self._in_order = read_figures(document, index, self.tokens)
        self.figures = {figure.fact.start: figure for figure in self._in_order}

    def near(self, figure: Figure) -> list[Figure]:
        """Its other figures; of a long list, those around this one."""
        at = bisect_right(self._in_order, figure.fact.start, key=lambda other: other.fact.start)
        around = self._in_order[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]
        return [other for other in around if other is not figure]

    @cached
    def terms(self) -> frozenset[str]:
        return frozenset(t.value for t in self.tokens if t.slot in SUBJECT or t.slot == "weak")

    @cached
    def topic(self) -> frozenset[str]:
        """Its terms, if it is short and has no figure, and so only says what comes next."""
        return frozenset() if self.figures or len(self.terms) > _LONGEST_HEADING else self.terms

    @cached
    def swappable(self) -> dict[str, dict[tuple[str, ...], list[Token]]]:
        """Its directions and periods, under their slot and the words on both sides."""
        words = self._document.wording.words
        start, end = map(self._document.wording.word_at, self._document.sentences[self._index])
        places: dict[str, dict[tuple[str, ...], list[Token]]] = {}
        for token in self.tokens:
            if token.slot in ("direction", "part", "year"):
                before = words[max(token.first - 2, start) : token.first]
                after = words[token.last : min(token.last + 2, end)]
                if len(around := (*before, *after)) > 2:
                    places.setdefault(token.slot, {}).setdefault(around, []).append(token)
        return places

    @cached
    def periods(self) -> list[Token]:
        """The periods that it speaks of, and does not only compare with."""
        figures = self.figures.values()
        bases = {t for f in figures if f.role == "base" for t in f.tokens(PERIOD)}
        return [
            token
            for phrase in phrases(self.tokens)
            if phrase.link != "compare"
            for token in with_bases(phrase.tokens)
            if token.slot in PERIOD and token not in bases
        ]


class Ledger:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._sentences: dict[int, Sentence] = {}

    def __getitem__(self, index: int) -> Sentence:
        if index not in self._sentences:
            self._sentences[index] = Sentence(self.document, index)
        return self._sentences[index]

    def figure(self, fact: Fact) -> Figure | None:
        return self[self.document.sentence_index(fact.start)].figures.get(fact.start)

    def before(self, index: int, count: int) -> list[Sentence]:
        """The nearest first."""
        return [self[at] for at in range(index - 1, max(index - count, 0) - 1, -1)]

    @cached
    def by_term(self) -> dict[str, list[Figure]]:
        """Every figure, under each term of its subject."""
        found: dict[str, list[Figure]] = {}
        for fact in self.document.facts:
            if isinstance(fact, Quantity) and (figure := self.figure(fact)):
                for term in {*figure.terms, *self.heading(figure)}:
                    found.setdefault(term, []).append(figure)
        return found

    def with_term(self, term: str, near: Figure, count: int) -> list[Figure]:
        """The figures of a subject that stand nearest to one."""
        figures = self.by_term.get(term, [])
        at = bisect_right(figures, near.fact.start, key=lambda figure: figure.fact.start)
        return figures[max(at - count // 2, 0) : at + count // 2]

    def sentences_about(self, terms: Iterable[str], count: int) -> list[list[Figure]]:
        """The figures of the terms, sentence by sentence, from the rarest term on."""
        found: dict[int, list[Figure]] = {}
        lists = sorted((self.by_term.get(term, []) for term in terms), key=len)
        for figure in islice(chain.from_iterable(lists), 4 * count):
            if figure.sentence not in found and len(found) < count:
                around = [figure, *self[figure.sentence].near(figure)]
                found[figure.sentence] = sorted(around, key=lambda other: other.fact.start)
        return [figures for figures in found.values() if len(figures) > 1]

    def heading(self, figure: Figure) -> frozenset[str]:
        """ "Turning to Cloud." names the subject of the figures in the next sentence."""
        before = self.before(figure.sentence, 1)
        return before[0].topic if before else frozenset()

    @cached
    def stems(self) -> frozenset[str]:
        return frozenset(
            stem for word in self.document.wording.places for _, stem in unlisted(word)
        )

    @cached
    def main_period(self) -> set[tuple[str, str]]:
        """The quarter and the year that it names first, and those that it names most."""
        moments = [fact for fact in self.document.facts if isinstance(fact, Moment)]
        quarters = [f"Q{moment.quarter}" for moment in moments if moment.quarter]
        years = [str(moment.year) for moment in moments if moment.year]
        main = {("length", "3")} if quarters else set()
        for slot, named in (("part", quarters), ("year", years)):
            if named:
                main |= {(slot, named[0]), (slot, Counter(named).most_common(1)[0][0])}
        return main


def ledger(document: Document) -> Ledger:
    return document.once(Ledger)
