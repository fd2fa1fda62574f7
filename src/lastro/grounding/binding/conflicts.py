"""How a claimed figure's ties differ from those of the figure that backs it."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from lastro.facts.compare import compare, same_dimension
from lastro.grounding.binding.ledger import ledger
from lastro.reading.figures import Figure
from lastro.reading.lexicon import related_metrics
from lastro.reading.tokens import Token
from lastro.results.types import FindingKind, Span


class Conflict(NamedTuple):
    """A fault or, as `unconfirmed`, a doubt. `key` names its message."""

    kind: FindingKind
    key: str
    said: Span
    found: Span
    # The figure that the source gives for what the claim speaks of.
    instead: Figure | None = None


def clash(claimed: Figure, evidence: Figure, slot: str) -> tuple[Token, Token] | None:
    """Both fill the slot, and with nothing in common. Silence is not conflict."""
    mine, theirs = claimed.slots.get(slot), evidence.slots.get(slot)
    if mine and theirs and mine.keys().isdisjoint(theirs):
        return next(iter(mine.values())), next(iter(theirs.values()))
    return None


def akin(claimed: Figure, evidence: Figure) -> bool:
    """Whether speakers use the one's measure for the other's, or its clause names both."""
    pairs = product(claimed["metric"], evidence["metric"])
    named = not evidence.loose_terms.isdisjoint(claimed["metric"])
    return named or not related_metrics().isdisjoint(pairs)


def swapped(claimed: Figure, evidence: Figure, *slots: str) -> Iterator[tuple[Token, Token]]:
    """The same words around another direction or period, whichever figure it is said of."""
    mine = ledger(claimed.document)[claimed.sentence].swappable
    for slot in slots:
        if slot in mine:
            theirs = ledger(evidence.document)[evidence.sentence].swappable.get(slot, {})
            for place, said in mine[slot].items():
                found = theirs.get(place)
                if found and said[0].value not in [token.value for token in found]:
                    yield said[0], found[0]


def could_replace(rival: Figure, claimed: Figure) -> bool:
    """Whether it is another value of the kind that the claim gives."""
    roles = {rival.role, claimed.role}
    return (
        same_dimension(claimed.fact, rival.fact)
        and (rival.role != "base" or claimed.role == "base" or bool(rival["word"]))
        and not ("change" in roles and not roles <= {"change", "unclear"})
        and ("forecast" in rival["status"]) == ("forecast" in claimed["status"])
        and not compare(claimed.fact, rival.fact).agrees
    )
