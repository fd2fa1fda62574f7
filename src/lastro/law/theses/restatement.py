"""Tell a sentence that restates a rule from one that applies it, or only mentions it."""

from collections.abc import Iterable
from typing import NamedTuple

from lastro.answers.talk import pointers_in
from lastro.documents.document import Document
from lastro.facts.references.types import Reference
from lastro.law.subjects import subject_terms
from lastro.law.theses.clauses import LIMITS, WIDENINGS, Thesis, read_clauses
from lastro.results.types import Span

# A restatement has so many of the rule's terms, and they are this share of its own.
_FEWEST_SHARED, _RESTATES = 3, 0.5


class Restatement(NamedTuple):
    """A claim's thesis, and the rule that it follows."""

    said: Thesis
    rule: Thesis
    # How many of the claim's terms the rule has.
    share: float

    @property
    def is_an_abridgement(self) -> bool:
        """Whether it has only the rule's terms, in their order, and the rule sets no limit."""
        said, rule = self.said.in_order(), iter(self.rule.in_order())
        is_plain = all(clause.role not in LIMITS for clause in read_clauses(self.rule))
        return is_plain and all(term in rule for term in said)


def find_restatement(
    claim: Document, aside: Iterable[tuple[int, int]], source: Document, rule: Iterable[Span]
) -> Restatement | None:
    """The claim as a restatement of the rule.

    None if the claim, less the spans `aside`, is mostly in other words than the rule.
    """
    said = _thesis(claim, [(0, len(claim.text))], [*aside, *pointers_in(claim.text)])
    spans = [(span.start, span.end) for span in rule]
    followed = spans if len(spans) > 1 else _followed(source, spans[0], said.terms())
    laid_down = _thesis(source, followed, ())
    shared = said.terms() & laid_down.terms()
    # What it adds to the rule's reach is in words of its own, and has a check of its own.
    mine = shared.union(*(c.terms for c in read_clauses(said) if c.role not in WIDENINGS))
    if len(shared) < _FEWEST_SHARED or len(shared) < _RESTATES * len(mine):
        return None
    return Restatement(said, laid_down, len(shared) / len(mine))


def _followed(
    source: Document, rule: tuple[int, int], wanted: frozenset[str]
) -> list[tuple[int, int]]:
    """The sentences of a rule that a claim draws on: each gives it two terms, or it is the best."""
    first, last = map(source.sentence_index, (rule[0], rule[1] - 1))
    spans = ((max(a, rule[0]), min(b, rule[1])) for a, b in source.sentences[first : last + 1])
    held = {span: set(subject_terms(source.text[slice(*span)])) for span in spans}
    found: list[tuple[int, int]] = []
    while held:
        best = max(held, key=lambda span: len(wanted & held[span]))
        if found and len(wanted & held[best]) < _FEWEST_SHARED - 1:
            break
        found.append(best)
        wanted -= held.pop(best)
    return found


def _thesis(
    document: Document, spans: Iterable[tuple[int, int]], aside: Iterable[tuple[int, int]]
) -> Thesis:
    def words(places: Iterable[tuple[int, int]]) -> set[int]:
        return {at for place in places for at in range(*map(document.wording.word_at, place))}

    cited = ((fact.start, fact.end) for fact in document.facts if isinstance(fact, Reference))
    return Thesis(document, sorted(words(spans) - words(aside) - words(cited)))
