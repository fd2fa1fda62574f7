"""Compare two runs on the same items: a difference with its interval, and an exact test."""

from collections.abc import Sequence
from math import exp, lgamma, log, sqrt

import msgspec

from lastro.stats.rates import Z_95, Rate, Tally


class Difference(msgspec.Struct, frozen=True):
    """`value` is B's rate less A's. With no pairs, it and all that depends on it are None."""

    value: float | None
    low: float | None
    high: float | None
    a: Rate
    b: Rate
    # The clusters in which the count rose from A to B, and those in which it fell.
    rose: int
    fell: int
    p: float | None
    p_holm: float | None = None


def mcnemar(rose: int, fell: int) -> float:
    """The exact two-sided test: how often fair coins would split this unevenly."""
    n = rose + fell
    # By logarithms, as a binomial coefficient of a million pairs is slow to hold whole.
    scale = lgamma(n + 1) - n * log(2)
    tail = sum(exp(scale - lgamma(k + 1) - lgamma(n - k + 1)) for k in range(min(rose, fell) + 1))
    return 1.0 if abs(rose - fell) <= 1 else min(1.0, 2 * tail)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the order given."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[at]))
        adjusted[at] = highest
    return adjusted


class PairedTally:
    """One rate in two runs, added up a cluster at a time.

    The interval is Bonett and Price's, with the variance taken between clusters. The test counts
    each cluster once, by the way it moved: with one item a cluster, that is McNemar's.
    """

    def __init__(self) -> None:
        self._a, self._b = Tally(), Tally()
        self._rose = self._fell = 0
        self._n_squares = self._change_squares = self._change_by_n = 0

    def add(self, in_a: int, in_b: int, n: int = 1) -> None:
        self._a.add(in_a, n)
        self._b.add(in_b, n)
        change = in_b - in_a
        self._rose += change > 0
        self._fell += change < 0
        self._n_squares += n * n
        self._change_squares += change * change
        self._change_by_n += change * n

    def difference(self) -> Difference:
        a, b = self._a.rate(), self._b.rate()
        if not a.n:
            return Difference(None, None, None, a, b, 0, 0, None)
        change = b.count - a.count
        # Two made-up clusters, one that rose and one that fell, keep a small sample honest.
        # They move as far as the others that moved did, counting in one that moved whole.
        size = self._n_squares / a.n
        move_squared = (self._change_squares + size**2) / (self._rose + self._fell + 1)
        n = a.n + 2 * size
        centre = change / n
        residuals = (
            self._change_squares
            + 2 * move_squared
            - 2 * centre * self._change_by_n
            + centre**2 * (self._n_squares + 2 * size**2)
        )
        margin = Z_95 * sqrt(residuals) / n
        value = change / a.n
        low, high = max(-1.0, min(value, centre - margin)), min(1.0, max(value, centre + margin))
        p = mcnemar(self._rose, self._fell)
        return Difference(value, low, high, a, b, self._rose, self._fell, p)
