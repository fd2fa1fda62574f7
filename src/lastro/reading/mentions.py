"""A fact in its document, and how alike the words around two facts are."""

import re
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from lastro._cached import cached
from lastro.documents.document import Document
from lastro.facts.types import Fact, Quantity
from lastro.languages import words_of_all_languages
from lastro.reading.cells import Cell
from lastro.results.types import Span
from lastro.text.terms import stem, words

_AUTHOR = re.compile(r"\([A-ZÀ-Ú][^()\d]*,\s\Z")
_REACH = 8


class Mention:
    """A fact where it stands. A cell's may be read in several ways; `fact` is the first."""

    def __init__(
        self, document: Document, readings: Sequence[Fact], cell: Cell | None = None
    ) -> None:
        self.document, self.readings, self.cell = document, readings, cell
        self.fact = fact = readings[0]
        self.doubtful = isinstance(fact, Quantity) and fact.doubtful
        self.damaged = isinstance(fact, Quantity) and fact.damaged

    def span(self) -> Span:
        """Where it stands, with a cell's labels and scale."""
        span, cell = self.document.span(self.fact.start, self.fact.end), self.cell
        if cell is None:
            return span
        scale = cell.scale if cell.scale != 1 else None
        return replace(span, row=cell.row_label, column=cell.column_label, scale=scale)

    @cached
    def neighbours(self) -> tuple[list[str], list[str]]:
        """The words before it and after it in its sentence, the nearest first."""
        if self.cell:
            return words(self.cell.row_label)[::-1][:_REACH], words(self.cell.column_label)[:_REACH]
        wording = self.document.wording
        start, end = self.document.sentence_at(self.fact.start)
        first, last = wording.word_at(self.fact.start), wording.word_at(self.fact.end)
        before = wording.words[max(wording.word_at(start), first - _REACH) : first]
        return before[::-1], wording.words[last : min(wording.word_at(end), last + _REACH)]

    @cached
    def _weights(self) -> dict[str, float]:
        function_words = words_of_all_languages("words", "function_words")
        weights: dict[str, float] = {}
        for side in self.neighbours:
            content = (word for word in side if word.isalpha() and word not in function_words)
            for distance, own in enumerate(map(stem, content)):
                weights[own] = max(weights.get(own, 0), 1 / (1 + distance / 2))
        return weights

    @property
    def stems(self) -> Collection[str]:
        """The stems of the content words around it."""
        return self._weights.keys()

    def likeness(self, other: "Mention") -> float:
        """About 1 for each nearby word they share, and more for the same order of words."""
        theirs = other._weights
        score = sum(min(w, theirs[own]) for own, w in self._weights.items() if own in theirs)
        for own_side, other_side in zip(self.neighbours, other.neighbours, strict=True):
            for word, counterpart in zip(own_side, other_side, strict=False):
                if word != counterpart:
                    break
                score += 0.25
        return score

    def is_beside(self, key: str, before: int, after: int) -> bool:
        """Whether a word of a list in `words.toml` stands within so many words of it."""
        near = [*self.neighbours[0][:before], *self.neighbours[1][:after]]
        return not words_of_all_languages("words", key).isdisjoint(near)

    def is_about_the_answer(self) -> bool:
        """Whether it is no fact of the source's: "two main reasons", "(Smith et al., 2020)"."""
        fact = self.fact
        if fact.kind == "period":
            return dates_an_author(self.document.text, fact)
        small = isinstance(fact, Quantity) and fact.counts and fact.amount < 10
        return small and self.is_beside("discourse_nouns", 0, 2)


def dates_an_author(text: str, year: Fact) -> bool:
    """Whether a year is that of "(Smith et al., 2020)"."""
    before = text[max(0, year.start - 60) : year.start]
    return text.startswith(")", year.end) and _AUTHOR.search(before) is not None
