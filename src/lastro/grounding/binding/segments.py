"""A figure of a segment that its own phrase does not name: "EBITDA in this segment rose 9%"."""

from collections.abc import Iterator
from itertools import pairwise

from lastro.grounding.binding.conflicts import Conflict
from lastro.grounding.binding.ledger import Sentence, ledger
from lastro.reading.figures import Figure
from lastro.reading.tokens import Token, is_a_name

# How many sentences back a name surely holds, and how many it may.
_CLOSE, _FAR = 2, 25
_MOST_FIGURES = 64


def segment_conflict(claimed: Figure, evidence: Figure) -> Conflict | None:
    """It is only a doubt, since the one may be a part of the other."""
    if not claimed["word"]:
        return None
    return _other_segment(claimed, evidence) or _other_place(claimed, evidence)


def _other_place(claimed: Figure, evidence: Figure) -> Conflict | None:
    """ "In Japan", from "in China, where revenue was up 62%"."""
    source = ledger(evidence.document)
    here = source[evidence.sentence]
    strange = [t for t in claimed["word"].values() if t.value not in here.terms]
    said = next((t for t in _places(claimed) if t in strange), None) if strange else None
    if not said or any(said.value in s.terms for s in source.before(evidence.sentence, _CLOSE)):
        return None
    found = next(_places(evidence), None)
    if not found or found.value in claimed.loose_terms:
        return None
    return Conflict("unconfirmed", "subject_unclear", claimed.name(said), evidence.span(found))


def _places(figure: Figure) -> Iterator[Token]:
    for mark, word in pairwise(ledger(figure.document)[figure.sentence].tokens):
        follows = mark.meaning == ("mark", "in") and mark.last == word.first
        if follows and word.slot == "word" and is_a_name(figure.document, word):
            yield word


def _other_segment(claimed: Figure, evidence: Figure) -> Conflict | None:
    """The claim names one segment, and the source has turned to another."""
    source = ledger(evidence.document)
    here = source[evidence.sentence]
    said = claimed.qualifier(t for t in claimed["word"].values() if t.value not in here.terms)
    if not said or not any(token.value == "part" for token in here.tokens):
        return None
    found = _last_named(evidence, said) if "part" in evidence["mark"] else None
    others = source.with_term(said.value, evidence, _MOST_FIGURES)
    if any(
        other.is_a_part(other.terms[said.value]) for other in others if said.value in other.terms
    ):
        found = found or next(_parts(here), None)
    if not found or found.value in claimed.loose_terms:
        return None
    return Conflict("unconfirmed", "subject_unclear", claimed.name(said), evidence.span(found))


def _parts(sentence: Sentence) -> Iterator[Token]:
    """The "snacks" of "our snacks business"."""
    for word, mark in pairwise(sentence.tokens):
        if word.slot == "word" and mark.value == "part" and word.last == mark.first:
            yield word


def _last_named(evidence: Figure, said: Token) -> Token | None:
    """The name that was last given revenue of its own, if the claim's name came before it."""
    found = None
    for sentence in ledger(evidence.document).before(evidence.sentence, _FAR):
        if said.value in sentence.terms:
            return found
        names = (
            token
            for figure in sentence.figures.values()
            for token in figure["word"].values()
            if "revenue" in figure["metric"]
            and figure.touches(token, 0)
            and is_a_name(figure.document, token)
        )
        found = found or next(names, None)
    return None
