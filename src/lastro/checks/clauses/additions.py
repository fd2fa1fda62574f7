"""A clause of the claim that nothing in the source answers to: "…and the CEO resigned"."""

from collections.abc import Iterator, Sequence

from lastro.answers.talk import signposts, without_attribution
from lastro.checks.clauses.counterparts import (
    nearest_in_words,
    vocabulary,
)
from lastro.documents.document import Document
from lastro.documents.sentence import Sentence
from lastro.reading.frames import read_frame
from lastro.reading.ledger import reading_of
from lastro.reading.names import names_in
from lastro.reading.phrases import Phrase, phrases
from lastro.reading.tokens import SUBJECT, Token
from lastro.reading.turns import speaker
from lastro.results.types import Span
from lastro.text.terms import terms

_FEWEST_WORDS = 2
_NEIGHBOURS = 2
_ADVERB = ("ly", "mente")


def without_a_counterpart(
    said: Sentence, evidence: Sequence[Sentence], sources: Sequence[Document]
) -> Iterator[Span]:
    """Its clauses that have most of their words in no one sentence."""
    claim, end = said.document, said.end
    if _holds_all_it_names(said, evidence):
        return
    label = speaker(claim, said.block)
    opening = max(said.start, label.end if label else 0)
    start = claim.wording.word_at(end - len(without_attribution(claim.text[opening:end])))
    clauses = [
        (phrase, named)
        for phrase in phrases(reading_of(said).tokens)
        if (named := _content(phrase, said)) and phrase.tokens[0].first >= start
    ]
    known = _known(said, evidence) if clauses else frozenset[str]()
    for phrase, named in clauses:
        if _is_held(named, known):
            continue
        span = claim.span_of_words(phrase.tokens[0].first, phrase.tokens[-1].last)
        elsewhere = (own.around(1) for own in nearest_in_words(terms(span.text), sources))
        if not any(_is_held(named, _terms_of(near)) for near in elsewhere):
            yield span


def _holds_all_it_names(said: Sentence, evidence: Sequence[Sentence]) -> bool:
    return any(reading_of(said).terms <= vocabulary(own) for own in evidence)


def _content(phrase: Phrase, said: Sentence) -> list[Token]:
    """What it names, if it says enough and has no fact to answer for it."""
    named = [t for t in phrase.tokens if (t.slot in SUBJECT or t.slot == "weak") and not t.fact]
    words, names = said.document.wording.words, names_in(said)
    named = [
        t for t in named if t.value not in signposts() and not words[t.first].endswith(_ADVERB)
    ]
    size = len({token.first for token in named}) + phrase.has(("direction",))
    if all(token in names for token in named):
        return []  # Names have a check of their own.
    return (
        named
        if size >= _FEWEST_WORDS
        and not any(t.fact and t.fact.kind != "period" for t in phrase.tokens)
        else []
    )


def _known(said: Sentence, evidence: Sequence[Sentence]) -> frozenset[str]:
    """The terms of the question, and those around the evidence."""
    claim = said.document
    texts = [claim.title, *(own.document.title for own in evidence)]
    for own in evidence:
        texts += (own.document.text[above.start : above.end] for above in own.block.governors)
    frames = (read_frame(text, claim.scan.language, "stated") for text in texts if text)
    near = _terms_of([other for own in evidence for other in own.around(_NEIGHBOURS)])
    return near.union(*((*f.stems, *(token.value for token in f.tokens)) for f in frames))


def _terms_of(sentences: Sequence[Sentence]) -> frozenset[str]:
    return frozenset().union(*(vocabulary(own) for own in sentences))


def _is_held(named: Sequence[Token], known: frozenset[str]) -> bool:
    held = {token.first for token in named if token.value in known}
    return 2 * len(held) >= len({token.first for token in named})
