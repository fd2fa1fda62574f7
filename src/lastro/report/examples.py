"""Choose the results that a page lists: every fault, and a sample of the rest."""

import pickle
import tempfile
import weakref
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, groupby, islice, zip_longest
from math import inf
from typing import IO, Any, Generic, TypeVar

from msgspec import Struct

from lastro.report.cards import Card

Item = TypeVar("Item")
# An item's (facet, value) pairs. Items with the same tags are of one kind.
Tags = tuple[tuple[str, str], ...]
# Gives the tags of the `--by` groups that an item is in.
GroupTags = Callable[[Any], Tags]

# While the sample has fewer than so many items, it takes so many of each kind.
_QUOTAS: Sequence[tuple[float, float]] = ((1000, inf), (1500, 50), (3000, 1), (inf, 0))
# So many cards are plain HTML, which needs no script. The rest are compressed.
_FIRST_CARDS = 2000


class Facet(Struct, frozen=True):
    """A menu of the list. A value that `names` lacks is shown as it is."""

    title: str
    names: Mapping[str, str] = {}


class Listing(Struct, frozen=True):
    """A page's list of cards, with its menus."""

    title: str
    facets: Mapping[str, Facet]
    # Every kind in the run, with how many it has.
    kinds: Mapping[Tags, int]
    cards: Sequence[tuple[Tags, Card]]
    # The cards after those, made one at a time, and the number of both together.
    further_cards: Callable[[], Iterable[tuple[Tags, Card]]]
    size: int
    # One line an item, for items that are a few words each.
    compact: bool = False

    def kind_numbers(self) -> dict[Tags, int]:
        """Each kind's place in `kinds`, by which the page's script knows it."""
        return {tags: at for at, tags in enumerate(self.kinds)}

    def marks(self) -> set[str]:
        """The styles of highlight that its first cards use."""
        texts = (text for _, card in self.cards for text in (*card.left, *card.right))
        return {piece.mark for text in texts for piece in text.pieces}


class Examples(Generic[Item]):
    """Counts all items. Keeps a sample of each kind in memory, and all other faults on disk."""

    def __init__(
        self, order: Callable[[Item], Any] = lambda _: 0, groups: GroupTags | None = None
    ) -> None:
        self._order, self._groups = order, groups
        self._counts: Counter[Tags] = Counter()
        self._sample: list[tuple[Tags, Item]] = []
        self._sampled_kinds: set[Tags] = set()
        # For each rank, where its items are: an offset in the file, or ~N for the sample's Nth.
        self._places: defaultdict[Any, array[int]] = defaultdict(lambda: array("q"))
        self._quotas = iter(_QUOTAS)
        self._until, self._most = next(self._quotas)

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def add(self, item: Item, tags: Tags, grave: bool = False) -> None:
        """A `grave` item is always listed, and so is the first of its kind."""
        all_tags = tags + self._groups(item) if self._groups else tags
        self._counts[all_tags] += 1
        if self._counts[all_tags] <= self._most or tags not in self._sampled_kinds:
            self._places[self._order(item)].append(~len(self._sample))
            self._sample.append((all_tags, item))
            self._sampled_kinds.add(tags)
            if len(self._sample) >= self._until:
                self._until, self._most = next(self._quotas)
        elif grave:
            self._places[self._order(item)].append(self._file.seek(0, 2))
            pickle.dump((all_tags, item), self._file, pickle.HIGHEST_PROTOCOL)

    def __iter__(self) -> Iterator[Item]:
        """The sample, in the order in which it came."""
        return (item for _, item in self._sample)

    def varied(self, wanted: Callable[[Item], bool], most: int) -> list[Item]:
        """Some of the sample, in their order, but one of each rank before a second of any."""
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
        """All that was kept, by rank, each drawn by `card`."""

        def cards(start: int, stop: int | None) -> Iterator[tuple[Tags, Card]]:
            places = chain.from_iterable(self._places[rank] for rank in sorted(self._places))
            kept = map(self._item_at, islice(places, start, stop))
            return ((tags, card(item)) for tags, item in kept)

        first, size = list(cards(0, _FIRST_CARDS)), sum(map(len, self._places.values()))
        return Listing(
            title, facets, self._counts, first, lambda: cards(len(first), None), size, compact
        )

    def _item_at(self, place: int) -> tuple[Tags, Item]:
        if place < 0:
            return self._sample[~place]
        self._file.seek(place)
        kept: tuple[Tags, Item] = pickle.load(self._file)  # Only `add` writes this nameless file.
        return kept
