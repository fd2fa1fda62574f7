"""Keep a claim about the holding from resting on words that are not the court's."""

from collections.abc import Sequence
from functools import lru_cache

from lastro._cached import once
from lastro.checks.quotes.location import Location
from lastro.documents.decisions.outline import OTHER_VOICES
from lastro.documents.document import Document
from lastro.results.accounts import Accounts
from lastro.results.types import Relation, Span
from lastro.text.folding import fold
from lastro.text.legal_cues import cue

_ATTRIBUTIONS = {
    "argument": "BY_A_PARTY",
    "appealed": "BY_THE_COURT_BELOW",
    "dissent": "BY_A_MINORITY",
    "separate": "BY_A_MINORITY",
    "question": "BY_A_QUESTION",
}
_SPEAKERS = ("BY_A_PARTY", "BY_THE_COURT_BELOW", "BY_A_MINORITY")


def is_another_voice(claim: Document, source: Document, start: int, end: int) -> bool:
    """Whether a span is not the court's own, and the claim does not say whose it is."""
    section = source.outline.section(start, end) if source.outline else None
    if section not in OTHER_VOICES:
        return False
    if section == "question" and cue("POSES_A_QUESTION").search(claim.folded.text):
        return False
    named, of_the_holding = _speakers_named(claim.folded.text)
    if of_the_holding:
        return True
    if section != "report":
        return section not in named
    # The relatório is good evidence for the story of the case, and for who said what.
    return not (
        named - {"question"}
        or _narrates(claim.text)
        # A claim with no fact, in the present tense, is a thesis.
        or (claim.facts and _narrating(source)[source.sentence_index(start)])
    )


@lru_cache(maxsize=64)
def _narrates(text: str) -> bool:
    return cue("NARRATES").search(fold(text)) is not None


@once
def _narrating(source: Document) -> list[bool]:
    return [_narrates(source.text[start:end]) for start, end in source.sentences]


@lru_cache(maxsize=64)
def _speakers_named(claim: str) -> tuple[frozenset[str], bool]:
    """The sections that a claim gives its words to, and whether it gives any to this court."""
    named = frozenset(s for s, name in _ATTRIBUTIONS.items() if cue(name).search(claim))
    holding = cue("HOLDING").search(cue("BELOW").sub(".", claim))
    # In "a parte alegou que o STJ decidiu", the holding is the party's to tell.
    before = claim[: holding.start()] if holding else ""
    return named, bool(holding) and not any(cue(n).search(before) for n in _SPEAKERS)


def doubt_other_voices(
    claim: Document,
    sources: Sequence[Document],
    cited: Sequence[Location],
    evidence: Sequence[Span],
    accounts: Accounts,
) -> bool:
    """Add a doubt if all the quotes, or one of the facts, stand only in another's words.

    Returns whether it did.
    """
    quoted = [(location.source, span) for location in cited for span in location.spans()]
    relation: Relation = "claim_citation" if quoted else "claim_source"
    of_the_court = [
        span for source, span in quoted if not is_another_voice(claim, source, span.start, span.end)
    ]
    if quoted and not of_the_court:
        doubtful: Span | None = quoted[0][1]
    else:
        spans = dict.fromkeys(evidence)
        doubtful = next((s for s in spans if _is_only_in_another_voice(claim, s, sources)), None)
    if doubtful:
        key = f"decisions.from_{doubtful.section}"
        accounts.add("unconfirmed", relation, claim.span(), doubtful, key=key)
    return doubtful is not None


def _is_only_in_another_voice(claim: Document, span: Span, sources: Sequence[Document]) -> bool:
    if span.section not in OTHER_VOICES:
        return False
    holder = next(s for s in sources if s.span(span.start, span.end) == span)
    if not is_another_voice(claim, holder, span.start, span.end):
        return False
    stated = [f for f in holder.facts_touching(span.start, span.end) if f.text == span.text]
    return not any(
        (fact.kind, fact.value, fact.unit) == (same.kind, same.value, same.unit)
        and not is_another_voice(claim, source, fact.start, fact.end)
        for same in stated
        for source in sources
        for fact in source.facts
    )
