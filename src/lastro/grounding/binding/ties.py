"""Choose, among the figures that agree with a claimed one, one that is said of the same thing."""

from collections.abc import Iterable, Sequence

from lastro.documents.document import Document
from lastro.facts.types import Quantity
from lastro.grounding.backing import Pairing
from lastro.grounding.binding.arithmetic import Derivation
from lastro.grounding.binding.conflicts import Conflict
from lastro.grounding.binding.derived import derive, may_be_derived
from lastro.grounding.binding.directions import direction_conflict
from lastro.grounding.binding.frames import dropped_frame
from lastro.grounding.binding.ledger import ledger
from lastro.grounding.binding.opposites import opposite_conflict
from lastro.grounding.binding.periods import period_conflict
from lastro.grounding.binding.subjects import subject_conflict
from lastro.grounding.mentions import Mention, mentions
from lastro.reading.figures import Figure

# Of the places where a figure stands, only the likeliest are read.
_MOST_PLACES = 24


def figure_of(mention: Mention) -> Figure | None:
    if not isinstance(mention.fact, Quantity) or mention.doubtful:
        return None
    return ledger(mention.document).figure(mention.fact)


def conflicts(claimed: Mention, evidence: Mention) -> list[Conflict]:
    mine = figure_of(claimed)
    theirs = mine and figure_of(evidence)
    if not mine or not theirs:
        return []
    checks = (
        subject_conflict,
        period_conflict,
        direction_conflict,
        opposite_conflict,
        dropped_frame,
    )
    found = [conflict for check in checks if (conflict := check(mine, theirs))]
    return [conflict for conflict in found if conflict.kind != "unconfirmed"] or found[:1]


def bind(claimed: Mention, agreeing: Sequence[Pairing]) -> tuple[Pairing, list[Conflict]]:
    """Any place that binds is enough. Failing that, one in doubt, and then one of the subject."""
    tried: list[tuple[Pairing, list[Conflict]]] = []
    for pairing in agreeing[:_MOST_PLACES]:
        # A figure that only rounds to the claimed one, in other words, excuses no conflict.
        if tried and pairing.loose and pairing.likeness < agreeing[0].likeness:
            continue
        found = conflicts(claimed, pairing.evidence)
        if not found and (not tried or _shares_a_subject(claimed, pairing.evidence)):
            return pairing, []
        if found:
            tried.append((pairing, found))
    doubts = (
        (pairing, found)
        for pairing, found in tried
        if found[0].kind == "unconfirmed" and _shares_a_subject(claimed, pairing.evidence)
    )
    same_subject = (
        (pairing, found)
        for pairing, found in tried
        if found[0].kind in ("wrong_period", "wrong_direction")
        and _shares_a_subject(claimed, pairing.evidence)
    )
    return next(doubts, None) or next(same_subject, tried[0])


def derive_from(
    claimed: Mention, cited: Sequence[Mention] | None, sources: Sequence[Document]
) -> Derivation | None:
    figure = figure_of(claimed)
    if not figure or not may_be_derived(figure):
        return None
    groups: Iterable[list[Figure]]
    if cited is not None and len(cited) <= _MOST_PLACES:
        groups = [[found for mention in cited if (found := figure_of(mention))]]
    else:
        # With no short citation to choose the operands, they must stand in one sentence.
        allowed = None if cited is None else {(m.document, m.fact.start) for m in cited}
        groups = (
            [f for f in sentence if allowed is None or (f.document, f.fact.start) in allowed]
            for source in sources
            for sentence in ledger(source).sentences_about(figure.terms, _MOST_PLACES)
        )
    return next(filter(None, (derive(figure, group) for group in groups)), None)


def operands(derivation: Derivation) -> list[Mention]:
    return [m for f in derivation.operands for m in mentions(f.document, f.fact.start, f.fact.end)]


def _shares_a_subject(claimed: Mention, evidence: Mention) -> bool:
    mine, theirs = figure_of(claimed), figure_of(evidence)
    return not (mine and theirs and mine.terms and theirs.loose_terms.isdisjoint(mine.terms))
