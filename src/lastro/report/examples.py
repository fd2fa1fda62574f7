"""Choose the results that a page shows, in memory that does not grow with the run."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, zip_longest
from math import inf
from typing import Any, Generic, TypeVar

from msgspec import Struct

from lastro.report.cards import Card

Item = TypeVar("Item")
# An item's (facet, value) pairs. Items with the same tags are of one kind.
Tags = tuple[tuple[str, str], ...]

# Until so many are kept: how many of a kind to keep, and how many of a grave kind.
_QUOTAS: Sequence[tuple[float, float, float]] = (
    (1000, inf, inf),
    (2500, 50, 500),
    (3500, 10, 10),
    (inf, 1, 1),
)


class Facet(Struct, frozen=True):
    """A menu of the list. A value that `names` lacks is shown as it is."""

    title: str
    names: Mapping[str, str] = {}


class Listing(Struct, frozen=True):
    title: str
    facets: Mapping[str, Facet]
    # Every kind in the run, with how many it has.
    kinds: Mapping[Tags, int]
    cards: Sequence[tuple[Tags, Card]]
    # One line an item, for items that are a few words each.
    compact: bool = False

    def marks(self) -> set[str]:
        texts = (text for _, card in self.cards for text in (*card.left, *card.right))
        return {piece.mark for text in texts for piece in text.pieces}


class Examples(Generic[Item]):
    """Keeps a small run whole, and of a large one the first of every kind. Counts them all."""

    def __init__(self, order: Callable[[Item], Any] = lambda _: 0) -> None:
        self._order = order
        self._counts: dict[Tags, int] = {}
        self._kept: list[tuple[Tags, Item]] = []
        self._quotas = iter(_QUOTAS)
        self._until, self._most, self._most_grave = next(self._quotas)

    def add(self, item: Item, tags: Tags, grave: bool = False) -> None:
        seen = self._counts[tags] = self._counts.get(tags, 0) + 1
        if seen <= (self._most_grave if grave else self._most):
            self._kept.append((tags, item))
            if len(self._kept) >= self._until:
                self._until, self._most, self._most_grave = next(self._quotas)

    def __iter__(self) -> Iterator[Item]:
        """The kept items, as they came."""
        return (item for _, item in self._kept)

    def varied(self, wanted: Callable[[Item], bool], most: int) -> list[Item]:
        """In their order, but one of each rank before a second of any."""
        items = sorted(filter(wanted, self), key=self._order)
        turns = zip_longest(*(list(group)[:most] for _, group in groupby(items, self._order)))
        return [item for turn in turns for item in turn if item is not None][:most]

    def listing(
        self,
        title: str,
        facets: Mapping[str, Facet],
        card: Callable[[Item], Card],
        compact: bool = False,
    ) -> Listing:
        kept = sorted(self._kept, key=lambda entry: self._order(entry[1]))
        cards = [(tags, card(item)) for tags, item in kept]
        return Listing(title, facets, self._counts, cards, compact)
