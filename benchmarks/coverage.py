"""How often the 95% intervals hold the truth, by seeded simulation.

python -m benchmarks.coverage [clusters|agree] [TRIALS]
"""

import random
import sys
from collections import Counter
from itertools import product
from statistics import fmean

from lastro.stats.agreement import cohen_kappa, krippendorff_alpha
from lastro.stats.paired import PairedTally
from lastro.stats.rates import Tally
from lastro.stats.strata import Stratum, flag_kappa, share_of_both, total

CLUSTERS = (2, 3, 5, 10, 30)
SIZES = {
    "8 each": lambda rng: 8,
    "1 to 20": lambda rng: rng.randint(1, 20),
    "3, or now and then 40": lambda rng: 40 if rng.random() < 0.15 else 3,
}
RATES = (0.03, 0.1, 0.3, 0.5)
# Between two items of one cluster.
CORRELATIONS = (0.02, 0.3, 0.6)
# A's rate and B's.
CHANGES = ((0.1, 0.1), (0.3, 0.3), (0.03, 0.1), (0.1, 0.3), (0.5, 0.2))
# The share of clusters that B answers anew, and whether those get another size.
REWRITES = ((1, False), (0.3, False), (1, True))
# Each stratum is its size, the items drawn from it, and the share of it that is truly faulty.
# The first stratum is the one that Lastro flags.
RUNS = {
    "typical": [(150, 30, 0.85), (600, 30, 0.10), (250, 30, 0.30)],
    "five verdicts": [(90, 20, 0.8), (400, 20, 0.05), (300, 20, 0.15), (180, 20, 0.4), (30, 20, 0)],
    "rare misses": [(200, 30, 0.95), (9800, 30, 0.02)],
    "very rare misses": [(100, 30, 0.9), (9900, 30, 0.005)],
    "ten labels a stratum": [(300, 10, 0.7), (500, 10, 0.2), (200, 10, 0.5)],
    "most of a small run": [(12, 12, 0.75), (60, 40, 0.15), (28, 20, 0.25)],
    "large sample": [(2000, 300, 0.9), (7000, 300, 0.08), (1000, 300, 0.4)],
    "a stratum unlabelled": [(150, 40, 0.85), (820, 40, 0.15), (30, 0, 0.6)],
}
# Items, reviewers, the labels' shares, the true coefficient, and the share of labels missing.
PANELS = {
    "10 items": (10, 2, (0.5, 0.5), 0.6, 0),
    "20 items, near perfect": (20, 2, (0.5, 0.5), 0.95, 0),
    "30 items, a rare label": (30, 2, (0.9, 0.1), 0.7, 0),
    "50 items, chance only": (50, 2, (0.7, 0.3), 0.0, 0),
    "100 items, a very rare label": (100, 2, (0.95, 0.05), 0.4, 0),
    "15 items, 5 reviewers": (15, 5, (0.6, 0.4), 0.7, 0),
    "40 items, 6 reviewers, low": (40, 6, (0.5, 0.3, 0.2), 0.15, 0),
    "40 items, 4 reviewers, gaps": (40, 4, (0.4, 0.3, 0.2, 0.1), 0.7, 0.3),
    "300 items, 3 reviewers": (300, 3, (0.6, 0.3, 0.1), 0.8, 0),
}


def cluster(rng, size, rate, correlation):
    """How many of a cluster's items fail. Its own risk is drawn from a beta distribution."""
    weight = 1 / correlation - 1
    risk = rng.betavariate(rate * weight, (1 - rate) * weight)
    return sum(rng.random() < risk for _ in range(size))


def rate_coverage(clusters, sizes, rate, correlation, trials, seed=0):
    rng, held = random.Random(seed), 0
    for _ in range(trials):
        tally = Tally()
        for _ in range(clusters):
            size = SIZES[sizes](rng)
            tally.add(cluster(rng, size, rate, correlation), size)
        held += holds(tally.rate(), rate)
    return held / trials


