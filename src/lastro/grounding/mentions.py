"""A fact in its document, and how alike the words around two facts are."""

import re
from collections.abc import Collection

from lastro._cached import cached
from lastro.documents.document import Document
from lastro.facts.types import Fact, Quantity
from lastro.languages import words_of_all_languages
from lastro.results.types import Span

_AUTHOR = re.compile(r"\([A-ZÀ-Ú][^()\d]*,\s\Z")
_REACH = 8
_STEM_LENGTH = 5


class Mention:
    def __init__(self, document: Document, fact: Fact) -> None:
        self.document = document
        self.fact = fact
        self.doubtful = isinstance(fact, Quantity) and fact.doubtful

    def span(self) -> Span:
        return self.document.span(self.fact.start, self.fact.end)

    @cached
    def neighbours(self) -> tuple[list[str], list[str]]:
        """The words before it and after it in its sentence, the nearest first."""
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
            for distance, word in enumerate(content):
                stem = word[:_STEM_LENGTH]
                weights[stem] = max(weights.get(stem, 0), 1 / (1 + distance / 2))
        return weights

    @property
    def stems(self) -> Collection[str]:
        return self._weights.keys()

    def likeness(self, other: "Mention") -> float:
        """About 1 for each nearby word they share, and more for the same order of words."""
        theirs = other._weights
        score = sum(min(w, theirs[stem]) for stem, w in self._weights.items() if stem in theirs)
        for own_side, other_side in zip(self.neighbours, other.neighbours, strict=True):
            for word, counterpart in zip(own_side, other_side, strict=False):
                if word != counterpart:
                    break
                score += 0.25
        return score

    def is_about_the_answer(self) -> bool:
        """ "Two main reasons", or the year of "(Smith et al., 2020)": no fact of the source's."""
        fact, text = self.fact, self.document.text
        if fact.kind == "period":
            return bool(
                _AUTHOR.search(text[max(0, fact.start - 60) : fact.start])
            ) and text.startswith(")", fact.end)
        small = isinstance(fact, Quantity) and fact.counts and fact.amount < 10
        return small and not words_of_all_languages("words", "discourse_nouns").isdisjoint(
            self.neighbours[1][:2]
        )

    def is_called_a_fall(self) -> bool:
        before, after = self.neighbours
        return not words_of_all_languages("words", "falling").isdisjoint([*before, *after[:3]])


def mentions(document: Document, start: int = 0, end: int | None = None) -> list[Mention]:
    known = document.once(_by_start)
    if end is None:
        return list(known.values())
    return [known[fact.start, fact.end] for fact in document.facts_touching(start, end)]


def _by_start(document: Document) -> dict[tuple[int, int], Mention]:
    return {(fact.start, fact.end): Mention(document, fact) for fact in document.facts}
