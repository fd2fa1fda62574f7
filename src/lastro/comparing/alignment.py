"""Find which claim of one answer stands for which claim of another."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, groupby
from math import inf, log

from lastro.comparing.items import Side
from lastro.text.folding import fold
from lastro.text.terms import terms

# Likeness is Dice's coefficient of two claims' terms, the rarer weighing more.
_LEAST_LIKENESS = 0.4
# A figure is what changes when a claim goes wrong, so it says less of which claim it is.
_FIGURE_WEIGHT = 0.5
# Added to the likeness of two claims that alone cite the same thing.
_SAME_CITATION = 0.5
# A term in more claims than this proposes no pairs, which keeps a long brief from being quadratic.
_MOST_CLAIMS_OF_A_TERM = 40


def align(a: Sequence[Side], b: Sequence[Side]) -> dict[int, int]:
    """For each claim of B that has a counterpart, the place of that in A.

    Equal claims pair first, wherever they stand; then the most alike; then a claim that alone
    took another's place.
    """
    pairs = _equal_pairs(a, b)
    if len(pairs) < min(len(a), len(b)) and len(a) + len(b) > 2:
        _pair_alike(a, b, pairs)
    _pair_replaced(len(a), len(b), pairs)
    return pairs


def _equal_pairs(a: Sequence[Side], b: Sequence[Side]) -> dict[int, int]:
    pairs: dict[int, int] = {}
    places: dict[Hashable, deque[int]] = defaultdict(deque)
    for at, claim in enumerate(a):
        places[claim.text, claim.source, claim.citations].append(at)
    for at, claim in enumerate(b):
        if waiting := places.get((claim.text, claim.source, claim.citations)):
            pairs[at] = waiting.popleft()
    return pairs


def _pair_alike(a: Sequence[Side], b: Sequence[Side], pairs: dict[int, int]) -> None:
    claims = [*a, *b]
    words = [set(terms(claim.text)) for claim in claims]
    cites = [{fold(text) for text in (c.source, *c.citations) if text} for c in claims]
    word_counts, cite_counts = Counter(chain(*words)), Counter(chain(*cites))
    weights = {
        word: log(1 + len(claims) / count) * (_FIGURE_WEIGHT if word[0].isdigit() else 1)
        for word, count in word_counts.items()
    }
    sizes = [sum(weights[word] for word in own) for own in words]

    def likeness(one: int, other: int) -> float:
        shared = sum(weights[word] for word in words[one] & words[other])
        # A source that every claim names tells none from another.
        counts = (n for text in cites[one] & cites[other] if (n := cite_counts[text]) < len(claims))
        cited = _SAME_CITATION * 2 / min(counts, default=inf)
        return round(2 * shared / (sizes[one] + sizes[other] or 1) + cited, 6)

    taken, holders = set(pairs.values()), defaultdict(list)
    for other in set(range(len(a))) - taken:
        for term in words[other] | cites[other]:
            holders[term].append(other)
    candidates = []
    for at in set(range(len(b))) - pairs.keys():
        sharing = (holders[term] for term in words[len(a) + at] | cites[len(a) + at])
        for other in set(chain(*(own for own in sharing if len(own) <= _MOST_CLAIMS_OF_A_TERM))):
            if (alike := likeness(len(a) + at, other)) >= _LEAST_LIKENESS:
                candidates.append((-alike, abs(at - other), at, other))
    for _, _, at, other in sorted(candidates):
        if at not in pairs and other not in taken:
            pairs[at] = other
            taken.add(other)


def _pair_replaced(size_a: int, size_b: int, pairs: dict[int, int]) -> None:
    taken = set(pairs.values())
    for at in list(_alone(size_b, pairs)):
        other = pairs.get(at - 1, -1) + 1
        if other not in taken and pairs.get(at + 1, size_a) == other + 1:
            pairs[at] = other


def _alone(size: int, pairs: dict[int, int]) -> Iterator[int]:
    """The unpaired places that have no unpaired neighbour."""
    for is_paired, run in groupby(range(size), pairs.__contains__):
        if not is_paired and len(places := list(run)) == 1:
            yield places[0]
