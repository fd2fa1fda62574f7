"""How a claimed statement differs from the one whose figure it has."""

from collections.abc import Iterator
from typing import NamedTuple

from lastro.reading.ledger import ledger
from lastro.reading.statements import Statement
from lastro.reading.tokens import Token
from lastro.results.types import FindingKind, Span


class Mismatch(NamedTuple):
    """A fault or, as `unconfirmed`, a doubt. `key` names its message."""

    kind: FindingKind
    key: str
    said: Span
    found: Span
    # The figure that the source gives for what the claim speaks of.
    instead: Statement | None = None
    # What the claim says, if a heading or the question says it for the claim.
    lent: str = ""
    # Whether it rests on structure or on the very same words, which no judge may overrule.
    firm: bool = False

    @property
    def is_a_doubt(self) -> bool:
        """Whether it only keeps the claim from passing."""
        return self.kind == "unconfirmed"

    def as_a_doubt(self, key: str | None = None) -> "Mismatch":
        """The same difference, where it may be Lastro's misreading."""
        return self._replace(kind="unconfirmed", key=key or self.key)


def between(
    kind: FindingKind,
    key: str,
    claimed: Statement,
    said: Token,
    evidence: Statement,
    found: Token | None,
) -> Mismatch:
    """A mismatch of two tokens, each shown with the words of the subject that adjoin it."""

    def shown(statement: Statement, token: Token) -> Span:
        return statement.name(token) if token.value in statement.terms else statement.span(token)

    lent = (said.fact.text if said.fact else said.text) if said.text else ""
    return Mismatch(
        kind,
        key,
        shown(claimed, said),
        shown(evidence, found) if found else evidence.span(),
        lent=lent,
    )


def clash(claimed: Statement, evidence: Statement, slot: str) -> tuple[Token, Token] | None:
    """The two values, if both fill a slot and have nothing in common. Silence is no conflict."""
    mine, theirs = claimed.slots.get(slot), evidence.slots.get(slot)
    if mine and theirs and mine.keys().isdisjoint(theirs):
        return next(iter(mine.values())), next(iter(theirs.values()))
    return None


def swapped(claimed: Statement, evidence: Statement, *slots: str) -> Iterator[tuple[Token, Token]]:
    """The same words around another direction or period, whichever figure it is said of."""
    if claimed.mention.cell or evidence.mention.cell:
        return
    mine = ledger(claimed.document)[claimed.sentence].swappable
    for slot in (slot for slot in slots if slot in mine):
        theirs = ledger(evidence.document)[evidence.sentence].swappable.get(slot, {})
        for place, said in mine[slot].items():
            found = theirs.get(place)
            if found and said[0].value not in [token.value for token in found]:
                yield said[0], found[0]