def difference_coverage(clusters, sizes, change, rewrite, correlation, trials, seed=0):
    """With no true difference, it is also how often p stays at 0.05 or more."""
    (before, after), (anew, resized) = change, rewrite
    rng, held = random.Random(seed), 0
    for _ in range(trials):
        tally = PairedTally()
        for _ in range(clusters):
            n_a = n_b = SIZES[sizes](rng)
            in_a = in_b = cluster(rng, n_a, before, correlation)
            if rng.random() < anew:
                n_b = SIZES[sizes](rng) if resized else n_a
                in_b = cluster(rng, n_b, after, correlation)
            tally.add(in_a, in_b, n_a, n_b)
        held += holds(tally.difference(), anew * (after - before))
    return held / trials


def run_coverage(strata, trials, kappa_trials=400, seed=0):
    """The coverage of the corrected rate, and of the recall and kappa of Lastro's flag."""
    rng = random.Random(seed)
    sizes = [size for size, _, _ in strata]
    faulty = [round(size * share) for size, _, share in strata]
    hits, misses, flagged, passed = faulty[0], sum(faulty[1:]), sizes[0], sum(sizes[1:])
    table = {"ff": hits, "fp": flagged - hits, "pf": misses, "pp": passed - misses}
    true_kappa = cohen_kappa(table).value
    rate = recall = kappa = 0
    for trial in range(trials):
        drawn = [
            Stratum(size, n, sum(item < faults for item in rng.sample(range(size), n)))
            for (size, n, _), faults in zip(strata, faulty, strict=True)
        ]
        caught, missed = total(drawn[:1], finite=False), total(drawn[1:], finite=False)
        rate += holds(total(drawn, finite=True), hits + misses)
        recall += holds(share_of_both(caught, missed), hits / (hits + misses))
        if trial < kappa_trials:
            kappa += holds(flag_kappa(caught, flagged, missed, passed, trial), true_kappa)
    return rate / trials, recall / trials, kappa / min(trials, kappa_trials)


def holds(found, truth):
    return found.low - 1e-9 <= truth <= found.high + 1e-9


def panel_coverage(panel, trials, seed=0):
    """The coverage of alpha, and of the first two reviewers' kappa, where they are defined."""
    items, reviewers, shares, truth, missing = panel
    rng = random.Random(seed)
    labels = "abcdef"[: len(shares)]

    def label(right):
        # Two reviewers agree beyond chance when neither guesses.
        seen = right if rng.random() < truth**0.5 else rng.choices(labels, shares)[0]
        return seen if rng.random() >= missing else None

    alphas, kappas = [], []
    for _ in range(trials):
        rows = [[label(x) for _ in range(reviewers)] for x in rng.choices(labels, shares, k=items)]
        alphas.append(krippendorff_alpha([list(filter(None, row)) for row in rows]))
        kappas.append(cohen_kappa(Counter((a, b) for a, b, *_ in rows if a and b)))
    held = [[holds(c, truth) for c in cs if not c.reason] for cs in (alphas, kappas)]
    return tuple(sum(hits) / len(hits) for hits in held)


def print_clusters(trials=1000):
    print("| Clusters | Sizes | Rates: mean | lowest | Differences: mean | lowest |")
    print("|---" * 6 + "|")
    for clusters, sizes in product(CLUSTERS, SIZES):
        rates = [
            rate_coverage(clusters, sizes, *regime, trials)
            for regime in product(RATES, CORRELATIONS)
        ]
        differences = [
            difference_coverage(clusters, sizes, *regime, trials)
            for regime in product(CHANGES, REWRITES, CORRELATIONS)
        ]
        cells = (f"{of(own):.1%} |" for own in (rates, differences) for of in (fmean, min))
        print(f"| {clusters} | {sizes} |", *cells, flush=True)


def print_agreement(trials=4000):
    for header, regimes, measure in (
        (["run", "corrected rate", "recall", "kappa"], RUNS, run_coverage),
        (["panel", "alpha", "kappa"], PANELS, panel_coverage),
    ):
        print("\n| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
        for name, regime in regimes.items():
            print(f"| {name} |", *(f"{covered:.1%} |" for covered in measure(regime, trials)))


if __name__ == "__main__":
    parts = {"clusters": print_clusters, "agree": print_agreement}
    for name in [word for word in sys.argv[1:] if word in parts] or parts:
        parts[name](*(int(word) for word in sys.argv[1:] if word not in parts))
