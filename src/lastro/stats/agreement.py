"""Agreement beyond chance on nominal labels: Krippendorff's alpha and Cohen's kappa.

Both are one less the observed disagreement over the disagreement that chance would give. They
differ in chance: kappa draws from each reviewer's own labels, and alpha from everyone's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import Literal, NamedTuple

import msgspec

from lastro.stats.rates import Z_95

Undefined = Literal["no_labels", "one_reviewer", "no_shared_item", "one_label", "several_pairs"]

# Agresti and Coull's remedy for small samples: so many made-up items agree, and so many do not.
_MADE_UP = 2


class Coefficient(msgspec.Struct, frozen=True):
    """`n` counts the items compared. Where the value is None, `reason` says why."""

    value: float | None
    low: float | None = None
    high: float | None = None
    standard_error: float | None = None
    n: int = 0
    reason: Undefined | None = None


class _Pattern(NamedTuple):
    """The items that were labelled alike. One of them has `size` labels on each side."""

    items: float
    size: float
    disagreement: float
    left: Mapping[str, float]
    right: Mapping[str, float]


def cohen_kappa(table: Mapping[tuple[str, str], float]) -> Coefficient:
    """Cohen's kappa. `table` counts the items by the first reviewer's label and the second's."""
    patterns = [_pair(a, b, items) for (a, b), items in table.items() if items]
    return _coefficient(patterns, pooled=False)


def krippendorff_alpha(items: Iterable[Sequence[str]]) -> Coefficient:
    """Nominal alpha. Each item is the labels that it was given; a single one tells nothing."""
    patterns = []
    for labels, times in Counter(tuple(sorted(item)) for item in items if len(item) > 1).items():
        counts, size = Counter(labels), len(labels)
        patterns.append(_Pattern(times, size, size * (1 - agreeing_share(labels)), counts, counts))
    return _coefficient(patterns, pooled=True)


def agreeing_share(labels: Sequence[str]) -> float:
    """Of the pairs among two or more labels, the share that are equal."""
    size = len(labels)
    return sum(n * (n - 1) for n in Counter(labels).values()) / (size * (size - 1))


def _coefficient(patterns: list[_Pattern], pooled: bool) -> Coefficient:
    n = round(sum(pattern.items for pattern in patterns))
    if not patterns:
        return Coefficient(None, reason="no_shared_item")
    left, right, total = _margins(patterns)
    labels = sorted(left | right, key=lambda label: (-left[label] - right[label], label))
    if len(labels) < 2:
        return Coefficient(None, n=n, reason="one_label")
    value, error = _estimate(patterns, pooled)
    size = total / n
    centre, spread = _estimate([*patterns, *_made_up(labels, size, pooled)], pooled)
    low, high = max(-1.0, centre - Z_95 * spread), min(1.0, centre + Z_95 * spread)
    return Coefficient(value, min(value, low), max(value, high), error, n)


def _estimate(patterns: Sequence[_Pattern], pooled: bool) -> tuple[float, float]:
    """The coefficient, and its standard error by the delta method, with items as the units."""
    left, right, total = _margins(patterns)
    observed = sum(pattern.items * pattern.disagreement for pattern in patterns) / total
    by_chance = sum(share * right[label] for label, share in left.items())
    ratio = observed / (1 - by_chance)
    squares = 0.0
    for items, size, disagreement, own_left, own_right in patterns:
        common = sum(n * right[label] for label, n in own_left.items())
        common += sum(n * left[label] for label, n in own_right.items())
        influence = disagreement - size * observed + ratio * (common - 2 * size * by_chance)
        squares += items * influence**2
    # Alpha's chance draws its two labels without replacement.
    scale = (total - 1) / total if pooled else 1
    return 1 - scale * ratio, scale * sqrt(squares) / total / (1 - by_chance)


def _margins(patterns: Sequence[_Pattern]) -> tuple[dict[str, float], dict[str, float], float]:
    """Each label's share on the two sides, and the number of labels on a side."""
    total = sum(pattern.items * pattern.size for pattern in patterns)
    left: dict[str, float] = defaultdict(float)
    right: dict[str, float] = defaultdict(float)
    for pattern in patterns:
        for shares, counts in ((left, pattern.left), (right, pattern.right)):
            for label, count in counts.items():
                shares[label] += pattern.items * count / total
    return left, right, total


def _made_up(labels: Sequence[str], size: float, pooled: bool) -> Iterable[_Pattern]:
    """Agreements on every label, and disagreements between the commonest and every other."""
    commonest, *others = labels
    pairs = [(label, label, _MADE_UP / len(labels)) for label in labels]
    for label in others:
        share = _MADE_UP / (2 * len(others))
        pairs += [(commonest, label, share), (label, commonest, share)]
    for a, b, items in pairs:
        if pooled:
            counts = {a: size} if a == b else {a: size / 2, b: size / 2}
            # The most that reviewers can disagree is to split in half.
            yield _Pattern(items, size, (a != b) * size**2 / (2 * (size - 1)), counts, counts)
        else:
            yield _pair(a, b, items)


def _pair(a: str, b: str, items: float) -> _Pattern:
    return _Pattern(items, 1, a != b, {a: 1}, {b: 1})
