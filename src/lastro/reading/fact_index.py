"""Facts, indexed so that a claimed fact meets few of them, however many there are."""

from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal
from itertools import product

from lastro._cached import cached, once
from lastro.documents.document import Document
from lastro.facts.types import Quantity
from lastro.reading.ledger import ledger
from lastro.reading.mentions import Mention

# Up to this many facts, all are compared.
_FEW = 64
# Of more: those of the same value, the nearest in size on each side, and those that share a word.
_SAME, _NEAREST, _WORDED = 32, 12, 40


class FactIndex:
    """Some facts, by value, by size and by the words around them."""

    def __init__(self, facts: Sequence[Mention]) -> None:
        self.facts = facts

    def shortlist(self, claimed: Mention) -> Sequence[Mention]:
        """The facts that may back the claimed one, or be what it misstates, in their order."""
        if len(self.facts) <= _FEW:
            return self.facts
        fact = claimed.fact
        chosen = set(self._by_key.get(fact.value, ())[:_SAME])
        if not isinstance(fact, Quantity):
            chosen.update(self._by_key.get("other", ()))
        else:
            chosen.update(self._by_key.get(abs(fact.figure), ())[:_SAME])
            # A duration or a fraction may agree with a figure of any size: 24 months, two years.
            converts = fact.fraction or (fact.kind == "number" and fact.unit)
            chosen.update(self._by_key.get("converts", ()) if converts or fact.unit == "%" else ())
            amounts = {abs(own.amount) for own in claimed.readings if isinstance(own, Quantity)}
            for unit, amount in product({fact.unit, None}, amounts):
                sizes = self._by_size.get(unit, [])
                at = bisect_left(sizes, (amount, 0))
                chosen.update(index for _, index in sizes[max(at - _NEAREST, 0) : at + _NEAREST])
            chosen |= self._worded_alike(claimed)
        return [self.facts[index] for index in sorted(chosen)]

    @cached
    def members(self) -> frozenset[Mention]:
        """Its facts, as a set."""
        return frozenset(self.facts)

    @cached
    def damaged(self) -> list[Mention]:
        """The figures that a damaged word follows."""
        return [mention for mention in self.facts if mention.damaged]

    def _worded_alike(self, claimed: Mention) -> set[int]:
        found: set[int] = set()
        kind = claimed.fact.kind
        for places in sorted((self._by_stem.get((kind, s), ()) for s in claimed.stems), key=len):
            found.update(places[: _WORDED - len(found)])
            if len(found) >= _WORDED:
                break
        return found

    @cached
    def _by_key(self) -> dict[str | Decimal, list[int]]:
        found: dict[str | Decimal, list[int]] = {}
        for index, mention in enumerate(self.facts):
            fact = mention.fact
            keys: list[str | Decimal] = [fact.value]
            if not isinstance(fact, Quantity):
                keys.append("other")
            else:
                keys.append(abs(fact.figure))
                keys += (
                    ["converts"] if fact.fraction or (fact.kind == "number" and fact.unit) else []
                )
            for key in keys:
                found.setdefault(key, []).append(index)
        return found

    @cached
    def _by_size(self) -> dict[str | None, list[tuple[Decimal, int]]]:
        found: dict[str | None, list[tuple[Decimal, int]]] = {}
        for index, mention in enumerate(self.facts):
            facts = [fact for fact in mention.readings if isinstance(fact, Quantity)]
            # A claim with no unit may stand for a figure with any.
            for unit, size in {(u, abs(f.amount)) for f in facts for u in (f.unit, None)}:
                found.setdefault(unit, []).append((size, index))
        return {unit: sorted(sizes) for unit, sizes in found.items()}

    @cached
    def _by_stem(self) -> dict[tuple[str, str], list[int]]:
        found: dict[tuple[str, str], list[int]] = {}
        for index, mention in enumerate(self.facts):
            for stem in mention.stems if isinstance(mention.fact, Quantity) else ():
                found.setdefault((mention.fact.kind, stem), []).append(index)
        return found


@once
def fact_index(document: Document) -> FactIndex:
    """All of a document's facts, indexed."""
    return FactIndex(ledger(document).mentions)
