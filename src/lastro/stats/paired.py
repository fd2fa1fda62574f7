"""Compare two runs on the same items: a difference with its interval, and an exact test."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import log2, sqrt
from typing import NamedTuple

import msgspec

from lastro.stats.distributions import beta_cdf, boundary
from lastro.stats.rates import Z_95, Rate, Tally

SIGNIFICANT = 0.05
# Less than this is the error of rounding.
_NO_MOVE = 1e-18


class RateDifference(msgspec.Struct, frozen=True):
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


def mcnemar(rose: float, fell: float) -> float:
    """The exact two-sided p: how often fair coins would split this unevenly."""
    if abs(rose - fell) <= 1:
        return 1.0
    return min(1.0, 2 * beta_cdf(0.5, max(rose, fell), min(rose, fell) + 1))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the order given."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[at]))
        adjusted[at] = highest
    return adjusted


class PairedTally:
    """One rate in two runs, added up a cluster at a time.

    The test is McNemar's exact one, on counts divided by their design effect. The interval is
    Tango's on the same counts, and leaves out zero exactly when p is under 0.05.
    """

    def __init__(self) -> None:
        self._clusters: Counter[tuple[float, int, float, int]] = Counter()

    def add(
        self, in_a: float, in_b: float, n: int = 1, n_in_b: int | None = None, times: int = 1
    ) -> None:
        """Add a cluster of `n` items, or so many such. `n_in_b` is its size in B, if another."""
        self._clusters[in_a, n, in_b, n if n_in_b is None else n_in_b] += times

    def difference(self) -> RateDifference:
        """B's rate less A's, with its interval and its p."""
        tally_a, tally_b = Tally(), Tally()
        rose = fell = 0
        for (in_a, n_a, in_b, n_b), times in self._clusters.items():
            tally_a.add(in_a, n_a, times)
            tally_b.add(in_b, n_b, times)
            rose, fell = rose + times * (in_b > in_a), fell + times * (in_b < in_a)
        a, b = tally_a.rate(), tally_b.rate()
        if a.value is None or b.value is None:
            return RateDifference(None, None, None, a, b, 0, 0, None)
        value = (b.count * a.n - a.count * b.n) / (a.n * b.n)
        moves = self._moves(a, b)
        p = mcnemar(moves.up, moves.down)
        return RateDifference(value, *_interval(moves, value, p), a, b, rose, fell, p)

    def _moves(self, a: Rate, b: Rate) -> "_Moves":
        n, pooled = (a.n + b.n) / 2, (a.count + b.count) / (a.n + b.n)
        up = down = squares = n_squares = 0.0
        for (in_a, n_a, in_b, n_b), times in self._clusters.items():
            # Its part of the difference, in items: in_b - in_a, where no cluster changed in size.
            move = in_b * (n / b.n) - in_a * (n / a.n) - pooled * n * (n_b / b.n - n_a / a.n)
            up, down = up + times * max(move, 0), down + times * max(-move, 0)
            squares += times * move**2
            n_squares += times * ((n_a + n_b) / 2) ** 2
        cluster = n_squares / n
        effect = squares / (up + down) if squares > _NO_MOVE else cluster
        return _Moves(up / effect, down / effect, max(n, up + down) / effect, cluster / effect)


class _Moves(NamedTuple):
    """Counts of items, each divided by the design effect: the size of a typical move."""

    up: float
    down: float
    n: float
    # The size of a typical cluster.
    cluster: float


def _interval(moves: _Moves, value: float, p: float) -> tuple[float, float]:
    """The differences that a score test does not reject."""
    up, down, n, cluster = moves
    correction = _continuity_correction(up + down)
    # Moves that were not seen may be of whole clusters, and the more so the fewer were seen.
    unseen = max(0.0, cluster - 1) * cluster / (up + down + cluster)

    def is_plausible(change: float) -> bool:
        # The likeliest share of items that go down, were `change` the true difference.
        linear = (2 * n - up + down) * change - up - down
        root = sqrt(max(0.0, linear**2 + 8 * n * down * change * (1 - change)))
        falling = (root - linear) / (4 * n)
        variance = n * (2 * falling + change * (1 - change) + unseen * abs(change))
        return abs(up - down - n * change) - correction <= Z_95 * sqrt(max(0.0, variance))

    # The test at zero is the exact one, so each end is sought on its own side of zero.
    if p >= SIGNIFICANT:
        low, high = (min(value, 0.0), -1.0), (max(value, 0.0), 1.0)
    elif value > 0:
        low, high = (value, 0.0), (value, 1.0)
    else:
        low, high = (value, -1.0), (value, 0.0)
    return boundary(is_plausible, *low), boundary(is_plausible, *high)


@lru_cache(maxsize=1024)
def _continuity_correction(moved: float) -> float:
    """What makes the score test of no difference reject just where the exact test does."""
    moved = max(moved, log2(2 / SIGNIFICANT))  # Fewer moves are never significant.
    gap = boundary(lambda d: mcnemar((moved + d) / 2, (moved - d) / 2) >= SIGNIFICANT, 0, moved)
    return gap - Z_95 * sqrt(moved)
