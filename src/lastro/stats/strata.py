"""Estimates for a whole run from a sample that was drawn stratum by stratum."""

from collections.abc import Iterable
from math import hypot, sqrt
from random import Random
from statistics import quantiles
from typing import NamedTuple

from lastro.stats.rates import Z_95, wilson

# Wilson's limit is too near the estimate when one to three items are counted. These take its
# place: the one-sided 95% lower limits of a Poisson mean.
_FEW = {1: 0.0513, 2: 0.3554, 3: 0.8177}
_DRAWS = 4000


class Stratum(NamedTuple):
    """Of `size` items, a random `n` were decided, and `hits` of those are counted."""

    size: int
    n: int
    hits: int
    # Drawn too, but left undecided.
    undecided: int = 0

    @property
    def drawn(self) -> int:
        """How many items were labelled, decided or not."""
        return self.n + self.undecided

    def weighted(self, items: int) -> float:
        """How many of the stratum's items so many of the drawn ones stand for."""
        return self.size * items / self.drawn if self.drawn else 0.0


class Estimate(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


def total(strata: Iterable[Stratum], *, finite: bool) -> Estimate:
    """How many items of the strata would be counted, with a 95% interval.

    Each stratum's distances to its own limits add up as squares (MOVER), so one in which no item
    was counted still widens the interval. One with no sample adds nothing to the value, and its
    whole size to the upper limit. With `finite`, the items that were seen are beyond doubt.
    An undecided item is never counted in the value, and the interval lets it go either way.
    """
    value = most = 0.0
    below, above = [], []
    for size, n, count, undecided in strata:
        drawn = n + undecided
        if not drawn:
            most += size
            continue
        value += size * count / drawn
        most += size * (count + undecided) / drawn
        below.append(_reach(size, drawn, count, finite))
        above.append(_reach(size, drawn, n - count, finite))
    low, high = max(0.0, value - hypot(*below)), most + hypot(*above)
    return Estimate(value, low, high)


def _reach(size: int, n: int, count: int, finite: bool) -> float:
    """How many items lie between a stratum's estimated total and its lower limit."""
    if finite and n >= size:
        return 0.0
    # Drawing without replacement tells as much as a larger sample would with it.
    low, _ = wilson(count / n, n * (size - 1) / (size - n) if finite else n)
    fewest = size * min(low, _FEW.get(count, n) / n)
    return max(0.0, size * count / n - (max(count, round(fewest)) if finite else fewest))


def share_of_both(part: Estimate, rest: Estimate) -> Estimate:
    """part / (part + rest), for the totals of separate strata. They cannot both be zero."""
    value = part.value / (part.value + rest.value)
    low, high = _lowest_share(part, rest), 1 - _lowest_share(rest, part)
    return Estimate(value, min(value, low), max(value, high))


def _lowest_share(part: Estimate, rest: Estimate) -> float:
    """The share at which MOVER's lower limit for part - odds * rest is zero."""
    if part.low <= 0:
        return 0.0
    product = part.value * rest.value
    own, other = part.low * (2 * part.value - part.low), rest.high * (2 * rest.value - rest.high)
    return own / (own + product + sqrt(max(0.0, product**2 - own * other)))


def flag_kappa(
    caught: Estimate, flagged: float, missed: Estimate, passed: float, seed: int
) -> Estimate:
    """Cohen's kappa between a flag and the truth, from the faulty among flagged and passed items.

    Neither `flagged` nor `passed` may be zero. The interval is drawn from those of the two totals.
    """
    rng = Random(seed)

    def kappa(hits: float, misses: float) -> float:
        faulty, everything = hits + misses, flagged + passed
        by_chance = flagged * (everything - faulty) + passed * faulty
        return 2 * (hits * passed - misses * flagged) / by_chance

    def draw(around: Estimate, size: float) -> float:
        step = rng.gauss() / Z_95
        reach = around.high - around.value if step > 0 else around.value - around.low
        return min(size, max(0.0, around.value + step * reach))

    draws = (kappa(draw(caught, flagged), draw(missed, passed)) for _ in range(_DRAWS))
    low, *_, high = quantiles(draws, n=40)
    value = kappa(caught.value, missed.value)
    return Estimate(value, min(value, low), max(value, high))
