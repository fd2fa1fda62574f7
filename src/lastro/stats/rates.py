"""Rates with 95% intervals, tallied in constant memory."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from math import sqrt

import msgspec

Z_95 = 1.959963984540054
# The design effect is shrunk toward that of so many clusters whose items are all alike.
_PRIOR_CLUSTERS = 2


class Rate(msgspec.Struct, frozen=True):
    """`count` of `n`. With n = 0, the value and its interval are None."""

    value: float | None
    count: int | float
    n: int
    low: float | None
    high: float | None


def wilson(share: float, n: float) -> tuple[float, float]:
    """The ends of Wilson's 95% interval for a share of n independent items."""
    spread = Z_95 * Z_95 / n
    centre = (share + spread / 2) / (1 + spread)
    margin = Z_95 * sqrt(share * (1 - share) / n + spread / (4 * n)) / (1 + spread)
    return (0.0 if share == 0 else centre - margin), (1.0 if share == 1 else centre + margin)


class Tally:
    """A rate whose items come in clusters, such as the claims of one answer.

    Items of a cluster tend to fail together, so they tell less than as many independent ones.
    The interval is Wilson's on the effective sample size: n divided by the design effect. Few
    clusters tend to show too small an effect, so it is shrunk toward the largest there can be.
    """

    __slots__ = (
        "_clusters", "_count", "_count_by_n", "_count_squares", "_n", "_n_squares", "_with_all",
        "_with_some",
    )  # fmt: skip

    def __init__(self) -> None:
        self._clusters = self._n = self._n_squares = self._with_some = self._with_all = 0
        self._count: float = 0
        self._count_squares: float = 0
        self._count_by_n: float = 0

    def add(self, count: float, n: int = 1, times: int = 1) -> None:
        """Add a cluster in which `count` of `n` items are counted, or so many such clusters."""
        if n:
            self._clusters += times
            self._n += n * times
            self._n_squares += n * n * times
            if count:
                self._count += count * times
                self._count_squares += count * count * times
                self._count_by_n += count * n * times
                self._with_some += times
                self._with_all += times * (count == n)

    def rate(self) -> Rate:
        """The share of all the items that were counted, with its interval."""
        if not self._n:
            return Rate(None, 0, 0, None, None)
        share = self._count / self._n
        return Rate(share, self._count, self._n, *wilson(share, self._effective_size(share)))

    def _effective_size(self, share: float) -> float:
        n, clusters = self._n, self._clusters
        if clusters == n:
            return n
        # With nothing to estimate the likeness from, assume that a cluster's items are all alike.
        fewest = n * n / self._n_squares
        if clusters < 2 or share in (0, 1):
            return fewest
        residuals = self._count_squares - 2 * share * self._count_by_n + share**2 * self._n_squares
        variance = residuals * clusters / (clusters - 1) / n**2
        seen = min(n, max(1.0, share * (1 - share) / variance)) if variance > 0 else n
        # Only the clusters that hold the rarer outcome show whether it comes in bunches.
        telling = min(self._with_some, clusters - self._with_all)
        return (telling + _PRIOR_CLUSTERS) / (telling / seen + _PRIOR_CLUSTERS / fewest)


class Tallies:
    """Many rates over the same clusters. A cluster costs only as much as the names that it has."""

    def __init__(self) -> None:
        self._all = Tally()
        self._named: defaultdict[str, Tally] = defaultdict(Tally)

    def add(self, names: Iterable[str], n: int) -> None:
        """Add one cluster of `n` items, with a name for each time that it counts."""
        self._all.add(0, n)
        counts: dict[str, int] = {}
        for name in names:
            counts[name] = counts.get(name, 0) + 1
        for name, count in counts.items():
            self._named[name].add(count, n)

    def rate(self, name: str) -> Rate:
        """The share of all the items that had this name, with its interval."""
        own, every = copy(self._named[name]), self._all
        own._clusters, own._n, own._n_squares = every._clusters, every._n, every._n_squares
        return own.rate()
