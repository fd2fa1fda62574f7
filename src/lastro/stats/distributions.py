"""What exact tests need and the standard library lacks: the beta distribution, and bisection."""

from collections.abc import Callable
from itertools import count
from math import exp, lgamma, log, log1p

_HALVINGS = 50
_PRECISION = 1e-14


def beta_cdf(x: float, a: float, b: float) -> float:
    """The chance that a Beta(a, b) variable is at most x, which lies strictly between 0 and 1."""
    if x > (a + 1) / (a + b + 2):  # The continued fraction converges quickly only below this.
        return 1 - beta_cdf(1 - x, b, a)
    fraction, upper, lower = 1.0, 1.0, 0.0
    for step in count(1):  # Lentz's method.
        m = step // 2
        above = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = above * x / ((a + step - 1) * (a + step))
        upper, lower = 1 + term / upper, 1 / (1 + term * lower)
        fraction *= upper * lower
        if abs(upper * lower - 1) < _PRECISION:
            break
    scale = lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x)
    return exp(scale) / (a * fraction)


def boundary(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """The point at which a condition stops holding, on the way from `inside` to `outside`."""
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return (inside + outside) / 2
