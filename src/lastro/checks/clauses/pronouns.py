"""A pronoun that points at one thing in the answer, and at another in the source."""

from lastro.checks.clauses.counterparts import vocabulary
from lastro.checks.statements.mismatches import Mismatch
from lastro.documents.sentence import Sentence
from lastro.reading.names import names_in
from lastro.reading.turns import opens_with

_REACH = 6


def antecedent(sentence: Sentence) -> Sentence | None:
    """If it opens with a pronoun, the nearest sentence before it that does not."""
    if not sentence.number or not opens_with(sentence, "pronouns", "demonstratives"):
        return None
    return next(
        (own for own in sentence.preceding(_REACH) if not opens_with(own, "pronouns")), None
    )


def retargeted(said: Sentence, found: Sentence) -> Mismatch | None:
    """What the answer has just spoken of is another sentence of the source than the one meant."""
    if not (mine := antecedent(said)):
        return None
    theirs, pronoun = antecedent(found), opens_with(said, "pronouns", "demonstratives")
    if not (theirs and pronoun):
        return None
    wanted = set(mine.terms)
    held = wanted & vocabulary(theirs)
    if any(name.value in held for name in names_in(theirs)[-1:] + names_in(theirs)[:2]):
        return None
    others = (own for own in theirs.around(_REACH) if own not in (theirs, found))
    if any(len(wanted & vocabulary(own)) > len(held) and held <= vocabulary(own) for own in others):
        span = said.document.span_of_words(pronoun.first, pronoun.last)
        return Mismatch("unconfirmed", "other_antecedent", span, theirs.span(), firm=True)
    return None


def keeps_its_antecedent(said: Sentence, found: Sentence) -> bool:
    """Whether a repeated sentence's pronoun, if it has one, surely points where it did."""
    mine, theirs = antecedent(said), antecedent(found)
    return not mine or bool(theirs and set(mine.terms) <= vocabulary(theirs))
