"""Find the sentences of the source that a sentence of the claim follows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lastro.answers.talk import pointers_in
from lastro.documents.document import Document
from lastro.facts.references.types import Reference
from lastro.reading.concordance import sentences_with
from lastro.reading.factuality import leads
from lastro.reading.ledger import ledger
from lastro.reading.turns import opens_with
from lastro.results.types import Span
from lastro.text.terms import terms

# A term in more sentences than this points at none of them.
_COMMON = 400
_MOST_FOUND = 6
_BRACKETED = re.compile(r"\([^()]*\)")


class Sentence(NamedTuple):
    """A sentence of a document, by its number."""

    document: Document
    number: int

    @property
    def text(self) -> str:
        """Its words as they are written."""
        return self.document.text[slice(*self.document.sentences[self.number])]

    def span(self) -> Span:
        """Where it stands."""
        return self.document.span(*self.document.sentences[self.number])

    @property
    def terms(self) -> frozenset[str]:
        """The stems of its content words, and what the lexicon takes them to mean."""
        return ledger(self.document)[self.number].vocabulary

    def attributions(self) -> list[tuple[int, int]]:
        """Where it only says what it rests on: its pointers, and its citations in brackets."""
        document, (start, end) = self.document, self.document.sentences[self.number]
        cited = [
            found.span()
            for found in _BRACKETED.finditer(document.text, start, end)
            if any(isinstance(fact, Reference) for fact in document.facts_touching(*found.span()))
        ]
        return [*((start + a, start + b) for a, b in pointers_in(self.text)), *cited]

    def around(self, reach: int) -> list["Sentence"]:
        """It and its neighbours, in order."""
        last = min(self.number + reach + 1, len(self.document.sentences))
        return [Sentence(self.document, at) for at in range(max(self.number - reach, 0), last)]

    def with_what_it_leans_on(self) -> list["Sentence"]:
        """It, what brings it in, and the sentence before it if it opens with a pronoun."""
        earlier = leads(*self)
        if self.number and opens_with(*self, "pronouns", "demonstratives"):
            earlier.append(self.number - 1)
        return [Sentence(self.document, at) for at in (*earlier, self.number)]


def sentences_at(spans: Iterable[Span], sources: Sequence[Document]) -> list[Sentence]:
    """The sentences that some spans of the sources lie in."""
    found: dict[Sentence, None] = {}
    for span in spans:
        for source in sources if span.in_ == "source" else ():
            is_its_home = (source.name, source.item, source.part) == (
                span.source,
                span.item,
                span.part,
            )
            if is_its_home and source.text.startswith(span.text, span.start):
                first, last = map(
                    source.sentence_index, (span.start, max(span.end - 1, span.start))
                )
                found |= dict.fromkeys(Sentence(source, at) for at in range(first, last + 1))
                break
    return list(found)


def nearest_in_words(text: str, sources: Sequence[Document]) -> list[Sentence]:
    """The few sentences that hold most of a text's terms, the best first."""
    held: Counter[Sentence] = Counter()
    for term in dict.fromkeys(terms(text)):
        for source in sources:
            numbers = sentences_with(source, term)
            held.update(Sentence(source, at) for at in numbers if len(numbers) <= _COMMON)
    return [sentence for sentence, _ in held.most_common(_MOST_FOUND)]
