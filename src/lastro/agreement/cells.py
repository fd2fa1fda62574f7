"""Weigh the labels: each labelled item stands for the others of its stratum and verdict."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

import msgspec

from lastro.stats.strata import Estimate, Stratum, share_of_both, total

Reason = Literal["not_given", "no_labels", "not_found", "no_commitment"]


class Weighted(msgspec.Struct, frozen=True):
    """A rate whose `count` and `n` are estimates for the run, from `labelled` items."""

    value: float | None
    count: float = 0
    n: float = 0
    low: float | None = None
    high: float | None = None
    labelled: int = 0
    reason: Reason | None = None


class Cell(NamedTuple):
    """The `size` items of one stratum that got one verdict, and what people hold of some."""

    verdict: str
    size: int
    held: Counter[tuple[str, ...]]

    def counting(self, labels: Collection[str]) -> Stratum:
        """A tie is decided when all its labels, or none, are among `labels`."""
        sides: Counter[frozenset[bool]] = Counter()
        for people, items in self.held.items():
            sides[frozenset(label in labels for label in people)] += items
        count = sides[frozenset({True})]
        n = count + sides[frozenset({False})]
        return Stratum(self.size, n, count, self.held.total() - n)


def counting(cells: Iterable[Cell], labels: Collection[str]) -> list[Stratum]:
    return [cell.counting(labels) for cell in cells]


def share(strata: Sequence[Stratum]) -> Weighted:
    """The value is that of the strata with labels. The interval is for them all."""
    size, known = sum(s.size for s in strata), sum(s.size for s in strata if s.n)
    if not known:
        return Weighted(None, reason="no_labels" if size else "not_given")
    count, low, high = total(strata, finite=False)
    value = count / known
    low, high = min(value, low / size), max(value, min(1.0, high / size))
    return Weighted(value, count, known, low, high, sum(s.n for s in strata))


def scaled(strata: Sequence[Stratum]) -> tuple[Estimate, int] | None:
    """`share` as a number of items, and the number of all items. None if none is labelled."""
    found, size = share(strata), sum(s.size for s in strata)
    if found.value is None or found.low is None or found.high is None:
        return None
    return Estimate(found.value * size, found.low * size, found.high * size), size


def recall(inside: Sequence[Stratum], outside: Sequence[Stratum]) -> Weighted:
    """Of all the items counted, the share that are `inside`."""
    if any(side and not any(s.n for s in side) for side in (inside, outside)):
        return Weighted(None, reason="no_labels")
    found, missed = total(inside, finite=False), total(outside, finite=False)
    if not found.value + missed.value:
        return Weighted(None, reason="not_found")
    value, low, high = share_of_both(found, missed)
    labelled = sum(s.hits for s in (*inside, *outside))
    return Weighted(value, found.value, found.value + missed.value, low, high, labelled)
