"""Find the provisions that a brief cites, each with its statute."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lastro.answers.rows import Claim
from lastro.facts.references.catalogue import years_of
from lastro.facts.references.spelling import spell_provision
from lastro.facts.references.types import Provision, Statute
from lastro.facts.types import Fact
from lastro.law.briefs.boundaries import Quotation
from lastro.law.briefs.cues import has_cue
from lastro.law.briefs.outline import Brief
from lastro.law.briefs.relying import is_only_a_pointer
from lastro.law.theses.figures import is_a_term_or_rate
from lastro.results.types import Position

# In characters: how much of a sentence counts, on each side of a provision.
_REACH = 750
_LINK = re.compile(r"[\s,*)]*(?:[^\W\d]+,?[ *]+){0,5}(?:que|[^\W\d]*[*]*:)[\s:*>]*")
# A shorter quotation is a term.
_LONGEST_LINK, _FEWEST_WORDS_QUOTED = 90, 8
# What joins an article to the next, whose statute it shares: "art. 5º, c/c o art. 7º, ambos do…".
_JOINT = re.compile(r"[\s,;*]*(?:e|ou|c/c|c\.c\.|combinado com)?[\s*]*(?:n?[oa]s?|d[oa]s?)?[\s*]*")


class CitedProvision(NamedTuple):
    """A provision, and its name with the statute that it is taken to be of."""

    provision: Provision
    name: str
    # Whether the statute, or its edition, may be another.
    is_guessed: bool


def cited_provisions(brief: Brief) -> Iterator[CitedProvision]:
    """The articles cited outside quotations, in order.

    One with no statute takes its neighbour's.
    """
    every = [fact for fact in brief.document.facts if isinstance(fact, Provision)]
    old_codes = {p.statute.name for p in every if p.statute and _is_superseded(p.statute)}
    earlier: Statute | None = None
    for at, provision in enumerate(every):
        statute = provision.statute or _of_its_list(brief.text, every, at)
        is_guessed = not statute
        statute = statute or earlier
        earlier = statute
        if provision.article and not provision.heading and not brief.quotation_at(provision.start):
            is_undated = bool(statute and not statute.year and statute.name in old_codes)
            name = spell_provision(statute, provision.article, provision.path)
            yield CitedProvision(provision, name, is_guessed or is_undated)


def _is_superseded(statute: Statute) -> bool:
    years = years_of(statute.name) if statute.name and statute.number else []
    return bool(years) and statute.year != max(years)


def _of_its_list(text: str, every: Sequence[Provision], at: int) -> Statute | None:
    for one, following in zip(every[at : at + 8], every[at + 1 : at + 9], strict=False):
        if not (following.article and _JOINT.fullmatch(text, one.end, following.start)):
            return None
        if following.statute:
            return following.statute
    return None


def claim_of_a_provision(brief: Brief, cited: CitedProvision, taken: Container[Quotation]) -> Claim:
    """The claim of a provision's sentence and quote. `taken` quotations are case law's."""
    text, provision = brief.text, cited.provision
    start, end = _its_sentence(brief, provision)
    quotes = [q for q in introduced_by(brief, provision) if q not in taken]
    facts = brief.document.facts_touching(start, end)
    stated = _terms_and_rates(facts)
    states_it = has_cue("states", text[start:end]) and not has_cue("applies", text[start:end])
    is_plain = len(stated) == 1 and not stated[0].bound and states_it
    may_apply = [] if is_plain else stated
    aside = [(fact.start, fact.end) for fact in facts if fact not in stated]
    aside += ((q.opens, q.closes) for q in brief.quotations_in(start, end))
    # An appeal may well be of a case that an older edition of a code governed.
    statute = provision.statute
    has_editions = bool(statute and not statute.year and len(years_of(statute.name or "")) > 1)
    may_be_older = has_editions and has_cue("of_the_appeal", text[start:end])
    return Claim(
        text[start:end],
        tuple(text[q.start : q.end] for q in quotes),
        inline=True,
        sources=(cited.name,),
        position=Position(
            claim=(start, end),
            reference=(provision.start, provision.end),
            quotes=tuple((q.start, q.end) for q in quotes),
            page=brief.document.span(provision.start, provision.start).page,
        ),
        aside=tuple((first - start, last - start) for first, last in aside),
        of_the_parties=tuple((fact.start - start, fact.end - start) for fact in may_apply),
        paragraph=brief.paragraph_at(provision.start),
        only_doubted=cited.is_guessed or may_be_older,
    )


def _its_sentence(brief: Brief, provision: Provision) -> tuple[int, int]:
    """A note that only cites is for the sentence that has its mark."""
    start, end = brief.sentence_at(provision.start)
    mark = brief.mark_of(provision.start)
    if mark is not None and is_only_a_pointer(brief, start, end):
        start, end = brief.sentence_at(mark - 1)
        return max(start, mark - _REACH), min(end, mark + _REACH)
    if start and brief.text[start] in "([":
        start = brief.sentence_at(start - 1)[0]
    start, end = max(start, provision.start - _REACH), min(end, provision.end + _REACH)
    return start, max(end, provision.end)


def introduced_by(brief: Brief, provision: Provision) -> list[Quotation]:
    """The quotation right after a provision, if only a few words and ":" or "que" part them."""
    return [
        quotation
        for quotation in brief.quotations_in(provision.end, provision.end + _LONGEST_LINK)[:1]
        if _LINK.fullmatch(brief.text, provision.end, quotation.opens)
        and not brief.document.facts_touching(provision.end, quotation.opens)
        and len(brief.text[quotation.start : quotation.end].split()) >= _FEWEST_WORDS_QUOTED
    ]


def _terms_and_rates(facts: Sequence[Fact]) -> list[Fact]:
    """Those that may be the provision's. Among many provisions, they may be any one's."""
    is_of_one_article = sum(isinstance(fact, Provision) for fact in facts) <= 2
    return [fact for fact in facts if is_of_one_article and is_a_term_or_rate(fact)]


def with_references_aside(brief: Brief, claim: Claim) -> Claim:
    """The claim with its provisions set aside, as they have results of their own."""
    assert claim.position
    start, end = claim.position.claim
    provisions = (f for f in brief.document.facts_touching(start, end) if isinstance(f, Provision))
    return replace(
        claim, aside=(*claim.aside, *((f.start - start, f.end - start) for f in provisions))
    )
