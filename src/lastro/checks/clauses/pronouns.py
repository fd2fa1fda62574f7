"""A pronoun that points at one thing in the answer, and at another in the source."""

from lastro.checks.clauses.counterparts import Sentence
from lastro.checks.statements.mismatches import Mismatch
from lastro.reading.names import names_in
from lastro.reading.turns import opens_with
from lastro.text.terms import terms

_REACH = 6


def antecedent(sentence: Sentence) -> Sentence | None:
    """If it opens with a pronoun, the nearest sentence before it that does not."""
    earlier = range(sentence.number - 1, max(sentence.number - _REACH, 0) - 1, -1)
    if not opens_with(*sentence, "pronouns", "demonstratives"):
        return None
    named = (at for at in earlier if not opens_with(sentence.document, at, "pronouns"))
    return next((Sentence(sentence.document, at) for at in named), None)


def retargeted(said: Sentence, found: Sentence) -> Mismatch | None:
    """What the answer has just spoken of is another sentence of the source than the one meant."""
    mine, theirs = antecedent(said), antecedent(found)
    pronoun = opens_with(*said, "pronouns", "demonstratives")
    if not (mine and theirs and pronoun):
        return None
    wanted = set(terms(mine.text))
    held = wanted & theirs.terms
    if any(name.value in held for name in names_in(*theirs)[-1:] + names_in(*theirs)[:2]):
        return None
    others = (own for own in theirs.around(_REACH) if own not in (theirs, found))
    if any(len(wanted & own.terms) > len(held) and held <= own.terms for own in others):
        span = said.document.span_of_words(pronoun.first, pronoun.last)
        return Mismatch("unconfirmed", "other_antecedent", span, theirs.span(), firm=True)
    return None


def keeps_its_antecedent(said: Sentence, found: Sentence) -> bool:
    """Whether a repeated sentence's pronoun, if it has one, surely points where it did."""
    mine, theirs = antecedent(said), antecedent(found)
    return not mine or bool(theirs and set(terms(mine.text)) <= theirs.terms)
