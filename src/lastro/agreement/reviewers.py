"""How far the reviewers agree with each other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from lastro.stats.agreement import (
    Coefficient,
    Undefined,
    agreeing_share,
    cohen_kappa,
    krippendorff_alpha,
)
from lastro.stats.rates import Rate, Tally

# Pairs grow with the square of the reviewers, so a crowd has pairs for its busiest only.
MOST_PAIRED = 50


def between_reviewers(items: Sequence[Mapping[str, str]]) -> dict[str, Any]:
    """Alpha, kappa, raw agreement and counts. Each item maps its reviewers to their labels."""
    by_reviewer: dict[str, dict[int, str]] = {}
    for at, item in enumerate(items):
        for reviewer, label in item.items():
            by_reviewer.setdefault(reviewer, {})[at] = label
    seen = {reviewer: len(by_reviewer[reviewer]) for reviewer in sorted(by_reviewer)}
    pairs = _pairs(by_reviewer, sorted(sorted(seen, key=lambda name: -seen[name])[:MOST_PAIRED]))
    alike = Counter(tuple(sorted(item.values())) for item in items if item)
    alpha, kappa = krippendorff_alpha(alike.elements()), Coefficient(None, reason="several_pairs")
    if len(seen) < 2:
        reason: Undefined = "one_reviewer" if seen else "no_labels"
        alpha = kappa = Coefficient(None, reason=reason)
    elif len(seen) == 2:
        first, second = seen
        kappa = pairs[first][second]["cohen_kappa"]
    labels = Counter(label for item in items for label in item.values())
    sizes = Counter(map(len, alike.elements()))
    return {
        "items": alike.total(),
        "labels": labels.total(),
        "reviewers": seen,
        "items_by_reviewers": {str(size): sizes[size] for size in sorted(sizes)},
        "label_counts": dict(sorted(labels.items(), key=lambda pair: (-pair[1], pair[0]))),
        "krippendorff_alpha": alpha,
        "cohen_kappa": kappa,
        "raw_agreement": _raw_agreement(alike),
        "pairs": pairs,
    }


def _pairs(
    by_reviewer: Mapping[str, Mapping[int, str]], names: Sequence[str]
) -> dict[str, dict[str, dict[str, Any]]]:
    pairs: dict[str, dict[str, dict[str, Any]]] = {}
    for first, second in combinations(names, 2):
        a, b = by_reviewer[first], by_reviewer[second]
        table = Counter((a[at], b[at]) for at in sorted(a.keys() & b.keys()))
        raw = Tally()
        for one, other in table.elements():
            raw.add(int(one == other))
        figures = {"cohen_kappa": cohen_kappa(table), "raw_agreement": raw.rate()}
        pairs.setdefault(first, {})[second] = figures
    return pairs


def _raw_agreement(alike: Counter[tuple[str, ...]]) -> Rate:
    """An item with three or more labels counts by the share of its pairs that agree."""
    shares = {labels: agreeing_share(labels) for labels in alike if len(labels) > 1}
    tally = Tally()
    for labels in filter(shares.__contains__, alike.elements()):
        tally.add(shares[labels])
    return tally.rate()
