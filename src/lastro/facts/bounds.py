"""Which side of a figure its words put the true amount on."""

from lastro.facts.types import Quantity

_SIDES = {"more": 1, "at_least": 1, "less": -1, "at_most": -1, "about": 0, None: 0}
_LEANINGS = {"just_over": 1, "just_under": -1}


def side(quantity: Quantity) -> int:
    """1 for a floor, -1 for a ceiling, and 0 for neither."""
    return _SIDES[quantity.bound]


def leaning(quantity: Quantity) -> int:
    """1 for "just over", -1 for "nearly", and 0 for neither."""
    return _LEANINGS.get(quantity.shade or "", 0)


def exclude_each_other(claimed: Quantity, evidence: Quantity) -> bool:
    """Whether both cannot be true of the same figure: "over 18%" and "nearly 18%"."""
    if not (evidence.bound or evidence.shade):
        return False
    mine, theirs = (
        -1 if quantity.shade == "reached" else side(quantity) or leaning(quantity)
        for quantity in (claimed, evidence)
    )
    if claimed.shade == "exact":
        return evidence.bound is not None and theirs != 0
    return mine * theirs < 0
