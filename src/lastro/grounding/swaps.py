"""Notice a date or a sum that a decision has, but in the place of another one.

A decision tells its story in one breath: "ajuizada em …, interposto em … e concluso em …".
"""

from collections.abc import Iterable, Sequence

from lastro.documents.document import Document
from lastro.documents.negation import follows_a_mark, is_and, listed
from lastro.facts.compare import compare
from lastro.grounding.claim_facts import MOST_FACTS
from lastro.grounding.mentions import Mention, mentions
from lastro.languages import message
from lastro.results.accounts import Findings, excerpt
from lastro.text.terms import terms

_KINDS = ("date", "money")
# In terms: how far the words that say what a fact is may stand before it, and after it.
_BEFORE, _AFTER = 4, 3
# A table is one endless sentence: so many characters on each side of a fact are read, and its
# rivals are sought in so many of its places.
_REACH, _MOST_PLACES = 600, 8


def doubt_swaps(claim: Document, sources: Sequence[Document], findings: Findings) -> None:
    """A sum may be told in the words of the one it replaced, so it takes a second one astray."""
    claimed = [m for m in mentions(claim)[:MOST_FACTS] if m.fact.kind in _KINDS]
    for said in claimed:
        own = _agreeing(said, (m for source in sources for m in mentions(source)))
        words = _label(said)
        if any(words & _label(mention) for mention in own):
            continue
        for rival in (other for mention in own[:_MOST_PLACES] for other in _beside(mention)):
            if words & _label(rival) and (said.fact.kind == "date" or _agreeing(rival, claimed)):
                span, found = said.span(), rival.span()
                told = message(
                    findings.lang,
                    "decisions.in_anothers_place",
                    said=excerpt(span.text),
                    found=excerpt(found.text),
                )
                findings.add("unconfirmed", "claim_source", span, found, key="as_told", told=told)
                return


def _agreeing(one: Mention, others: Iterable[Mention]) -> list[Mention]:
    return [m for m in others if m.fact.kind == one.fact.kind and compare(one.fact, m.fact).agrees]


def _stretch(mention: Mention) -> tuple[int, int]:
    start, end = mention.document.sentence_at(mention.fact.start)
    return max(start, mention.fact.start - _REACH), min(end, mention.fact.end + _REACH)


def _beside(mention: Mention) -> list[Mention]:
    document, fact = mention.document, mention.fact
    near = mentions(document, *_stretch(mention))
    return [m for m in near if m.fact.kind == fact.kind and m.fact.value != fact.value]


def _label(mention: Mention) -> set[str]:
    """The terms back to the last fact of its kind, and on to the next mark."""
    document, fact = mention.document, mention.fact
    wording = document.wording
    start, end = _stretch(mention)
    for other in _beside(mention):
        if other.fact.end <= fact.start:
            start = other.fact.end
        else:
            end = min(end, other.fact.start)

    def stems(indexes: Iterable[int]) -> list[str]:
        said = (wording.words[index] for index in indexes)
        return terms(" ".join(w for w in said if w.isalpha() and w not in listed("fillers")))

    first, last = wording.word_at(fact.end), wording.word_at(end)
    marks = (i for i in range(first, last) if follows_a_mark(document, i) or is_and(document, i))
    before = stems(range(wording.word_at(start), wording.word_at(fact.start)))
    return {*before[-_BEFORE:], *stems(range(first, next(marks, last)))[:_AFTER]}
