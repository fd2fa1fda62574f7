"""Figures that follow from the evidence: a difference, a growth rate, a sum.

The search is narrow, since among all pairs of figures some would give any number by chance.
"""

from collections.abc import Sequence
from decimal import Decimal

from msgspec.structs import replace

from lastro.facts.compare import compare
from lastro.grounding.binding.arithmetic import Derivation
from lastro.grounding.binding.changes import bases, changes, gaps
from lastro.grounding.binding.sums import leaves_out, remainders, sums
from lastro.reading.figures import Figure
from lastro.reading.tokens import PERIOD

# With more figures of the claim's subject than this, it is not clear which are meant.
_MOST_OPERANDS = 8
# "More than 6%" may stand for a worked-out figure up to this much beyond it.
_BOUND_SLACK = Decimal("0.2")


def may_be_derived(claimed: Figure) -> bool:
    plain = claimed.role == "level" and not claimed.summed and not claimed.has(PERIOD)
    return not plain or len(claimed.terms) > 2 or leaves_out(claimed)


def derive(claimed: Figure, evidence: Sequence[Figure]) -> Derivation | None:
    """A derivation that gives the claimed figure: one with no conflict, if there is any."""
    operands = [
        figure
        for figure in evidence
        if figure.fact.bound in (None, "about")
        and (not claimed.terms or not figure.loose_terms.isdisjoint(claimed.terms))
    ]
    amounts = [figure for figure in operands if figure.role != "change"]
    if len(amounts) > _MOST_OPERANDS:
        return None
    found = (
        derivation
        for way in (changes, gaps, bases, sums, remainders)
        for derivation in way(claimed, amounts)
        if _gives(derivation, claimed)
    )
    return min(found, key=lambda derivation: derivation.conflict is not None, default=None)


def _gives(derivation: Derivation, claimed: Figure) -> bool:
    fact, amount = claimed.fact, derivation.amount
    if derivation.unit != fact.unit or amount <= 0:
        return False
    fact = replace(fact, amount=abs(fact.amount), per=None)
    result = replace(fact, amount=amount, figure=amount, bound=None, shade=None, text="")
    return abs(amount - fact.amount) <= fact.amount * _BOUND_SLACK and compare(fact, result).agrees
