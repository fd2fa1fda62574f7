"""Find the sentences of the source that a sentence of the claim follows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat

from lastro._cached import once
from lastro.answers.talk import pointers_in
from lastro.documents.document import Document
from lastro.documents.sentence import Sentence
from lastro.facts.references.types import Reference
from lastro.reading.concordance import sentences_with
from lastro.reading.factuality import leads
from lastro.reading.ledger import reading_of
from lastro.reading.turns import opens_with
from lastro.results.types import Span

# A term in more sentences than this points at none of them.
_COMMON = 400
_MOST_FOUND = 6
_BRACKETED = re.compile(r"\([^()]*\)")


def vocabulary(sentence: Sentence) -> frozenset[str]:
    """The stems of its content words, and what the lexicon takes them to mean."""
    return reading_of(sentence).vocabulary


@once
def attributions(sentence: Sentence) -> list[tuple[int, int]]:
    """Where it only says what it rests on: its pointers, and its citations in brackets."""
    document, start = sentence.document, sentence.start
    cited = [
        found.span()
        for found in _BRACKETED.finditer(document.text, start, sentence.end)
        if any(isinstance(fact, Reference) for fact in document.facts_touching(*found.span()))
    ]
    return [*((start + a, start + b) for a, b in pointers_in(sentence.text)), *cited]


def with_its_leads(sentence: Sentence) -> list[Sentence]:
    """It, what brings it in, and the sentence before it if it opens with a pronoun."""
    refers_back = opens_with(sentence, "pronouns", "demonstratives")
    return [*leads(sentence), *(sentence.preceding(1) if refers_back else ()), sentence]


def sentences_at(spans: Iterable[Span], sources: Sequence[Document]) -> list[Sentence]:
    """The sentences that some spans of the sources lie in."""
    found: dict[Sentence, None] = {}
    for span in spans:
        for source in sources if span.in_ == "source" else ():
            is_its_source = (source.name, source.item, source.part) == (
                span.source,
                span.item,
                span.part,
            )
            if is_its_source and source.text.startswith(span.text, span.start):
                first, last = map(
                    source.sentence_index, (span.start, max(span.end - 1, span.start))
                )
                found |= dict.fromkeys(source.sentences_between(first, last + 1))
                break
    return list(found)


def nearest_in_words(terms: Iterable[str], sources: Sequence[Document]) -> list[Sentence]:
    """The few sentences that hold most of some terms, the best first."""
    held: Counter[tuple[Document, int]] = Counter()
    for term in dict.fromkeys(terms):
        for source in sources:
            if 0 < len(numbers := sentences_with(source, term)) <= _COMMON:
                held.update(zip(repeat(source), numbers))
    return [source.sentence(number) for (source, number), _ in held.most_common(_MOST_FOUND)]
