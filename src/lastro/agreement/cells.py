"""Weigh the labels: each labelled item stands for the others of its stratum and verdict."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

import msgspec

from lastro.stats.strata import Estimate, Stratum, share_of_both, total

Reason = Literal["not_given", "no_labels", "none_decided", "not_found", "no_commitment"]


class WeightedRate(msgspec.Struct, frozen=True):
    """A rate whose `count` and `n` are estimates for the run, from `labelled` decided items."""

    value: float | None
    count: float = 0
    n: float = 0
    low: float | None = None
    high: float | None = None
    labelled: int = 0
    reason: Reason | None = None
    # The share of the results in question that people left undecided. None is in `count`.
    undecided: float = 0


class PostStratum(NamedTuple):
    """The `size` results of one stratum that got one verdict, and people's labels of some."""

    verdict: str
    size: int
    # Items by their label. A tie has several labels, and "cannot tell" none.
    labels: Counter[tuple[str, ...]]

    def counting(self, labels: Collection[str]) -> Stratum:
        """Its items that have one of `labels`. A tie is decided if all or none of its are."""
        sides: Counter[frozenset[bool]] = Counter()
        for people, items in self.labels.items():
            sides[frozenset(label in labels for label in people)] += items
        count = sides[frozenset({True})]
        n = count + sides[frozenset({False})]
        return Stratum(self.size, n, count, self.labels.total() - n)


def counting(cells: Iterable[PostStratum], labels: Collection[str]) -> list[Stratum]:
    """`PostStratum.counting` of each."""
    return [cell.counting(labels) for cell in cells]


def undecided_share(strata: Sequence[Stratum]) -> float:
    """The share of the strata's results that people left undecided."""
    return sum(s.weighted(s.undecided) for s in strata) / (sum(s.size for s in strata) or 1)


def undefined(strata: Sequence[Stratum]) -> WeightedRate | None:
    """A rate with no value and the reason, if the strata have no decided item. Else None."""
    if any(s.n for s in strata):
        return None
    if any(s.undecided for s in strata):
        return WeightedRate(None, reason="none_decided", undecided=undecided_share(strata))
    return WeightedRate(None, reason="no_labels" if strata else "not_given")


def share(strata: Sequence[Stratum]) -> WeightedRate:
    """The share counted among the results that people decided. The interval is for them all."""
    if lacking := undefined(strata):
        return lacking
    size, decided = sum(s.size for s in strata), sum(s.weighted(s.n) for s in strata)
    count, low, high = total(strata, finite=False)
    value, labelled = count / decided, sum(s.n for s in strata)
    low, high = min(value, low / size), max(value, min(1.0, high / size))
    return WeightedRate(value, count, decided, low, high, labelled, None, undecided_share(strata))


def scaled(strata: Sequence[Stratum]) -> tuple[Estimate, float] | None:
    """`share` as a number of results, and how many are not undecided. None if it is undefined."""
    found = share(strata)
    if found.value is None or found.low is None or found.high is None:
        return None
    size = sum(s.size - s.weighted(s.undecided) for s in strata)
    return Estimate(found.value * size, found.low * size, found.high * size), size


def recall(inside: Sequence[Stratum], outside: Sequence[Stratum]) -> WeightedRate:
    """Of all the items counted, the share that are `inside`."""
    for side in filter(None, (inside, outside)):
        if lacking := undefined(side):
            return lacking
    found, missed = total(inside, finite=False), total(outside, finite=False)
    undecided = undecided_share(both := [*inside, *outside])
    if not (counted := found.value + missed.value):
        return WeightedRate(None, reason="not_found", undecided=undecided)
    value, low, high = share_of_both(found, missed)
    labelled = sum(s.hits for s in both)
    return WeightedRate(value, found.value, counted, low, high, labelled, None, undecided)
